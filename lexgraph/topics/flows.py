"""Which domains lend words to which."""

from lexgraph.graph.connection import Graph
from lexgraph.output.answer import Answer
from lexgraph.queries.snapshot import Snapshot


def flows(snapshot: Snapshot) -> Answer:
    raise NotImplementedError


def export_flows(graph: Graph) -> Answer:
    raise NotImplementedError
