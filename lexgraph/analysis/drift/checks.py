"""Do vectors bear out a thesaurus's dates? Each check gives an effect with its 95% interval, over words."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.arrays import Floats, Ints
from lexgraph.analysis.change import rate_of_change
from lexgraph.analysis.drift.shares import Leaning
from lexgraph.analysis.significance import mean_against_zero

SHUFFLES = 2_000
MARGIN = 3
"""How many decades must lie on each side of a first attestation."""
FEWEST_WORDS = 10


class Finding(NamedTuple):
    effect: float | None
    low: float | None
    high: float | None
    p: float | None
    """Two-sided. All four are None if the data cannot tell."""
    words: int
    cases: int


class Trial(NamedTuple):
    """One word's part in a check. A shuffle deals the rows of `scores` anew."""

    scores: Floats
    """What each group would score under each date."""
    rows: Ints
    columns: Ints
    """The cells that the recorded dates pick."""


class Career(NamedTuple):
    """What the check of turnover knows of a word."""

    firsts: Sequence[int]
    """The first year of each of its senses."""
    nearest: Mapping[int, Sequence[int]]
    frequency: float | None
    """In the first decade."""


def _steady(leaning: Leaning) -> tuple[Floats, Floats, Floats]:
    """The log shares and the dates of the groups that are placed in every decade."""
    placed = ~np.isnan(leaning.shares).any(axis=1)
    dates = np.array([(group.first, group.last or np.inf) for group in leaning.groups])[placed]
    return np.log(leaning.shares[placed]), dates[:, 0], dates[:, 1]


def living_trial(leaning: Leaning) -> Trial:
    """The mean log share of groups alive through all the decades, against those dead before them."""
    shares, first, last = _steady(leaning)
    living = (first < leaning.decades[0]) & (last >= leaning.decades[-1])
    pool = living | (last < leaning.decades[0])
    rows = np.flatnonzero(living[pool] & (pool != living).any())
    return Trial(shares[pool].mean(axis=1, keepdims=True), rows, np.zeros_like(rows))


def rise_trial(leaning: Leaning, among_new: bool) -> Trial:
    """Each new group's mean log share from its decade of first attestation on, less its mean before.

    Dealing the dates among all groups asks whether it is the new ones that rise. Dealing them among the new
    ones asks whether they rise when their own dates say.
    """
    shares, first, _ = _steady(leaning)
    split = np.searchsorted(leaning.decades, first, side="right") - 1
    is_new = (split >= MARGIN) & (split <= len(leaning.decades) - MARGIN)
    rises = np.zeros((len(shares), is_new.sum()))
    for column, at in enumerate(split[is_new]):
        rises[:, column] = shares[:, at:].mean(axis=1) - shares[:, :at].mean(axis=1)
    if among_new:
        each = np.arange(is_new.sum() if len(set(split[is_new])) > 1 else 0)
        return Trial(rises[is_new], each, each)
    return Trial(rises, np.flatnonzero(is_new), np.arange(is_new.sum()))


def against_shuffles(trials: Iterable[Trial], seed: int) -> Finding:
    """The mean over words of the recorded score less its mean under shuffling, as a ratio of shares."""
    random, excesses, cases = np.random.default_rng(seed), [], 0
    shuffled = np.zeros(SHUFFLES)
    for scores, rows, columns in trials:
        if len(rows) and len(scores) > 1:
            centred = scores - scores.mean(axis=0)
            excesses.append(centred[rows, columns].mean())
            deals = random.permuted(np.tile(np.arange(len(scores)), (SHUFFLES, 1)), axis=1)
            shuffled += centred[deals[:, rows], columns].mean(axis=1)
            cases += len(rows)
    if len(excesses) < FEWEST_WORDS:
        return Finding(None, None, None, None, len(excesses), cases)
    p = (1 + (np.abs(shuffled) >= abs(sum(excesses)) - 1e-12).sum()) / (1 + SHUFFLES)
    effect, low, high = np.exp(mean_against_zero(np.array(excesses))[:3]).tolist()
    return Finding(effect, low, high, float(p), len(excesses), cases)


def _doublings(career: Career, start: float, end: int) -> float:
    return float(np.log2(1 + sum(start <= year < end for year in career.firsts)))


def turnover_between(careers: Sequence[Career], decades: Sequence[int], adjusted: bool) -> Finding:
    """The slope of the first-to-last rate of change on log2(1 + senses gained meanwhile), across words.

    Words with many senses gain more, and rare words' neighbours are noisy. So the adjusted slope holds fixed
    the earlier senses, the mean rate between consecutive decades, and log frequency if every word has one.
    """
    start, end = decades[0], decades[-1]
    whole = [career for career in careers if len(career.nearest) == len(decades) > 1]
    rates = [rate_of_change(career.nearest[start], career.nearest[end]) for career in whole]
    terms = [[_doublings(career, start, end) for career in whole]]
    if adjusted:
        terms.append([_doublings(career, -np.inf, start) for career in whole])
        # With two decades, that mean is the very rate to be explained.
        if len(decades) > 2:
            terms.append([float(np.mean(_steps(career))) for career in whole])
        if all(career.frequency for career in whole):
            terms.append([np.log(career.frequency or 1) for career in whole])
    return _slope(np.array(rates), np.array([*terms, [1.0] * len(whole)]).T, np.arange(len(whole)))


def turnover_within(careers: Sequence[Career], decades: Sequence[int]) -> Finding:
    """The same slope from one decade to the next, with all that is constant in a word or a decade removed."""
    whole = [career for career in careers if len(career.nearest) == len(decades) > 1]
    if not whole:
        return Finding(None, None, None, None, 0, 0)
    gains = [[_doublings(career, *step) for step in pairwise(decades)] for career in whole]
    rates, gained = (
        (table - table.mean(axis=0) - table.mean(axis=1, keepdims=True) + table.mean()).ravel()
        for table in (np.array([_steps(career) for career in whole]), np.array(gains))
    )
    return _slope(rates, gained[:, None], np.arange(len(whole)).repeat(len(decades) - 1))


def _steps(career: Career) -> list[float]:
    return [rate_of_change(*pair) for pair in pairwise(career.nearest.values())]


def _slope(outcome: Floats, terms: Floats, word: Ints) -> Finding:
    """The first term's coefficient by least squares, with errors clustered by word."""
    from statsmodels.regression.linear_model import OLS

    words = len(set(word.tolist()))
    # The first term must say something that the controls do not.
    if words < FEWEST_WORDS or _rank(terms) == _rank(terms[:, 1:]):
        return Finding(None, None, None, None, words, len(outcome))
    needed = [n for n in range(terms.shape[1]) if _rank(terms[:, n:]) > _rank(terms[:, n + 1 :])]
    fit = OLS(outcome, terms[:, needed]).fit(cov_type="cluster", cov_kwds={"groups": word}, use_t=True)
    low, high = fit.conf_int()[0].tolist()
    return Finding(float(fit.params[0]), low, high, float(fit.pvalues[0]), words, len(outcome))


def _rank(terms: Floats) -> int:
    return int(np.linalg.matrix_rank(terms, tol=1e-9)) if terms.size else 0


def all_checks(
    leanings: Sequence[Leaning], careers: Sequence[Career], decades: Sequence[int], seed: int
) -> list[tuple[object, ...]]:
    """Each check's name, the effect that would mean nothing, and its finding."""
    shares = {
        "share of living senses, against dead": map(living_trial, leanings),
        "share's rise, against all senses": (rise_trial(each, among_new=False) for each in leanings),
        "share's rise, against new senses": (rise_trial(each, among_new=True) for each in leanings),
    }
    turnover = {
        "turnover across words": turnover_between(careers, decades, adjusted=False),
        "turnover across words, adjusted": turnover_between(careers, decades, adjusted=True),
        "turnover within words": turnover_within(careers, decades),
    }
    return [
        *((name, 1, *against_shuffles(trials, seed)) for name, trials in shares.items()),
        *((name, 0, *finding) for name, finding in turnover.items()),
    ]
