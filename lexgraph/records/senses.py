"""Dated senses and the taxonomy that they lie in."""

from collections.abc import Sequence
from typing import NamedTuple

from lexgraph.errors import NotFoundError
from lexgraph.notation.codes import Code, parse_code
from lexgraph.notation.dates import parse_dates, show_year
from lexgraph.notation.parts_of_speech import matching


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

    def in_gap(self, year: int) -> bool:
        """Whether it lives in the year, but is attested only before and after."""
        return self.alive(year) and not parse_dates(self.date).attested(year)


class Thesaurus(NamedTuple):
    senses: dict[str, list[Sense]]
    """Each word's senses, in row order."""
    headings: dict[str, str]
    """The heading of each concept that has one, by code."""


def of_pos(senses: Sequence[Sense], pos: str | None) -> list[Sense]:
    """The senses of a part of speech, which may be none."""
    wanted = matching(pos, {sense.pos for sense in senses}) if pos else None
    return [sense for sense in senses if wanted is None or sense.pos in wanted]


def require_pos(senses: Sequence[Sense], pos: str | None) -> list[Sense]:
    """As `of_pos` for one word's senses, but it is an error if none is left."""
    if chosen := of_pos(senses, pos):
        return chosen
    raise NotFoundError(
        f'"{senses[0].word}" has no sense with the part of speech "{pos}". It has: {pos_present(senses)}.'
    )


def pos_present(senses: Sequence[Sense]) -> str:
    return ", ".join(sorted({sense.pos or "(none)" for sense in senses}))
