"""How alike two senses are in wording: the cosine of the sums of their words' vectors.

The vectors are small integers, so sums and dot products are exact. A distance is therefore the same to the last bit
whatever the order of the senses, and whichever others are passed.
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
"""The folder of the vectors and the coefficients."""

_WORD = re.compile(r"[^\W\d_]{2,}")
_LABELS = re.compile(r"^(?:\s*\([^()]*\))+")
_EXAMPLES = re.compile(r'[;:]\s*["“].*', re.DOTALL)
_INFLECTIONS = "s> es> ies>y ed>e ed> ied>y ing>e ing> men>man est>e est> er>e er>"
_BRITISH = "our>or ours>or ise>ize ised>ize ising>ize isation>ization re>er"
_DERIVATIONS = "ly> ily>y ness> iness>y"
_ENDINGS = [rule.split(">") for rule in f"{_INFLECTIONS} {_BRITISH} {_DERIVATIONS}".split()]


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def defining_words(definition: str) -> list[str]:
    """The words of a definition, less its opening labels and closing examples.

    >>> defining_words('(obsolete, rare) To weave badly; "she loomed all day" (2)')
    ['to', 'weave', 'badly']
    """
    return words_in(_EXAMPLES.sub("", _LABELS.sub("", definition)))


def base_form(word: str, is_known: Callable[[str], bool]) -> str | None:
    """The word itself if it is known, or else the first known word that a change of ending gives."""
    if is_known(word):
        return word
    bases = (word.removesuffix(ending) + base for ending, base in _ENDINGS if word.endswith(ending))
    return next((base for base in bases if len(base) > 2 and is_known(base)), None)


@cache
def _vocabulary() -> list[str]:
    """The words in the order of their vectors, which is alphabetical."""
    return (FITTED / "words.txt").read_text("utf-8").split()


@cache
def _vectors() -> Ints:
    # A plain view of the map is several times quicker to index.
    return np.asarray(np.load(FITTED / "vectors.npy", mmap_mode="r"))


def _has_vector(word: str) -> bool:
    place = bisect_left(_vocabulary(), word)
    return _vocabulary()[place : place + 1] == [word]


@lru_cache(maxsize=1 << 17)
def _row(word: str) -> int | None:
    base = base_form(word, _has_vector)
    return bisect_left(_vocabulary(), base) if base else None


@lru_cache(maxsize=1 << 8)
def _rows_left_out(headword: str) -> set[int | None]:
    """The headword and its plural, which may have a vector of its own, as `arms` does."""
    return {_row(word + ending) for word in words_in(headword) for ending in ("", "s")}


def wording_of(sense: Sense) -> list[str]:
    """A sense's words. It has none if it is named by its code, with or without a number."""
    return [] if sense.name.partition(" (")[0] == sense.code else defining_words(sense.name)


def wording_vectors(senses: Sequence[Sense], *, with_headword: bool = False) -> Floats:
    """For each sense, the sum of the vectors of its words, by default less the headword's."""
    vectors = _vectors()
    sums = np.zeros((len(senses), vectors.shape[1]))
    for place, sense in enumerate(senses):
        left_out = _rows_left_out("" if with_headword else sense.word)
        rows = [row for row in map(_row, wording_of(sense)) if row is not None and row not in left_out]
        sums[place] = vectors.take(rows, axis=0).sum(axis=0)
    return sums


def cosines(rows: Floats, columns: Floats) -> Floats:
    """The cosine between each of some `wording_vectors` and each of others, or 0 where either is empty."""
    lengths = np.vecdot(rows, rows)[:, None] * np.vecdot(columns, columns)
    np.sqrt(lengths.clip(1, out=lengths), out=lengths)
    return np.divide(rows @ columns.T, lengths, out=lengths)


def distances_between(rows: Floats, columns: Floats) -> Floats:
    """`wording_distances`, from `wording_vectors`."""
    return (1 - cosines(rows, columns)).clip(0, 1)


def wording_distances(rows: Sequence[Sense], columns: Sequence[Sense]) -> Floats:
    """1 - the cosine of each pair's wording, within 0 to 1. It is 1 where a wording has no known word."""
    return distances_between(wording_vectors(rows), wording_vectors(columns))


def known_share(senses: Iterable[Sense]) -> float:
    """The share of the senses' words that have a vector, or 1 if they have no words."""
    known = [_row(word) is not None for sense in senses for word in wording_of(sense)]
    return sum(known) / len(known) if known else 1.0
