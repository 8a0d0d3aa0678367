"""The words that a study is limited to."""

import re

from lexgraph.errors import InputError
from lexgraph.loaders import short_lists as lists
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.list_values import is_number, number_at
from lexgraph.loaders.tables import Row, column_key

_WORD = ("word", "words", "headword", "headwords", "lemma", "lemmas")


def read_selection(given: Input) -> list[str]:
    """A word on each line, perhaps followed by numbers, or a table with a column headed `word`."""
    given = lists.plain_list(given)
    if table := lists.headed_table(given, {"word": _WORD}):
        place = table.columns["word"]
        lists.name_unread_columns(given, table, [place])
        rows = list(table.rows)
    else:
        place, rows = 0, _bare(given)
    if not rows:
        raise InputError(given, "lists no words")
    columns = zip(*(cells for _, cells in rows), strict=False)
    counts = ([number_at(given, 0, cell) for cell in column] for column in columns if all(map(is_number, column)))
    lists.refuse_totals(given, rows[-1][0], rows[-1][1][place], counts)
    return list(dict.fromkeys(lists.word_at(given, number, cells[place]) for number, cells in rows))


def _bare(given: Input) -> list[Row]:
    rows = _below_heading(given, lists.best_reading(given, _is_split))
    for number, cells in rows:
        if not all(is_number(cell) for cell in cells[1:] if cell):
            cause = 'has several columns. Put one word on each line, or head the words\' column "word".'
            raise InputError(given, cause, number)
    lists.check_bare_words(given, rows)
    return rows


def _is_split(cells: list[str]) -> bool:
    return not any(re.search(r"[\t;|]|,\S|,$", cell) for cell in cells if not is_number(cell))


def _below_heading(given: Input, rows: list[Row]) -> list[Row]:
    """The heading `word` is a common word too, so it heads only from the top. A row's number may precede it."""
    top = lists.first_below_titles(given, rows)
    *before, heading = rows[top][1] if rows else [""]
    if rows and all(len(cells) > 1 and is_number(cells[-1]) for _, cells in rows[top:]):
        return lists.without_titles(given, rows, top)
    if given.has_header is False or any(before) or column_key(heading) not in _WORD:
        return rows
    below = lists.without_titles(given, rows, top)[1:]
    return [(number, cells[len(before) :] or [""]) for number, cells in below]
