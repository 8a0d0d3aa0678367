"""A chain as a tree along the years, with a line for each sense. The page grows, and the type does not shrink.

Lengths are inches.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from textwrap import shorten
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from lexgraph.model.dates import OLD_ENGLISH, show_tick
from lexgraph.model.links import Link, outline, show_probability
from lexgraph.model.senses import Sense
from lexgraph.output.figures import BLUE, GREEN, GREY, INK, PALE, VERMILION, Picture
from lexgraph.topics.senses.answer import homonym_name
from lexgraph.topics.senses.figure import gloss

MOST_NAMED = 400
"""Past this many senses, the lines are packed on one page and only the chief senses are named."""

_WIDTH, _YEARS, _MARGIN, _HEAD, _FOOT, _ROW, _PACKED = 8.2, 4.0, 0.3, 1.1, 0.55, 0.155, 14.0
_TYPE, _LETTERS_AN_INCH = 7.5, 17
_ROWS_BETWEEN_SCALES = 45
_STYLES: dict[str, dict[str, Any]] = {
    "likely": {"color": GREY, "linewidth": 0.9},
    "doubtful": {"color": VERMILION, "linewidth": 0.9, "linestyle": (0, (2, 2))},
    "set by you": {"color": GREEN, "linewidth": 1.8},
}
_MARKS: dict[str, dict[str, Any]] = {
    "current": {"marker": "o", "color": BLUE},
    "end unknown": {"marker": "s", "color": BLUE},
    "obsolete": {"marker": "o", "color": BLUE, "markerfacecolor": "white"},
    "attested by then": {"marker": "<", "color": BLUE},
}
_VAGUE = {"color": BLUE, "alpha": 0.18, "linewidth": 5}

Row = Link | str | None
"""A sense, the heading of a homonym, or a blank line for the scale of years."""


def tree_picture(title: str, source: str, links: Sequence[Link]) -> Picture:
    rows = _rows(links)
    height = len(rows) * _ROW if len(links) <= MOST_NAMED else _PACKED
    return Picture(title, source, partial(_draw, title, rows, height), (_WIDTH, _HEAD + height + _FOOT))


def _rows(links: Sequence[Link]) -> list[Row]:
    trees = [link for _, link in outline(links)]
    has_homonyms = len({link.sense.etymology for link in links}) > 1
    rows: list[Row] = []
    for place, link in enumerate(trees):
        if len(links) <= MOST_NAMED and place % _ROWS_BETWEEN_SCALES == 0 and 0 < place < len(trees) - 15:
            rows.append(None)
        if has_homonyms and not link.parent and homonym_name(link.sense) not in rows:
            rows.append(homonym_name(link.sense))
        rows.append(link)
    return rows


def _draw(title: str, rows: Sequence[Row], body: float, figure: Figure) -> None:
    figure.set_layout_engine("none")
    width, height = figure.get_size_inches()
    axes = figure.add_axes((_MARGIN / width, 1 - (_HEAD + body) / height, _YEARS / width, body / height))
    figure.text(
        _MARGIN / width, 1 - 0.15 / height, shorten(title, 80, placeholder="…"), size=12, weight="bold", va="top"
    )
    links = {place: row for place, row in enumerate(rows) if isinstance(row, Link)}
    _draw_years(axes, rows, [link.sense for link in links.values()])
    key = _draw_branches(axes, links) + _draw_senses(axes, links)
    for place in _named(links, body / len(rows)):
        _draw_label(axes, place, links[place])
    for place, row in enumerate(rows):
        if isinstance(row, str):
            axes.text(axes.get_xlim()[0], place, row, size=_TYPE + 1, weight="bold", style="italic", va="center")
    corner = (_MARGIN / width, 1 - 0.45 / height)
    figure.legend(
        handles=key, loc="upper left", bbox_to_anchor=corner, ncols=8, fontsize=_TYPE, borderaxespad=0, borderpad=0,
        columnspacing=1.2, handletextpad=0.4, handlelength=1.6,
    )  # fmt: skip


def _draw_years(axes: Axes, rows: Sequence[Row], senses: Sequence[Sense]) -> None:
    start, end = min(sense.first for sense in senses), max(sense.arose_by for sense in senses)
    room = max((end - start) / 40, 5)
    ticks = [round(year) for year in MaxNLocator(7, steps=(1, 2, 5, 10)).tick_values(start - room, end + room)]
    labels = {year: show_tick(year) for year in ticks if start - room <= year <= end + room}
    if any(sense.since == "OE" for sense in senses):
        labels = {year: text for year, text in labels.items() if not OLD_ENGLISH[0] <= year <= OLD_ENGLISH[1]}
        labels[OLD_ENGLISH[0]] = "OE"
    axes.set_xticks(list(labels), list(labels.values()))
    axes.set(xlim=(start - room, end + room), ylim=(len(rows) - 0.3, -0.7), yticks=[])
    axes.tick_params(labelsize=_TYPE, labelcolor=GREY, length=0, labeltop=True, labelbottom=len(rows) > 15)
    axes.grid(axis="x", color=PALE, linewidth=0.4)
    axes.spines[:].set_visible(False)
    for place in (place for place, row in enumerate(rows) if row is None):
        for year, text in labels.items():
            axes.text(
                year,
                place,
                text,
                size=_TYPE - 1,
                color=GREY,
                ha="center",
                va="center",
                backgroundcolor="white",
                zorder=1,
            )


def _year(sense: Sense) -> float:
    """Where its mark stands: in the middle of a vague date."""
    return (sense.first + sense.arose_by) / 2


def _style(link: Link) -> str:
    if link.chosen:
        return "set by you"
    return "doubtful" if link.doubtful else "likely"


def _draw_branches(axes: Axes, links: dict[int, Link]) -> list[Line2D]:
    """Siblings share a stem. It is drawn as doubtful only below the last of them that is not."""
    place_of = {link.sense.row: place for place, link in links.items()}
    children = [
        (place_of[link.parent.row], place) for place, link in links.items() if link.parent and not link.shares_nothing
    ]
    lines: dict[str, list[list[tuple[float, float]]]] = {style: [] for style in _STYLES}
    for parent, pairs in groupby(sorted(children), key=lambda pair: pair[0]):
        places, x, top = [place for _, place in pairs], _year(links[parent].sense), parent
        last_sure = max((place for place in places if not links[place].doubtful), default=parent)
        for place in places:
            lines["likely" if place <= last_sure else "doubtful"].append([(x, top), (x, place)])
            lines[_style(links[place])].append([(x, place), (_year(links[place].sense), place)])
            top = place
    for style, segments in lines.items():
        # One broken line for each style is written many times as fast as thousands of short ones.
        broken = [point for segment in segments for point in (*segment, (math.nan, math.nan))]
        packed = {"linewidth": 0.15} if len(links) > MOST_NAMED else {}
        axes.add_collection(LineCollection([broken] if broken else [], **_STYLES[style] | packed), autolim=False)
    return [Line2D([], [], label=style, **_STYLES[style]) for style, segments in lines.items() if segments]


def _mark(sense: Sense) -> str:
    if sense.quoted:
        return "attested by then"
    if sense.obsolete or sense.last is not None:
        return "obsolete"
    return "end unknown" if sense.end_unknown else "current"


def _draw_senses(axes: Axes, links: dict[int, Link]) -> list[Line2D]:
    key, size = [], 4.5 if len(links) <= MOST_NAMED else 1.2
    for mark, style in _MARKS.items():
        if points := [(_year(link.sense), place) for place, link in links.items() if _mark(link.sense) == mark]:
            key += axes.plot(*zip(*points, strict=True), label=mark, linestyle="", markersize=size, zorder=3, **style)
    if vague := [[(s.first, p), (s.arose_by, p)] for p, (s, *_) in links.items() if s.first_by is not None]:
        axes.add_collection(LineCollection(vague, **_VAGUE), autolim=False)  # type: ignore[arg-type]
        key.append(Line2D([], [], label="arose within", **_VAGUE))  # type: ignore[arg-type]
    return key


def _named(links: dict[int, Link], row_height: float) -> list[int]:
    """All the senses or, where they are packed, those with most children that leave each other room."""
    if len(links) <= MOST_NAMED:
        return list(links)
    children = Counter(link.parent.row for link in links.values() if link.parent)
    named: list[int] = []
    for place in sorted(links, key=lambda place: -children[links[place].sense.row])[:MOST_NAMED]:
        if all(abs(place - other) * row_height >= _ROW for other in named):
            named.append(place)
    return named


def _draw_label(axes: Axes, place: int, link: Link) -> None:
    sense, (start, end) = link.sense, axes.get_xlim()
    details = [sense.pos, sense.since]
    if link.chosen:
        details.append("yours" if link.parent else "cut by you")
    elif link.shares_nothing:
        details.append("shares nothing")
    elif link.probability is not None:
        details.append(f"p {show_probability(link.probability)}")
    elif link.tied:
        details.append(f"{link.tied + 1} tied")
    detail = "  ".join(filter(None, details))
    room = _WIDTH - 2 * _MARGIN - _YEARS * (sense.arose_by - start) / (end - start)
    name = gloss(sense, int(room * _LETTERS_AN_INCH * (1 if link.parent else 0.88)) - len(detail) - 3)
    common: dict[str, Any] = {"xytext": (5, 0), "textcoords": "offset points", "va": "center", "annotation_clip": False}
    weight = "normal" if link.parent else "bold"
    text = axes.annotate(name, (sense.arose_by, place), size=_TYPE, color=INK, weight=weight, **common)
    colour = GREEN if link.chosen else _STYLES[_style(link)]["color"]
    axes.annotate(detail, (1, 0.5), xycoords=text, size=_TYPE - 1, color=colour, **common)
