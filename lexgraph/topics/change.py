"""How fast meanings changed: the question `change`, for named words, decade by decade, or for the whole lexicon."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from lexgraph.analysis.change import (
    PEERS,
    USUAL_K,
    choose_k,
    compare_neighbours,
    percentile_among,
    rate_of_change,
    words_needed,
)
from lexgraph.errors import LexgraphError
from lexgraph.model.datasets import Dataset, NeighbourCriteria, Usage
from lexgraph.model.dates import show_year
from lexgraph.model.decades import decades_to_compare, describe_decades, show_decades, show_span
from lexgraph.output.answer import Answer, ColumnRows
from lexgraph.output.figures import PALETTE, Picture, Plottable, decade_line
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.usages import (
    competitors,
    count_absent,
    count_competitors,
    neighbours_of,
    peer_neighbours,
    usage_in,
    usages_of,
)
from lexgraph.queries.words import each_known, listed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMNS = ("word", "rate", "gained", "lost", "percentile", "coverage", "frequency_from", "frequency_to", "from", "to")
_SHOWN = ("word", "rate", "percentile", "coverage", "frequency_from", "gained", "lost")
_SHOWN_IN_SERIES = ("word", "from", "to", "rate", "cumulative", *_SHOWN[2:])
_MARKERS = "os^D"
_MOST_LINES = len(PALETTE) * len(_MARKERS)
_MOST_K_IN_RANKING = 1_000


def change(
    snapshot: Snapshot,
    *words: str | Iterable[str],
    start: int | None = None,
    end: int | None = None,
    k: int | None = None,
    pos: str | None = None,
    series: bool = False,
    dataset: DatasetChoice = None,
) -> Answer:
    """Measure the rate of change: the Jaccard distance between a word's neighbours in two decades.

    Args:
        *words: Words, or lists of words. An unknown one is left out, and named in the notes.
            With no word, the whole lexicon is ranked, most changed first.
        start: The first decade. It defaults to the dataset's first.
        end: The last decade. It defaults to the dataset's last.
        k: How many neighbours to compare. It defaults to 100, or fewer in a small vocabulary.
        pos: Only neighbours of this part of speech, such as "noun".
        series: Compare each decade with the one before it.
        dataset: The vectors, if not the default.

    Returns:
        A row for each `word`: `rate`, `gained`, `lost`, `percentile` (among words of like frequency), `coverage`,
        `frequency_from`, `frequency_to`, `from` and `to`. With `series`, a row for each step, which also has
        `cumulative`, the rate since the first decade; `.plot()` draws them.

    Raises:
        NotFoundError: The dataset or a decade is unknown, or none of the words has a vector in both decades.
        LexgraphError: The decades are the same or have too few words for `k`, or `series` has no word.

    Example:
        >>> (awe,) = lexicon.change("awe", start=1890, end=1990)
        >>> round(awe["rate"], 2), awe["gained"][:2]
        (0.68, ['awed', 'gape'])
    """
    vectors, asked = snapshot.dataset("vectors", dataset), listed(words)
    tags, notes = competitors(vectors, USUAL_K if k is None else k, pos)
    first, last = two_decades(vectors, start, end)
    between = [decade for decade in vectors.decades if min(first, last) <= decade <= max(first, last)]
    enough = words_needed(k or USUAL_K)
    sizes = count_competitors(snapshot, vectors, between if series else (first, last), tags, enough)
    of_tags = f" ({', '.join(tags)})" if tags else ""
    measure = NeighbourCriteria(
        vectors, choose_k(k, {d: sizes[d] for d in (first, last)}, vectors.name + of_tags), tags
    )
    notes += note_on_k(k, measure.k)
    title = f"Change {show_span(first, last)}, by {measure.k} neighbours{of_tags}"
    if series and not asked:
        raise LexgraphError("--series follows the words that you name. Name one or more.")
    if not words:
        answer = Answer(title, _COLUMNS, _ranking(snapshot, measure, first, last), notes, shown=_SHOWN, max_rows=25)
        totals = dict(zip(vectors.decades, vectors.sizes, strict=True))
        notes.append(f"{len(answer):,} words are in both decades, of {totals[first]:,} and {totals[last]:,}.")
    elif series:
        span = sorted((d for d in between if sizes[d] >= words_needed(measure.k)), reverse=first > last)
        if thin := [decade for decade in between if decade not in span]:
            notes.append(f"Left out, with too few words for {measure.k} neighbours: {show_decades(thin)}.")
        each = each_known(asked, lambda word: _series_rows(snapshot, measure, word, span, notes), notes)
        rows = [row for steps in each for row in steps]
        answer = ChangeSeries(title, (*_COLUMNS, "cumulative"), rows, notes, shown=_SHOWN_IN_SERIES)
    else:
        rows = each_known(asked, lambda word: _word_row(snapshot, measure, word, first, last), notes)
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


class ChangeSeries(Plottable):
    """Words' rates of change from each decade to the next, and from the first."""

    def _picture(self) -> Picture:
        if not self.rows:
            raise LexgraphError("There is nothing to draw: a series needs two decades.")
        if len(set(self["word"])) > _MOST_LINES:
            raise LexgraphError(f"A figure can tell {_MOST_LINES} words apart. Name no more than that.")
        return Picture(self.title, self.citation, self._draw, (8.6, 3.9))

    def _repr_html_(self) -> str:
        return super()._repr_html_() if len(set(self["word"])) <= _MOST_LINES else Answer._repr_html_(self)

    def _draw(self, figure: "Figure") -> None:
        words = list(dict.fromkeys(self["word"]))
        titles = {"rate": "From the decade before", "cumulative": "From the word's first decade here"}
        panels = figure.subplots(1, 2, sharex=True, sharey=True)
        for axes, (column, title) in zip(panels, titles.items(), strict=True):
            lines = [
                decade_line(
                    axes,
                    {row["to"]: row[column] for row in self if row["word"] == word},
                    [d for d in self.datasets[0].decades if min(self["to"]) <= d <= max(self["to"])],
                    color=PALETTE[place % len(PALETTE)],
                    marker=_MARKERS[place // len(PALETTE)],
                )
                for place, word in enumerate(words)
            ]
            axes.set(title=title, ylim=(0, 1.03))
        panels[0].set_ylabel("Jaccard distance between neighbours")
        figure.legend(lines, words, loc="outside right center", ncols=math.ceil(len(words) / 12))
        figure.suptitle(self.title)


def two_decades(vectors: Dataset, start: int | None, end: int | None) -> tuple[int, int]:
    """The two decades between which change is measured, by default the first and the last."""
    first, last = decades_to_compare(start, end, vectors.decades, vectors.name)
    if first == last:
        has = f"{vectors.name} has {show_decades(vectors.decades)}"
        raise LexgraphError(f"Change needs two decades, not {show_year(first)} twice. {has}.")
    return first, last


def note_on_k(asked: int | None, chosen: int) -> list[str]:
    """The note, if any, that a small vocabulary lowered the usual k."""
    if asked is not None or chosen == USUAL_K:
        return []
    return [f"There are too few words for the usual {USUAL_K} neighbours, so {chosen} are compared."]


def _ranking(snapshot: Snapshot, measure: NeighbourCriteria, first: int, last: int) -> ColumnRows:
    """Every word of both decades that has any neighbour, most changed first."""
    import numpy as np

    from lexgraph.analysis.ranking import Turnover, percentiles, shared_rows
    from lexgraph.queries.spaces import space_of, vocabulary_of

    if measure.k > _MOST_K_IN_RANKING:
        raise LexgraphError(f"For the whole lexicon, k is at most {_MOST_K_IN_RANKING:,}.")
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
    among_peers = percentiles(turnover.rate, places).tolist()
    old, new = (np.array(decade.words, object) for decade in (before, after))
    order = np.argsort(-turnover.rate, kind="stable")[: np.count_nonzero(~np.isnan(turnover.rate))]
    return ColumnRows(
        order.tolist(),
        [
            lambda n: before.words[early[n]],
            turnover.rate.tolist().__getitem__,
            lambda n: new[turnover.gained(n)].tolist(),
            lambda n: old[turnover.lost(n)].tolist(),
            lambda n: None if math.isnan(among_peers[n]) else among_peers[n],
            turnover.coverage.tolist().__getitem__,
            lambda n: before.frequencies[early[n]],
            lambda n: after.frequencies[late[n]],
            lambda _: first,
            lambda _: last,
        ],
    )


def _word_row(snapshot: Snapshot, measure: NeighbourCriteria, word: str, first: int, last: int) -> tuple[Any, ...]:
    usages = usages_of(snapshot, measure.dataset, word)
    pair = [usage_in(usages, decade, measure.dataset) for decade in (first, last)]
    return _row(snapshot, measure, pair, [_nearest(snapshot, measure, usage) for usage in pair])


def _series_rows(
    snapshot: Snapshot, measure: NeighbourCriteria, word: str, span: list[int], notes: list[str]
) -> list[tuple[Any, ...]]:
    usages = usages_of(snapshot, measure.dataset, word)
    present = [usages[decade] for decade in span if decade in usages]
    if absent := [decade for decade in span if decade not in usages]:
        if len(present) < 2:
            usage_in(usages, absent[0], measure.dataset)
        when = describe_decades(sorted(absent), measure.dataset.decades)
        notes.append(f'"{present[0].word}" has no vector {when}.')
    nearest = [_nearest(snapshot, measure, usage) for usage in present]
    return [
        (*_row(snapshot, measure, list(pair), list(lists)), rate_of_change(nearest[0], lists[1]))
        for pair, lists in zip(pairwise(present), pairwise(nearest), strict=True)
    ]


def _row(
    snapshot: Snapshot, measure: NeighbourCriteria, pair: list[Usage], nearest: list[list[str]]
) -> tuple[Any, ...]:
    """The row for a word's usages in two decades, given the neighbours of each."""
    (before, after), found = pair, compare_neighbours(*nearest)
    elsewhere = {before.decade: found.gained, after.decade: found.lost}
    coverage = 1 - count_absent(snapshot, measure.dataset, elsewhere) / len({*nearest[0], *nearest[1]})
    among_peers = None
    if before.frequency and measure.is_stored:
        peers = peer_neighbours(snapshot, measure.dataset, before, after.decade, measure.k, PEERS)
        if rates := [rate_of_change(*peer) for peer in peers]:
            among_peers = percentile_among(found.rate, rates)
    return (
        before.word,
        *found,
        among_peers,
        coverage,
        before.frequency,
        after.frequency,
        before.decade,
        after.decade,
    )


def _nearest(snapshot: Snapshot, measure: NeighbourCriteria, usage: Usage) -> list[str]:
    return [near.word for near in neighbours_of(snapshot, measure.dataset, usage, measure.k, measure.tags)]
