"""Neo4j Browser, and other clients of the same graph."""

from lexgraph.api.base import Subject


class Browser(Subject):
    pass
