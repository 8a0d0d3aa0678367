import csv
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
from samples import write_table

from lexgraph.analysis.history import history
from lexgraph.analysis.models import scores
from lexgraph.errors import InputError
from lexgraph.loaders.hte import read_hte
from lexgraph.loaders.inputs import as_input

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
    assert read_hte(tmp_path) == clean._replace(notes=("Files not read: README.txt; _word_list (2).xlsx; models.py.",))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word,code,date\na,01 n,1500\n\nb,01 n,soon\n", 'row 4: the date "soon" names no year'),
        ("word,code,date\na,one,1500\n", 'row 2: "one" is no concept code'),
        ("word,code,date\n,01 n,1500\nb,01 n,1500\n", "row 2: the word is empty"),
        ("word,code,date\n#NAME?,01 n,1500\n", "row 2: has the spreadsheet's error #NAME?"),
        ("word,code,date\na,01 n\n", "row 2: the date"),
        ("word,code,date\na,01 n,1500 dial., rare\n", "row 2: has 4 cells"),
        ('word,code,date\na,01 n,"1500\nb,01 n,1600\n', "row 2: cannot be read as CSV"),
        ("word,code,date\na\x1b[2J,01 n,1500\n", "row 2: 'a\\x1b[2J' holds the control character"),
        ("word,code,date,Date\na,01 n,1500,1600\n", "row 1: has two columns named"),
        ("word,code,date\na,02.03.2005,1500\n", 'row 2: the code "02.03.2005" looks as if a spreadsheet'),
        ("word,code,date\na,01 n,1500\nTotal,,1\n", "row 3: the code is empty"),
        ("word,code,date\na,02. Nov,1500\n", 'row 2: the code "02. Nov" looks as if a spreadsheet'),
        ("word,code,date\na,02.03.01,1500\nb,2.1,1500\n", 'row 3: the code "2.1" looks as if a spreadsheet'),
        ("word,code,date\na,02.03.01,1500\nb,38413,1500\n", 'row 3: the code "38413" looks as if a spreadsheet'),
        ("word,code,date,pos\na,01 n,1500,verb\n", 'row 2: the code "01 n" and the part of speech "verb" disagree'),
        ("word,code,date,last\na,01 n,1500–1600,1700\n", 'row 2: the date "1500–1600" and the last year "1700" dis'),
        ("word,code,date,last\na,01 n,1500,1400\n", 'row 2: the date "1500–1400" runs backwards'),
        ("Date,,Categories\n1500,01 n,\n", 'row 2: the code is missing, as the column "Categories" is empty'),
        ("Wort,Categories,date\nreel,01 n,1500\nyarn,01 n,1500\n", 'has no column "word"'),
        ("Word Form,Categories,date\nreel,01 n,1500\nyarn,01 n,1500\n", 'has no column "word", and no form'),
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


def read_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return read_hte(folder)


def years(thesaurus, word="reel"):
    return [(sense.first, sense.last) for sense in thesaurus.senses[word]]


def test_with_first_years_only_no_sense_dies(tmp_path):
    read = read_files(tmp_path, {"a.csv": "word,code,date\nreel,01 n,OE\nreel,02 n,c1450\nreel,03 n,1700\n"})
    assert years(read) == [(1000, None), (1450, None), (1700, None)]
    assert all(s.end_unknown and s.attested(1900) and not s.in_gap(1900) for s in read.senses["reel"])
    assert "the ends are unknown" in read.notes[0]


def test_beside_files_with_ends_only_a_long_list_of_first_years_has_unknown_ends(tmp_path):
    read = read_files(tmp_path, {
        "a.csv": "word,code,date\nyarn,01 n,1400–\nyarn,02 n,1500\n",
        "b.csv": "word,code,date\nspool,01 n,1600\n",
        "c.csv": "word,code,date\n" + "reel,01 n,1600\n" * 4,
    })  # fmt: skip
    assert (years(read, "yarn"), years(read, "spool")) == ([(1400, None), (1500, 1500)], [(1600, 1600)])
    assert years(read) == [(1600, None)] * 4
    assert read.notes[0].startswith("No date in c.csv has an end")


@pytest.mark.parametrize("header", ["date,last", "First attested,Last attested", "start,end", "from,to"])
def test_a_column_of_last_years(tmp_path, header):
    cells = ["1300,1450", "c1400,", "1500,1500", "1600,NA", "-650,-150", "OE,1150", "1400–1500,1500", ",1450"]
    read = read_files(tmp_path, {"a.csv": f"word,code,{header}\n" + "".join(f"reel,01 n,{c}\n" for c in cells)})
    expected = [(1300, 1450), (1400, None), (1500, 1500), (1600, None), (-650, -150), (1000, 1150), (1400, 1500)]
    assert (years(read), read.notes) == ([*expected, (1450, 1450)], ())


def test_columns_that_are_not_read_are_named(tmp_path):
    read = read_files(tmp_path, {"a.csv": "lemma,Categories,date,source,,spare\nreel,01 n,1500–,OED,x,\n"})
    assert (list(read.senses), read.notes) == (["reel"], ('Columns not read: "source", the unnamed column 5.',))


def test_parts_of_speech_get_one_spelling(tmp_path):
    rows = "".join(f"reel,01.01,1500–,{pos}\n" for pos in ("n", "N.", "v.t.", "verb (trans.)", "v. refl."))
    read = read_files(tmp_path, {"a.csv": "word,code,date,pos\n" + rows})
    assert [sense.pos for sense in read.senses["reel"]] == ["n", "n", "vt", "vt", "v. refl"]


def test_a_code_is_read_as_its_cell_shows_it(tmp_path):
    book = openpyxl.Workbook()
    for row in (["word", "code", "date"], ["reel", 2.1, "1500–"], ["reel", 2.01, "1600–"]):
        book.active.append(row)
    book.active["B2"].number_format = book.active["B3"].number_format = "00.00"
    book.save(tmp_path / "a.xlsx")
    assert [sense.code for sense in read_hte(tmp_path).senses["reel"]] == ["02.10", "02.01"]


def write_ods(file, rows):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Senses">{body}</table:table>')
    return file


@pytest.mark.parametrize("form", ["xlsx", "ods", "frame", "tuples"])
def test_a_code_stored_as_a_number_is_refused_only_if_it_may_be_two_codes(tmp_path, form):
    def read(*codes):
        rows = [["word", "code", "date"], *(["reel", code, "1500–"] for code in codes)]
        if form == "frame":
            rows = pd.DataFrame(rows[1:], columns=rows[0])
        elif form != "tuples":
            rows = {"xlsx": write_sheet, "ods": write_ods}[form](tmp_path / f"a.{form}", rows)
        return [sense.code for sense in read_hte(rows).senses["reel"]]

    assert read(3, 3.01, 3.11) == ["03", "03.01", "03.11"]
    assert read("3.1", "3.10") == ["03.01", "03.10"]
    with pytest.raises(InputError, match=r"row 3: the code 3\.1 is stored as a number, so it may be 03\.01 or 03\.10"):
        read(3.11, 3.1)


def test_a_pasted_word_loses_its_invisible_characters():
    assert list(read_hte([(word, "01 n", "1500–") for word in ("reel", "reel\u200b", "\ufeffreel")]).senses) == ["reel"]


SHEET = "Starting Date,Categories\n(1500–),01 n\n"
TABLE = "word,code,date\nreel,01 n,1500–\n"


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": TABLE, "old/a.csv": TABLE + "yarn,01 n,1500–\n"},
        {"reel.csv": SHEET, "reel (1).csv": SHEET},
        {"reel.csv": SHEET, "reel - Kopie.csv": SHEET},
    ],
)
def test_a_copied_file_is_refused(tmp_path, files):
    with pytest.raises(InputError, match="Keep one of the two"):
        read_files(tmp_path, files)


def test_subfolders_are_read_and_tagged_sheets_are_one_word(tmp_path):
    read = read_files(tmp_path, {"[n] reel.csv": SHEET, "verbs/reel (v.).csv": SHEET.replace("01 n", "02 vi")})
    assert {word: [s.code for s in senses] for word, senses in read.senses.items()} == {"reel": ["01 n", "02 vi"]}


@pytest.mark.parametrize("between", [" → ", "⇒", " --> ", " > ", " :: ", " › "])
def test_any_arrow_parts_headings(between):
    row = {"word": "reel", "code": "01|01 n", "date": "1500–", "heading": between.join(["Craft", "Spool", "rim"])}
    assert read_hte([row]).headings == {"01 n": "Spool", "01|01 n": "rim"}


def test_headings_may_run_on_under_no_name(tmp_path):
    read = read_files(tmp_path, {"reel.csv": "Date,Identifiers,,,Category\n(1500–),Craft,Spool,rim,01|01 n\n"})
    assert ([sense.name for sense in read.senses["reel"]], read.notes) == (["Spool › rim"], ())


def test_lists_and_frames():
    columns = {"word": ["reel", "reel"], "code": ["01 n", "02 n"], "first": [1400, 1500], "last": [1600, None]}
    frame = pd.DataFrame(columns)
    for given in (frame, frame.to_dict("records"), [("reel", "01 n", "1400–1600"), ("reel", "02 n", "1500–")]):
        assert years(read_hte(given)) == [(1400, 1600), (1500, None)]


def test_a_folder_in_another_encoding(tmp_path):
    (tmp_path / "a.csv").write_text("word,code,date\nmétier,01 n,1500–\n", encoding="cp1252")
    assert years(read_hte(as_input(tmp_path, "cp1252")), "métier") == [(1500, None)]


def test_the_export_may_have_blank_search_words_and_labels_of_its_own(tmp_path):
    read = read_files(tmp_path, {
        "category.csv": "catid,t1,subcat,pos,heading\n1,01,,n,Spool\n",
        "lexeme.csv": "htid,catid,word,fulldate,label\n1,1,reel,1500 Bobbinry + 1700,Bobbinry\n2,1,pirn,1600–1590,\n",
        "lexeme_search_words.csv": "sid,htid,searchword\n1,1,reel\n2,1,\n3,2,\n",
    })  # fmt: skip
    assert (years(read), years(read, "pirn")) == ([(1500, 1700)], [(1600, 1600)])
    assert read.senses["reel"][0].in_gap(1600)
    assert "with no searchword: 2." in read.notes[1]
    assert 'pirn "1600–1590" runs backwards' in read.notes[2]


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


@pytest.mark.slow
def test_the_sample_scores_alike_in_all_three_forms(tmp_path, reference):
    sheets = read_hte(reference / "hte-sample")
    rows = [(s.word, s.code, s.date, s.name) for senses in sheets.senses.values() for s in senses]
    forms = [sheets, read_hte(write_table(tmp_path / "table.csv", rows)), read_hte(write_export(tmp_path, sheets))]
    for protocol in ("paper", "released"):
        scored = [{word: scores(history(s, protocol)).tolist() for word, s in form.senses.items()} for form in forms]
        assert scored[0] == scored[1] == scored[2]
