import collections
import io
import os
import pickle
import shutil
import zipfile

import numpy as np
import openpyxl
import pytest
from samples import ENDLESS_PICKLE, write_histwords

from lexgraph.errors import InputError, NotFoundError
from lexgraph.loaders.histwords import read_histwords
from lexgraph.loaders.hte import read_hte
from lexgraph.model.decades import parse_decades

VECTORS = np.array([[0, 2.0], [0, 0], [3, 4]])


@pytest.fixture
def folder(tmp_path):
    frequencies = collections.defaultdict(dict, {"nan": {1890: np.float64(0.25), 1900: np.nan}, "été": {1900: 0.5}})
    decades = {1890: (["nan", "absent", "été"], VECTORS), 1900: (["été", "absent", "nan"], VECTORS)}
    return write_histwords(tmp_path / "set", decades, {1890: {"nan": "NOUN", "absent": "ADJ"}}, frequencies)


def summary(spaces):
    return [(s.decade, s.words, s.vectors.astype(float).round(6).tolist(), s.tags, s.frequencies) for s in spaces]


def test_a_folder(folder):
    assert summary(read_histwords(folder)) == [
        (1890, ["nan", "été"], [[0, 1], [0.6, 0.8]], {"nan": "NOUN"}, {"nan": 0.25}),
        (1900, ["nan", "été"], [[0.6, 0.8], [0, 1]], {}, {"été": 0.5}),
    ]


def test_a_wrapped_zip_with_other_vectors_beside(folder, tmp_path):
    clean = summary(read_histwords(folder))
    shutil.copytree(folder / "sgns", folder / "svd")
    np.save(folder / "svd" / "1890-w.npy", -VECTORS)
    (folder / "sgns" / "._1890-w.npy").write_text("resource fork")
    shutil.make_archive(str(tmp_path / "all"), "zip", tmp_path, "set")
    assert summary(read_histwords(tmp_path / "all.zip")) == clean


def test_some_decades(folder):
    assert [space.decade for space in read_histwords(folder, parse_decades("1895-1990"))] == [1900]
    with pytest.raises(NotFoundError, match="It has 1890, 1900"):
        read_histwords(folder, parse_decades(1800))


def test_python_2_strings_and_scalars(folder):
    (folder / "sgns" / "1890-vocab.pkl").write_bytes(b"(lS'nan'\naVabsent\naS'\\xc3\\xa9t\\xc3\\xa9'\na.")
    scalar = b"cnumpy.core.multiarray\nscalar\n(cnumpy\ndtype\n(S'f8'\nI0\nI1\ntR(I3\nS'<'\nNNNI-1\nI-1\nI0\ntb"
    (folder / "freqs.pkl").write_bytes(
        b"(dS'nan'\n(dI1890\n" + scalar + b"U\x08" + np.float64(0.1).tobytes() + b"tRss."
    )
    space = read_histwords(folder)[0]
    assert (space.words, space.frequencies) == (["nan", "été"], {"nan": 0.1})


@pytest.mark.slow
def test_a_real_vocabulary(tmp_path, reference):
    write_histwords(tmp_path, {1800: ([], np.ones((100_000, 2)))})
    shutil.copyfile(reference / "histwords-files" / "1800-vocab.pkl", tmp_path / "sgns" / "1800-vocab.pkl")
    words = read_histwords(tmp_path)[0].words
    assert len(words) == 100_000
    assert {"nan", "null"} <= set(words)


def npy(array, shape=None):
    file = io.BytesIO()
    if shape:
        np.lib.format.write_array_header_1_0(file, {"descr": "<f8", "fortran_order": False, "shape": shape})
    else:
        np.save(file, array)
    return file.getvalue()


BAD_FILES = {
    "one dimension": ("1890-w.npy", npy(np.ones(3)), "must be words × dimensions"),
    "three dimensions": ("1890-w.npy", npy(np.ones((3, 2, 2))), "must be words × dimensions"),
    "objects": ("1890-w.npy", npy(np.full((3, 2), None)), "not floating-point"),
    "NaN": ("1890-w.npy", npy(np.array([[1, 0], [0, 1], [np.nan, 1]])), 'row 3: the vector of "été" holds NaN'),
    "infinity": ("1890-w.npy", npy(np.full((3, 2), np.inf)), "row 1"),
    "all absent": ("1890-w.npy", npy(np.zeros((3, 2))), "every vector is zero"),
    "vast shape": ("1890-w.npy", npy(None, (10**9, 300)), "limits for a period"),
    "cut short": ("1890-w.npy", npy(None, (900_000, 300)), "cut short"),
    "no array": ("1890-w.npy", b"<html>", "not a NumPy array"),
    "too few words": ("1890-vocab.pkl", pickle.dumps(["a", "b"]), "3 vectors, but its vocabulary has 2"),
    "no list": ("1890-vocab.pkl", pickle.dumps({"a": 1}), "not a list of words"),
    "no word": ("1890-vocab.pkl", pickle.dumps(["a", 2, "c"]), "row 2: holds a int"),
    "torn pickle": ("1890-vocab.pkl", pickle.dumps(["a", "b", "c"])[:-4], "cannot be read as a pickle"),
    "vast memo": ("1890-vocab.pkl", b"\x80\x02]r\xff\xff\xff\x1f.", "cannot be read as a pickle"),
    "deep key": ("1890-vocab.pkl", b"\x80\x02})" + b"\x85" * 2_000_000 + b"Ns.", "cannot be read as a pickle"),
    "endless key": ("1890-vocab.pkl", ENDLESS_PICKLE, "far more memory or time"),
}


EXHAUSTING = ("vast memo", "deep key", "endless key")


@pytest.mark.parametrize(
    "case", [pytest.param(case, marks=pytest.mark.slow) if case in EXHAUSTING else case for case in BAD_FILES]
)
def test_a_bad_file_is_named_with_its_cause(folder, case):
    name, content, cause = BAD_FILES[case]
    (folder / "sgns" / name).write_bytes(content)
    with pytest.raises(InputError, match=f"1890-.*{cause}"):
        read_histwords(folder)


@pytest.mark.parametrize("name", ["sgns/1890-vocab.pkl", "pos/1890-pos.pkl", "freqs.pkl"])
def test_a_pickle_runs_no_code(folder, name):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(folder / "ran"),)

    (folder / name).write_bytes(pickle.dumps(Payload()))
    with pytest.raises(InputError, match="could run code"):
        read_histwords(folder)
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    ("name", "megabytes", "method", "cause"),
    [
        ("../sgns/1890-w.npy", 0, zipfile.ZIP_STORED, "leaves the zip's folder"),
        ("/sgns/1890-w.npy", 0, zipfile.ZIP_STORED, "leaves the zip's folder"),
        pytest.param(
            "sgns/1890-w.npy", 300, zipfile.ZIP_DEFLATED, "expands to more than 200 times", marks=pytest.mark.slow
        ),
        ("sgns/1890-w.npy", 0, zipfile.ZIP_BZIP2, "other than deflate"),
        ("notes.txt", 0, zipfile.ZIP_STORED, "holds no HistWords vectors"),
    ],
)
def test_a_bad_zip(tmp_path, name, megabytes, method, cause):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w", method) as archive, archive.open(name, "w") as member:
        for _ in range(megabytes):
            member.write(bytes(1 << 20))
    with pytest.raises(InputError, match=cause):
        read_histwords(tmp_path / "bad.zip")


@pytest.mark.slow
@pytest.mark.parametrize("corner", ["XFD1048576", "CV1048576"])
def test_a_workbook_of_two_far_cells(tmp_path, corner):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[corner] = "far"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(InputError, match=r"far\.xlsx: cannot be read as a workbook"):
        read_hte(tmp_path / "far.xlsx")


@pytest.mark.slow
def test_a_tag_file_may_be_large_and_hold_odd_words(folder):
    others = b"V" + b"x" * (65 << 20) + b"\nS'X'\nsI7\nS'NUM'\nsS'\\xff'\nS'X'\ns"
    (folder / "pos" / "1890-pos.pkl").write_bytes(
        b"(dp0\n" + others + b"S'e\\xcc\\x81te\\xcc\\x81'\np1\nS'NOUN'\np2\ns."
    )
    assert read_histwords(folder)[0].tags == {"été": "NOUN"}


@pytest.mark.parametrize("odd", ["x" * 9000, "a\x07", "\xa0", b"\xff", "été"], ids=lambda odd: ascii(odd[:5]))
def test_an_odd_word_is_named_and_the_rest_of_its_decade_loads(folder, capsys, odd):
    (folder / "sgns" / "1890-vocab.pkl").write_bytes(pickle.dumps(["été", "absent", odd]))
    assert summary(read_histwords(folder))[0][1:3] == (["été"], [[0, 1]])
    assert "1890-vocab.pkl: row 3" in capsys.readouterr().err
