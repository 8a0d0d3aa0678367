"""Clusters of a word's neighbours, and its trajectory among them."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ortho_group

from lexgraph.analysis.alignment import LANDMARKS, choose_landmarks, cross_product, project, rotation
from lexgraph.analysis.layout import cluster_neighbours
from lexgraph.model.datasets import Neighbour
from lexgraph.model.spaces import Space

SEEDS = st.integers(0, 10_000)
OLD, NEW = [f"old{n}" for n in range(8)], [f"new{n}" for n in range(8)]


def space(decade, vectors, seed):
    """Unit vectors, turned at random as separate training would leave them."""
    words = sorted(vectors)
    rows = np.array([vectors[word] for word in words]) @ ortho_group.rvs(6, random_state=seed + decade)
    return Space(decade, words, (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32))


def two_fields(seed):
    noise = np.random.default_rng(seed).normal(scale=0.1, size=(16, 6))
    return dict(zip(OLD + NEW, np.eye(6)[[0] * 8 + [1] * 8] + noise, strict=True))


@given(SEEDS)
def test_planted_fields_are_found_in_unaligned_spaces_earliest_first(seed):
    spaces = [space(decade, two_fields(seed), seed) for decade in (1900, 1950)]
    clusters = cluster_neighbours({1900: OLD + NEW[:2], 1950: NEW + OLD[:1]}, spaces)
    assert [sorted(cluster) for cluster in clusters] == [OLD, NEW]
    assert [cluster[0] for cluster in clusters] == ["old0", "new0"]


def test_words_that_never_share_a_decade_can_be_clustered():
    fields = two_fields(0)
    lists = {1900: OLD, 1950: NEW}
    spaces = [space(decade, {word: fields[word] for word in words}, 0) for decade, words in lists.items()]
    assert cluster_neighbours(lists, spaces) == [OLD, NEW]


def projected(spaces):
    rotations = [rotation(cross_product(each, spaces[-1], OLD + NEW)) for each in spaces[:-1]]
    return project("word", dict.fromkeys(OLD, 1900) | dict.fromkeys(NEW, 1990), spaces, rotations)


@given(SEEDS)
def test_a_word_that_keeps_its_meaning_stands_still(seed):
    vectors = two_fields(seed) | {"word": np.ones(6)}
    spaces = [space(decade, vectors, seed) for decade in (1900, 1950, 1990)]
    path = projected(spaces).path
    assert path[1900] == pytest.approx(path[1990], abs=1e-4)


@given(SEEDS)
def test_a_word_that_changes_field_moves_from_one_to_the_other(seed):
    fields = two_fields(seed)
    spaces = [space(d, fields | {"word": fields[like]}, seed) for d, like in ((1900, "old0"), (1990, "new0"))]
    path, landmarks, variance = projected(spaces)
    assert math.dist(path[1900], landmarks["old0"]) + math.dist(path[1990], landmarks["new0"]) < 1e-4
    assert path[1990][0] - path[1900][0] > 0.9
    assert 0.8 < variance <= 1


def test_every_decade_has_its_nearest_among_the_landmarks():
    lists = {
        decade: [Neighbour("steady", 0.9 - abs(decade - 1850) / 1000)]
        + [Neighbour(f"{decade}-{rank}", 0.5) for rank in range(9)]
        for decade in range(1800, 2000, 10)
    }
    landmarks = choose_landmarks(lists)
    assert len(landmarks) == LANDMARKS
    assert landmarks.items() >= {("steady", 1850), *((f"{decade}-0", decade) for decade in lists)}
