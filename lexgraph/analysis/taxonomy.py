"""Distance between concepts (Wu & Palmer's measure, as Ramiro et al. 2018 use it)."""

from collections.abc import Sequence

import numpy as np

from lexgraph.analysis.arrays import Floats, Ints
from lexgraph.model.senses import Sense

Tiers = tuple[int, ...]


def distances(rows: Sequence[Tiers], columns: Sequence[Tiers]) -> Floats:
    """d = 1 - 2p / (l1 + l2), for depths l1 and l2 with p leading tiers in common.

    >>> distances([(3, 13, 4)], [(3, 13, 4), (3,), (1, 13, 4)]).tolist()
    [[0.0, 0.5, 1.0]]
    """
    depth_a, depth_b = (np.array([len(tiers) for tiers in side]) for side in (rows, columns))
    width = int(min(depth_a.max(), depth_b.max()))
    a, b = _padded(rows, width, -1), _padded(columns, width, -2)
    shared = np.zeros((len(rows), len(columns)), np.uint8)
    same = np.ones(shared.shape, bool)
    for tier_a, tier_b in zip(a, b, strict=True):
        same &= tier_a[:, None] == tier_b
        shared += same
    return 1 - 2 * shared / (depth_a[:, None] + depth_b)


def _padded(side: Sequence[Tiers], width: int, filler: int) -> Ints:
    padding = (filler,) * width
    return np.array([(tiers + padding)[:width] for tiers in side], np.int32).T.copy()


def closest_senses(a: Sequence[Sense], b: Sequence[Sense]) -> tuple[float, Sense, Sense]:
    """Two words are as similar as their most similar pair of senses: exp(-d), and that pair."""
    between = distances([sense.concept.tiers for sense in a], [sense.concept.tiers for sense in b])
    i, j = divmod(int(between.argmin()), len(b))
    return float(np.exp(-between[i, j])), a[i], b[j]
