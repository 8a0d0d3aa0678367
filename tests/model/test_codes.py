import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.errors import LexgraphError
from lexgraph.model.codes import Code, parse_code
from lexgraph.model.decades import parse_decades

TIERS = st.lists(st.integers(0, 999), max_size=7).map(tuple)
CODES = st.builds(Code, TIERS.filter(bool), TIERS, st.sampled_from(["", "n", "vt", "v. refl"]))
NOISE = st.text("0123456789.| nv²", max_size=20) | st.text(max_size=20)


@given(CODES)
def test_a_code_reads_back_in_any_letter_case(code):
    assert parse_code(str(code)) == parse_code(f" {code} ".upper()) == code


@given(CODES)
def test_a_parent_is_the_code_less_its_last_tier(code):
    assert (code.parent.tiers if code.parent else ()) == code.tiers[:-1]


def test_a_spreadsheet_may_drop_leading_zeros():
    assert str(parse_code("3.1.4|2 N")) == "03.01.04|02 n"


@pytest.mark.parametrize(
    "text", ["", "n", "01..02 n", "01|02|03 n", "|01 n", "01.02 n 3", "01.02 n more", ".".join(["01"] * 33)]
)
def test_what_is_no_code(text):
    with pytest.raises(ValueError, match="code"):
        parse_code(text)


def reads_or_refuses(text):
    try:
        code = parse_code(text)
    except ValueError as error:
        assert "code" in str(error)
    else:
        assert parse_code(str(code)) == code


@given(NOISE)
def test_any_text_is_read_or_refused(text):
    reads_or_refuses(text)


@pytest.mark.ordeal
@settings(max_examples=100_000)
@given(NOISE)
def test_fuzzing(text):
    reads_or_refuses(text)


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [
        (1890, [1890]),
        ("1890s", [1890]),
        ("1900-1880", [1880, 1890, 1900]),
        ([1900, 1880], [1880, 1900]),
        ("all", [1880, 1890, 1900]),
    ],
)
def test_choices_of_decades(choice, chosen):
    assert parse_decades(choice).among([1880, 1890, 1900], "it") == chosen


@pytest.mark.parametrize("choice", [1895, "1700-1800", "soon", []])
def test_choices_of_no_decade(choice):
    with pytest.raises(LexgraphError, match="1890"):
        parse_decades(choice).among([1880, 1890, 1900], "it")
