import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.notation.dates import parse_dates, show_year

LABELS = ["", " dial.", " poet.", " Anglo-Irish", " obs. exc. arch. & dial.", " Medicine/Obstetrics", "(2)"]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("1611", 1611, 1611),
        ("(1611–)", 1611, None),
        ("a1411/52–c1702", 1411, 1702),
        ("1577/87", 1577, 1587),
        ("1598/03", 1598, 1603),
        ("1451/1531", 1451, 1531),
        ("OE", 1000, 1150),
        ("oe–1411", 1000, 1411),
        ("1226–3000", 1226, None),
        ("c1301-c1331", 1301, 1331),
        ("1729 colloq.–1769", 1729, 1769),
        ("1729 colloq.-c1769", 1729, 1769),
        ("1801 non-standard", 1801, 1801),
        ("1831(2)", 1831, 1831),
        ("1383 + 1560–1557", 1383, 1560),
        ("1896 +", 1896, 1896),
    ],
)
def test_first_and_last(text, first, last):
    assert parse_dates(text)[:2] == (first, last)


@pytest.mark.parametrize(
    "text", ["", "()", "dial.", "15o0", "–1626", "12345", "2999", "3000", "1" * 600, "1500/123456"]
)
def test_what_is_no_date(text):
    with pytest.raises(ValueError, match="date"):
        parse_dates(text)


def test_a_gap_is_not_attested():
    dates = parse_dates("c1231–1607 + 1939–")
    assert [dates.attested(year) for year in (1230, 1231, 1607, 1750, 2020)] == [False, True, True, False, True]


def test_old_english_is_shown_by_name():
    assert [show_year(1000, date) for date in ("OE–", "1000 poet.")] == ["OE", "1000"]


@given(st.lists(st.integers(1151, 2020), min_size=1, max_size=6, unique=True).map(sorted), st.booleans(), st.data())
def test_written_dates_read_back(years, current, data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    dash = pick("–", "-", "—", " – ")
    pieces = [pick("", "a", "c") + str(year) + pick(*LABELS) for year in years]
    text = "".join(piece + pick(dash, " + ") for piece in pieces[:-1]) + pieces[-1] + dash * current
    assert parse_dates(pick("{}", "({})", " ({}) ").format(text))[:2] == (years[0], None if current else years[-1])


NOISE = st.text("0123456789OEac/–-+() .x²٣", max_size=25) | st.text(max_size=25)


def reads_or_refuses(text):
    try:
        dates = parse_dates(text)
    except ValueError as error:
        assert "date" in str(error)
    else:
        assert dates.attested(dates.first)
        assert dates.last is None or (dates.attested(dates.last) and dates.first <= dates.last <= 2200)


@given(NOISE)
def test_any_text_is_read_or_refused(text):
    reads_or_refuses(text)


@pytest.mark.ordeal
@settings(max_examples=100_000)
@given(NOISE)
def test_fuzzing(text):
    reads_or_refuses(text)
