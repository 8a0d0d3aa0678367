"""The five models as a plain numpy loop over years, straight from their definitions.

It shares no code with lexgraph's. It is the baseline for speed, and the tests' oracle.
"""

from collections.abc import Sequence

import numpy as np

from lexgraph.model.senses import Sense


def similarities(senses: Sequence[Sense]) -> np.ndarray:
    depths = np.array([len(sense.concept.tiers) for sense in senses])
    tiers = np.full((len(senses), depths.max()), np.nan)
    for row, sense in zip(tiers, senses, strict=True):
        row[: len(sense.concept.tiers)] = sense.concept.tiers
    shared = np.logical_and.accumulate(tiers[:, None] == tiers[None], axis=2).sum(axis=2)
    return np.exp(2 * shared / (depths[:, None] + depths) - 1)


def plain_scores(senses: Sequence[Sense]) -> np.ndarray:
    """Log likelihood ratios under the `paper` protocol."""
    similarity = similarities(senses)
    first = np.array([sense.first for sense in senses])
    last = np.array([sense.last or 9999 for sense in senses])
    total = np.zeros(5)
    for year in np.unique(first)[1:-1]:
        known = np.flatnonzero((first < year) & (last >= year))
        if not len(known):
            known = np.flatnonzero(first < year)
        pool = np.flatnonzero(first >= year)
        to_pool = similarity[np.ix_(known, pool)]
        centrality = similarity[np.ix_(known, known)].sum(axis=1)
        weights = np.array([
            to_pool.mean(axis=0),
            to_pool[centrality >= centrality.max() - 1e-9].mean(axis=0),
            similarity[np.ix_(first == first.min(), pool)].mean(axis=0),
            to_pool[first[known] == first[known].max()].mean(axis=0),
            to_pool.max(axis=0),
        ])  # fmt: skip
        new = weights[:, first[pool] == year]
        k = np.arange(new.shape[1])
        remaining = weights.sum(axis=1, keepdims=True) - k / len(k) * new.sum(axis=1, keepdims=True)
        total += np.log(new).sum(axis=1) - np.log(remaining).sum(axis=1) + np.log(len(pool) - k).sum()
    return total
