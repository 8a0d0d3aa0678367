"""What all lists of words share: their size limit, separator, comments, titles, header and numbers.

A list may have no header, and "word" is a word too, so no row is taken for a header on its look alone.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input, as_input
from lexgraph.loaders.tables import Row, Table, find_table, open_text, readings
from lexgraph.loaders.words import clean_word
from lexgraph.progress import say

LARGEST_LIST = 16 << 20

_NUMBER = re.compile(r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_UNKNOWN = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "?", "."}
# A spreadsheet's #N/A or #REF!, and a rank such as #12, are cells of a row.
_COMMENT = re.compile(r"#(?!n/a$|[a-z/0]+[!?]$|[0-9]+$)", re.IGNORECASE)

Cells = list[str]
Columns = Mapping[str, Sequence[str]]


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_unknown(cell: str) -> bool:
    return cell.lower() in _UNKNOWN


def is_value(cell: str) -> bool:
    return is_number(cell) or is_unknown(cell)


def is_title(cells: Cells) -> bool:
    return len(cells) == 1 and " " in cells[0]


def can_be_header(cells: Cells) -> bool:
    """A header has two names or more. `word 4` and `word NA` are entries."""
    return sum(not is_value(cell) for cell in cells) > 1


def filled(cells: Cells) -> Cells:
    return [cell for cell in cells if cell]


def word_at(given: Input, row: int, text: str) -> str:
    try:
        return clean_word(text)
    except ValueError as error:
        raise InputError(given, str(error), row) from None


def number_at(given: Input, row: int, text: str, what: str = "the value") -> float:
    number = float(text.replace(",", ".").replace("−", "-")) if is_number(text) else math.nan
    if not math.isfinite(number):
        raise InputError(given, f'{what} is "{text[:40]}", which is not a number in plain digits', row)
    return number


def lines_of(given: Input) -> list[tuple[int, str]]:
    """The number and the text of each line that is not blank."""
    _check_size(given)
    with open_text(given) as text:
        return [(row, line.strip()) for row, line in enumerate(text, 1) if line.strip()]


def best_reading(given: Input, is_entry: Callable[[Cells], bool], tidy: Callable[[Cells], Cells] = list) -> list[Row]:
    """The rows, less comments, under the separator or on the sheet that gives most entries.

    Of two that give as many, the better cuts fewer numbers at a decimal comma.
    """

    def merit(attempt: tuple[list[Row], InputError | None]) -> tuple[int, bool, int]:
        entries = [cells for _, cells in attempt[0] if is_entry(cells)]
        digits = sum(len(cells[-1]) for cells in entries if len(cells) > 1 and is_number(cells[-1]))
        return len(entries), not attempt[1], digits

    _check_size(given)
    rows, failure = max((_attempt(reading, tidy) for reading in readings(given)), key=merit)
    if failure:
        raise failure
    return rows


def headed_table(given: Input, required: Columns, optional: Columns | None = None) -> Table | None:
    """The table, less comments, under a header with these columns. None if the list has no such header."""
    _check_size(given)
    table = find_table(given, required, optional)
    if not (table and can_be_header(table.header)):
        return None
    return table._replace(rows=iter(uncommented(table.rows)))


def uncommented(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if not _COMMENT.match(row[1][0])]


def first_below_titles(rows: list[Row]) -> int:
    """The place of the first row that is no title, or 0 if all look like titles."""
    return next((place for place, (_, cells) in enumerate(rows) if not is_title(cells)), 0)


def without_titles(given: Input, rows: list[Row], count: int) -> list[Row]:
    """The rows after the first few. A phrase looks like a title, so each that is passed over is named."""
    for number, cells in rows[:count]:
        say(f'{given}, row {number}: "{" ".join(cells)[:80]}" is taken for a title, and left out.')
    return rows[count:]


def refuse_totals(given: Input, row: int, word: str, columns: Iterable[Sequence[float | None]]) -> None:
    """Check a list's last row. "Total" is a word too, unless its value is the sum of those above."""
    for *above, last in columns if word.casefold() == "total" else ():
        if last is not None and math.isclose(sum(filter(None, above)), last, rel_tol=1e-3):
            raise InputError(given, "is a row of totals, not a word. Delete it.", row)


def beginning(rows: list[Row]) -> str:
    return f"It begins: {' '.join(rows[0][1])[:100]}" if rows else "It is empty, but for any header or comment."


def _check_size(given: Input) -> None:
    path = as_input(given).path
    if path and path.is_file() and path.stat().st_size > LARGEST_LIST:
        raise InputError(given, f"is larger than {LARGEST_LIST >> 20} MB, the limit for a list of words")


def _attempt(reading: Iterable[Row], tidy: Callable[[Cells], Cells]) -> tuple[list[Row], InputError | None]:
    """Quoting looks broken under any separator but the file's own, so a failure is kept and not raised."""
    rows, failure = [], None
    try:
        for number, cells in reading:
            rows.append((number, tidy(cells[: max(n for n, cell in enumerate(cells, 1) if cell)])))
    except InputError as error:
        failure = error
    rows = uncommented(rows)
    # A list on a sheet need not start in its first column.
    margin = min((next(n for n, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return [(number, cells[margin:]) for number, cells in rows], failure
