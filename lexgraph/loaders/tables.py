"""Tables as people save them: workbooks or delimited text, perhaps with a title above the header."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO, cast

from lexgraph.errors import InputError
from lexgraph.loaders.confined import decode
from lexgraph.loaders.inputs import Input, as_input
from lexgraph.model.text import counted
from lexgraph.progress import say

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITED = (".csv", ".tsv", ".txt", ".tab")
LARGEST_TABLE = 2 << 30
LARGEST_WORKBOOK = 64 << 20
_SEPARATORS = ",\t;|"
_HEADER_WITHIN = 50
# A lone surrogate, which no decoded text holds.
_UNDECODABLE = "\udfff"
# What a spreadsheet makes of these two words.
_BOOLEANS = {"TRUE": "true", "FALSE": "false"}
# A number, or a concept's code.
_FIGURE = re.compile(r"[-+−]?[0-9][0-9.,|]*(?: [a-z]{1,2})?")

Row = tuple[int, list[str]]


class Table(NamedTuple):
    header: list[str]
    """The header's cells as written."""
    columns: dict[str, int]
    """The position of each wanted column that was found."""
    rows: Iterator[Row]
    """The number and the cells of each row that is not empty, padded to the header's width."""
    above: Sequence[Row] = ()
    """The titles and comments above the header."""


def is_clutter(file: Path) -> bool:
    """Whether a file is hidden, or is the lock that an office program leaves beside an open one."""
    return file.name.startswith((".", "~$"))


@contextmanager
def open_text(file: Input | Path) -> Iterator[TextIO]:
    """Open a file in its encoding, past any byte-order mark, and name it in any failure to read it."""
    given = as_input(file)
    if given.path is None:
        raise InputError(given, "is a list or a frame, where only a file will do")
    if given.text is not None:
        yield io.StringIO(given.text, newline="")
        return
    try:
        with given.path.open(encoding=given.encoding, newline="") as text:
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text
    except UnicodeError:
        cause = (
            f"is not {given.encoding.upper()} text. Name its encoding with --encoding, such as cp1252 (Windows), "
            "mac-roman, latin-1 or utf-16, or save it as UTF-8."
        )
        raise InputError(given, cause, _undecodable_line(given.path, given.encoding)) from None
    except OSError as error:
        raise InputError(given, error.strerror or str(error)) from None


def _undecodable_line(file: Path, encoding: str) -> int:
    """Text is decoded a block at a time, so the error itself does not tell the line."""
    codecs.register_error("lexgraph.mark", lambda error: (_UNDECODABLE, cast(UnicodeDecodeError, error).end))
    with suppress(UnicodeError), file.open(encoding=encoding, errors="lexgraph.mark") as text:
        return next((number for number, line in enumerate(text, 1) if _UNDECODABLE in line), 1)
    return 1


def read_table(
    file: Input | Path, required: Mapping[str, Sequence[str]], optional: Mapping[str, Sequence[str]] | None = None,
    escape: str | None = None,
) -> Table:  # fmt: skip
    """Find the header that has the required columns, and read the rows below it.

    Each column is asked for by the names that it may go by, the likeliest first. Letter case, spaces
    and punctuation in a name do not count. The header decides the separator, and the sheet of a workbook.
    Tuples or a mapping from Python need no header if they have just the required columns, in that order.
    """
    table = find_table(file, required, optional, escape) or _in_order(as_input(file), list(required))
    if table is None:
        top = next((cells for rows in readings(file) for _, cells in rows), None)
        if top is None:
            raise InputError(file, "is empty")
        wanted = ", ".join(" or ".join(f'"{name}"' for name in names[:2]) for names in required.values())
        raise InputError(file, f"has no header with the columns {wanted}. It begins: {', '.join(top)[:200]}")
    return table


def find_table(
    file: Input | Path, required: Mapping[str, Sequence[str]], optional: Mapping[str, Sequence[str]] | None = None,
    escape: str | None = None,
) -> Table | None:  # fmt: skip
    """As `read_table`, but None where the file has no such header."""
    given, found = as_input(file), []
    if given.has_header is False:
        return None
    unread = 0
    for rows in readings(given, escape):
        above: list[Row] = []
        for number, cells in _top(rows, 1 if given.has_header else _HEADER_WITHIN):
            columns = _places(cells, {**required, **(optional or {})})
            if columns.keys() >= required.keys():
                _refuse_twins(given, number, cells, columns)
                found.append(Table(cells, columns, _body(given, above, cells, rows), above))
                break
            above.append((number, cells))
        else:
            unread += bool(above)
    if len(found) > 1 and is_workbook(given):
        raise InputError(file, "has such a table on several sheets. Keep one, or put them all on one sheet.")
    if found and unread and is_workbook(given):
        say(f"{given}: only the sheet with a header is read, and {counted(unread, 'other')} left out.")
    return max(found, key=lambda table: (len(table.columns), len(table.header)), default=None)


def table_under(given: Input, wanted: Mapping[str, Sequence[str]]) -> Table:
    """The table whose first row is known to be its header, with whichever of the columns it has."""
    tops = [(top, rows) for rows in readings(given) for top in _top(rows, 1)]
    if not tops:
        raise InputError(given, "is empty")
    (number, header), rows = max(tops, key=lambda reading: len(reading[0][1]))
    columns = _places(header, wanted)
    _refuse_twins(given, number, header, columns)
    return Table(header, columns, _body(given, [], header, rows))


def readings(file: Input | Path, escape: str | None = None) -> list[Iterator[Row]]:
    """Each way to read the rows: one for each sheet of a workbook, or for each separator."""
    given = as_input(file)
    if (path := given.path) is None:
        return [_filled(enumerate(given.rows or [], 1))]
    if not path.is_file():
        raise InputError(path, "is a folder, not a file" if path.is_dir() else "there is no such file")
    largest = LARGEST_WORKBOOK if is_workbook(given) else LARGEST_TABLE
    if path.stat().st_size > largest:
        raise InputError(path, f"is larger than {largest >> 20} MB, the limit for a {path.suffix} table")
    if is_workbook(given):
        return [_filled(iter(sheet)) for sheet in decode("workbook", path, path.read_bytes())]
    return [_filled(_delimited(given, separator, escape)) for separator in _SEPARATORS]


def is_workbook(given: Input) -> bool:
    return given.path is not None and given.path.suffix.lower() in WORKBOOKS


def _in_order(given: Input, names: list[str]) -> Table | None:
    if not given.rows or given.has_header or any(len(cells) != len(names) for cells in given.rows):
        return None
    return Table(names, {name: place for place, name in enumerate(names)}, readings(given)[0])


def _places(header: list[str], wanted: Mapping[str, Sequence[str]]) -> dict[str, int]:
    keys = [column_key(cell) for cell in header]
    return {
        column: keys.index(present[0])
        for column, names in wanted.items()
        if (present := [key for key in map(column_key, names) if key in keys])
    }


def _refuse_twins(given: Input, number: int, header: list[str], columns: dict[str, int]) -> None:
    keys = [column_key(cell) for cell in header]
    for place in columns.values():
        if keys.count(keys[place]) > 1:
            raise InputError(given, f'has two columns named "{header[place]}"', number)


def column_key(name: str) -> str:
    """A column's name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


class _BrokenRowError(InputError):
    pass


def _top(rows: Iterator[Row], count: int) -> Iterator[Row]:
    try:
        yield from islice(rows, count)
    except _BrokenRowError:
        # Quoting looks broken under any separator but the file's own.
        return


def _filled(rows: Iterator[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    for number, cells in rows:
        trimmed = [_BOOLEANS.get(cell, cell).strip() for cell in cells]
        if any(trimmed):
            yield number, trimmed


def _body(file: Input, above: list[Row], header: list[str], rows: Iterator[Row]) -> Iterator[Row]:
    width, named = len(header), sum(map(bool, header))
    for number, cells in above:
        # Sorting a sheet can put entries above its header, and they must not pass for its title.
        is_full = sum(map(bool, cells)) >= named - (named > 3)
        if is_full and any(map(_FIGURE.fullmatch, cells)) and not cells[0].startswith("#"):
            cause = f'"{" ".join(cells).strip()[:80]}" stands above the header. Move it below, or start it with #.'
            raise InputError(file, cause, number)
    for number, cells in rows:
        if any(cells[width:]):
            cause = f"has {len(cells)} cells, but the header has {width}. Quote any cell that holds the separator."
            raise InputError(file, cause, number)
        # Tables that are pasted together repeat their header. Under the one heading `word`, that is a word.
        if cells != header or named == 1:
            yield number, cells + [""] * (width - len(cells))


def _delimited(file: Input, separator: str, escape: str | None) -> Iterator[Row]:
    with open_text(file) as text:
        # Strict, or an unclosed quotation mark would swallow the rows after it.
        reader = csv.reader(text, delimiter=separator, escapechar=escape, skipinitialspace=True, strict=True)
        number = 1
        try:
            for cells in reader:
                yield number, cells
                number = reader.line_num + 1
        except csv.Error as error:
            raise _BrokenRowError(file, f"cannot be read as CSV: {error}", number) from None
