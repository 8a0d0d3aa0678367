"""Tables as people save them: workbooks or delimited text, perhaps with a title above the header."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from lexgraph.errors import InputError
from lexgraph.loaders.confined import decode

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITED = (".csv", ".tsv", ".txt", ".tab")
LARGEST_TABLE = 2 << 30
LARGEST_WORKBOOK = 64 << 20
_SEPARATORS = ",\t;|"
_HEADER_WITHIN = 50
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


def is_clutter(file: Path) -> bool:
    """Whether a file is hidden, or is the lock that an office program leaves beside an open one."""
    return file.name.startswith((".", "~$"))


@contextmanager
def open_text(file: Path) -> Iterator[TextIO]:
    """Open a UTF-8 file, and name it in any failure to read it."""
    try:
        with file.open(encoding="utf-8-sig", newline="") as text:
            yield text
    except UnicodeDecodeError as error:
        raise InputError(file, f"is not UTF-8 text ({error.reason}). Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(file, error.strerror or str(error)) from None


def read_table(
    file: Path, required: Mapping[str, Sequence[str]], optional: Mapping[str, Sequence[str]] | None = None,
    escape: str | None = None,
) -> Table:  # fmt: skip
    """Find the header that has the required columns, and read the rows below it.

    Each column is asked for by the names that it may go by, the likeliest first. Letter case, spaces
    and punctuation in a name do not count. The header decides the separator, and the sheet of a workbook.
    """
    table = find_table(file, required, optional, escape)
    if table is None:
        top = next((cells for rows in readings(file) for _, cells in rows), None)
        if top is None:
            raise InputError(file, "is empty")
        wanted = ", ".join(" or ".join(f'"{name}"' for name in names[:2]) for names in required.values())
        raise InputError(file, f"has no header with the columns {wanted}. It begins: {', '.join(top)[:200]}")
    return table


def find_table(
    file: Path, required: Mapping[str, Sequence[str]], optional: Mapping[str, Sequence[str]] | None = None,
    escape: str | None = None,
) -> Table | None:  # fmt: skip
    """As `read_table`, but None where the file has no such header."""
    found = []
    for rows in readings(file, escape):
        above: list[Row] = []
        for number, cells in _top(rows):
            keys = [_key(cell) for cell in cells]
            columns = {
                column: keys.index(present[0])
                for column, names in {**required, **(optional or {})}.items()
                if (present := [key for key in map(_key, names) if key in keys])
            }
            if columns.keys() >= required.keys():
                for position in columns.values():
                    if keys.count(keys[position]) > 1:
                        raise InputError(file, f'has two columns named "{cells[position]}"', number)
                found.append(Table(cells, columns, _body(file, above, cells, rows)))
                break
            above.append((number, cells))
    if len(found) > 1 and file.suffix.lower() in WORKBOOKS:
        raise InputError(file, "has such a table on several sheets. Keep one, or put them all on one sheet.")
    return max(found, key=lambda table: (len(table.columns), len(table.header)), default=None)


def readings(file: Path, escape: str | None = None) -> list[Iterator[Row]]:
    """Each way to read the file's rows: one for each sheet of a workbook, or for each separator."""
    if not file.is_file():
        raise InputError(file, "is a folder, not a file" if file.is_dir() else "there is no such file")
    is_workbook = file.suffix.lower() in WORKBOOKS
    largest = LARGEST_WORKBOOK if is_workbook else LARGEST_TABLE
    if file.stat().st_size > largest:
        raise InputError(file, f"is larger than {largest >> 20} MB, the limit for a {file.suffix} table")
    if is_workbook:
        return [_filled(iter(sheet)) for sheet in decode("workbook", file, file.read_bytes())]
    return [_filled(_delimited(file, separator, escape)) for separator in _SEPARATORS]


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


class _BrokenRowError(InputError):
    pass


def _top(rows: Iterator[Row]) -> Iterator[Row]:
    try:
        yield from islice(rows, _HEADER_WITHIN)
    except _BrokenRowError:
        # Quoting looks broken under any separator but the file's own.
        return


def _filled(rows: Iterator[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    for number, cells in rows:
        trimmed = [_BOOLEANS.get(cell, cell).strip() for cell in cells]
        if any(trimmed):
            yield number, trimmed


def _body(file: Path, above: list[Row], header: list[str], rows: Iterator[Row]) -> Iterator[Row]:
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
        if cells != header:
            yield number, cells + [""] * (width - len(cells))


def _delimited(file: Path, separator: str, escape: str | None) -> Iterator[Row]:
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
