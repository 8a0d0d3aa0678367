"""Prototypicality, depth, and regressions over words with gaps."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraph.analysis.categories import hierarchy, neighbours, prototypicality, rates
from lexgraph.analysis.regression import InsufficientDataError, correlate, regress
from lexgraph.model.spaces import Space


def table(seed, count=30):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(count, 4)), columns=list("yabc"))


def test_prototypicality_by_hand():
    found = prototypicality(Space(1890, ["a", "b"], np.eye(2, dtype=np.float32)))
    assert found == pytest.approx(dict.fromkeys("ab", np.sqrt(2 * np.pi) * np.exp(-0.5)))


def test_a_word_with_no_competitor_has_no_neighbours():
    space = Space(1890, list("abc"), np.eye(3, dtype=np.float32), {"a": "NOUN", "b": "VERB"})
    assert neighbours(space, ["a", "b", "z"], 5, ["NOUN"]) == {"b": ["a"]}
    assert neighbours(space, ["a"], 5, ["ADJ"]) == {}


def test_equal_noise_alone_ties_the_bounded_rate_to_prototypicality():
    """The caution in docs/studies.md: no word's meaning moves here, and all are measured equally badly."""

    def unit(vectors):
        return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)

    words, found = [f"{n:03}" for n in range(120)], []
    for random in map(np.random.default_rng, range(20)):
        centre, own = unit(random.normal(size=300)), unit(random.normal(size=(120, 300)))
        pull = random.uniform(0.4, 0.8, (120, 1))
        meanings = pull * centre + np.sqrt(1 - pull**2) * own
        noisy = [unit(meanings + 0.5 * unit(random.normal(size=own.shape))) for _ in range(2)]
        spaces = [Space(0, words, vectors.astype(np.float32)) for vectors in noisy]
        rate = rates(*(neighbours(space, words, 25) for space in spaces), 25)
        found.append(pd.Series(rate).corr(pd.Series(prototypicality(spaces[0]))))
    assert np.mean(found) == pytest.approx(-0.57, abs=0.01)


def test_depth_counts_listed_ancestors_only():
    above = {"emotion": ["root"], "joy": ["emotion"], "x": ["joy"], "thrill": ["x", "elsewhere"]}
    senses = {"thrill": ["elsewhere", "thrill"], "joy": ["joy"], "glee": ["joy"], "mood": ["root"], "cat": ["cat"]}
    positions = hierarchy(senses, "root", senses.get, lambda synset: above.get(synset, []))
    assert positions == {"thrill": (3, "joy"), "joy": (2, None), "glee": (2, None), "mood": (1, None)}


@given(st.integers(0, 999), st.sampled_from([1e-9, 1, 1e12]))
def test_a_regression_is_least_squares_in_any_units(seed, unit):
    words = table(seed)
    design = np.column_stack([np.ones(len(words)), words[["a", "b"]]])
    betas, squares = np.linalg.lstsq(design, words["y"])[:2]
    errors = np.sqrt(squares / (len(words) - 3) * np.diag(np.linalg.inv(design.T @ design)))
    fit = regress(words.assign(b=words["b"] * unit), "y", "a", ["b"]).coefficients
    assert list(fit["beta"] * [1, 1, unit]) == pytest.approx(betas)
    assert list(fit["error"] * [1, 1, unit]) == pytest.approx(errors)


def test_a_regression_needs_ten_words_and_five_for_each_term():
    words = table(0)
    with pytest.raises(InsufficientDataError, match="needs 10 words"):
        regress(words[:9], "y", "a", [])
    assert regress(words[:14], "y", "a", ["b", "c"]).terms == ["a", "b"]
    assert regress(words[:15], "y", "a", ["b", "c"]).terms == ["a", "b", "c"]


def test_gaps_drop_a_word_or_a_term_and_are_named():
    words = table(0).assign(same=2.0, twice=lambda frame: 2 * frame["a"])
    words.loc[:1, "b"] = words.loc[10:, "c"] = np.nan
    fit = regress(words, "y", "a", ["b", "c", "same", "twice"])
    assert (fit.terms, fit.words_left_out, len(fit.cooks)) == (["a", "b"], {"b": [0, 1]}, 28)
    assert list(fit.terms_left_out) == ["c", "same", "twice"]
    with pytest.raises(InsufficientDataError, match="same"):
        correlate(words, "same", "y")
