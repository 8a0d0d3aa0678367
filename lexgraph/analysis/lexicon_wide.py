"""The lexicon-wide measures of Ramiro et al. (2018): tests of the models, winners, age and reuse.

`llr` is words × models, in the order of MODELS. A statistic that the data cannot give is NaN.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from lexgraph.analysis.arrays import Floats
from lexgraph.analysis.models import TIE
from lexgraph.notation.dates import OLD_ENGLISH, parse_dates
from lexgraph.records.choices import MODELS
from lexgraph.records.senses import Sense

CHAINING = MODELS.index("chaining")
OUTCOMES = (*MODELS, "tie", "null model")
"""A bare "null" in a CSV file is a missing value to pandas."""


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


def chaining_against_others(llr: Floats) -> dict[str, Mean]:
    """Two-tailed paired t tests, with Bonferroni's correction of p."""
    others = {model: llr[:, place] for place, model in enumerate(MODELS) if place != CHAINING}
    tests = {model: mean_against_zero(llr[:, CHAINING] - own, "two-sided") for model, own in others.items()}
    return {model: test._replace(p=min(test.p * len(tests), 1.0)) for model, test in tests.items()}


def winners(llr: Floats) -> list[str]:
    """Each word's best model; the null where none is above 0, and "tie" where several are best.

    >>> winners(np.array([[0, 0, 0, 1, 2], [1, 0, 0, 0, 1], [-1, -1, 0, 0, -2]]))
    ['chaining', 'tie', 'null model']
    """
    best = llr.max(axis=1)
    is_shared = (llr >= best[:, None] - TIE).sum(axis=1) > 1
    return np.select(
        [best <= TIE, is_shared], ["null model", "tie"], np.array(MODELS)[llr.argmax(axis=1)]
    ).tolist()


def superiority(llr: Floats) -> Floats:
    """Chaining's ratio less the mean of the other four."""
    return llr[:, CHAINING] - np.delete(llr, CHAINING, axis=1).mean(axis=1)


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


def in_use_since_old_english(senses: Iterable[Sense]) -> bool:
    """Whether the senses' attested spans cover every year from Old English to the present."""
    spans = [span for sense in senses for span in parse_dates(sense.date).spans]
    covered = OLD_ENGLISH[0] - 1
    for start, end in sorted(spans, key=lambda span: span[0]):
        if start > covered + 1:
            return False
        if end is None:
            return True
        covered = max(covered, end)
    return False


def reuse_by_year(lexicon: Iterable[Sequence[Sense]]) -> dict[int, list[int]]:
    """For each year, how many of its new senses reuse a word, and how many are among a word's first."""
    years: dict[int, list[int]] = {}
    for senses in lexicon:
        coined = min(sense.first for sense in senses)
        for sense in senses:
            years.setdefault(sense.first, [0, 0])[sense.first == coined] += 1
    return dict(sorted(years.items()))
