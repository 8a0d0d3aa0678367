"""Values and tables as text: for people, and as CSV and JSON at full precision."""

import csv
import json
import math
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from lexgraph.model.dates import show_year

_LONGEST_LIST = 6
_LONGEST_CELL = 300
BYTE_ORDER_MARK = "\ufeff"
"""Excel reads a CSV file as UTF-8 only if it starts with this."""


def is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def readable(value: Any) -> str:
    """A value as a table displays it: rounded, and cut short if it is long.

    >>> [readable(value) for value in (0.941798, 1.2e-05, 1890, 19819, None, True, list("abcdefgh"))]
    ['0.9418', '1.20e-05', '1890', '19,819', '', 'yes', 'a, b, c, d, e, f … (8)']
    """
    if is_missing(value):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}" if abs(value) >= 10_000 else str(value)
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 1e-3 else f"{value:.{4 if abs(value) < 10 else 1}f}"
    if isinstance(value, list | tuple):
        rest = f" … ({len(value)})" if len(value) > _LONGEST_LIST else ""
        return ", ".join(map(readable, value[:_LONGEST_LIST])) + rest
    if isinstance(value, dict):
        text = "{" + ", ".join(f"{key}: {readable(item)}" for key, item in value.items()) + "}"
        return text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "…"
    return str(value)


def year_label(year: int, among: Iterable[int]) -> str:
    """A year as a label beside others. If any of them is BC, a later one says AD.

    >>> year_label(50, [-50, 50]), year_label(-50, [-50, 50]), year_label(1890, [1890, 1990])
    ('AD 50', '50 BC', '1890')
    """
    return f"AD {year}" if year >= 0 > min(among) else show_year(year)


def for_spreadsheet(value: Any) -> Any:
    """A CSV cell. Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text.

    >>> [for_spreadsheet(value) for value in ("=1+1", -0.5, ["awe", "dread"], ["by far", "awe"])]
    ["'=1+1", -0.5, 'awe dread', '["by far", "awe"]']
    """
    if is_missing(value):
        return ""
    if isinstance(value, list | tuple | dict):
        try:
            text = " ".join(value)
            is_words = not isinstance(value, dict) and len(text.split()) == len(value)
        except TypeError:
            is_words = False
        value = text if is_words else json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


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
    """Replace NaN and infinity, which JSON lacks, by None."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
