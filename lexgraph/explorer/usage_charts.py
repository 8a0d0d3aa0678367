"""The page's charts of a word's neighbours."""

from collections import Counter
from dataclasses import replace
from textwrap import wrap

from lexgraph.analysis.change import percentile_among
from lexgraph.explorer.page import (
    Chart,
    Fact,
    Spec,
    annotation,
    axis,
    column_axis,
    decade_axis,
    escaped,
    figure,
    hover_text,
    label_axis,
)
from lexgraph.model.dates import show_year
from lexgraph.output.answer import Answer
from lexgraph.output.figures import BLUE, GREEN, GREY, PALETTE, VERMILION
from lexgraph.output.formats import year_label
from lexgraph.topics.neighbours import Neighbours

_NEAREST = 15
_MOST_TURNOVER_ROWS = 14
_BINS = 50
_WIDE, _NARROW = "#e4e8ed", "#c9d0d9"


def by_decade(near: Neighbours) -> Chart:
    """The nearest neighbours as bars, with a slider over the decades."""
    lists = {decade: listed[:_NEAREST] for decade, listed in near.by_decade.items()}
    cosines = [neighbour.cosine for listed in lists.values() for neighbour in listed]
    rows = max(map(len, lists.values()))
    data = replace(near, rows=[row for row in near.rows if row[0] <= _NEAREST])
    figures, before = [], None
    for decade, listed in lists.items():
        words = [neighbour.word for neighbour in listed]
        bars = {
            "type": "bar",
            "orientation": "h",
            "x": [neighbour.cosine for neighbour in listed],
            "y": list(range(len(listed))),
            "width": 0.66,
            "text": [f"{neighbour.cosine:.2f}" for neighbour in listed],
            "textposition": "outside",
            "cliponaxis": False,
            "textfont": {"size": 11, "color": GREY},
            "marker": {"color": [VERMILION if before and w not in before else BLUE for w in words]},
            "hoverinfo": "skip",
        }
        figures.append(
            figure(
                [bars],
                near,
                100 + 24 * rows,
                xaxis=axis(
                    f"cosine with {escaped(near.word)} in {year_label(decade, lists)}",
                    range=[1.1 * min(0, *cosines), 1.1 * max(0.1, *cosines)],
                ),
                # A set margin holds the bars still while the slider moves.
                yaxis=label_axis(words, rows),
                margin={"l": 130, "r": 16, "t": 28, "b": 70},
            )
        )
        before = set(words)
    # The slider's label must not wrap.
    decades = [year_label(decade, lists).replace(" ", "\N{NO-BREAK SPACE}") for decade in lists]
    explanation, key, span = f"The {rows} words used most like it.", [], decades[0]
    if len(decades) > 1:
        explanation += " Drag the slider to move through time."
        key.append(("New to this list since the decade before", VERMILION))
        span += f"–{decades[-1]}"
    return Chart(
        "neighbours",
        "Its neighbours, decade by decade",
        explanation,
        data,
        figures[0],
        key,
        [Fact(span, "in the vectors")],
        {"decades": decades, "figures": figures},
    )


def turnover(near: Neighbours, whole: Answer, k: int) -> Chart:
    """The neighbours that were lost, kept and gained, as heat maps of their ranks."""
    words = {decade: listed[:k] for decade, listed in near.words_by_decade().items()}
    decades, change = list(words), whole[0]
    ranks = {decade: {word: rank for rank, word in enumerate(listed, 1)} for decade, listed in words.items()}
    fates = {
        "lost": (change["lost"], BLUE),
        "kept": ([word for word in words[change["to"]] if word in ranks[change["from"]]], GREEN),
        "gained": (change["gained"], VERMILION),
    }
    rows = min(_MOST_TURNOVER_ROWS, max(len(listed) for listed, _ in fates.values()))
    ticks = sorted({0, len(decades) // 2, len(decades) - 1})
    traces, axes, headings = [], {}, []
    for panel, (fate, (listed, colour)) in enumerate(fates.items()):
        shown, number, left = listed[:rows], str(panel + 1) if panel else "", 0.1 + panel * 0.35
        grid = [[ranks[decade].get(word) for decade in decades] for word in shown]
        hover = [
            [
                f"<b>{escaped(word)}</b> in {show_year(d)}: {f'rank {rank}' if rank else 'no neighbour'}"
                for d, rank in zip(decades, row, strict=True)
            ]
            for word, row in zip(shown, grid, strict=True)
        ]
        traces.append(
            {
                "type": "heatmap",
                "z": [[1 - 0.75 * (rank - 1) / k if rank else 0 for rank in row] for row in grid],
                "zmin": 0,
                "zmax": 1,
                "colorscale": [[0, "#f4f3ef"], [1, colour]],
                "showscale": False,
                "xgap": 1,
                "ygap": 5,
                "xaxis": f"x{number}",
                "yaxis": f"y{number}",
                **hover_text(hover),
            }
        )
        axes[f"xaxis{number}"] = axis(
            domain=[left, left + 0.195],
            anchor=f"y{number}",
            range=[-0.5, len(decades) - 0.5],
            tickvals=ticks,
            ticktext=[year_label(decades[tick], decades) for tick in ticks],
            showgrid=False,
        )
        axes[f"yaxis{number}"] = label_axis(shown, rows, longest=20, anchor=f"x{number}")
        headings.append(
            annotation(f"<b>{len(listed)} {fate}</b>", left, 1, yshift=4, font={"size": 14, "color": colour})
        )
    table = [
        (word, fate, ranks[change["from"]].get(word), ranks[change["to"]].get(word))
        for fate, (listed, _) in fates.items()
        for word in listed
    ]
    data = Answer("", ("word", "fate", "rank_from", "rank_to"), table, datasets=near.datasets, queries=near.queries)
    return Chart(
        "turnover",
        "Neighbours lost, kept and gained",
        f"Its {k} neighbours of {show_year(change['from'])} against those of {year_label(change['to'], decades)}, "
        "the nearest of each kind first. A cell is darker the nearer the word stood in that decade. "
        f"{change['coverage']:.0%} of these words have a vector in both decades"
        + ("." if change["coverage"] == 1 else "; the rest could not have been kept."),
        data,
        figure(traces, data, 100 + 25 * rows, annotations=headings, **axes),
    )


def clusters(groups: Answer) -> Chart:
    """How each decade's neighbours divide among clusters."""
    colours = dict(zip(dict.fromkeys(groups["cluster"]), PALETTE, strict=False))
    decades = sorted(set(groups["decade"]))
    hover = [
        "<br>".join(
            [f"<b>{show_year(row['decade'])}: {row['share']:.0%}</b>", *map(escaped, wrap(", ".join(row["words"]), 50))]
        )
        for row in groups
    ]
    # Bars of one trace that share a place are stacked in their order.
    bars = {
        "type": "bar",
        "x": [decades.index(decade) for decade in groups["decade"]],
        "y": groups["share"],
        "marker": {"color": [colours[name] for name in groups["cluster"]], "line": {"color": "white", "width": 1}},
        **hover_text(hover),
    }
    layout = {
        "barmode": "stack",
        "bargap": 0.08 if len(decades) > 4 else 0.45,
        "xaxis": column_axis(decades),
        "yaxis": axis(tickformat=".0%", range=[0, 1]),
    }
    return Chart(
        "clusters",
        "The company it kept",
        f"All the words that were ever among its {groups.title}, grouped by their likeness to each "
        "other. A bar shows how one decade's neighbours divide among the groups."
        " A group is named by its steadiest members.",
        groups,
        figure([bars], groups, 380, **layout),
        list(colours.items()),
    )


def rates(word: str, spread: Answer, whole: Answer) -> Chart:
    """The word's rate of change against the distribution of the lexicon's."""
    *steps, overall = spread
    rate, sample, span = overall["rate"], overall["sampled_rates"], _show_span(overall)
    counts = Counter(min(int(other * _BINS), _BINS - 1) for other in sample)
    traces: list[Spec] = [
        {
            "type": "bar",
            "x": [(place + 0.5) / _BINS for place in counts],
            "y": list(counts.values()),
            "width": 0.88 / _BINS,
            "marker": {"color": _NARROW},
            **hover_text([f"{count} words" for count in counts.values()]),
        }
    ]
    mark = {"type": "line", "x0": rate, "x1": rate, "yref": "paper", "y0": 0, "y1": 1}
    name = f"<b>{escaped(word)}</b> {rate:.2f}"
    layout: Spec = {
        "xaxis": axis(f"rate from {span}", range=[0, 1.01], showgrid=False, domain=[0.66 if steps else 0, 1]),
        "yaxis": axis("words"),
        "shapes": [mark | {"line": {"color": VERMILION, "width": 2.5}}],
        "annotations": [annotation(name, rate, 1, xref="x", xanchor="right", font={"color": VERMILION})],
    }
    key = [(word, VERMILION), ("The lexicon", _NARROW)]
    if steps:
        traces += [trace | {"xaxis": "x2", "yaxis": "y2"} for trace in _rate_lines(word, steps)]
        ends = [step["to"] for step in steps]
        layout["xaxis2"] = decade_axis(ends, domain=[0, 0.57], anchor="y2")
        layout["yaxis2"] = axis("rate since the decade before", anchor="x2", range=[0, 1.02])
        key[1:] = [("The lexicon's middle half, about its median", _NARROW), ("Its middle 90%", _WIDE)]
    explanation = "The rate is the Jaccard distance between two decades' neighbours: 0 if all stay, 1 if none does."
    facts = [Fact(f"{rate:.2f}", "rate of change")]
    if sample:
        less = percentile_among(rate, sample)
        explanation += f" From {span} it changed more than {less:.0f}% of an even sample of {len(sample):,} words"
        if (among_peers := whole[0]["percentile"]) is None:
            explanation += ". Rare words seem to change more, and these data give no frequency to allow for that."
        else:
            explanation += f", and more than {among_peers:.0f}% of words of like frequency, which is the fairer test."
            facts.append(Fact(f"{among_peers:.0f}%", "of words as frequent changed less"))
    spread.queries = (*spread.queries, *whole.queries)
    return Chart(
        "change", "How fast it changed", explanation, spread, figure(traces, spread, 380, **layout), key, facts
    )


def frequency(counts: Answer) -> Chart:
    """The word's frequency in each decade."""
    decades, per_million = counts["decade"], [1e6 * share for share in counts["frequency"]]
    hover = [
        f"<b>{show_year(decade)}</b>: {often:,.{0 if often >= 100 else 2}f} in a million<br>rank {rank:,}"
        for decade, often, rank in zip(decades, per_million, counts["rank"], strict=True)
    ]
    bars = {"type": "bar", "x": decades, "y": per_million, "marker": {"color": BLUE}, **hover_text(hover)}
    return Chart(
        "frequency",
        "How often it was used",
        "Its share of each decade's text. A vector made from few uses is less sure.",
        counts,
        figure(
            [bars],
            counts,
            300,
            bargap=0.25 if len(decades) > 4 else 0.6,
            xaxis=decade_axis(decades),
            yaxis=axis("uses in a million words", rangemode="tozero"),
        ),
    )


def _show_span(row: Spec) -> str:
    return f"{show_year(row['from'])} to {year_label(row['to'], [row['from']])}"


def _rate_lines(word: str, steps: list[Spec]) -> list[Spec]:
    def line(column: str, **style: object) -> Spec:
        points = {"x": [step["to"] for step in steps], "y": [step[column] for step in steps]}
        return points | {"mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"} | style

    hover = [f"<b>{escaped(word)}</b>, {_show_span(step)}: {step['rate']:.2f}" for step in steps]
    return [
        line("p5"),
        line("p95", fill="tonexty", fillcolor=_WIDE),
        line("p25"),
        line("p75", fill="tonexty", fillcolor=_NARROW),
        line("median", line={"color": GREY, "width": 1.2, "dash": "dot"}),
        line("rate", mode="lines+markers", line={"color": VERMILION, "width": 2.5}, **hover_text(hover)),
    ]
