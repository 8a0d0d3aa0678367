"""The figure of a series: words' change from period to period, over their noise."""

import math
import textwrap
from itertools import groupby
from typing import TYPE_CHECKING

from lexgraph.errors import LexgraphError
from lexgraph.model.changes import is_tested
from lexgraph.model.decades import period_label, period_noun
from lexgraph.output.answer import Answer
from lexgraph.output.figures import PALETTE, Picture, Plottable, decade_line, is_narrow, mark_absent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

_MARKERS = "os^D"
_MOST_LINES = len(PALETTE) * len(_MARKERS)
_BAND_INK = 0.3
"""The opacity of all the words' bands together."""


class ChangeSeries(Plottable):
    """Words' change from each period to the next, and from the first."""

    def _picture(self) -> Picture:
        if not self.rows:
            raise LexgraphError("There is nothing to draw: a series needs two decades.")
        if len(set(self["word"])) > _MOST_LINES:
            raise LexgraphError(f"A figure can tell {_MOST_LINES} words apart. Name no more than that.")
        return Picture(self.title, self.citation, self._draw, (8.6, 3.9), narrow_height=6.6)

    def _repr_html_(self) -> str:
        return super()._repr_html_() if len(set(self["word"])) <= _MOST_LINES else Answer._repr_html_(self)

    def _draw(self, figure: Figure) -> None:
        from matplotlib.lines import Line2D
        from matplotlib.patches import Patch

        words, dataset = list(dict.fromkeys(self["word"])), self.datasets[0]
        noun, tested = period_noun(dataset), is_tested(dataset)
        titles = {"": f"From the {noun} before", "cumulative_": f"From the word's first {noun} here"}
        narrow = is_narrow(figure)
        panels = figure.subplots(*((2, 1) if narrow else (1, 2)), sharex=True, sharey=True)
        for axes, (prefix, title) in zip(panels, titles.items(), strict=True):
            lines = self._draw_words(axes, words, prefix)
            axes.set_title(title)
            self._mark_gaps(axes)
        panels[0].set_ylim(0, None if tested else 1.03)
        for axes in panels if narrow else panels[:1]:
            axes.set_ylabel("Cosine distance" if tested else "Jaccard distance")
        band = Patch(color=PALETTE[0] if len(words) == 1 else "grey", alpha=_BAND_INK, linewidth=0)
        marks, labels = [*lines, band], [*words, "noise (95%)" if tested else "noise (median)"]
        if any(row["turn"] == row["to"] for row in self):
            marks.append(Line2D([], [], color="grey", linestyle="", marker="o", markersize=10, fillstyle="none"))
            labels.append("turn")
        if narrow:
            panels[0].legend(marks, labels, loc="lower center", bbox_to_anchor=(0.45, 1.14), ncols=2)
        else:
            panels[1].legend(
                marks, labels, loc="center left", bbox_to_anchor=(1, 0.5), ncols=math.ceil(len(labels) / 13)
            )
        figure.suptitle(textwrap.fill(self.title, 34) if narrow else self.title)

    def _mark_gaps(self, axes: Axes) -> None:
        """Mark each run of periods that the series steps over."""
        present = {*self["from"], *self["to"]}
        spanned = [decade for decade in self.datasets[0].decades if min(present) <= decade <= max(present)]
        for is_present, run in groupby(spanned, key=present.__contains__):
            if not is_present:
                absent = list(run)
                mark_absent(axes, absent[0] - 4, absent[-1] + 4)

    def _draw_words(self, axes: Axes, words: list[str], prefix: str) -> list[Line2D]:
        """Draw each word's distance, with its noise shaded in its colour and its turn ringed."""
        dataset, lines = self.datasets[0], []
        decades = [decade for decade in dataset.decades if min(self["to"]) <= decade <= max(self["to"])]
        for place, word in enumerate(words):
            rows, colour = [row for row in self if row["word"] == word], PALETTE[place % len(PALETTE)]
            distances = {row["to"]: row[f"{prefix}distance"] for row in rows}
            lines.append(decade_line(axes, distances, decades, color=colour, marker=_MARKERS[place // len(PALETTE)]))
            years, noise = zip(*sorted((row["to"], row[f"{prefix}band"]) for row in rows), strict=True)
            # The band is widened a little at each end, so that a single step has one too.
            edge = [years[0] - 2, *years, years[-1] + 2], [noise[0], *noise, noise[-1]]
            axes.fill_between(*edge, color=colour, alpha=_BAND_INK / len(words), linewidth=0)
            axes.plot(*edge, color=colour, linestyle=":", linewidth=0.8)
            if (turn := rows[0]["turn"]) in distances:
                axes.scatter(turn, distances[turn], s=110, facecolors="none", edgecolors=colour, zorder=3)
        if period_noun(dataset) != "decade":
            axes.set_xticks(decades, [period_label(dataset, decade) for decade in decades], rotation=45, ha="right")
        return lines
