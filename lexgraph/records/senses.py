"""Dated senses and the taxonomy that they lie in."""

from typing import NamedTuple

from lexgraph.notation.codes import Code, parse_code
from lexgraph.notation.dates import show_year


class Sense(NamedTuple):
    """One row of a thesaurus: a word, a concept and dates."""

    word: str
    name: str
    """The concept's headings, numbered where the word has two senses of one name."""
    form: str
    code: str
    """The concept's whole code, part of speech included."""
    date: str
    first: int
    last: int | None
    """None while the sense is current."""
    row: int
    """Its place among the word's rows, from 1."""

    @property
    def concept(self) -> Code:
        return parse_code(self.code)

    @property
    def pos(self) -> str:
        return parse_code(self.code).pos

    @property
    def since(self) -> str:
        return show_year(self.first, self.date)

    def alive(self, year: int) -> bool:
        return self.first <= year and (self.last is None or year <= self.last)


class Thesaurus(NamedTuple):
    senses: dict[str, list[Sense]]
    """Each word's senses, in row order."""
    headings: dict[str, str]
    """The heading of each concept that has one, by code."""
