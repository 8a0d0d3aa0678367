"""The checks find what is planted, and nothing where nothing is."""

import numpy as np
import pytest

from lexgraph.analysis.drift import SenseGroup, SenseShares
from lexgraph.analysis.drift_checks import (
    WordRecord,
    all_checks,
    permutation_test,
    rise_case,
    turnover_between,
    turnover_within,
)
from lexgraph.model.senses import Sense

DECADES = list(range(1800, 2000, 10))


def word_shares(seed, step=0.0, trend=0.0, words=60):
    """Six old senses and four new ones, which rise at their own dates by `step`, or all along by `trend`."""
    random = np.random.default_rng(seed)
    for _ in range(words):
        firsts = np.array([1500] * 6 + random.integers(1830, 1980, 4).tolist())[:, None]
        logs = 0.05 * random.normal(size=(10, 20)).cumsum(axis=1) + step * (np.array(DECADES) + 9 >= firsts)
        pull = np.exp(logs + trend * (firsts > 1800) * np.linspace(0, 1, 20))
        groups = [SenseGroup([Sense("w", "", "", "01 n", "", int(year), None, 1)], {}) for (year,) in firsts]
        yield SenseShares(groups, DECADES, pull / pull.sum(axis=0), np.ones((10, 20)))


def rise(among_new, seed=0, **planted):
    return permutation_test((rise_case(each, among_new) for each in word_shares(seed, **planted)), seed)


@pytest.mark.parametrize("among_new", [False, True])
def test_a_rise_at_attestation_is_found(among_new):
    found = rise(among_new, step=0.5)
    assert found.low > 1
    assert found.p < 0.001


def test_a_steady_trend_is_no_evidence_of_timing():
    assert rise(False, trend=1).low > 1
    timing = rise(True, trend=1)
    assert timing.low < 1 < timing.high


@pytest.mark.parametrize("among_new", [False, True])
def test_noise_is_seldom_taken_for_a_rise(among_new):
    found = [rise(among_new, seed, words=12) for seed in range(150)]
    assert sum(each.p < 0.05 for each in found) <= 15
    assert sum(not each.low < 1 < each.high for each in found) <= 15


def word_records(per_gain, per_old_sense):
    """Words with many old senses gain more. Either may drive how many of 100 neighbours a decade replaces."""
    random = np.random.default_rng(0)
    for _ in range(150):
        old = int(random.integers(1, 40))
        gains = random.poisson(old / 40, 19)
        moved = np.cumsum([0, *random.poisson(1 + per_gain * gains + per_old_sense * np.log2(1 + old))])
        nearest = {decade: range(at, at + 100) for decade, at in zip(DECADES, moved, strict=True)}
        yield WordRecord([1500] * old + np.repeat(DECADES[:-1], gains).tolist(), nearest, None)


def test_turnover_that_follows_gains_is_found():
    words = list(word_records(1, 0))
    assert turnover_between(words, DECADES, adjusted=False).low > 0
    assert turnover_within(words, DECADES).low > 0


def test_polysemy_alone_misleads_only_the_plain_slope():
    words = list(word_records(0, 0.4))
    plain = turnover_between(words, DECADES, adjusted=False)
    assert plain.low > 0
    for found in (turnover_between(words, DECADES, adjusted=True), turnover_within(words, DECADES)):
        assert abs(found.effect) < plain.effect / 10


def test_data_that_cannot_tell_give_blanks():
    unchanging = [record._replace(firsts=[1500]) for record in word_records(0, 0)]
    for words in (unchanging, unchanging[:3], []):
        assert [row[2] for row in all_checks(list(word_shares(0, words=3)), words, DECADES, 0)] == [None] * 6
