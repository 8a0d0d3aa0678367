"""The page's charts of a word's neighbours."""

from dataclasses import replace
from textwrap import wrap

from lexgraph.notation.dates import show_year
from lexgraph.output.answer import Answer
from lexgraph.output.figures import BLUE, GREEN, GREY, PALETTE, VERMILION
from lexgraph.output.neighbours import Neighbours
from lexgraph.output.page.plotting import Chart, Fact, axis, column_axis, figure, hovering, label_axis, plain, remark

_NEAREST = 15
_EACH_FATE = 14


def by_decade(near: Neighbours) -> Chart:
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
                    f"cosine with {plain(near.word)} in {show_year(decade)}",
                    range=[1.1 * min(0, *cosines), 1.1 * max(0.1, *cosines)],
                ),
                # A set margin holds the bars still while the slider moves.
                yaxis=label_axis(words, rows),
                margin={"l": 130, "r": 16, "t": 28, "b": 70},
            )
        )
        before = set(words)
    # The slider's label must not wrap.
    decades = [show_year(decade).replace(" ", "\N{NO-BREAK SPACE}") for decade in lists]
    reading, key, span = f"The {rows} words used most like it.", [], decades[0]
    if len(decades) > 1:
        reading += " Drag the slider to move through time."
        key.append(("New to this list since the decade before", VERMILION))
        span += f"–{decades[-1]}"
    return Chart(
        "neighbours",
        "Its neighbours, decade by decade",
        reading,
        data,
        figures[0],
        key,
        [Fact(span, "in the vectors")],
        {"decades": decades, "figures": figures},
    )


def turnover(near: Neighbours, whole: Answer, k: int) -> Chart:
    words = {decade: listed[:k] for decade, listed in near.words_by_decade().items()}
    decades, change = list(words), whole[0]
    ranks = {decade: {word: rank for rank, word in enumerate(listed, 1)} for decade, listed in words.items()}
    fates = {
        "lost": (change["lost"], BLUE),
        "kept": ([word for word in words[change["to"]] if word in ranks[change["from"]]], GREEN),
        "gained": (change["gained"], VERMILION),
    }
    rows = min(_EACH_FATE, max(len(listed) for listed, _ in fates.values()))
    ticks = sorted({0, len(decades) // 2, len(decades) - 1})
    traces, axes, headings = [], {}, []
    for panel, (fate, (listed, colour)) in enumerate(fates.items()):
        shown, number, left = listed[:rows], str(panel + 1) if panel else "", 0.1 + panel * 0.35
        grid = [[ranks[decade].get(word) for decade in decades] for word in shown]
        hover = [
            [
                f"<b>{plain(word)}</b> in {show_year(d)}: {f'rank {rank}' if rank else 'no neighbour'}"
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
                **hovering(hover),
            }
        )
        axes[f"xaxis{number}"] = axis(
            domain=[left, left + 0.195],
            anchor=f"y{number}",
            range=[-0.5, len(decades) - 0.5],
            tickvals=ticks,
            ticktext=[show_year(decades[tick]) for tick in ticks],
            showgrid=False,
        )
        axes[f"yaxis{number}"] = label_axis(shown, rows, longest=20, anchor=f"x{number}")
        headings.append(remark(f"<b>{len(listed)} {fate}</b>", left, 1, yshift=4, font={"size": 14, "color": colour}))
    table = [
        (word, fate, ranks[change["from"]].get(word), ranks[change["to"]].get(word))
        for fate, (listed, _) in fates.items()
        for word in listed
    ]
    data = Answer("", ("word", "fate", "rank_from", "rank_to"), table, datasets=near.datasets, queries=near.queries)
    return Chart(
        "turnover",
        "Neighbours lost, kept and gained",
        f"Its {k} neighbours of {show_year(change['from'])} against those of {show_year(change['to'])}, "
        "the nearest of each kind first. A cell is darker the nearer the word stood in that decade. "
        f"{change['coverage']:.0%} of these words have a vector in both decades"
        + ("." if change["coverage"] == 1 else "; the rest could not have been kept."),
        data,
        figure(traces, data, 100 + 25 * rows, annotations=headings, **axes),
    )


def clusters(groups: Answer) -> Chart:
    colours = dict(zip(dict.fromkeys(groups["cluster"]), PALETTE, strict=False))
    decades = sorted(set(groups["decade"]))
    hover = [
        "<br>".join(
            [f"<b>{show_year(row['decade'])}: {row['share']:.0%}</b>", *map(plain, wrap(", ".join(row["words"]), 50))]
        )
        for row in groups
    ]
    # Bars of one trace that share a place are stacked in their order.
    bars = {
        "type": "bar",
        "x": [decades.index(decade) for decade in groups["decade"]],
        "y": groups["share"],
        "marker": {"color": [colours[name] for name in groups["cluster"]], "line": {"color": "white", "width": 1}},
        **hovering(hover),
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
