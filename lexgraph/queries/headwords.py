"""The words of a dataset of senses."""

from lexgraph.graph.connection import Graph
from lexgraph.model.datasets import Dataset

_HEADWORDS = """
MATCH (s:Sense {edition: $edition})
RETURN DISTINCT s.word AS word ORDER BY word"""


def headwords(graph: Graph, dataset: Dataset) -> list[str]:
    """Every word that has a sense, dated or not."""
    return [word for (word,) in graph.run(_HEADWORDS, {"edition": dataset.edition}, list)]
