"""Placing labels beside points so that they hide neither each other nor a point. All lengths are inches."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lexgraph.model.spaces import Floats, Ints

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BACKING = {"boxstyle": "square,pad=0.05", "facecolor": "white", "alpha": 0.75, "linewidth": 0}
"""The box behind a label, which fades any line that passes under it."""

_DOT = 0.05
_REACHES = np.array([0.07, 0.14, 0.24, 0.36, 0.5, 0.7, 0.95, 1.25, 1.6, 2.1, 2.8])
_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_OVERLAP, _ON_LINE, _LEADER_CROSSES = 100.0, 0.035, 0.2
_BESIDE, _CLEARLY_NEARER = 0.09, 0.05
"""A label needs no leader if it is within the first of its point, and any other point is further by the second."""
_SHORTEST_LEADER, _UNCLEAR = 0.13, 0.6
_POINTS_AN_INCH = 72


def place_labels(
    anchors: Floats, sizes: Floats, points: Floats, lines: Floats, room: Floats, roomy: bool = False
) -> Floats:
    """The centre of each anchor's label, within (0, 0) to `room`. Earlier anchors choose first.

    Each takes the nearest free place, and goes a little further to keep off the lines (lines × ends × 2). `roomy`
    spends space on keeping labels and leaders clear of other points, which a very crowded picture cannot afford.
    """
    heading = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    # The box touches the end of its reach with a side or a corner.
    side = np.tile((heading * 1.6).clip(-1, 1), (len(_REACHES), 1))
    offset = (_REACHES[:, None, None] * heading).reshape(-1, 2)
    ink = np.concatenate([np.empty((0, 2)), *(_along(*line) for line in lines)])
    leaders = np.empty((0, 2))
    centres, halves = np.array(points), np.full(points.shape, _DOT)
    for anchor, half in zip(anchors, sizes / 2, strict=True):
        places = (anchor + offset + side * half).clip(half, room - half)
        nearest = anchor.clip(places - half, places + half)
        close = (np.abs(centres - anchor) < _REACHES[-1] + 2 * half + halves).all(axis=1)
        cost = np.hypot(*(nearest - anchor).T) + _OVERLAP * _hits(places, centres[close], half + halves[close])
        best = np.argsort(cost, kind="stable")[:40]
        cost = cost[best] + _ON_LINE * _hits(places[best], ink, half[None])
        cost += _LEADER_CROSSES * _hits(places[best], leaders, half[None])
        leads = [anchor + share * (nearest[best] - anchor) for share in (0.35, 0.6, 0.85)]
        for leader in leads:
            cost += _LEADER_CROSSES * _hits(leader, centres[len(points) :], halves[len(points) :])
        if roomy:
            others = points[close[: len(points)] & (points != anchor).any(axis=1)]
            # A leader that is too short to see does not tell two points apart.
            is_short = np.hypot(*(nearest[best] - anchor).T) < _SHORTEST_LEADER
            cost += _UNCLEAR * (is_short & ~_is_beside(anchor, places[best], half, others))
            for leader in leads:
                cost += _LEADER_CROSSES * _hits(leader, others, np.full((1, 2), _DOT / 2))
                cost += _LEADER_CROSSES * _hits(leader, leaders, np.full((1, 2), _DOT)).clip(max=1)
        chosen = best[cost.argmin()]
        centres, halves = np.vstack([centres, places[chosen]]), np.vstack([halves, half])
        leaders = np.vstack([leaders, _along(anchor, nearest[chosen])])
    return centres[len(points) :]


def label_points(
    axes: Axes, labels: Sequence[tuple[str, float, float, str]], lines: Sequence[Any] = (), size: float = 7.5
) -> None:
    """Write each label (text, x, y, colour) by its dot, with a leader unless it is clearly beside that dot alone.

    `lines` are pairs of ends to keep off. Call this once the figure is laid out, as by `draw_without_rendering`.
    """
    from matplotlib.collections import PathCollection

    def inches(data: Floats) -> Floats:
        return (axes.transData.transform(data) - axes.bbox.p0) / axes.figure.dpi

    dots = [np.asarray(drawn.get_offsets()) for drawn in axes.collections if isinstance(drawn, PathCollection)]
    points = inches(np.concatenate(dots))
    anchors = inches(np.array([(x, y) for _, x, y, _ in labels], float).reshape(-1, 2))
    style: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "center", "in_layout": False}
    texts = [axes.annotate(text, (x, y), (0, 0), color=colour, size=size, **style) for text, x, y, colour in labels]
    # Text is measured at the screen's resolution, and comes out a little wider in print.
    sizes = np.array([text.get_window_extent().size for text in texts]).reshape(-1, 2) * (1.08, 1) / axes.figure.dpi
    ends = inches(np.array(lines, float).reshape(-1, 2)).reshape(-1, 2, 2)
    centres = place_labels(anchors, sizes, points, ends, np.array(axes.bbox.size) / axes.figure.dpi, roomy=True)
    for text, anchor, centre, half in zip(texts, anchors, centres, sizes / 2, strict=True):
        text.set_position((centre - anchor) * _POINTS_AN_INCH)
        if not _is_beside(anchor, centre[None], half, points[(points != anchor).any(axis=1)])[0]:
            end = (anchor.clip(centre - half, centre + half) - anchor) * _POINTS_AN_INCH
            line = {"arrowstyle": "-", "color": text.get_color(), "linewidth": 0.5, "shrinkA": 0, "shrinkB": 0}
            axes.annotate("", text.xy, end, arrowprops=line, **style)


def _is_beside(anchor: Floats, places: Floats, half: Floats, others: Floats) -> NDArray[np.bool_]:
    """For each place of a label, whether a reader would take it for the anchor's with no leader."""
    gaps = np.linalg.norm((np.abs(np.vstack([anchor, others]) - places[:, None]) - half).clip(0), axis=2)
    return (gaps[:, 0] <= _BESIDE) & (gaps[:, 1:] > gaps[:, :1] + _CLEARLY_NEARER).all(axis=1)


def _hits(places: Floats, others: Floats, within: Floats) -> Ints:
    across, up = (np.abs(places[:, None, axis] - others[:, axis]) < within[:, axis] for axis in (0, 1))
    return (across & up).sum(axis=1)


def _along(start: Floats, end: Floats) -> Floats:
    return np.linspace(start, end, 2 + int(np.hypot(*(end - start)) / 0.1))
