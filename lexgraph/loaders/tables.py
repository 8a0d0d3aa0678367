"""Tables as people save them: workbooks or delimited text, perhaps with a title above the header."""

import csv
import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders.decoder_process import decode
from lexgraph.loaders.files import check_size, open_text
from lexgraph.loaders.inputs import Input, StoredNumber, clean_word, errors_in
from lexgraph.model.text import counted
from lexgraph.progress import say

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITED = (".csv", ".tsv", ".txt", ".tab")
LARGEST_TABLE = 2 << 30
LARGEST_WORKBOOK = 64 << 20
_SEPARATORS = ",\t;|"
_HEADER_WITHIN = 50
# What a spreadsheet makes of these two words.
_BOOLEANS = {"TRUE": "true", "FALSE": "false"}
_NUMBER_OR_CODE = re.compile(r"[-+−]?[0-9][0-9.,|]*(?: [a-z]{1,2})?")
_NUMBER = re.compile(r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_UNKNOWN = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "?", "."}
SHEET_ERROR = r"#(?:N/A|[A-Z/0]+[!?])"

Row = tuple[int, list[str]]
"""A row's number in its file, and its cells."""
Columns = Mapping[str, Sequence[str]]
"""The names that each wanted column may have, the likeliest first."""


class Table(NamedTuple):
    header: list[str]
    """The header's cells as written."""
    columns: dict[str, int]
    """The position of each wanted column that was found."""
    rows: Iterator[Row]
    """The number and the cells of each row that is not empty, padded to the header's width."""
    above: Sequence[Row] = ()
    """The titles and comments above the header."""

    def column_name(self, place: int) -> str:
        return f'"{self.header[place]}"' if self.header[place] else f"the unnamed column {place + 1}"

    def names_except(self, read: Collection[int | None]) -> str:
        """The columns that are not read, for a message. Empty if there are none."""
        return ", ".join(self.column_name(place) for place in range(len(self.header)) if place not in read)


class _BrokenRowError(InputError):
    pass


def read_table(given: Input, required: Columns, optional: Columns | None = None, escape: str | None = None) -> Table:
    """Find the header that has the required columns, and read the rows below it.

    Letter case, spaces and punctuation in a column's name do not count. The header decides the separator,
    and the sheet of a workbook. Tuples or a mapping from Python need no header if they have just the
    required columns, in that order.
    """
    if table := find_table(given, required, optional, escape):
        return table
    if given.rows and not given.has_header and all(len(cells) == len(required) for cells in given.rows):
        return Table(list(required), {name: place for place, name in enumerate(required)}, readings(given)[0])
    top = next((cells for rows in readings(given) for _, cells in rows), None)
    if top is None:
        raise InputError(given, "is empty")
    wanted = ", ".join(" or ".join(f'"{name}"' for name in names[:2]) for names in required.values())
    raise InputError(given, f"has no header with the columns {wanted}. It begins: {', '.join(top)[:200]}")


def find_table(
    given: Input, required: Columns, optional: Columns | None = None, escape: str | None = None
) -> Table | None:
    """As `read_table`, but None where there is no such header."""
    if given.has_header is False:
        return None
    found, unread = [], 0
    for rows in readings(given, escape):
        above: list[Row] = []
        for number, cells in _first_rows(rows, 1 if given.has_header else _HEADER_WITHIN):
            keys = [column_key(cell) for cell in cells]
            columns = _find_columns(keys, {**required, **(optional or {})})
            if columns.keys() >= required.keys():
                if repeated := [cells[place] for place in columns.values() if keys.count(keys[place]) > 1]:
                    raise InputError(given, f'has two columns named "{repeated[0]}"', number)
                found.append(Table(cells, columns, _body(given, above, cells, rows), above))
                break
            above.append((number, cells))
        else:
            if above:
                unread += 1
    if len(found) > 1 and is_workbook(given):
        raise InputError(given, "has such a table on several sheets. Keep one, or put them all on one sheet.")
    if found and unread and is_workbook(given):
        say(f"{given}: only the sheet with a header is read, and {counted(unread, 'other')} left out.")
    return max(found, key=lambda table: (len(table.columns), len(table.header)), default=None)


def _first_rows(rows: Iterator[Row], count: int) -> Iterator[Row]:
    try:
        yield from islice(rows, count)
    except _BrokenRowError:
        # Quoting looks broken under any separator but the file's own.
        return


def _find_columns(keys: list[str], wanted: Columns) -> dict[str, int]:
    return {
        column: keys.index(present[0])
        for column, names in wanted.items()
        if (present := [key for key in map(column_key, names) if key in keys])
    }


def _body(file: Input, above: list[Row], header: list[str], rows: Iterator[Row]) -> Iterator[Row]:
    width, named = len(header), sum(map(bool, header))
    for number, cells in above:
        # Sorting a sheet can put entries above its header, and they must not pass for its title.
        is_full = sum(map(bool, cells)) >= (named - 1 if named > 3 else named)
        if is_full and any(map(_NUMBER_OR_CODE.fullmatch, cells)) and not cells[0].startswith("#"):
            cause = f"{quoted(cells)} stands above the header. Move it below, or start it with #."
            raise InputError(file, cause, number)
    for number, cells in rows:
        if any(cells[width:]):
            cause = f"has {len(cells)} cells, but the header has {width}. Quote any cell that holds the separator."
            raise InputError(file, cause, number)
        # Tables that are pasted together repeat their header. Under the one heading `word`, that is a word.
        if cells != header or named == 1:
            yield number, cells + [""] * (width - len(cells))


def readings(given: Input, escape: str | None = None) -> list[Iterator[Row]]:
    """Each way to read the rows: one for each sheet of a workbook, or for each separator."""
    if (path := given.path) is None:
        return [_non_empty(enumerate(given.rows or [], 1))]
    if not path.is_file():
        raise InputError(path, "is a folder, not a file" if path.is_dir() else "there is no such file")
    check_size(path, LARGEST_WORKBOOK if is_workbook(given) else LARGEST_TABLE, f"a {path.suffix} table")
    if is_workbook(given):
        return [_non_empty(iter(sheet)) for sheet in decode("workbook", path, path.read_bytes())]
    return [_non_empty(_delimited(given, separator, escape)) for separator in _SEPARATORS]


def is_workbook(given: Input) -> bool:
    return given.path is not None and given.path.suffix.lower() in WORKBOOKS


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


def _non_empty(rows: Iterator[tuple[int, Sequence[str | float]]]) -> Iterator[Row]:
    for number, cells in rows:
        trimmed = [_BOOLEANS.get(cell, cell).strip() if type(cell) is str else _number_cell(cell) for cell in cells]
        if any(trimmed):
            yield number, trimmed


def _number_cell(cell: str | float) -> str:
    # A spreadsheet shows 15 digits, and stores the year 1626 as a float.
    return cell if isinstance(cell, str) else StoredNumber(f"{cell:.15g}")


def column_key(name: str) -> str:
    """A column's name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def quoted(cells: list[str]) -> str:
    """The start of a row, for a message."""
    return f'"{" ".join(cells).strip()[:80]}"'


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_unknown(cell: str) -> bool:
    return cell.lower() in _UNKNOWN


def is_value(cell: str) -> bool:
    return is_number(cell) or is_unknown(cell)


def number_at(given: Input, row: int, text: str, what: str = "the value") -> float:
    number = float(text.replace(",", ".").replace("−", "-")) if is_number(text) else math.nan
    if not math.isfinite(number):
        raise InputError(given, f'{what} is "{text[:40]}", which is not a number in plain digits', row)
    return number


def word_at(given: Input, row: int, text: str) -> str:
    """The cleaned word in a cell, or InputError. A spreadsheet turns an affix such as -ness into #NAME?."""
    if re.fullmatch(SHEET_ERROR, text):
        raise InputError(given, f"has the spreadsheet's error {text} where a word should be", row)
    with errors_in(given, row):
        return clean_word(text)
