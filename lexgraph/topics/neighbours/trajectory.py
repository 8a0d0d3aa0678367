"""A word's path among its neighbours, as an answer and as a map. Lengths are inches."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from lexgraph.model.decades import period_label, period_noun
from lexgraph.output.figures import GREY, INK, Picture, Plottable

if TYPE_CHECKING:
    from matplotlib.figure import Figure


_SIZE, _ROOM = (8.0, 6.4), (7.6, 5.3)
_MARGIN = 0.2
_TITLE, _KEY, _MAP = 0.16, 0.45, 0.85
"""How far each lies below the top. The citation at the foot lengthens the page."""
_BETWEEN_DATES = 0.45


@dataclass(repr=False, kw_only=True)
class Trajectory(Plottable):
    """A row for the word in each decade, then for each neighbour in the decade when it was nearest."""

    variance: float
    """The share of the points' variance that the map keeps."""

    def _picture(self) -> Picture:
        return Picture(self.title, self.citation, self._draw, _SIZE)

    def _draw(self, figure: Figure) -> None:
        import numpy as np
        from matplotlib import colormaps
        from matplotlib.collections import LineCollection
        from matplotlib.colors import Normalize

        from lexgraph.output.labels import place_labels

        figure.set_layout_engine("none")
        room, steps = np.array(_ROOM), self["role"].count("word")
        width, height = figure.get_size_inches()
        axes = figure.add_axes((_MARGIN / width, 1 - (_MAP + room[1]) / height, room[0] / width, room[1] / height))
        axes.set(xlim=(0, room[0]), ylim=(0, room[1]))
        axes.set_axis_off()
        points = np.column_stack([self["x"], self["y"]])
        extent = np.ptp(points, axis=0)
        # One scale serves both axes, so that distances can be compared.
        points = room / 2 + (points - points.min(axis=0) - extent / 2) * min((room - (1.0, 0.5)) / extent.clip(1e-6))
        colours = colormaps["plasma"](0.05 + 0.65 * Normalize()(self["decade"]))
        for step, (start, end) in enumerate(pairwise(points[:steps]), 1):
            arrow = {"arrowstyle": "-|>", "color": colours[step], "linewidth": 1.3, "shrinkA": 3, "shrinkB": 3}
            axes.annotate("", end, start, arrowprops=arrow)
        x, y = points.T
        axes.scatter(x[:steps], y[:steps], s=42, c=colours[:steps], edgecolors="white", linewidths=0.6, zorder=4)
        axes.scatter(x[steps:], y[steps:], s=14, c="white", edgecolors=colours[steps:], linewidths=1, zorder=3)

        ends = sorted({0, steps - 1})
        named = list(ends)
        for step in range(steps):
            if np.hypot(*(points[named] - points[step]).T).min() > _BETWEEN_DATES:
                named.append(step)
        named += range(steps, len(self))
        texts = []
        for i in named:
            word, decade = self[i]["word"], period_label(self.datasets[0], self[i]["decade"])
            if i >= steps:
                texts.append(axes.text(0, 0, word, size=9, color=colours[i]))
            elif i in ends:
                texts.append(axes.text(0, 0, f"{word} {decade}", size=11, color=INK, weight="bold"))
            else:
                texts.append(axes.text(0, 0, decade, size=8, color=INK, weight="bold"))
        sizes = np.array([text.get_window_extent().size for text in texts]) / figure.dpi + 0.04
        lines = np.array(list(pairwise(points[:steps]))).reshape(-1, 2, 2)
        centres = place_labels(points[named], sizes, points, lines, room)
        for text, centre in zip(texts, centres, strict=True):
            text.set(position=tuple(centre), ha="center", va="center", zorder=5)
        leaders = np.stack([points[named], points[named].clip(centres - sizes / 2, centres + sizes / 2)], axis=1)
        axes.add_collection(LineCollection(list(leaders), colors=GREY, linewidths=0.5, linestyles=":"))

        key = f"The first two principal components, which keep {self.variance:.0%} of the variance."
        if steps > 1:
            key += (
                f" The {period_noun(self.datasets[0])}s are aligned by Procrustes.\nFilled dots are the word. "
                "Rings are its neighbours, coloured by when they were nearest: blue early, orange late."
            )
        figure.text(_MARGIN / width, 1 - _TITLE / height, self.title, size=13, weight="bold", va="top")
        figure.text(_MARGIN / width, 1 - _KEY / height, key, size=7.5, color=GREY, va="top")
