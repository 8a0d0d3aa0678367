"""A graded list of change in the layout of SemEval-2020 Task 1: a word and its score on each line."""

import re

from lexgraph.errors import InputError
from lexgraph.loaders import short_lists as lists
from lexgraph.loaders.inputs import Input

_HEADINGS = {"word", "words", "target", "lemma", "term"}


def read_graded(given: Input, column: str | None = None) -> dict[str, float]:
    """Each word, as written, with its score. A title, a header and `#` comments are passed over."""
    rows = lists.best_reading(given, _is_entry, lists.filled)
    start = next((n for n, (_, cells) in enumerate(rows) if _is_entry(cells)), None)
    if start is None:
        raise InputError(given, f"has no line that is a word, a tab and a score. {lists.beginning(rows)}")
    if start and _is_header(rows[start - 1][1]):
        rows = lists.without_titles(given, rows, start - 1)[1:]
    else:
        rows = lists.without_titles(given, rows, lists.first_below_titles(rows))
    scores: dict[str, float] = {}
    for number, cells in rows:
        if len(cells) != 2:
            raise InputError(given, f'"{" ".join(cells)[:80]}" is not a word, a tab and a score', number)
        word = lists.word_at(given, number, cells[0])
        if word in scores:
            raise InputError(given, f'lists "{word}" twice', number)
        scores[word] = lists.number_at(given, number, cells[1], f'the score of "{word[:80]}"')
    lists.refuse_totals(given, number, word, [list(scores.values())])
    return scores


def _is_header(cells: list[str]) -> bool:
    return cells[0].casefold() in _HEADINGS and lists.can_be_header(cells)


def _is_entry(cells: list[str]) -> bool:
    return len(cells) == 2 and lists.is_number(cells[1]) and not re.search(r"[\t;|]", cells[0])
