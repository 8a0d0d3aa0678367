"""A page and its charts, written as one file with Plotly's script inside, and the parts that all charts share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from plotly.offline import get_plotlyjs

from lexgraph.output.answer import Answer
from lexgraph.output.figures import GREY, INK
from lexgraph.output.files import atomic_write, render
from lexgraph.output.formats import year_label

GRID, BRANCH = "#ebe9e4", "#b9c0c9"
SANS = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"

Spec = dict[str, Any]
"""Part of a Plotly figure, as its JSON."""


class Fact(NamedTuple):
    """A headline figure at the top of the page."""

    value: str
    meaning: str


@dataclass
class Chart:
    """One section of the page."""

    name: str
    """Names its section of the page, and its file of data."""
    title: str
    explanation: str
    """How to read it."""
    data: Answer
    figure: Spec
    key: Sequence[tuple[str, str]] = ()
    """Each colour's meaning, and the colour."""
    facts: Sequence[Fact] = ()
    """For the head of the page."""
    steps: Spec = field(default_factory=dict)
    """What the slider or the tree needs to redraw the figure."""


@dataclass(repr=False, kw_only=True)
class Page(Answer):
    """One row for each chart. The notes say what the page lacks, and why."""

    word: str
    charts: Sequence[Chart]

    def write(self, target: Path) -> None:
        text = render(
            "lexgraph.explorer",
            "page.html",
            page=self,
            figures={chart.name: {"figure": chart.figure, **chart.steps} for chart in self.charts},
            plotly=get_plotlyjs(),
            version=version("lexgraph"),
        )
        with atomic_write(target) as draft:
            draft.write_text(text, encoding="utf-8")


def escaped(text: str, longest: int = 10_000) -> str:
    """Escape text, so that Plotly finds no tag or formula in it. Text that is too long loses its middle.

    >>> escaped("Hunting › with hounds › <b>hare", 18)
    'Hunting… &lt;b&gt;hare'
    """
    if len(text) > longest:
        text = f"{text[: longest // 2].rstrip(' ›')}… {text[2 - longest // 2 :].lstrip(' ›')}"
    return escape(text, quote=False).replace("$", "&#36;")


def hover_text(texts: Sequence[Any]) -> Spec:
    """A trace's hover text. A hover template would treat braces in a word as fields."""
    return {"hovertext": list(texts), "hoverinfo": "text"}


def axis(title: str = "", **settings: Any) -> Spec:
    return {
        "type": "linear",
        "title": {"text": title, "font": {"size": 12, "color": GREY}, "standoff": 10},
        "tickfont": {"size": 12, "color": GREY},
        "gridcolor": GRID,
        "zeroline": False,
        "ticks": "",
        "ticklabelstandoff": 5,
        "fixedrange": True,
        "automargin": True,
    } | settings


def decade_axis(decades: Sequence[int], **settings: Any) -> Spec:
    ticks = list(decades[:: (len(decades) + 9) // 10])
    return axis(tickvals=ticks, ticktext=[year_label(tick, decades) for tick in ticks], showgrid=False) | settings


def column_axis(decades: Sequence[int]) -> Spec:
    """Decades side by side, numbered from 0, however unevenly they are spaced."""
    places = list(range(0, len(decades), (len(decades) + 9) // 10))
    ticks: Spec = {"tickvals": places, "ticktext": [year_label(decades[place], decades) for place in places]}
    return axis(showgrid=False, range=[-0.5, len(decades) - 0.5], **ticks)


def label_axis(labels: Sequence[str], rows: int = 0, longest: int = 44, **settings: Any) -> Spec:
    """Rows from the top. They are numbered, since Plotly would take a word such as 1890 for a number."""
    return (
        axis(
            tickvals=list(range(len(labels))),
            ticktext=[escaped(label, longest) for label in labels],
            tickfont={"size": 13, "color": INK},
            range=[max(rows, len(labels)) - 0.5, -0.5],
            showgrid=False,
        )
        | settings
    )


def annotation(text: str, x: float, y: float, **settings: Any) -> Spec:
    """Text whose x and y are fractions of the plotting area."""
    place = {"x": x, "y": y, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    return {"text": text, "showarrow": False, "font": {"size": 12, "color": GREY}} | place | settings


def figure(traces: Sequence[Spec], source: Answer, height: int, **layout: Any) -> Spec:
    """A figure in the page's style. It names its datasets, so that a saved copy does too."""
    credit = annotation(
        escaped(source.source), 1, 0, xanchor="right", yanchor="top", yshift=-50, font={"size": 11, "color": GREY}
    )
    notes = [*layout.pop("annotations", ()), credit]
    common = {
        "height": height,
        "margin": {"l": 10, "r": 16, "t": 28, "b": 70},
        "font": {"family": SANS, "size": 13, "color": INK},
        "hoverlabel": {"bgcolor": "white", "bordercolor": BRANCH, "align": "left", "font": {"color": INK}},
        "hovermode": "closest",
        "showlegend": False,
        "dragmode": False,
        "annotations": notes,
    }
    return {"data": list(traces), "layout": common | layout}
