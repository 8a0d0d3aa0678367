"""Short lists that may have no header to tell their separator by."""

from collections.abc import Callable
from pathlib import Path

from lexgraph.errors import InputError
from lexgraph.loaders.category import LARGEST_LIST
from lexgraph.loaders.tables import Row, readings


def best_reading(file: Path, is_entry: Callable[[list[str]], bool]) -> list[Row]:
    """The rows under the separator, or on the sheet, that gives most entries. `#` starts a comment."""
    if file.is_file() and file.stat().st_size > LARGEST_LIST:
        raise InputError(file, f"is larger than {LARGEST_LIST >> 20} MB, the limit for a list")
    attempts: list[tuple[list[Row], InputError | None]] = []
    for reading in readings(file):
        rows: list[Row] = []
        try:
            for number, cells in reading:
                if not cells[0].startswith("#"):
                    rows.append((number, cells[: max(n for n, cell in enumerate(cells, 1) if cell)]))
        except InputError as error:
            attempts.append((rows, error))
        else:
            attempts.append((_without_margin(rows), None))
    rows, failure = max(attempts, key=lambda tried: (sum(is_entry(c) for _, c in tried[0]), not tried[1]))
    if failure:
        raise failure
    return rows


def is_title(cells: list[str]) -> bool:
    return len(cells) == 1 and " " in cells[0]


def _without_margin(rows: list[Row]) -> list[Row]:
    """A list on a sheet need not start in its first column."""
    margin = min((next(n for n, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return [(number, cells[margin:]) for number, cells in rows]
