"""What can be read off a sense without its dates: its place in the taxonomy, its headings, its form."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.taxonomy import Tiers
from lexgraph.notation.codes import parse_code
from lexgraph.records.senses import Sense

T = TypeVar("T", bound=Hashable)

_WORD = re.compile(r"[^\W\d_]+")
_EMPTY = re.compile("an?|and|as|at|be|by|etc|for|from|in|of|on|one|or|other|s|specific|the|to|types?|with")
# A crude stem, which joins "govern", "governing" and "government" in any language with suffixes.
_STEM = 5

SHAPES = {
    "has two words or more": re.compile(r"\S\s+\S"),
    "has three words or more": re.compile(r"\S\s+\S+\s+\S"),
    "lists variants": re.compile("/"),
    "has an optional part": re.compile(r"\("),
    "has a capital": re.compile("^[A-Z](?![A-Z])"),
    "has a hyphen": re.compile("-"),
}


class Traits(NamedTuple):
    code: str
    name: str
    tiers: Tiers
    main: Tiers
    pos: str
    word_class: str
    """The part of speech, with all kinds of verb as one."""
    stems: tuple[str, ...]
    """Of the words in its headings."""


def traits(sense: Sense) -> Traits:
    return _traits(sense.code, sense.name)


@lru_cache(maxsize=1 << 18)
def _traits(code: str, name: str) -> Traits:
    concept = parse_code(code)
    word_class = "v" if concept.pos.startswith("v") else concept.pos
    headings = () if name == code else stems(name)
    return Traits(code, name, concept.tiers, concept.main, concept.pos, word_class, headings)


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def stems(text: str) -> tuple[str, ...]:
    return tuple(sorted({word[:_STEM] for word in words_in(text) if not _EMPTY.fullmatch(word)}))


def shape(form: str) -> list[bool]:
    return [bool(pattern.search(form)) for pattern in SHAPES.values()]


def numbered(bags: Iterable[Iterable[T]]) -> dict[T, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(chain.from_iterable(bags)))}


def incidence(bags: Sequence[Sequence[T]], columns: dict[T, int]) -> csr_array:
    """Bags × columns: 1 where the bag holds the item. Items with no column are left out."""
    column = np.array([columns.get(item, -1) for bag in bags for item in bag], np.int32)
    row = np.repeat(np.arange(len(bags), dtype=np.int32), [len(bag) for bag in bags])
    met = column >= 0
    return csr_array((np.ones(met.sum(), np.float32), (row[met], column[met])), (len(bags), len(columns)))
