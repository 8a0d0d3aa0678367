"""The test by shuffling, on vectors whose truth is known."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cosine

from lexgraph.analysis.shuffling import compare_periods, pairs_of, period_vectors, shuffled_periods

PERIODS = np.arange(100) // 20
ALL_TEXTS = np.ones(5, bool)
WHOLE_SPAN = list(zip(*pairs_of(5), strict=True)).index((4, 0))


def steady_words(words, uses=5):
    """Each word's vector in each sample is its meaning plus noise, which falls as its uses there rise."""
    random = np.random.default_rng(0)
    counts = random.poisson(uses, (words, len(PERIODS)))
    meanings = random.normal(size=(words, 1, 30))
    noise = random.normal(size=(*counts.shape, 30)) * 3 / np.sqrt(counts.clip(1))[..., None]
    return (meanings + noise).astype(np.float32), (counts**0.25).astype(np.float32)


def test_a_distance_is_that_between_the_weighted_means():
    vectors, weights = steady_words(3)
    found = compare_periods(vectors, weights, PERIODS, ALL_TEXTS, seed=0)
    means = [np.average(vectors[1, n == PERIODS], axis=0, weights=weights[1, n == PERIODS]) for n in range(5)]
    np.testing.assert_allclose(period_vectors(vectors, weights, PERIODS, 5)[1], means, atol=1e-5)
    expected = [cosine(means[later], means[earlier]) for later, earlier in zip(*pairs_of(5), strict=True)]
    np.testing.assert_allclose(found.distance[1], expected, atol=1e-5)


@pytest.mark.parametrize("uses", [5, np.where(PERIODS == 0, 0.7, 20)], ids=["even", "rare at first"])
def test_steady_words_are_flagged_one_time_in_twenty_and_score_nothing(uses):
    found = compare_periods(*steady_words(600, uses), PERIODS, ALL_TEXTS, seed=0)
    distance, shuffled, band, p, _ = (values[:, WHOLE_SPAN] for values in found)
    assert 0.015 < (p < 0.05).mean() < 0.09
    assert 0.015 < (distance > band).mean() < 0.1
    assert (stats.false_discovery_control(p) < 0.05).sum() == 0
    assert shuffled.mean() == pytest.approx(distance.mean(), rel=0.1)


def test_a_planted_change_is_found_and_dated():
    vectors, weights = steady_words(4)
    for word in range(4):
        vectors[word, word < PERIODS, :5] += 2
    found = compare_periods(vectors, weights, PERIODS, ALL_TEXTS, seed=0)
    assert found.turn[:, WHOLE_SPAN].tolist() == [1, 2, 3, 4]
    assert found.p[:, WHOLE_SPAN].max() < 1e-3
    assert found.p[1:, 0].min() > 0.01


def test_passages_of_one_odd_book_do_not_count_against_the_periods_around_it():
    vectors, weights = steady_words(5)
    vectors[:, PERIODS == 2, :10] += 3
    as_texts = compare_periods(vectors, weights, PERIODS, ALL_TEXTS, seed=0)
    as_passages = compare_periods(vectors, weights, PERIODS, np.arange(5) != 2, seed=0)
    assert as_texts.p[:, WHOLE_SPAN].max() < 0.01 < as_passages.p[:, WHOLE_SPAN].min()


def test_a_word_that_one_period_lacks_or_that_never_varies_gives_numbers():
    vectors, weights = steady_words(3)
    weights[0, PERIODS == 0], weights[1], vectors[2] = 0, 0, 1
    found = compare_periods(vectors, weights, PERIODS, ALL_TEXTS, seed=0)
    assert np.isfinite(found).all()
    assert found.p[2].min() > 0.05


def test_a_shuffle_keeps_each_periods_number_of_a_words_samples():
    _, weights = steady_words(5, uses=1)
    for dealt, used in zip(shuffled_periods(weights, PERIODS, seed=0), weights > 0, strict=True):
        assert sorted(dealt[used]) == PERIODS[used].tolist() != dealt[used].tolist()


def test_a_common_words_small_move_is_found_among_its_authors_habits():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(40, 1, 30)) + random.normal(size=(40, 100, 30)) * np.where(np.arange(30) < 2, 1, 0.1)
    vectors[:10, PERIODS >= 2, 5:10] += 0.15
    light, heavy = (
        compare_periods(vectors.astype(np.float32), np.full((40, 100), weight, np.float32), PERIODS, ALL_TEXTS, seed=0)
        for weight in (1, 5)
    )
    np.testing.assert_allclose(heavy.distance, light.distance, atol=1e-5)
    assert heavy.p[:10, WHOLE_SPAN].max() < 0.001 < min(heavy.p[10:, WHOLE_SPAN].min(), light.p[:10, WHOLE_SPAN].min())
