"""Distances in wording. The definitions are model-written."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.analysis.wording import FITTED, known_share, wording_distances, wording_vectors
from lexgraph.model.senses import Sense

WORDS = ["a", "river", "money", "lend", "slope", "banks", "of", "zzyzxq", "(rare)", "›", "École", '; "', "(2)"]


def sense(name, word="bank", code=""):
    return Sense(word, name, word, code, "1500–", 1500, None, 1)


def distance(a, b, **fields):
    return wording_distances([sense(a, **fields)], [sense(b, **fields)])[0, 0]


def test_related_wordings_are_near_without_a_word_in_common():
    assert distance("a hill", "a mound of earth") + 0.3 < distance("a hill", "a firm that lends money")


@pytest.mark.parametrize(
    "name",
    [
        "Steep slope (2)",
        "(obsolete, nautical) (rare) A steep slope.",
        'steep slope; "they lent him money"; "a loan"',
        "Slopes › steep",
        "the steep slope of a bank, or of banks",
    ],
)
def test_numbers_labels_examples_plurals_and_the_headword_do_not_count(name):
    assert distance(name, "steep slope") == 0


def test_the_headword_does_not_make_senses_alike():
    assert distance("river bank", "savings bank") == distance("river", "savings")
    assert distance("river bank", "savings bank", word="shore") < distance("river", "savings")


@pytest.mark.parametrize("name", ["", "zzyzxq", "of the zzyzxq", "The bank", "03.01 vt", "03.01 vt (2)"])
def test_a_wording_with_no_known_word_is_far_from_everything(name):
    assert distance(name, name, code="03.01 vt") == distance(name, "a hill", code="03.01 vt") == 1


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), min_size=1, max_size=6))
def test_a_distance_depends_on_its_two_senses_alone(names):
    senses = [sense(name) for name in names]
    table = wording_distances(senses, senses)
    assert table.tolist() == [[distance(b, a) for b in names] for a in names]
    assert ((table >= 0) & (table <= 1)).all()


def test_distances_are_one_less_the_cosine():
    a, b = wording_vectors([sense("a steep hill"), sense("a heap of sand")])
    expected = 1 - a @ b / np.linalg.norm(a) / np.linalg.norm(b)
    assert distance("a steep hill", "a heap of sand") == pytest.approx(expected)
    assert wording_distances([], [sense("hill")]).shape == (0, 1)


def test_known_share_tells_english_from_other_languages():
    assert known_share([sense("The coloured edges of rivers")]) == 1
    assert known_share([sense("Erhöhtes Ufer eines Flusses")]) == 0
    assert known_share([sense("river zzyzxq")]) == 0.5
    assert known_share([sense("03.01 n", code="03.01 n")]) == 1


def test_the_shipped_words_are_sorted_and_match_their_vectors():
    words = (FITTED / "words.txt").read_text("utf-8").split()
    assert words == sorted(set(words))
    assert len(words) == len(np.load(FITTED / "vectors.npy", mmap_mode="r"))
