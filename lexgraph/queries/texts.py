"""A corpus's index and passages. A word's uses are numbered from 0 in order of time, and each has a position."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lexgraph.errors import NotFoundError
from lexgraph.model.corpus import Passage
from lexgraph.model.datasets import Dataset
from lexgraph.model.spaces import Floats, Ints
from lexgraph.queries.snapshot import Snapshot

_ENTRIES = """
MATCH (d:Dataset {name: $dataset})
UNWIND $words AS word
MATCH (i:CorpusIndex {edition: d.edition, name: word, first: 0})
RETURN collect([i.name, i.counts, i.frequency, i.common, CASE WHEN i.capitals < 0.4 THEN false
  ELSE NOT EXISTS { MATCH (u:Usage {name: word}) WHERE u.edition = d.edition } END]) AS entries"""

# The node that holds use number `low` is the last that starts no later.
_GAPS = """
MATCH (d:Dataset {name: $dataset})
UNWIND $ranges AS range
WITH d.edition AS edition, range[0] AS word, range[1] AS low, range[2] AS high
CALL (edition, word, low) {
  MATCH (i:CorpusIndex {edition: edition, name: word}) WHERE i.first <= low RETURN max(i.first) AS first
}
RETURN first, COLLECT {
  MATCH (i:CorpusIndex {edition: edition, name: word}) WHERE first <= i.first < high RETURN i.gaps ORDER BY i.first
} AS gaps"""

_PASSAGES = """
MATCH (d:Dataset {name: $dataset})
WITH d.edition AS edition
UNWIND $positions AS position
CALL (edition, position) {
  MATCH (p:CorpusPassage) USING INDEX p:CorpusPassage(edition, stop)
  WHERE p.edition = edition AND p.stop > position
  RETURN p ORDER BY p.edition, p.stop LIMIT 1
}
WITH DISTINCT p
RETURN p.start, p.stop, p.year, p.title, p.text"""

_ALIKE = """
MATCH (d:Dataset {name: $dataset})
MATCH (i:CorpusIndex {edition: d.edition})
WHERE i.name STARTS WITH left($word, 1) AND i.first = 0 AND abs(size(i.name) - size($word)) <= 2
WITH i ORDER BY i.frequency DESC, i.name
RETURN collect(i.name) AS words"""

_VECTORS = """
MATCH (d:Dataset {name: $dataset})
MATCH (u:Usage {name: $word}) WHERE u.edition = d.edition
RETURN u.decade, u.vector"""

# vector.similarity.cosine gives (1 + cos) / 2.
_COSINES = """
MATCH (d:Dataset {name: $dataset})
UNWIND $words AS word
MATCH (u:Usage {name: word, decade: $decade})
USING INDEX u:Usage(name, decade)
WHERE u.edition = d.edition
RETURN collect([word, 2 * vector.similarity.cosine(u.vector, $direction) - 1, u.frequency]) AS cosines"""

_POSITIONS_AT_ONCE = 50_000


class Entry(NamedTuple):
    """What the index says of a word."""

    word: str
    counts: Sequence[int]
    """Its uses in each period."""
    frequency: float
    """Its share of the whole corpus."""
    is_common: bool
    is_name: bool
    """Whether it is often capitalised and has no vector. German's nouns have vectors."""

    def uses_in(self, period: int) -> range:
        """The numbers of its uses in a period, which is given by its place among the dataset's."""
        before = sum(self.counts[:period])
        return range(before, before + self.counts[period])


def entries(snapshot: Snapshot, dataset: Dataset, words: Iterable[str]) -> dict[str, Entry]:
    """The entries of those words that the texts have."""
    return {row[0]: Entry(*row) for row in snapshot.read(_ENTRIES, dataset=dataset.name, words=list(words))[0][0]}


def not_in_texts(snapshot: Snapshot, dataset: Dataset, word: str) -> NotFoundError:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    message = f'"{word}" does not occur in the texts of {dataset.name}.'
    alike = snapshot.read(_ALIKE, dataset=dataset.name, word=word)[0][0]
    if near := process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=1 if len(word) < 4 else 2):
        message += f' Did you mean "{near[0]}"?'
    return NotFoundError(message)


def positions(snapshot: Snapshot, dataset: Dataset, wanted: Sequence[tuple[str, range]]) -> list[Ints]:
    """The positions of a range of each word's uses."""
    ranges = [[word, uses.start, uses.stop] for word, uses in wanted]
    found = []
    for (_, uses), (first, nodes) in zip(
        wanted, snapshot.read(_GAPS, dataset=dataset.name, ranges=ranges), strict=True
    ):
        decoded = [np.fromstring(gaps, np.int64, sep=" ").cumsum() for gaps in nodes]
        found.append(np.concatenate([np.empty(0, np.int64), *decoded])[uses.start - first : uses.stop - first])
    return found


def passages_at(snapshot: Snapshot, dataset: Dataset, places: Ints) -> list[Passage]:
    """The passages that hold some positions, in order."""
    found: dict[int, Passage] = {}
    for start in range(0, len(places), _POSITIONS_AT_ONCE):
        rows = snapshot.read(
            _PASSAGES, dataset=dataset.name, positions=places[start : start + _POSITIONS_AT_ONCE].tolist()
        )
        found.update((row[0], Passage(*row)) for row in rows)
    return sorted(found.values())


def vectors_of(snapshot: Snapshot, dataset: Dataset, word: str) -> dict[int, Floats]:
    """A word's vector in each period in which it has one."""
    return {decade: np.array(vector) for decade, vector in snapshot.read(_VECTORS, dataset=dataset.name, word=word)}


def cosines_with(
    snapshot: Snapshot, dataset: Dataset, decade: int, words: Iterable[str], direction: Floats
) -> dict[str, tuple[float, float]]:
    """The cosine with a direction, and the frequency, of those words that have a vector in a period."""
    rows = snapshot.read(_COSINES, dataset=dataset.name, decade=decade, words=list(words), direction=direction.tolist())
    return {word: (cosine, frequency) for word, cosine, frequency in rows[0][0]}
