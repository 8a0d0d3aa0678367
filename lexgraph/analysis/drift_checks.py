"""Tests of whether vectors agree with the dates of senses. Each gives an effect and its 95% interval over words."""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.change import rate_of_change
from lexgraph.analysis.drift import SenseShares
from lexgraph.analysis.significance import mean_against_zero
from lexgraph.model.spaces import Floats, Ints

SHUFFLES = 2_000
MARGIN = 3
"""How many decades must lie on each side of a first attestation."""
FEWEST_WORDS = 10


class CheckResult(NamedTuple):
    effect: float | None
    low: float | None
    high: float | None
    p: float | None
    """Two-sided. All four are None if there are too few data."""
    words: int
    cases: int


class ShuffleCase(NamedTuple):
    """One word's data for `permutation_test`, which shuffles the rows of `scores`."""

    scores: Floats
    """Groups × dates: what each group would score if it had that date."""
    rows: Ints
    columns: Ints
    """The cells that the recorded dates pick."""


class WordRecord(NamedTuple):
    """A word's data for the checks of turnover."""

    firsts: Sequence[int]
    """The first year of each of its senses."""
    nearest: Mapping[int, Sequence[int]]
    """Its neighbours in each decade."""
    frequency: float | None
    """In the first decade."""


def sample_words(words: Sequence[str], count: int, seed: int) -> list[str]:
    """Up to `count` of the words, drawn at random, in alphabetical order."""
    return sorted(random.Random(seed).sample(words, min(count, len(words))))


def _log_shares_and_dates(word: SenseShares) -> tuple[Floats, Floats, Floats]:
    """The log shares, first years and last years of the groups that have a share in every decade."""
    placed = ~np.isnan(word.shares).any(axis=1)
    dates = np.array([(group.first, group.last or np.inf) for group in word.groups])[placed]
    return np.log(word.shares[placed]), dates[:, 0], dates[:, 1]


def living_case(word: SenseShares) -> ShuffleCase:
    """The mean log share of groups alive through all the decades, against those dead before them."""
    shares, first, last = _log_shares_and_dates(word)
    living = (first < word.decades[0]) & (last >= word.decades[-1])
    pool = living | (last < word.decades[0])
    rows = np.flatnonzero(living[pool] & (pool != living).any())
    return ShuffleCase(shares[pool].mean(axis=1, keepdims=True), rows, np.zeros_like(rows))


def rise_case(word: SenseShares, among_new: bool) -> ShuffleCase:
    """Each new group's mean log share from its decade of first attestation on, less its mean before.

    Shuffling the dates among all groups tests whether it is the new ones that rise. Shuffling them `among_new`
    tests whether each rises at its own date.
    """
    shares, first, _ = _log_shares_and_dates(word)
    split = np.searchsorted(word.decades, first, side="right") - 1
    is_new = (split >= MARGIN) & (split <= len(word.decades) - MARGIN)
    rises = np.zeros((len(shares), is_new.sum()))
    for column, at in enumerate(split[is_new]):
        rises[:, column] = shares[:, at:].mean(axis=1) - shares[:, :at].mean(axis=1)
    if among_new:
        each = np.arange(is_new.sum() if len(set(split[is_new])) > 1 else 0)
        return ShuffleCase(rises[is_new], each, each)
    return ShuffleCase(rises, np.flatnonzero(is_new), np.arange(is_new.sum()))


def permutation_test(by_word: Iterable[ShuffleCase], seed: int) -> CheckResult:
    """The mean over words of the recorded score less its mean under shuffling, as a ratio of shares."""
    generator, excesses, cases = np.random.default_rng(seed), [], 0
    shuffled = np.zeros(SHUFFLES)
    for scores, rows, columns in by_word:
        if len(rows) and len(scores) > 1:
            centred = scores - scores.mean(axis=0)
            excesses.append(centred[rows, columns].mean())
            orders = generator.permuted(np.tile(np.arange(len(scores)), (SHUFFLES, 1)), axis=1)
            shuffled += centred[orders[:, rows], columns].mean(axis=1)
            cases += len(rows)
    if len(excesses) < FEWEST_WORDS:
        return CheckResult(None, None, None, None, len(excesses), cases)
    p = (1 + (np.abs(shuffled) >= abs(sum(excesses)) - 1e-12).sum()) / (1 + SHUFFLES)
    effect, low, high = np.exp(mean_against_zero(np.array(excesses))[:3]).tolist()
    return CheckResult(effect, low, high, float(p), len(excesses), cases)


def _log2_gains(record: WordRecord, start: float, end: int) -> float:
    """log2(1 + the senses first attested from `start` up to, but not including, `end`)."""
    return float(np.log2(1 + sum(start <= year < end for year in record.firsts)))


def turnover_between(records: Sequence[WordRecord], decades: Sequence[int], adjusted: bool) -> CheckResult:
    """The slope of the first-to-last rate of change on log2(1 + senses gained meanwhile), across words.

    Words with many senses gain more, and rare words' neighbours are noisy. So the adjusted slope holds fixed
    the earlier senses, the mean rate between consecutive decades, and log frequency if every word has one.
    """
    start, end = decades[0], decades[-1]
    complete = [record for record in records if len(record.nearest) == len(decades) > 1]
    rates = [rate_of_change(record.nearest[start], record.nearest[end]) for record in complete]
    terms = [[_log2_gains(record, start, end) for record in complete]]
    if adjusted:
        terms.append([_log2_gains(record, -np.inf, start) for record in complete])
        # With two decades, that mean is the very rate to be explained.
        if len(decades) > 2:
            terms.append([float(np.mean(_decade_rates(record))) for record in complete])
        if all(record.frequency for record in complete):
            terms.append([np.log(record.frequency or 1) for record in complete])
    return _slope(np.array(rates), np.array([*terms, [1.0] * len(complete)]).T, np.arange(len(complete)))


def turnover_within(records: Sequence[WordRecord], decades: Sequence[int]) -> CheckResult:
    """The same slope from one decade to the next, with all that is constant in a word or a decade removed."""
    complete = [record for record in records if len(record.nearest) == len(decades) > 1]
    if not complete:
        return CheckResult(None, None, None, None, 0, 0)
    gains = [[_log2_gains(record, *step) for step in pairwise(decades)] for record in complete]
    rates, gained = (
        (table - table.mean(axis=0) - table.mean(axis=1, keepdims=True) + table.mean()).ravel()
        for table in (np.array([_decade_rates(record) for record in complete]), np.array(gains))
    )
    return _slope(rates, gained[:, None], np.arange(len(complete)).repeat(len(decades) - 1))


def _decade_rates(record: WordRecord) -> list[float]:
    """The rate of change from each decade to the next."""
    return [rate_of_change(*pair) for pair in pairwise(record.nearest.values())]


def _slope(outcome: Floats, terms: Floats, word: Ints) -> CheckResult:
    """The first term's coefficient by least squares, with errors clustered by word."""
    from statsmodels.regression.linear_model import OLS

    words = len(set(word.tolist()))
    # The slope is undefined if the first term is a linear combination of the controls.
    if words < FEWEST_WORDS or _rank(terms) == _rank(terms[:, 1:]):
        return CheckResult(None, None, None, None, words, len(outcome))
    needed = [n for n in range(terms.shape[1]) if _rank(terms[:, n:]) > _rank(terms[:, n + 1 :])]
    fit = OLS(outcome, terms[:, needed]).fit(cov_type="cluster", cov_kwds={"groups": word}, use_t=True)
    low, high = fit.conf_int()[0].tolist()
    return CheckResult(float(fit.params[0]), low, high, float(fit.pvalues[0]), words, len(outcome))


def _rank(terms: Floats) -> int:
    return int(np.linalg.matrix_rank(terms, tol=1e-9)) if terms.size else 0


def all_checks(
    word_shares: Sequence[SenseShares], records: Sequence[WordRecord], decades: Sequence[int], seed: int
) -> list[tuple[object, ...]]:
    """Each check's name, its effect under the null hypothesis, and its `CheckResult`."""
    shares = {
        "share of living senses, against dead": map(living_case, word_shares),
        "share's rise, against all senses": (rise_case(each, among_new=False) for each in word_shares),
        "share's rise, against new senses": (rise_case(each, among_new=True) for each in word_shares),
    }
    turnover = {
        "turnover across words": turnover_between(records, decades, adjusted=False),
        "turnover across words, adjusted": turnover_between(records, decades, adjusted=True),
        "turnover within words": turnover_within(records, decades),
    }
    return [
        *((name, 1, *permutation_test(by_word, seed)) for name, by_word in shares.items()),
        *((name, 0, *result) for name, result in turnover.items()),
    ]
