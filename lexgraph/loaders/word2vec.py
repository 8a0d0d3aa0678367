"""Vectors in word2vec's text and binary formats, as gensim exports them: a file for each decade."""

import bz2
import gzip
import io
import re
import zlib
from array import array
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, pairwise
from pathlib import Path
from statistics import mode
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np

from lexgraph.errors import InputError
from lexgraph.loaders.files import find_files
from lexgraph.loaders.inputs import LONGEST_WORD, Input, first_few
from lexgraph.loaders.periods import date_files
from lexgraph.loaders.vectors import MOST_DIMENSIONS, MOST_WORDS, RawVectors, build_space, check_shape
from lexgraph.model.dates import show_year
from lexgraph.model.spaces import Space
from lexgraph.progress import say, track

_FORMATS = (".txt", ".vec", ".bin", ".w2v")
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open}
_ENDINGS = tuple(kind + packing for kind in _FORMATS for packing in ("", *_OPENERS))
_WORD_BYTES = 4 * LONGEST_WORD
_LINE_BYTES = _WORD_BYTES + 32 * MOST_DIMENSIONS
_LARGEST_VALUE = 1e6
_HEADER = re.compile(rb"\s*([0-9]{1,18})[ \t]+([0-9]{1,18})\s*")
_CR_LINE_END = re.compile(rb"[^\r\n]*\r+[^\r\n]")
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_EXPORT_ADVICE = "Export it from gensim with model.wv.save_word2vec_format(FILE)."

Rows = Iterator[tuple[int, bytes, "array[float]"]]
"""Each row's number, word and vector."""


def read_vectors(given: Input, notes: list[str]) -> list[Space]:
    """A space for each file of a folder. The rows that are left out are named in `notes`."""
    if given.path is None:
        raise InputError(given, "is not a folder. Save each decade's vectors in one, as 1890.txt or 1890.bin.")
    files = track(vector_files(given.path).items(), "Reading vectors")
    return [read_word2vec(file, decade, given.encoding, notes) for decade, file in files]


def vector_files(folder: Path) -> dict[int, Path]:
    """The file of each decade, in order."""
    files, others = find_files(folder, _ENDINGS)
    dated = date_files(folder, files)
    unread = first_few([file.name for file in others])
    if not dated:
        found = f" It holds {unread}. {_EXPORT_ADVICE}" if others else ""
        raise InputError(folder, f"holds no word2vec files named by year, such as 1890.txt or 1890.bin.{found}")
    for (decade, file), (following, other) in pairwise(dated):
        if decade == following:
            cause = f"is of the decade {show_year(decade)}, and so is {file.name}. Keep one file for each decade."
            raise InputError(other, cause)
    if others:
        say(f"Left out, as their names end in none of {', '.join(_FORMATS)}: {unread}")
    return dict(dated)


def read_word2vec(file: Path, decade: int, encoding: str, notes: list[str]) -> Space:
    """Read either format, whatever the file's name says: gensim writes text to `model.bin` unless told."""
    try:
        with _OPENERS.get(file.suffix.lower(), open)(file, "rb") as stream:
            is_like_ascii = "a 1".encode(encoding).endswith(b"a 1")
            has_cr_line_ends = _CR_LINE_END.match(stream.read(_LINE_BYTES))
            stream.seek(0)
            if is_like_ascii and not has_cr_line_ends:
                return _read_space(file, decade, stream, encoding, notes)
            # Rows are split as bytes at LF, so UTF-16 and CR line ends are converted first. Latin-1 keeps any byte.
            source, target = ("latin-1", "latin-1") if is_like_ascii else (encoding, "utf-8")
            reader = io.TextIOWrapper(stream, source)
            with TemporaryFile() as copy:
                copy.writelines(text.encode(target) for text in iter(partial(reader.read, 1 << 20), ""))
                copy.seek(0)
                return _read_space(file, decade, copy, encoding if is_like_ascii else target, notes)
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        raise InputError(file, f"cannot be read: {getattr(error, 'strerror', None) or error}") from None


def _read_space(file: Path, decade: int, stream: IO[bytes], encoding: str, notes: list[str]) -> Space:
    bad_rows: dict[int, str] = {}
    declared, dimensions, read = _open_rows(file, stream, bad_rows)
    rows, spellings, numbers = [], [], array("f")
    for row, spelling, vector in read:
        rows.append(row)
        spellings.append(spelling)
        numbers.extend(vector)
        if declared is None:
            check_shape(file, (len(rows), dimensions))
        elif len(rows) + len(bad_rows) > declared:
            raise InputError(file, f"has more words than the {declared:,} that its header declares", row)
    if declared is not None and (count := len(rows) + len(bad_rows)) != declared:
        raise InputError(file, f"has {count:,} words, but its header declares {declared:,}. It may be cut short.")
    # R's write.table quotes every word.
    if all(spelling[:1] == spelling[-1:] == b'"' for spelling in spellings):
        spellings = [spelling[1:-1] for spelling in spellings]
    vectors = np.frombuffer(numbers, np.float32).reshape(-1, dimensions)
    return build_space(RawVectors(file, vectors, spellings, rows, bad_rows, encoding), decade, notes.append)


def _open_rows(file: Path, stream: IO[bytes], bad_rows: dict[int, str]) -> tuple[int | None, int, Rows]:
    """The number of words that a header declares, the number of dimensions, and the rows."""
    lines = iter(partial(stream.readline, _LINE_BYTES), b"")
    first = next(lines, b"").removeprefix(BOM_UTF8)
    if not first:
        raise InputError(file, "is empty")
    if first.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InputError(file, "is not UTF-8 text. Add --encoding utf-16, or save it as UTF-8.")
    if header := _HEADER.fullmatch(first):
        declared, dimensions = int(header[1]), int(header[2])
        check_shape(file, (declared, dimensions))
        start = stream.tell()
        sample = stream.read(_LINE_BYTES)
        stream.seek(start)
        if _is_binary(file, sample, dimensions):
            return declared, dimensions, _binary_rows(file, stream, dimensions)
        return declared, dimensions, _text_rows(file, enumerate(lines, 2), dimensions, bad_rows)
    # Any one row may be malformed, so the commonest width of the first few is taken.
    top = [first, *islice(lines, 8)]
    dimensions = mode([len(line.split()) - 1 for line in top if line.strip()] or [0])
    if dimensions < 2 or not first.strip() or not _is_number(first.split()[-1]):
        cause = "begins with neither word2vec's header (words, dimensions) nor a word and its vector."
        raise InputError(file, f"{cause} {_EXPORT_ADVICE}", 1)
    return None, dimensions, _text_rows(file, enumerate(chain(top, lines), 1), dimensions, bad_rows)


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _is_binary(file: Path, sample: bytes, dimensions: int) -> bool:
    fields = sample.lstrip().partition(b"\n")[0].split()
    if len(fields) >= dimensions and all(map(_is_number, fields[-dimensions:])):
        return False
    return ".bin" in file.name.lower() or bool(_NOT_TEXT.search(sample))


def _text_rows(file: Path, lines: Iterable[tuple[int, bytes]], dimensions: int, bad_rows: dict[int, str]) -> Rows:
    for row, line in lines:
        if len(line) == _LINE_BYTES or row > 2 * MOST_WORDS + 2:
            raise InputError(file, f"is past the limit of {_LINE_BYTES:,} bytes a line or {MOST_WORDS:,} words", row)
        if not (fields := line.split()):
            continue
        # gensim writes a phrase with its spaces, so a word is all that stands before the vector.
        parts, values = fields[:-dimensions], fields[-dimensions:]
        is_short = len(fields) < dimensions or not (parts or (line[:1].isspace() and _is_number(fields[0])))
        is_two_rows = len(parts) > dimensions + 1 and all(map(_is_number, parts[1 : dimensions + 1]))
        if is_short or is_two_rows:
            raise InputError(file, f"has {len(fields) - 1:,} numbers after its word, not {dimensions:,}", row)
        try:
            vector = array("f", map(float, values))
        except ValueError:
            wrong = next(value for value in values if not _is_number(value))[:40].decode(errors="replace")
            raise InputError(file, f'"{wrong}" is not a number', row) from None
        if parts[1:] and _is_number(parts[-1]):
            phrase = b" ".join(parts)[:40].decode(errors="replace")
            bad_rows[row] = f'"{phrase}" is a phrase that ends in a number, or its vector is longer than {dimensions:,}'
        else:
            yield row, b" ".join(parts), vector


def _binary_rows(file: Path, stream: IO[bytes], dimensions: int) -> Rows:
    size = 4 * dimensions
    buffer, at, row = b"", 0, 1
    while True:
        if len(buffer) - at <= _WORD_BYTES + size:
            buffer, at = buffer[at:] + stream.read(1 << 20), 0
        if len(buffer) - at < size and not buffer[at:].strip():
            return
        row += 1
        space = buffer.find(b" ", at, at + _WORD_BYTES)
        if space < 0 or len(buffer) <= space + size:
            raise InputError(file, f"is cut short, or is not a word and {dimensions:,} float32 numbers", row)
        # The original program ends each vector with a newline; gensim does not.
        word = buffer[at:space].lstrip(b"\n")
        at = space + 1 + size
        vector = array("f", buffer[space + 1 : at])
        # Bytes read out of step are numbers of any size, and nothing else in the format shows it.
        if np.abs(np.frombuffer(vector, np.float32)).max() > _LARGEST_VALUE:
            cause = "is not float32. If the word holds a space, which this format cannot, export it as text."
            raise InputError(file, f'the vector of "{word[:40].decode(errors="replace")}" {cause}', row)
        yield row, word, vector
