"""Splits a corpus into sentences and words, and keeps them on disk as numbers.

The text is split at its spaces into chunks, such as `"Well,` or `station--and`. Most chunks recur, so the rules of
`model.running_text` are applied once to each different chunk, and numpy copies the result to its every occurrence.
"""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import regex

from lexgraph.analysis.arrays import runs
from lexgraph.errors import LexgraphError
from lexgraph.loaders.inputs import LONGEST_WORD, errors_in
from lexgraph.loaders.text_checks import SAMPLE, check_block, check_segmented
from lexgraph.model.corpus import END, Corpus, Document, Passages, Text
from lexgraph.model.running_text import PARAGRAPH, SENTENCE_BREAK, WORD_OR_END, normal_form
from lexgraph.model.spaces import Ints, Mask
from lexgraph.model.text import counted
from lexgraph.progress import say

MOST_FORMS = 20_000_000
LONGEST_SENTENCE = 200
"""Text without punctuation is cut into sentences of this many chunks."""
PASSAGE = 300
"""About how many chunks a passage has."""
_BLOCK = 1 << 20
_BATCH = 1 << 22
_MOST_CHUNKS = 1_500_000
"""How many different chunks are remembered."""

_LAST_BREAK = regex.compile(SENTENCE_BREAK, regex.REVERSE)
_LAST_SPACE = regex.compile(r"\s", regex.REVERSE)
_LAST_LINE_END = regex.compile(r"[\r\n]", regex.REVERSE)
_BLANK_LINE = re.compile(rb"\n[ \t]*\n\s*")
_LINE_END = re.compile(rb"\n\s*")
_QUOTATION_MARKS = tuple("\"'“‘„‚«»‹›")

# How a word is written. A capital that opens a quotation says nothing of the word.
_SMALL, _CAPITAL, _OPENING = range(3)
_STOP, _OVERLONG = -1, -2


def tokenise_corpus(documents: Iterable[Document], folder: Path, by_line: bool) -> Corpus:
    """Number the words of every document that has any. The result reads from `folder`, which the caller removes.

    With `by_line`, a sentence is a line, whatever its punctuation.
    """
    vocabulary = _Vocabulary(by_line)
    spool = _Spool(folder)
    headings: list[tuple[str, int]] = []
    owners: list[int] = []
    pieces: list[bytes] = []
    waiting = 0
    for piece in _pieces(documents, by_line, headings):
        owners.append(len(headings) - 1)
        pieces.append(piece)
        if (waiting := waiting + len(piece)) >= _BATCH:
            _add_batch(pieces, owners, vocabulary, spool)
            owners, pieces, waiting = [], [], 0
    _add_batch(pieces, owners, vocabulary, spool)
    if vocabulary.overlong:
        say(f"Left out {counted(vocabulary.overlong, 'word')} of over {LONGEST_WORD} characters.")
    return spool.corpus(headings, vocabulary)


def _pieces(documents: Iterable[Document], by_line: bool, headings: list[tuple[str, int]]) -> Iterator[bytes]:
    """Each document in pieces of whole sentences. Its title and year are added to `headings` as it is begun."""
    # Texts that are each too short to judge are judged together, a decade at a time.
    samples: dict[int, tuple[Document, str]] = {}
    for document in documents:
        headings.append((document.title, document.year))
        first, sample = samples.get(document.year // 10, (document, ""))
        with errors_in(document.source, document.row):
            for piece in _whole_sentences(document.blocks, _LAST_LINE_END if by_line else _LAST_BREAK):
                if len(sample) < SAMPLE:
                    sample += piece[:SAMPLE] + "\n"
                yield _spaced(piece, by_line)
        samples[document.year // 10] = first, sample
    for first, sample in samples.values():
        with errors_in(first.source, first.row):
            check_segmented(sample, fewest_letters=10)


def _spaced(piece: str, by_line: bool) -> bytes:
    """UTF-8 with a mark between paragraphs, and a space after the stops that Chinese and Japanese write with none."""
    for stop in "。！？":
        piece = piece.replace(stop, f"{stop} ")
    encoded = piece.strip().encode(errors="replace")
    if b"\r" in encoded:
        encoded = encoded.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return (_LINE_END if by_line else _BLANK_LINE).sub(f" {PARAGRAPH} ".encode(), encoded)


def _whole_sentences(blocks: Iterable[str], last_break: regex.Pattern[str]) -> Iterator[str]:
    rest = ""
    for block in blocks:
        for start in range(0, len(block), _BLOCK):
            part = block[start : start + _BLOCK]
            check_block(part)
            rest += part
            if len(rest) > _BLOCK:
                if not (found := last_break.search(rest) or _LAST_SPACE.search(rest)):
                    raise ValueError(f"has over {_BLOCK:,} characters with no space between words")
                yield rest[: found.end()]
                rest = rest[found.end() :]
    yield rest


class _Remembered(dict[bytes, int]):
    """Asks a function about each chunk once."""

    def __init__(self, function: Callable[[str], int]) -> None:
        self._function = function

    def __missing__(self, chunk: bytes) -> int:
        return self.setdefault(chunk, self._function(chunk.decode()))


class _Vocabulary:
    """Numbers the words, counts how each is written, and remembers the words of each chunk.

    A word is held as a code: three times its number, plus how it is written.
    """

    def __init__(self, by_line: bool) -> None:
        self.by_line = by_line
        self.numbers: dict[str, int] = {}
        self.counts = np.zeros(0, np.int64)
        """How often each code occurs."""
        self.overlong = 0
        self._forget_chunks()

    def _forget_chunks(self) -> None:
        self._written: dict[str, int] = {"": _STOP}
        self._chunks = _Remembered(self._add)
        self._codes = array("i")
        """The codes of every chunk's words and stops. Each chunk's are followed by a spare stop."""
        self._starts = array("q", [0])

    def look_up(self, chunks: list[bytes]) -> tuple[Ints, Ints, Ints]:
        """A table of codes, and the start and the length of each chunk's run in it."""
        if len(self._chunks) > _MOST_CHUNKS:
            self._forget_chunks()
        rows = np.fromiter(map(self._chunks.__getitem__, chunks), np.int64, len(chunks))
        if len(self.numbers) > MOST_FORMS:
            raise LexgraphError(f"The corpus has more than {MOST_FORMS:,} different words, the limit.")
        starts = np.array(self._starts)
        return np.array(self._codes), starts[rows], np.diff(starts)[rows] - 1

    def _add(self, chunk: str) -> int:
        """Gives its row in `_starts`."""
        found = WORD_OR_END.findall(chunk)
        if self.by_line and chunk != PARAGRAPH:
            found = list(filter(None, found))
        codes = [self._written.get(written) or self._code(written) for written in found]
        if chunk.startswith(_QUOTATION_MARKS) and codes and codes[0] >= 0 and codes[0] % 3 == _CAPITAL:
            codes[0] += _OPENING - _CAPITAL
        self._codes.extend([*codes, _STOP])
        self._starts.append(len(self._codes))
        return len(self._starts) - 2

    def _code(self, written: str) -> int:
        if len(written) > LONGEST_WORD:
            return _OVERLONG
        number = self.numbers.setdefault(normal_form(written), len(self.numbers))
        self._written[written] = 3 * number + (_SMALL if written == written.lower() else _CAPITAL)
        return self._written[written]

    def count(self, codes: Ints) -> None:
        """Count whole sentences. The capital that starts one says nothing of its word."""
        first = np.flatnonzero(_follows(codes == _STOP))
        openers = codes[first][codes[first] % 3 == _CAPITAL]
        size = 3 * len(self.numbers)
        counts = np.bincount(codes[codes != _STOP], minlength=size) - np.bincount(openers, minlength=size)
        counts += np.bincount(openers + _OPENING - _CAPITAL, minlength=size)
        counts[: len(self.counts)] += self.counts
        self.counts = counts


def _follows(mask: Mask) -> Mask:
    """Whether each item is the first, or comes after one that is marked."""
    return np.concatenate([[True], mask[:-1]])


def _add_batch(pieces: list[bytes], owners: list[int], vocabulary: _Vocabulary, spool: _Spool) -> None:
    """Number the words of some pieces, each of which is from the document that `owners` gives."""
    if not pieces:
        return
    split = [piece.split() or [b""] for piece in pieces]
    chunks, piece_ends = list(chain.from_iterable(split)), np.cumsum(list(map(len, split)))
    table, starts, lengths = vocabulary.look_up(chunks)

    closes = (lengths > 0) & (table[starts + lengths - 1] == _STOP)
    closes[piece_ends - 1] = True
    _close_long_sentences(closes)
    passage_ends = _passage_ends(closes, piece_ends)

    # A chunk that closes a sentence takes its spare stop too.
    lengths = lengths + closes
    ends = np.cumsum(lengths)
    codes = table[runs(starts, lengths)]
    kept = np.flatnonzero(codes != _OVERLONG)
    vocabulary.overlong += len(codes) - len(kept)
    is_stop = codes[kept] == _STOP
    kept = kept[~(is_stop & _follows(is_stop))]
    codes = codes[kept]
    if len(codes):
        vocabulary.count(codes)

    written = [b" ".join(chunks[start:end]) for start, end in pairwise([0, *passage_ends.tolist()])]
    spool.add(
        numbers=np.where(codes == _STOP, END, codes // 3),
        written=written,
        sizes=np.diff(np.searchsorted(kept, ends[passage_ends - 1]), prepend=0),
        owners=np.array(owners)[np.searchsorted(piece_ends, passage_ends)],
    )


def _close_long_sentences(closes: Mask) -> None:
    ends = np.flatnonzero(closes)
    lengths = np.diff(ends, prepend=-1)
    is_long = lengths > LONGEST_SENTENCE
    for end, length in zip(ends[is_long], lengths[is_long], strict=True):
        closes[end - length + LONGEST_SENTENCE : end : LONGEST_SENTENCE] = True


def _passage_ends(closes: Mask, piece_ends: Ints) -> Ints:
    """After how many chunks each passage ends: at its piece's end, or at the first sentence's end once it is full."""
    ends = np.flatnonzero(closes) + 1
    piece_starts = np.append(0, piece_ends)[np.searchsorted(piece_ends, ends)]
    filled = (ends - piece_starts) // PASSAGE
    return np.union1d(ends[np.diff(filled, prepend=0) > 0], piece_ends)


class _Spool:
    """Two files, of numbers and of passages, and a table of where each passage is in them."""

    def __init__(self, folder: Path) -> None:
        self._numbers, self._written = folder / "numbers", folder / "passages"
        self._numbers.write_bytes(b"")
        self._written.write_bytes(b"")
        self._table = [np.empty((0, 4), np.int64)]
        """For each passage: its document, and how many words, numbers and bytes it has."""

    def add(self, numbers: Ints, written: list[bytes], sizes: Ints, owners: Ints) -> None:
        with self._numbers.open("ab") as file:
            file.write(numbers.astype(np.int32).tobytes())
        with self._written.open("ab") as file:
            file.write(b"".join(written))
        stops = np.diff(np.searchsorted(np.flatnonzero(numbers == END), np.cumsum(sizes)), prepend=0)
        self._table.append(np.column_stack([owners, sizes - stops, sizes, list(map(len, written))]))

    def corpus(self, headings: Sequence[tuple[str, int]], vocabulary: _Vocabulary) -> Corpus:
        owners, words, sizes, lengths = np.concatenate(self._table).T
        totals = np.bincount(owners, words, len(headings)).astype(np.int64)
        kept = np.flatnonzero(totals)
        firsts, lasts = np.searchsorted(owners, kept), np.searchsorted(owners, kept, side="right")
        number_starts, byte_starts = np.append(0, np.cumsum(sizes)), np.append(0, np.cumsum(lengths))

        def numbers(text: int) -> Ints:
            start, end = number_starts[firsts[text]], number_starts[lasts[text]]
            return np.fromfile(self._numbers, np.int32, end - start, offset=4 * start)

        def passages(text: int) -> Passages:
            rows = slice(firsts[text], lasts[text])
            with self._written.open("rb") as file:
                file.seek(byte_starts[rows.start])
                return Passages([file.read(length).decode() for length in lengths[rows].tolist()], sizes[rows])

        counts = vocabulary.counts.reshape(-1, 3)
        return Corpus(
            texts=[Text(*headings[number], int(totals[number])) for number in kept.tolist()],
            words=list(vocabulary.numbers),
            counts=counts.sum(axis=1),
            capitalised=counts[:, _CAPITAL],
            uncapitalised=counts[:, _SMALL],
            numbers=numbers,
            passages=passages,
            characters=int(byte_starts[-1]),
        )
