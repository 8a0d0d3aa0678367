"""Metric multidimensional scaling, with no random start, so that a word's map is always the same."""

import numpy as np
from scipy.linalg import eigh
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from lexgraph.analysis.arrays import Floats

_NEAR = 0.1
"""Keeps the weight of two senses at distance 0 finite."""
_MOST_ROUNDS = 200
_MOST_PAIRS = 100_000_000
"""Over all rounds. A word with thousands of senses gets fewer, and stays nearer to the classical solution."""


def scale(distance: Floats) -> Floats:
    """Points in the plane whose distances approach the given ones, with their widest spread along x.

    Torgerson's classical solution is the start, and Guttman's transform (SMACOF) then lowers the stress.
    Near pairs weigh more, as in Sammon's mapping: with equal weights, the many far pairs crush each cluster.
    """
    count = len(distance)
    if count < 2:
        return np.zeros((count, 2))
    squares = distance**2
    products = (squares.mean(axis=0) + squares.mean(axis=1)[:, None] - squares.mean() - squares) / 2
    values, vectors = eigh(products, subset_by_index=(count - 2, count - 1), driver="evx")
    # Siblings in a taxonomy start at one point, from which the transform alone could not part them.
    points = vectors * np.sqrt(values.clip(0)) + np.random.default_rng(0).normal(0, 1e-3, (count, 2))
    weight = 1 / (distance + _NEAR)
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
