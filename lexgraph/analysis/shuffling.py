"""Is a change real? Each word's distance between periods, against its distances when texts are dealt at random.

The statistic is the distance over the distance that the disagreement of each period's own texts predicts. It is
that ratio which is shuffled, so a word is not flagged merely because it is rarer, and so noisier, in one period
(a studentised permutation test).
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import stats

from lexgraph.model.spaces import Floats, Ints

SHUFFLES = 60
BAND = 0.95
"""The share of shuffles whose distance lies within the noise band."""

_TINY = 1e-6
_SMALLEST_P = 1e-12


class Comparisons(NamedTuple):
    """Each is words × pairs of periods, in the order of `pairs_of`."""

    distance: Floats
    """The cosine distance between the word's two vectors."""
    shuffled: Floats
    """The distance that is typical when dates mean nothing."""
    band: Floats
    """The distance that noise alone exceeds one time in twenty."""
    p: Floats


def pairs_of(periods: int) -> tuple[Ints, Ints]:
    """The later and the earlier period of every pair."""
    return np.tril_indices(periods, -1)


def period_vectors(vectors: Floats, weights: Floats, periods: Ints, count: int) -> Floats:
    """Words × periods × dimensions: the weighted mean of the vectors of each period's samples."""
    shares = weights[:, None, :] * (periods[..., None, :] == np.arange(count)[:, None])
    return (shares / shares.sum(axis=2, keepdims=True).clip(_TINY)) @ vectors


def shuffled_periods(weights: Floats, periods: Ints, seed: int) -> Ints:
    """Words × samples: each sample's period in the first of `compare_periods`' shuffles."""
    order = np.random.default_rng(seed).permutation(len(periods))
    dealt = np.zeros(weights.shape, periods.dtype)
    for word, used in enumerate(weights > 0):
        dealt[word, order[used[order]]] = periods[used]
    return dealt


def compare_periods(vectors: Floats, weights: Floats, periods: Ints, seed: int) -> Comparisons:
    """Test every pair of periods. The arguments are `sample_vectors`' results, and each sample's period."""
    random = np.random.default_rng(seed)
    orders = np.array([np.arange(len(periods)), *(random.permutation(len(periods)) for _ in range(SHUFFLES))])
    later, earlier = pairs_of(periods.max() + 1)
    distance, expected, mean, spread = np.zeros((4, len(vectors), len(later)), np.float32)
    for word in range(len(vectors)):
        distances, noise = _deal(vectors[word], weights[word], periods, orders, later, earlier)
        ratios = np.cbrt(distances[1:] / noise[1:])
        distance[word], expected[word] = distances[0], noise[0]
        mean[word], spread[word] = ratios.mean(axis=0), ratios.std(axis=0, ddof=1)
    # A ratio of sums of squares is near normal in its cube root (Wilson & Hilferty 1931), which lets a few
    # shuffles give the small p that a correction for thousands of words needs.
    null = stats.t(SHUFFLES - 1)
    spread = (spread * (1 + 1 / SHUFFLES) ** 0.5).clip(_TINY)
    p = null.sf((np.cbrt(distance / expected) - mean) / spread).clip(_SMALLEST_P).astype(np.float32)
    return Comparisons(distance, expected * mean**3, expected * (mean + float(null.ppf(BAND)) * spread) ** 3, p)


@njit(nogil=True, cache=True, fastmath=True)
def _deal(
    vectors: Floats, weights: Floats, periods: Ints, orders: Ints, later: Ints, earlier: Ints
) -> tuple[Floats, Floats]:
    """For each order of the samples and each pair of periods, one word's distance and the distance expected.

    Only the samples that use the word are dealt, so each period keeps its number of them.
    """
    count, dimensions = periods[-1] + 1, vectors.shape[1]
    places = periods[weights > 0]
    squares = np.zeros(len(weights))
    for sample in range(len(weights)):
        squares[sample] = weights[sample] * _dot(vectors[sample], vectors[sample])
    distances, expected = np.zeros((len(orders), len(later))), np.zeros((len(orders), len(later)))
    for deal in range(len(orders)):
        sums = np.zeros((count, dimensions), np.float32)
        total, square, size = np.zeros(count), np.zeros(count), np.zeros(count)
        dealt = 0
        for sample in orders[deal]:
            weight = weights[sample]
            if weight > 0:
                period = places[dealt]
                dealt += 1
                total[period] += weight
                square[period] += squares[sample]
                size[period] += 1
                for dimension in range(dimensions):
                    sums[period, dimension] += weight * vectors[sample, dimension]
        lengths, reliability = np.zeros(count), np.zeros(count)
        for period in range(count):
            length = max(_dot(sums[period], sums[period]), _TINY**2)
            error = (square[period] * total[period] - length) / max(size[period] - 1, 1)
            lengths[period], reliability[period] = np.sqrt(length), np.sqrt(max(1 - error / length, 0))
        for pair in range(len(later)):
            a, b = later[pair], earlier[pair]
            distances[deal, pair] = max(1 - _dot(sums[a], sums[b]) / (lengths[a] * lengths[b]), 0)
            expected[deal, pair] = max(1 - reliability[a] * reliability[b], _TINY)
    return distances, expected


@njit(inline="always", fastmath=True)
def _dot(first: Floats, second: Floats) -> float:
    total = np.float32(0)
    for dimension in range(len(first)):
        total += first[dimension] * second[dimension]
    return float(total)
