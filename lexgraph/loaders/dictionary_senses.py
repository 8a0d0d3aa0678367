"""Builds a dictionary's senses from its definitions and their dates, whatever file they come from."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lexgraph.loaders.inputs import clean_text
from lexgraph.loaders.sense_tables import SenseNames, homonym, homonym_notes
from lexgraph.model.codes import word_class
from lexgraph.model.dictionary_dates import dictionary_date
from lexgraph.model.senses import Sense, Thesaurus, UndatedSense, unknown_end_notes

# Only the tags that dictionaries use for type, so that "<3" and "< Latin" stay as they are.
_TAG = re.compile(
    r"</?(?:sup|sub|i|b|em|strong|small|span|abbr|math|u|a)(?: [a-z-]+=[^<>]*)?>|<!--.*?(?:-->|$)",
    re.IGNORECASE | re.DOTALL,
)
_BREAK = re.compile(r"</?(?:br|p|div|li)\s?/?>", re.IGNORECASE)
_SCRIPT = re.compile(r"<(sup|sub)>([0-9]+)</\1>")
_DIGITS = {"sup": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"), "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")}
_MOST_NAMED = 50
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
    """Plain text."""
    pos: str = ""
    etymology: str = ""
    quotation: Quotation | None = None


def plain_text(text: str) -> str:
    """Text on one line, without HTML's tags, comments and entities. Raised and lowered digits stay so.

    >>> plain_text("the 1<sup>st</sup> &mdash; 10<sup>9</sup> <3")
    'the 1st — 10⁹ <3'
    """
    if "<" in text or "&" in text:
        text = _SCRIPT.sub(lambda found: found[2].translate(_DIGITS[found[1]]), text)
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), _TAG.sub("", _BREAK.sub(" ", text)))
    return " ".join(clean_text(text).split())


class DictionaryBuilder:
    """Collects the senses, dated or not, and the dates that cannot be read."""

    def __init__(self) -> None:
        self._senses: dict[str, list[Sense]] = defaultdict(list)
        self._undated: list[UndatedSense] = []
        self._names = SenseNames()
        self._unread: dict[str, list[str]] = defaultdict(list)
        self._quoted = 0

    def add(self, given: Definition) -> None:
        """Take a sense, or raise ValueError. With no date, a quotation's year stands in, as "by 1850"."""
        word, date, quotation = given.word, given.date, given.quotation
        if not (text := plain_text(given.text)):
            raise ValueError(f'the definition of "{word}" is empty')
        row, name = self._names.take(word, text)
        etymology, pos = homonym(plain_text(given.etymology)), word_class(clean_text(given.pos)) or None
        if quotation and not date:
            date = f"by {quotation.year}"
            self._quoted += 1
        if dates := dictionary_date(date):
            sense = Sense(
                word, name, word, "", date, dates.first, dates.last, row, etymology, pos,
                first_by=dates.first_by if dates.first_by != dates.first else None,
                quoted=dates.is_bound or None,
                quotation=quotation.text if quotation else None,
            )  # fmt: skip
            self._senses[word].append(sense)
            return
        self._undated.append(UndatedSense(word, name, date, row, etymology, pos))
        if date:
            self._unread[date].append(word)

    def build(self, notes: Sequence[str]) -> Thesaurus:
        notes = (*self._date_notes(), *homonym_notes(self._senses.values()), *notes)
        return Thesaurus(dict(sorted(self._senses.items())), {}, notes, self._undated)

    def _date_notes(self) -> Iterator[str]:
        dated = sum(map(len, self._senses.values())) - self._quoted
        if self._undated or self._quoted:
            quoted = f" With only a quotation's year: {self._quoted:,}." if self._quoted else ""
            undated = f" Undated, so listed and on no chain: {len(self._undated):,}." if self._undated else ""
            yield f"Senses with a date: {dated:,}.{quoted}{undated}"
        if self._unread:
            count = sum(map(len, self._unread.values()))
            named = [f'"{date[:120]}" ({words[0]})' for date, words in islice(self._unread.items(), _MOST_NAMED)]
            more = f", and {len(self._unread) - len(named):,} more" if len(self._unread) > len(named) else ""
            yield f"Dates not read, and kept as undated ({count:,} of {dated + count:,}): {', '.join(named)}{more}."
        yield from unknown_end_notes(sense for senses in self._senses.values() for sense in senses)
