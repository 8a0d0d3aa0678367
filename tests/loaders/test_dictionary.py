"""The readers of dictionaries. The entries are model-written."""

import gzip
import json

import pandas as pd
import pytest
from samples import write_table

from lexgraph.analysis.parents import likely_links
from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders import wiktextract
from lexgraph.loaders.dictionary import read_dictionary
from lexgraph.loaders.hte import read_hte
from lexgraph.loaders.wiktextract import quotation_year

ROWS = [
    ("loom", "A tool &amp; <i>its</i> handle.", "9<sup>th</sup>–17th c.", "Noun", "1"),
    ("loom", "(obsolete) A bucket.", "from 14th c.", "n.", "1"),
    ("loom", "A frame.", "", "noun", "1"),
    ("loom", "A frame.", "from 15th c.", "noun", "1"),
    ("loom", "To appear.", "common after 1700", "verb", "2"),
    ("weft", "Threads.", "NA", "", ""),
]
HEADER = ("word", "definition", "date", "pos", "etymology")


def test_a_table_keeps_every_row(tmp_path):
    dictionary = read_dictionary(write_table(tmp_path / "d.csv", ROWS, HEADER))
    tool, bucket, frame = dictionary.senses["loom"]
    assert tool[:11] == ("loom", "A tool & its handle.", "loom", "", "9th–17th c.", 800, 1699, 1, "1", "n", 899)
    assert (frame.name, frame.row, frame.since, frame.end_unknown) == ("A frame. (2)", 4, "15th c.", False)
    assert (bucket.end_unknown, bucket.alive(1500), bucket.alive(2020), frame.alive(2020)) == (True, True, False, True)
    assert [(sense.row, sense.date) for sense in dictionary.undated] == [(3, ""), (5, "common after 1700"), (1, "")]
    assert '(1 of 4): "common after 1700" (loom)' in " ".join(dictionary.notes)
    assert not dictionary.citation


def test_frames_and_other_headers_give_the_same(tmp_path):
    clean = read_dictionary(write_table(tmp_path / "d.csv", ROWS, HEADER))
    other = ("Headword", "Gloss", "First attested", "Part of speech", "Homonym")
    assert read_dictionary(write_table(tmp_path / "e.csv", ROWS, other, delimiter=";")) == clean
    assert read_dictionary(pd.DataFrame(ROWS, columns=HEADER)) == clean


def test_plain_years_have_unknown_ends():
    senses = read_dictionary([("loom", "A tool.", 1000), ("loom", "A frame.", 1400)]).senses["loom"]
    assert [(s.first, s.first_by, s.last, s.end_unknown) for s in senses] == [
        (1000, None, None, True),
        (1400, None, None, True),
    ]


def test_numbers_as_pandas_and_spreadsheets_write_them(tmp_path):
    rows = [("loom", "A tool.", "1,400", "1.0"), ("loom", "A frame.", "1802-01-01 00:00:00", "1")]
    senses = read_dictionary(write_table(tmp_path / "d.csv", rows, (*HEADER[:3], "etymology"))).senses["loom"]
    assert [(sense.first, sense.etymology) for sense in senses] == [(1400, "1"), (1802, "1")]
    (tmp_path / "d.jsonl").write_text(entry("loom", {"glosses": ["A tool."]}, etymology_number=1.0, lang=" English "))
    assert [sense.etymology for sense in read_dictionary(tmp_path / "d.jsonl").undated] == ["1"]


def test_a_column_of_last_dates():
    dates = [("from 1400", "1405"), ("14th c.", "late 17th c."), (1500, None), (-700, -200), (None, 1600)]
    rows = [{"word": "loom", "definition": "A tool.", "first": first, "last": last} for first, last in dates]
    dictionary = read_dictionary(rows)
    ends = [(sense.first, sense.last, sense.end_unknown) for sense in dictionary.senses["loom"]]
    assert ends == [(1400, 1405, False), (1300, 1699, False), (1500, None, False), (-700, -200, False)]
    assert [sense.date for sense in dictionary.undated] == ["until 1600"]
    with pytest.raises(InputError, match=r"row 2.*one span"):
        read_dictionary([{**rows[0], "last": "1300"}])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "holds no senses"),
        ([("loom", "", "1400")], r"row 2.*definition"),
        ([("", "A tool.", "1400")], r"row 2.*word is empty"),
        ([("loom", "A tool.", "long ago")], 'no date that can be read.*"long ago"'),
    ],
)
def test_a_bad_table_is_refused(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read_dictionary(write_table(tmp_path / "d.csv", rows, HEADER[:3]))


def test_a_thesaurus_table_marks_homonyms_and_is_not_credited(tmp_path):
    rows = [
        ("loom", "03.02 n", "(1400–)", "1"),
        ("loom", "01.02 v", "(1600–)", "2"),
        ("loom", "01.03 v", "(1700–)", ""),
    ]
    own = read_hte(write_table(tmp_path / "own.csv", rows, ("word", "code", "date", "homonym")))
    assert [sense.etymology for sense in own.senses["loom"]] == ["1", "2", None]
    assert ("no etymology" in own.notes[0], own.citation, own.licence) == (True, "", "")
    sheet = read_hte(write_table(tmp_path / "loom.csv", [row[1:3] for row in rows], ("Categories", "Starting Date")))
    assert "Historical Thesaurus of English" in sheet.citation


def entry(word, *senses, **fields):
    return json.dumps({"word": word, "pos": "noun", "lang": "English", "lang_code": "en", "senses": senses, **fields})


def quotes(*references):
    return [{"ref": reference, "text": "a\nloom"} for reference in references]


LOOM = entry(
    "loom",
    {"glosses": ["A tool."], "attestations": [{"date": "from 9th c."}], "examples": quotes("1700, B, Tools:")},
    {
        "glosses": ["A tool.", "An oar."],
        "raw_glosses": ["A tool.", "(nautical) An oar."],
        "tags": ["obsolete"],
        "examples": [{"text": "Mind the loom."}, *quotes("1901, C, Oars:", "c. 1690, A, Boats:", "Undated, 1500")],
    },
    {"glosses": ["Of light:", "a glow."]},
    {"glosses": ["Old spelling of loam."], "tags": ["alt-of"]},
    {"tags": ["no-gloss"]},
    etymology_number=1,
)
GERMAN = entry("Webstuhl", {"glosses": ["loom"]}, lang="German", lang_code="de")


def test_json_lines(tmp_path):
    (tmp_path / "a.jsonl").write_text(f"\ufeff{GERMAN}\r\n\r\n{LOOM}\r\n{GERMAN}", "utf-8")
    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(f'{LOOM}\n{{"title": "Loom", "redirect": "loom"}}'.encode()))
    dictionary = read_dictionary(tmp_path)
    tool, oar = dictionary.senses["loom"]
    assert (tool.since, tool.quoted, tool.etymology, tool.quotation) == ("9th c.", None, "1", "1700, B, Tools: a loom")
    assert (oar.name, oar.date, oar.since) == ("(obsolete) (nautical) An oar.", "by 1690", "by 1690")
    assert (oar.first, oar.quoted, oar.end_unknown, oar.quotation) == (1690, True, True, "c. 1690, A, Boats: a loom")
    assert [(sense.name, sense.row) for sense in dictionary.undated] == [("Of light: › a glow.", 3)]
    counts = (
        'other languages, such as "German", 2',
        "another word, 2",
        "no definition, 2",
        "read already, 3",
        "redirects, 1",
    )
    assert all(count in dictionary.notes[-1] for count in counts)
    assert "Wiktionary" in dictionary.citation
    assert [sense.word for sense in read_dictionary(tmp_path, "DE").undated] == ["Webstuhl"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{LOOM}\n{LOOM[:50]}".encode(), "row 2.*cut short"),
        (gzip.compress(LOOM.encode())[:-9], "no whole gzip"),
        (b"[" * 100_000, "no whole JSON object"),
        (f"[{LOOM}]".encode(), "no entry of wiktextract's"),
        (entry("loom", {"glosses": "A tool."}).encode(), 'row 1.*"glosses" is no list'),
        (entry("looms", {"glosses": ["plural of loom"], "tags": ["form-of"]}).encode(), "no senses.*another word, 1"),
        (GERMAN.encode(), '--language "German"'),
        (b'{"word": "\xe9"}', "--encoding"),
        (b" " * 300_000, "the limit"),
    ],
    ids=range(9),
)
def test_bad_json_lines_are_refused(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(wiktextract, "LONGEST_LINE", 200_000)
    (tmp_path / "bad.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_dictionary(tmp_path / "bad.jsonl")


def test_a_table_has_no_language():
    with pytest.raises(LexgraphError, match="--language"):
        read_dictionary([row[:3] for row in ROWS], "German")


@pytest.mark.parametrize(
    ("reference", "year"),
    [
        ("1712 March 9, A Letter", 1712),
        ("1801 June – 1803 May, A Serial", 1803),
        ("a. 1655 (date written), A Sermon, published 1700", 1655),
        ("1950 [1820], A Translation", 1950),
        ("1641–43, A Diary", 1643),
        ("1760s, A Song", 1769),
        ("2001-04-05, A Post", 2001),
        ("p. 1500, A Gloss", None),
        ("1500 American history, page 3", None),
        ("A. Weaver, Looms (1850)", None),
        ("2150, A Prophecy", None),
    ],
)
def test_a_reference_gives_its_latest_year_or_none(reference, year):
    assert quotation_year(reference) == year


def test_meat_starts_from_food_and_nice_reaches_pleasant(reference):
    senses = read_dictionary(reference / "wiktionary" / "dated-words.csv").senses
    meat, nice = likely_links([senses["meat"], senses["nice"]])
    (root,) = (link.sense for link in meat if link.parent is None)
    (pleasant,) = (link for link in nice if "Pleasant" in link.sense.name)
    assert "Food" in root.name
    assert (pleasant.sense.since, pleasant.parent.arose_by < 1700) == ("18th c.", True)
