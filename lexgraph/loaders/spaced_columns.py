"""Columns that only spaces part, as in `blue jay 2`. A word may hold spaces too, and even a number: `catch 22`."""

import re

from lexgraph.loaders.list_values import is_number
from lexgraph.loaders.tables import Row

_UNKNOWN = ("NA", "N/A", "n/a", "NaN", "nan", "?")
_WORD_HEADING = re.compile(r"word(s|_?1)?|lemma|target|term", re.IGNORECASE)
_SEPARATOR = re.compile(r"[\t;|]|(?<![0-9]),|,(?![0-9])")


def with_tabs(lines: dict[int, str]) -> dict[int, str] | None:
    """A table whose header and rows have as many spaces each, with tabs for them. None if it is no such table."""
    table = {row: line.split() for row, line in lines.items() if not line.startswith("#")}
    if len(table) < 2 or any(_SEPARATOR.search(lines[row]) for row in table):
        return None
    header, *body = table.values()
    if any(map(is_number, header)) or not any(map(_WORD_HEADING.fullmatch, header)):
        return None
    if not all(len(cells) == len(header) and any(map(_is_value, cells)) for cells in body):
        return None
    return {row: "\t".join(cells) for row, cells in table.items()}


def split_at_spaces(rows: list[Row], words: int) -> list[Row]:
    """Part the values from the words in rows of one cell, if this is a list with values.

    It is one if half of its rows have a value, or if any has one that is not a whole number.
    `words` is how many words come before the values.
    """
    split = {number: _split(cells[0], words) for number, cells in rows if len(cells) == 1}
    values = [cells[-1] for cells in split.values() if len(cells) > 1 and is_number(cells[-1])]
    valued = len(values) + len(rows) - len(split)
    if 2 * valued < len(rows) and all(value.isdigit() for value in values):
        return rows
    return [(number, split.get(number, cells)) for number, cells in rows]


def _split(line: str, words: int) -> list[str]:
    """`robin 2`, `robin: 2`, `robin = 2`, `robin - 2` and `robin (2)` are alike."""
    if _SEPARATOR.search(line):
        return [line]
    parts = re.sub(r"[:=](?=[-+−]?[0-9])", " ", line).split()
    values = []
    while len(parts) > 1 and _is_value(parts[-1].strip("()")):
        values.append(parts.pop().strip("()"))
    if not values:
        return [line]
    if len(parts) > 1 and parts[-1] in ("-", "–", "—", "=", ":"):
        parts.pop()
    parts[-1] = parts[-1].removesuffix(":")
    return [*(parts if len(parts) == words else [" ".join(parts)]), *reversed(values)]


def _is_value(text: str) -> bool:
    return is_number(text) or text in _UNKNOWN
