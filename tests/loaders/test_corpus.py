import csv
import os
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.analysis.training import END
from lexgraph.errors import InputError
from lexgraph.loaders import corpus, training
from lexgraph.loaders.corpus import tokenise
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.periods import decade_of, decade_of_date
from lexgraph.loaders.training import LONGEST_PASSAGE, CorpusStore

PASSAGES = [(1890, ["awe", "and", "dread"]), (1890, ["nan"]), (1990, ["null", "true", "awe"])]


def read_corpus(given, by_line=False, encoding="utf-8"):
    return corpus.read_corpus(as_input(given, encoding), by_line)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def stored(store, decade):
    text = " ".join("|" if n == END else store.words[n] for batch in store.batches(decade) for n in batch)
    return [tuple(passage.split()) for passage in text.split("|")[:-1]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("O’Clock, 'tis _so_", ["o'clock", "tis", "so"]),
        ("nai\u0308ve NAÏVE", ["naïve", "naïve"]),
        ("the 19th plane_nn of 1890", ["the", "19th", "plane_nn", "of"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("broad\xadcast", ["broadcast"]),
        ("Bleſſed ﬂoor, oﬃce, ＳＥＡ, woꝛd", ["blessed", "floor", "office", "sea", "word"]),
        ("น้ำ tʰa brand™", ["น้ำ", "tʰa", "brand"]),
    ],
)
def test_words(text, words):
    assert tokenise(text) == words


@pytest.mark.parametrize(
    ("names", "decade"),
    [
        (["1893-04-02"], 1890),
        (["2/4/1899"], 1890),
        (["1890-1899.txt"], 1890),
        (["fic_1893_7123.txt"], 1890),
        (["1890s", "fic_1893_1204.txt"], 1890),
        (["novels", "1900", "chapter 101.txt"], 1900),
        (["1900", "101.txt"], 1900),
        (["0995-homilies.txt"], 990),
        (["coha1990.txt"], 1990),
        (["1200BC.txt"], -1200),
        (["greek", "695_bce-hymn.txt"], -700),
        (["-1500.txt"], -1500),
        (["hymn_-1500.txt"], -1500),
        (["hymn - 1500.txt"], 1500),
        (["hymn-1500.txt"], 1500),
        (["AD79.txt"], 70),
        (["1893-bcc.txt"], 1890),
    ],
)
def test_decades(names, decade):
    assert decade_of(*names) == decade


DATES = {
    "995": 990, "1893.0": 1890, "1890's": 1890, "2nd Sept. 1893": 1890, "2. März 1893": 1890, "c.1893": 1890,
    "1893-04-02T09:30:00+0530": 1890, "700 BC": -700, "c. 695 B.C.E.": -700, "1200 v. Chr.": -1200, "-350": -350,
    "−1500": -1500, "-0044-03-15": -50, "15 March 44 BC": -50, "700-695 BC": -700, "BC 1200": -1200, "AD 79": 70,
    "5 CE": 0, "-1500.0": -1500,
}  # fmt: skip


@pytest.mark.parametrize("date", DATES)
def test_a_tables_dates(date):
    assert decade_of_date(date) == DATES[date]


@pytest.mark.parametrize(
    "date",
    ["1200 AH", "2000 BP", "before 1893", "1200 př. n. l.", "5th century BC", "1200-1000 BC", "93", "-1500--1000"],
)
def test_a_date_that_is_not_wholly_understood_is_refused(date):
    with pytest.raises(ValueError, match=date[:4]):
        decade_of_date(date)


@given(st.integers(1, 9999), st.sampled_from(["{} BC", "{}BCE", "-{}", "c. {} b.c."]))
def test_a_year_before_christ_is_negative(year, form):
    decade = decade_of_date(form.format(year))
    assert decade % 10 == 0
    assert decade <= -year < decade + 10


@pytest.mark.parametrize(
    "name", ["pg1727.txt", "1727-0.txt", "1727-8.txt", "1727/1727-0.txt", "epub/1727/pg1727.txt", "doc_1727.txt"]
)
def test_a_catalogues_number_is_no_year(tmp_path, name):
    with pytest.raises(InputError, match=r"names no year.*Give it one year"):
        list(read_corpus(write(tmp_path / "bare", {name: "awe"})))
    assert list(read_corpus(write(tmp_path / "dated", {f"1900/{name}": "awe"}))) == [(1900, ["awe"])]


def test_gutenbergs_header_tells_its_number_from_a_year(tmp_path):
    with pytest.raises(InputError, match="1727 looks like a catalogue's number"):
        list(read_corpus(write(tmp_path, {"1727.txt": "Release date: May [EBook #1727]"})))


def test_gutenbergs_header_and_licence_are_no_part_of_a_book(tmp_path, capsys):
    mark = "\n*** {} OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n"
    book = "Title" + mark.format("START") + "{}." + mark.format("END") + "Terms of use"
    write(tmp_path, {"1890.txt": book.format("awe") + book.format("dread")})
    assert list(read_corpus(tmp_path)) == [(1890, ["awe"]), (1890, ["dread"])]
    assert "header and licence are left out" in capsys.readouterr().err


def test_a_years_numbered_texts_are_not_gutenbergs(tmp_path):
    write(tmp_path, {"1893-0.txt": "awe", "1893-1.txt": "dread"})
    assert list(read_corpus(tmp_path)) == [(1890, ["awe"]), (1890, ["dread"])]


@pytest.mark.parametrize(
    "sentence",
    ["我们今天去河边看船，天气很好。", "わたしは川で船を見ました。", "วันนี้เราไปดูเรือที่แม่น้ำ อากาศดีมากเลยทีเดียว\n"],
)
def test_unsegmented_text_is_refused(tmp_path, sentence):
    with pytest.raises(InputError, match=r"1951\.txt: is unsegmented"):
        list(read_corpus(write(tmp_path, {"1950.txt": "awe " * 2000, "1951.txt": sentence * 40})))
    with pytest.raises(InputError, match="row 2: is unsegmented"):
        list(read_corpus([(1890, "awe"), (1950, sentence), (1950, sentence)]))


@pytest.mark.parametrize(
    "sentence",
    [
        "我们 今天 去 河边 看 船",
        "わたし は 川 で 船 を 見 まし た",
        "วันนี้ เรา ไป ดู เรือ ที่ แม่น้ำ",
        "the sign by the river said 我们今天去河边 in red paint",
    ],
)
def test_segmented_text_and_quotations_load(sentence):
    assert list(read_corpus({1950: f"{sentence}。" * 40})) == [(1950, sentence.split())] * 40


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_an_encoding_can_be_named(tmp_path, encoding):
    write(tmp_path, {"t/1890.txt": "thé\nnoir".encode(encoding), "c.csv": "year,text\n1890,thé noir".encode(encoding)})
    for name in ("t", "c.csv"):
        assert list(read_corpus(tmp_path / name, encoding=encoding)) == [(1890, ["thé", "noir"])]


@pytest.mark.parametrize(
    "data",
    [
        [(1893, "Awe and dread. Nan"), ("1990s", "null true awe")],
        {1893: ["Awe and dread", "nan"], 1990: "null true awe"},
        pd.DataFrame({"id": [1, 2], "Text": ["Awe and dread. Nan", "null true awe"], "year": [1893.0, 1990.0]}),
    ],
)
def test_data_from_python(data):
    assert list(read_corpus(data)) == PASSAGES


@pytest.mark.parametrize(
    "files",
    [
        {"1893.txt": "Awe and dread. Nan!", "1990.txt": "null, true: awe"},
        {"1890s/a.TXT": "\ufeffAwe and\r\ndread\r\n\r\nnan", "1999/b/c.txt": "null true awe", "README.txt": "x"},
        {"1890.txt": "awe and\rdread\r\rnan", "1990.txt": "null true awe", "1950.txt": "", ".git/1.txt": "x"},
    ],
)
def test_a_folder(tmp_path, files):
    assert list(read_corpus(write(tmp_path, files))) == PASSAGES


@pytest.mark.parametrize(
    "table",
    [
        'year,text\n1893,Awe and dread\n1890,nan\n1990,"null, true, awe"\n',
        "My corpus\n\nid;Text;DATE\n1;Awe and dread. nan;1893-04-02\n;;\n2;null, true, awe;1990s\n",
        'year\ttext\n1893.0\t"awe and\ndread"\n1890\tnan\n1950\t\n1990\tnull true awe\n',
    ],
)
def test_a_table(tmp_path, table):
    assert list(read_corpus(write(tmp_path, {"c.csv": table}) / "c.csv")) == PASSAGES


def test_a_cell_may_hold_a_book(tmp_path):
    usual = csv.field_size_limit()
    write(tmp_path, {"c.csv": "year,text\n1890," + "some words. " * 20_000})
    assert len(list(read_corpus(tmp_path / "c.csv"))) == 20_000
    assert csv.field_size_limit() == usual


def test_a_few_slashes_are_no_tags():
    assert len(next(read_corpus({1890: "he/she and/or they may bring his/her own tea or water to the mill"}))[1]) == 16


def test_lines_as_passages(tmp_path):
    write(tmp_path, {"1890.txt": "awe and. dread\r\nnan\n", "1990.txt": "null true awe"})
    assert list(read_corpus(tmp_path, by_line=True)) == PASSAGES


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["awe ", "naïve\n", "o'clock. ", "\r\n", "x "]), max_size=60))
def test_no_word_is_lost_or_split_between_blocks(tmp_path_factory, pieces):
    folder = write(tmp_path_factory.getbasetemp() / "blocks", {"1890.txt": "".join(pieces)})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "_BLOCK", 11)
        assert [word for _, words in read_corpus(folder) for word in words] == tokenise("".join(pieces))


@pytest.mark.parametrize(
    ("files", "target", "cause"),
    [
        ({}, "absent", "no such file or folder"),
        ({"1890.txt.gz": "x"}, "", "holds no .txt files.*1890.txt.gz"),
        ({"1890.txt": "a", "novel.txt": "b"}, "", "novel.txt.*names no year"),
        ({"1940s/1984.txt": "a"}, "", "the 1940s and 1980s"),
        ({"1890.txt": b"un\ncaf\xe9 noir"}, "", "1890.txt, row 2: is not UTF-8.*--encoding"),
        ({"1890.txt": "awe".encode("utf-16-le")}, "", "NUL bytes"),
        ({"1890.txt": "The/DT old/JJ mill/NN turns/VBZ ./."}, "", 'is tagged text, as in "The/DT"'),
        ({"1890.txt": "1\tOld\told\tADJ\n2\tmills\tmill\tNOUN\n3\tturn\tturn\tVERB\n"}, "", "is tagged text"),
        ({"1890.txt": "{\\rtf1\\ansi mill}"}, "", "Save it as plain text"),
        ({"1890.txt": "a" * 3_000_000}, "", "no space between words"),
        ({"c.csv": "when,what\n1890,awe\n"}, "c.csv", "no header with the columns"),
        ({"c.csv": "year,text\n1890,awe\n,dread\n"}, "c.csv", "row 3: .*names no year"),
        ({"c.csv": "year,text\n35,awe\n"}, "c.csv", "row 2: .*names no year"),
        ({"c.csv": "year,text\n1810-1860,awe\n"}, "c.csv", "row 2: .*more than one decade"),
        ({"c.csv": "year,text\n1890,awe, dread\n"}, "c.csv", "row 2: has 3 cells"),
        ({"c.csv": 'year,text\n1890,"awe\n1990,dread\n'}, "c.csv", "row 2: cannot be read as CSV"),
    ],
)
def test_a_bad_corpus_is_refused_with_its_cause(tmp_path, files, target, cause):
    with pytest.raises(InputError, match=cause):
        list(read_corpus(write(tmp_path, files) / target))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_or_a_linked_folder_is_refused(tmp_path):
    os.mkfifo(tmp_path / "1890.txt")
    with pytest.raises(InputError, match="not a file"):
        list(read_corpus(tmp_path))
    (tmp_path / "1890.txt").unlink()
    (tmp_path / "1990").symlink_to(tmp_path)
    with pytest.raises(InputError, match="link to a folder"):
        list(read_corpus(tmp_path))


def test_the_store_gives_back_whole_passages(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_BATCH", 3)
    store = CorpusStore.write(tmp_path, [*PASSAGES, (1890, ["on"] * (LONGEST_PASSAGE + 1))])
    assert store.sizes == {1890: LONGEST_PASSAGE + 5, 1990: 3}
    assert stored(store, 1890) == [("awe", "and", "dread"), ("nan",), ("on",) * LONGEST_PASSAGE, ("on",)]
    assert all(batch[-1] == END for batch in store.batches(1890) if len(batch))


def test_shuffling_keeps_the_passages_and_the_sizes_but_not_the_dates(tmp_path_factory):
    passages = [(1890, ["old", f"w{n}"]) for n in range(3000)] + [(1990, ["new", "a", "b"])] * 1000
    store = CorpusStore.write(tmp_path_factory.mktemp("real"), passages)
    control, again, other = (store.shuffled(tmp_path_factory.mktemp("dealt"), seed) for seed in (0, 0, 1))
    early, late = stored(control, 1890), stored(control, 1990)
    assert Counter(early + late) == Counter(tuple(words) for _, words in passages)
    assert control.sizes == {1890: sum(map(len, early)), 1990: sum(map(len, late))}
    assert control.sizes == pytest.approx(store.sizes, rel=0.08)
    for hand in (early, late):
        assert np.mean([passage[0] == "old" for passage in hand]) == pytest.approx(0.75, abs=0.04)
    assert stored(again, 1890) == early != stored(other, 1890)
