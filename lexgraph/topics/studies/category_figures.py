"""The figures of a category study. Each function takes its data, then the empty figure to fill."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.stats import gaussian_kde

from lexgraph.analysis.categories import TreePosition
from lexgraph.analysis.regression import MIN_WORDS_TO_FIT, Correlation, Regression, line_of_fit
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import period_label, period_noun
from lexgraph.model.spaces import Floats
from lexgraph.output.figures import BLUE, GREY, INK, PALETTE, VERMILION, is_narrow, plain_log_ticks
from lexgraph.output.labels import label_points
from lexgraph.topics.studies.study import decimal, p_text

_MAX_BARS, _MAX_BARS_ON_A_PHONE = 45, 22
_MAX_NAMES, _MAX_NAMES_ON_A_PHONE = 45, 28
_LONGEST_NAME = 28
_MAX_VECTOR_POINTS = 2_000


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
    title = f"r = {decimal(found.r, 3)}, {p_text(found.p)}, n = {found.n:,}"
    if p_matched is not None:
        title += (";\n" if is_narrow(figure) else "; ") + f"against random categories, {p_text(p_matched)}"
    most = _MAX_NAMES_ON_A_PHONE if is_narrow(figure) else _MAX_NAMES
    if len(x) > most:
        # The unnamed dots take room too.
        most //= 2
        title += f"\nThe {most} outermost words are named."
    axes.set(xlabel=labels[0], ylabel=fill(labels[1], 45), title=title)
    axes.margins(0.09)
    outermost = np.argsort(-np.hypot((x - x.mean()) / x.std(), (y - y.mean()) / y.std()))[:most]
    figure.draw_without_rendering()
    # The crowded middle has the fewest free places, so it chooses first.
    names = [(_shorten(points.index[row]), x[row], y[row], INK) for row in outermost[::-1]]
    label_points(axes, names, [np.column_stack([line["x"], line["y"]])[[0, -1]]])


def draw_random_categories(correlations: Floats, r: float, p: float, figure: Figure) -> None:
    axes = figure.subplots()
    axes.hist(correlations, np.linspace(-1, 1, 41).tolist(), color="#afb8c1", label="Random categories")
    axes.axvline(r, color=VERMILION, label="This category")
    axes.set(
        xlabel="Pearson's r",
        ylabel="Categories",
        xlim=(-1, 1),
        title=f"r = {decimal(r, 3)}; against these, {p_text(p)}",
    )
    axes.locator_params("x", nbins=4)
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
        number = format(beta, ".4f" if abs(beta) >= 0.0005 else ".1e").replace("-", "−")
        axes.text(1.02, row, f"{number} {stars}", transform=axes.get_yaxis_transform(), va="center")
    title = f"Adjusted R² = {decimal(fit.adjusted_r2, 3)}, {p_text(fit.p)}, n = {len(fit.cooks):,}"
    axes.set_ylim(len(terms) - 0.4, -0.6)
    figure.suptitle(title, size=10, weight="normal")
    axes.set_xlabel(fill(f"Coefficient on {outcome}", 28 if is_narrow(figure) else 80))


def draw_influence(distances: pd.Series, figure: Figure) -> None:
    axes, cooks = (
        figure.subplots(),
        distances.dropna().nlargest(_MAX_BARS_ON_A_PHONE if is_narrow(figure) else _MAX_BARS),
    )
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
    curves.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=1 if is_narrow(figure) else 2)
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
    if is_narrow(figure):
        figure.set_figheight(1.8 * figure.get_figheight())
        grid = figure.add_gridspec(2, 1, height_ratios=(1, 2))
    else:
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
    names = defaultdict(list)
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
            names[axes].append((_shorten(word) + sign, x, y, colour))
            if word in origins:
                axes.scatter(*origins[word], 24, "white", edgecolors=colour)
                axes.annotate("", (x, y), origins[word], arrowprops={"arrowstyle": "->", "color": colour})
            elif word in colours:
                origins[word] = (x, y)
    figure.draw_without_rendering()
    for axes, own in names.items():
        label_points(axes, own)


def draw_tree(positions: Mapping[str, TreePosition], words: Collection[str], root: str, figure: Figure) -> None:
    """Draw the words under the root, which is at the left. Ancestors that are not among `words` are grey."""
    if is_narrow(figure):
        # Each depth needs its width, so the page scales the whole tree down.
        figure.set_figwidth(0.7 * tree_size(positions, words)[0])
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
