import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.loaders.dictionary_senses import plain_text
from lexgraph.model.dictionary_dates import dictionary_date, is_obsolete

CURRENT, UNKNOWN = "current", "unknown"


def reading(text):
    date = dictionary_date(text)
    return date.first, date.first_by, date.since, date.last or (UNKNOWN if date.end_unknown else CURRENT)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from 18th c.", (1700, 1799, "18th c.", CURRENT)),
        ("13th-17thC", (1200, 1299, "13th c.", 1699)),
        ("First recorded in the mid-seventeenth century", (1630, 1669, "mid 17th c.", UNKNOWN)),
        ("first attested 1590–1620", (1590, 1620, "1590/1620", UNKNOWN)),
        ("1590–1620", (1590, 1590, "1590", 1620)),
        ("from 1765–70", (1765, 1770, "1765/1770", CURRENT)),
        ("since the second half of the 15th century", (1450, 1499, "later 15th c.", CURRENT)),
        ("early to mid 13c.", (1200, 1269, "early to mid 13th c.", UNKNOWN)),
        ("C12", (1100, 1199, "12th c.", UNKNOWN)),
        ("only in the late 14th century", (1370, 1399, "late 14th c.", 1399)),
        ("from the 1720s or 30s", (1720, 1739, "1720s/1730s", CURRENT)),
        ("the 1700s", (1700, 1799, "1700s", UNKNOWN)),
        ("from the 2000s", (2000, 2009, "2000s", CURRENT)),
        ("from circa 1275, now dialectal", (1275, 1275, "c1275", CURRENT)),
        ("from about 1620–?", (1620, 1620, "c1620", UNKNOWN)),
        ("Attested from around 1150 to 1350 until 1700", (1150, 1349, "1150/1350", 1700)),
        ("1150–1350", (1150, 1150, "1150", 1350)),
        ("Old English to the present", (600, 1149, "OE", CURRENT)),
        ("before 1150", (600, 1149, "before 1150", UNKNOWN)),
        ("by 1500", (1500, 1500, "by 1500", UNKNOWN)),
        ("since at least the 17th century", (1699, 1699, "by 1699", CURRENT)),
        ("5th–3rd c. BC", (-500, -401, "5th c. BC", -201)),
        ("700–200 BC", (-700, -700, "700 BC", -200)),
        ("(OE–1588 + c1879– dial.)", (600, 1149, "OE", CURRENT)),
        ("1577/87", (1577, 1587, "1577/87", UNKNOWN)),
        ("from 1577/87", (1577, 1587, "1577/87", CURRENT)),
        ("1900s–1930s", (1900, 1909, "1900s", 1939)),
        ("dating from the end of the 19th c.", (1870, 1899, "late 19th c.", CURRENT)),
        ("(transitive) form mid/late 14th c. per OED", (1330, 1399, "mid to late 14th c.", CURRENT)),
        ("from twelfth to fourteenth century", (1100, 1199, "12th c.", 1399)),
        ("first seen in the first century", (1, 99, "1st c.", UNKNOWN)),
        ("at least since the 1860s", (1869, 1869, "by 1869", CURRENT)),
        ("attested once, in 1600", (1600, 1600, "1600", 1600)),
        ("since May 5, 2001", (2001, 2001, "2001", CURRENT)),
        ("01/02/1802", (1802, 1802, "1802", UNKNOWN)),
        ("1850-03-01", (1850, 1850, "1850", UNKNOWN)),
    ],
)
def test_a_date_keeps_its_vagueness(text, expected):
    assert reading(text) == expected
    assert dictionary_date(text).is_bound == expected[2].startswith("by")


def test_a_revival_leaves_a_gap():
    assert dictionary_date("12th–15th c.; revived 20th c.").spans == ((1100, 1499), (1900, None))


@pytest.mark.parametrize(
    "text",
    [
        *("rare since 1900", "mostly 1700–1750", "until the 18th century", "–1450", "after 1900", "1400 or later"),
        *("from 17th c. (from 13th c. in Scots)", "from 1400; obsolete since 1700", "from 16th c., until 1700"),
        *("(rare) from 1900", "obsolete, since 1700", "probably dead by 1900", "to the end of the 19th c."),
        *("19th–16th c.", "14th", "3rd edition", "0th c.", "from 25th c.", "mid Old English", "@", "", "1" * 600),
    ],
)
def test_what_gives_no_beginning_is_refused(text):
    assert dictionary_date(text) is None


@given(st.integers(2, 20), st.sampled_from(["from {}th c.", "{}th century", "First attested in the {}th century."]))
@settings(max_examples=30, derandomize=True)
def test_neighbouring_centuries_have_an_order(century, form):
    earlier, later = (dictionary_date(form.format(number)) for number in (century, century + 1))
    assert earlier.first_by + 1 == later.first == 100 * century


PIECES = (
    "from|first attested|before|by|only|early|late|mid|14th|17th|c.|1400|1650s|OE|–|to|or|+|;|(|)|BC|?|obs.|present"
)


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=6))
@settings(max_examples=500, derandomize=True)
def test_any_text_is_refused_or_read_in_order(pieces):
    if date := dictionary_date(" ".join(pieces)):
        assert date.spans[0][0] == date.first <= date.first_by
        assert all(end is None or start <= end for start, end in date.spans)
        assert date.last is None or not date.end_unknown


@pytest.mark.parametrize(
    ("definition", "date", "expected"),
    [
        ("(of cloth (woven), obsolete) Thin.", "", True),
        ("(rare) (Obs.) Thin.", "", True),
        ("†Thin.", "", True),
        ("Thin.", "from 1500, obs.", True),
        ("(obstetrics) A loom (obsolete in mills).", "", False),
    ],
)
def test_obsolete_labels(definition, date, expected):
    assert is_obsolete(definition, date) == expected


def test_nearly_all_of_wiktionarys_dates_are_read(reference):
    with (reference / "wiktionary" / "dated-words.csv").open(encoding="utf-8", newline="") as file:
        dates = [plain_text(row["date"]) for row in csv.DictReader(file) if row["date"]]
    assert sum(dictionary_date(date) is not None for date in dates) / len(dates) >= 0.99
