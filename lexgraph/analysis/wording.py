"""How alike two senses are in wording: the cosine of the sums of their words' vectors.

The vectors are small integers, so sums and dot products are exact, and no order of rows changes a distance.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats, Ints

FITTED = Path(__file__).with_name("fitted")

_WORD = re.compile(r"[^\W\d_]{2,}")
_LABELS = re.compile(r"^\s*\([^()]*\)")
_EXAMPLES = re.compile(r'[;:]\s*["“].*', re.DOTALL)
# Inflections as in WordNet's morphy, then British spellings and common derivations.
_ENDINGS = [
    rule.split(">")
    for rule in (
        "s> es> ies>y ed>e ed> ied>y ing>e ing> men>man est>e est> er>e er> our>or ours>or ise>ize ised>ize "
        "ising>ize isation>ization re>er ly> ily>y ness> iness>y"
    ).split()
]


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def base_form(word: str, is_known: Callable[[str], bool]) -> str | None:
    """The word itself if it is known, or else the first known word that changing its ending gives."""
    if is_known(word):
        return word
    bases = (word.removesuffix(ending) + base for ending, base in _ENDINGS if word.endswith(ending))
    return next((base for base in bases if len(base) > 2 and is_known(base)), None)


@cache
def _vocabulary() -> list[str]:
    return (FITTED / "words.txt").read_text("utf-8").split()


@cache
def _vectors() -> Ints:
    return np.asarray(np.load(FITTED / "vectors.npy", mmap_mode="r"))


def _place(word: str) -> int | None:
    words = _vocabulary()
    place = bisect_left(words, word)
    return place if place < len(words) and words[place] == word else None


@lru_cache(maxsize=1 << 17)
def _row(word: str) -> int | None:
    base = base_form(word, lambda form: _place(form) is not None)
    return _place(base) if base else None


def _words(sense: Sense) -> list[str]:
    return [] if sense.name == sense.code else words_in(_EXAMPLES.sub("", _LABELS.sub("", sense.name)))


def wording_vectors(senses: Sequence[Sense]) -> Floats:
    """The sum of each sense's words' vectors, less the headword's."""
    vectors = _vectors()
    sums = np.zeros((len(senses), vectors.shape[1]))
    for total, sense in zip(sums, senses, strict=True):
        left_out = {None, *map(_row, words_in(sense.word))}
        total[:] = vectors[[row for row in map(_row, _words(sense)) if row not in left_out]].sum(axis=0)
    return sums


def wording_distances(rows: Sequence[Sense], columns: Sequence[Sense]) -> Floats:
    """1 - the cosine of each pair's wording, within 0 to 1. It is 1 where a wording has no known word."""
    a, b = wording_vectors(rows), wording_vectors(columns)
    lengths = np.sqrt(np.outer((a * a).sum(axis=1), (b * b).sum(axis=1)))
    return (1 - a @ b.T / lengths.clip(min=1)).clip(0, 1)


def known_share(senses: Iterable[Sense]) -> float:
    """The share of the senses' words that have a vector, or 1 if they have no words."""
    known = [_row(word) is not None for sense in senses for word in _words(sense)]
    return sum(known) / len(known) if known else 1.0
