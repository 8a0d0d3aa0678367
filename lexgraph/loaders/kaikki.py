"""Downloads Wiktionary's entries from kaikki.org: single words, or all of English."""

import hashlib
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

from lexgraph.errors import InputError
from lexgraph.loaders.downloads import address, locked_folder
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.sources import Source
from lexgraph.loaders.transfer import retrieve
from lexgraph.loaders.wiktextract import numbered_lines, parse_entry
from lexgraph.progress import track

_ALL_WORDS = "kaikki.org-dictionary-English.jsonl.gz"
_SPELT_OUT = str.maketrans(
    {".": "_dot_", "/": "_slash_", "\\": "_backslash_", "?": "_ques_", "*": "_star_", "#": "_hash_"}
)


def word_path(word: str) -> str:
    """A word's address below its language's folder. Letter case counts.

    >>> word_path("a"), word_path("A/B test")
    ('meaning/a/a/a.jsonl', 'meaning/A/A_/A_slash_B%20test.jsonl')
    """
    name = word.translate(_SPELT_OUT)
    return "/".join(quote(part, safe="") for part in ("meaning", name[:1], name[:2], f"{name}.jsonl"))


def download_words(source: Source, words: Iterable[str]) -> dict[str, Path]:
    """The file of each word that the source has, as it is written or else in lower case."""
    files = {}
    with locked_folder(source) as folder:
        for word in words:
            for spelling in dict.fromkeys((word, word.lower())):
                # A digest, as file systems forbid some characters, and may not tell "March" from "march".
                file = folder / f"{hashlib.sha256(spelling.encode()).hexdigest()[:32]}.jsonl"
                url = address(source) + word_path(spelling)
                if retrieve(url, file, label=f'"{spelling}"', fault_in=_fault_in, is_optional=True):
                    files[word] = file
                    break
    return files


def download_all(source: Source) -> Path:
    with locked_folder(source) as folder:
        retrieve(address(source) + _ALL_WORDS, folder / _ALL_WORDS, fault_in=partial(_fault_in, is_large=True))
    return folder / _ALL_WORDS


def _fault_in(file: Path, is_large: bool = False) -> str | None:
    """Reading to the end tests a gzip's CRC, and the last line shows a file that is cut short or of another kind."""
    with suppress(InputError):
        lines = numbered_lines(Input(file))
        for line in deque(track(lines, "Checking the file") if is_large else lines, maxlen=1):
            parse_entry(Input(file), *line)
            return None
    return "it is not wiktextract's JSON Lines, or is cut short"
