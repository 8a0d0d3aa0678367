"""Placing labels beside points so that they hide neither each other nor a point. All lengths are inches."""

import numpy as np

from lexgraph.model.spaces import Floats

BACKING = {"boxstyle": "square,pad=0.05", "facecolor": "white", "alpha": 0.75, "linewidth": 0}
"""The box behind a label, which fades any line that passes under it."""

_DOT = 0.05
_REACHES = np.array([0.07, 0.14, 0.24, 0.36, 0.5, 0.7, 0.95, 1.25, 1.6, 2.1, 2.8])
_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_OVERLAP, _ON_LINE, _LEADER_CROSSES = 100.0, 0.035, 0.2


def place_labels(anchors: Floats, sizes: Floats, points: Floats, lines: Floats, room: Floats) -> Floats:
    """The centre of each anchor's label, within (0, 0) to `room`. Earlier anchors choose first.

    Each takes the nearest free place, and goes a little further to keep off the lines (lines × ends × 2).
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
        for share in (0.35, 0.6, 0.85):
            leader = anchor + share * (nearest[best] - anchor)
            cost += _LEADER_CROSSES * _hits(leader, centres[len(points) :], halves[len(points) :])
        chosen = best[cost.argmin()]
        centres, halves = np.vstack([centres, places[chosen]]), np.vstack([halves, half])
        leaders = np.vstack([leaders, _along(anchor, nearest[chosen])])
    return centres[len(points) :]


def _hits(places: Floats, others: Floats, within: Floats) -> Floats:
    across, up = (np.abs(places[:, None, axis] - others[:, axis]) < within[:, axis] for axis in (0, 1))
    return (across & up).sum(axis=1)


def _along(start: Floats, end: Floats) -> Floats:
    return np.linspace(start, end, 2 + int(np.hypot(*(end - start)) / 0.1))
