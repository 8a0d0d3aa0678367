"""What a large load works out at its end, so that the first questions about the whole dataset do not wait for it."""

from contextlib import suppress

from lexgraph.errors import LexgraphError
from lexgraph.graph.catalogue import Catalogue
from lexgraph.graph.connection import Graph
from lexgraph.model.datasets import Dataset
from lexgraph.progress import say
from lexgraph.queries.snapshot import Snapshot

FEWEST_NODES = 100_000
"""In a smaller dataset, the first question itself takes only seconds."""


def prepare(graph: Graph, dataset: Dataset) -> None:
    if dataset.nodes < FEWEST_NODES or dataset.control or not (dataset.concepts or dataset.decades):
        return
    questions = "`neighbours --plot`" if dataset.decades else "`models --all` and `predict`"
    say(f"{dataset.name} is loaded. Preparing {questions}, which it is safe to stop with Ctrl-C...")
    # If the data allow no answer, it is for the question to say so.
    with suppress(LexgraphError):
        (_prepare_vectors if dataset.decades else _prepare_thesaurus)(Snapshot(graph, Catalogue((dataset,))), dataset)


def _prepare_vectors(snapshot: Snapshot, dataset: Dataset) -> None:
    from lexgraph.topics.neighbours.aligning import Aligner

    aligner = Aligner(snapshot, dataset, dataset.decades[-1])
    for decade in dataset.decades[:-1]:
        aligner.product(decade)


def _prepare_thesaurus(snapshot: Snapshot, dataset: Dataset) -> None:
    from lexgraph.analysis.prediction.holdout import FOLDS
    from lexgraph.queries.whole_thesaurus import WholeThesaurus
    from lexgraph.topics.prediction.fits import forecast_fit, sense_table
    from lexgraph.topics.senses.scoring import score_thesaurus

    whole = WholeThesaurus(snapshot, dataset)
    score_thesaurus(whole)
    table = sense_table(whole)
    for fold in range(FOLDS):
        forecast_fit(whole, table, fold)
