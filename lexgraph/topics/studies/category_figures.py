"""The figures of a category study. Each function takes its data, then the empty figure to fill."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from scipy.stats import gaussian_kde

from lexgraph.analysis.categories import TreePosition
from lexgraph.analysis.regression import MIN_WORDS_TO_FIT, Correlation, Regression, line_of_fit
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import period_label, period_noun
from lexgraph.model.spaces import Floats
from lexgraph.output.figures import BLUE, GREY, INK, PALETTE, VERMILION, plain_log_ticks
from lexgraph.topics.studies.study import p_text

_MAX_BARS = 45
_MAX_NAMES = 24
_LONGEST_NAME = 28
_MAX_VECTOR_POINTS = 2_000
# Where a name may stand beside its point: the offset in points, and the text's alignment.
_SIDES = (
    (4, 2, "left", "bottom"),
    (-4, 2, "right", "bottom"),
    (4, -2, "left", "top"),
    (-4, -2, "right", "top"),
    (0, 4, "center", "bottom"),
    (0, -4, "center", "top"),
    (5, 0, "left", "center"),
    (-5, 0, "right", "center"),
)


def draw_scatter(
    points: pd.DataFrame, labels: tuple[str, str], found: Correlation, p_matched: float | None, figure: Figure
) -> None:
    """`points` has the words as its index, then x and y. `p_matched` is against random categories."""
    axes = figure.subplots()
    x, y = points.to_numpy().T
    line = line_of_fit(x, y)
    axes.fill_between(line["x"], line["low"], line["high"], color=BLUE, alpha=0.14, linewidth=0)
    axes.plot(line["x"], line["y"], color=BLUE)
    crowded = len(x) > _MAX_VECTOR_POINTS
    axes.scatter(x, y, 4 if crowded else 14, BLUE, alpha=0.7, linewidths=0, rasterized=crowded)
    title = f"r = {found.r:.3f}, {p_text(found.p)}, n = {found.n:,}"
    if p_matched is not None:
        title += f"; against random categories, {p_text(p_matched)}"
    axes.set(xlabel=labels[0], ylabel=labels[1], title=title)
    axes.margins(0.07)
    outermost = np.argsort(-np.hypot((x - x.mean()) / x.std(), (y - y.mean()) / y.std()))[:_MAX_NAMES]
    _name_points(figure, [(axes, points.index[row], x[row], y[row], INK) for row in outermost])


def draw_random_categories(correlations: Floats, r: float, p: float, figure: Figure) -> None:
    axes = figure.subplots()
    axes.hist(correlations, np.linspace(-1, 1, 41).tolist(), color="#afb8c1", label="Random categories")
    axes.axvline(r, color=VERMILION, label="This category")
    axes.set(xlabel="Pearson's r", ylabel="Categories", xlim=(-1, 1), title=f"r = {r:.3f}; against these, {p_text(p)}")
    axes.locator_params("y", integer=True)
    axes.legend()


def draw_coefficients(fit: Regression, outcome: str, figure: Figure) -> None:
    axes, terms = figure.subplots(), fit.coefficients.loc[fit.terms]
    rows = np.arange(len(terms))
    colours = [BLUE if p < 0.05 else "#afb8c1" for p in terms["p"]]
    axes.barh(rows, terms["beta"], 0.6, xerr=terms["error"], color=colours, ecolor=INK, capsize=2.5)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.set_yticks(rows, [_shorten(term.replace("_", " ")) for term in terms.index])
    axes.use_sticky_edges = False
    for row, (beta, p) in enumerate(zip(terms["beta"], terms["p"], strict=True)):
        stars = "".join("*" for level in (0.05, 0.01, 0.001) if p < level) or "n.s."
        axes.text(1.02, row, f"{beta:.3g} {stars}", transform=axes.get_yaxis_transform(), va="center")
    title = f"Adjusted R² = {fit.adjusted_r2:.3f}, {p_text(fit.p)}, n = {len(fit.cooks):,}"
    axes.set(xlabel=f"Coefficient on {outcome}", title=title, ylim=(len(terms) - 0.4, -0.6))


def draw_influence(distances: pd.Series, figure: Figure) -> None:
    axes, cooks = figure.subplots(), distances.dropna().nlargest(_MAX_BARS)
    axes.bar(range(len(cooks)), cooks, color=BLUE)
    axes.axhline(4 / len(distances), color=VERMILION, linewidth=0.8, linestyle="--")
    axes.set_xticks(range(len(cooks)), map(_shorten, cooks.index), rotation=90, size=8)
    axes.set(ylabel="Cook's distance", xlim=(-0.7, max(len(cooks), 1) - 0.3))


def draw_densities(groups: Mapping[str, pd.DataFrame], label: str, figure: Figure) -> None:
    curves, strips = figure.subplots(2, sharex=True, height_ratios=(3, 0.8 * len(groups)))
    for row, ((name, words), colour) in enumerate(zip(groups.items(), PALETTE, strict=False)):
        rate = words["rate"]
        if len(rate) >= MIN_WORDS_TO_FIT and rate.nunique() > 2:
            density = gaussian_kde(rate)
            reach = 3 * density.factor * rate.std()
            grid = np.linspace(max(rate.min() - reach, 0), min(rate.max() + reach, 1), 200)
            curves.fill_between(grid, density(grid), color=colour, alpha=0.2, linewidth=0)
            curves.plot(grid, density(grid), color=colour)
        typical = words["rating"] if words["rating"].notna().all() else words["prototypicality"]
        # The golden ratio spreads the dots evenly, without random numbers.
        heights = row + 0.6 * (np.arange(len(rate)) * 0.618034 % 1 - 0.5)
        sizes, crowded = 4 + 44 * typical.rank(pct=True) ** 2, len(rate) > _MAX_VECTOR_POINTS
        strips.scatter(rate, heights, sizes, colour, alpha=0.55, linewidths=0, rasterized=crowded)
        curves.plot([], [], color=colour, label=f"{_shorten(name)} (n = {len(rate):,})")
    curves.set(ylabel="Density", ylim=(0, None))
    curves.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    strips.set(xlabel=label, yticks=[], ylim=(len(groups) - 0.5, -0.5))
    strips.spines["left"].set_visible(False)


def draw_choice_of_k(correlations: pd.DataFrame, sizes: Sequence[int], figure: Figure) -> None:
    axes, values = figure.subplots(), correlations.to_numpy()
    lowest = min(values.min(), 0.75)
    figure.colorbar(axes.imshow(values, vmin=lowest, vmax=1), label="Pearson's r", shrink=0.85)
    for (row, column), r in np.ndenumerate(values):
        axes.text(column, row, f"{r:.3f}", ha="center", va="center", color=INK if 2 * r > 1 + lowest else "white")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(range(len(sizes)), map(str, sizes))
        axis.set_label_text("k")


def draw_pair(series: pd.DataFrame, places: pd.DataFrame, signed: bool, vectors: Dataset, figure: Figure) -> None:
    """If valence is `signed`, the other words' names carry its sign."""
    grid = figure.add_gridspec(1, 2, width_ratios=(1, 1.35))
    left, right = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
    colours = dict(zip(series["word"].unique(), (VERMILION, BLUE), strict=False))
    labels = {"prototypicality": "Prototypicality", "frequency": "Frequency per million", "rate": "Rate of change"}
    shown = [name for name in labels if series[name].notna().any()]
    for axes, name in zip(left.subplots(len(shown), sharex=True), shown, strict=True):
        for word, colour in colours.items():
            rows = series[series["word"] == word]
            values = rows[name] * (1e6 if name == "frequency" else 1)
            axes.plot(rows["decade"], values, "o-", color=colour, markersize=3, label=_shorten(word))
        axes.set_ylabel(labels[name])
        if name == "frequency" and series[name].max() > 10 * series[name].min():
            axes.set_yscale("log")
            plain_log_ticks(axes.yaxis)
    in_decades = period_noun(vectors) == "decade"
    axes.set_xlabel("Decade" if in_decades else "First year of the period")
    axes.xaxis.get_major_locator().set_params(integer=True, nbins=5)
    left.axes[0].legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    names = []
    origins: dict[str, tuple[float, float]] = {}
    for axes, (decade, points) in zip(
        right.subplots(2, sharex=True, sharey=True), places.groupby("decade"), strict=True
    ):
        title = f"{decade}s" if in_decades and decade >= 0 else period_label(vectors, decade)
        axes.set(title=title, xlabel="First component", ylabel="Second component")
        axes.margins(0.13)
        for word, _, valence, x, y in points.itertuples(index=False):
            colour = colours.get(word, GREY)
            axes.scatter(x, y, 40 if word in colours else 12, colour, linewidths=0)
            sign = ""
            if signed and word not in colours and abs(valence) > 0:
                sign = " +" if valence > 0 else " −"
            names.append((axes, word + sign, x, y, colour))
            if word in origins:
                axes.scatter(*origins[word], 24, "white", edgecolors=colour)
                axes.annotate("", (x, y), origins[word], arrowprops={"arrowstyle": "->", "color": colour})
            elif word in colours:
                origins[word] = (x, y)
    _name_points(figure, names)


def draw_tree(positions: Mapping[str, TreePosition], words: Collection[str], root: str, figure: Figure) -> None:
    """Draw the words under the root, which is at the left. Ancestors that are not among `words` are grey."""
    axes, children = figure.subplots(), _children(positions, words)
    lines = deepest = 0

    def place(word: str | None, depth: int) -> float:
        nonlocal lines, deepest
        deepest = max(deepest, depth)
        rows = [place(child, depth + 1) for child in children.get(word, ())]
        if rows:
            row, fork = (rows[0] + rows[-1]) / 2, depth + 0.9
            axes.hlines([row, *rows], [depth, *[fork] * len(rows)], [fork, *[depth + 1] * len(rows)], GREY, lw=0.6)
            axes.vlines(fork, rows[0], rows[-1], GREY, lw=0.6)
        else:
            row = lines = lines + 1
        colour = INK if word is None or word in words else "#8c959f"
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.8}
        axes.text(depth, row, _shorten(word or root), va="center", size=7.5, color=colour, bbox=backing)
        return row

    place(None, 1)
    axes.set(xlim=(0.9, deepest + 0.9), ylim=(lines + 1, 0), yticks=[], xticks=range(1, deepest + 1), xlabel="Depth")
    axes.spines["left"].set_visible(False)


def tree_size(positions: Mapping[str, TreePosition], words: Collection[str]) -> tuple[float, float]:
    """Return the width and height, in inches, that `draw_tree` needs."""
    leaves = len(set(words) - _children(positions, words).keys())
    return max(4.5, 1.3 * max(positions[word].depth for word in words)), 0.9 + 0.145 * leaves


def _children(positions: Mapping[str, TreePosition], words: Collection[str]) -> dict[str | None, list[str]]:
    """Map each ancestor of the words to its children. None is the root."""
    below: dict[str | None, set[str]] = defaultdict(set)
    for word in words:
        at: str | None = word
        while at is not None:
            below[positions[at].parent].add(at)
            at = positions[at].parent
    return {parent: sorted(listed) for parent, listed in below.items()}


def _shorten(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _name_points(figure: Figure, points: Iterable[tuple[Axes, str, float, float, str]]) -> None:
    """Write each name on the first free side of its point, if it has one."""
    figure.draw_without_rendering()
    taken = [
        Bbox.from_bounds(x, y, 0, 0).padded(1.5)
        for axes in figure.axes
        for dots in axes.collections
        if isinstance(dots, PathCollection)
        for x, y in axes.transData.transform(dots.get_offsets())
    ]
    for axes, name, x, y, colour in points:
        for across, up, ha, va in _SIDES:
            text = axes.annotate(
                _shorten(name), (x, y), (across, up), textcoords="offset points", ha=ha, va=va, size=7.5, color=colour
            )
            text.set_in_layout(False)
            # Text is measured at the screen's resolution, and comes out a little wider in print.
            box = text.get_window_extent().expanded(1.12, 1)
            if axes.bbox.count_contains(box.corners()) == 4 and not box.count_overlaps(taken):
                taken.append(box.padded(1))
                break
            text.remove()
