"""Tables for other programs: CSV and JSON, at full precision."""

import csv
import json
import math
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from lexgraph.output.cells import for_spreadsheet

BYTE_ORDER_MARK = "\ufeff"
"""Excel reads a CSV file as UTF-8 only if it starts with this."""


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]], target: TextIO) -> None:
    writer = csv.writer(target, lineterminator="\n")
    writer.writerow(map(for_spreadsheet, columns))
    writer.writerows(map(for_spreadsheet, row) for row in rows)


def write_json(columns: Sequence[str], rows: Iterable[Sequence[Any]], target: TextIO) -> None:
    """A list of row objects, one to a line."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    target.write("[")
    for number, row in enumerate(rows):
        record = dict(zip(columns, row, strict=True))
        try:
            text = encode(record)
        except ValueError:
            text = encode(_finite(record))
        target.write((",\n " if number else "") + text)
    target.write("]\n")


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
