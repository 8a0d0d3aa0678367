import pytest

from lexgraph.analysis.control import against_control, summarise

FREQUENCIES = {"rare": 0.001, "moved": 0.01, "steady": 0.1, "lone": 0.001}


def test_excess_ranks_change_above_noise():
    rates = {"lone": 1.0, "rare": 0.875, "moved": 0.75, "steady": 0.25}
    rows = against_control(rates, {"rare": 1.0, "moved": 0.375, "steady": 0.125, "other": 1.0}, FREQUENCIES)
    assert [(row.word, row.excess) for row in rows] == [
        ("moved", 0.375),
        ("steady", 0.125),
        ("rare", -0.125),
        ("lone", None),
    ]
    assert summarise(rows) == pytest.approx((3, 0.625, 0.5, 0.8, -1, -1, 0.5))


def test_nothing_to_compare_has_no_summary():
    assert summarise(against_control({"lone": 1.0}, {}, FREQUENCIES)) is None


def test_no_change_has_no_share_of_noise():
    assert summarise(against_control({"steady": 0.0}, {"steady": 0.0}, FREQUENCIES)).noise_share is None
