import math
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lexgraph.analysis.common_drift import drift_of, fit_drift
from lexgraph.analysis.contexts import Contexts, cooccurrences, nearness_within, sample_vectors
from lexgraph.analysis.periods import Piece, Sample
from lexgraph.analysis.training import embed, ppmi
from lexgraph.errors import LexgraphError
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.corpus import END, Corpus

SENTENCES = st.lists(st.lists(st.integers(0, 5), max_size=9), min_size=1, max_size=8)
ROWS = np.array([1, -1, 3, -1, 0, 2, -1], np.int32)
"""The rows of six words, of which two are no contexts, and of END."""
WHOLE = [Sample(0, [Piece(0)])]


def corpus_of(sentences):
    text = np.array([number for sentence in sentences for number in (*sentence, END)], np.int32)
    return Corpus([], list("abcdef"), None, None, None, lambda _: text, None, 0)


def near_pairs(sentences, window):
    for sentence in sentences:
        for (i, word), (j, context) in permutations(enumerate(sentence), 2):
            if abs(i - j) <= window and word != context and ROWS[context] >= 0:
                yield word, ROWS[context], 12 // abs(i - j)


@given(SENTENCES, st.integers(1, 5))
def test_counts_equal_a_plain_loop(sentences, window):
    expected = np.zeros((4, 4))
    for word, context, nearness in near_pairs(sentences, window):
        expected[ROWS[word], context] += nearness * (ROWS[word] >= 0)
    counted = cooccurrences(corpus_of(sentences), WHOLE, ROWS, nearness_within(window))
    np.testing.assert_array_equal(counted.toarray(), expected)


@given(SENTENCES, st.integers(1, 5))
def test_a_words_vector_is_the_mean_of_its_contexts_less_the_style(sentences, window):
    weights, style = np.array([1, 0.5, 0.25, 1], np.float32), np.full((1, 4), 0.125, np.float32)
    sums = np.zeros((6, 4))
    for word, context, nearness in near_pairs(sentences, window):
        sums[word, context] += nearness * weights[context]
    contexts = Contexts(ROWS, weights, np.eye(4, dtype=np.float32), nearness_within(window))
    vectors, amounts = sample_vectors(corpus_of(sentences), WHOLE, contexts, style, np.arange(6))
    totals = sums.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(vectors[:, 0], np.where(totals, sums / totals.clip(0.1) - style, 0), atol=1e-6)
    np.testing.assert_allclose(amounts**4, totals, rtol=1e-5)


def test_ppmi_by_hand():
    scores = ppmi(sparse.csr_array(np.array([[1.0, 15], [15, 66]]))).toarray()
    # The rows total 16 and 81, whose 0.75th powers are 8 and 27.
    expected = [[0, math.log(15 / 16 * 35 / 27)], [0, math.log(66 / 81 * 35 / 27)]]
    np.testing.assert_allclose(scores, expected, atol=1e-6)


def test_the_sparse_svd_is_seeded_and_equals_the_dense_one():
    matrix = sparse.csr_array(sparse.random(1100, 1100, 0.02, dtype=np.float32, random_state=0))
    left, values, _ = np.linalg.svd(matrix.toarray())
    vectors = embed(matrix, 10, seed=0)
    np.testing.assert_allclose(vectors @ vectors.T, left[:, :10] * values[:10] @ left[:, :10].T, atol=1e-3)
    np.testing.assert_array_equal(vectors, embed(matrix, 10, seed=0))


def test_drift_that_a_kind_shares_is_lessened_and_one_words_own_change_is_kept():
    kinds = np.eye(10, dtype=np.float32)[np.arange(400) % 2]
    means, totals = np.stack([kinds, kinds], axis=1), np.ones((400, 2), np.float32)
    means[::2, 1, 5] = means[1, 1, 6] = 0.5
    left = means - drift_of(means, totals, fit_drift(means, totals)).transpose(1, 0, 2)
    moved = np.linalg.norm(left[:, 1] - left[:, 0], axis=1)
    assert moved[1] > 0.48
    assert np.delete(moved, 1).max() < 0.1


def test_settings_out_of_range_are_refused():
    with pytest.raises(LexgraphError, match="--min-count is 0"):
        TrainingSettings(min_count=0)
