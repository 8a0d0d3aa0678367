"""One word's usages, neighbours and similarities. Nothing here needs numpy."""

from collections.abc import Sequence

from lexgraph.errors import NotFoundError
from lexgraph.graph.connection import Graph
from lexgraph.notation.dates import show_year
from lexgraph.notation.decades import describe_decades
from lexgraph.queries.words import folded, spelling
from lexgraph.records.datasets import Dataset
from lexgraph.records.usages import Neighbour, Usage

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


def usages_of(graph: Graph, dataset: Dataset, word: str) -> dict[int, Usage]:
    """A word's usage in each decade that has it. Letter case is forgiven; an unknown word raises NotFoundError."""
    usages = [Usage(*row) for row in graph.read(_USAGES, dataset=dataset.name, word=folded(word))]
    name = spelling(graph, dataset, word, {usage.word for usage in usages})
    return {usage.decade: usage for usage in usages if usage.word == name}


def usage_in(usages: dict[int, Usage], decade: int, dataset: Dataset) -> Usage:
    if decade not in usages:
        word, present = next(iter(usages.values())).word, describe_decades(list(usages), dataset.decades)
        raise NotFoundError(f'"{word}" has no vector in {show_year(decade)} in {dataset.name}. It has one {present}.')
    return usages[decade]


def neighbours_of(graph: Graph, dataset: Dataset, usage: Usage, k: int, tags: Sequence[str] = ()) -> list[Neighbour]:
    """The k nearest words, of the given tags or of any. Stored edges answer where they can, else an exact scan."""
    where = {"dataset": dataset.name, "word": usage.word, "decade": usage.decade}
    if k <= dataset.top:
        stored = [Neighbour(*row) for row in graph.read(_STORED, **where, k=dataset.top if tags else k)]
        stored = [neighbour for neighbour in stored if not tags or neighbour.pos in tags]
        if len(stored) >= k:
            return stored[:k]
    return [Neighbour(*row) for row in graph.read(_SCANNED, **where, k=k, tags=list(tags))]


def cosines(graph: Graph, dataset: Dataset, first: str, second: str) -> dict[int, float]:
    return {row[0]: row[1] for row in graph.read(_COSINES, dataset=dataset.name, first=first, second=second)}


def count_absent(graph: Graph, dataset: Dataset, words: dict[int, list[str]]) -> int:
    """How many of each decade's words have no vector in it."""
    usages = [(word, decade) for decade, listed in words.items() for word in listed]
    return len(usages) - int(graph.read(_PRESENT, dataset=dataset.name, usages=usages)[0][0])


def peer_neighbours(
    graph: Graph, dataset: Dataset, usage: Usage, end: int, k: int, within: int
) -> list[tuple[list[int], list[int]]]:
    """For each word of like frequency to a usage, the numbers of its neighbours then and in a later decade."""
    span = {"start": usage.decade, "end": end, "place": usage.place, "within": within}
    return list(graph.read(_PEERS, dataset=dataset.name, k=k, **span)[0][0])
