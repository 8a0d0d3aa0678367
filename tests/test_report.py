"""A word's page, as Chromium shows it."""

import csv
import shutil
import statistics
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from plotly.graph_objects import Figure
from samples import AWKWARD_WORDS, drifting_decades, write_histwords, write_table

from lexgraph import LexgraphError, NotFoundError

STARTER = ["starter-senses", "starter-vectors"]
MARKUP = "</script><i>&amp;{{x}}%{y}"
AWKWARD = [*AWKWARD_WORDS, "1890", MARKUP]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs `chromium` on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextmanager
def visitor(browser):
    """Opens a file, and fails the test if the page complains or asks for anything else."""
    page, complaints, requests, files = browser.new_page(), [], [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))

    def open_file(file):
        files.append(file.as_uri())
        page.goto(file.as_uri())
        page.wait_for_selector("body.drawn")
        return page

    yield open_file
    page.close()
    assert complaints == []
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == files


@pytest.fixture
def visit(browser):
    with visitor(browser) as open_file:
        yield open_file


@pytest.fixture(scope="module")
def odd(lexicon, tmp_path_factory):
    """Awkward words in four decades with no frequencies, and senses whose headings are as awkward."""
    folder = tmp_path_factory.mktemp("report")
    decades = drifting_decades(AWKWARD, (1890, 1900, 1910, 1920))
    words, vectors = decades[1920]
    decades[1920] = [word.replace("null", "fleeting") for word in words], vectors
    lexicon.load_histwords(write_histwords(folder / "vectors", decades), name="report-vectors")
    rows = [(MARKUP, f"01.{n:02} n", f"{1500 + n}–", word) for n, word in enumerate(AWKWARD, 1)]
    rows += [("many", f"0{n % 3 + 1}.{n % 7 + 1:02}.{n} n", f"{1200 + 3 * n}–", f"Sense {n}") for n in range(225)]
    rows += [("lone", "02.01 n", "1577", "Once")]
    lexicon.load_hte(write_table(folder / "senses.csv", rows), name="report-senses")
    return ["report-senses", "report-vectors"]


@pytest.fixture(scope="module")
def awe(lexicon, tmp_path_factory):
    file = tmp_path_factory.mktemp("awe") / "awe.html"
    return lexicon.report("AWE", file, dataset=STARTER), file


@pytest.fixture(scope="module")
def awe_page(awe, browser):
    """Drawn once, as that takes seconds. No test changes what another reads."""
    with visitor(browser) as open_file:
        yield open_file(awe[1])


def charts(answer):
    return {chart.name: chart for chart in answer.charts}


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_the_page_draws_every_chart_and_names_its_data(awe, awe_page):
    page = awe_page
    names = ["chain", "timeline", "neighbours", "turnover", "clusters", "change", "frequency", "drift"]
    assert list(charts(awe[0])) == names
    assert texts(page, "h1") == ["awe"]
    assert page.locator(".illustrative").count() == len(names)
    for name in names:
        assert page.locator(f"#{name} .cartesianlayer").locator(".point, image").count(), name
        assert "illustrative" in texts(page, f"#{name} .annotation-text")[-1]


def test_every_figure_is_one_that_plotly_knows(awe):
    for chart in awe[0].charts:
        assert len(Figure(chart.figure).data) == len(chart.figure["data"])


def test_the_slider_moves_through_the_decades(lexicon, awe_page):
    page = awe_page
    for decade in (1890, 1990):
        expect(page.locator("#neighbours output")).to_have_text(str(decade))
        nearest = lexicon.neighbours("awe", decade, k=15, dataset="starter-vectors")["word"]
        assert sorted(texts(page, "#neighbours .ytick")) == sorted(nearest)
        page.locator("#neighbours input").press("ArrowRight")


def test_a_click_folds_a_branch_and_another_unfolds_it(lexicon, awe_page):
    page, count = awe_page, len(lexicon.senses("awe", dataset="starter-senses"))
    dots = page.locator("#chain .points .point")
    expect(dots).to_have_count(count)
    for left in (1, count):
        dots.first.hover(force=True)
        expect(page.locator("#chain .hovertext")).to_contain_text("terror")
        dots.first.click(force=True)
        expect(dots).to_have_count(left)
        page.mouse.move(0, 0)


def test_a_chart_offers_its_data_as_csv_and_itself_as_svg(lexicon, awe_page):
    page = awe_page
    page.locator("#chain .data summary").click()
    with page.expect_download() as download:
        page.locator("#chain .data a").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [row["sense"] for row in rows] == lexicon.chain("awe", dataset="starter-senses")["sense"]
    assert {row["dataset"] for row in rows} == {"starter-senses"}
    with page.expect_download() as download:
        page.locator("#chain .modebar-btn").click()
    assert "illustrative" in download.value.path().read_text(encoding="utf-8")


def test_the_cypher_on_the_page_runs(awe, lexicon, awe_page):
    scripts = texts(awe_page, "details.cypher pre")
    assert len(scripts) == len(awe[0].charts)
    for query in {query for script in scripts for query in script.removesuffix(";").split(";\n\n")}:
        assert len(lexicon.cypher(query)), query


def test_the_numbers_are_those_of_the_commands(awe, lexicon):
    data = {name: chart.data for name, chart in charts(awe[0]).items()}
    ranking = lexicon.change(dataset="starter-vectors")
    (own,) = (row for row in ranking if row["word"] == "awe")
    assert data["change"]["rate"] == [pytest.approx(own["rate"])]
    assert data["change"]["median"] == [pytest.approx(statistics.median(ranking["rate"]), abs=0.02)]
    for fate in ("gained", "lost"):
        assert [row["word"] for row in data["turnover"] if row["fate"] == fate] == own[fate]
    assert data["frequency"]["frequency"] == [own["frequency_from"], own["frequency_to"]]
    for decade in (1890, 1990):
        assert sum(row["share"] for row in data["clusters"] if row["decade"] == decade) == pytest.approx(1)


def test_awkward_words_stay_text(lexicon, odd, visit, tmp_path):
    answer = lexicon.report(MARKUP, tmp_path / "odd.html", dataset=odd)
    page = visit(tmp_path / "odd.html")
    assert texts(page, "h1") == [MARKUP]
    assert page.title().startswith(MARKUP)
    assert set(texts(page, "#neighbours .ytick")) == set(AWKWARD) - {MARKUP}
    assert set(texts(page, "#timeline .ytick")) == set(AWKWARD)
    assert set(texts(page, "#turnover .cartesianlayer text")) >= set(charts(answer)["turnover"].data["word"])
    for label, heading in zip(texts(page, "#chain .textpoint"), AWKWARD, strict=True):
        assert label.strip().startswith(heading)
    assert page.locator("body i:not(.key i)").count() == 0


def test_a_large_tree_starts_folded_and_can_be_searched(lexicon, odd, visit, tmp_path):
    answer = lexicon.report("many", tmp_path / "many.html", dataset=odd)
    assert list(charts(answer)) == ["chain", "timeline"]
    assert answer.source == "report-senses"
    page = visit(tmp_path / "many.html")
    expect(page.locator("aside")).to_contain_text('report-vectors has no vectors for "many"')
    dots = page.locator("#chain .points .point")
    assert 1 < dots.count() <= 40
    page.get_by_label("Find a sense").fill("sense 224")
    expect(page.locator("#chain .textpoint").last).to_contain_text("Sense 224")
    page.get_by_role("button", name="Unfold all").click()
    expect(dots).to_have_count(225)
    page.get_by_role("button", name="Fold all", exact=True).click()
    expect(dots).to_have_count(1)


@pytest.mark.parametrize(
    ("word", "names", "lack"),
    [
        ("null", ["neighbours", "turnover", "clusters", "change"], "no frequencies"),
        ("fleeting", ["neighbours"], "in 1920 alone"),
        ("lone", ["chain", "timeline"], "no vector"),
    ],
)
def test_a_page_has_what_the_data_allow(lexicon, odd, visit, tmp_path, word, names, lack):
    answer = lexicon.report(word, tmp_path / "page.html", dataset=odd)
    assert list(charts(answer)) == names
    expect(visit(tmp_path / "page.html").locator("aside")).to_contain_text(lack)


def test_a_slip_leaves_the_old_file_alone(lexicon, tmp_path):
    old, table = tmp_path / "old.html", tmp_path / "senses.csv"
    for file in (old, table):
        file.write_text("mine")
    with pytest.raises(NotFoundError, match='Did you mean "game"'):
        lexicon.report("gamme", old, dataset=STARTER)
    with pytest.raises(NotFoundError, match='no dataset "startr"'):
        lexicon.report("game", old, dataset=["startr", "starter-vectors"])
    with pytest.raises(LexgraphError, match=r"ends in \.html"):
        lexicon.report("game", table, dataset=STARTER)
    with pytest.raises(LexgraphError, match="Cannot write"):
        lexicon.report("game", table / "page.html", dataset=STARTER)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {old.name: "mine", table.name: "mine"}


def test_the_command_writes_the_page_and_lists_its_charts(shell, tmp_path):
    file = tmp_path / "new folder" / "game.html"
    rows = shell.json("report", "game", "-o", file, *(f"--dataset={name}" for name in STARTER))
    page = file.read_text(encoding="utf-8")
    assert len(rows) > 6
    assert all(f"<h2>{row['chart']}</h2>" in page for row in rows)
