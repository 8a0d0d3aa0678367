"""Builds a dictionary's senses from its definitions and their dates, whatever file they come from."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input, clean_text, errors_in, first_few
from lexgraph.loaders.sense_tables import SenseNames
from lexgraph.model.codes import word_class
from lexgraph.model.dictionary_dates import dictionary_date
from lexgraph.model.senses import Sense, Thesaurus, UndatedSense
from lexgraph.model.text import counted

# Only the tags that dictionaries use for type, so that "<3" and "< Latin" stay as they are.
_TAG = re.compile(r"</?(?:sup|sub|i|b|em|strong|small|span|abbr|math|u|a)(?: [a-z-]+=[^<>]*)?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")


class Quotation(NamedTuple):
    year: int
    text: str
    """With its reference."""


class Definition(NamedTuple):
    """A sense as its file gives it."""

    word: str
    text: str
    date: str
    pos: str = ""
    etymology: str = ""
    quotation: Quotation | None = None


def plain_text(text: str) -> str:
    """Text on one line, without HTML's tags and entities.

    >>> plain_text("the 1<sup>st</sup> &mdash; <3")
    'the 1st — <3'
    """
    return clean_text(_ENTITY.sub(lambda found: html.unescape(found[0]), _TAG.sub("", text)))


class DictionaryBuilder:
    """Collects the senses, dated or not, and the dates that cannot be read."""

    def __init__(self) -> None:
        self._senses: dict[str, list[Sense]] = defaultdict(list)
        self._undated: list[UndatedSense] = []
        self._names = SenseNames()
        self._unread: dict[str, list[str]] = defaultdict(list)

    def add(self, file: Input, number: int, given: Definition) -> None:
        """Take the sense on a numbered line of a file, or raise InputError."""
        word, quotation = given.word, given.quotation
        with errors_in(file, number):
            text, date = plain_text(given.text), plain_text(given.date)
            if not text:
                raise ValueError(f'the definition of "{word}" is empty')
            row, name = self._names.take(word, text)
            etymology, pos = clean_text(given.etymology) or None, word_class(clean_text(given.pos)) or None
        dates = dictionary_date(date) if date else None
        if date and not dates:
            self._unread[date].append(word)
        elif quotation and not dates:
            date = f"by {quotation.year}"
            dates = dictionary_date(date)
        if not dates:
            self._undated.append(UndatedSense(word, name, date, row, etymology, pos))
            return
        first_by = dates.first_by if dates.first_by != dates.first else None
        vagueness = (first_by, dates.is_bound or None, quotation.text if quotation else None)
        self._senses[word].append(
            Sense(word, name, word, "", date, dates.first, dates.last, row, etymology, pos, *vagueness)
        )

    def build(self, source: Input, notes: Sequence[str]) -> Thesaurus:
        if not self._senses and not self._undated:
            raise InputError(source, "holds no senses")
        notes = list(notes)
        if self._unread:
            named = [f'"{date}" ({words[0]})' for date, words in self._unread.items()]
            notes.append(f"Dates not read: {first_few(named)}.")
        return Thesaurus(dict(sorted(self._senses.items())), {}, tuple(notes), self._undated)
