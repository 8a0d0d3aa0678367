"""A word in one decade, and its neighbours there."""

from typing import NamedTuple

from lexgraph.records.choices import STORED_NEIGHBOURS
from lexgraph.records.datasets import Dataset


class Usage(NamedTuple):
    word: str
    decade: int
    pos: str | None
    frequency: float | None
    place: int
    """Its place in the decade from the most frequent word, 0, or alphabetically where frequencies are unknown."""


class Neighbour(NamedTuple):
    word: str
    cosine: float
    pos: str | None = None
    frequency: float | None = None


class Measure(NamedTuple):
    """Which neighbours a rate of change compares: the k nearest of these tags, or of any."""

    dataset: Dataset
    k: int
    tags: list[str]

    @property
    def is_stored(self) -> bool:
        """Whether each usage's `nearest` list holds the neighbours that are asked for."""
        return self.k <= STORED_NEIGHBOURS and not self.tags
