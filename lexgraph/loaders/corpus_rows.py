"""A corpus that has a text, or a part of one, in each row of a table or each line of JSON Lines."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, groupby
from typing import Any, NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders import tei
from lexgraph.loaders.files import Member
from lexgraph.loaders.inputs import Input, errors_in
from lexgraph.loaders.metadata import AUTHOR, TITLE, full_title, years_at
from lexgraph.loaders.periods import Years, years_of
from lexgraph.loaders.plain_text import Notices, plain_blocks
from lexgraph.loaders.tables import column_key, is_unknown, read_table
from lexgraph.model.corpus import Document
from lexgraph.progress import say, track

LONGEST_CELL = 50_000_000
REQUIRED = {"year": ("year", "date", "decade"), "text": ("text", "sentence", "content", "body")}
_OPTIONAL = {"title": TITLE, "author": AUTHOR, "id": ("text id", "doc id", "document id", "file", "filename", "id")}


class _Row(NamedTuple):
    number: int
    years: Years
    text: str
    title: str = ""
    author: str = ""
    id: str = ""

    @property
    def work(self) -> list[str]:
        return _words(f"{self.title} {self.author}")

    def continues(self, earlier: _Row) -> bool:
        same_title = not is_unknown(self.title) and self.work == earlier.work
        same_id = not is_unknown(self.id) and self.id == earlier.id
        return self.years.first == earlier.years.first and (same_title or same_id)


@lru_cache(maxsize=2)
def _words(title: str) -> list[str]:
    """A title without its capitals and punctuation, which may vary from row to row."""
    return re.findall(r"\w+", unicodedata.normalize("NFKC", title).casefold())


def table_documents(given: Input, name: str, notices: Notices) -> Iterator[Document]:
    """The texts of a table. `name` is what an untitled row is said to be in."""
    # A cell may hold a whole book. The limit is the process's, so it is put back.
    usual = csv.field_size_limit(LONGEST_CELL)
    try:
        yield from _documents(_table_rows(given), given, name, notices)
    finally:
        csv.field_size_limit(usual)


def json_documents(file: Member, encoding: str, notices: Notices) -> Iterator[Document]:
    return _documents(_json_rows(file, encoding), file.label, file.path.stem, notices)


def _table_rows(given: Input) -> Iterator[_Row]:
    table = read_table(given, REQUIRED, _OPTIONAL)
    if unread := table.names_except(table.columns.values()):
        say(f"Columns not read: {unread}.")
    for number, cells in track(table.rows, "Reading texts"):
        values = {column: cells[place] for column, place in table.columns.items()}
        yield _Row(number, years_at(given, number, values.pop("year")), **values)


def _json_rows(file: Member, encoding: str) -> Iterator[_Row]:
    with file.open_text(encoding) as lines:
        for number, line in enumerate(iter(partial(lines.readline, LONGEST_CELL + 1), ""), 1):
            if not line.strip():
                continue
            with errors_in(file.label, number):
                values = _json_values(line)
            date = values.pop("year", None)
            years = _years_in_name(file, number) if date is None else years_at(file.label, number, date)
            yield _Row(number, years, **values)


def _json_values(line: str) -> dict[str, str]:
    """The wanted fields of one line, from its object or from that object's metadata; or ValueError."""
    if len(line) > LONGEST_CELL:
        raise ValueError(f"is longer than {LONGEST_CELL:,} characters, the limit for a line")
    if line.lstrip().startswith("["):
        raise ValueError("starts a JSON array. Give each text a line of its own, as `jq -c '.[]' FILE` does.")
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not one JSON object ({getattr(error, 'msg', error)}). Put each on one line.") from None
    if not isinstance(record, dict):
        raise ValueError('is no JSON object. Give each text a line such as {"year": 1893, "text": "..."}.')
    inner = [record[name] for name in ("meta", "metadata") if isinstance(record.get(name), dict)]
    fields = {name: value for part in (*inner, record) for name, value in part.items()}
    values = {column: _json_text(column, fields[name]) for column, name in _wanted_fields(tuple(fields)).items()}
    if "text" not in values:
        raise ValueError(f'has no field "text". It has: {", ".join(record)[:200]}')
    return values


@lru_cache(maxsize=64)
def _wanted_fields(names: tuple[str, ...]) -> dict[str, str]:
    """The field that stands for each column. Most lines have the same fields."""
    by_key = {column_key(name): name for name in names}
    return {
        column: by_key[present[0]]
        for column, choices in (REQUIRED | _OPTIONAL).items()
        if (present := [key for key in map(column_key, choices) if key in by_key])
    }


def _json_text(column: str, value: Any) -> str:
    if column in REQUIRED and isinstance(value, list | dict):
        raise ValueError(f"has a list or an object as its {column}, where a string should be")
    text = ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise ValueError(f"has {text[error.start]!a} in its {column}, which is half of a character") from None
    return text.strip()


def _years_in_name(file: Member, number: int) -> Years:
    try:
        return years_of(*file.path.parts)
    except ValueError as error:
        raise InputError(file.label, f'has no field "year" or "date", and {error}', number) from None


def _documents(rows: Iterable[_Row], source: object, name: str, notices: Notices) -> Iterator[Document]:
    """Join each run of rows that have the same year, and the same title or id."""
    for _, run in groupby(_numbered_by_text(rows), key=lambda numbered: numbered[0]):
        parts = (row for _, row in run)
        first = next(parts)
        place = f"{name}, row {first.number}" if name else f"row {first.number}"
        title = full_title(first.title, first.author, place if is_unknown(first.id) else first.id)
        blocks = _blocks(chain([first], parts), source, notices)
        yield Document(title, notices.first_year(first.years), blocks, source, first.number)


def _numbered_by_text(rows: Iterable[_Row]) -> Iterator[tuple[int, _Row]]:
    text, earlier = 0, None
    for row in rows:
        if earlier and not row.continues(earlier):
            text += 1
        yield text, row
        earlier = row


def _blocks(rows: Iterable[_Row], source: object, notices: Notices) -> Iterator[str]:
    for place, row in enumerate(rows):
        with errors_in(source, row.number):
            if tei.is_tei(row.text):
                text = tei.body_text(tei.parse_text(source, row.text, row.number))
            else:
                text = "".join(plain_blocks([row.text], notices))
        # The blank line ends a sentence, so that no context reaches from one row into the next.
        yield f"\n\n{text}" if place else text
