"""Gathers rows of senses, from whichever format, into a thesaurus."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.words import clean_text, clean_word
from lexgraph.model.codes import parse_code, tidy_pos
from lexgraph.model.dates import parse_dates
from lexgraph.model.senses import Sense, Thesaurus

MOST_SENSES = 5_000

_MOST_NAMED = 10
_ARROW = re.compile(r"\s*(?:[-–—=]+>|[→⟶⇒⟹➔➜➝➞⇨›]|::|\s>>?\s)\s*")


class SenseRow(NamedTuple):
    """A sense as its file gives it."""

    number: int
    word: str
    form: str
    code: str
    date: str
    headings: str
    """From the widest to its own, joined by arrows."""


def some_of(names: Sequence[str]) -> str:
    """The names for a note: the first few, and how many more there are."""
    shown = "; ".join(names[:_MOST_NAMED])
    return shown if len(names) <= _MOST_NAMED else f"{shown}; and {len(names) - _MOST_NAMED:,} more"


class SenseRows:
    def __init__(self, export_labels: frozenset[str] | None = None) -> None:
        """`export_labels` is as for `parse_dates`."""
        self._export_labels = export_labels
        self._slips: list[str] = []
        self._senses: dict[str, list[Sense]] = defaultdict(list)
        self._names: Counter[tuple[str, str]] = Counter()
        self._own: dict[str, Counter[str]] = defaultdict(Counter)
        self._inherited: dict[str, Counter[str]] = defaultdict(Counter)
        self._concepts: dict[tuple[str, str], tuple[str, str]] = {}

    def add(self, file: Input, given: SenseRow, end_unknown: bool = False) -> None:
        """Take one sense, or raise InputError. One whose end is unknown gets no last year."""
        row, word, form, code, date, headings = given
        try:
            word, date = clean_word(word), clean_text(date)
            dates = parse_dates(date, self._export_labels)
            if (code, headings) not in self._concepts:
                self._concepts[code, headings] = self._concept(code, clean_text(headings))
            code, name = self._concepts[code, headings]
            form = clean_text(form) or word
        except ValueError as error:
            raise InputError(file, str(error), row) from None
        senses = self._senses[word]
        if len(senses) == MOST_SENSES:
            raise InputError(file, f'"{word}" has more than {MOST_SENSES:,} senses, the limit for a word', row)
        while self._names[word, name]:
            self._names[word, name] += 1
            name = f"{name} ({self._names[word, name]})"
        self._names[word, name] = 1
        if dates.slip:
            self._slips.append(f'{word} "{date}" {dates.slip}')
        last = None if end_unknown else dates.last
        senses.append(Sense(word, name, form, code, date, dates.first, last, len(senses) + 1))

    def _concept(self, text: str, headings: str) -> tuple[str, str]:
        """Note what the headings say of the taxonomy, and give the code and the name of a sense there."""
        concept = parse_code(text)
        concept = concept._replace(pos=tidy_pos(concept.pos))
        code = str(concept)
        parts = [part for part in _ARROW.split(headings) if part]
        # A heading before the main category's is a section's, and a section may be any ancestor.
        named = parts[-len(concept.sub) - 1 :]
        if named:
            self._own[code][named[-1]] += 1
        if len(named) > len(concept.sub):
            for depth, heading in enumerate(named[:-1]):
                self._inherited[str(concept._replace(sub=concept.sub[:depth]))][heading] += 1
        return code, " › ".join(named) or code

    def thesaurus(self, source: Input, notes: Sequence[str]) -> Thesaurus:
        if not self._senses:
            raise InputError(source, "holds no senses")
        votes = {**self._inherited, **self._own}
        headings = {code: counts.most_common(1)[0][0] for code, counts in votes.items()}
        if self._slips:
            notes = [*notes, f"Slips in the thesaurus's dates: {some_of(self._slips)}."]
        return Thesaurus(dict(sorted(self._senses.items())), headings, tuple(notes))
