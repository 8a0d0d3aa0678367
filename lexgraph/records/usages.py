"""A word in one decade, and its neighbours there."""

from typing import NamedTuple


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
