"""How fast words' meanings changed: for a few words, decade by decade, or for the whole lexicon."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from lexgraph.analysis.change import PEERS, compare_neighbours, percentile, rate_of_change
from lexgraph.api.base import DatasetChoice, Subject, answers, listed
from lexgraph.api.vectors import competitors
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.notation.decades import describe_decades, ends_among
from lexgraph.output.answer import Answer
from lexgraph.output.series import ChangeSeries
from lexgraph.queries.usages import neighbours_of, peer_neighbours, present_in_both, usage_in, usages_of
from lexgraph.records.choices import STORED_NEIGHBOURS
from lexgraph.records.datasets import Dataset
from lexgraph.records.usages import Usage

MOST_NEIGHBOURS_OF_ALL = 1_000

_COLUMNS = ("word", "rate", "gained", "lost", "percentile", "coverage", "frequency_from", "frequency_to", "from", "to")
_SHOWN = ("word", "rate", "percentile", "coverage", "frequency_from", "gained", "lost")
_SHOWN_IN_SERIES = ("word", "from", "to", "rate", "cumulative", *_SHOWN[2:])


class _Measure(NamedTuple):
    dataset: Dataset
    k: int
    tags: list[str]

    @property
    def is_stored(self) -> bool:
        """Whether each usage's `nearest` list holds the neighbours that are asked for."""
        return self.k <= STORED_NEIGHBOURS and not self.tags


class Changes(Subject):
    @answers
    def change(
        self,
        *words: str | Iterable[str],
        start: int | None = None,
        end: int | None = None,
        k: int = 100,
        pos: str | None = None,
        series: bool = False,
        dataset: DatasetChoice = None,
    ) -> Answer:
        """The Jaccard distance between a word's k neighbours in two decades, by default the first and last.

        With no word, the whole lexicon is ranked, most changed first. With `series`, each decade is set
        against the one before it, and `cumulative` against the first.
        """
        vectors, asked = self._dataset("vectors", dataset), listed(words)
        tags, notes = competitors(vectors, k, pos)
        measure = _Measure(vectors, int(k), tags)
        first, last = ends_among(start, end, vectors.decades, vectors.name)
        title = f"Change from {first} to {last}, by {k} neighbours" + f" ({', '.join(tags)})" * bool(tags)
        if series and not asked:
            raise LexgraphError("--series follows the words that you name. Name one or more.")
        if not words:
            answer = Answer(title, _COLUMNS, self._ranking(measure, first, last), notes, shown=_SHOWN, most_shown=25)
            sizes = dict(zip(vectors.decades, vectors.sizes, strict=True))
            notes.append(f"{len(answer):,} words are in both decades, of {sizes[first]:,} and {sizes[last]:,}.")
        elif series:
            rows = [row for word in asked for row in self._series(measure, word, first, last, notes)]
            answer = ChangeSeries(title, (*_COLUMNS, "cumulative"), rows, notes, shown=_SHOWN_IN_SERIES)
        else:
            rows = []
            for word in asked:
                usages = usages_of(self._graph, vectors, word)
                pair = [usage_in(usages, decade, vectors) for decade in (first, last)]
                rows.append(self._row(measure, pair, [self._nearest(measure, usage) for usage in pair]))
            answer = Answer(title, _COLUMNS, rows, notes, shown=_SHOWN)
        if not vectors.has_frequencies:
            notes.append(f"{vectors.name} has no frequencies, so there is no percentile among words of like frequency.")
        elif words and not measure.is_stored:
            notes.append("For this k or --pos, only the ranking of the whole lexicon gives percentiles.")
        else:
            notes.append(
                "percentile: the share of words of like frequency that changed less. Rare words seem to change more."
            )
        notes.append("coverage: the share of the neighbours that have a vector in both decades.")
        return answer

    def _nearest(self, measure: _Measure, usage: Usage) -> list[str]:
        found = neighbours_of(self._graph, measure.dataset, usage, measure.k, measure.tags)
        if not found:
            raise NotFoundError(f"No other word is tagged {' or '.join(measure.tags)} in {usage.decade}.")
        return [neighbour.word for neighbour in found]

    def _row(self, measure: _Measure, pair: list[Usage], nearest: list[list[str]]) -> tuple[Any, ...]:
        (before, after), change = pair, compare_neighbours(*nearest)
        either = {*nearest[0], *nearest[1]}
        coverage = len(present_in_both(self._graph, measure.dataset, either, before.decade, after.decade)) / len(either)
        standing = None
        if before.frequency and measure.is_stored:
            peers = peer_neighbours(self._graph, measure.dataset, before, after.decade, measure.k, PEERS)
            if rates := [rate_of_change(*peer) for peer in peers]:
                standing = percentile(sum(rate < change.rate for rate in rates), rates.count(change.rate), len(rates))
        return (
            before.word,
            *change,
            standing,
            coverage,
            before.frequency,
            after.frequency,
            before.decade,
            after.decade,
        )

    def _series(self, measure: _Measure, word: str, first: int, last: int, notes: list[str]) -> list[tuple[Any, ...]]:
        usages = usages_of(self._graph, measure.dataset, word)
        span = sorted(
            (d for d in measure.dataset.decades if min(first, last) <= d <= max(first, last)), reverse=first > last
        )
        present = [usages[decade] for decade in span if decade in usages]
        if absent := [decade for decade in span if decade not in usages]:
            if len(present) < 2:
                usage_in(usages, absent[0], measure.dataset)
            when = describe_decades(sorted(absent), measure.dataset.decades)
            notes.append(f'"{present[0].word}" has no vector {when}.')
        nearest = [self._nearest(measure, usage) for usage in present]
        return [
            (*self._row(measure, list(pair), list(lists)), rate_of_change(nearest[0], lists[1]))
            for pair, lists in zip(pairwise(present), pairwise(nearest), strict=True)
        ]

    def _ranking(self, measure: _Measure, first: int, last: int) -> list[tuple[Any, ...]]:
        import numpy as np

        from lexgraph.analysis.ranking import Turnover, percentiles, shared_rows
        from lexgraph.queries.spaces import neighbourhoods_of, space_of

        if measure.k > MOST_NEIGHBOURS_OF_ALL:
            raise LexgraphError(f"For the whole lexicon, k is at most {MOST_NEIGHBOURS_OF_ALL:,}.")
        decades = [neighbourhoods_of(self._graph, measure.dataset, decade) for decade in (first, last)]
        names = [[usage.word for usage in decade.usages] for decade in decades]
        shared = shared_rows(*names)
        if measure.is_stored:
            lists = [decade.nearest[rows, : measure.k] for decade, rows in zip(decades, shared, strict=True)]
        else:
            from lexgraph.analysis.knn import nearest

            spaces = (space_of(self._graph, measure.dataset, decade) for decade in (first, last))
            lists = [
                nearest(space.vectors, measure.k, of=rows, among=space.tagged(measure.tags)).rows
                for space, rows in zip(spaces, shared, strict=True)
            ]
        turnover = Turnover(lists[0], lists[1], shared)
        before, after = ([d.usages[row] for row in rows.tolist()] for d, rows in zip(decades, shared, strict=True))
        standings = percentiles(
            turnover.rate, np.array([usage.place if usage.frequency else -1 for usage in before], int)
        )
        scores = turnover.rate.tolist(), turnover.gained(names[1]), turnover.lost(names[0])
        rows = [
            (
                a.word,
                rate,
                gained,
                lost,
                None if standing != standing else standing,
                coverage,
                a.frequency,
                b.frequency,
                first,
                last,
            )
            for a, b, rate, gained, lost, standing, coverage in zip(
                before, after, *scores, standings.tolist(), turnover.coverage.tolist(), strict=True
            )
            if rate == rate
        ]
        return sorted(rows, key=lambda row: -row[1])
