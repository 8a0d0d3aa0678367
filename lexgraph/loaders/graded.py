"""A graded list of change in the layout of SemEval-2020 Task 1: a word and its score on each line."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from lexgraph.errors import InputError
from lexgraph.loaders.tables import Row, readings
from lexgraph.loaders.words import clean_word

LARGEST_LIST = 16 << 20
_SCORE = re.compile(r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_HEADINGS = {"word", "words", "target", "lemma", "term"}


def read_graded(file: Path) -> dict[str, float]:
    """Each word, as written, with its score. A title, a header and `#` comments are passed over."""
    if file.is_file() and file.stat().st_size > LARGEST_LIST:
        raise InputError(file, f"is larger than {LARGEST_LIST >> 20} MB, the limit for a graded list")
    attempts = [_attempt(rows) for rows in readings(file)]
    # The separator is the one under which most rows are a word and a score.
    rows, failure = max(attempts, key=lambda tried: sum(_is_entry(cells) for _, cells in tried[0]))
    if failure:
        raise failure
    start = next((n for n, (_, cells) in enumerate(rows) if _is_entry(cells)), None)
    if start is None:
        begins = f"It begins: {' '.join(rows[0][1])[:100]}" if rows else "It is empty."
        raise InputError(file, f"has no line that is a word, a tab and a score. {begins}")
    above = [n for n in range(start) if rows[n][1][0].casefold() in _HEADINGS]
    # With no header to show where the list begins, a first row that lacks its score must not pass as a title.
    first = above[-1] + 1 if above else next(n for n, (_, cells) in enumerate(rows) if not _is_title(cells))
    scores: dict[str, float] = {}
    for number, cells in rows[first:]:
        try:
            word, score = _entry(cells)
        except ValueError as error:
            raise InputError(file, str(error), number) from None
        if word in scores:
            raise InputError(file, f'lists "{word}" twice', number)
        scores[word] = score
    return scores


def _attempt(reading: Iterator[Row]) -> tuple[list[Row], InputError | None]:
    rows = []
    try:
        for number, cells in reading:
            if not cells[0].startswith("#"):
                rows.append((number, [cell for cell in cells if cell]))
    except InputError as error:
        return rows, error
    return rows, None


def _is_title(cells: list[str]) -> bool:
    return len(cells) == 1 and " " in cells[0]


def _is_entry(cells: list[str]) -> bool:
    return len(cells) == 2 and bool(_SCORE.fullmatch(cells[1])) and not re.search(r"[\t;|]", cells[0])


def _entry(cells: list[str]) -> tuple[str, float]:
    if len(cells) != 2:
        raise ValueError(f'"{" ".join(cells)[:80]}" is not a word, a tab and a score')
    score = float(cells[1].replace(",", ".").replace("−", "-")) if _SCORE.fullmatch(cells[1]) else math.nan
    if not math.isfinite(score):
        raise ValueError(f'the score of "{cells[0][:80]}" is "{cells[1][:40]}", which is not a number')
    return clean_word(cells[0]), score
