import csv
import re

import openpyxl
import pytest
from samples import write_table

from lexgraph.analysis.history import history
from lexgraph.analysis.models import scores
from lexgraph.errors import InputError
from lexgraph.loaders.hte import read_hte

HEADER = ["Starting Date", "Word Form", "Identifiers", "Categories", "PoS"]
ROWS = [
    [" (OE–)", "loom < geloma", "Work -> Tool", "03.02.01 n", "n"],
    [" (c1400–1650 dial.)", "loom", "Work -> Weaving -> frame, upright; wooden", "03.02.05|01 n", "junk"],
    ["1600", True, "Sight –> Appear –> dimly", "01.09|02 vi", "i"],
    [" (c1400–1650 dial.)", "loom", "Work -> Weaving -> frame, upright; wooden", "03.02.05|01 n", "n"],
]
TEXT_ROWS = [["TRUE" if cell is True else cell for cell in row] for row in ROWS]


def write_sheet(file, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file


@pytest.fixture
def clean(tmp_path_factory):
    return read_hte(write_sheet(tmp_path_factory.mktemp("clean") / "loom.xlsx", [HEADER, *ROWS]))


def test_a_sheet(clean):
    assert [(s.name, s.form, s.pos, s.first, s.last, s.row) for s in clean.senses["loom"]] == [
        ("Tool", "loom < geloma", "n", 1000, None, 1),
        ("Weaving › frame, upright; wooden", "loom", "n", 1400, 1650, 2),
        ("Appear › dimly", "true", "vi", 1600, 1600, 3),
        ("Weaving › frame, upright; wooden (2)", "loom", "n", 1400, 1650, 4),
    ]
    assert clean.headings["03.02.05 n"] == "Weaving"
    assert "Work" not in clean.headings.values()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_sheet_saved_as_text_with_a_title(tmp_path, clean, separator, ending):
    rows = [[], [name.upper() for name in HEADER], *TEXT_ROWS[:2], [""] * 5, *TEXT_ROWS[2:], []]
    file = write_table(
        tmp_path / "loom.CSV", rows, ["\ufeffSenses of loom"], delimiter=separator, lineterminator=ending
    )
    assert read_hte(file) == clean


def test_a_folder_with_clutter_and_an_untidy_sheet(tmp_path, clean):
    write_sheet(tmp_path / "loom.xlsx", [["Senses"], [], [None, *HEADER[::-1]], *([None, *row[::-1]] for row in ROWS)])
    for name in ("~$loom.xlsx", "._loom.xlsx", "_word_list (2).xlsx", "README.txt", "models.py"):
        (tmp_path / name).write_text("no sheet")
    assert read_hte(tmp_path) == clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,code,date\na,01 n,1500\n\nb,01 n,soon\n", 'row 4: the date "soon" names no year'),
        ("word,code,date\na,one,1500\n", 'row 2: "one" is no concept code'),
        ("word,code,date\n,01 n,1500\n", "row 2: the word is empty"),
        ("word,code,date\na,01 n\n", "row 2: the date"),
        ("word,code,date\na,01 n,1500 dial., rare\n", "row 2: has 4 cells"),
        ('word,code,date\na,01 n,"1500\nb,01 n,1600\n', "row 2: cannot be read as CSV"),
        ("word,code,date\na\x1b[2J,01 n,1500\n", "row 2: 'a\\x1b[2J' holds the control character"),
        ("word,code,date,Date\na,01 n,1500,1600\n", "row 1: has two columns named"),
        ("a,01 n,1500–\nword,code,date\nz,01 n,1500\n", 'row 1: "a 01 n 1500–" stands above the header'),
        ("code,date\n01 n,1500\n", 'has no column "word"'),
        ("word,meaning\na,b\n", "has no header with the columns"),
        ("word,code,date\n", "has a header but no senses"),
        ("", "is empty"),
        ("word,code,date\n" + "a,01 n,1500\n" * 5001, 'row 5002: "a" has more than 5,000 senses'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_table_is_named_with_row_and_cause(tmp_path, content, message):
    (tmp_path / "bad.csv").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=rf"bad\.csv[,:] {re.escape(message)}"):
        read_hte(tmp_path)


def test_one_word_in_two_sheets_is_ambiguous(tmp_path):
    write_sheet(tmp_path / "loom.xlsx", [HEADER, *ROWS])
    write_table(tmp_path / "loom.csv", TEXT_ROWS, HEADER)
    with pytest.raises(InputError, match=r'lists "loom" again, after loom\.csv'):
        read_hte(tmp_path)


def write_export(folder, thesaurus):
    dialect = {"doublequote": False, "escapechar": "\\", "quoting": csv.QUOTE_ALL}
    senses = [sense for listed in thesaurus.senses.values() for sense in listed]
    catids = {concept: n for n, concept in enumerate(dict.fromkeys(sense.concept for sense in senses))}
    categories = [
        (n, *([f"{t:02}" for t in c.main] + [""] * 7)[:7], ".".join(f"{t:02}" for t in c.sub), c.pos, 'a "b", c')
        for c, n in catids.items()
    ]
    header = ["catid", *(f"t{n}" for n in range(1, 8)), "subcat", "pos", "heading"]
    write_table(folder / "category.csv", categories, header, **dialect)
    lexemes = [(n, catids[s.concept], s.form, s.date.removeprefix("(").removesuffix(")")) for n, s in enumerate(senses)]
    write_table(folder / "lexeme.csv", lexemes, ["htid", "catid", "word", "fulldate"], **dialect)
    listings = [(n, n, sense.word, "oed") for n, sense in enumerate(senses)]
    write_table(folder / "lexeme_search_words.csv", listings, ["sid", "htid", "searchword", "type"], **dialect)
    return folder


def test_the_licensed_export(tmp_path, clean):
    export = read_hte(write_export(tmp_path, clean))
    assert [(s.form, s.code, s.first, s.last, s.row) for s in export.senses["loom"]] == [
        (s.form, s.code, s.first, s.last, s.row) for s in clean.senses["loom"]
    ]
    assert set(export.headings.values()) == {'a "b", c'}
    (tmp_path / "lexeme_search_words.csv").unlink()
    assert list(read_hte(tmp_path).senses) == ["loom", "true"]
    with (tmp_path / "lexeme.csv").open("a") as file:
        file.write("9,77,loom,1700\n")
    with pytest.raises(InputError, match=r'lexeme\.csv, row 6: category\.csv has no catid "77"'):
        read_hte(tmp_path)


def test_the_sample_scores_alike_in_all_three_forms(tmp_path, reference):
    sheets = read_hte(reference / "hte-sample")
    rows = [(s.word, s.code, s.date, s.name) for senses in sheets.senses.values() for s in senses]
    forms = [sheets, read_hte(write_table(tmp_path / "table.csv", rows)), read_hte(write_export(tmp_path, sheets))]
    for protocol in ("paper", "released"):
        scored = [{word: scores(history(s, protocol)).tolist() for word, s in form.senses.items()} for form in forms]
        assert scored[0] == scored[1] == scored[2]
