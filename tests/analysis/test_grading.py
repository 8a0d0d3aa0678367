import pytest
from scipy.stats import spearmanr

from lexgraph.analysis.change import match_targets
from lexgraph.analysis.significance import spearman


def test_a_target_is_matched_as_written_before_it_is_simplified():
    targets = ["plane_nn", "stab_vb", "Ohr", "Tier", "lass_nn", "tip_nn", "tip_vb", "ice_age"]
    vocabulary = {"plane_nn", "plane", "stab", "ohr", "Tier", "tier", "tip", "ice"}
    assert match_targets(targets, vocabulary) == {
        "plane_nn": "plane_nn",
        "stab_vb": "stab",
        "Ohr": "ohr",
        "Tier": "Tier",
    }


def test_spearman_by_hand():
    assert spearman([1, 2, 3, 4], [0.1, 5, 0.2, 90])[0] == pytest.approx(1 - 6 * 2 / (4 * 15))


def test_p_is_exact_for_a_short_list_and_scipys_for_a_long_one():
    assert spearman(range(5), range(5)) == pytest.approx((1, 2 / 120))
    first, second = list(range(37)), [n * n % 11 for n in range(37)]
    assert spearman(first, second) == pytest.approx(tuple(spearmanr(first, second)))


@pytest.mark.parametrize(("first", "second"), [([], []), ([1, 2], [2, 1]), ([1, 2, 3], [1, 1, 1])])
def test_an_undefined_correlation_is_missing(first, second):
    assert spearman(first, second) == (None, None)
