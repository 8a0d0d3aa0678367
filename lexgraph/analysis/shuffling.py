"""Is a change real, and when did it happen? Each word's distances, against those when texts are dealt at random.

The statistic is a distance over the distance that the disagreement of each side's own texts predicts. It is that ratio
which is shuffled, so a word is not flagged merely because it is rarer, and so noisier, in one period (a studentised
permutation test). The test of two periods uses those between them too: it multiplies the ratios of every split of the
span into a before and an after. The turn is the split with the greatest ratio.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import linalg, stats

from lexgraph.model.spaces import Floats, Ints, Mask

SHUFFLES = 60
BAND = 0.95
"""The share of shuffles whose distance lies within the noise band."""

_TINY = 1e-6
_SMALLEST_P = 1e-12
_SAMPLES_TO_WHITEN, _HEAVY = 100, 4.0
"""A word is whitened if this many samples give it this weight, which takes a dozen uses or so. A rarer word's noise is
that of single uses, which has no direction to shrink."""
_FREEDOM = 20
"""Of the t distribution that gives p for a word that is not whitened. It fits shuffled novels down to p = .00002."""


class Comparisons(NamedTuple):
    """Each is words × pairs of periods, in the order of `pairs_of`."""

    distance: Floats
    """The cosine distance between the word's two vectors."""
    shuffled: Floats
    """The distance that is typical when dates mean nothing."""
    band: Floats
    """The distance that noise alone exceeds one time in twenty."""
    p: Floats
    turn: Floats
    """The first period after the best split."""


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


def compare_periods(vectors: Floats, weights: Floats, periods: Ints, has_texts: Mask, seed: int) -> Comparisons:
    """Test every pair of periods, given `sample_vectors`' results and each sample's period, in ascending order.

    `has_texts` marks the periods whose samples are whole texts. Where two or more are, only they count in a split.
    """
    random = np.random.default_rng(seed)
    orders = np.array([np.arange(len(periods)), *(random.permutation(len(periods)) for _ in range(SHUFFLES))])
    counted = has_texts | (has_texts.sum() < 2)
    later, earlier = pairs_of(len(counted))
    distance, expected, mean, spread, beyond, turn = np.zeros((6, len(vectors), len(later)), np.float32)
    is_whitened = (weights >= _HEAVY).sum(axis=1) >= _SAMPLES_TO_WHITEN
    for word in range(len(vectors)):
        distances, noise, splits, turn[word] = _deal(vectors[word], weights[word], periods, orders, counted)
        if is_whitened[word]:
            *_, splits, turn[word] = _deal(
                _whiten(vectors[word], weights[word]), weights[word], periods, orders, counted
            )
        distance[word], expected[word] = distances[0], noise[0]
        # A ratio of sums of squares is near normal in its cube root (Wilson & Hilferty 1931).
        mean[word], spread[word] = _mean_and_spread(np.cbrt(distances[1:] / noise[1:]))
        beyond[word] = _standard_score(np.log(splits) / (later - earlier))
    band = expected * (mean + float(stats.t.ppf(BAND, _FREEDOM)) * spread) ** 3
    p = stats.t.sf(beyond, np.where(is_whitened, SHUFFLES - 1, _FREEDOM)[:, None])
    return Comparisons(distance, expected * mean**3, band, p.clip(_SMALLEST_P).astype(np.float32), turn)


def _whiten(vectors: Floats, weights: Floats) -> Floats:
    """Shrink the directions in which a word's texts always disagree, so that a move in a new one stands out.

    This is Hotelling's test, with the covariance shrunk halfway to a sphere. It ignores dates, so shuffles stay fair.
    """
    departures = (vectors - weights @ vectors / weights.sum()) * weights[:, None]
    covariance = departures.T @ departures
    sphere = np.eye(len(covariance), dtype=np.float32)
    factor = np.linalg.cholesky(covariance / (np.trace(covariance) / len(sphere) + _TINY) + sphere)
    return np.ascontiguousarray(linalg.solve_triangular(factor, vectors.T, lower=True, check_finite=False).T)


def _standard_score(logs: Floats) -> Floats:
    """How far the first row lies beyond the shuffles in the others, given the logarithms of their ratios.

    A correction for thousands of words needs a smaller p than a few shuffles can count, so it is read from a curve.
    Ratios that vary little are near normal in their logarithms. Those of a word that changed utterly vary much, as they
    have one degree of freedom, and are near normal in their cube roots. The power goes from the one to the other.
    """
    powers = _mean_and_spread(logs[1:])[1].clip(1e-3, 1) / 3
    values = np.expm1(logs * powers) / powers
    mean, spread = _mean_and_spread(values[1:])
    return (values[0] - mean) / spread


def _mean_and_spread(shuffles: Floats) -> tuple[Floats, Floats]:
    """The mean of each column, and the standard deviation of one more shuffle from that mean."""
    mean = shuffles.sum(axis=0) / SHUFFLES
    variance = np.square(shuffles - mean).sum(axis=0) / (SHUFFLES - 1)
    return mean, np.sqrt(variance * (1 + 1 / SHUFFLES)) + _TINY


@njit(nogil=True, cache=True, fastmath=True)
def _deal(
    vectors: Floats, weights: Floats, periods: Ints, orders: Ints, counted: Mask
) -> tuple[Floats, Floats, Floats, Ints]:
    """One word's distance, expected distance and product over splits (orders × pairs), and the first order's turns.

    Only the samples that use the word are dealt, so each period keeps its number of them.
    """
    count, places = len(counted), periods[weights > 0]
    squares = np.zeros(len(weights))
    for sample in range(len(weights)):
        squares[sample] = weights[sample] ** 2 * _dot(vectors[sample], vectors[sample])
    shape = len(orders), count * (count - 1) // 2
    distances, expected, splits = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    turns, sums = np.zeros(shape[1], np.int64), np.zeros((count, vectors.shape[1]), np.float32)
    moments, products = np.zeros((count, 3)), np.zeros((count, count))
    alone = [(0.0, 0.0)] * count
    corners, runs = np.zeros((count + 1, count + 1)), np.zeros((count + 1, count + 1, 2))
    for deal in range(len(orders)):
        sums.fill(0)
        moments.fill(0)
        dealt = 0
        for sample in orders[deal]:
            weight = weights[sample]
            if weight > 0:
                period = places[dealt]
                dealt += 1
                moments[period, 0] += weight
                moments[period, 1] += squares[sample]
                moments[period, 2] += weight * weight
                for dimension in range(vectors.shape[1]):
                    sums[period, dimension] += weight * vectors[sample, dimension]
        for last in range(count):
            for first in range(last + 1):
                products[first, last] = products[last, first] = _dot(sums[first], sums[last])
        _pool_runs(products, moments, counted, corners, runs)
        pair = 0
        for last in range(count):
            alone[last] = _side(products[last, last], moments[last, 0], moments[last, 1], moments[last, 2])
            for first in range(last):
                distances[deal, pair], expected[deal, pair] = _apart(products[first, last], alone[first], alone[last])
                splits[deal, pair], turn = _split(corners, runs, first, last + 1)
                if deal == 0:
                    turns[pair] = turn
                pair += 1
    return distances, expected, splits, turns


@njit(fastmath=True)
def _pool_runs(products: Floats, moments: Floats, counted: Mask, corners: Floats, runs: Floats) -> None:
    """Fill `corners` with the running sums of the products, and `runs` with the `_side` of every run of periods."""
    count = len(counted)
    for a in range(count):
        for b in range(count):
            product = products[a, b] if counted[a] and counted[b] else 0.0
            corners[a + 1, b + 1] = product + corners[a, b + 1] + corners[a + 1, b] - corners[a, b]
    for start in range(count):
        total = square = own = 0.0
        for last in range(start, count):
            if counted[last]:
                total, square, own = total + moments[last, 0], square + moments[last, 1], own + moments[last, 2]
            length = corners[last + 1, last + 1] - 2 * corners[start, last + 1] + corners[start, start]
            runs[start, last + 1, 0], runs[start, last + 1, 1] = _side(length, total, square, own)


@njit(fastmath=True)
def _split(corners: Floats, runs: Floats, start: int, stop: int) -> tuple[float, int]:
    """The product of the ratios of every split of some periods, and the period after the best (the later if tied)."""
    joint, best, turn = 1.0, 0.0, stop - 1
    for split in range(start + 1, stop):
        before, after = (runs[start, split, 0], runs[start, split, 1]), (runs[split, stop, 0], runs[split, stop, 1])
        if before[0] > 0 and after[0] > 0:
            product = corners[split, stop] - corners[start, stop] - corners[split, split] + corners[start, split]
            distance, expected = _apart(product, before, after)
            ratio = max(distance / expected, _TINY)
            joint *= ratio
            if ratio >= best * (1 - _TINY):
                best, turn = ratio, split
    return joint, turn


@njit(fastmath=True)
def _side(squared_length: float, total: float, square: float, own: float) -> tuple[float, float]:
    """For a weighted sum of samples: 1 over its length (0 if it is empty), and the cosine expected with its true value.

    The other arguments are the sums, over the samples, of the weights, of the weighted vectors' squared lengths, and
    of the squared weights. The mean product of two different samples is the true squared length, whatever the weights.
    """
    if total == 0 or squared_length < _TINY**2:
        return 0.0, 0.0
    signal = (squared_length - square) / max(1 - own / total**2, 1e-3)
    return 1 / np.sqrt(squared_length), np.sqrt(min(max(signal / squared_length, 0.0), 1.0))


@njit(fastmath=True)
def _apart(product: float, first: tuple[float, float], second: tuple[float, float]) -> tuple[float, float]:
    """The cosine distance between two sides, and the distance expected from their noise alone."""
    distance = 1 - product * first[0] * second[0]
    return distance if distance > _TINY else 0.0, max(1 - first[1] * second[1], _TINY)


@njit(fastmath=True)
def _dot(first: Floats, second: Floats) -> float:
    total = np.float32(0)
    for dimension in range(len(first)):
        total += first[dimension] * second[dimension]
    return float(total)
