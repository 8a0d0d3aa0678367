"""Significance tests of a mean, a share and a correlation."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from lexgraph.analysis.models import TIE
from lexgraph.model.spaces import Floats

_EXACT_UP_TO = 9


class MeanTest(NamedTuple):
    """A mean, its 95% interval, and the t test of it against 0."""

    mean: float
    low: float = math.nan
    high: float = math.nan
    t: float = math.nan
    p: float = math.nan


class ShareTest(NamedTuple):
    """A share, its 95% interval, and the p of its test against one half."""

    share: float
    low: float
    high: float
    p: float


def mean_against_zero(values: Floats, alternative: str = "greater") -> MeanTest:
    """Run a one-sample t test. If the values do not vary, all but the mean is NaN."""
    if np.ptp(values) <= TIE:
        return MeanTest(float(values.mean()))
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    test = stats.ttest_1samp(values, 0, alternative=alternative)
    return MeanTest(*map(float, (values.mean(), low, high, test.statistic, test.pvalue)))


def share_against_half(successes: int, failures: int) -> ShareTest:
    """Run the exact binomial test, two-tailed."""
    test = stats.binomtest(successes, successes + failures)
    low, high = test.proportion_ci()
    return ShareTest(test.statistic, low, high, test.pvalue)


def pearson(x: Floats, y: Floats, given: Floats | None = None) -> tuple[float, float]:
    """Return Pearson's r and its two-tailed p, or NaN if they are undefined. With `given`, r is the partial one."""
    design = np.ones((len(x), 1)) if given is None else np.column_stack([np.ones(len(x)), given])
    freedom = len(x) - int(np.linalg.matrix_rank(design)) - 1
    pair = np.column_stack([x, y])
    residuals = pair - design @ np.linalg.lstsq(design, pair)[0]
    if freedom < 1 or np.ptp(residuals, axis=0).min() <= TIE:
        return math.nan, math.nan
    r = float(np.corrcoef(residuals.T)[0, 1])
    t = abs(r) * math.sqrt(freedom / (1 - r * r)) if abs(r) < 1 else math.inf
    return r, float(2 * stats.t.sf(t, freedom))


def spearman(first: Sequence[float], second: Sequence[float]) -> tuple[float | None, float | None]:
    """Return Spearman's ρ and its two-tailed p. Both are None with under three pairs, or if a side is constant."""
    if min(len(first) - 1, len(set(first)), len(set(second))) < 2:
        return None, None
    # The t approximation is far out for a few pairs: it puts a perfect match of five at p = 1e-24, not 1/60.
    exact = stats.PermutationMethod(n_resamples=math.factorial(_EXACT_UP_TO), batch=10_000)
    found = stats.pearsonr(
        stats.rankdata(first), stats.rankdata(second), method=exact if len(first) <= _EXACT_UP_TO else None
    )
    return float(found.statistic), float(found.pvalue)
