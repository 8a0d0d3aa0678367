"""The words that a study is limited to."""

import re
from itertools import chain

from lexgraph.errors import InputError
from lexgraph.loaders import short_lists as lists
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.tables import Row, read_table

_HEADING = re.compile(r"[\W_]*(?:word|headword|lemma)s?[\W_]*", re.IGNORECASE)


def read_selection(given: Input) -> list[str]:
    """A word on each line, perhaps followed by numbers, or a table with a column headed `word`."""
    rows = lists.best_reading(given, _is_split)
    headed = _headed(given, rows)
    words = [lists.word_at(given, *entry) for entry in (_bare(given, rows) if headed is None else headed)]
    if not words:
        raise InputError(given, "lists no words")
    return list(dict.fromkeys(words))


def _is_split(cells: list[str]) -> bool:
    return not any(re.search(r"[\t;|]|,\S|,$", cell) for cell in cells if not lists.is_number(cell))


def _headed(given: Input, rows: list[Row]) -> list[tuple[int, str]] | None:
    """The cells under a heading. "Word" is a common word too, so it heads only from the top."""
    wide = (n for n, (_, cells) in enumerate(rows) if len(cells) > 1)
    top = next(chain(wide, (n for n, (_, cells) in enumerate(rows) if not lists.is_title(cells))), None)
    if top is None:
        return None
    header = rows[top][1]
    place = next((place for place, cell in enumerate(header) if _HEADING.fullmatch(cell)), None)
    if place is None or any(map(lists.is_value, lists.filled(header[1:2]))):
        return None
    below = lists.without_titles(given, rows, top)[1:]
    if len(header) == 1:
        return _bare(given, below)
    table = read_table(given, {"word": (header[place],)})
    return [(number, cells[table.columns["word"]]) for number, cells in lists.uncommented(table.rows)]


def _bare(given: Input, rows: list[Row]) -> list[tuple[int, str]]:
    for number, cells in rows:
        if not all(map(lists.is_number, lists.filled(cells[1:]))):
            cause = 'has several columns. Put one word on each line, or head the words\' column "word".'
            raise InputError(given, cause, number)
    return [(number, cells[0]) for number, cells in rows]
