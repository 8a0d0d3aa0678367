"""Answers that run over the decades, and their figures."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexgraph.errors import LexgraphError
from lexgraph.notation.dates import show_year
from lexgraph.output.answer import Answer
from lexgraph.output.drawn import Drawn
from lexgraph.output.figures import PALETTE, Picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

_TICKS = 7
_MARKERS = "os^D"
MOST_LINES = len(PALETTE) * len(_MARKERS)


@dataclass(repr=False)
class Cosines(Drawn):
    """Two words' cosine in each decade that has both."""

    def _picture(self) -> Picture:
        return Picture(self.title, self.source, self._draw, (6.4, 3.6))

    def _draw(self, figure: "Figure") -> None:
        axes = figure.subplots()
        _line(axes, dict(zip(self["decade"], self["cosine"], strict=True)), self.datasets[0].decades)
        low, high = min(0, *self["cosine"]), max(0, *self["cosine"])
        room = 0.1 * (high - low) or 0.1
        axes.set(ylabel="Cosine", ylim=(low - room * (low < 0), high + room))
        axes.set_title(self.title, weight="bold", wrap=True)


@dataclass(repr=False)
class ChangeSeries(Drawn):
    """Words' rates of change from each decade to the next, and from the first."""

    def _picture(self) -> Picture:
        if not self.rows:
            raise LexgraphError("There is nothing to draw: a series needs two decades.")
        if len(set(self["word"])) > MOST_LINES:
            raise LexgraphError(f"A figure can tell {MOST_LINES} words apart. Name no more than that.")
        return Picture(self.title, self.source, self._draw, (8.6, 3.9))

    def _repr_html_(self) -> str:
        return super()._repr_html_() if len(set(self["word"])) <= MOST_LINES else Answer._repr_html_(self)

    def _draw(self, figure: "Figure") -> None:
        words = list(dict.fromkeys(self["word"]))
        titles = {"rate": "From the decade before", "cumulative": "From the word's first decade here"}
        panels = figure.subplots(1, 2, sharex=True, sharey=True)
        for axes, (column, title) in zip(panels, titles.items(), strict=True):
            lines = [
                _line(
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


def _line(axes: "Axes", values: Mapping[int, float], decades: Sequence[int], **style: Any) -> "Line2D":
    """A decade with no value breaks the line."""
    heights = [values.get(decade, math.nan) for decade in decades]
    (line,) = axes.plot(decades, heights, **{"marker": "o", "markersize": 4, "linewidth": 1.6, **style})
    if len(decades) <= _TICKS:
        axes.set_xticks(decades)
    else:
        axes.locator_params("x", nbins=_TICKS, steps=(1, 2, 5, 10), integer=True)
    axes.xaxis.set_major_formatter(lambda year, _: show_year(round(year)))
    axes.grid(axis="y")
    return line
