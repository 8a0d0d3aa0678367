"""From concepts to words."""

from lexgraph.api.base import Subject


class Concepts(Subject):
    pass
