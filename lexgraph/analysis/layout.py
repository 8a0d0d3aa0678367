"""Where to draw nodes, so that their labels have room. Positions are arrays of nodes × (x, y)."""

from collections.abc import Sequence

import numpy as np

from lexgraph.analysis.arrays import Floats

MOST_SETTLED = 800
"""Up to this many nodes are placed with regard to each other, which takes quadratic time and memory."""
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def settled(points: Floats, cell: tuple[float, float], room: float = 3.0) -> Floats:
    """Move each point to a cell of its own in a brick wall, by the least total squared distance.

    The points are first scaled to cover `room` cells each.
    """
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    side = np.sqrt(room * len(points) * cell[0] * cell[1])
    span = np.ptp(points, axis=0)
    wanted = (points - points.min(axis=0)) / np.where(span > 0, span, 1) * side * (1.2, 1 / 1.2)
    columns, rows = np.meshgrid(np.arange(1.2 * side / cell[0] + 1), np.arange(side / 1.2 / cell[1] + 1))
    bricks = np.column_stack([(columns + rows % 2 / 2).ravel(), rows.ravel()]) * cell
    # In straight rows, an edge would run through the nodes between its ends.
    bricks += np.random.default_rng(0).uniform(-0.17, 0.17, bricks.shape) * cell
    return bricks[linear_sum_assignment(cdist(wanted, bricks, "sqeuclidean"))[1]]


def disc(count: int, spacing: float) -> Floats:
    """A sunflower's seeds: evenly spread, the first in the middle."""
    each = np.arange(count)
    return _polar(0.6 * spacing * np.sqrt(each + 0.5), each * _GOLDEN_ANGLE)


def radial(depths: Sequence[int], spacing: float) -> Floats:
    """A forest that is listed depth first, on rings. Leaves go evenly round; a parent lies amid its own."""
    depth = np.array(depths)
    is_leaf = np.append(depth[1:] <= depth[:-1], True)
    leaves_before = np.cumsum(is_leaf) - is_leaf
    leaves_through = np.full(len(depth), is_leaf.sum())
    above: list[int] = []
    for node, level in enumerate(depths):
        while len(above) > level:
            leaves_through[above.pop()] = leaves_before[node]
        above.append(node)
    ring = spacing * max(1, is_leaf.sum() / (np.pi * (depth.max() + 2)))
    return _polar(ring * (depth + 2), np.pi * (leaves_before + leaves_through) / is_leaf.sum())


def packed(blocks: Sequence[Floats], gap: tuple[float, float]) -> list[Floats]:
    """The blocks moved apart, down one column after another, to fill a rough square."""
    sizes = [np.ptp(block, axis=0) + gap for block in blocks]
    height = np.sqrt(sum(across * down for across, down in sizes))
    result, x, y, width = [], 0.0, 0.0, 0.0
    for block, (across, down) in zip(blocks, sizes, strict=True):
        if y and y + down > height:
            x, y, width = x + width, 0.0, 0.0
        result.append(block - (block[:, 0].min() - x, block[:, 1].max() + y))
        y, width = y + down, max(width, across)
    return result


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
