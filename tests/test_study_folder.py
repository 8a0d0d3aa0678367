"""What all studies share: the folder, its page and the figures' style."""

import json

import matplotlib
import pandas as pd
import pytest
from lxml import etree, html
from samples import AWKWARD_WORDS

from lexgraph.errors import LexgraphError
from lexgraph.output.figures import Picture
from lexgraph.output.studies.folders import check_folder
from lexgraph.output.studies.study import Study
from lexgraph.records.datasets import Dataset


def write(folder, *names):
    study = Study("<i>Title", [Dataset("<s>", "senses", illustrative=True)], {"k": "<u>"})
    for name in names:
        study.table(name, name, pd.DataFrame({"word": AWKWARD_WORDS, "n": 1, "x": float("nan")}))
    study.compare("r", None, 0.5)
    return study.finish(names[0], folder)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_page_keeps_text_as_text_and_says_what_the_data_are(tmp_path):
    page = html.parse(write(tmp_path, "words").page)
    assert not page.xpath("//i | //s | //u | //td/b[not(contains(., 'starter'))] | //script | //link")
    assert set(AWKWARD_WORDS) <= {cell.text for cell in page.xpath("//td")}
    text = page.getroot().text_content()
    assert all(phrase in text for phrase in ("illustrative", "not the same as the paper", "not computed"))
    assert "'=1+1,1,,<s>\n" in (tmp_path / "words.csv").read_text()
    assert json.loads((tmp_path / "study.json").read_text())["parameters"] == {"k": "<u>"}


def test_a_rerun_removes_its_stale_files_and_no_others(tmp_path):
    write(tmp_path, "a", "stale", "edited")
    (tmp_path / "notes.csv").write_text("mine")
    (tmp_path / "edited.csv").write_text("mine")
    write(tmp_path, "a")
    left = {"a.csv", "published.csv", "index.html", "study.json", "notes.csv", "edited.csv"}
    assert set(contents(tmp_path)) == left


@pytest.mark.parametrize("name", ["a.csv", "b.csv", "index.html", "study.json"])
def test_a_users_file_is_never_overwritten(tmp_path, name):
    write(tmp_path, "a")
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(LexgraphError, match=f"would overwrite {name}"):
        check_folder(tmp_path, "a.csv", "b.csv")
    with pytest.raises(LexgraphError, match=f"would overwrite {name}"):
        write(tmp_path, "a", "b")
    assert contents(tmp_path) == before


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LexgraphError, match="is not a folder"):
        check_folder(tmp_path / "file" / "below")


def test_a_figure_is_the_same_bytes_whatever_the_users_settings_and_leaves_them_alone():
    words = [*AWKWARD_WORDS, "$x^$"]
    picture = Picture("Bars", "my data", lambda figure: figure.subplots().barh(words, 1), (3, 3))
    plain = picture.render("svg", "png", "pdf", dpi=50)
    with matplotlib.rc_context({"font.size": 30, "text.usetex": True, "savefig.facecolor": "red"}):
        before = str(matplotlib.rcParams)
        assert picture.render("svg", "png", "pdf", dpi=50) == plain
        assert str(matplotlib.rcParams) == before
    assert {*words, "Data: my data"} <= set(etree.fromstring(plain[0]).itertext())
