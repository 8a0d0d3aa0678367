"""The rows of `change` for the whole lexicon."""

import math

import numpy as np

from lexgraph.analysis.ranking import Turnover, percentiles, shared_rows
from lexgraph.errors import LexgraphError
from lexgraph.model.datasets import Measure
from lexgraph.output.answer import ColumnRows
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.spaces import space_of, vocabulary_of

MOST_NEIGHBOURS = 1_000


def ranking(snapshot: Snapshot, measure: Measure, first: int, last: int) -> ColumnRows:
    """Every word of both decades that has any neighbour, most changed first."""
    if measure.k > MOST_NEIGHBOURS:
        raise LexgraphError(f"For the whole lexicon, k is at most {MOST_NEIGHBOURS:,}.")
    before, after = (vocabulary_of(snapshot, measure.dataset, decade) for decade in (first, last))
    shared = shared_rows(before.words, after.words)
    if measure.is_stored:
        lists = [decade.nearest[rows, : measure.k] for decade, rows in zip((before, after), shared, strict=True)]
    else:
        from lexgraph.analysis.knn import nearest

        spaces = (space_of(snapshot, measure.dataset, decade) for decade in (first, last))
        lists = [
            nearest(space.vectors, measure.k, of=rows, among=space.tagged(measure.tags)).rows
            for space, rows in zip(spaces, shared, strict=True)
        ]
    turnover = Turnover(lists[0], lists[1], shared)
    early, late = (rows.tolist() for rows in shared)
    places = np.array([before.places[row] if before.frequencies[row] else -1 for row in early], int)
    standings = percentiles(turnover.rate, places).tolist()
    old, new = (np.array(decade.words, object) for decade in (before, after))
    order = np.argsort(-turnover.rate, kind="stable")[: np.count_nonzero(~np.isnan(turnover.rate))]
    return ColumnRows(
        order.tolist(),
        [
            lambda n: before.words[early[n]],
            turnover.rate.tolist().__getitem__,
            lambda n: new[turnover.gained(n)].tolist(),
            lambda n: old[turnover.lost(n)].tolist(),
            lambda n: None if math.isnan(standings[n]) else standings[n],
            turnover.coverage.tolist().__getitem__,
            lambda n: before.frequencies[early[n]],
            lambda n: after.frequencies[late[n]],
            lambda _: first,
            lambda _: last,
        ],
    )
