"""Senses, and filters and notes on lists of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from lexgraph.errors import NotFoundError
from lexgraph.model.codes import Code, matching_pos, parse_code
from lexgraph.model.dates import ParsedDate, YearSpan, covers, show_year, stored_dates
from lexgraph.model.dictionary_dates import DictionaryDate, dictionary_date, is_obsolete

LONGEST_SHEET = 225
"""The thesaurus's published sheets stop at this many senses."""
_PRESENT = 2000
"""The year by which a sense that a dictionary calls obsolete, with no last date, is taken to have died."""


class Sense(NamedTuple):
    """One dated row of a thesaurus or a dictionary: a word, a meaning and dates."""

    word: str
    name: str
    """The concept's headings or the definition, numbered where the word has two senses of one name."""
    form: str
    code: str
    """The concept's whole code, part of speech included. A dictionary's senses have "", and no concept."""
    date: str
    first: int
    """Negative for a year BC. Of a vague date such as "14th c.", the earliest year that it allows."""
    last: int | None
    """None while the sense is current, or where its end is unknown."""
    row: int
    """Its place among the word's rows, from 1."""
    etymology: str | None = None
    """Tells homonyms apart, where the source does."""
    word_class: str | None = None
    """The part of speech of a sense that has no code."""
    first_by: int | None = None
    """Of a vague date, the latest year in which the sense may have arisen."""
    quoted: bool | None = None
    """Whether `first` is only a bound, from a quotation or a date such as "by 1500". The sense may be far older."""
    quotation: str | None = None
    """The earliest dated quotation, with its reference."""

    @property
    def arose_by(self) -> int:
        """The year by which it had surely arisen."""
        return self.first if self.first_by is None else self.first_by

    @property
    def concept(self) -> Code:
        return parse_code(self.code)

    @property
    def pos(self) -> str:
        return parse_code(self.code).pos if self.code else self.word_class or ""

    @property
    def since(self) -> str:
        """The first year as people see it: `OE`, `c1400`, `700 BC`, `mid 17th c.`, `by 1850`."""
        dates = self._dates()
        return dates.since if dates else show_year(self.first)

    @property
    def spans(self) -> tuple[YearSpan, ...]:
        """The runs of years in which it is attested."""
        dates = self._dates()
        return dates.spans if dates and dates.last == self.last else ((self.first, self.last),)

    @property
    def end_unknown(self) -> bool:
        """Whether it has no last year, and yet is not known to be current."""
        if self.last is not None or (self.code and "–" in self.date):
            return False
        dates = self._dates()
        if isinstance(dates, DictionaryDate):
            return dates.end_unknown or self.obsolete
        return dates is not None and dates.is_one_year

    @property
    def obsolete(self) -> bool:
        """Whether a dictionary labels it so. Its date may still give no end."""
        return not self.code and is_obsolete(self.name, self.date)

    def _dates(self) -> ParsedDate | DictionaryDate | None:
        """The parsed date. None if an older lexgraph stored a date that is now refused or read differently."""
        dates = stored_dates(self.date) if self.code else dictionary_date(self.date)
        return dates if dates and dates.first == self.first else None

    def attested(self, year: int) -> bool:
        return self.alive(year) and covers(self.spans, year)

    def alive(self, year: int) -> bool:
        if self.last is None:
            return self.first <= year and not (year >= _PRESENT and self.obsolete)
        return self.first <= year <= self.last

    def in_gap(self, year: int) -> bool:
        """Whether it lives in the year, but is attested only before and after."""
        return self.alive(year) and not self.attested(year)


class UndatedSense(NamedTuple):
    """A dictionary's sense with no date that can be read. It is listed, and takes no part in any analysis."""

    word: str
    name: str
    date: str
    """What stood in place of a date, if anything."""
    row: int
    etymology: str | None = None
    word_class: str | None = None


class Thesaurus(NamedTuple):
    """What a reader of a thesaurus or a dictionary returns."""

    senses: dict[str, list[Sense]]
    """Each word's dated senses, in row order. No list is empty."""
    headings: dict[str, str]
    """The heading of each concept that has one, by code."""
    notes: tuple[str, ...] = ()
    """Warnings for the user: what was not read, and what was assumed."""
    undated: Sequence[UndatedSense] = ()
    citation: str = ""
    licence: str = ""
    """How to cite the source, and its terms, if the reader recognises it."""


def truncation_notes(words: Iterable[Sequence[Sense]]) -> list[str]:
    """A note that names the words whose sheets are probably truncated, or no note."""
    longest = [senses for senses in words if len(senses) == LONGEST_SHEET]
    if cut := [f'"{senses[0].word}"' for senses in longest if any(map(_is_from_sheet, senses))]:
        return [f"Probably cut short at the source, where no sheet passes {LONGEST_SHEET} senses: {', '.join(cut)}."]
    return []


def _is_from_sheet(sense: Sense) -> bool:
    # The sheets put their dates in brackets, and the licensed export does not.
    return bool(sense.code) and sense.date.startswith("(")


def caveats(words: Collection[Sequence[Sense]]) -> list[str]:
    """The notes on unknown ends and truncated sheets that apply to these words."""
    # A thesaurus with no ends has none for any sense, so one sense of each word tells.
    telling = (sense for senses in words for sense in (senses[:1] if senses[0].code else senses))
    return unknown_end_notes(telling) + truncation_notes(words)


def unknown_end_notes(senses: Iterable[Sense]) -> list[str]:
    """A note if some of the senses have no known end, or no note."""
    endless = next((sense for sense in senses if sense.end_unknown), None)
    if endless is None:
        return []
    if endless.code:
        return ["The source gives first years only, so the ends are unknown and no such sense is taken to have died."]
    return [f"Where dates give no end, the ends are unknown: such a sense lives on, or until {_PRESENT} if obsolete."]


def by_homonym(senses: Iterable[Sense]) -> list[list[Sense]]:
    """One word's senses, apart for each etymology."""
    groups = defaultdict(list)
    for sense in senses:
        groups[sense.etymology].append(sense)
    return list(groups.values())


def of_pos(senses: Sequence[Sense], pos: str | None) -> list[Sense]:
    """The senses of a part of speech, which may be none."""
    wanted = matching_pos(pos, {sense.pos for sense in senses}) if pos else None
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
