"""People's ratings of how alike two words are, as SimLex-999 and WordSim-353 list them."""

import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders.short_lists import best_reading, is_title, parse_number
from lexgraph.loaders.tables import Row, find_table
from lexgraph.loaders.words import clean_word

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
        # A header in other words than ours is known by a third cell that is neither a number nor a broken one.
        is_header = (
            len(cells) == 3 and re.match(r"\W*word|\W*term", cells[0], re.I) and cells[2][:1].isalpha()
        )
        if kept or not (is_title(cells) or is_header):
            kept.append((number, cells))
    return kept


def _is_entry(cells: list[str]) -> bool:
    return len(cells) == 3 and math.isfinite(parse_number(cells[2]))


def _judgement(file: Path, number: int, cells: list[str]) -> Judgement:
    if len(cells) != 3:
        raise InputError(file, f'"{" ".join(cells)[:80]}" is not two words and a score', number)
    if not _is_entry(cells):
        raise InputError(file, f'the score "{cells[2][:40]}" is not a number', number)
    try:
        return Judgement(clean_word(cells[0]), clean_word(cells[1]), parse_number(cells[2]))
    except ValueError as error:
        raise InputError(file, str(error), number) from None
