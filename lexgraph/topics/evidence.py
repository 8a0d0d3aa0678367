"""A corpus's own sentences."""

from lexgraph.output.answer import Answer
from lexgraph.queries.snapshot import Snapshot


def concordance(snapshot: Snapshot) -> Answer:
    raise NotImplementedError


def collocates(snapshot: Snapshot) -> Answer:
    raise NotImplementedError
