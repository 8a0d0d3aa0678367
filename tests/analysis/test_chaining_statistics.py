import itertools
import math

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import cdist

from lexgraph.analysis import chaining_statistics, significance
from lexgraph.analysis.layout import scale_to_plane, spread
from lexgraph.analysis.paths import expected_costs, random_points
from lexgraph.model.dates import parse_dates
from lexgraph.model.senses import Sense

SEEDS = st.integers(0, 10_000)


def dated(*dates):
    return [Sense("w", "s", "w", "01 n", date, *parse_dates(date)[:2], row) for row, date in enumerate(dates)]


def test_a_mean_is_tested_one_tailed_with_a_two_sided_interval():
    # Mean 2 and standard error 1/√3. With two degrees of freedom, the tail beyond t is 1/2 - t / 2√(t² + 2).
    t, half = math.sqrt(12), 4.302653 / math.sqrt(3)
    expected = (2, 2 - half, 2 + half, t, 0.5 - t / (2 * math.sqrt(14)))
    assert significance.mean_against_zero(np.array([1.0, 2, 3])) == pytest.approx(expected)


@pytest.mark.parametrize("values", [[0.5], [0.5, 0.5]])
def test_scores_that_do_not_vary_give_no_test(values):
    mean, *rest = significance.mean_against_zero(np.array(values))
    assert mean == 0.5
    assert np.isnan(rest).all()


def test_paired_tests_are_corrected_for_four():
    llr = np.random.default_rng(0).normal(size=(30, 5)) + np.array([0, 0, 0, 1, 1])
    for place, test in enumerate(chaining_statistics.chaining_against_others(llr).values()):
        plain = stats.ttest_rel(llr[:, 4], llr[:, place])
        assert (test.t, test.p) == pytest.approx((plain.statistic, min(4 * plain.pvalue, 1)))


def test_rounding_noise_wins_nothing():
    llr = np.array([[1e-16, 0, 0, 0, -1], [0, 1, 1 + 1e-13, 0, 0], [0.1, 0, 0, 0, -3]])
    assert chaining_statistics.winners(llr) == ["null model", "tie", "exemplar"]
    assert chaining_statistics.superiority(llr) == pytest.approx([-1, -0.5, -3.025])


@given(SEEDS)
def test_correlations_agree_with_scipy_and_with_a_regression(seed):
    x, y, z = np.random.default_rng(seed).normal(size=(3, 12)).cumsum(axis=0)
    assert significance.pearson(x, y) == pytest.approx(tuple(stats.pearsonr(x, y)))
    fit = sm.OLS(y, sm.add_constant(np.column_stack([x, z]))).fit()
    partial = fit.tvalues[1] / math.sqrt(fit.tvalues[1] ** 2 + fit.df_resid)
    assert significance.pearson(x, y, z) == pytest.approx((partial, fit.pvalues[1]))


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        (["OE–"], True),
        (["1400–", "OE–1399"], True),
        (["OE–1500", "1200", "1450–"], True),
        (["OE", "1200–"], False),
        (["OE–1588 + 1879–"], False),
        (["OE–1900"], False),
        (["1100–"], False),
    ],
)
def test_continuous_use_has_no_gap(dates, expected):
    assert chaining_statistics.in_use_since_old_english(dated(*dates)) is expected


def test_only_a_words_first_year_brings_new_forms():
    lexicon = [dated("1500–", "1400", "1400–"), dated("1500–1600")]
    assert chaining_statistics.reuse_by_year(lexicon) == {1400: [0, 2], 1500: [1, 1]}


def test_expected_costs_approach_the_sum_over_all_paths():
    points = random_points(5, np.random.default_rng(1))
    distance, chaining, null = 3 * cdist(points, points), 0, 0
    for order in itertools.permutations(range(1, 5)):
        reach = [distance[[0, *order[:step]]][:, order[step:]] for step in range(4)]
        chance = math.prod(np.exp(-d.min(axis=0))[0] / np.exp(-d.min(axis=0)).sum() for d in reach)
        chaining += chance * sum(d[:, 0].min() for d in reach)
        null += sum(d[:, 0].mean() for d in reach) / 24
    costs = expected_costs(distance, [0], np.random.default_rng(0), 20_000)
    assert costs[[2, 4, 5]] == pytest.approx([distance[0].sum(), chaining, null], rel=0.01)


@given(SEEDS, st.integers(1, 30))
def test_scaling_recovers_a_plane(seed, count):
    points = random_points(count, np.random.default_rng(seed))
    found = scale_to_plane(cdist(points, points))
    assert cdist(found, found) == pytest.approx(cdist(points, points), abs=0.01)


def test_points_in_one_place_are_parted_and_others_stay():
    points = spread(np.array([[0.0, 0]] * 12 + [[9, 9]]), 0.4)
    assert (cdist(points, points) + np.eye(13)).min() > 0.3
    assert points[-1] == pytest.approx([9, 9], abs=0.02)
