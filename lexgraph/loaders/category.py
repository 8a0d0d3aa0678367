"""Anyone's list of words: one to a line, or a table with a rating and other predictors."""

import re
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders import short_lists as lists
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.list_values import is_number, is_unknown, is_value, number_at
from lexgraph.loaders.tables import Row
from lexgraph.model.datasets import MEASURED, Category

MOST_PREDICTORS = 50

_WORD = ("word", "words", "term", "lemma", "member", "item", "name", "mot")
_RATING = ("rating", "ratings", "typicality", "prototypicality")
_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}[,.][0-9]{3}")


class WordList(NamedTuple):
    category: Category
    ignored: list[str]
    """The columns that hold no number, and so are no predictors."""


def read_category(given: Input, name: str) -> WordList:
    given = lists.plain_list(given)
    if table := lists.headed_table(given, {"word": _WORD}, {"rating": _RATING}):
        header, columns, rows = table.header, table.columns, list(table.rows)
    else:
        header, columns, rows = ["word", "rating"], {"word": 0, "rating": 1}, _bare(given)
    if not rows:
        raise InputError(given, "holds no words")
    predictors: dict[str, list[float | None]] = {}
    ignored = []
    has_commas = any("," in cell and is_number(cell) for _, line in rows for cell in line)
    for place, heading in enumerate(header):
        cells = [(row, line[place]) for row, line in rows]
        if place == columns["word"] or all(is_unknown(cell) for _, cell in cells):
            continue
        key = "rating" if place == columns.get("rating") else _predictor_name(heading)
        if key != "rating" and not (key and any(re.fullmatch(r"\W*\d[\d\W]*", cell) for _, cell in cells)):
            ignored.append(heading or f"column {place + 1}")
        elif key in predictors:
            raise InputError(given, f'has two columns named "{heading}"')
        else:
            predictors[key] = _column(given, heading, cells, has_commas)
    if len(predictors) > MOST_PREDICTORS:
        raise InputError(given, f"has more than {MOST_PREDICTORS} columns of numbers, the limit for a list")
    lists.refuse_totals(given, rows[-1][0], rows[-1][1][columns["word"]], predictors.values())
    members: dict[str, dict[str, float]] = {}
    for place, (row, line) in enumerate(rows):
        word = lists.word_at(given, row, line[columns["word"]])
        values = {key: value for key, column in predictors.items() if (value := column[place]) is not None}
        if members.setdefault(word, values) != values:
            raise InputError(given, f'lists "{word}" again, with other values', row)
    return WordList(Category(name, members), ignored)


def _predictor_name(heading: str) -> str:
    """A name that a property of an edge, and a column beside the study's own, can have."""
    key = re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")
    return f"own_{key}" if key in (*MEASURED, "source", "target") else key


def _column(given: Input, heading: str, cells: list[tuple[int, str]], has_commas: bool) -> list[float | None]:
    """In a file with commas in its numbers, a mark that always precedes three digits may group thousands."""
    for mark in ",." if has_commas else "":
        marked = [(row, cell) for row, cell in cells if mark in cell and is_number(cell)]
        if not marked or not all(_THOUSANDS.fullmatch(cell) for _, cell in marked):
            continue
        row, cell = marked[0]
        either = f"{cell.replace(mark, '')} or {cell.replace(mark, '.')}0"
        raise InputError(given, f'"{heading}" is {cell}, which may be {either}. Write it as one of those.', row)
    return [None if is_unknown(cell) else number_at(given, row, cell, f'"{heading}"') for row, cell in cells]


def _bare(given: Input) -> list[Row]:
    """Rows with no header, or under the one heading `word`: a word, and perhaps its rating."""
    rows = lists.best_reading(
        given, lambda cells: _is_entry(given, cells) or cells[-1].casefold() in _RATING, lists.filled
    )
    # Only titles may stand above a header. Below other words, "word" is a member like any other.
    top = lists.first_below_titles(given, rows)
    first = [cell.casefold() for cell in rows[top][1]] if rows and given.has_header is None else []
    if first in (["word"], ["words"]) or (len(first) == 2 and first[1] in _RATING):
        rows = lists.without_titles(given, rows, top)[1:]
    elif all(len(cells) == 2 for _, cells in rows[top:]):
        rows = lists.without_titles(given, rows, top)
    for row, cells in rows:
        if not _is_entry(given, cells):
            raise InputError(
                given,
                f'"{" ".join(cells)[:80]}" is neither a word nor a word and its rating. Put one word on each '
                'line, or give the table a header with a column named "word".',
                row,
            )
    lists.check_bare_words(given, rows)
    return [(row, [*cells, ""][:2]) for row, cells in rows]


def _is_entry(given: Input, cells: list[str]) -> bool:
    rated = len(cells) == 2 and is_value(cells[1])
    is_unsplit = given.path is not None and re.search(r"[\t;|,]", cells[0])
    return (len(cells) == 1 or rated) and not is_unsplit
