"""The figures that only the explorer draws. Each has a bar across the years of each period."""

import textwrap
from collections.abc import Collection, Mapping
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import period_years
from lexgraph.output.answer import Answer
from lexgraph.output.figures import BLUE, PALETTE, Picture, is_narrow, mark_absent
from lexgraph.output.formats import year_label
from lexgraph.topics.evidence.display import Concordance

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def clusters_chart(shares: Answer) -> Picture:
    return Picture(shares.title, shares.citation, partial(_draw_clusters, shares), (8.6, 3.9), narrow_height=4.6)


def frequency_chart(counts: Answer) -> Picture:
    per_million = {row["decade"]: 1e6 * row["frequency"] for row in counts}
    return _one_series(counts.title, counts, per_million, "Uses in a million words")


def uses_chart(uses: Concordance) -> Picture:
    return _one_series(uses.title, uses, uses.counts, "Uses")


def _one_series(title: str, source: Answer, values: Mapping[int, float], unit: str) -> Picture:
    def draw(figure: Figure) -> None:
        axes = _period_axes(figure, title, source.datasets[0], values)
        _bars(axes, source.datasets[0], values, color=BLUE)
        axes.set_ylabel(unit)
        axes.ticklabel_format(axis="y", style="plain")

    return Picture(title, source.citation, draw, (8.6, 2.9))


def _draw_clusters(shares: Answer, figure: Figure) -> None:
    vectors, stacked = shares.datasets[0], dict.fromkeys(shares["decade"], 0.0)
    axes = _period_axes(figure, shares.title, vectors, stacked)
    names, bars = [], []
    for colour, (name, rows) in zip(PALETTE, groupby(shares, key=lambda row: row["cluster"]), strict=False):
        values = {row["decade"]: row["share"] for row in rows}
        bars.append(_bars(axes, vectors, values, bottom=[stacked[decade] for decade in values], color=colour))
        names.append(textwrap.shorten(name, 36, placeholder="…"))
        stacked = {decade: share + values[decade] for decade, share in stacked.items()}
    axes.set(ylim=(0, 1), ylabel="Share of the neighbours")
    axes.yaxis.set_major_formatter("{x:.0%}")
    columns, left = (1, -0.2) if is_narrow(figure) else (3, 0)
    axes.legend(bars, names, loc="upper left", bbox_to_anchor=(left, -0.1), ncols=columns, fontsize=8)


def _period_axes(figure: Figure, title: str, vectors: Dataset, present: Collection[int]) -> Axes:
    """Axes along the dataset's years, on which each run of periods that lack the word is marked."""
    figure.suptitle(title, wrap=True)
    axes = figure.subplots()
    for is_present, run in groupby(vectors.decades, key=present.__contains__):
        if not is_present:
            years = [year for decade in run for year in period_years(vectors, decade)]
            mark_absent(axes, years[0], years[-1] + 1)
    axes.set_xlim(vectors.decades[0], period_years(vectors, vectors.decades[-1])[1] + 1)
    axes.locator_params("x", nbins=4 if is_narrow(figure) else 10, steps=(1, 2, 5, 10), integer=True)
    axes.xaxis.set_major_formatter(lambda year, _: year_label(round(year), vectors.decades))
    axes.grid(True, axis="y")
    return axes


def _bars(axes: Axes, vectors: Dataset, values: Mapping[int, float], **style: Any) -> Any:
    lengths = [period_years(vectors, decade)[1] + 1 - decade for decade in values]
    return axes.bar(list(values), list(values.values()), lengths, align="edge", edgecolor="white", **style)
