"""Where figures and exports draw their nodes, and how they group them. Positions are arrays of nodes × (x, y).

scipy is slow to import and most callers need little of it, so each function imports its own part.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from lexgraph.model.spaces import Floats, Space

MOST_ON_GRID = 800
"""Up to this many nodes are placed with regard to each other, which takes quadratic time and memory."""
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_DISTANCE_OFFSET = 0.1
"""Keeps the weight of two senses at distance 0 finite."""
_MOST_ROUNDS = 200
_MOST_PAIRS = 100_000_000
"""Over all rounds of scaling. A word with thousands of senses gets fewer rounds."""
MOST_CLUSTERS = 6
_WORDS_PER_CLUSTER = 8


def snap_to_grid(points: Floats, cell: tuple[float, float], room: float = 3.0) -> Floats:
    """Move each point to its own cell of a staggered grid, by the least total squared distance.

    The points are first scaled to cover `room` cells each.
    """
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    side = np.sqrt(room * len(points) * cell[0] * cell[1])
    span = np.ptp(points, axis=0)
    wanted = (points - points.min(axis=0)) / np.where(span > 0, span, 1) * side * (1.2, 1 / 1.2)
    columns, rows = np.meshgrid(np.arange(1.2 * side / cell[0] + 1), np.arange(side / 1.2 / cell[1] + 1))
    grid = np.column_stack([(columns + rows % 2 / 2).ravel(), rows.ravel()]) * cell
    # In straight rows, an edge would run through the nodes between its ends.
    grid += np.random.default_rng(0).uniform(-0.17, 0.17, grid.shape) * cell
    return grid[linear_sum_assignment(cdist(wanted, grid, "sqeuclidean"))[1]]


def disc(count: int, spacing: float) -> Floats:
    """Points spread evenly over a disc, on a sunflower spiral that starts in the middle."""
    each = np.arange(count)
    return _polar(0.6 * spacing * np.sqrt(each + 0.5), each * _GOLDEN_ANGLE)


def radial(depths: Sequence[int], spacing: float) -> Floats:
    """A forest on rings, from its depths in depth-first order. Each parent is centred on its evenly spaced leaves."""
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


def pack_blocks(blocks: Sequence[Floats], gap: tuple[float, float]) -> list[Floats]:
    """The blocks moved apart, down one column after another, to fill a rough square."""
    sizes = [np.ptp(block, axis=0) + gap for block in blocks]
    height = np.sqrt(sum(across * down for across, down in sizes))
    result: list[Floats] = []
    x, y, width = 0.0, 0.0, 0.0
    for block, (across, down) in zip(blocks, sizes, strict=True):
        if y and y + down > height:
            x, y, width = x + width, 0.0, 0.0
        result.append(block - (block[:, 0].min() - x, block[:, 1].max() + y))
        y, width = y + down, max(width, across)
    return result


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def scale_to_plane(distance: Floats) -> Floats:
    """Points in the plane whose distances approach the given ones, with their widest spread along x.

    Torgerson's classical solution is the start, and Guttman's transform (SMACOF) then lowers the stress.
    Near pairs weigh more, as in Sammon's mapping: with equal weights, the many far pairs crush each cluster.
    """
    from scipy.linalg import eigh
    from scipy.spatial.distance import cdist

    count = len(distance)
    if count < 2:
        return np.zeros((count, 2))
    squares = distance**2
    products = (squares.mean(axis=0) + squares.mean(axis=1)[:, None] - squares.mean() - squares) / 2
    values, vectors = eigh(products, subset_by_index=(count - 2, count - 1), driver="evx")
    # Siblings in a taxonomy start at one point, from which the transform alone could not part them.
    points = vectors * np.sqrt(values.clip(0)) + np.random.default_rng(0).normal(0, 1e-3, (count, 2))
    weight = 1 / (distance + _DISTANCE_OFFSET)
    # The constant makes the weights' Laplacian invertible, and moves no centred point.
    inverse = np.linalg.inv(np.diag(weight.sum(axis=1)) - weight + 1)
    for _ in range(min(_MOST_ROUNDS, _MOST_PAIRS // count**2)):
        ratio = weight * distance / cdist(points, points).clip(1e-9)
        points = inverse @ (ratio.sum(axis=1)[:, None] * points - ratio @ points)
    points -= points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    return points * np.where(points[0] > 0, -1, 1)


def spread(points: Floats, gap: float, rounds: int = 60) -> Floats:
    """Nudge points apart until they are about `gap` from each other, so that none hides another."""
    from scipy.spatial import KDTree

    points = points + np.random.default_rng(0).normal(0, gap / 100, points.shape)
    for _ in range(rounds):
        a, b = KDTree(points).query_pairs(0.95 * gap, output_type="ndarray").T
        if not len(a):
            break
        apart = points[a] - points[b]
        length = np.hypot(*apart.T)[:, None]
        push = np.zeros_like(points)
        np.add.at(push, a, apart / length * (gap - length) / 2)
        np.add.at(push, b, -apart / length * (gap - length) / 2)
        points += push / np.maximum(np.hypot(*push.T) / gap, 1)[:, None]
    return points


def cluster_neighbours(neighbours: Mapping[int, Sequence[str]], spaces: Sequence[Space]) -> list[list[str]]:
    """Ward's clusters of all the decades' neighbours, the earliest cluster first.

    Two words lie √(2 - 2c) apart, where c is their mean cosine over the decades that have both, or 0 if
    none has. Cosines are taken within a decade, so nothing is aligned. In a cluster, the words that were
    neighbours longest and nearest come first.
    """
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    prominence: Counter[str] = Counter()
    for listed in neighbours.values():
        prominence.update({word: len(listed) - rank for rank, word in enumerate(listed)})
    words = [word for word, _ in prominence.most_common()]
    count = min(MOST_CLUSTERS, len(words) // _WORDS_PER_CLUSTER)
    if count < 2:
        return [words]
    total, decades = np.zeros((2, len(words), len(words)))
    for space in spaces:
        present = [row for row, word in enumerate(words) if word in space.index]
        vectors = space.vectors[[space.index[words[row]] for row in present]]
        total[np.ix_(present, present)] += vectors @ vectors.T
        decades[np.ix_(present, present)] += 1
    distances = np.sqrt((2 - 2 * total / decades.clip(1)).clip(0))
    labels = fcluster(linkage(squareform(distances, checks=False), "ward"), count, "maxclust")
    clusters = [[words[row] for row in np.flatnonzero(labels == label)] for label in np.unique(labels)]

    def mean_decade(cluster: list[str]) -> float:
        return float(np.mean([decade for decade, listed in neighbours.items() for _ in set(cluster) & set(listed)]))

    return sorted(clusters, key=mean_decade)
