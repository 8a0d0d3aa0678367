"""The year of a text and the decade of a file of vectors, from its path or from a table's date."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders.files import first_bytes
from lexgraph.model.decades import AD, BC

EARLIEST_BARE_YEAR = 500
LATEST_YEAR = 2200

_NO_LETTER_BEFORE, _NO_LETTER_AFTER = r"(?<![^\W\d_])", r"(?![^\W\d_])"
_NUMBER = r"(?<![0-9])([0-9]{1,4})(?![0-9])"
# Each form of a year, and its sign. A form's matches are taken out of the text before the next is tried.
_YEARS_WITH_ERA = [
    (re.compile(rf"(?:{_NUMBER}s?\s*[-–/]\s*)?{_NUMBER}s?[\s_-]*{BC}{_NO_LETTER_AFTER}"), -1),
    (re.compile(rf"{_NUMBER}s?[\s_-]*{AD}{_NO_LETTER_AFTER}"), 1),
    (re.compile(rf"{_NO_LETTER_BEFORE}(?:BCE?|B\.C\.)\s*{_NUMBER}"), -1),
    (re.compile(rf"{_NO_LETTER_BEFORE}{AD}\s*{_NUMBER}"), 1),
    (re.compile(rf"(?:^(?:ca?\.? ?)?|(?<=[_(]))[-−–]{_NUMBER}"), -1),
]
_BARE_YEAR = re.compile(r"(?<![0-9])[0-9]{4}(?![0-9])")
# Three digits are a year only on their own: in a name they are seldom one (300d, chapter 101).
_EARLY_YEAR = re.compile(r"(?:ca?\.? ?)?0?([1-9][0-9]{2})(?:s|\.0|-[01][0-9]-[0-3][0-9])?")
# What stands between the two years of a span.
_THROUGH = rf"s?\s*(?:{BC})?[\s_]*(?:[-–—/]|to)[\s_]*(?:{AD}\s*|[-−])?0*"
_OTHER_ERA = re.compile(rf"[0-9][\s_-]*(A\.?H|B\.?P){_NO_LETTER_AFTER}")
_TIME = re.compile(r"T?[0-9]{1,2}:[0-9]{2}(?::[0-9.]+)?\s*(?:[AP]M)?\s*(?:Z|UTC|GMT)?(?:[-+][0-9:]{2,5})?", re.I)
_NUMBER_ENDING = re.compile(r"(?<=[0-9])(?:st|nd|rd|th|er|'?s)\b")
# A date's word may be any of these, or the first three letters or more of one.
_DATE_WORDS = """c ca circa about around approximately early mid late of the de del spring summer autumn fall winter
    monday tuesday wednesday thursday friday saturday sunday
    january february march april may june july august september october november december
    januar februar märz mai juni juli oktober dezember januari februari maart mei augustus
    janvier février mars avril juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre""".split()  # noqa: SIM905

_CATALOGUE_NUMBER = re.compile(
    rf"(?:{_NO_LETTER_BEFORE}(?i:pg|gutenberg|e-?book|etext|id|no|nr|doc|document|file|item|page|ms)[\s._#-]*"
    rf"|{_NO_LETTER_BEFORE}[ABD-XZ]|#)([0-9]{{4}})(?![0-9])"
)
_GUTENBERG_NAME = re.compile(r"([0-9]{4})-[08]\.txt", re.IGNORECASE)
_NUMBERED_PART = re.compile(r"[0-9]{4}-[1-79][0-9]*\.txt", re.IGNORECASE)
_GUTENBERG_HEADER = re.compile(rb"(?:\[e-?(?:book|text) #|GUTENBERG EBOOK (?=[0-9]+ \*))([0-9]+)", re.IGNORECASE)


class NoYearError(ValueError):
    pass


class Years(NamedTuple):
    """The first and last year that a date allows. They are the same for an exact year."""

    first: int
    last: int

    @property
    def decades(self) -> range:
        return range(self.first - self.first % 10, self.last + 1, 10)


@lru_cache(maxsize=1024)
def years_of_date(date: str) -> Years:
    """The years of a table's date, or ValueError with the cause. Every word of the date must be understood.

    >>> years_of_date("2 April 1893").first, years_of_date("c. 695 BC").first, years_of_date("1890s")
    (1893, -695, Years(first=1890, last=1899))
    """
    day = _TIME.sub(" ", date).strip()
    if early := _EARLY_YEAR.fullmatch(day):
        return _with_decade(int(early[1]), day)
    years = _narrowest([_dates_in(day)], date)
    for word in re.findall(r"[^\W\d_]+", _NUMBER_ENDING.sub("", _years_in(day)[1]).lower()):
        known = any(known == word or (len(word) > 2 and known.startswith(word)) for known in _DATE_WORDS)
        if not known and not (word == "to" and years.first < years.last):
            raise ValueError(f'the date "{date[:200]}" holds "{word[:40]}", which is not understood')
    return years


def years_of(*names: str, not_years: Collection[int] = ()) -> Years:
    """The narrowest date on which the names of a path agree, or ValueError with the cause.

    `not_years` are numbers to skip, such as Project Gutenberg's for its books.

    >>> years_of("1890s", "fic_1893_1204.txt").first, years_of("1810-1860.txt")
    (1893, Years(first=1810, last=1860))
    """
    shown = "/".join(names)
    if era := _OTHER_ERA.search(shown):
        raise ValueError(f'"{shown[:200]}" counts its years {era[1]}, not AD or BC')
    dates = [_dates_in(name, not_years) for name in names]
    if not any(dates) and (skipped := next((number for number in not_years if str(number) in shown), None)):
        raise NoYearError(f'"{shown[:200]}" names no year, as {skipped} looks like a catalogue\'s number')
    return _narrowest(dates, shown)


def _dates_in(text: str, not_years: Collection[int] = ()) -> list[Years]:
    """Each year or decade in a text, or the one span that two of them make."""
    dates = [_with_decade(year, text) for year in _years_in(text)[0] if year not in not_years]
    if len(dates) == 2:
        start, end = sorted(dates)
        if re.search(rf"{abs(start.first)}{_THROUGH}{abs(end.first)}", text):
            return [Years(start.first, end.last)]
    return dates


def _with_decade(year: int, text: str) -> Years:
    is_decade = year % 10 == 0 and re.search(rf"{abs(year)}(?:['’]?s|er){_NO_LETTER_AFTER}", text)
    return Years(year, year + 9 if is_decade else year)


def _years_in(text: str) -> tuple[list[int], str]:
    """The years in a text, and what is left of it without their eras."""
    years = []
    for form, sign in _YEARS_WITH_ERA:
        years += [sign * int(number) for found in form.finditer(text) for number in found.groups() if number]
        text = form.sub(" ", text)
    years += [year for year in map(int, _BARE_YEAR.findall(text)) if year >= EARLIEST_BARE_YEAR]
    return [year for year in years if year <= LATEST_YEAR], text


def _narrowest(dates_by_name: Iterable[list[Years]], shown: str) -> Years:
    """The narrowest date that every name allows, the innermost first. A folder `1890` may hold all its decade."""
    named = [dates for dates in dates_by_name if dates]
    if not named:
        raise NoYearError(f'"{shown[:200]}" names no year')
    shared = set.intersection(*({decade for date in dates for decade in date.decades} for dates in named))
    allowed = [date for dates in reversed(named) for date in dates if shared.intersection(date.decades)]
    best = min(allowed, key=lambda date: date.last - date.first, default=None)
    if best is None or not shared.issubset(best.decades):
        decades = sorted({date.decades[0] for dates in named for date in dates})
        listed = " and ".join(f"{-d}s BC" if d < 0 else f"{d}s" for d in decades)
        raise ValueError(f'"{shown[:200]}" names more than one decade, the {listed}')
    return best


def date_files(folder: Path, files: list[Path]) -> list[tuple[int, Path]]:
    """Each file of vectors with its decade, in order."""
    are_parts = are_numbered_parts(file.name for file in files)
    dated = []
    for file in files:
        not_years = catalogue_numbers(file.name, first_bytes(file), are_parts)
        try:
            decade, *others = years_of(*file.relative_to(folder).parts, not_years=not_years).decades
            if others:
                raise ValueError(f"its path names more than one decade, the {decade}s and {others[-1]}s")
        except ValueError as error:
            advice = "Give it one year in its name or its folder's, as in 1890.txt or 1890/novel.txt, or move it out."
            raise InputError(file, f"{error}. {advice}") from None
        dated.append((decade, file))
    return sorted(dated)


def are_numbered_parts(names: Iterable[str]) -> bool:
    """Beside 1893-1.txt, 1893-0.txt is a year's first text and not Project Gutenberg's book 1893."""
    return any(map(_NUMBERED_PART.fullmatch, names))


def catalogue_numbers(name: str, beginning: bytes, are_parts: bool) -> set[int]:
    """The numbers that a file's name, or its Project Gutenberg header, shows to be a catalogue's."""
    not_years = {int(number) for number in _CATALOGUE_NUMBER.findall(name)}
    if not are_parts and (found := _GUTENBERG_NAME.fullmatch(name)):
        not_years.add(int(found[1]))
    return not_years | {int(number) for number in _GUTENBERG_HEADER.findall(beginning)}
