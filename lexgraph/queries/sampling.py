"""An even sample of the lexicon, to set one word against without reading whole decades."""

from lexgraph.graph.connection import Graph
from lexgraph.records.datasets import Dataset

SAMPLE = 500

_SAMPLED = """
MATCH (d:Dataset {name: $dataset})
UNWIND range(0, $count - 1) AS i
MATCH (a:Usage {edition: d.edition, decade: $start, place: i * $size / $count})
USING INDEX a:Usage(edition, decade, place)
MATCH (b:Usage {name: a.name, decade: $end, edition: d.edition})
USING INDEX b:Usage(name, decade)
RETURN collect([a.nearest, b.nearest]) AS neighbours"""

_ANCHORS = """
MATCH (d:Dataset {name: $dataset})
UNWIND range(0, $count - 1) AS i
MATCH (u:Usage {edition: d.edition, decade: $decade, place: i * $size / $count})
USING INDEX u:Usage(edition, decade, place)
RETURN collect(u.name) AS words"""


def sampled_neighbours(graph: Graph, dataset: Dataset, start: int, end: int) -> list[tuple[list[int], list[int]]]:
    """For words spread evenly through a decade, the numbers of their neighbours then and in another."""
    spread = _spread(dataset, start, SAMPLE)
    return list(graph.read(_SAMPLED, dataset=dataset.name, start=start, end=end, **spread)[0][0])


def sampled_words(graph: Graph, dataset: Dataset, decade: int, count: int) -> list[str]:
    """Words spread evenly through a decade's order of frequency, or all of them if it has no more."""
    spread = _spread(dataset, decade, count)
    return list(graph.read(_ANCHORS, dataset=dataset.name, decade=decade, **spread)[0][0])


def _spread(dataset: Dataset, decade: int, count: int) -> dict[str, int]:
    size = dataset.sizes[dataset.decades.index(decade)]
    return {"size": size, "count": min(count, size)}
