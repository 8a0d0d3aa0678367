import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.model.dates import parse_dates
from lexgraph.model.senses import Sense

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
        ("(1383 + 1560–1557)", 1383, 1560),
        ("(1896 +)", 1896, 1896),
        ("1581 to present", 1581, None),
        ("1581 to 1644", 1581, 1644),
        ("1581–now", 1581, None),
        ("1581 - present day", 1581, None),
        ("1581 to date", 1581, None),
        ("1581 onwards", 1581, None),
        ("since 1602", 1602, None),
        ("from c. 1602", 1602, None),
        ("from 1602 until 1700", 1602, 1700),
        ("1612+", 1612, None),
        ("1612+1701", 1612, 1701),
        ("1612, 1701; 1799", 1612, 1799),
        ("1702 + 1403", 1403, 1702),
        ("OE–ME", 1000, 1500),
        ("Old English-c1300", 1000, 1300),
        ("ME–", 1151, None),
        ("1502–1603 - rare", 1502, 1603),
        ("1502–1603 - now rare", 1502, 1603),
        ("1502–1603—poet.", 1502, 1603),
        ("1502–1603– poet.", 1502, None),
        ("1502– now chiefly Naut. (N. Amer.)", 1502, None),
        ("1502– obs. exc. thieves' cant", 1502, None),
        ("†1502–1603", 1502, 1603),
        ("1502--1603", 1502, 1603),
        ("1670s", 1670, 1679),
        ("1670s–1720s", 1670, 1729),
        ("1672–89", 1672, 1689),
        ("?a1425–1500?", 1425, 1500),
        ("1425.0", 1425, 1425),
        ("(-1452)", 1452, 1452),
        ("–1626", 1626, 1626),
        ("before 1626", 1626, 1626),
        ("650 BC–150 BC", -650, -150),
        ("650–150 B.C.E.", -650, -150),
        ("c44 BC–AD 14", -44, 14),
        ("44 BC–1200", -44, 1200),
        ("AD 30–90", 30, 90),
        ("30 CE–", 30, None),
        ("2500 BC–", -2500, None),
    ],
)
def test_first_and_last(text, first, last):
    assert parse_dates(text)[:2] == (first, last)


@pytest.mark.parametrize("text", ["", "()", "dial.", "15o0", "12345", "2999", "3000", "1" * 600, "1500/123456"])
def test_what_is_no_date(text):
    with pytest.raises(ValueError, match="date"):
        parse_dates(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1692–1579", "runs backwards"),
        ("150–650 BC", "runs backwards"),
        ("650–150", "runs backwards"),
        ("1522–obs.", "no last year"),
        ("(1522– obs. rare)", "no last year"),
        ("1522 - rare", "may leave it open"),
        ("1522 +", "no year after its +"),
        ("1522–?", '"?"'),
        ("1522 or later", '"later"'),
        ("1522–1600 current", '"current"'),
        ("1522– extinct", '"extinct"'),
        ("after 1522", '"after"'),
        ("1522 AH", '"AH"'),
        ("1522 or 1600", "no dash or +"),
        ("1522 to", "no year after"),
        ("1500s", "no one decade"),
        ("from 14th c.", "14|th"),
        ("C16", "no year"),
        ("1850-03", "no year"),
        ("1850-03-02", "no year"),
        ("-650", "650 BC or by 650"),
        ("-1200–", "1200|BC"),
        ("650 BC–150", "BC or AD"),
        ("650 + 150 BC", "BC or AD"),
        ("0 BC", "no year"),
    ],
)
def test_a_doubtful_date_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match="|".join(map(re.escape, cause.split("|")))):
        parse_dates(text)


@pytest.mark.parametrize(
    ("date", "first", "last", "spans"),
    [
        ("1522–obs.", 1522, None, ((1522, None),)),
        ("1522 whenever + 1700", 1522, 1700, ((1522, 1522), (1700, 1700))),
        ("650 BC–150 BC", 650, 650, ((650, 650),)),
        ("1522 to present", 1522, 1522, ((1522, 1522),)),
        ("1522 * 1600", 1522, 1600, ((1522, 1600),)),
    ],
)
def test_a_sense_stored_under_laxer_rules_keeps_its_years(date, first, last, spans):
    sense = Sense("reel", "Spool", "reel", "01 n", date, first, last, 1)
    assert (sense.spans, sense.since, sense.in_gap(first), sense.end_unknown) == (spans, str(first), False, False)


def test_a_gap_is_not_attested():
    dates = parse_dates("c1231–1607 + 1939–")
    assert [dates.attested(year) for year in (1230, 1231, 1607, 1750, 2020)] == [False, True, True, False, True]


def test_a_first_year_is_shown_with_its_period_prefix_and_era():
    dates = ("OE–", "1000 poet.", "(a1411/52–)", "circa 1400", "c650–150 BC", "1700 + c1400")
    assert [parse_dates(date).since for date in dates] == ["OE", "1000", "a1411", "c1400", "c650 BC", "c1400"]


@given(st.lists(st.integers(-3000, 2020).filter(bool), min_size=2, max_size=2).map(sorted), st.sampled_from("–-"))
def test_years_of_either_era_read_back(years, dash):
    text = dash.join(f"{-year} BC" if year < 0 else f"AD {year}" for year in years)
    assert list(parse_dates(text)[:2]) == years


@given(st.sampled_from(["{} 1500", "1500 {}", "1500–{}", "1500–1600 {}"]), st.text("qxz!*=#%", min_size=1, max_size=4))
def test_nothing_unknown_is_skipped(shape, unknown):
    with pytest.raises(ValueError, match="no known label"):
        parse_dates(shape.format(unknown))


@given(st.lists(st.integers(1151, 2020), min_size=1, max_size=6, unique=True).map(sorted), st.booleans(), st.data())
def test_written_dates_read_back(years, current, data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    dash = pick("–", "-", "—", " – ")
    pieces = [pick("", "a", "c") + str(year) + pick(*LABELS) for year in years]
    text = "".join(piece + pick(dash, " + ") for piece in pieces[:-1]) + pieces[-1] + dash * current
    assert parse_dates(pick("{}", "({})", " ({}) ").format(text))[:2] == (years[0], None if current else years[-1])


PIECES = "1500 1600 3000 87 700 OE ME BC AD c s / – - + , ( ) to since now obs. exc. rare present"
NOISE = (
    st.text("0123456789OEac/–-+() .x²٣", max_size=25)
    | st.text(max_size=25)
    | st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=7).map("".join)
)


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
