"""A corpus's plain text, without stray markup and without Project Gutenberg's header and licence."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lexgraph.loaders.inputs import first_few
from lexgraph.loaders.periods import Years
from lexgraph.model.dates import show_year
from lexgraph.model.text import counted
from lexgraph.progress import say

_TAG = re.compile(r"""</?([A-Za-z][\w:.-]*)(?:\s+[\w:.-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?>""")
_ENTITY = re.compile(r"&#?\w{1,30};")
_WHOLE_DOCUMENT = re.compile(r"<(?:\?xml|!DOCTYPE|(?:html|script|style|teiHeader)[\s>])", re.IGNORECASE)
_RICH_TEXT = "{\\rtf1"
_UNFINISHED = re.compile(r"(?:<[^<>]{0,1000}|&#?\w{0,30})\Z")
_INLINE_TAGS = {"i", "b", "u", "em", "strong", "span", "hi", "sc", "sup", "sub"}

# Project Gutenberg's marks since about 2003, then its older ones. Text resumes after a `start`.
_MARK = re.compile(
    r"""(?P<start>\*\*\*\ ?START\ OF\ TH(?:E|IS)\ (?:COPYRIGHTED\ )?PROJECT\ GUTENBERG\ [^*]{0,500}\*\*\*
        | \*END[*\ ]THE\ SMALL\ PRINT[^\r\n]{0,200})
    | (?P<end>\*\*\*\ ?END\ OF\ TH(?:E|IS)\ (?:COPYRIGHTED\ )?PROJECT\ GUTENBERG\b
        | (?<![^\r\n])[\ \t*]{0,80}(?:The\ )?End\ of\ (?:th(?:e|is)\ )?Project\ Gutenberg\b)
    | \*\*\*START\*\*THE\ SMALL\ PRINT""",
    re.VERBOSE | re.IGNORECASE,
)
_IN_EVERY_MARK = ("Gutenberg", "GUTENBERG", "SMALL PRINT")
_LONGEST_MARK = 600
_LONGEST_HEADER = 30_000
_CREDITS = re.compile(
    r"\s*(?:(?:This )?e-?(?:text|book) (?:was )?)?(?:produced|prepared|transcribed|scanned) (?:by|from) "
    r"(?:[^\r\n]{1,100}(?:\r\n?|\n)){1,6}[ \t]*[\r\n]",
    re.IGNORECASE,
)
_HEADER_FIELD = re.compile(r"^(Title|Author): +(.+)", re.MULTILINE)


@dataclass
class Notices:
    """What was left out of a corpus or assumed of it, to be said once when all is read."""

    tags: Counter[str] = field(default_factory=Counter)
    gutenberg: int = 0
    """How many of Project Gutenberg's marks were met."""
    spans: dict[Years, None] = field(default_factory=dict)
    """The decades and spans that stood for a year, in the order met."""

    def first_year(self, years: Years) -> int:
        if years.first != years.last:
            self.spans[years] = None
        return years.first

    def say(self) -> None:
        if self.spans:
            taken = [f"{show_year(first)} for {show_year(first)}–{show_year(last)}" for first, last in self.spans]
            say(f"A text that has only a decade or a span is dated by its first year: {first_few(taken)}.")
        if self.gutenberg:
            say("Project Gutenberg's header and licence are left out.")
        if self.tags:
            commonest = ", ".join(f"<{name}>" for name, _ in self.tags.most_common(5))
            say(f"Left out {counted(self.tags.total(), 'tag')} of markup, such as {commonest}.")


def plain_blocks(blocks: Iterable[str], notices: Notices) -> Iterator[str]:
    """One text's blocks, cleaned. A whole HTML, XML or RTF document raises ValueError, as not all of it is text.

    >>> "".join(plain_blocks(["<p>Salt &am", "p; <i>p</i>epper</p>"], Notices()))
    ' Salt & pepper '
    """
    held = ""
    for block in _book_only(blocks, notices):
        text = held + block
        # A tag or an entity may continue in the next block.
        unfinished = _UNFINISHED.search(text, max(0, len(text) - 1001))
        text, held = (text[: unfinished.start()], unfinished[0]) if unfinished else (text, "")
        if text:
            yield _without_tags(text, notices)
    if held:
        yield _without_tags(held, notices)


def _without_tags(text: str, notices: Notices) -> str:
    found = _WHOLE_DOCUMENT.search(text)
    if found or _RICH_TEXT in text:
        sign = found[0].strip() if found else _RICH_TEXT
        raise ValueError(f'holds "{sign}", but is not one TEI document. Save it as plain text or as TEI.')

    def remove(tag: re.Match[str]) -> str:
        notices.tags[tag[1]] += 1
        return "" if tag[1].lower() in _INLINE_TAGS else " "

    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub(remove, text))


def _book_only(blocks: Iterable[str], notices: Notices) -> Iterator[str]:
    """Leave out what lies before a book's start, and between its end and the start of another."""
    in_book = True
    for number, block in enumerate(_unbroken_marks(blocks)):
        marks = _marks_in(block)
        notices.gutenberg += len(marks)
        place = _header_length(marks) if number == 0 else 0
        for mark in marks:
            if in_book and mark.start() > place:
                yield block[place : mark.start()]
            credit = _CREDITS.match(block, mark.end())
            in_book, place = bool(mark["start"]), max(place, (credit or mark).end())
        if in_book:
            yield block[place:]


def _marks_in(text: str) -> list[re.Match[str]]:
    # A search for plain words is many times faster than the pattern, and most texts have none.
    return list(_MARK.finditer(text)) if any(word in text for word in _IN_EVERY_MARK) else []


def _header_length(marks: list[re.Match[str]]) -> int:
    """Where the last early start lies. The small print, which is a header in most old books, ends some of them."""
    length = 0
    for mark in marks:
        if mark["end"] or mark.start() > _LONGEST_HEADER:
            break
        if mark["start"]:
            length = mark.start()
    return length


def _unbroken_marks(blocks: Iterable[str]) -> Iterator[str]:
    """The same text, cut so that no mark is split and any header is in the first block."""
    text = ""
    for block in blocks:
        if len(text) > _LONGEST_HEADER + 2 * _LONGEST_MARK:
            cut = len(text) - _LONGEST_MARK
            near = _MARK.finditer(text, cut - _LONGEST_MARK)
            cut = next((mark.start() for mark in near if mark.start() < cut < mark.end()), cut)
            yield text[:cut]
            text = text[cut:]
        text += block
    yield text


def gutenberg_title(beginning: str) -> tuple[str, str]:
    """The title and the author in Project Gutenberg's header, each empty if it has none."""
    fields = dict(reversed(_HEADER_FIELD.findall(beginning))) if "Project Gutenberg" in beginning else {}
    return fields.get("Title", ""), fields.get("Author", "")
