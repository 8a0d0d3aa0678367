"""Values as people read them, and as spreadsheets must."""

import json
import math
from typing import Any

_LONGEST_LIST = 6
_LONGEST_CELL = 300


def is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def readable(value: Any) -> str:
    """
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
