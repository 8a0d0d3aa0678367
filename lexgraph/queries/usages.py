"""One word's usages, neighbours and similarities. Nothing here needs numpy."""

from collections.abc import Iterable, Sequence

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.codes import matching_pos
from lexgraph.model.datasets import Dataset, Neighbour, Usage
from lexgraph.model.decades import describe_periods, period_label
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.words import folded, spelling

_USAGES = """
MATCH (d:Dataset {name: $dataset})
MATCH (w:Word {folded: $word})-[:USED_AS]->(u:Usage)
USING INDEX w:Word(folded)
WHERE u.edition = d.edition
RETURN u.name, u.decade, u.pos, u.frequency, u.place ORDER BY u.decade"""

# The match with `nearest` leaves out any SIMILAR edge that a user has drawn.
_STORED = """
MATCH (d:Dataset {name: $dataset})
MATCH (u:Usage {name: $word, decade: $decade, edition: d.edition})
USING INDEX u:Usage(name, decade)
WITH u, u.nearest AS nearest
MATCH (u)-[s:SIMILAR]->(v) WHERE s.rank <= $k AND v.number = nearest[s.rank - 1]
RETURN v.name, s.cosine, v.pos, v.frequency ORDER BY s.rank"""

# vector.similarity.cosine gives (1 + cos) / 2.
_SCANNED = """
MATCH (d:Dataset {name: $dataset})
MATCH (u:Usage {name: $word, decade: $decade, edition: d.edition})
USING INDEX u:Usage(name, decade)
WITH u, u.vector AS vector, d.edition AS edition
MATCH (v:Usage {edition: edition, decade: $decade})
USING INDEX v:Usage(edition, decade, place)
WHERE v.place >= 0 AND v <> u AND (size($tags) = 0 OR v.pos IN $tags)
WITH v, 2 * vector.similarity.cosine(vector, v.vector) - 1 AS cosine
ORDER BY cosine DESC, v.name LIMIT $k
RETURN v.name, cosine, v.pos, v.frequency"""

_COSINES = """
MATCH (d:Dataset {name: $dataset})
UNWIND d.decades AS decade
MATCH (a:Usage {name: $first, decade: decade, edition: d.edition})
USING INDEX a:Usage(name, decade)
MATCH (b:Usage {name: $second, decade: decade, edition: d.edition})
USING INDEX b:Usage(name, decade)
RETURN decade, 2 * vector.similarity.cosine(a.vector, b.vector) - 1 AS cosine ORDER BY decade"""

_PRESENT = """
MATCH (d:Dataset {name: $dataset})
UNWIND $usages AS usage
MATCH (u:Usage {name: usage[0], decade: usage[1], edition: d.edition})
USING INDEX u:Usage(name, decade)
RETURN count(u) AS present"""

_PEERS = """
MATCH (d:Dataset {name: $dataset})
MATCH (a:Usage {edition: d.edition, decade: $start})
USING INDEX a:Usage(edition, decade, place)
WHERE $place - $within <= a.place <= $place + $within AND a.place <> $place AND a.frequency IS NOT NULL
MATCH (b:Usage {name: a.name, decade: $end, edition: d.edition})
USING INDEX b:Usage(name, decade)
RETURN collect([a.nearest[..$k], b.nearest[..$k]]) AS peers"""


def usages_of(snapshot: Snapshot, dataset: Dataset, word: str) -> dict[int, Usage]:
    """A word's usage in each decade that has it. Letter case is forgiven; an unknown word raises NotFoundError."""
    usages = [Usage(*row) for row in snapshot.read(_USAGES, dataset=dataset.name, word=folded(word))]
    name = spelling(snapshot, dataset, word, {usage.word for usage in usages})
    return {usage.decade: usage for usage in usages if usage.word == name}


def usage_in(usages: dict[int, Usage], decade: int, dataset: Dataset) -> Usage:
    if decade not in usages:
        word, present = next(iter(usages.values())).word, describe_periods(dataset, list(usages))
        absent = period_label(dataset, decade)
        raise NotFoundError(f'"{word}" has no vector in {absent} in {dataset.name}. It has one {present}.')
    return usages[decade]


def neighbours_of(
    snapshot: Snapshot, dataset: Dataset, usage: Usage, k: int, tags: Sequence[str] = ()
) -> list[Neighbour]:
    """The k nearest words, of the given tags or of any. Stored edges answer where they can, else an exact scan."""
    where = {"dataset": dataset.name, "word": usage.word, "decade": usage.decade}
    if k <= dataset.top:
        stored = [Neighbour(*row) for row in snapshot.read(_STORED, **where, k=dataset.top if tags else k)]
        stored = [neighbour for neighbour in stored if not tags or neighbour.pos in tags]
        if len(stored) >= k:
            return stored[:k]
    return [Neighbour(*row) for row in snapshot.read(_SCANNED, **where, k=k, tags=list(tags))]


def cosines(snapshot: Snapshot, dataset: Dataset, first: str, second: str) -> dict[int, float]:
    return {row[0]: row[1] for row in snapshot.read(_COSINES, dataset=dataset.name, first=first, second=second)}


def count_absent(snapshot: Snapshot, dataset: Dataset, words: dict[int, list[str]]) -> int:
    """How many of each decade's words have no vector in it."""
    usages = [(word, decade) for decade, listed in words.items() for word in listed]
    return len(usages) - int(snapshot.read(_PRESENT, dataset=dataset.name, usages=usages)[0][0])


def peer_neighbours(
    snapshot: Snapshot, dataset: Dataset, usage: Usage, end: int, k: int, within: int
) -> list[tuple[list[int], list[int]]]:
    """For each word of like frequency to a usage, the numbers of its neighbours then and in a later decade."""
    span = {"start": usage.decade, "end": end, "place": usage.place, "within": within}
    return list(snapshot.read(_PEERS, dataset=dataset.name, k=k, **span)[0][0])


MOST_NEIGHBOURS = 1_000_000

_TAGGED = """
MATCH (d:Dataset {name: $dataset})
MATCH (u:Usage {edition: d.edition, decade: $decade})
USING INDEX u:Usage(edition, decade, place)
WHERE u.place >= 0 AND u.pos IN $tags
WITH u LIMIT $enough
RETURN count(u) AS tagged"""


def competitors(dataset: Dataset, k: int, pos: str | None) -> tuple[list[str], list[str]]:
    """Check a choice of neighbours. Gives the tags that compete, none meaning all, and any note."""
    if not 1 <= k <= MOST_NEIGHBOURS:
        raise LexgraphError(f"k is the number of neighbours, from 1 to {MOST_NEIGHBOURS:,}.")
    if not pos:
        return [], []
    if not dataset.tags:
        return [], [f'{dataset.name} has no part-of-speech tags, so all words compete, not only "{pos}".']
    if tags := matching_pos(pos, dataset.tags):
        return tags, []
    raise NotFoundError(f'{dataset.name} has no tag "{pos}". It has: {", ".join(dataset.tags)}.')


def count_competitors(
    snapshot: Snapshot, dataset: Dataset, decades: Iterable[int], tags: Sequence[str], enough: int
) -> dict[int, int]:
    """The number of words in each decade or, given tags, of those that have one, counted no further than `enough`."""
    if not tags:
        return {decade: dataset.sizes[dataset.decades.index(decade)] for decade in decades}
    return {
        decade: snapshot.read(_TAGGED, dataset=dataset.name, decade=decade, tags=list(tags), enough=enough)[0][0]
        for decade in decades
    }


_ANCHORS = """
MATCH (d:Dataset {name: $dataset})
UNWIND range(0, $count - 1) AS i
MATCH (u:Usage {edition: d.edition, decade: $decade, place: i * $size / $count})
USING INDEX u:Usage(edition, decade, place)
RETURN collect(u.name) AS words"""


def sampled_words(snapshot: Snapshot, dataset: Dataset, decade: int, count: int) -> list[str]:
    """Words spread evenly through a decade's order of frequency, or all of them if it has no more."""
    size = dataset.sizes[dataset.decades.index(decade)]
    return list(snapshot.read(_ANCHORS, dataset=dataset.name, decade=decade, size=size, count=min(count, size))[0][0])
