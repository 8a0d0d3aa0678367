"""Correlation and least-squares regression on a table of words. Missing values are dropped, never filled in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

MIN_WORDS_TO_CORRELATE = 4
MIN_WORDS_TO_FIT = 10
"""The fewest words for a regression. A figure or a conclusion needs as many."""
WORDS_PER_TERM = 5


class InsufficientDataError(ValueError):
    """The data cannot support the analysis. The message says why."""


class Correlation(NamedTuple):
    r: float
    p: float
    n: int


@dataclass(frozen=True)
class Regression:
    coefficients: pd.DataFrame
    """By term, the intercept first: beta, error, low, high (the 95% interval), t, p."""
    adjusted_r2: float
    p: float
    cooks: pd.Series
    """Cook's distance of each word in the fit."""
    terms_left_out: dict[str, str]
    """The controls that were dropped, each with the reason."""
    words_left_out: dict[str, list[str]]
    """For each term, the words that were dropped for lack of it."""

    @property
    def terms(self) -> list[str]:
        return list(self.coefficients.index[1:])


def correlate(words: pd.DataFrame, x: str, y: str) -> Correlation:
    """Pearson's r, two-tailed, over the words that have both values."""
    both = words[[x, y]].dropna()
    if len(both) < MIN_WORDS_TO_CORRELATE:
        raise InsufficientDataError(
            f"it needs {MIN_WORDS_TO_CORRELATE} words with both {x} and {y}, and has {len(both)}"
        )
    for name in (x, y):
        if _is_constant(both[name]):
            raise InsufficientDataError(f"every word has the same {name}")
    result = stats.pearsonr(both[x], both[y])
    return Correlation(float(result.statistic), float(result.pvalue), len(both))


def regress(words: pd.DataFrame, outcome: str, predictor: str, controls: Sequence[str]) -> Regression:
    """Fit outcome ~ predictor + controls, dropping the words that lack a value.

    A control is dropped instead if most words lack it, if the words are too few for another term, or if it is
    collinear with the terms before it.
    """
    if (count := len(words[[predictor, outcome]].dropna())) < MIN_WORDS_TO_FIT:
        raise InsufficientDataError(
            f"it needs {MIN_WORDS_TO_FIT} words with both {predictor} and {outcome}, and has {count}"
        )
    correlate(words, predictor, outcome)
    candidates = words[words[outcome].notna()]
    usable, terms, left_out = candidates[candidates[predictor].notna()], [predictor], {}
    total = len(usable)
    for control in controls:
        known = int(usable[control].notna().sum())
        trial = usable.dropna(subset=[*terms, control])
        if 2 * known < total:
            left_out[control] = f"it is known for only {known} of the {total} words"
        elif len(trial) < WORDS_PER_TERM * (len(terms) + 1):
            left_out[control] = f"{len(trial)} words are too few for one more term"
        elif not _independent(trial[[*terms, control]]):
            left_out[control] = "it does not vary apart from the other terms"
        else:
            terms.append(control)
    fitted = usable.dropna(subset=terms)
    if _is_constant(fitted[outcome]):
        raise InsufficientDataError(f"every word with all the terms has the same {outcome}")
    # Standardised columns keep the solver exact whatever the units of a user's predictor.
    scale = pd.concat([pd.Series({"intercept": 1.0}), fitted[terms].std()])
    design = fitted[terms].assign(intercept=1.0)[scale.index] / scale
    fit = _LeastSquares(design.to_numpy(float), fitted[outcome].to_numpy(float))
    beta, error, low, high = fit.estimates(np.diag(1 / scale.to_numpy()))
    with np.errstate(divide="ignore", invalid="ignore"):
        t = beta / error
        unexplained = fit.variance / fitted[outcome].var()
        f = (np.divide(len(fitted) - 1, unexplained) - fit.freedom) / len(terms)
        cooks = pd.Series(fit.cooks_distances(), fitted.index)
    estimates = {"beta": beta, "error": error, "low": low, "high": high, "t": t}
    lacking = {term: list(candidates.index[candidates[term].isna()]) for term in terms}
    return Regression(
        pd.DataFrame(estimates, scale.index).assign(p=2 * stats.t.sf(abs(t), fit.freedom)),
        float(1 - unexplained),
        float(stats.f.sf(f, len(terms), fit.freedom)),
        cooks,
        left_out,
        {term: listed for term, listed in lacking.items() if listed},
    )


def line_of_fit(x: np.ndarray, y: np.ndarray) -> pd.DataFrame:
    """The least-squares line and the 95% band of its mean, as columns x, y, low and high."""
    grid = np.linspace(x.min(), x.max(), 100)
    line, _, low, high = _LeastSquares(np.vander(x, 2), y).estimates(np.vander(grid, 2))
    return pd.DataFrame({"x": grid, "y": line, "low": low, "high": high})


class _LeastSquares:
    """Ordinary least squares, for a design of words × independent terms. The tests compare it with statsmodels."""

    def __init__(self, design: np.ndarray, outcome: np.ndarray) -> None:
        self._design, self._inverse = design, np.linalg.pinv(design)
        self._beta = self._inverse @ outcome
        self._residuals = outcome - design @ self._beta
        self.freedom = len(design) - len(self._beta)
        self.variance = self._residuals @ self._residuals / self.freedom

    def estimates(self, points: np.ndarray) -> tuple[np.ndarray, ...]:
        """For each row of values of the terms: the fitted value, its standard error, and its 95% interval."""
        value = points @ self._beta
        error = np.sqrt(self.variance) * np.linalg.norm(points @ self._inverse, axis=1)
        reach = stats.t.ppf(0.975, self.freedom) * error
        return value, error, value - reach, value + reach

    def cooks_distances(self) -> np.ndarray:
        leverage = np.einsum("wt,tw->w", self._design, self._inverse)
        return self._residuals**2 * leverage / (len(self._beta) * self.variance * (1 - leverage) ** 2)


def _is_constant(values: pd.Series) -> bool:
    return bool(np.allclose(values, values.iloc[0], rtol=1e-9, atol=0))


def _independent(columns: pd.DataFrame) -> bool:
    if any(_is_constant(columns[name]) for name in columns):
        return False
    return bool(np.linalg.matrix_rank(columns.corr().to_numpy(), tol=1e-10) == columns.shape[1])
