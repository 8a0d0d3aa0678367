"""What is known of a word's change beyond noise."""

from typing import NamedTuple

from lexgraph.model.datasets import Dataset

UNKNOWN = -1.0
"""Stands for a missing value in a stored list, which cannot hold null."""
SIGNIFICANT = 0.05


class ShuffleTest(NamedTuple):
    """One word between two periods of a corpus. The later usage stores each field as a list, by earlier period."""

    distance: float
    """The cosine distance between its two vectors."""
    shuffled: float
    """The distance that is typical when dates mean nothing."""
    band: float
    """The distance that noise alone exceeds one time in twenty."""
    p: float
    q: float
    """Both use the periods between too. They are UNKNOWN where either end has too few texts to shuffle."""
    turn: float
    """The place, among the dataset's periods, of the first one after the move; or UNKNOWN."""


class Score(NamedTuple):
    """The columns of `change` that set a word's change against its noise."""

    distance: float
    noise: float
    """The distance that is typical of noise alone."""
    band: float
    """The top of a figure's band of noise. Where there is no test, it is `noise`."""
    turn: int | None = None
    p: float | None = None
    q: float | None = None

    @property
    def score(self) -> float:
        return self.distance - self.noise

    @property
    def is_significant(self) -> bool:
        return self.q is not None and self.q < SIGNIFICANT


def is_tested(dataset: Dataset) -> bool:
    """Whether a dataset is a corpus that was stored with its test."""
    return "Usage.band" in dataset.properties
