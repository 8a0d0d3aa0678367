"""A word's senses as a picture: a map by multidimensional scaling with the path on it, and a timeline.

The page grows with the number of senses, and the type does not shrink. Lengths are inches.
"""

import math
import textwrap
from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize, to_rgba
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lexgraph.analysis.history import sense_distances
from lexgraph.analysis.layout import scale_to_plane, spread
from lexgraph.model.dates import OLD_ENGLISH, show_tick
from lexgraph.model.links import Link
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats
from lexgraph.output.figures import GREEN, GREY, INK, PALE, VERMILION, Picture
from lexgraph.output.labels import BACKING, place_labels
from lexgraph.progress import printable

MOST_LABELS = 250
_FEW_LABELS = 120
"""How many senses are named on a map that has too many to name them all."""
_TYPE, _ROW, _HEAD, _FOOT, _MARGIN = 7, 0.135, 0.8, 0.25, 0.2
_NAMES, _COLUMN, _ABOVE_ROWS, _BELOW_ROWS = 2.9, 5.6, 0.6, 0.35


def chain_picture(title: str, source: str, links: Sequence[Link], panels: str) -> Picture:
    """The picture of a path. `panels` is "map", "timeline" or "both"."""
    count = min(len(links), MOST_LABELS)
    width = max(8.0, 1.4 * math.sqrt(count))
    columns = max(int(width / _COLUMN), 1) if len(links) <= MOST_LABELS else 1
    rows = math.ceil(len(links) / columns) * _ROW if len(links) <= MOST_LABELS else 6.0
    head, map_height, timeline_height = _HEAD, 0.75 * width if count > 6 else 3.0, rows + _ABOVE_ROWS + _BELOW_ROWS
    if panels == "timeline":
        head, map_height = _HEAD - 0.35, 0.0
    elif panels == "map":
        timeline_height = 0.0
    heights = map_height, timeline_height
    size = width, head + sum(heights) + _FOOT
    return Picture(title, source, partial(_draw, title, links, head, heights, columns), size)


def _draw(
    title: str, links: Sequence[Link], head: float, heights: tuple[float, float], columns: int, figure: Figure
) -> None:
    figure.set_layout_engine("none")
    width, height = figure.get_size_inches()
    foot = height - head - sum(heights)

    def axes(left: float, bottom: float, across: float, up: float) -> Axes:
        return figure.add_axes((left / width, bottom / height, across / width, up / height))

    def heading(text: str, y: float, **style: object) -> None:
        figure.text(_MARGIN / width, y / height, text, {"va": "top", **style})

    senses = [link.sense for link in links]
    colours = _colours(links)
    heading(textwrap.shorten(title, 80, placeholder="…"), height - 0.15, size=13, weight="bold")
    if heights[0]:
        room = np.array([width - 2 * _MARGIN, heights[0]])
        _draw_map(axes(_MARGIN, foot + heights[1], *room), links, colours, room)
        key = (
            f"Senses close in {'the taxonomy' if senses[0].code else 'wording'} lie close together (multidimensional "
            "scaling, with crowded points eased apart). An arrow leads to the sense that\nextends another: pale "
            "orange if doubtful, green if yours. Diamonds: the first senses. Dark to light: early to late."
        )
        if len(links) > MOST_LABELS:
            key += f" Of {len(links):,} senses, the {_FEW_LABELS} with most offspring are named."
        heading(key, height - 0.43, size=7.5, color=GREY)
    if heights[1]:
        key = "When each sense is attested. An arrowhead: still current. A thin line: a gap in the record."
        if any(sense.end_unknown for sense in senses):
            key = "When each sense is first attested. An arrowhead: still current, or its end is unknown."
        heading(key, foot + heights[1] - 0.1, size=7.5, color=GREY)
        by_date = sorted(range(len(senses)), key=lambda i: (senses[i].first, senses[i].row))
        each, across = math.ceil(len(senses) / columns), (width - 2 * _MARGIN) / columns
        names = _NAMES if len(senses) <= MOST_LABELS else 0.6
        for column in range(columns):
            part = by_date[column * each : (column + 1) * each]
            up = heights[1] - _ABOVE_ROWS - _BELOW_ROWS
            own = axes(_MARGIN + column * across + names, foot + _BELOW_ROWS, across - names - 0.15, up)
            _draw_timeline(own, [senses[i] for i in part], colours[part], each, _timeline_range(senses))


def _colours(links: Sequence[Link]) -> Floats:
    years = np.array([link.sense.first for link in links])
    later = np.array([link.parent is not None for link in links])
    colours = np.tile(to_rgba(VERMILION), (len(links), 1))
    if later.any():
        colours[later] = colormaps["viridis"](0.12 + 0.68 * Normalize()(years[later]))
    return colours


def _draw_map(axes: Axes, links: Sequence[Link], colours: Floats, room: Floats) -> None:
    axes.set(xlim=(0, room[0]), ylim=(0, room[1]))
    axes.set_axis_off()
    senses = [link.sense for link in links]
    points = _fit_to_room(scale_to_plane(sense_distances(senses, senses)), room)
    points = spread(points, 0.42 if len(links) <= MOST_LABELS else 0.13).clip(0.1, room - 0.1)
    place = {link.sense.row: i for i, link in enumerate(links)}
    steps = [
        (place[link.parent.row], i, link) for i, link in enumerate(links) if link.parent and not link.shares_nothing
    ]
    lines = np.array([points[[a, b]] for a, b, _ in steps]).reshape(-1, 2, 2)
    if steps:
        _draw_arrows(axes, lines, [link for _, _, link in steps])
    is_root = np.array([link.parent is None for link in links])
    for chosen, marker, area in ((~is_root, "o", 36), (is_root, "D", 48)):
        x, y = points[chosen].T
        axes.scatter(x, y, area, colours[chosen], marker=marker, edgecolors="white", zorder=4)

    offspring = Counter(a for a, _, _ in steps)
    named = sorted(range(len(links)), key=lambda i: (not is_root[i], -offspring[i]))
    named = named if len(links) <= MOST_LABELS else named[:_FEW_LABELS]
    texts = [
        axes.text(0, 0, _label(links[i].sense), size=_TYPE, ha="center", va="center", linespacing=1.0,
                  weight="bold" if is_root[i] else "normal", bbox=BACKING, zorder=3)
        for i in named
    ]  # fmt: skip
    sizes = np.array([text.get_window_extent().size for text in texts]) / axes.figure.dpi + 0.05
    centres = place_labels(points[named], sizes, points, lines, room)
    for text, centre, size, point in zip(texts, centres, sizes, points[named], strict=True):
        text.set(position=tuple(centre))
        if abs(point[0] - centre[0]) > size[0] / 4:
            text.set_multialignment("left" if point[0] < centre[0] else "right")
    leaders = np.stack([points[named], points[named].clip(centres - sizes / 2, centres + sizes / 2)], axis=1)
    axes.add_collection(
        LineCollection(list(leaders), colors=colours[named], linewidths=0.7, linestyles=":", zorder=3.5)
    )


def _fit_to_room(points: Floats, room: Floats) -> Floats:
    """Stretch the points over the room, leaving a border for the outermost labels."""
    extent = np.ptp(points, axis=0)
    middle = points.min(axis=0) + extent / 2
    # An axis with next to no spread holds only noise, which must not be blown up.
    return room / 2 + (points - middle) / extent.clip(max(float(extent.max()) / 2, 0.1)) * (room - (2.7, 0.9))


def _draw_arrows(axes: Axes, lines: Floats, links: Sequence[Link]) -> None:
    along = lines[:, 1] - lines[:, 0]
    shafts = along * (1 - 0.05 / np.hypot(*along.T).clip(0.06))[:, None]
    shades = [
        to_rgba(VERMILION, 0.3) if link.doubtful else to_rgba(GREEN if link.chosen else INK, 0.7) for link in links
    ]
    axes.quiver(
        *lines[:, 0].T, *shafts.T, color=shades, angles="xy", scale_units="xy", scale=1,
        units="inches", width=0.011, headwidth=5.5, headlength=7.5, headaxislength=6.5, zorder=2,
    )  # fmt: skip


def gloss(sense: Sense, most: int) -> str:
    """A sense's headings, cut to length. The middle ones go first, as they say least."""
    parts = printable(sense.name).split(" › ")
    if len(sense.name) > most and len(parts) > 2:
        parts = [parts[0], parts[-1]]
    if len(parts) == 2:
        parts[0] = _truncate(parts[0], max(most // 2, most - len(parts[1]) - 3))
    return _truncate(" › ".join(parts), most)


def _truncate(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    end = max(text.rfind(" ", 0, most), text.rfind("/", 0, most))
    return text[: end if end > most // 2 else most - 1].rstrip(" ›") + "…"


def _label(sense: Sense) -> str:
    # A line may break after a slash, which joins a heading's alternatives with no space, but not within the date.
    date = sense.since.replace(" ", "\0")
    lines = textwrap.wrap(f"{gloss(sense, 48).replace('/', '/ ')} ({date})", 24)
    return "\n".join(lines).replace("/ ", "/").replace("\0", " ")


def _timeline_range(senses: Sequence[Sense]) -> tuple[int, int, bool]:
    """The timeline's start, the end that current senses run to, and whether it has Old English."""
    named = [year for s in senses for span in s.spans for year in span if year]
    end = max(named) + 20
    is_ancient = end < OLD_ENGLISH[0] and all(sense.last is not None for sense in senses)
    return min(named) // 50 * 50, end if is_ancient else max(2000, end), any(s.since == "OE" for s in senses)


def _draw_timeline(
    axes: Axes, senses: Sequence[Sense], colours: Floats, rows: int, years: tuple[int, int, bool]
) -> None:
    start, now, is_old_english = years
    is_named = rows <= MOST_LABELS
    thick = 4.5 if is_named else max(400 / rows, 0.2)
    spans = np.array([(row, a, b or now) for row, sense in enumerate(senses) for a, b in sense.spans])
    row, first, last = spans.T
    ends = [sense.last or now for sense in senses]
    axes.hlines(range(len(senses)), [s.first for s in senses], ends, colors=list(colours), linewidths=thick / 8)
    # A sense attested once still needs a mark that can be seen.
    axes.hlines(row, first, np.maximum(last, first + (now - start) / 120), colors=list(colours[row]), linewidths=thick)
    current = [row for row, sense in enumerate(senses) if sense.last is None]
    axes.scatter([now] * len(current), current, (1.6 * thick) ** 2, colours[current], marker=">", linewidths=0)
    axes.set(xlim=(start - (now - start) / 50, now + (now - start) / 30), ylim=(rows - 0.4, -0.6))
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=(1, 2, 5, 10), integer=True))
    axes.xaxis.set_major_formatter(lambda year, _: "OE" if year == 1000 and is_old_english else show_tick(round(year)))
    axes.tick_params(labelsize=_TYPE, length=0, labeltop=rows > 15)
    axes.grid(axis="x", color=PALE)
    axes.spines[:].set_visible(False)
    if is_named:
        axes.set_yticks(range(len(senses)), [f"{gloss(s, 44)} {s.pos}  {s.since:>5}" for s in senses])
    else:
        axes.set_ylabel("Senses, oldest first")
