"""Reads a dated corpus, a folder of texts or a table of year and text, and splits it into sentences and words."""

import csv
import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import regex

from lexgraph.errors import InputError
from lexgraph.loaders import tei
from lexgraph.loaders.files import files_in, find_files, first_bytes, open_text
from lexgraph.loaders.inputs import Input, errors_in, first_few
from lexgraph.loaders.periods import date_files, decade_of_date
from lexgraph.loaders.tables import read_table
from lexgraph.model.corpus import Document
from lexgraph.model.text import counted
from lexgraph.progress import say, track

LONGEST_CELL = 50_000_000
_BLOCK = 1 << 20
_SAMPLE = 5_000
"""How many characters are checked for missing spaces and for annotations."""
_COLUMNS = {"year": ("year", "date", "decade"), "text": ("text", "sentence", "content", "body")}
_UP_TO_LAST_SPACE = re.compile(r".*\s", re.DOTALL)
_LINE_END = regex.compile(r"[\r\n]")

_TAG = re.compile(r"""</?([A-Za-z][\w:.-]*)(?:\s+[\w:.-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?>""")
_ENTITY = re.compile(r"&#?\w{1,30};")
_WHOLE_DOCUMENT = re.compile(r"<(?:\?xml|!DOCTYPE|(?:html|script|style|teiHeader)[\s>])|\{\\rtf1", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:<[^<>]{0,1000}|&#?\w{0,30})\Z")
# A word with its tag (ship/NN), or a line of a CoNLL or vertical file (ship, ship, NN).
_TAGGED_WORD = re.compile(r"(?<!\S)[^\s/]+/[A-Za-z][\w$+-]*(?!\S)|^[^\s]+(?:\t[^\s]+){2,}", re.MULTILINE)
_GUTENBERG = "Project Gutenberg"
_GUTENBERG_MARK = re.compile(r"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG [^*]{0,500}\*\*\*")
_INLINE_TAGS = {"i", "b", "u", "em", "strong", "span", "hi", "sc", "sup", "sub"}

# Marks belong to their word, as do an inner apostrophe (o'clock) and an inner underscore (plane_nn).
_WORD = regex.compile(r"(?<!\p{N})\p{N}*+\p{L}[\p{L}\p{M}\p{N}]*+(?:['_\u200c\u200d][\p{L}\p{M}\p{N}]++)*+")
# A full stop, question or exclamation mark of any script, or a blank line.
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}\u2029]|(?>\r\n?|\n)[ \t]*+[\r\n]")
# Other shapes of the same letters: the long s, ligatures, Greek and Arabic variants, and full-width forms.
_VARIANTS = regex.compile(r"[ſẛĳĲǄ-ǌϐϑϕϖϰϱ\ufb00-\ufdff\ufe70-\ufefc\uff01-\uffef\U0001d400-\U0001d7ff]+")
_INVISIBLE = regex.compile(r"[\xad\u2060\ufeff]")

# Scripts that are written without spaces, and a mean length that their words do not reach.
_UNSPACED = {
    "Chinese or Japanese": (regex.compile(r"[\p{Han}\p{Hiragana}]+"), 3),
    "Thai, Lao, Khmer or Burmese": (regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+"), 10),
}
_LETTER = regex.compile(r"\p{L}")

Passages = Iterator[tuple[int, list[str]]]


class _Text(NamedTuple):
    """One file or one row, whose blocks are plain text."""

    decade: int
    blocks: Iterable[str]
    source: Input
    row: int | None = None


def read_documents(given: Input, metadata: Input | None = None) -> Iterator[Document]:
    """Yield each text of a corpus. Read a document's blocks, or skip them, before asking for the next."""
    removed: Counter[str] = Counter()
    if given.path is None or given.path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
        for text in _table_texts(given, removed):
            yield Document(f"row {text.row}", text.decade, text.blocks, text.source, text.row)
        return
    with files_in(given.path) as files:
        for file in track([file for file in files if file.path.suffix.lower() == ".txt"], "Reading texts"):
            if not (year := re.search("[0-9]{4}", str(file.path))):
                raise InputError(file.label, "names no year")
            with file.open_text(given.encoding) as content:
                yield Document(file.path.stem, int(year[0]), iter(partial(content.read, _BLOCK), ""), file.label)


def read_corpus(given: Input, by_line: bool = False) -> Passages:
    """Yield the decade and the words of each sentence or, with `by_line`, of each line."""
    if given.path and not given.path.exists():
        raise InputError(given, "there is no such file or folder")
    boundary = _LINE_END if by_line else _SENTENCE_END
    removed: Counter[str] = Counter()
    # Texts that are each too short to judge are judged together, a decade at a time.
    samples: dict[int, tuple[_Text, str]] = {}
    for text in (
        _folder_texts(given.path, given, removed)
        if given.path and given.path.is_dir()
        else _table_texts(given, removed)
    ):
        first, sample = samples.get(text.decade, (text, ""))
        with errors_in(text.source, text.row):
            for passage in _passages(text.blocks, boundary):
                if len(sample) < _SAMPLE:
                    sample += passage[:_SAMPLE] + "\n"
                if words := tokenise(passage):
                    yield text.decade, words
        samples[text.decade] = first, sample
    for first, sample in samples.values():
        with errors_in(first.source, first.row):
            _check_segmented(sample, fewest_letters=10)
    if removed.pop(_GUTENBERG, 0):
        say(f"{_GUTENBERG}'s header and licence are left out: a book is read from its START line to its END line.")
    if removed:
        commonest = ", ".join(f"<{name}>" for name, _ in removed.most_common(5))
        say(f"Left out {counted(removed.total(), 'tag')} of markup, such as {commonest}.")


def _passages(blocks: Iterable[str], boundary: regex.Pattern[str]) -> Iterator[str]:
    rest = ""
    for block in blocks:
        if "\0" in block:
            raise ValueError("holds NUL bytes. If it is UTF-16 text, add --encoding utf-16.")
        _check_segmented(block, fewest_letters=200)
        _check_unannotated(block[:_SAMPLE])
        *whole, rest = boundary.split(rest + block)
        yield from whole
        if len(rest) > _BLOCK:
            if not (words := _UP_TO_LAST_SPACE.match(rest)):
                raise ValueError(f"has over {_BLOCK:,} characters with no space between words")
            yield words[0]
            rest = rest[words.end() :]
    yield rest


def _folder_texts(folder: Path, given: Input, removed: Counter[str]) -> Iterator[_Text]:
    found, others = find_files(folder, (".txt", ".xml"))
    documents = {file for file in found if tei.is_tei(first_bytes(file).decode(given.encoding, "replace"))}
    files = [file for file in found if file in documents or file.suffix.lower() == ".txt"]
    unread = first_few([file.name for file in sorted({*others, *found}.difference(files))])
    if not files:
        holds = f" It holds {unread}: unpack an archive, or name a table itself." if unread else ""
        raise InputError(folder, f"holds no .txt files or TEI files named by year, such as 1893-letters.txt.{holds}")
    for file in files:
        if file.suffix.lower() == ".txt" and file.with_suffix(".xml") in documents:
            raise InputError(file, f"stands beside {file.stem}.xml, so its text would count twice. Move one out.")
    if unread:
        say(f"Left out, as they are not .txt or TEI files: {unread}")

    def header_decade(file: Path) -> int | None:
        return tei.header_decade(tei.parse_file(replace(given, path=file))) if file in documents else None

    for decade, file in track(date_files(folder, files, header_decade), "Reading texts"):
        source = replace(given, path=file)
        blocks = [tei.body_text(tei.parse_file(source))] if file in documents else _file_blocks(source, removed)
        yield _Text(decade, blocks, source)


def _file_blocks(file: Input, removed: Counter[str]) -> Iterator[str]:
    """A text file's blocks, without tags, and without Project Gutenberg's header and licence."""
    with open_text(file) as text:
        held, in_book = "", True
        for block in iter(partial(text.read, _BLOCK), ""):
            whole, held = _split_unfinished(held + block)
            *marked, rest = _GUTENBERG_MARK.split(whole)
            for before, mark in zip(marked[::2], marked[1::2], strict=True):
                in_book = mark == "START"
                removed[_GUTENBERG] += 1
                if not in_book:
                    yield _strip_tags(before, removed)
            if in_book:
                yield _strip_tags(rest, removed)
        yield held if in_book else ""


def _table_texts(given: Input, removed: Counter[str]) -> Iterator[_Text]:
    if given.path and given.path.suffix.lower() == ".xml":
        raise InputError(given, "is one file. Name the folder of TEI files that it is in.")
    # A cell may hold a whole book. The limit is the process's, so it is put back.
    usual = csv.field_size_limit(LONGEST_CELL)
    try:
        table = read_table(given, _COLUMNS)
        if unread := table.names_except(table.columns.values()):
            say(f"Columns not read: {unread}.")
        for number, cells in track(table.rows, "Reading texts"):
            try:
                decade = decade_of_date(cells[table.columns["year"]])
            except ValueError as error:
                raise InputError(given, f"{error}. Write one such as 1893, 1893-04-02 or 700 BC.", number) from None
            cell = cells[table.columns["text"]]
            if tei.is_tei(cell):
                text = tei.body_text(tei.parse_text(given, cell, number))
            else:
                with errors_in(given, number):
                    text = _strip_tags(cell, removed)
            yield _Text(decade, [text], given, number)
    finally:
        csv.field_size_limit(usual)


def _strip_tags(text: str, removed: Counter[str]) -> str:
    """Take out tags, counting them by name in `removed`, and spell out entities such as `&amp;`.

    A whole document raises ValueError, since what stands between its tags is not all text.

    >>> _strip_tags("<p>Salt &amp; <i>p</i>epper</p>", Counter())
    ' Salt & pepper '
    """
    if found := _WHOLE_DOCUMENT.search(text):
        raise ValueError(f'holds "{found[0].strip()}", but is not one TEI document. Save it as plain text or as TEI.')

    def remove(tag: re.Match[str]) -> str:
        removed[tag[1]] += 1
        return "" if tag[1].lower() in _INLINE_TAGS else " "

    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub(remove, text))


def _split_unfinished(block: str) -> tuple[str, str]:
    """Split off the end of a block if it is a tag or entity that may continue in the next block."""
    found = _UNFINISHED.search(block, max(0, len(block) - 1001))
    return (block[: found.start()], found[0]) if found else (block, "")


def tokenise(text: str) -> list[str]:
    """The words of a text in lower case, without punctuation or bare numbers.

    >>> tokenise("At 5 O’Clock, the naïve well-wisher")
    ['at', "o'clock", 'the', 'naïve', 'well', 'wisher']
    >>> tokenise("The ſhip and the ﬁeld")
    ['the', 'ship', 'and', 'the', 'field']
    """
    if not text.isascii():
        text = _VARIANTS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = _INVISIBLE.sub("", text).replace("’", "'").replace("ꝛ", "r")
    return _WORD.findall(unicodedata.normalize("NFC", text.lower()))


def _check_segmented(text: str, fewest_letters: int) -> None:
    """Raise ValueError if much of a text is in a script with no spaces between words. A short quotation passes."""
    if text.isascii():
        return
    for language, (script, too_long) in _UNSPACED.items():
        runs = script.findall(text)
        letters = sum(map(len, runs))
        if letters >= max(fewest_letters, too_long * len(runs)) and 4 * letters >= len(_LETTER.findall(text)):
            example = next(run for run in runs if len(run) >= too_long)[:30]
            raise ValueError(
                f'is unsegmented {language}, so "{example}" would be one word. Put spaces between its words first, '
                "with a segmenter such as jieba, MeCab or PyThaiNLP."
            )


def _check_unannotated(text: str) -> None:
    """Raise ValueError if most words have annotations, which would become words themselves."""
    tagged = _TAGGED_WORD.findall(text) if "/" in text or "\t" in text else []
    if len(tagged) > 2 and 2 * sum(map(len, tagged)) > len(text):
        example = " ".join(tagged[0].split())[:40]
        raise ValueError(f'is tagged text, as in "{example}". Keep only the words, or join each to its tag: ship_nn.')
