"""A table of metadata, which gives the years and the titles of a corpus's files."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders.files import Member, as_table
from lexgraph.loaders.inputs import Input, first_few
from lexgraph.loaders.periods import Years, years_of_date
from lexgraph.loaders.tables import Row, Table, column_key, find_table, is_unknown, readings
from lexgraph.model.text import counted
from lexgraph.progress import say

TITLE = ("title", "text title", "book title", "work", "titel", "titre", "título", "titolo")
AUTHOR = ("author", "author name", "authors", "creator", "autor", "auteur", "autore")
LONGEST_TITLE = 200
_LONGEST_PATH = 1_000
_HEADER_WITHIN = 50

# These match a column's key. Of the ranks of year columns, the first that the table has is used.
_YEAR_RANKS = (
    re.compile("^year$"),
    re.compile("year|jahr|année|^año$|^anno$|^date|date$|datum"),
    re.compile("published$|publication$|^firstedition$|^written$|^composed$"),
    re.compile("decade"),
)
_OTHER_DATE = re.compile(
    "birth|born|death|died|geburt|tode|download|access|retriev|digit|scan|release|upload|modif|updat|added|reprint"
    "|candidate|place"
)
_FILE_COLUMN = re.compile("file|path")
_ID_COLUMN = re.compile("id$|^identifier$")
_TEXT_ENDING = re.compile(r"(\.(txt|xml|tei))?(\.gz)?$")
_LEADING_ID = re.compile(r"(?:pg(?=[0-9]))?([^\W_]+)")
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class Entry(NamedTuple):
    """What the table says of one text. Any of it may be missing."""

    years: Years | None = None
    title: str = ""
    author: str = ""


class _NoFitError(InputError):
    """A table is about something other than the texts."""


class _NoHeaderError(_NoFitError):
    pass


def full_title(title: str, author: str, otherwise: str) -> str:
    """A text's title with its author, on one line.

    >>> full_title("The  Mill", "A. Miller", "mill"), full_title("", "NA", "mill")
    ('The Mill (A. Miller)', 'mill')
    """
    title, author = (_one_line(part) for part in (title, author))
    title = _one_line(otherwise) if is_unknown(title) else title
    return title if is_unknown(author) else f"{title} ({author})"


def _one_line(text: str) -> str:
    line = unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text).strip())
    return line if len(line) <= LONGEST_TITLE else line[:LONGEST_TITLE] + "…"


def years_at(source: object, row: int, date: str) -> Years:
    """The years of the date in a row, or InputError."""
    try:
        return years_of_date(date)
    except ValueError as error:
        raise InputError(source, f"{error}. Write one such as 1893, 1893-04-02 or 700 BC.", row) from None


def find_metadata(
    tables: Sequence[Member], texts: Sequence[Member], encoding: str
) -> tuple[Member, dict[Member, Entry]] | None:
    """The one table that fits the texts, if any does, with its entries."""
    fitting = []
    for file in tables:
        with as_table(file, encoding) as given:
            try:
                fitting.append((file, given, _match(given, texts)))
            except InputError as error:
                # A table that is not called metadata may be about anything, and in any state.
                is_called_so = "metadata" in file.path.name.lower()
                if is_called_so and not isinstance(error, _NoFitError):
                    raise
                if is_called_so or not isinstance(error, _NoHeaderError):
                    say(f"Not used as metadata: {error}")
    if len(fitting) > 1:
        cause = f"could date the texts, and so could {fitting[1][0].path}. Choose one with --metadata."
        raise InputError(fitting[0][0].label, cause)
    if not fitting:
        return None
    file, given, match = fitting[0]
    return file, _entries(given, texts, match)


def read_metadata(given: Input, texts: Sequence[Member]) -> dict[Member, Entry]:
    """Each text's entry. A text must have one row; a row need have no text."""
    return _entries(given, texts, _match(given, texts))


class _Match(NamedTuple):
    table: Table
    column: int
    """The column that names the texts."""
    rows: Mapping[Member, list[Row]]


def _match(given: Input, texts: Sequence[Member]) -> _Match:
    """Find the column that names most of the texts: by their paths or names, or else by the ids that start them."""
    table = _read(given)
    rows = list(table.rows)
    columns = {place: column_key(name) for place, name in enumerate(table.header) if _year_rank(name) is None}
    files, ids = ([place for place, key in columns.items() if kind.search(key)] for kind in (_FILE_COLUMN, _ID_COLUMN))
    for places, keys in ((files, _names), (ids, _names), (list(columns), _names), (files + ids, _ids)):
        matches = [_Match(table, place, _rows_of(texts, keys, rows, place)) for place in places]
        best = max(matches, key=lambda match: len(match.rows), default=None)
        if best and best.rows:
            return best
    cause = f'has no column that names the texts. Add a column "file", with names such as {texts[0].path.name}.'
    raise _NoFitError(given, cause)


def _read(given: Input) -> Table:
    """Find the header by its column of years, whose name may be any of many, or else by its titles."""
    years: list[str] = []
    for rows in readings(given):
        # A fault that is not that of a wrong separator is met again below.
        with suppress(InputError):
            for _, cells in islice(rows, _HEADER_WITHIN):
                if len(list(filter(None, cells))) > 1 and (found := [c for c in cells if _year_rank(c) is not None]):
                    years += found
                    break
    table = find_table(given, {"year or title": ("year", *years, *TITLE)}, {"title": TITLE, "author": AUTHOR})
    if table is None:
        raise _NoHeaderError(given, 'has no header with a column "year" or "title". Give it one, and a column "file".')
    return table


def _year_rank(name: str) -> int | None:
    key = column_key(name)
    if _OTHER_DATE.search(key):
        return None
    return next((rank for rank, pattern in enumerate(_YEAR_RANKS) if pattern.search(key)), None)


def _key(name: str) -> str:
    return _TEXT_ENDING.sub("", unicodedata.normalize("NFC", name).casefold().replace("\\", "/"), count=1)


def _endings(key: str) -> list[str]:
    """A path, and what is left of it as each outer folder is taken off."""
    parts = PurePosixPath(key).parts
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _names(text: Member) -> list[str]:
    return _endings(_key(str(text.path)))


def _ids(text: Member) -> list[str]:
    found = _LEADING_ID.match(_key(text.path.name))
    return [found[1]] if found else []


def _rows_of(
    texts: Iterable[Member], keys: Callable[[Member], list[str]], rows: Sequence[Row], place: int
) -> dict[Member, list[Row]]:
    """The rows of each text that has any, by the longest of its keys that the column holds."""
    whole: dict[str, list[Row]] = defaultdict(list)
    inner: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        for outer_folders, key in enumerate(_endings(_key(row[1][place][-_LONGEST_PATH:]))):
            (inner if outer_folders else whole)[key].append(row)
    found = {}
    for text in texts:
        own = keys(text)
        # A row's path may start above the corpus's folder, but must then hold all of the text's.
        choices = [*(whole.get(key) for key in own), *(inner.get(key) for key in own[:1])]
        if chosen := next(filter(None, choices), None):
            found[text] = chosen
    return found


def _entries(given: Input, texts: Sequence[Member], match: _Match) -> dict[Member, Entry]:
    table, rows = match.table, _one_row_each(given, texts, match)
    year = _year_column(given, table, rows.values())
    entries = {}
    for text, (number, cells) in rows.items():
        years = None if year is None or is_unknown(cells[year]) else years_at(given, number, cells[year])
        title, author = (cells[table.columns[name]] if name in table.columns else "" for name in ("title", "author"))
        entries[text] = Entry(years, title, author)
    places = (year, table.columns.get("title"), table.columns.get("author"))
    read = ", ".join(table.column_name(place) for place in places if place is not None)
    say(
        f"Metadata from {given}: {read}, matched to {counted(len(texts), 'text')} by {table.column_name(match.column)}."
    )
    return entries


def _one_row_each(given: Input, texts: Sequence[Member], match: _Match) -> dict[Member, Row]:
    column = match.table.column_name(match.column)
    if missing := [str(text.path) for text in texts if text not in match.rows]:
        cause = f"has no row whose {column} names {first_few(missing)}. Add a row for each, or move the file out."
        raise InputError(given, cause)
    owners: dict[int, Member] = {}
    for text, ((number, _), *others) in match.rows.items():
        if others:
            raise InputError(given, f"names {text.path} in {column}, as row {number} does. Keep one.", others[0][0])
        if (other := owners.setdefault(number, text)) != text:
            cause = f"fits both {other.path} and {text.path}. Give each a row, with its whole path in {column}."
            raise InputError(given, cause, number)
    return {text: rows[0] for text, rows in match.rows.items()}


def _year_column(given: Input, table: Table, rows: Iterable[Row]) -> int | None:
    """The column of years. If several have equally likely names, they must agree."""
    ranks = {place: rank for place, name in enumerate(table.header) if (rank := _year_rank(name)) is not None}
    likeliest = [place for place, rank in ranks.items() if rank == min(ranks.values())]
    if len(likeliest) > 1:
        for number, cells in rows:
            if len({_year_or_text(cells[place]) for place in likeliest}) > 1:
                dates = " and ".join(f'"{cells[place][:40]}" in {table.column_name(place)}' for place in likeliest)
                raise InputError(given, f'has {dates}. Rename the column that dates the texts as "year".', number)
    return likeliest[0] if likeliest else None


def _year_or_text(date: str) -> int | str:
    try:
        return years_of_date(date).first
    except ValueError:
        return date
