import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraph.errors import LexgraphError
from lexgraph.model.dates import show_year
from lexgraph.model.decades import decade_range, parse_decade, parse_decades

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
