"""A dated corpus, as a folder of texts or a table of year and text, read a passage at a time."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from lexgraph.errors import InputError
from lexgraph.loaders.periods import dated_files, decade_of, some_names
from lexgraph.loaders.tables import open_text, read_table
from lexgraph.loaders.tokens import sentences, tokenise
from lexgraph.progress import say, track

LONGEST_CELL = 50_000_000
_BLOCK = 1 << 20
_COLUMNS = {"year": ("year", "date", "decade"), "text": ("text", "sentence", "content", "body")}
_UP_TO_LAST_SPACE = re.compile(r".*\s", re.DOTALL)
_LINE_END = re.compile(r"[\r\n]")

Passages = Iterator[tuple[int, list[str]]]
Split = Callable[[str], list[str]]


def read_corpus(path: Path, by_line: bool = False) -> Passages:
    """Yield the decade and the words of each sentence or, with `by_line`, of each line."""
    if not path.exists():
        raise InputError(path, "there is no such file or folder")
    split: Split = _LINE_END.split if by_line else sentences
    texts = _folder(path, split) if path.is_dir() else _table(path, split)
    for decade, passages in texts:
        yield from ((decade, words) for words in map(tokenise, passages) if words)


def _folder(folder: Path, split: Split) -> Iterator[tuple[int, Iterable[str]]]:
    dated, others = dated_files(folder, (".txt",))
    if not dated:
        found = f" It holds {some_names(others)}: unpack an archive, or name a table itself." if others else ""
        raise InputError(folder, f"holds no .txt files named by year, such as 1893-letters.txt.{found}")
    if others:
        say(f"Left out, as they are not .txt files: {some_names(others)}")
    for decade, file in track(dated, "Reading texts"):
        yield decade, _passages(file, split)


def _passages(file: Path, split: Split) -> Iterator[str]:
    with open_text(file) as text:
        rest = ""
        for block in iter(partial(text.read, _BLOCK), ""):
            if "\0" in block:
                raise InputError(file, "holds NUL bytes, so is not UTF-8 text. Save it as UTF-8.")
            *whole, rest = split(rest + block)
            yield from whole
            if len(rest) > _BLOCK:
                if not (words := _UP_TO_LAST_SPACE.match(rest)):
                    raise InputError(file, f"has over {_BLOCK:,} characters with no space between words")
                yield words[0]
                rest = rest[words.end() :]
        yield rest


def _table(file: Path, split: Split) -> Iterator[tuple[int, Iterable[str]]]:
    # A cell may hold a whole book. The limit is the process's, so it is put back.
    usual = csv.field_size_limit(LONGEST_CELL)
    try:
        table = read_table(file, _COLUMNS)
        for number, cells in track(table.rows, "Reading texts"):
            try:
                decade = decade_of(cells[table.columns["year"]])
            except ValueError as error:
                raise InputError(file, f"{error}. Write one such as 1893 or 1893-04-02.", number) from None
            yield decade, split(cells[table.columns["text"]])
    finally:
        csv.field_size_limit(usual)
