"""Whole decades, pulled once for work on many words. Rows hold many usages, as the driver's cost is by the row."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lexgraph.model.datasets import Dataset
from lexgraph.model.spaces import Ints, Space
from lexgraph.queries.snapshot import Snapshot

_DECADE = """
MATCH (d:Dataset {name: $dataset})
MATCH (u:Usage {edition: d.edition, decade: $decade})
USING INDEX u:Usage(edition, decade, place)
WHERE u.place >= 0"""
_IN_CHUNKS = """
WITH u ORDER BY u.number
WITH collect(u) AS found
UNWIND range(0, size(found) - 1, 500) AS i
RETURN [u IN found[i..i + 500] | %s] AS usages"""

_VECTORS = _DECADE + _IN_CHUNKS % "[u.name, u.pos, u.frequency, u.vector]"
_NEAREST = _DECADE + _IN_CHUNKS % (
    "[u.name, u.frequency, u.place, u.number, CASE WHEN $wanted IS NULL OR u.number IN $wanted THEN u.nearest END]"
)

_VECTORS_OF_WORDS = """
MATCH (d:Dataset {name: $dataset})
UNWIND $words AS word
MATCH (u:Usage {name: word, decade: $decade, edition: d.edition})
USING INDEX u:Usage(name, decade)
WITH u ORDER BY u.number
RETURN collect([u.name, u.pos, u.frequency, u.vector]) AS usages"""


class Vocabulary(NamedTuple):
    """A decade's usages, in alphabetical order."""

    words: list[str]
    frequencies: list[float | None]
    places: list[int]
    numbers: list[int]
    nearest: Ints
    """Words × ranks: the stored neighbours, as rows of these lists."""


def space_of(snapshot: Snapshot, dataset: Dataset, decade: int, words: Iterable[str] | None = None) -> Space:
    """A decade's vectors: all of them, or those of the given words that it has, spelt exactly."""

    def take(chunks: Iterable[Any]) -> Space:
        described, blocks = [], []
        for (chunk,) in chunks:
            described += [usage[:3] for usage in chunk]
            blocks.append(np.array([usage[3] for usage in chunk], np.float32))
        return Space(
            decade,
            [word for word, _, _ in described],
            np.concatenate(blocks) if described else np.empty((0, 0), np.float32),
            {word: tag for word, tag, _ in described if tag is not None},
            {word: frequency for word, _, frequency in described if frequency is not None},
        )

    if words is None:
        return snapshot.gather(_VECTORS, take, dataset=dataset.name, decade=decade)
    return snapshot.gather(_VECTORS_OF_WORDS, take, dataset=dataset.name, decade=decade, words=sorted(set(words)))


def vocabulary_of(snapshot: Snapshot, dataset: Dataset, decade: int, wanted: list[int] | None = None) -> Vocabulary:
    """A decade's usages, with the stored neighbours of all or of the words with the `wanted` numbers."""

    def take(chunks: Iterable[Any]) -> Vocabulary:
        columns: list[list[Any]] = [[], [], [], [], []]
        blocks = [np.empty(0, np.int32)]
        for (chunk,) in chunks:
            *described, nearest = zip(*chunk, strict=True)
            for column, values in zip(columns, [*described, map(bool, nearest)], strict=True):
                column += values
            blocks.append(np.fromiter(chain.from_iterable(filter(None, nearest)), np.int32))
        words, frequencies, places, numbers, is_read = columns
        rows = np.zeros(dataset.words, np.int32)
        rows[numbers] = np.arange(len(numbers))
        read = rows[np.concatenate(blocks)].reshape(sum(is_read), -1 if any(is_read) else 0)
        every = np.full((len(words), read.shape[1]), -1, np.int32)
        every[np.array(is_read, bool)] = read
        return Vocabulary(words, frequencies, places, numbers, every)

    return snapshot.gather(_NEAREST, take, dataset=dataset.name, decade=decade, wanted=wanted)


def vocabularies_to_compare(snapshot: Snapshot, dataset: Dataset, first: int, last: int) -> list[Vocabulary]:
    """Two decades. The larger has the neighbours only of the words that the smaller has too."""
    smaller, larger = sorted((first, last), key=lambda decade: dataset.sizes[dataset.decades.index(decade)])
    found = {smaller: vocabulary_of(snapshot, dataset, smaller)}
    found[larger] = vocabulary_of(snapshot, dataset, larger, found[smaller].numbers)
    return [found[first], found[last]]
