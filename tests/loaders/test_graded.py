import pytest

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.ratings import read_graded


def read(folder, content):
    (folder / "graded.txt").write_text(content, encoding="utf-8", newline="")
    return read_graded(as_input(folder / "graded.txt"))


@pytest.mark.parametrize(
    "content",
    [
        "plane_nn\t0.88\nnan\t0\nnaïve\t-0.5\n",
        "\ufeff# graded\r\nplane_nn\t8.8e-1\t\r\n\r\nnan\t0\r\nnaïve\t−.5",
        "word,score\nplane_nn,0.88\nnan,0\nnaïve,-0.5\n",
        "Graded change\nWord;Score\nplane_nn;0,88\nnan;0,0\nnaïve;-0,5\n",
        "plane_nn\t0,88\nnan\t0,0\nnaïve\t-0,5\n",
    ],
)
def test_every_form_gives_the_same_list(tmp_path, content):
    assert read(tmp_path, content) == {"plane_nn": 0.88, "nan": 0, "naïve": -0.5}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "It is empty"),
        ("plane\ntip\n", "no line that is a word, a tab and a score"),
        ("a\tb\t1\n", "row 1: .* not a word, a tab and a score. .* --column"),
        ("a\t1\nb\n", "row 2: .* not a word, a tab and a score"),
        ("a\t\nb\t1\n", "row 1: .* not a word, a tab and a score"),
        ("a\t1\nb\tnan\n", "row 2: .* not a number"),
        ("a\tNA\nb\t1\n", "row 1: .* not a number"),
        ("word\tNA\nb\t1\n", "row 1: .* not a number"),
        ("word\t\nb\t1\n", "row 1: .* not a word, a tab and a score"),
        ("a\t1\nb\t1e999\n", "row 2: .* not a number"),
        ("a\t1\nb\t2\nTotal\t3\n", "row 3: is a row of totals"),
        ("a\t1\na\t2\n", 'row 2: lists "a" twice'),
        ("a\t1\nb\x1b\t2\n", "row 2: .* control character"),
        ('a\t1\n"b\t2\nc\t3\n', "row 2: cannot be read"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)
