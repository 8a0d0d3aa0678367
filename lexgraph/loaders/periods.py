"""The decade of a text or of a file of vectors, from its path or from a table's date."""

import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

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


class _NoYearError(ValueError):
    pass


def decade_of_date(date: str) -> int:
    """The decade of a table's date, or ValueError with the cause. Every word of the date must be understood.

    >>> decade_of_date("2 April 1893"), decade_of_date("c. 695 BC"), decade_of_date("-44")
    (1890, -700, -50)
    """
    day = _TIME.sub(" ", date).strip()
    if early := _EARLY_YEAR.fullmatch(day):
        return _single_decade([[int(early[1])]], date)
    years, rest = _years_in(day)
    decade = _single_decade([years], date)
    for word in re.findall(r"[^\W\d_]+", _NUMBER_ENDING.sub("", rest).lower()):
        if not any(known == word or (len(word) > 2 and known.startswith(word)) for known in _DATE_WORDS):
            raise ValueError(f'the date "{date[:200]}" holds "{word[:40]}", which is not understood')
    return decade


def decade_of(*names: str, not_years: Collection[int] = ()) -> int:
    """The one decade on which the names that hold a year agree, or ValueError with the cause.

    `not_years` are numbers to skip, such as Project Gutenberg's for its books.

    >>> decade_of("1890s", "fic_1893_1204.txt"), decade_of("700BC-odyssey.txt")
    (1890, -700)
    """
    shown = "/".join(names)
    if era := _OTHER_ERA.search(shown):
        raise ValueError(f'"{shown[:200]}" counts its years {era[1]}, not AD or BC')
    years = [[year for year in _years_in(name)[0] if year not in not_years] for name in names]
    if not any(years) and (skipped := next((number for number in not_years if str(number) in shown), None)):
        raise _NoYearError(f'"{shown[:200]}" names no year, as {skipped} looks like a catalogue\'s number')
    return _single_decade(years, shown)


def _years_in(text: str) -> tuple[list[int], str]:
    """The years in a text, and what is left of it without their eras."""
    years = []
    for form, sign in _YEARS_WITH_ERA:
        years += [sign * int(number) for found in form.finditer(text) for number in found.groups() if number]
        text = form.sub(" ", text)
    years += [year for year in map(int, _BARE_YEAR.findall(text)) if year >= EARLIEST_BARE_YEAR]
    return [year for year in years if year <= LATEST_YEAR], text


def _single_decade(years_by_name: Iterable[list[int]], shown: str) -> int:
    named = [{year - year % 10 for year in years} for years in years_by_name if years]
    if not named:
        raise _NoYearError(f'"{shown[:200]}" names no year')
    if len(decades := set.intersection(*named)) != 1:
        listed = " and ".join(f"{-d}s BC" if d < 0 else f"{d}s" for d in sorted(set.union(*named)))
        raise ValueError(f'"{shown[:200]}" names more than one decade, the {listed}')
    return decades.pop()


def date_files(
    folder: Path, files: list[Path], fallback: Callable[[Path], int | None] = lambda _: None
) -> list[tuple[int, Path]]:
    """Each file with its decade, in order. `fallback` dates a file whose path names no year."""
    # Beside 1893-1.txt, 1893-0.txt is a year's first text and not Project Gutenberg's book 1893.
    are_parts = any(_NUMBERED_PART.fullmatch(file.name) for file in files)
    dated = []
    for file in files:
        try:
            dated.append(
                (decade_of(*file.relative_to(folder).parts, not_years=_catalogue_numbers(file, are_parts)), file)
            )
        except ValueError as error:
            decade = fallback(file) if isinstance(error, _NoYearError) else None
            if decade is None:
                advice = (
                    "Give it one year in its name or its folder's, as in 1890.txt or 1890/novel.txt, or move it out."
                )
                raise InputError(file, f"{error}. {advice}") from None
            dated.append((decade, file))
    return sorted(dated)


def _catalogue_numbers(file: Path, are_parts: bool) -> set[int]:
    """The numbers that a file's name, or its Project Gutenberg header, shows to be a catalogue's."""
    not_years = {int(number) for number in _CATALOGUE_NUMBER.findall(file.name)}
    if not are_parts and (found := _GUTENBERG_NAME.fullmatch(file.name)):
        not_years.add(int(found[1]))
    return not_years | {int(number) for number in _GUTENBERG_HEADER.findall(first_bytes(file))}
