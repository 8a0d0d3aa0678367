"""What all studies share: the folder, its page and the figures' style."""

import json
from functools import partial

import matplotlib
import numpy as np
import pandas as pd
import pytest
from chromium_browser import window
from lxml import etree, html
from samples import AWKWARD_WORDS

from lexgraph.analysis.regression import Correlation
from lexgraph.errors import LexgraphError
from lexgraph.model.datasets import Dataset
from lexgraph.output.figures import Picture
from lexgraph.topics.studies.category_figures import draw_scatter
from lexgraph.topics.studies.study import Study


def new_study(title="<i>Title", dataset="<s>", loaded="Monday", **parameters):
    datasets = [Dataset(dataset, "senses", illustrative=True, loaded=loaded)]
    return Study(title, datasets, {"k": "<u>", **parameters}, conclusion=["Holds: <u>it</u>."])


def write(folder, *names, force=False, n=1, **which):
    study = new_study(**which)
    for name in names:
        study.table(name, name, pd.DataFrame({"word": AWKWARD_WORDS, "n": n, "x": float("nan")}))
    study.compare("r", None, 0.5)
    return study.finish(names[0], folder, force)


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


def scatter(count, seed=0):
    points = pd.DataFrame(np.random.default_rng(seed).normal(size=(count, 2)), [f"word{n}" for n in range(count)])
    return partial(draw_scatter, points, ("x", "y"), Correlation(r=0.1, p=0.5, n=count), None)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    study = Study("Looms", [Dataset("mine", "senses", citation="A Dictionary of Looms, 1900", loaded="Monday")], {})
    values = {"t": [13.86, 4.8577, -120.0], "p": [0.0, 3e-36, 0.04], "share": [0.5, 0.25, 1.0]}
    study.table("tests", "Tests", pd.DataFrame(values | {f"a_long_name_{n}": 1 for n in range(6)}))
    study.figure("dots", "Dots", scatter(8))
    study.compare("r", 0.1, 0.5)
    study.leave_out("shuttle", "It has no date.")
    return study.finish("tests", tmp_path_factory.mktemp("study")).page


def test_a_column_has_one_number_of_decimals_and_p_is_never_zero(page):
    columns = [html.parse(page).xpath(f"//figure//td[{n}]/text()") for n in (1, 2, 3)]
    assert columns[:2] == [["13.860", "4.858", "−120.000"], ["< 0.001", "< 0.001", "0.040"]]
    assert columns[2] == ["0.500", "0.250", "1.000"]


def test_the_page_links_every_file_and_cites_the_data_as_its_figures_do(page):
    assert set(html.parse(page).xpath("//a[@class='file']/@href")) == set(contents(page.parent)) - {page.name}
    for name in (page.name, "dots.svg"):
        assert "A Dictionary of Looms, 1900" in (page.parent / name).read_text(encoding="utf-8")


def test_the_page_fits_a_phone_in_the_dark_and_prints_whole_on_white(page):
    look = """() => ({
      ink: getComputedStyle(document.body).color, filter: getComputedStyle(document.images[0]).filter,
      figure: document.images[0].naturalWidth, width: document.documentElement.scrollWidth,
    })"""
    with window() as opened:
        tab = opened.page
        tab.set_viewport_size({"width": 390, "height": 800})
        tab.emulate_media(color_scheme="dark")
        tab.goto(page.as_uri())
        phone = tab.evaluate(look)
        tab.set_viewport_size({"width": 700, "height": 1000})
        tab.emulate_media(media="print")
        paper = tab.evaluate(look)
    assert phone["figure"] < phone["width"] == 390 and "invert" in phone["filter"]
    assert (paper["width"], paper["filter"], paper["ink"]) == (700, "none", "rgb(31, 35, 40)")
    assert phone["ink"] != paper["ink"]


@pytest.mark.parametrize("seed", range(3))
def test_every_dot_is_named_by_a_label_nearest_to_it_or_by_a_leader(seed):
    figure = Picture("Dots", "my data", scatter(40, seed)).figure()
    figure.draw_without_rendering()
    (axes,) = figure.axes
    labels = [text for text in axes.texts if text.get_text()]
    led = {text.xy for text in axes.texts if text.arrow_patch}
    dots = axes.transData.transform([label.xy for label in labels])
    boxes = [label.get_window_extent() for label in labels]
    assert len(labels) == 40 > len(led) > 0
    for own, (label, box) in enumerate(zip(labels, boxes, strict=True)):
        gaps = np.hypot(*(dots - dots.clip(box.p0, box.p1)).T)
        assert label.xy in led or gaps.argmin() == own
        assert gaps.min() > 0 and box.padded(-1).count_overlaps(boxes) == 1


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
        new_study().check_folder(tmp_path, True, "a", "b")
    with pytest.raises(LexgraphError, match=f"would overwrite {name}"):
        write(tmp_path, "a", "b", force=True)
    assert contents(tmp_path) == before


def test_the_conclusion_opens_the_page_the_text_and_the_notebook_s_table(tmp_path):
    answer = write(tmp_path, "words")
    assert answer.opening[0].startswith("The starter data are illustrative")
    for text in (repr(answer), html.fromstring(answer._repr_html_()).text_content()):
        assert text.startswith(answer.opening[0])
        assert text.index("Holds: <u>it</u>.") < text.index("words")
    paragraphs = html.parse(answer.page).xpath("//header/div[@class='conclusion']/p")
    assert [paragraph.text_content() for paragraph in paragraphs] == list(answer.opening)


def test_the_page_shows_a_published_number_only_where_it_is_comparable(tmp_path):
    study = new_study()
    study.table("a", "A", pd.DataFrame({"n": [1]}))
    study.compare("alike", 0.1, 0.111)
    study.compare("unlike", 0.2, 0.222, comparable=False)
    answer = study.finish("a", tmp_path)
    assert html.parse(answer.page).xpath("//*[@id='published']//td[3]/text()") == ["0.111", "not comparable"]
    assert answer.tables["published"]["comparable"] == [True, False]


@pytest.mark.parametrize(
    ("other", "named"),
    [({"title": "Other"}, "“<i>Title”"), ({"dataset": "other"}, "on <s>"), ({"k": 10}, "with k = <u>")],
)
def test_another_study_s_results_go_only_by_force(tmp_path, other, named):
    write(tmp_path, "a", "b")
    (tmp_path / "notes.csv").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(LexgraphError, match=f"another study .*{named}.*--force"):
        new_study(**other).check_folder(tmp_path, False)
    with pytest.raises(LexgraphError, match="another study"):
        write(tmp_path, "c", **other)
    assert contents(tmp_path) == before
    new_study(**other).check_folder(tmp_path, True)
    write(tmp_path, "c", force=True, **other)
    assert set(contents(tmp_path)) == {"c.csv", "published.csv", "index.html", "study.json", "notes.csv"}


def test_a_reload_makes_it_another_study_only_if_the_measurements_change(tmp_path):
    write(tmp_path, "words")
    write(tmp_path, "words", loaded="Tuesday")
    before = contents(tmp_path)
    with pytest.raises(LexgraphError, match="before a reload changed <s>"):
        write(tmp_path, "words", loaded="Wednesday", n=2)
    assert contents(tmp_path) == before


def test_a_folder_from_a_release_that_recorded_fewer_parameters_is_still_known(tmp_path):
    write(tmp_path, "a")
    with pytest.raises(LexgraphError, match="another study"):
        write(tmp_path, "a", k=10, seed=0)
    write(tmp_path, "a", seed=0)
    assert json.loads((tmp_path / "study.json").read_text())["parameters"] == {"k": "<u>", "seed": 0}


def test_a_record_whose_results_are_gone_is_in_nobody_s_way(tmp_path):
    write(tmp_path, "a")
    for name in set(contents(tmp_path)) - {"study.json"}:
        (tmp_path / name).unlink()
    assert write(tmp_path, "b", title="Other").page.exists()


def test_an_edited_result_stops_the_same_study_before_its_work(tmp_path):
    write(tmp_path, "a", "b")
    (tmp_path / "b.csv").write_text("mine")
    with pytest.raises(LexgraphError, match=r"would overwrite b\.csv"):
        new_study().check_folder(tmp_path, False, "a")


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LexgraphError, match="is not a folder"):
        new_study().check_folder(tmp_path / "file" / "below", False)


def test_a_figure_is_the_same_bytes_whatever_the_users_settings_and_leaves_them_alone():
    words = [*AWKWARD_WORDS, "$x^$"]
    picture = Picture("Bars", "my data", lambda figure: figure.subplots().barh(words, 1), (3, 3))
    plain = picture.render("svg", "png", "pdf", dpi=50)
    with matplotlib.rc_context({"font.size": 30, "text.usetex": True, "savefig.facecolor": "red"}):
        before = str(matplotlib.rcParams)
        assert picture.render("svg", "png", "pdf", dpi=50) == plain
        assert str(matplotlib.rcParams) == before
    assert {*words, "Data: my data"} <= set(etree.fromstring(plain[0]).itertext())
