import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import ortho_group

from lexgraph.analysis.alignment import align, displacement
from lexgraph.errors import LexgraphError
from lexgraph.model.spaces import Space

WORDS = [f"w{n:03}" for n in range(200)]


def unit_vectors(seed, dimensions=8):
    vectors = np.random.default_rng(seed).normal(size=(200, dimensions))
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 10**6))
def test_a_rotation_is_undone_for_shared_and_unshared_words(seed):
    vectors = unit_vectors(seed)
    turned = (vectors @ ortho_group.rvs(8, random_state=seed)).astype(np.float32)
    source = Space(1890, WORDS[:150], turned[:150], frequencies={"w000": 0.1})
    aligned = align(source, Space(1990, WORDS[50:], vectors[50:]))
    np.testing.assert_allclose(aligned.vectors, vectors[:150], atol=1e-5)
    assert (aligned.decade, aligned.words, aligned.frequencies) == (1890, WORDS[:150], {"w000": 0.1})


def test_only_the_word_that_moved_is_displaced():
    before = unit_vectors(0)
    after = before[:, ::-1].copy()
    after[7] *= -1
    moved = displacement(Space(1890, WORDS, before), Space(1990, WORDS, after))
    assert moved.pop("w007") == pytest.approx(2, abs=0.01)
    assert max(moved.values()) < 0.01


def test_spaces_that_cannot_be_aligned_say_why():
    source = Space(1890, WORDS[:100], unit_vectors(0)[:100])
    with pytest.raises(LexgraphError, match="share no word"):
        align(source, Space(1990, WORDS[100:], unit_vectors(0)[100:]))
    with pytest.raises(LexgraphError, match="8 and 4 dimensions"):
        align(source, Space(1990, WORDS, unit_vectors(0, 4)))
