"""How fast words' meanings changed: for a few words, decade by decade, or for the whole lexicon."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from lexgraph.analysis.change import PEERS, compare_neighbours, percentile, rate_of_change
from lexgraph.api.base import DatasetChoice, Subject, answers, listed
from lexgraph.api.vectors import competitors
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.notation.decades import describe_decades, ends_among
from lexgraph.output.answer import Answer
from lexgraph.output.series import ChangeSeries
from lexgraph.queries.usages import count_absent, neighbours_of, peer_neighbours, usage_in, usages_of
from lexgraph.records.usages import Measure, Usage

_COLUMNS = ("word", "rate", "gained", "lost", "percentile", "coverage", "frequency_from", "frequency_to", "from", "to")
_SHOWN = ("word", "rate", "percentile", "coverage", "frequency_from", "gained", "lost")
_SHOWN_IN_SERIES = ("word", "from", "to", "rate", "cumulative", *_SHOWN[2:])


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
        measure = Measure(vectors, int(k), tags)
        first, last = ends_among(start, end, vectors.decades, vectors.name)
        title = f"Change from {first} to {last}, by {k} neighbours" + f" ({', '.join(tags)})" * bool(tags)
        if series and not asked:
            raise LexgraphError("--series follows the words that you name. Name one or more.")
        if not words:
            from lexgraph.api.change_ranking import ranking

            answer = Answer(
                title, _COLUMNS, ranking(self._graph, measure, first, last), notes, shown=_SHOWN, most_shown=25
            )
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

    def _nearest(self, measure: Measure, usage: Usage) -> list[str]:
        found = neighbours_of(self._graph, measure.dataset, usage, measure.k, measure.tags)
        if not found:
            raise NotFoundError(f"No other word is tagged {' or '.join(measure.tags)} in {usage.decade}.")
        return [neighbour.word for neighbour in found]

    def _row(self, measure: Measure, pair: list[Usage], nearest: list[list[str]]) -> tuple[Any, ...]:
        (before, after), change = pair, compare_neighbours(*nearest)
        elsewhere = {before.decade: change.gained, after.decade: change.lost}
        coverage = 1 - count_absent(self._graph, measure.dataset, elsewhere) / len({*nearest[0], *nearest[1]})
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

    def _series(self, measure: Measure, word: str, first: int, last: int, notes: list[str]) -> list[tuple[Any, ...]]:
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
