import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraph.analysis.change import compare_neighbours
from lexgraph.analysis.knn import nearest
from lexgraph.analysis.ranking import Turnover, shared_rows


def tied_vectors(count, seed):
    """Unit vectors whose cosines are exact in float32, and mostly tied."""
    random = np.random.default_rng(seed)
    return random.choice([-0.25, 0.25], (count, 16)).astype(np.float32)


def by_sorting(vectors, k, row, pool):
    cosines = vectors @ vectors[row]
    return sorted((other for other in pool if other != row), key=lambda other: (-cosines[other], other))[:k]


@pytest.mark.parametrize("count", [2, 101, 1024, 2500])
def test_all_rows_with_ties_to_the_lower(count):
    vectors = tied_vectors(count, count)
    rows, cosines = nearest(vectors, 100)
    for row in {*range(0, count, 37), count - 1}:
        assert rows[row].tolist() == by_sorting(vectors, 100, row, range(count))
        assert cosines[row].tolist() == (vectors[rows[row]] @ vectors[row]).tolist()


@given(st.integers(1, 40), st.lists(st.integers(0, 1199), max_size=4), st.sets(st.integers(0, 1199), max_size=50))
def test_some_rows_among_some(k, asked, pool):
    vectors = tied_vectors(1200, 0)
    found = nearest(vectors, k, of=np.array(asked, int), among=np.array(sorted(pool), int)).rows
    assert [row[row >= 0].tolist() for row in found] == [by_sorting(vectors, k, row, pool) for row in asked]


@given(st.integers(0, 1000))
def test_the_whole_lexicons_turnover_equals_each_words(seed):
    random = np.random.default_rng(seed)
    words = [sorted(f"w{n}" for n in random.choice(110, 95, replace=False)) for _ in range(2)]
    shared = shared_rows(*words)
    lists = [np.array([random.choice(95, k, replace=False) for _ in shared[0]]) for k in (12, 9)]
    lists[0][::3, -1] = -1
    turnover = Turnover(*lists, shared)
    named = [[[side[n] for n in row if n >= 0] for row in rows] for side, rows in zip(words, lists, strict=True)]
    together = (
        (rate, [words[1][row] for row in turnover.gained(n)], [words[0][row] for row in turnover.lost(n)])
        for n, rate in enumerate(turnover.rate)
    )
    assert list(together) == [compare_neighbours(*pair) for pair in zip(*named, strict=True)]
    either, both = [{*a, *b} for a, b in zip(*named, strict=True)], set(words[0]) & set(words[1])
    assert turnover.coverage.tolist() == [len(union & both) / len(union) for union in either]
