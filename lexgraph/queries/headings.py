"""The headings of chosen concepts."""

from collections.abc import Iterable

from lexgraph.graph.connection import Graph
from lexgraph.records.datasets import Dataset

_OF_CODES = """
MATCH (d:Dataset {name: $dataset})
UNWIND $codes AS code
MATCH (c:Concept {code: code})
USING INDEX c:Concept(code)
WHERE c.edition = d.edition AND c.heading IS NOT NULL
RETURN collect([c.code, c.heading]) AS headings"""


def headings_of(graph: Graph, dataset: Dataset, codes: Iterable[str]) -> dict[str, str]:
    return dict(graph.read(_OF_CODES, dataset=dataset.name, codes=list(codes))[0][0])
