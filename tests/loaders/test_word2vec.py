import bz2
import gzip
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.errors import InputError
from lexgraph.loaders.word2vec import read_word2vec, vector_files

WORDS = ["nan", "o'clock", "naïve", "1890", "=1+1", "恐惧", "<b>"]
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 12)).astype(np.float32)
HEADER = b"7 12\n"


def text(words=WORDS, vectors=VECTORS, end="\n"):
    return "".join(f"{w} {' '.join(map(str, v))}{end}" for w, v in zip(words, vectors, strict=True)).encode()


def binary(words=WORDS, vectors=VECTORS, end=b""):
    return b"".join(w.encode() + b" " + v.tobytes() + end for w, v in zip(words, vectors, strict=True))


def read(folder, content, name="1890.txt", notes=None, encoding="utf-8"):
    (folder / name).write_bytes(content)
    return read_word2vec(folder / name, 1890, encoding, [] if notes is None else notes)


FORMS = {
    "1890.txt": HEADER + text(),
    "1890-windows.txt": b"\xef\xbb\xbf7 12\r\n" + text(end=" \r\n") + b"\r\n",
    "1890-old-mac.txt": b"7 12\r" + text(end="\r"),
    "1890-old-mac.txt.gz": gzip.compress(text(end="\r")),
    "1890-from-r.txt": text([f'"{word}"' for word in WORDS]),
    "1890-tabs.vec": HEADER + text().replace(b" ", b"\t"),
    "1890-headless.txt": text(),
    "1890.bin": HEADER + binary(),
    "1890-original.bin": HEADER + binary(end=b"\n"),
    "1890-text.bin": HEADER + text(),
    "1890-binary.w2v": HEADER + binary(),
    "1890.bin.gz": gzip.compress(HEADER + binary()),
    "1890.txt.bz2": bz2.compress(HEADER + text()),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_space(tmp_path, name):
    space = read(tmp_path, FORMS[name], name)
    assert space.words == sorted(WORDS)
    unit = VECTORS / np.linalg.norm(VECTORS, axis=1, keepdims=True)
    np.testing.assert_allclose(space.vectors[[space.index[word] for word in WORDS]], unit, atol=1e-6)


def test_a_phrase_keeps_its_space_and_a_zero_vector_is_absent(tmp_path):
    assert read(tmp_path, b"3 2\nnew york 1 0\ngone 0 0\nawe 0 1\n").words == ["awe", "new york"]


def test_binary_records_may_straddle_reads(tmp_path):
    vectors = np.random.default_rng(1).normal(size=(2000, 300)).astype(np.float32)
    words = [f"w{n:04}" for n in range(2000)]
    space = read(tmp_path, b"2000 300\n" + binary(words, vectors), "1890.bin")
    assert space.words == words
    np.testing.assert_allclose(space.vectors * np.linalg.norm(vectors, axis=1)[:, None], vectors, atol=1e-5)


ODD_WORDS = {
    b"\xc2\xa0": "is empty",
    b"\xc2\x85": "is empty",
    b"": "is empty",
    b"nan": "two vectors",
    b"nan\xc2\xa0": "two vectors",
    "nai\u0308ve".encode(): "two vectors",
    b"th\xc3": "not UTF-8",
    b"b\x1b": "control character",
    b"x" * 501: "longer than 500",
}


@pytest.mark.parametrize("name", ["1890.txt", "1890.bin"])
@pytest.mark.parametrize("word", ODD_WORDS, ids=range(len(ODD_WORDS)))
def test_an_odd_word_is_named_and_the_rest_load(tmp_path, word, name):
    rows = binary() + word + b" " + VECTORS[1].tobytes() if name == "1890.bin" else text() + word + b" 1" * 12
    notes = []
    space = read(tmp_path, b"8 12\n" + rows, name, notes)
    whole = read(tmp_path, HEADER + text())
    assert space.words == whole.words
    np.testing.assert_allclose(space.vectors, whole.vectors, atol=1e-6)
    assert notes[0].startswith(f"Left out 1 row of 8 in {name}: row 9: ")
    assert ODD_WORDS[word] in notes[0]


@given(st.lists(st.sampled_from([*ODD_WORDS, b"route 66"]), max_size=4), st.randoms(), st.booleans())
def test_every_row_is_loaded_or_counted(tmp_path_factory, odd, chance, has_header):
    lines = text().splitlines() + [word + b" 1" * 12 for word in odd]
    chance.shuffle(lines)
    notes, header = [], [b"%d 12" % len(lines)] if has_header else []
    assert read(tmp_path_factory.getbasetemp(), b"\n".join(header + lines), notes=notes).words == sorted(WORDS)
    assert [int(note.split()[2]) for note in notes] == ([len(odd)] if odd else [])


def test_the_exact_spelling_keeps_its_vector_wherever_it_stands(tmp_path):
    assert read(tmp_path, b"oar\xc2\xa0 1 0\noar 0 1\n").vectors.tolist() == [[0, 1]]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_an_encoding_can_be_named(tmp_path, encoding):
    assert read(tmp_path, "2 2\nthé 1 0\nawe 0 1\n".encode(encoding), encoding=encoding).words == ["awe", "thé"]


FAULTS = [
    ("1890.txt", b"", "is empty"),
    ("1890.txt", b"0 5\n", "shape"),
    ("1890.txt", b"999999999999 300\n", "limits"),
    ("1890.txt", b"2 999999\n", "limits"),
    ("1890.txt", b"3 2\na 1 0\nb 0 1\n", "has 2 words, but its header declares 3"),
    ("1890.txt", b"1 2\na 1 0\nb 0 1\n", "row 3: has more words"),
    ("1890.txt", b"2 2\na 1 0\nb 0\n", "row 3: has 1 numbers"),
    ("1890.txt", b"2 2\na 1 0 3\nb 0 1 2\n", "row 2: .* longer than 2. In all, 2 of its 2 rows"),
    ("1890.txt", b"a 1 0\nb 0 1\nc 1 1 d 0 1\n", "row 3: has 5 numbers"),
    ("1890.txt", b"a 1 0\nb 0 1\n7 1", "row 3: has 1 numbers"),
    ("1890.txt", text() * 5, "row 8: .* two vectors.* 28 of its 35 rows"),
    ("1890.txt", b"2 2\na 1,5 0\nb 0 1\n", 'row 2: "1,5" is not a number'),
    ("1890.txt", b"2 2\na 1 0\nb nan 1\n", "row 3: .* NaN"),
    ("1890.txt", b"2 2\na 1 0\nb 1e99 1\n", "row 3: .* infinity"),
    ("1890.txt", "1 2\na 1 0\n".encode("utf-16"), "not UTF-8"),
    ("1890.txt", b"It was a dark night.\n", "begins with neither"),
    ("1890.bin", pickle.dumps({"a": [1.0, 2.0]}), "save_word2vec_format"),
    ("1890.bin", HEADER + binary()[:-3], "row 8: is cut short"),
    ("1890.bin", HEADER + binary(["a b", *WORDS[1:]]), "holds a space"),
    ("1890.bin", HEADER + binary(vectors=VECTORS.astype(float)), "not float32"),
    ("1890.txt.gz", b"plain", "cannot be read"),
    ("1890.txt.gz", gzip.compress(HEADER + text())[:-20], "cannot be read"),
    ("1890.txt.gz", gzip.compress(b"2 2\na 1 0\n" + b"b" * 10_000_000), "row 3: is past the limit"),
    pytest.param(
        "1890.txt.gz", gzip.compress(b"2 2\na 1 0\n" + b"\n" * 10_000_000), "is past the limit", marks=pytest.mark.slow
    ),
]


@pytest.mark.parametrize(("name", "content", "cause"), FAULTS, ids=range(len(FAULTS)))
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(tmp_path, content, name)
    assert name in str(refusal.value)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(list(FORMS)), st.integers(0, 300), st.integers(0, 20), st.binary(max_size=6))
def test_a_damaged_file_is_refused_or_gives_unit_vectors(tmp_path_factory, name, at, cut, patch):
    try:
        space = read(tmp_path_factory.getbasetemp(), FORMS[name][:at] + patch + FORMS[name][at + cut :], name)
    except InputError as refusal:
        assert name in str(refusal)
    else:
        np.testing.assert_allclose(np.linalg.norm(space.vectors, axis=1), 1, atol=1e-5)


def test_files_are_found_by_year(tmp_path, capsys):
    for name in ("coha_1990_300d.BIN", "1895.txt.gz", "README.txt", "._1890.txt", "notes.docx"):
        (tmp_path / name).touch()
    assert vector_files(tmp_path) == {1890: tmp_path / "1895.txt.gz", 1990: tmp_path / "coha_1990_300d.BIN"}
    assert "notes.docx" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ([], "holds no word2vec files"),
        (["1890.model"], "1890.model. Export it"),
        (["1890.txt", "1895.txt"], "one file for each decade"),
        (["1890.txt", "late.txt"], "names no year"),
        (["1810-1860.txt"], "the 1810s and 1860s"),
    ],
)
def test_a_folder_that_cannot_be_dated_is_refused(tmp_path, names, cause):
    for name in names:
        (tmp_path / name).touch()
    with pytest.raises(InputError, match=cause):
        vector_files(tmp_path)
