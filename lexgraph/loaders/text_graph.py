"""Turns a corpus's texts into nodes: its passages, and an index of the position of every word.

Positions run through the texts in order of time. Each word takes one, and each sentence's end takes WINDOW, so that
words of different sentences are never near each other.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import orjson

from lexgraph.analysis.arrays import runs, starts_of
from lexgraph.graph.parts import Incoming, Part
from lexgraph.graph.tables import Table
from lexgraph.model.corpus import END, Corpus
from lexgraph.model.datasets import Dataset
from lexgraph.model.periods import Period
from lexgraph.model.running_text import WINDOW, inner_words
from lexgraph.model.spaces import Ints

USES_IN_A_NODE = 5_000
_WORDS_IN_A_PART = 2_000_000
_MOST_COMMON = 150
_POSITION_BITS = 38
"""A use is one number, with its word above these bits and its position in them, so that sorting makes the index."""


def lay_out_texts(corpus: Corpus, periods: Sequence[Period], dataset: Dataset) -> Incoming:
    """Lay out texts that each lie in one of `periods`. Nothing is read until a part is asked for."""
    batches = _in_order_of_time(corpus)
    words = _Words(corpus)
    uses = int(words.counts.sum())
    return Incoming(
        dataset._replace(texts=len(corpus.texts)),
        _parts(corpus, periods, batches, words),
        len(batches) + len(words.ranges),
        nodes=len(corpus.texts) + corpus.characters // 1_600 + len(words.names) + uses // USES_IN_A_NODE,
        edges=0,
        # A position is written in about five bytes.
        text=corpus.characters + 5 * uses,
    )


def _in_order_of_time(corpus: Corpus) -> list[Ints]:
    """The texts, in batches."""
    order = np.argsort([text.year for text in corpus.texts], kind="stable")
    starts = _batch_starts(np.array([corpus.texts[text].size for text in order], np.int64))
    return np.split(order, starts[1:]) if len(order) else []


def _batch_starts(sizes: Ints) -> Ints:
    return np.flatnonzero(np.diff(starts_of(sizes) // _WORDS_IN_A_PART, prepend=-1))


class _Words:
    """The words of the index: the corpus's own, and those that stand inside them beside an apostrophe."""

    def __init__(self, corpus: Corpus) -> None:
        numbers = {word: number for number, word in enumerate(corpus.words)}
        inner = [[numbers.setdefault(part, len(numbers)) for part in inner_words(word)] for word in corpus.words]
        self._inner = np.array(list(chain.from_iterable(inner)), np.int64)
        self._inner_counts = np.array(list(map(len, inner)))
        self._inner_starts = starts_of(self._inner_counts)
        self.names = list(numbers)

        def padded(values: Ints) -> Ints:
            return np.pad(values, (0, len(numbers) - len(values)))

        self.counts = padded(corpus.counts)
        np.add.at(self.counts, self._inner, corpus.counts.repeat(self._inner_counts))
        self.frequencies = self.counts / max(1, int(corpus.counts.sum()))
        self.capitals = padded(corpus.capitalised) / padded(corpus.capitalised + corpus.uncapitalised).clip(1)
        self.is_common = np.zeros(len(numbers), bool)
        self.is_common[np.argsort(-corpus.counts, kind="stable")[: min(_MOST_COMMON, len(corpus.words) // 100)]] = True
        self.ranges = _batch_starts(self.counts)
        """The first word of each part of the index."""

    def uses(self, numbers: Ints, positions: Ints) -> Ints:
        """The uses of some running words, and of their inner words, sorted."""
        counts = self._inner_counts[numbers]
        inner = self._inner[runs(self._inner_starts[numbers], counts)]
        uses = np.concatenate([numbers, inner]) << _POSITION_BITS | np.concatenate(
            [positions, positions.repeat(counts)]
        )
        uses.sort()
        return uses


def _parts(corpus: Corpus, periods: Sequence[Period], batches: Iterable[Ints], words: _Words) -> Iterator[Part]:
    """The passages, and then the index. Uses wait in a file for each range of words, so memory stays bounded."""
    decades = [period.first for period in periods]
    period_stops = np.zeros(len(periods), np.int64)
    with TemporaryDirectory(prefix="lexgraph-") as folder:
        files = [Path(folder, str(first)) for first in words.ranges]
        for batch in batches:
            numbers = np.concatenate([corpus.numbers(text) for text in batch])
            is_word = numbers != END
            stops = period_stops[-1] + np.cumsum(np.where(is_word, 1, WINDOW))
            passages = _passages(corpus, batch, decades, stops)
            np.maximum.at(period_stops, np.searchsorted(decades, passages["decade"]), passages["stop"])
            period_stops = np.maximum.accumulate(period_stops)
            uses = words.uses(numbers[is_word], stops[is_word] - 1)
            bounds = np.searchsorted(uses, words.ranges[1:] << _POSITION_BITS)
            for file, some in zip(files, np.split(uses, bounds), strict=True):
                with file.open("ab") as waiting:
                    waiting.write(some.data)
            yield Part([], {"CorpusPassage": passages}, [])
        for file in files:
            uses = np.fromfile(file, np.int64)
            file.unlink()
            uses.sort()
            yield Part([], {"CorpusIndex": _index(uses, words, period_stops)}, [])


def _passages(corpus: Corpus, batch: Ints, decades: Sequence[int], stops: Ints) -> Table:
    """`stops` has the position after each of the batch's numbers."""
    rows = []
    for text in batch.tolist():
        title, year = " ".join(corpus.texts[text].title.split()), corpus.texts[text].year
        decade = decades[bisect_right(decades, year) - 1]
        written, sizes = corpus.passages(text)
        rows += [(title, year, decade, *row) for row in zip(written, sizes.tolist(), strict=True) if row[1]]
    titles, years, in_decades, texts, lengths = zip(*rows, strict=True)
    ends = np.cumsum(lengths)
    return {
        "title": titles,
        "year": years,
        "decade": in_decades,
        "start": stops[ends - lengths] - 1,
        "stop": stops[ends - 1],
        "text": texts,
    }


def _index(uses: Ints, words: _Words, period_stops: Ints) -> Table:
    """The nodes of a range of words, from all their uses. A frequent word has several."""
    numbers = np.arange(uses[0] >> _POSITION_BITS, (uses[-1] >> _POSITION_BITS) + 1)
    bounds = np.searchsorted(uses, numbers[:, None] << _POSITION_BITS | np.append(0, period_stops))
    nodes = [
        (row, first)
        for row, count in enumerate(words.counts[numbers].tolist())
        for first in range(0, count, USES_IN_A_NODE)
    ]
    rows, firsts = np.array(nodes).T
    starts = bounds[rows, 0] + firsts
    gaps = np.diff(uses, prepend=0)
    gaps[starts] = uses[starts] & (1 << _POSITION_BITS) - 1
    return {
        "name": [words.names[number] for number in numbers[rows].tolist()],
        "first": firsts,
        "gaps": [_spaced(some) for some in np.split(gaps, starts[1:])],
        "counts": np.diff(bounds)[rows],
        "frequency": words.frequencies[numbers[rows]],
        "capitals": words.capitals[numbers[rows]].round(2),
        "common": words.is_common[numbers[rows]],
    }


def _spaced(numbers: Ints) -> str:
    """As `" ".join(map(str, numbers))`, but many times as fast."""
    return orjson.dumps(numbers, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].replace(b",", b" ").decode()
