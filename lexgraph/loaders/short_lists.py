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
                filled = [place for place, cell in enumerate(cells) if cell]
                if not cells[filled[0]].startswith("#"):
                    rows.append((number, cells[filled[0] : filled[-1] + 1]))
        except InputError as error:
            attempts.append((rows, error))
        else:
            attempts.append((rows, None))
    rows, failure = max(attempts, key=lambda tried: (sum(is_entry(c) for _, c in tried[0]), not tried[1]))
    if failure:
        raise failure
    return rows


def is_title(cells: list[str]) -> bool:
    return len(cells) == 1 and " " in cells[0]
