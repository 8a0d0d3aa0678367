"""What a large load works out at its end, so that the first questions about the whole dataset do not wait for it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from lexgraph.errors import LexgraphError
from lexgraph.graph.catalogue import Catalogue
from lexgraph.graph.connection import Graph
from lexgraph.model.datasets import Dataset
from lexgraph.progress import say
from lexgraph.queries.snapshot import Snapshot

if TYPE_CHECKING:
    from lexgraph.model.spaces import Space

FEWEST_NODES = 100_000
"""In a smaller dataset, the first question itself takes only seconds."""


def prepare(graph: Graph, dataset: Dataset, spaces: Sequence[Space]) -> None:
    """`spaces` are the dataset's vectors, if it has any."""
    if dataset.nodes < FEWEST_NODES or dataset.control:
        return
    snapshot = Snapshot(graph, Catalogue((dataset,)))
    # If the data allow no answer, it is for the question to say so.
    with suppress(LexgraphError):
        if spaces:
            _prepare_vectors(snapshot, dataset, spaces)
        elif dataset.concepts:
            say(f"{dataset.name} is loaded. Preparing `models --all`, `flows` and `predict`. Ctrl-C is safe.")
            _prepare_thesaurus(snapshot, dataset)


def _prepare_vectors(snapshot: Snapshot, dataset: Dataset, spaces: Sequence[Space]) -> None:
    from lexgraph.topics.neighbours.aligning import Aligner

    aligner = Aligner(snapshot, dataset, dataset.decades[-1], spaces)
    for decade in dataset.decades[:-1]:
        aligner.product(decade)


def _prepare_thesaurus(snapshot: Snapshot, dataset: Dataset) -> None:
    from lexgraph.analysis.prediction.holdout import FOLDS
    from lexgraph.queries.whole_thesaurus import WholeThesaurus
    from lexgraph.topics.flows.reading import steps_and_lives
    from lexgraph.topics.prediction.fits import forecast_fit, sense_table
    from lexgraph.topics.senses.scoring import score_thesaurus

    whole = WholeThesaurus(snapshot, dataset)
    score_thesaurus(whole)
    steps_and_lives(snapshot, whole)
    table = sense_table(whole)
    for fold in range(FOLDS):
        forecast_fit(whole, table, fold)
