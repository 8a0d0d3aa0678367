"""A corpus in each form that it comes in. The texts are model-written."""

import csv
import gzip
import json
import os
import zipfile

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.errors import InputError
from lexgraph.loaders import corpus, files, plain_text
from lexgraph.loaders.corpus import read_documents
from lexgraph.loaders.inputs import as_input

TEXTS = [(1893, "Awe and dread"), (1990, "null true")]
UNDATED = {"mill.txt": "Awe and dread", "sea.txt": "null true"}
START, END = (f"\n*** {mark} OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n" for mark in ("START", "END"))
SMALL_PRINT = "\n***START**THE SMALL PRINT!**START***\nTerms\n*END*THE SMALL PRINT! FOR ETEXTS*Ver.1*END*\n"


def documents(given, metadata=None, encoding="utf-8"):
    found = read_documents(as_input(given, encoding), metadata and as_input(metadata, encoding))
    return [(each.title, each.year, " ".join("".join(each.blocks).split())) for each in found]


def read(*arguments, **options):
    return [(year, text) for _, year, text in documents(*arguments, **options)]


def encoded(name, content):
    if isinstance(content, bytes):
        return content
    return gzip.compress(content.encode()) if name.endswith(".gz") else content.encode()


def write(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encoded(name, content))
    return folder


def zipped(folder, contents):
    with zipfile.ZipFile(folder / "c.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(f"release-2020/{name}", encoded(name, content))
    return folder / "c.zip"


def lines(*records):
    return "".join(json.dumps(record) + "\r\n" for record in records)


@pytest.mark.parametrize("pack", [write, zipped])
@pytest.mark.parametrize(
    "contents",
    [
        {"1893.txt": "Awe and dread", "1990.txt": "null true", ".git/1.txt": "x", "README.txt": "x", "a.pdf": "x"},
        {"1890s/1893.TXT": "\ufeffAwe and\r\ndread", "1990/b/c.txt.gz": "\ufeffnull true", "gold.tsv": "awe\t0.5"},
        {"1893.jsonl": lines({"text": "Awe and dread"}), "b.jsonl.gz": lines({"Year": 1990, "content": "null true"})},
        {"c.ndjson": "\n".join(lines({"text": text, "meta": {"date": f"{year}-04-02"}}) for year, text in TEXTS)},
        {"c.csv.gz": "year,text\n1893,Awe and dread\n1990,null true"},
        {**UNDATED, "list.csv": "file,year\nmill.txt,1893\nsea.txt,1990", "list.jsonl": lines({"file": "mill"})},
    ],
)
def test_a_folder_or_a_zip(tmp_path, pack, contents):
    assert read(pack(tmp_path, contents)) == TEXTS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.csv", 'year,text\n1893,Awe and dread\n1990,"null\ntrue"\n'),
        ("c.txt", "My corpus\n\nid;Text;DATE\n1;Awe and dread;1893-04-02\n;;\n2;null true;1990s\n"),
        ("c.tsv.gz", "year\ttext\n1893.0\tAwe and dread\n1990\tnull true\n"),
        ("c.json", lines(*({"year": year, "text": text} for year, text in TEXTS))),
    ],
)
def test_one_file_of_many_texts(tmp_path, name, content):
    assert read(write(tmp_path, {name: content}) / name) == TEXTS


@pytest.mark.parametrize(
    "data",
    [
        [(1893, "Awe and dread"), ("1990s", "null true")],
        {1893: ["Awe and dread"], 1990: "null true"},
        pd.DataFrame({"id": [1, 2], "Text": ["Awe and dread", "null true"], "year": [1893.0, 1990.0]}),
    ],
)
def test_data_from_python(data):
    assert read(data) == TEXTS


def test_a_text_is_called_by_its_files_name(tmp_path):
    write(tmp_path, {"1893-mill.txt.gz": "Awe, and dread"})
    assert documents(tmp_path) == documents(tmp_path / "1893-mill.txt.gz") == [("1893-mill", 1893, "Awe, and dread")]


def test_a_span_is_dated_by_its_first_year_with_a_notice(tmp_path, capsys):
    assert read(write(tmp_path, {"1810-1860.txt": "awe", "1890s/a.txt": "dread"})) == [(1810, "awe"), (1890, "dread")]
    assert "1810 for 1810–1860; 1890 for 1890–1899" in capsys.readouterr().err


def test_adjacent_rows_of_one_title_or_id_and_year_are_one_text():
    header = ("year", "title", "author", "id", "text")
    rows = [
        (1893, "Mill", "Ash", 1, "a"), (1893, "MILL.", "Ash", 2, "b"), (1893, "Mill", "Elm", 3, "c"),
        (1894, "Mill", "Elm", 4, "d"), (1894, "", "", "x", "e"), (1894, "", "", "x", "f"),
        (1894, "NA", "", "", "g"), (1894, "NA", "", "", "h"), (1893, "Mill", "Ash", 1, "i"),
    ]  # fmt: skip
    assert documents([header, *rows]) == [
        ("Mill (Ash)", 1893, "a b"), ("Mill (Elm)", 1893, "c"), ("Mill (Elm)", 1894, "d"), ("x", 1894, "e f"),
        ("row 8", 1894, "g"), ("row 9", 1894, "h"), ("Mill (Ash)", 1893, "i"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "contents", [{"1890.txt": "a", "1990.txt": "b"}, {"c.csv": "year,id,text\n1890,1,a\n1890,1,a\n1990,1,b"}]
)
def test_a_document_may_be_skipped(tmp_path, contents):
    found = read_documents(as_input(write(tmp_path, contents)))
    assert ["".join(each.blocks) for each in found if each.year > 1900] == ["b"]


def test_a_cell_may_hold_a_book(tmp_path):
    usual = csv.field_size_limit()
    write(tmp_path, {"c.csv": "year,text\n1890," + "some words. " * 20_000})
    assert read(tmp_path / "c.csv")[0][1].count("words") == 20_000
    assert csv.field_size_limit() == usual


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_an_encoding_can_be_named(tmp_path, encoding):
    text, table = "thé\nnoir".encode(encoding), "year,text\n1890,thé noir".encode(encoding)
    write(tmp_path, {"t/1890.txt": text, "1890.txt.gz": gzip.compress(text), "c.csv": table})
    for name in ("t", "1890.txt.gz", "c.csv"):
        assert read(tmp_path / name, encoding=encoding) == [(1890, "thé noir")]


@pytest.mark.parametrize(
    "table",
    [
        "file,year,title,author\nmill.txt,1893,The Mill,Ash\nsea.txt,1990,,\nabsent.txt,unknown,,",
        "Our books\n\nName;Author name;Author's birth year;Title;Year of publication\nMILL;Ash;1850;The Mill;1893\n"
        "sea;;1950;NA;1990s",
        "path\tdate\tyear written\ttitle\n"
        "C:\\books\\mill.txt\t1893-04-02\t1893\tThe Mill (Ash)\nsea.txt.gz\t1990\t1990",
        "text_id,first edition,year,title\nmill,1900,1893,The Mill (Ash)\nsea,2000,1990,",
    ],
)
def test_metadata_give_years_and_titles(tmp_path, table):
    expected = [("The Mill (Ash)", *TEXTS[0]), ("sea", *TEXTS[1])]
    write(tmp_path, {"list.txt": table})
    assert documents(write(tmp_path / "texts", UNDATED), tmp_path / "list.txt") == expected
    assert (
        documents(write(tmp_path, UNDATED) / "texts", write(tmp_path / "texts", {"m.txt": table}) / "m.txt") == expected
    )
    (tmp_path / "texts/m.txt").rename(tmp_path / "texts/m.csv")
    assert documents(tmp_path / "texts") == expected


def test_metadata_match_the_id_that_starts_a_name_and_a_name_fills_their_gaps(tmp_path):
    write(tmp_path, {"A12_mill_1700.txt": "a", "B7_1893.txt": "b", "pg1342.txt": "c"})
    rows = [("id", "year"), ("A12", 1800), ("B7", "NA"), (1342, 1813)]
    assert read(tmp_path, rows) == [(1800, "a"), (1893, "b"), (1813, "c")]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ({"m.csv": "file,year\nmill,1893"}, r'm\.csv: has no row whose "file" names sea\.txt'),
        ({"m.csv": "file,year\nmill,1893\nsea,1990\nmill.txt,1894"}, r"row 4: names mill\.txt .* as row 2 does"),
        ({"m.csv": "file,year\nmill,1893\nsea,1990", "b/sea.txt": "x"}, r"row 3: fits both b/sea\.txt and sea\.txt"),
        ({"m.csv": "file,year\nmill,1893\nsea,soon"}, 'row 3: "soon" names no year'),
        ({"m.csv": "file,year\nmill,1893\nsea,"}, r'"sea\.txt" names no year'),
        (
            {"m.csv": "file,year written,year printed\nmill,1893,1893\nsea,1990,1999"},
            'row 3: has "1990" in "year written" and "1999" in "year printed". Rename',
        ),
        (dict.fromkeys(("a.csv", "b.csv"), "file,year\nmill,1893\nsea,1990"), "so could b.csv.*--metadata"),
        ({"metadata.csv": b"file,year,title\nmill,1893,Caf\xe9"}, r"metadata\.csv, row 2: is not UTF-8"),
    ],
)
@pytest.mark.parametrize("pack", [write, zipped])
def test_doubtful_metadata_are_refused(tmp_path, pack, contents, cause):
    with pytest.raises(InputError, match=cause):
        read(pack(tmp_path, UNDATED | contents))


def test_named_metadata_must_fit(tmp_path):
    with pytest.raises(InputError, match="no column that names the texts"):
        read(write(tmp_path, UNDATED), [("file", "year"), ("hill", 1893)])
    with pytest.raises(InputError, match='no header with a column "year"'):
        read(tmp_path, [("file", "when"), ("mill", 1893)])
    with pytest.raises(InputError, match="no text or TEI files for --metadata"):
        read(TEXTS, [("file", "year"), ("mill", 1893)])


@pytest.mark.parametrize(
    "name", ["pg1727.txt", "1727-0.txt", "1727-8.txt", "1727/1727-0.txt", "epub/1727/pg1727.txt", "doc_1727.txt"]
)
def test_a_catalogues_number_is_no_year(tmp_path, name):
    with pytest.raises(InputError, match=r"names no year.*Give it one year"):
        read(write(tmp_path / "bare", {name: "awe"}))
    assert read(write(tmp_path / "dated", {f"1900/{name}": "awe"})) == [(1900, "awe")]


def test_gutenbergs_header_gives_a_title_and_tells_its_number_from_a_year(tmp_path):
    book = f"Project Gutenberg\r\nTitle: The Mill\r\nAuthor: Ash\r\n[EBook #1727]{START}awe"
    assert documents(write(tmp_path / "dated", {"1893/1727.txt": book})) == [("The Mill (Ash)", 1893, "awe")]
    with pytest.raises(InputError, match="1727 looks like a catalogue's number"):
        read(write(tmp_path / "bare", {"1727.txt": book}))


def test_a_years_numbered_texts_are_not_gutenbergs(tmp_path):
    assert read(write(tmp_path, {"1893-0.txt": "awe", "1893-1.txt": "dread"})) == [(1893, "awe"), (1893, "dread")]


@pytest.mark.parametrize(
    "book",
    [
        f"Header{START}awe dread{END}Terms",
        f"Header{START}awe{END}Terms\nHeader{START}dread{END}Terms",
        f"Header{START}\n\nProduced by Ash and\nElm\n\nawe dread\nEnd of Project Gutenberg's The Mill{END}Terms",
        f"Header{SMALL_PRINT}awe dread\n\nEnd of the Project Gutenberg Etext of The Mill",
        f"Header{SMALL_PRINT}More header{START}awe dread",
        f"Header{START}awe dread{END}Terms{SMALL_PRINT}",
    ],
)
def test_gutenbergs_header_and_licence_are_no_part_of_a_book(tmp_path, capsys, book):
    assert read(write(tmp_path, {"1890.txt": book})) == read([(1890, book)]) == [(1890, "awe dread")]
    assert "header and licence are left out" in capsys.readouterr().err


def test_small_print_after_a_book_does_not_make_it_a_header():
    assert read([(1890, "awe " * 10_000 + SMALL_PRINT)])[0][1].split() == ["awe"] * 10_000


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(1, 2000), st.lists(st.integers(0, 400), min_size=4, max_size=4))
def test_the_size_of_a_block_changes_nothing(tmp_path_factory, size, counts):
    a, b, c, d = counts
    book = f"Header{START}{'awe ' * a}{END}{'terms ' * b}{START}{'<i>awe</i> ' * c}{END}{'terms ' * d}"
    folder = write(tmp_path_factory.getbasetemp() / "blocks", {"1890.txt": book})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "_BLOCK", size)
        patch.setattr(plain_text, "_LONGEST_HEADER", 100)
        assert read(folder)[0][1].split() == ["awe"] * (a + c)


@pytest.mark.parametrize(
    ("contents", "target", "cause"),
    [
        ({}, "absent", "no such file or folder"),
        ({"1890.pdf": "x"}, "", "holds no .txt, TEI or .jsonl files.*1890.pdf"),
        ({"c.tar.gz": "x"}, "c.tar.gz", "unpack an archive"),
        ({"c.zip": "x"}, "c.zip", "nor a whole zip"),
        ({"1890.txt": "a", "novel.txt": "b"}, "", "novel.txt.*names no year"),
        ({"1890.txt": "a", "1890.txt.gz": "a"}, "", "count twice"),
        ({"1940s/1984.txt": "a"}, "", "the 1940s and 1980s"),
        ({"1890.txt": b"un\ncaf\xe9 noir"}, "", "1890.txt, row 2: is not UTF-8.*--encoding"),
        ({"1890.txt.gz": gzip.compress(b"un\ncaf\xe9")}, "", "1890.txt.gz, row 2: is not UTF-8"),
        ({"1890.txt.gz": gzip.compress(b"awe " * 9000)[:-9]}, "", "1890.txt.gz: cannot be read"),
        ({"1890.txt.gz": b"awe"}, "", "1890.txt.gz: cannot be read: Not a gzip"),
        ({"1890.txt": "{\\rtf1\\ansi mill}"}, "", "Save it as plain text"),
        ({"c.csv": "when,what\n1890,awe\n"}, "c.csv", "no header with the columns"),
        ({"c.txt": "when,what\n1890,awe\n"}, "c.txt", "names no year"),
        ({"c.csv": "year,text\n1890,awe\n,dread\n"}, "c.csv", "row 3: .*names no year"),
        ({"c.csv.gz": "year,text\n35,awe\n"}, "c.csv.gz", r"c\.csv\.gz, row 2: .*names no year"),
        ({"c.csv": "year,text\n1890,awe, dread\n"}, "c.csv", "row 2: has 3 cells"),
        ({"c.csv": 'year,text\n1890,"awe\n1990,dread\n'}, "c.csv", "row 2: cannot be read as CSV"),
        ({"c.jsonl": '{"year": 1890, "text": "a"}\n{"year"'}, "", "row 2: is not one JSON object"),
        ({"c.jsonl": '{"a":' * 100_000}, "", "row 1: is not one JSON object"),
        ({"c.json": '[{"year": 1890, "text": "a"}]'}, "c.json", "row 1: starts a JSON array"),
        ({"c.jsonl": "1890"}, "", "row 1: is no JSON object"),
        ({"c.jsonl": lines({"year": 1890, "words": "a"})}, "", 'no field "text". It has: year, words'),
        ({"c.jsonl": lines({"text": "a"})}, "", 'row 1: has no field "year"'),
        ({"c.jsonl": lines({"year": 1890, "text": ["a"]})}, "", "a list or an object as its text"),
        ({"c.jsonl": lines({"year": 1890, "text": "\ud800"})}, "", "half of a character"),
    ],
)
def test_a_bad_corpus_is_refused_with_its_cause(tmp_path, contents, target, cause):
    with pytest.raises(InputError, match=cause):
        read(write(tmp_path, contents) / target)


@pytest.mark.parametrize("name", ["1890.txt.gz", "1890.xml.gz", "1890.jsonl.gz", "c.csv.gz", "1890.txt"])
def test_expansion_is_limited(tmp_path, monkeypatch, name):
    monkeypatch.setattr(files, "_ALWAYS_ALLOWED", 10_000)
    contents = {name: ("<TEI>" if "xml" in name else "") + " " * 2_000_000}
    with pytest.raises(InputError, match="expands to more than 200 times"):
        read((write if name.endswith(".gz") else zipped)(tmp_path, contents))


def test_many_gzips_share_one_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_ALWAYS_ALLOWED", 100_000)
    for pack in (write, zipped):
        with pytest.raises(InputError, match="expands to more than 200 times"):
            read(pack(tmp_path, {f"{year}.txt.gz": " " * 99_000 for year in range(1890, 1900)}))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_or_a_linked_folder_is_refused(tmp_path):
    os.mkfifo(tmp_path / "1890.txt")
    for given_path in (tmp_path, tmp_path / "1890.txt"):
        with pytest.raises(InputError, match="not a file"):
            read(given_path)
    (tmp_path / "1890.txt").unlink()
    (tmp_path / "1990").symlink_to(tmp_path)
    with pytest.raises(InputError, match="link to a folder"):
        read(tmp_path)


def test_a_real_collection_is_dated_alike_by_its_table_and_by_its_headers(reference):
    by_table = documents(reference / "tei")
    by_header = [documents(file)[0] for file in sorted((reference / "tei").glob("*.xml"))]
    assert [year for _, year, _ in by_table] == [year for _, year, _ in by_header] == [1887, 1895, 1895, 1901]
    assert [title.split(" (")[0] for title, _, _ in by_table] == [title.split(" (")[0] for title, _, _ in by_header]
