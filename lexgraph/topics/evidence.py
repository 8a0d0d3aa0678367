"""A corpus's own sentences."""

from typing import NamedTuple

from lexgraph.model.datasets import Dataset
from lexgraph.output.answer import Answer
from lexgraph.queries.snapshot import Snapshot


class Use(NamedTuple):
    """A word in its context. `left + word + right` is the text as it is written."""

    year: int
    text: str
    left: str
    word: str
    right: str


def typical_use(snapshot: Snapshot, dataset: Dataset, word: str, decade: int, other: int) -> Use | None:
    """The sentence that best shows a word's meaning in one period as against another, if the dataset has texts."""
    return None


def concordance(snapshot: Snapshot) -> Answer:
    raise NotImplementedError


def collocates(snapshot: Snapshot) -> Answer:
    raise NotImplementedError
