"""People's ratings of how alike two words are, as SimLex-999 and WordSim-353 list them."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders.category import NUMBER, number_at, word_at
from lexgraph.loaders.short_lists import best_reading, is_title
from lexgraph.loaders.tables import Row, find_table

_COLUMNS = {
    "first": ("word1",),
    "second": ("word2",),
    "score": ("SimLex999", "Human (mean)", "score", "similarity", "rating"),
}


class Judgement(NamedTuple):
    first: str
    second: str
    score: float


def read_judgements(file: Path) -> list[Judgement]:
    """Lines of word, word and score, or a wider table whose header names those three columns."""
    rows = best_reading(file, _is_entry)
    if table := find_table(file, _COLUMNS):
        places = [table.columns[column] for column in _COLUMNS]
        listed = (row for row in table.rows if not row[1][0].startswith("#"))
        rows = [(number, [cells[place] for place in places]) for number, cells in listed]
    else:
        rows = _below_title(rows)
    if not any(_is_entry(cells) for _, cells in rows):
        begins = f" It begins: {' '.join(rows[0][1])[:100]}" if rows else ""
        raise InputError(file, f"has no line of two words and a score, separated by tabs.{begins}")
    return [_judgement(file, number, cells) for number, cells in rows]


def _below_title(rows: Iterable[Row]) -> list[Row]:
    kept: list[Row] = []
    for number, cells in rows:
        # A header in other words than ours has no number, whole or broken, in its third cell.
        is_header = (
            len(cells) == 3 and re.match(r"\W*word|\W*term", cells[0], re.I) and cells[2][:1].isalpha()
        )
        if kept or not (is_title(cells) or is_header):
            kept.append((number, cells))
    return kept


def _is_entry(cells: list[str]) -> bool:
    return len(cells) == 3 and bool(NUMBER.fullmatch(cells[2]))


def _judgement(file: Path, number: int, cells: list[str]) -> Judgement:
    if len(cells) != 3:
        raise InputError(file, f'"{" ".join(cells)[:80]}" is not two words and a score', number)
    first, second = (word_at(file, number, cell) for cell in cells[:2])
    return Judgement(first, second, number_at(file, number, cells[2], "the score"))
