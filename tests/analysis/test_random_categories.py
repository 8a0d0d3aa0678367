"""The test of a category against random categories that match it."""

import numpy as np
import pytest
from scipy.stats import pearsonr

from lexgraph.analysis.categories import (
    RandomCategories,
    cohesion,
    neighbours,
    prototypicality,
    random_categories,
    rates,
    subspace,
)
from lexgraph.analysis.regression import InsufficientDataError
from lexgraph.model.spaces import Space

K = 8
WORDS = [f"w{n:03}" for n in range(160)]


def unit(vectors):
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


@pytest.fixture(scope="module")
def spaces():
    """Eight topics. No meaning moves, but a word far from its topic's centre is measured with more noise."""
    random = np.random.default_rng(0)
    centres = np.repeat(unit(random.normal(size=(8, 16))), 20, axis=0)
    spread = random.uniform(0.03, 0.2, (len(WORDS), 1))
    meanings = centres + spread * random.normal(size=centres.shape)
    tags = {word: "VERB" if row % 4 == 0 else "NOUN" for row, word in enumerate(WORDS)}
    return [
        Space(decade, WORDS, unit(meanings + 0.6 * spread * random.normal(size=centres.shape)), tags)
        for decade in (1890, 1990)
    ]


def pearson(spaces, words):
    rate = rates(*(neighbours(space, words, K) for space in spaces), K)
    typical = prototypicality(subspace(spaces[0], words))
    return pearsonr([typical[word] for word in words], [rate[word] for word in words])


def test_cohesion_is_the_mean_cosine_of_the_pairs():
    vectors = unit(np.random.default_rng(0).normal(size=(9, 4)))
    clusters = np.array([[0, 3, 4, 8], [1, 2, 3, 5]])
    expected = [(vectors[rows] @ vectors[rows].T)[np.triu_indices(4, 1)].mean() for rows in clusters]
    assert cohesion(vectors, clusters) == pytest.approx(expected, abs=1e-6)


def test_p_counts_the_real_category_and_both_tails():
    drawn = RandomCategories([], np.linspace(-0.9, 0, 19), np.empty(0), np.empty(0))
    assert [drawn.p(r) for r in (-0.95, -0.88, -0.45, 0.5)] == pytest.approx([0.1, 0.2, 1, 0.1])


def test_the_categories_are_seeded_other_words_of_the_same_size_tag_and_cohesion(spaces):
    members = WORDS[1:11]
    drawn = random_categories(*spaces, members, K, ["NOUN"], 0)
    assert {len(set(words)) for words in drawn.words} == {10}
    used = {word for words in drawn.words for word in words}
    assert used.isdisjoint(members)
    assert {spaces[0].tags[word] for word in used} == {"NOUN"}
    assert drawn.cohesions.mean(axis=0) == pytest.approx(drawn.real_cohesions, abs=0.03)
    assert drawn.words == random_categories(*spaces, members, K, ["NOUN"], 0).words
    assert drawn.words != random_categories(*spaces, members, K, ["NOUN"], 1).words


def test_a_random_category_is_measured_as_the_real_one_is(spaces):
    drawn = random_categories(*spaces, WORDS[:10], K, [], 0)
    assert drawn.correlations[:5] == pytest.approx([pearson(spaces, words).statistic for words in drawn.words[:5]])


def test_ratings_are_dealt_by_rank_of_prototypicality(spaces):
    members = WORDS[:10]
    typical = prototypicality(subspace(spaces[0], members))
    ranks = np.argsort(np.argsort([typical[word] for word in members]))
    drawn = random_categories(*spaces, members, K, [], 0, ratings=list(ranks == 9))
    words = drawn.words[0]
    theirs = prototypicality(subspace(spaces[0], words))
    rate = rates(*(neighbours(space, words, K) for space in spaces), K)
    is_central = [float(word == max(theirs, key=theirs.get)) for word in words]
    assert drawn.correlations[0] == pytest.approx(pearsonr(is_central, [rate[word] for word in words]).statistic)


def test_mere_clusters_fool_pearsons_p_and_not_this_one(spaces):
    random = np.random.default_rng(1)
    plain = matched = 0
    for seed in range(24):
        words = [WORDS[20 * (seed % 8) + row] for row in random.choice(20, 12, replace=False)]
        r, p = pearson(spaces, words)
        plain += p < 0.05
        matched += random_categories(*spaces, words, K, [], seed).p(r) < 0.05
    assert plain >= 12
    assert matched <= 3


def test_an_effect_that_other_clusters_lack_is_found(spaces):
    """The most central members move to another topic."""
    first, last = spaces
    members = WORDS[:20]
    typical = prototypicality(subspace(first, members))
    central = [first.index[word] for word in sorted(members, key=typical.get)[-5:]]
    vectors = last.vectors.copy()
    vectors[central] = last.vectors[[30, 50, 70, 90, 110]]
    moved = [first, Space(1990, WORDS, vectors)]
    r = pearson(moved, members).statistic
    assert r > 0
    assert random_categories(*moved, members, K, [], 0).p(r) < 0.05


def test_a_category_that_is_much_of_the_vocabulary_has_no_match(spaces):
    with pytest.raises(InsufficientDataError, match="needs 150 other words in both decades, and has 130"):
        random_categories(*spaces, WORDS[:30], K, [], 0)
