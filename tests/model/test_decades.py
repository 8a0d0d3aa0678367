import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraph.errors import LexgraphError
from lexgraph.model.datasets import Dataset
from lexgraph.model.dates import show_year
from lexgraph.model.decades import (
    choose_periods,
    decade_range,
    parse_decade,
    parse_decades,
    period_label,
    periods_to_compare,
)

DECADES = [-700, -500, -10, 0, 500, 700]


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [
        (-700, [-700]),
        ("700 BC", [-700]),
        ("700s b.c.e.", [-700]),
        ("700-500BC", [-700, -500]),
        ("-700--500", [-700, -500]),
        ("500-700", [500, 700]),
        ("10 BC-AD 500", [-10, 0, 500]),
        ([-500, "700 BC"], [-700, -500]),
        (decade_range(None, 0), [-700, -500, -10, 0]),
        (decade_range(0, None), [0, 500, 700]),
    ],
)
def test_decades_before_christ_can_be_named(choice, chosen):
    assert parse_decades(choice).among(DECADES, "it") == chosen


def test_an_absent_decade_is_shown_as_bc():
    with pytest.raises(LexgraphError, match=r"no decade 600 BC\. It has 700 BC, 500 BC, 10 BC, 0, 500"):
        parse_decades(-600).among(DECADES, "it")


@given(st.integers(-9999, 9999))
def test_what_is_shown_can_be_typed(decade):
    assert parse_decade(show_year(decade)) == decade
    assert parse_decades(show_year(decade)).spans == ((decade, decade),)


POOLED = Dataset("it", "vectors", decades=(1770, 1890, 1895, 1900), last_years=(1839, 1894, 1899, 1909))


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [
        (1839, [1770]),
        ("1890s", [1890, 1895]),
        ("1830-1890", [1770, 1890]),
        ([1909, 1800, 1801], [1770, 1900]),
        (decade_range(1850, None), [1890, 1895, 1900]),
        (None, [1770, 1890, 1895, 1900]),
    ],
)
def test_a_choice_takes_the_periods_that_it_overlaps(choice, chosen):
    assert choose_periods(POOLED, choice) == chosen


def test_a_year_between_periods_is_refused_with_their_labels():
    assert periods_to_compare(POOLED, 1800, None) == (1770, 1900)
    with pytest.raises(LexgraphError, match=r"no period 1840\. It has 1770–1839, 1890–1894, 1895–1899, 1900\."):
        periods_to_compare(POOLED, 1840, None)


@given(st.lists(st.integers(-900, 2100), min_size=2, max_size=6, unique=True).map(sorted))
def test_a_periods_label_chooses_that_period(bounds):
    dataset = Dataset("it", "vectors", decades=tuple(bounds[:-1]), last_years=tuple(year - 1 for year in bounds[1:]))
    for decade in dataset.decades:
        assert choose_periods(dataset, period_label(dataset, decade)) == [decade]
