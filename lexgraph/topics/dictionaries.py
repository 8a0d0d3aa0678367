"""Loading a dictionary."""

from lexgraph.graph.connection import Graph
from lexgraph.output.answer import Answer


def load_dictionary(graph: Graph) -> Answer:
    raise NotImplementedError
