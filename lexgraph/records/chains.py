"""A sense's place on a path."""

from typing import NamedTuple

from lexgraph.records.senses import Sense


class Link(NamedTuple):
    """A sense, the sense that it extends, and the cost of that step. The first year's senses extend none."""

    sense: Sense
    parent: Sense | None = None
    distance: float | None = None
