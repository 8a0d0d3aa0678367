"""Lists that evaluations and studies take: grades of change, ratings of word pairs, and a selection of words."""

import re
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders import word_lists as lists
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.list_text import plain_list
from lexgraph.loaders.tables import Row, Table, column_key, is_number, is_unknown, number_at, quoted, word_at

_WORD = ("word", "words", "target", "target word", "lemma", "term", "token", "lexeme")
_SCORE = {"score", "grade", "graded", "gold", "change", "changegraded", "gradedchange", "rating", "average", "mean"}
_PAIR_WORDS = {"first": ("word1",), "second": ("word2",)}
_PAIR_SCORE = {"score": ("SimLex999", "Human (mean)", "score", "similarity", "rating")}
_SELECTED_WORD = ("word", "words", "headword", "headwords", "lemma", "lemmas")


class Judgement(NamedTuple):
    first: str
    second: str
    score: float


def read_graded(given: Input, column: str | None = None) -> dict[str, float]:
    """Each word, as written, with its score.

    `column` is the name of the scores' column, or its number from 1. Without it, that is the one column with
    a name such as `score` or `average`, or else the one column of numbers.
    """
    given = plain_list(given)
    table = lists.table_with_header(given, {"word": _WORD})
    rows = _grades_in_table(given, table, column) if table else _grades_without_header(given, column)
    scores: dict[str, float] = {}
    for number, (text, score) in rows:
        word = word_at(given, number, text)
        if word in scores:
            raise InputError(given, f'lists "{word}" twice', number)
        scores[word] = number_at(given, number, score, f'the score of "{word[:80]}"')
    lists.refuse_totals(given, number, word, [list(scores.values())])
    return scores


def _grades_in_table(given: Input, table: Table, column: str | None) -> list[Row]:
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
        advice = f"Choose one with --column: {names}." if numeric else "No column holds numbers."
        raise InputError(given, f"{cause}. {advice}")
    lists.report_unread_columns(given, table, (word, found[0]))
    return [(number, [cells[word], cells[found[0]]]) for number, cells in rows]


def _grades_without_header(given: Input, column: str | None) -> list[Row]:
    """With no header the word comes first, and its score second or in the column of the number given."""
    if column is not None and not re.fullmatch(r"[2-9]|[1-9][0-9]{1,3}", str(column)):
        cause = f'has no header with a column "word", so none named "{column}". Give --column a number from 2.'
        raise InputError(given, cause)
    place = 1 if column is None else int(column) - 1

    def has_score(cells: list[str]) -> bool:
        return any(map(is_number, cells[1:])) and not re.search(r"[\t;|]", cells[0])

    rows = lists.headerless_rows(given, has_score, lists.non_empty_cells if column is None else list)
    if not any(has_score(cells) for _, cells in rows):
        raise InputError(given, f"has no line that is a word, a tab and a score. {lists.describe_start(rows)}")
    rows = lists.entries_only(given, rows, lambda cells: len(cells) == 2 and column_key(cells[1]) in _SCORE, rated=True)
    for number, cells in rows:
        if column is None and len(cells) != 2:
            advice = ". Give the number of the scores' column with --column" if len(cells) > 2 else ""
            raise InputError(given, f"{quoted(cells)} is not a word, a tab and a score{advice}", number)
        if len(cells) <= place:
            raise InputError(given, f"{quoted(cells)} has no column {column}", number)
    lists.refuse_non_words(given, rows)
    return [(number, [cells[0], cells[place]]) for number, cells in rows]


def read_judgements(given: Input) -> list[Judgement]:
    """Lines of word, word and score, or a wider table whose header names those three columns."""
    given = plain_list(given)
    if table := lists.table_with_header(given, _PAIR_WORDS, _PAIR_SCORE):
        places = [table.columns["first"], table.columns["second"], _score_column(given, table)]
        lists.report_unread_columns(given, table, places)
        rows = [(number, [cells[place] for place in places]) for number, cells in table.rows]
    else:
        rows = lists.entries_only(given, lists.headerless_rows(given, _is_pair, words=2), _is_pairs_header, rated=True)
    if not any(_is_pair(cells) for _, cells in rows):
        cause = "has no line of two words and a score, separated by tabs."
        raise InputError(given, f"{cause} {lists.describe_start(rows)}")
    judgements = []
    for number, cells in rows:
        if len(cells) != 3:
            raise InputError(given, f"{quoted(cells)} is not two words and a score", number)
        first, second = (word_at(given, number, cell) for cell in cells[:2])
        judgements.append(Judgement(first, second, number_at(given, number, cells[2], "the score")))
    return judgements


def _score_column(given: Input, table: Table) -> int:
    if "score" in table.columns:
        return table.columns["score"]
    others = [place for place in range(len(table.header)) if place not in table.columns.values()]
    if len(others) != 1:
        raise InputError(given, f'has no column named "score". Its columns are: {", ".join(table.header)[:200]}')
    return others[0]


def _is_pairs_header(cells: list[str]) -> bool:
    """Whether a row starts with `word` or `term`, and has a name where a score would be."""
    is_named = len(cells) == 3 and cells[2][:1].isalpha() and not is_unknown(cells[2])
    return is_named and bool(re.match(r"\W*(word|term)", cells[0], re.IGNORECASE))


def _is_pair(cells: list[str]) -> bool:
    return len(cells) == 3 and is_number(cells[2])


def read_selection(given: Input) -> list[str]:
    """A word on each line, perhaps followed by numbers, or a table with a column headed `word`."""
    given = plain_list(given)
    if table := lists.table_with_header(given, {"word": _SELECTED_WORD}):
        place = table.columns["word"]
        lists.report_unread_columns(given, table, [place])
        rows = list(table.rows)
    else:
        place, rows = 0, lists.entries_only(given, lists.headerless_rows(given, _is_split), _is_selection_header)
        for number, cells in rows:
            if not all(is_number(cell) for cell in cells[1:] if cell):
                cause = 'has several columns. Put one word on each line, or head the words\' column "word".'
                raise InputError(given, cause, number)
        lists.refuse_non_words(given, rows)
    if not rows:
        raise InputError(given, "lists no words")
    columns = zip(*(cells for _, cells in rows), strict=False)
    counts = ([number_at(given, 0, cell) for cell in column] for column in columns if all(map(is_number, column)))
    lists.refuse_totals(given, rows[-1][0], rows[-1][1][place], counts)
    return list(dict.fromkeys(word_at(given, number, cells[place]) for number, cells in rows))


def _is_split(cells: list[str]) -> bool:
    """Whether no cell still holds a separator."""
    return not any(re.search(r"[\t;|]|,\S|,$", cell) for cell in cells if not is_number(cell))


def _is_selection_header(cells: list[str]) -> bool:
    return not any(cells[:-1]) and column_key(cells[-1]) in _SELECTED_WORD
