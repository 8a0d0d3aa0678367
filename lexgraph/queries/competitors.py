"""How many words can be a word's neighbours."""

from collections.abc import Iterable, Sequence

from lexgraph.graph.connection import Graph
from lexgraph.records.datasets import Dataset

_TAGGED = """
MATCH (d:Dataset {name: $dataset})
MATCH (u:Usage {edition: d.edition, decade: $decade})
USING INDEX u:Usage(edition, decade, place)
WHERE u.place >= 0 AND u.pos IN $tags
WITH u LIMIT $enough
RETURN count(u) AS tagged"""


def count_competitors(
    graph: Graph, dataset: Dataset, decades: Iterable[int], tags: Sequence[str], enough: int
) -> dict[int, int]:
    """The number of words in each decade or, given tags, of those that have one, counted no further than `enough`."""
    if not tags:
        return {decade: dataset.sizes[dataset.decades.index(decade)] for decade in decades}
    return {
        decade: graph.read(_TAGGED, dataset=dataset.name, decade=decade, tags=list(tags), enough=enough)[0][0]
        for decade in decades
    }
