"""The rows of `change`: for the whole lexicon, for one word, and for one word step by step."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from lexgraph.analysis.change import PEERS, compare_neighbours, percentile_among, rate_of_change
from lexgraph.errors import LexgraphError
from lexgraph.model.changes import Score, is_tested
from lexgraph.model.datasets import NeighbourCriteria, Usage
from lexgraph.model.decades import describe_periods
from lexgraph.output.answer import ColumnRows
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.usages import count_absent, neighbours_of, peer_neighbours, usage_in, usages_of
from lexgraph.topics.change.scores import Scoring, stored_rates

_OF_RATE = ("word", "rate", "gained", "lost", "percentile", "coverage", "frequency_from", "frequency_to", "from", "to")
_OF_SCORE = ("score", "turn", "p", "q", "distance", "noise", "band")
COLUMNS = (*_OF_RATE, *_OF_SCORE)
SERIES_COLUMNS = (*_OF_RATE, "cumulative", *_OF_SCORE, "cumulative_distance", "cumulative_noise", "cumulative_band")

_MOST_K_IN_RANKING = 1_000


def ranking(snapshot: Snapshot, measure: NeighbourCriteria, first: int, last: int) -> ColumnRows:
    """Every word of both periods that has any neighbour, by score, with those that changed significantly first."""
    import numpy as np

    from lexgraph.analysis.ranking import Turnover, percentiles, shared_rows
    from lexgraph.queries.spaces import space_of, vocabularies_to_compare

    if measure.k > _MOST_K_IN_RANKING:
        raise LexgraphError(f"For the whole lexicon, k is at most {_MOST_K_IN_RANKING:,}.")
    before, after = vocabularies_to_compare(snapshot, measure.dataset, first, last)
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
    words, rates = [before.words[row] for row in early], turnover.rate.tolist()
    places = np.array([before.places[row] if before.frequencies[row] else -1 for row in early], int)
    among_peers = percentiles(turnover.rate, places).tolist()

    scoring = Scoring(snapshot, measure, first, last)
    is_usual = measure.is_stored and measure.k == scoring.k
    scores, score_of = scoring.of_lexicon(
        dict(zip(words, rates, strict=True)) if is_usual else stored_rates(before, after, scoring.k),
        [before.places[row] for row in early] if first < last else [after.places[row] for row in late],
    )
    old, new = (np.array(decade.words, object) for decade in (before, after))
    order = np.argsort(-np.array(scores), kind="stable")
    if is_tested(measure.dataset):
        order = order[np.argsort([not score_of(words[n]).is_significant for n in order], kind="stable")]
    return ColumnRows(
        order[~np.isnan(turnover.rate[order])].tolist(),
        [
            words.__getitem__,
            rates.__getitem__,
            lambda n: new[turnover.gained(n)].tolist(),
            lambda n: old[turnover.lost(n)].tolist(),
            lambda n: None if math.isnan(among_peers[n]) else among_peers[n],
            turnover.coverage.tolist().__getitem__,
            lambda n: before.frequencies[early[n]],
            lambda n: after.frequencies[late[n]],
            lambda _: first,
            lambda _: last,
            scores.__getitem__,
            lambda n: score_of(words[n]).turn,
            lambda n: score_of(words[n]).p,
            lambda n: score_of(words[n]).q,
            lambda n: score_of(words[n]).distance,
            lambda n: score_of(words[n]).noise,
            lambda n: score_of(words[n]).band,
        ],
    )


def word_row(snapshot: Snapshot, measure: NeighbourCriteria, word: str, first: int, last: int) -> tuple[Any, ...]:
    usages = usages_of(snapshot, measure.dataset, word)
    pair = [usage_in(usages, decade, measure.dataset) for decade in (first, last)]
    (score,) = Scoring(snapshot, measure, first, last).of_word(usages, [(first, last)])
    nearest = [_nearest(snapshot, measure, usage) for usage in pair]
    return *_rate_cells(snapshot, measure, pair, nearest), *_score_cells(score)


def series_rows(
    snapshot: Snapshot, measure: NeighbourCriteria, word: str, span: list[int], notes: list[str]
) -> list[tuple[Any, ...]]:
    """A row for each step between the periods of `span` that have the word. Each has the turn of the whole series."""
    usages = usages_of(snapshot, measure.dataset, word)
    present = [decade for decade in span if decade in usages]
    if absent := [decade for decade in span if decade not in usages]:
        if len(present) < 2:
            usage_in(usages, absent[0], measure.dataset)
        notes.append(f'"{usages[present[0]].word}" has no vector {describe_periods(measure.dataset, sorted(absent))}.')
    nearest = {decade: _nearest(snapshot, measure, usages[decade]) for decade in present}
    steps, first = list(pairwise(present)), present[0]
    pairs = list(dict.fromkeys([*steps, *((first, decade) for decade in present[1:])]))
    scores = dict(zip(pairs, Scoring(snapshot, measure, first, present[-1]).of_word(usages, pairs), strict=True))
    return [
        (
            *_rate_cells(snapshot, measure, [usages[start], usages[end]], [nearest[start], nearest[end]]),
            rate_of_change(nearest[first], nearest[end]),
            *_score_cells(scores[start, end]._replace(turn=scores[first, present[-1]].turn)),
            scores[first, end].distance,
            scores[first, end].noise,
            scores[first, end].band,
        )
        for start, end in steps
    ]


def _score_cells(score: Score) -> tuple[Any, ...]:
    return tuple(getattr(score, column) for column in _OF_SCORE)


def _rate_cells(
    snapshot: Snapshot, measure: NeighbourCriteria, pair: Sequence[Usage], nearest: Sequence[list[str]]
) -> tuple[Any, ...]:
    """The cells for a word's usages in two periods, given the neighbours of each."""
    (before, after), found = pair, compare_neighbours(*nearest)
    elsewhere = {before.decade: found.gained, after.decade: found.lost}
    coverage = 1 - count_absent(snapshot, measure.dataset, elsewhere) / len({*nearest[0], *nearest[1]})
    among_peers = None
    if before.frequency and measure.is_stored:
        peers = peer_neighbours(snapshot, measure.dataset, before, after.decade, measure.k, PEERS)
        if rates := [rate_of_change(*peer) for peer in peers]:
            among_peers = percentile_among(found.rate, rates)
    return before.word, *found, among_peers, coverage, before.frequency, after.frequency, before.decade, after.decade


def _nearest(snapshot: Snapshot, measure: NeighbourCriteria, usage: Usage) -> list[str]:
    return [near.word for near in neighbours_of(snapshot, measure.dataset, usage, measure.k, measure.tags)]
