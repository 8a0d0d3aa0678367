"""Vectors in word2vec's text and binary formats, as gensim exports them: a file for each decade."""

import bz2
import gzip
import re
import zlib
from array import array
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import IO, Any

import numpy as np

from lexgraph.errors import InputError
from lexgraph.loaders.periods import dated_files, some_names
from lexgraph.loaders.spaces import MOST_DIMENSIONS, MOST_WORDS, check_shape, checked_space
from lexgraph.loaders.words import LONGEST_WORD
from lexgraph.progress import say, track
from lexgraph.records.spaces import Space

_FORMATS = (".txt", ".vec", ".bin", ".w2v")
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open}
_ENDINGS = tuple(kind + packing for kind in _FORMATS for packing in ("", *_OPENERS))
_WORD_BYTES = 4 * LONGEST_WORD
_LINE_BYTES = _WORD_BYTES + 32 * MOST_DIMENSIONS
_LARGEST_VALUE = 1e6
_HEADER = re.compile(rb"\s*([0-9]{1,18})[ \t]+([0-9]{1,18})\s*")
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_EXPORT = "Export it from gensim with model.wv.save_word2vec_format(FILE)."

Rows = Iterator[tuple[str, "array[float]"]]


def read_vectors(folder: Path) -> list[Space]:
    files = vector_files(folder)
    return [read_word2vec(file, decade) for decade, file in track(files.items(), "Reading vectors")]


def vector_files(folder: Path) -> dict[int, Path]:
    """The file of each decade, in order."""
    dated, others = dated_files(folder, _ENDINGS)
    if not dated:
        found = f" It holds {some_names(others)}. {_EXPORT}" if others else ""
        raise InputError(folder, f"holds no word2vec files named by year, such as 1890.txt or 1890.bin.{found}")
    for (decade, file), (following, other) in pairwise(dated):
        if decade == following:
            cause = f"is of the {decade}s, and so is {file.name}. A dataset has one file for each decade."
            raise InputError(other, cause)
    if others:
        say(f"Left out, as their names end in none of {', '.join(_FORMATS)}: {some_names(others)}")
    return dict(dated)


def read_word2vec(file: Path, decade: int) -> Space:
    """Read either format, whatever the file's name says: gensim writes text to `model.bin` unless told."""
    try:
        with _OPENERS.get(file.suffix.lower(), open)(file, "rb") as stream:
            return _space(file, decade, stream)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(file, f"cannot be read: {getattr(error, 'strerror', None) or error}") from None


def _space(file: Path, decade: int, stream: IO[bytes]) -> Space:
    first = stream.readline(_LINE_BYTES).removeprefix(BOM_UTF8)
    if not first:
        raise InputError(file, "is empty")
    if first.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InputError(file, "is not UTF-8 text. Save it as UTF-8.")
    if header := _HEADER.fullmatch(first):
        declared, dimensions = int(header[1]), int(header[2])
        check_shape(file, (declared, dimensions))
        start = stream.tell()
        sample = stream.read(_LINE_BYTES)
        stream.seek(start)
        is_binary = _is_binary(file, sample, dimensions)
        rows = _binary_rows(file, stream, dimensions) if is_binary else _text_rows(file, stream, dimensions)
        # A zero vector is an absent word. One in the header's place keeps later messages' row numbers true.
        words, numbers = [""], array("f", bytes(4 * dimensions))
    else:
        dimensions = len(first.split()) - 1
        if _NOT_TEXT.search(first) or dimensions < 2 or not _is_number(first.split()[-1]):
            cause = "begins with neither word2vec's header (words, dimensions) nor a word and its vector."
            raise InputError(file, f"{cause} {_EXPORT}", 1)
        rows = _text_rows(file, stream, dimensions, first)
        words, numbers = [], array("f")
    for word, vector in rows:
        words.append(word)
        numbers.extend(vector)
        if not header:
            check_shape(file, (len(words), dimensions))
        elif len(words) > declared + 1:
            raise InputError(file, f"has more words than the {declared:,} that its header declares", len(words))
    if header and len(words) <= declared:
        cause = f"has {len(words) - 1:,} words, but its header declares {declared:,}. It may be cut short."
        raise InputError(file, cause)
    return checked_space(file, decade, words, np.frombuffer(numbers, np.float32).reshape(-1, dimensions))


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _is_binary(file: Path, sample: bytes, dimensions: int) -> bool:
    fields = sample.lstrip().partition(b"\n")[0].split()
    if len(fields) > dimensions and all(map(_is_number, fields[-dimensions:])):
        return False
    return ".bin" in file.name.lower() or bool(_NOT_TEXT.search(sample))


def _decoded(file: Path, word: bytes, row: int) -> str:
    try:
        return word.decode()
    except UnicodeDecodeError:
        raise InputError(file, f"the word {repr(word[:40])[1:]} is not UTF-8", row) from None


def _text_rows(file: Path, stream: IO[bytes], dimensions: int, *read: bytes) -> Rows:
    lines = chain(read, iter(partial(stream.readline, _LINE_BYTES), b""))
    for row, line in enumerate(lines, 1 if read else 2):
        if len(line) == _LINE_BYTES or row > 2 * MOST_WORDS + 2:
            raise InputError(file, f"is past the limit of {_LINE_BYTES:,} bytes a line or {MOST_WORDS:,} words", row)
        if not (fields := line.split()):
            continue
        # gensim writes a phrase with its spaces, so a word is all that stands before the vector.
        parts, values = fields[:-dimensions], fields[-dimensions:]
        if not parts or (parts[1:] and _is_number(parts[-1])):
            raise InputError(file, f"has {len(fields) - 1:,} numbers after its word, not {dimensions:,}", row)
        try:
            vector = array("f", map(float, values))
        except ValueError:
            wrong = next(value for value in values if not _is_number(value))[:40].decode(errors="replace")
            raise InputError(file, f'"{wrong}" is not a number', row) from None
        yield _decoded(file, b" ".join(parts), row), vector


def _binary_rows(file: Path, stream: IO[bytes], dimensions: int) -> Rows:
    size = 4 * dimensions
    held, at, row = b"", 0, 1
    while True:
        if len(held) - at <= _WORD_BYTES + size:
            held, at = held[at:] + stream.read(1 << 20), 0
        if len(held) - at < size and not held[at:].strip():
            return
        row += 1
        space = held.find(b" ", at, at + _WORD_BYTES)
        if space < 0 or len(held) <= space + size:
            raise InputError(file, f"is cut short, or is not a word and {dimensions:,} float32 numbers", row)
        # The original program ends each vector with a newline; gensim does not.
        word = _decoded(file, held[at:space].lstrip(b"\n"), row)
        at = space + 1 + size
        vector = array("f", held[space + 1 : at])
        # Bytes read out of step are numbers of any size, and nothing else in the format shows it.
        if np.abs(np.frombuffer(vector, np.float32)).max() > _LARGEST_VALUE:
            cause = "is not float32. If the word holds a space, which this format cannot, export it as text."
            raise InputError(file, f'the vector of "{word}" {cause}', row)
        yield word, vector
