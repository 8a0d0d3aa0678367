"""Finds a word in a passage as it is written, with the sentence and the words around it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile

import regex

from lexgraph.model.running_text import (
    PARAGRAPH,
    SENTENCE_BREAK,
    WINDOW,
    WORD,
    WORD_OR_END,
    inner_spans,
    normal_form,
)

_NEXT_BREAK = regex.compile(SENTENCE_BREAK)
_LAST_BREAK = regex.compile(SENTENCE_BREAK, regex.REVERSE)
_ENOUGH_FOR_A_WINDOW = 30 * WINDOW
"""Characters."""


def spans_of(word: str, text: str) -> Iterator[tuple[int, int]]:
    """Where each use of a word starts and ends.

    >>> list(spans_of("station", "The ſtation, the stationer, the Station's clock"))
    [(4, 11), (32, 39)]
    """
    hints, stop = _hints(word), 0
    while hint := hints.search(text, stop):
        start = text.rfind(" ", 0, hint.start()) + 1
        stop = _next(" ", text, hint.start())
        for found in WORD.finditer(text, start, stop):
            form = normal_form(found[0])
            if form == word:
                yield found.span()
            elif "'" in form:
                inner = ((found.start() + low, found.start() + high) for low, high in inner_spans(found[0]))
                yield from (span for span in inner if normal_form(text[slice(*span)]) == word)


@lru_cache(maxsize=64)
def _hints(word: str) -> re.Pattern[str]:
    """Matches somewhere in every use of a word, and is much quicker than splitting a whole passage into words.

    A use either has the word's own letters, or a character beyond ASCII that is no dash or quotation mark.
    """
    letters = max(word.split("'"), key=len)
    return re.compile(rf"{re.escape(letters)}|[^\0-\x7f\u2010-\u2029]", re.IGNORECASE | re.ASCII)


def _next(mark: str, text: str, start: int) -> int:
    found = text.find(mark, start)
    return found if found >= 0 else len(text)


def phrase_end(text: str, end: int, further: int) -> int:
    """Where a phrase ends, given the end of its first word and how many follow."""
    rest = (found for found in WORD.finditer(text, end) if found.start() > end + 1 or text[end] not in "'’")
    return max([end, *(found.end() for found in islice(rest, further))])


def context_start(text: str, start: int, margin: int = 0) -> int:
    """The start of the sentence that runs `margin` characters before `start`, or of the paragraph if that is later."""
    mark = text.rfind(f"{PARAGRAPH} ", 0, start)
    paragraph = mark + 2 if mark >= 0 else 0
    found = _LAST_BREAK.search(text, paragraph, max(paragraph, start - margin))
    return found.end() if found else paragraph


def context_end(text: str, end: int, margin: int = 0) -> int:
    """The end of the sentence that runs `margin` characters after `end`, or of the paragraph if that is sooner."""
    paragraph = _next(f" {PARAGRAPH}", text, end)
    found = _NEXT_BREAK.search(text, min(paragraph, end + margin), paragraph)
    return found.end() - 1 if found else paragraph


def words_near(text: str, start: int, end: int) -> list[str]:
    """The words near a use, within its sentence.

    >>> words_near("It was late. A train left the station's yard at last. Nobody saw", 30, 37)
    ['the', 'left', 'train', 'a', 'yard', 'at', 'last']
    """
    before, after = [], []
    for found in WORD_OR_END.finditer(text, max(0, start - _ENOUGH_FOR_A_WINDOW), end + _ENOUGH_FOR_A_WINDOW):
        if found.end() <= start:
            before.append(found[1])
        elif found.start() >= end:
            after.append(found[1])
            if len(after) == WINDOW:
                break
    return [normal_form(word) for side in (before[::-1], after) for word in takewhile(bool, side[:WINDOW])]
