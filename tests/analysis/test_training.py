import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from lexgraph.analysis.training import END, cooccurrences, embed, ppmi, train
from lexgraph.errors import LexgraphError
from lexgraph.model.choices import TrainingSettings


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(0, 5), max_size=9), max_size=8), st.integers(1, 5), st.integers(1, 4))
def test_counts_equal_a_plain_loop_however_the_text_is_batched(passages, window, size):
    kept = [4, 0, 5, 2]
    expected = np.zeros((4, 4))
    for passage in passages:
        for (i, a), (j, b) in combinations(enumerate(kept.index(n) for n in passage if n in kept), 2):
            expected[a, b] += j - i <= window
    batches = [
        np.array([n for passage in passages[start : start + size] for n in (*passage, END)])
        for start in range(0, len(passages), size)
    ]
    counted = cooccurrences(batches, np.array(kept), 6, window)
    np.testing.assert_array_equal(counted.toarray(), expected + expected.T)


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


WORDS = ["dog", "cat", "barks", "tax", "law", "rare", "alone"]
TEXT = np.array([0, 2, END, 1, 2, END, 3, 4, END, 6, END] * 3 + [5, 0, END])


def test_words_in_like_contexts_get_like_vectors():
    space = train(1890, WORDS, lambda: [TEXT], TrainingSettings(min_count=2))
    assert space.words == ["barks", "cat", "dog", "law", "tax"]
    assert space.vectors.shape == (5, 100)
    np.testing.assert_allclose(space.vectors @ space.vectors[space.index["dog"]], [0, 1, 1, 0, 0], atol=1e-5)
    assert space.frequencies["dog"] == 4 / 23


def test_the_vocabulary_keeps_the_commonest_words():
    assert train(1890, WORDS, lambda: [TEXT], TrainingSettings(min_count=1, vocabulary=2)).words == ["barks", "dog"]
    assert train(1890, WORDS, lambda: [TEXT], TrainingSettings(min_count=7)).words == []


def test_settings_out_of_range_are_refused():
    with pytest.raises(LexgraphError, match="--min-count is 0"):
        TrainingSettings(min_count=0)
