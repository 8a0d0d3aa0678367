"""The movement that all words of a kind share, which is a change of subject or style and not of one word's meaning.

It is taken out of a small corpus, where a few subjects make up much of each period.
"""

import numpy as np

from lexgraph.model.spaces import Floats

_WORDS_FOR_A_DIMENSION = 20
"""With fewer words than this to fit on, the fit is held back, lest it take a word's own change for its kind's."""


def fit_drift(means: Floats, totals: Floats) -> Floats:
    """For each period, the ridge regression of words' departures on their overall vectors and a constant.

    `means` is words × periods × dimensions, and `totals` their weights, words × periods.
    """
    overall = _overall(means, totals)
    words, periods, dimensions = means.shape
    maps = np.zeros((periods, dimensions + 1, dimensions), np.float32)
    for period, weights in enumerate(totals.T):
        weighted = overall.T * np.minimum(weights, 2 * np.median(weights))
        normal = weighted @ overall
        ridge = np.trace(normal[:-1, :-1]) / dimensions * max(1, _WORDS_FOR_A_DIMENSION * dimensions / words)
        departures = means[:, period] - overall[:, :-1]
        maps[period] = np.linalg.solve(normal + (ridge + 1e-6) * np.eye(dimensions + 1), weighted @ departures)
    return maps


def drift_of(means: Floats, totals: Floats, maps: Floats) -> Floats:
    """Periods × words × dimensions: how far words like each of these moved."""
    return _overall(means, totals) @ maps


def _overall(means: Floats, totals: Floats) -> Floats:
    """Each word's vector in the whole corpus, followed by 1."""
    vectors = (means * totals[..., None]).sum(axis=1) / totals.sum(axis=1, keepdims=True).clip(1e-6)
    return np.pad(vectors, ((0, 0), (0, 1)), constant_values=1)
