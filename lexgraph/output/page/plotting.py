"""What all the page's charts share. A figure is Plotly's own JSON: plain dicts, quick to build."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, NamedTuple

from lexgraph.output.answer import Answer

INK, MUTED, RULE, PALE = "#23272e", "#646b75", "#e9e6df", "#b9c0c9"
BLUE, RUST, GREEN, GOLD, PLUM, SKY = "#2a6496", "#c8553d", "#3a8a6e", "#d9a036", "#8a5a9e", "#74b3ce"
PALETTE = (BLUE, RUST, GREEN, GOLD, PLUM, SKY, "#8c6d4f", "#d98cae", "#8d9b3b", "#4b5563")
SANS = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"

Spec = dict[str, Any]


class Fact(NamedTuple):
    value: str
    meaning: str


@dataclass
class Chart:
    name: str
    """Names its section of the page, and its file of data."""
    title: str
    reading: str
    """How to read it."""
    data: Answer
    figure: Spec
    key: Sequence[tuple[str, str]] = ()
    """Each colour's meaning, and the colour."""
    facts: Sequence[Fact] = ()
    """For the head of the page."""
    steps: Spec = field(default_factory=dict)
    """What the slider or the tree needs to redraw the figure."""


def plain(text: str, longest: int = 10_000) -> str:
    """Text in which Plotly finds no tags. If too long it loses its start, as a heading ends in what is its own.

    >>> plain("Hunting -> <b>quarry", 12)
    '…&gt; &lt;b&gt;quarry'
    """
    return escape(text if len(text) <= longest else "…" + text[1 - longest :].lstrip(), quote=False)


def hovering(texts: Sequence[Any]) -> Spec:
    """Not a template, in which Plotly would read a word's braces."""
    return {"hovertext": list(texts), "hoverinfo": "text"}


def axis(title: str = "", **settings: Any) -> Spec:
    return {
        "type": "linear",
        "title": {"text": title, "font": {"size": 12, "color": MUTED}, "standoff": 10},
        "tickfont": {"size": 12, "color": MUTED},
        "gridcolor": RULE,
        "zeroline": False,
        "fixedrange": True,
        "automargin": True,
    } | settings


def decade_axis(decades: Sequence[int], **settings: Any) -> Spec:
    ticks = list(decades[:: (len(decades) + 9) // 10])
    return axis(tickvals=ticks, tickformat="d", showgrid=False) | settings


def label_axis(labels: Sequence[str], rows: int = 0, **settings: Any) -> Spec:
    """Rows from the top. They are numbered, since Plotly would take a word such as 1890 for a number."""
    return (
        axis(
            tickvals=list(range(len(labels))),
            ticktext=[plain(label, 44) for label in labels],
            tickfont={"size": 13, "color": INK},
            ticklabelstandoff=6,
            range=[max(rows, len(labels)) - 0.5, -0.5],
            showgrid=False,
        )
        | settings
    )


def remark(text: str, x: float, y: float, **settings: Any) -> Spec:
    """Text placed by shares of the plotting area."""
    place = {"x": x, "y": y, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    return {"text": text, "showarrow": False, "font": {"size": 12, "color": MUTED}} | place | settings


def figure(traces: Sequence[Spec], source: Answer, height: int, **layout: Any) -> Spec:
    """The dataset is named inside the figure, so that a saved copy still names it."""
    credit = remark(
        plain(source.source), 1, 0, xanchor="right", yanchor="top", yshift=-50, font={"size": 11, "color": MUTED}
    )
    notes = [*layout.pop("annotations", ()), credit]
    common = {
        "height": height,
        "margin": {"l": 10, "r": 16, "t": 28, "b": 70},
        "font": {"family": SANS, "size": 13, "color": INK},
        "hoverlabel": {"bgcolor": "white", "bordercolor": PALE, "align": "left", "font": {"color": INK}},
        "hovermode": "closest",
        "showlegend": False,
        "dragmode": False,
        "annotations": notes,
    }
    return {"data": list(traces), "layout": common | layout}


def shares(data: Answer, group: str, hover: Sequence[str]) -> tuple[Spec, list[tuple[str, str]]]:
    """Each decade's `share` by `group` as a stack of bars, and the key to its colours."""
    groups = list(dict.fromkeys(data[group]))
    colours = {name: PALETTE[place] if place < len(PALETTE) else PALE for place, name in enumerate(groups)}
    decades = sorted(set(data["decade"]))
    traces = [
        {
            "type": "bar",
            "x": [decades.index(row["decade"]) for row, _ in rows],
            "y": [row["share"] for row, _ in rows],
            "marker": {"color": colours[name], "line": {"color": "white", "width": 1}},
            **hovering([text for _, text in rows]),
        }
        for name in groups
        for rows in [[(row, text) for row, text in zip(data, hover, strict=True) if row[group] == name]]
    ]
    stride = (len(decades) + 19) // 20
    ticks = {"tickvals": list(range(0, len(decades), stride)), "ticktext": list(map(str, decades[::stride]))}
    drawn = figure(
        traces,
        data,
        380,
        barmode="stack",
        bargap=0.08 if len(decades) > 4 else 0.45,
        xaxis=axis(showgrid=False, **ticks),
        yaxis=axis(tickformat=".0%", range=[0, 1]),
    )
    return drawn, list(colours.items())
