"""A column of a study's table as its page shows it, with one number of decimals from top to bottom."""

import math
from collections.abc import Sequence
from typing import Any

from lexgraph.output.formats import is_missing, readable

_SMALLEST_P = 0.001
_FIGURE_SPACE = "\u2007"


def column_text(name: str, values: Sequence[Any], whole: Sequence[Any] = ()) -> list[str]:
    """Three decimals, or what suits very large or small values. `whole` is the column, if these are its first rows.

    >>> column_text("t", [12.3456, -9.0, None]), column_text("depth", [2.0, 3.0]), column_text("x", [1.0], [1.0, 0.5])
    (['12.346', '−9.000', ''], ['2', '3'], ['1.000'])
    >>> column_text("partial_p", [0.0, 1e-40, 0.0312])
    ['< 0.001', '< 0.001', '0.031']
    """
    sizes = [abs(value) for value in whole or values if isinstance(value, float) and value and math.isfinite(value)]
    is_p = "p" in name.split("_")
    if is_p:
        style = ".3f"
    elif all(size.is_integer() for size in sizes):
        style = ".0f"
    elif max(sizes) < 0.01:
        style = ".2e"
    elif max(sizes) < 2 and min(sizes) < 0.01:
        style = ".4f"
    else:
        style = ".1f" if min(sizes) >= 100 else ".3f"

    def text(value: Any) -> str:
        if not isinstance(value, float) or is_missing(value):
            return readable(value)
        return f"< {_SMALLEST_P}" if is_p and value < _SMALLEST_P else f"{value:z{style}}".replace("-", "−")

    return [text(value) for value in values]


def aligned(values: Sequence[Any], places: int | None = None) -> list[str]:
    """Unlike quantities, padded so that their decimal points line up. With no `places`, each keeps its own.

    >>> [text.replace(_FIGURE_SPACE, "_") for text in aligned([47.5, -0.281, 4164, "chaining"])]
    ['47.5__', '−0.281', '4164____', 'chaining']
    """
    style = "" if places is None else f"z.{places}f"
    texts = [f"{v:{style}}".replace("-", "−") if isinstance(v, float) else readable(v) for v in values]
    tails = [
        len(text) - text.index(".") if isinstance(v, float) and "." in text else 0
        for v, text in zip(values, texts, strict=True)
    ]
    return [
        text + _FIGURE_SPACE * (max(tails) - tail) if type(value) in (int, float) else text
        for value, text, tail in zip(values, texts, tails, strict=True)
    ]
