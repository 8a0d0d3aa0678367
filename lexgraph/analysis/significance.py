"""Means and correlations with their tests, as several analyses need them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from lexgraph.analysis.models import TIE
from lexgraph.model.spaces import Floats

_EXACT_UP_TO = 9


class Mean(NamedTuple):
    """A mean, its 95% interval, and the t test of it against 0."""

    mean: float
    low: float = math.nan
    high: float = math.nan
    t: float = math.nan
    p: float = math.nan


class Correlation(NamedTuple):
    r: float = math.nan
    p: float = math.nan


def mean_against_zero(values: Floats, alternative: str = "greater") -> Mean:
    if np.ptp(values) <= TIE:
        return Mean(float(values.mean()))
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    test = stats.ttest_1samp(values, 0, alternative=alternative)
    return Mean(*map(float, (values.mean(), low, high, test.statistic, test.pvalue)))


def correlation(x: Floats, y: Floats, given: Floats | None = None) -> Correlation:
    """Pearson's r and its two-tailed p. With `given`, the partial r: that of the residuals on it."""
    design = np.column_stack([np.ones(len(x)), *([] if given is None else [given])])
    freedom = len(x) - int(np.linalg.matrix_rank(design)) - 1
    pair = np.column_stack([x, y])
    residuals = pair - design @ np.linalg.lstsq(design, pair)[0]
    if freedom < 1 or np.ptp(residuals, axis=0).min() <= TIE:
        return Correlation()
    r = float(np.corrcoef(residuals.T)[0, 1])
    t = abs(r) * math.sqrt(freedom / (1 - r * r)) if abs(r) < 1 else math.inf
    return Correlation(r, float(2 * stats.t.sf(t, freedom)))


def spearman(first: Sequence[float], second: Sequence[float]) -> tuple[float | None, float | None]:
    """Spearman's ρ and its two-sided p, or None for both with under three pairs or a constant side."""
    if min(len(first) - 1, len(set(first)), len(set(second))) < 2:
        return None, None
    # The t approximation is far out for a few pairs: it puts a perfect match of five at p = 1e-24, not 1/60.
    exact = stats.PermutationMethod(n_resamples=math.factorial(_EXACT_UP_TO), batch=10_000)
    found = stats.pearsonr(
        stats.rankdata(first), stats.rankdata(second), method=exact if len(first) <= _EXACT_UP_TO else None
    )
    return float(found.statistic), float(found.pvalue)
