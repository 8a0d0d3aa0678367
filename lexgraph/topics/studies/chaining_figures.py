"""The figures of the chaining study and of its simulation. Each function fills an empty Figure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lexgraph.analysis.paths import GrownPaths
from lexgraph.model.choices import MODELS
from lexgraph.model.spaces import Floats
from lexgraph.output.figures import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, SKY, VERMILION, is_narrow
from lexgraph.output.labels import label_points
from lexgraph.topics.studies.study import decimal

_COLOURS: dict[str, str] = dict(zip(MODELS, (SKY, GREEN, ORANGE, PURPLE, BLUE), strict=True))
_MARKERS = "s^vDo"
_MAX_VECTOR_POINTS = 1500
_PERIOD = 50
_BORDER = 0.07
"""The margin around the simulated square."""


def draw_means(means: pd.DataFrame, figure: Figure) -> None:
    axes = figure.subplots()
    axes.bar(means["model"], means["mean_llr"], 0.65, color=[_COLOURS[m] for m in means["model"]])
    axes.errorbar(
        means["model"], means["mean_llr"], means["high"] - means["mean_llr"], fmt="none", color=INK, capsize=3
    )
    for place, (mean, high) in enumerate(zip(means["mean_llr"], means["high"], strict=True)):
        top = np.nanmax([mean, high, 0])
        axes.annotate(f"{mean:.3f}", (place, top), (0, 4), textcoords="offset points", ha="center")
    axes.axhline(0, color=INK, linewidth=0.8)
    axes.margins(y=0.1)
    axes.tick_params("x", labelrotation=30 if is_narrow(figure) else 0)
    axes.set(ylabel="Mean log likelihood ratio (0 is chance)", title=f"{means['words'].iloc[0]:,} words")


def draw_winners(shares: pd.DataFrame, figure: Figure) -> None:
    axes = figure.subplots()
    bars = axes.barh(shares["winner"], shares["share"], 0.7, color=[_COLOURS.get(w, PALE) for w in shares["winner"]])
    axes.bar_label(bars, [f"{s:.1%} ({n:,})" for s, n in zip(shares["share"], shares["words"], strict=True)], padding=4)
    axes.invert_yaxis()
    axes.margins(x=0.45 if is_narrow(figure) else 0.2)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlabel("Share of words that it predicts best")


def draw_superiority(words: pd.DataFrame, correlations: pd.DataFrame, figure: Figure) -> None:
    panels = _side_by_side(figure, 2, "Chaining superiority")
    r = dict(zip(correlations["against"], correlations["r"], strict=True))
    for axes, column, label in zip(
        panels, ("length", "senses"), ("Word length (characters)", "Number of senses"), strict=True
    ):
        axes.axhline(0, color=PALE, linewidth=0.8, zorder=0)
        _scatter(axes, words[column], words["superiority"])
        if np.isfinite(r[column]):
            ends = np.array([words[column].min(), words[column].max()])
            axes.plot(ends, np.polyval(np.polyfit(words[column], words["superiority"], 1), ends), color=VERMILION)
            axes.set_title(f"r = {decimal(r[column])}")
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        axes.set_xlabel(label)


def draw_similarity(pairs: pd.DataFrame, rhos: Mapping[str, float | None], figure: Figure) -> None:
    panels = _side_by_side(figure, len(rhos), "Similarity of the closest senses")
    for axes, (name, rho) in zip(panels, rhos.items(), strict=True):
        subset = pairs[pairs["list"] == name]
        _scatter(axes, subset["rating"], subset["similarity"])
        title = f"{name}: {len(subset):,} pairs" + ("" if rho is None else f", ρ = {decimal(rho)}")
        axes.set(xlabel="People’s rating", title=title)


def draw_reuse(years: pd.DataFrame, figure: Figure) -> None:
    periods = years.groupby(years["year"] // _PERIOD * _PERIOD)[["reuse", "new_form"]].sum()
    periods = periods.reindex(range(periods.index[0], periods.index[-1] + 1, _PERIOD), fill_value=0)
    edges = [*periods.index, periods.index[-1] + _PERIOD]
    counts, shares = figure.subplots(2, sharex=True, height_ratios=(2, 1))
    counts.stairs(periods["reuse"] / _PERIOD, edges, color=BLUE, linewidth=1.6, label="reuse of a word")
    counts.stairs(periods["new_form"] / _PERIOD, edges, color=VERMILION, fill=True, alpha=0.6, label="new form")
    counts.set_ylabel("New senses a year")
    counts.legend(loc="upper left")
    shares.axhline(0.5, color=GREY, linewidth=0.8, linestyle="--")
    shares.plot(periods.index + _PERIOD / 2, periods["reuse"] / periods.sum(axis=1), "o-", markersize=3)
    shares.yaxis.set_major_formatter(PercentFormatter(1))
    shares.set(xlabel="Year", ylabel="Share by reuse", ylim=(-0.05, 1.05))


def draw_costs(costs: pd.DataFrame, figure: Figure) -> None:
    axes = figure.subplots()
    bars = axes.barh(costs["path"], costs["mean_cost"], 0.7, color=[_COLOURS.get(p, PALE) for p in costs["path"]])
    axes.errorbar(
        costs["mean_cost"], costs["path"], xerr=costs["high"] - costs["mean_cost"], fmt="none", color=INK, capsize=3
    )
    axes.bar_label(bars, fmt="%.2f", label_type="center", bbox={"color": "white", "alpha": 0.8, "pad": 1})
    axes.axvline(costs["mean_cost"].iloc[0], color=GREY, linewidth=0.8, linestyle="--")
    axes.invert_yaxis()
    axes.set_xlabel("Mean summed distance")


def draw_simulated_paths(points: Floats, paths: Sequence[GrownPaths], figure: Figure) -> None:
    space, *panels = figure.subplots(*((3, 2) if is_narrow(figure) else (2, 3))).flat
    limits = -_BORDER, 1 + _BORDER
    for axes in (space, *panels):
        axes.scatter(*points[1:].T, 24, BLUE, zorder=3)
        axes.scatter(*points[0], 45, VERMILION, marker="D", zorder=3)
        axes.set(xlim=limits, ylim=limits, xticks=[], yticks=[], aspect="equal")
        axes.spines[:].set(visible=True, color=PALE)
    space.set_title("The space")
    arrows = defaultdict(list)
    for axes, model, path in zip(panels, MODELS, paths, strict=True):
        order = path.order[0]
        for step, (new, parent) in enumerate(zip(order, path.parent[0], strict=True)):
            start = points[[0, *order[:step]]].mean(axis=0) if model == "exemplar" else points[parent]
            arrow = {"arrowstyle": "-|>", "color": GREY, "linewidth": 0.8, "shrinkA": 0, "shrinkB": 3}
            axes.annotate("", points[new], start, arrowprops={**arrow, "mutation_scale": 8}, zorder=2)
            arrows[axes].append((start, points[new]))
        axes.set_title(f"{model.capitalize()}: cost {path.cost.sum():.2f}")
    figure.draw_without_rendering()
    for axes, path in zip(panels, paths, strict=True):
        steps = [(str(step), x, y, INK) for step, (x, y) in enumerate(points[path.order[0]], 1)]
        label_points(axes, steps, arrows[axes], size=7)


def draw_tally(tally: pd.DataFrame, figure: Figure) -> None:
    panels = figure.subplots(2, 2, sharex=True, sharey="row")
    for (costs, shares), (path, subset) in zip(panels.T, tally.groupby("path", sort=False), strict=True):
        for model, marker in zip(MODELS, _MARKERS, strict=True):
            rows = subset[subset["model"] == model]
            for axes, column in ((costs, "mean_cost"), (shares, "share")):
                axes.plot(rows["points"], rows[column], marker=marker, markersize=4, color=_COLOURS[model], label=model)
        costs.set_title("The likeliest path" if path == "likeliest" else "Sampled paths")
        shares.set(xlabel="Points", ylim=(-0.05, 1.05))
        shares.yaxis.set_major_formatter(PercentFormatter(1))
    panels[0, 0].set_ylabel("Mean cost")
    panels[1, 0].set_ylabel("Spaces where cheapest")
    columns = 3 if is_narrow(figure) else len(MODELS)
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=columns)


def _side_by_side(figure: Figure, count: int, ylabel: str) -> list[Axes]:
    """Panels with one vertical scale. On a phone they are stacked."""
    if is_narrow(figure):
        figure.set_figheight(figure.get_figheight() * (0.2 + 0.8 * count))
    panels = figure.subplots(*((count, 1) if is_narrow(figure) else (1, count)), sharey=True, squeeze=False)
    for axes in panels[:, 0]:
        axes.set_ylabel(ylabel)
    return list(panels.flat)


def _scatter(axes: Axes, x: pd.Series, y: pd.Series) -> None:
    crowded = len(x) > _MAX_VECTOR_POINTS
    axes.scatter(x, y, 6 if crowded else 14, BLUE, alpha=0.3 if crowded else 0.55, linewidths=0, rasterized=crowded)
