"""People's ratings of how alike two words are, as SimLex-999 and WordSim-353 list them."""

import re
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders import short_lists as lists
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.list_values import is_number, is_unknown, number_at
from lexgraph.loaders.tables import Row, Table

_WORDS = {"first": ("word1",), "second": ("word2",)}
_SCORE = {"score": ("SimLex999", "Human (mean)", "score", "similarity", "rating")}


class Judgement(NamedTuple):
    first: str
    second: str
    score: float


def read_judgements(given: Input) -> list[Judgement]:
    """Lines of word, word and score, or a wider table whose header names those three columns."""
    given = lists.plain_list(given)
    if table := lists.headed_table(given, _WORDS, _SCORE):
        places = [table.columns["first"], table.columns["second"], _score_column(given, table)]
        lists.name_unread_columns(given, table, places)
        rows = [(number, [cells[place] for place in places]) for number, cells in table.rows]
    else:
        rows = _bare(given)
    if not any(_is_entry(cells) for _, cells in rows):
        raise InputError(given, f"has no line of two words and a score, separated by tabs. {lists.beginning(rows)}")
    return [_judgement(given, number, cells) for number, cells in rows]


def _score_column(given: Input, table: Table) -> int:
    if "score" in table.columns:
        return table.columns["score"]
    others = [place for place in range(len(table.header)) if place not in table.columns.values()]
    if len(others) != 1:
        raise InputError(given, f'has no column named "score". Its columns are: {", ".join(table.header)[:200]}')
    return others[0]


def _bare(given: Input) -> list[Row]:
    """The rows below any title, and below a header in other words than ours."""
    rows = lists.best_reading(given, _is_entry, words=2)
    rows = lists.without_titles(given, rows, lists.first_below_titles(given, rows))
    return rows[1:] if rows and _is_header(rows[0][1]) else rows


def _is_header(cells: list[str]) -> bool:
    """It has no number, whole, broken or unknown, in its third cell."""
    is_named = len(cells) == 3 and cells[2][:1].isalpha() and not is_unknown(cells[2])
    return is_named and bool(re.match(r"\W*(word|term)", cells[0], re.IGNORECASE))


def _is_entry(cells: list[str]) -> bool:
    return len(cells) == 3 and is_number(cells[2])


def _judgement(given: Input, number: int, cells: list[str]) -> Judgement:
    if len(cells) != 3:
        raise InputError(given, f'"{" ".join(cells)[:80]}" is not two words and a score', number)
    first, second = (lists.word_at(given, number, cell) for cell in cells[:2])
    return Judgement(first, second, number_at(given, number, cells[2], "the score"))
