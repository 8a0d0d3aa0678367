"""A graded list of change: a word and its score on each line, as in SemEval-2020 Task 1, or a wider table."""

import re

from lexgraph.errors import InputError
from lexgraph.loaders import short_lists as lists
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.list_values import is_number, number_at
from lexgraph.loaders.tables import Row, Table, column_key

_WORD = ("word", "words", "target", "target word", "lemma", "term", "token", "lexeme")
_SCORE = {"score", "grade", "graded", "gold", "change", "changegraded", "gradedchange", "rating", "average", "mean"}


def read_graded(given: Input, column: str | None = None) -> dict[str, float]:
    """Each word, as written, with its score.

    `column` is the name of the scores' column, or its number from 1. Without it, that is the one column with
    a name such as `score` or `average`, or else the one column of numbers.
    """
    given = lists.plain_list(given)
    table = lists.headed_table(given, {"word": _WORD})
    rows = _headed(given, table, column) if table else _bare(given, column)
    scores: dict[str, float] = {}
    for number, (text, score) in rows:
        word = lists.word_at(given, number, text)
        if word in scores:
            raise InputError(given, f'lists "{word}" twice', number)
        scores[word] = number_at(given, number, score, f'the score of "{word[:80]}"')
    lists.refuse_totals(given, number, word, [list(scores.values())])
    return scores


def _headed(given: Input, table: Table, column: str | None) -> list[Row]:
    rows = list(table.rows)
    if not rows:
        raise InputError(given, "has a header but no words")
    word = table.columns["word"]
    others = [place for place in range(len(table.header)) if place != word]
    numeric = [place for place in others if any(is_number(cells[place]) for _, cells in rows)]
    keys = [column_key(name) for name in table.header]
    if column is None:
        found = [place for place in others if keys[place] in _SCORE] or numeric
        cause = "does not show which column has the scores"
    else:
        found = [place for place in others if keys[place] == column_key(str(column))]
        found = found or [place for place in others if str(place + 1) == str(column)]
        cause = f'has {"several columns" if found else "no column"} of scores named "{column}"'
    if len(found) != 1:
        names = ", ".join(table.header[place] or str(place + 1) for place in numeric)[:300]
        cure = f"Choose one with --column: {names}." if numeric else "No column holds numbers."
        raise InputError(given, f"{cause}. {cure}")
    lists.name_unread_columns(given, table, (word, found[0]))
    return [(number, [cells[word], cells[found[0]]]) for number, cells in rows]


def _bare(given: Input, column: str | None) -> list[Row]:
    """With no header the word comes first, and its score second or in the column of the number given."""
    if column is not None and not re.fullmatch(r"[2-9]|[1-9][0-9]{1,3}", str(column)):
        cause = f'has no header with a column "word", so none named "{column}". Give --column a number from 2.'
        raise InputError(given, cause)
    place = 1 if column is None else int(column) - 1

    def has_score(cells: list[str]) -> bool:
        return any(map(is_number, cells[1:])) and not re.search(r"[\t;|]", cells[0])

    rows = lists.best_reading(given, has_score, lists.filled if column is None else list)
    if not any(has_score(cells) for _, cells in rows):
        raise InputError(given, f"has no line that is a word, a tab and a score. {lists.beginning(rows)}")
    rows = lists.without_titles(given, rows, lists.first_below_titles(given, rows))
    if len(rows[0][1]) == 2 and column_key(rows[0][1][1]) in _SCORE:
        rows = rows[1:]
    for number, cells in rows:
        if column is None and len(cells) != 2:
            cure = ". Give the number of the scores' column with --column" if len(cells) > 2 else ""
            raise InputError(given, f'"{" ".join(cells)[:80]}" is not a word, a tab and a score{cure}', number)
        if len(cells) <= place:
            raise InputError(given, f'"{" ".join(cells)[:80]}" has no column {column}', number)
    lists.check_bare_words(given, rows)
    return [(number, [cells[0], cells[place]]) for number, cells in rows]
