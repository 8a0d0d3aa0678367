"""What a load stored of each word's change: a corpus's shuffle test, or the rate at each step. No numpy is needed."""

from collections.abc import Iterable, Sequence
from typing import Any

from lexgraph.model.changes import UNKNOWN, ShuffleTest
from lexgraph.model.datasets import Dataset
from lexgraph.queries.snapshot import Snapshot

_DECADE = """
MATCH (d:Dataset {name: $dataset})
MATCH (u:Usage {edition: d.edition, decade: $decade})
USING INDEX u:Usage(edition, decade, place)
WHERE u.place >= 0"""
_NAMED = """
MATCH (d:Dataset {name: $dataset})
UNWIND $words AS word
MATCH (u:Usage {name: word, decade: $decade, edition: d.edition})
USING INDEX u:Usage(name, decade)"""

_TEST = """
RETURN collect([u.name, u.distance[$i], u.shuffled[$i], u.band[$i], u.p[$i], u.q[$i], u.turn[$i]]) AS tests"""
_STEPS = "\nRETURN collect([u.name, u.steps[$i..]]) AS steps"
_SHUFFLED = "\nWITH u ORDER BY u.number\nRETURN collect([u.name, u.shuffled_vector]) AS vectors"
_NEAREST = "\nRETURN collect([u.name, u.nearest[..$k]]) AS neighbours"

_AT_PLACES = """
MATCH (d:Dataset {name: $dataset})
UNWIND $places AS place
MATCH (a:Usage {edition: d.edition, decade: $start, place: place})
USING INDEX a:Usage(edition, decade, place)
MATCH (b:Usage {name: a.name, decade: $end, edition: d.edition})
USING INDEX b:Usage(name, decade)
RETURN collect([a.name, a.nearest[..$k], b.nearest[..$k]]) AS neighbours"""


def tests_between(
    snapshot: Snapshot, dataset: Dataset, first: int, last: int, words: Iterable[str] | None = None
) -> dict[str, ShuffleTest]:
    """The test of every word that two periods of a corpus have, or of the given words. Either may be the earlier."""
    rows = _read(snapshot, dataset, _TEST, max(first, last), words, i=dataset.decades.index(min(first, last)))
    return {word: ShuffleTest(*test) for word, *test in rows if test[0] != UNKNOWN}


def shuffled_vectors(snapshot: Snapshot, dataset: Dataset, decade: int) -> dict[str, str]:
    """A corpus's packed vectors after one shuffle of its dates, in alphabetical order."""
    return dict(_read(snapshot, dataset, _SHUFFLED, decade, None))


def stored_steps(
    snapshot: Snapshot, dataset: Dataset, first: int, last: int, words: Iterable[str]
) -> dict[str, list[float]]:
    """For those of the words that the last decade has, the rate at each step since the first."""
    return dict(_read(snapshot, dataset, _STEPS, last, words, i=dataset.decades.index(first)))


def numbered_neighbours(
    snapshot: Snapshot, dataset: Dataset, decade: int, words: Iterable[str], k: int
) -> dict[str, list[int]]:
    """The numbers of the k neighbours of those of the words that a decade has."""
    return dict(_read(snapshot, dataset, _NEAREST, decade, words, k=k))


def neighbours_at(
    snapshot: Snapshot, dataset: Dataset, places: Sequence[int], start: int, end: int, k: int
) -> list[tuple[str, list[int], list[int]]]:
    """The words at some places of one decade, each with the numbers of its neighbours then and in another."""
    return list(snapshot.read(_AT_PLACES, dataset=dataset.name, places=list(places), start=start, end=end, k=k)[0][0])


def _read(
    snapshot: Snapshot, dataset: Dataset, returning: str, decade: int, words: Iterable[str] | None, **parameters: int
) -> list[Any]:
    where = {"dataset": dataset.name, "decade": decade, **parameters}
    if words is None:
        return list(snapshot.read(_DECADE + returning, **where)[0][0])
    return list(snapshot.read(_NAMED + returning, words=list(words), **where)[0][0])
