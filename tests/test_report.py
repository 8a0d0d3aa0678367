"""A word's saved page: what it says, and how it prints, saves, and reads on a phone and in the dark."""

import base64
import csv
import io
import shlex

import pytest
from lxml import etree
from pages import PHONE, brightness, cut_off, drawn, reader, save, texts
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader
from samples import AWKWARD_WORDS, drifting_decades, write_histwords, write_table

from lexgraph import LexgraphError, NotFoundError

STARTER = ["starter-senses", "starter-vectors"]
MARKUP = "</script><u>&amp;{{x}}%{y}"
AWKWARD = [*AWKWARD_WORDS, "1890", MARKUP]


@pytest.fixture(scope="module")
def odd(lexicon, tmp_path_factory):
    """Awkward words in four decades with no frequencies, and senses whose headings are as awkward."""
    folder = tmp_path_factory.mktemp("report")
    decades = drifting_decades(AWKWARD, (1890, 1900, 1910, 1920))
    words, vectors = decades[1900]
    decades[1900] = [word.replace("null", "fleeting") for word in words], vectors
    lexicon.load_histwords(write_histwords(folder / "vectors", decades), name="report-vectors")
    rows = [(MARKUP, f"01.{n:02} n", f"{1500 + n}–", word) for n, word in enumerate(AWKWARD, 1)]
    rows += [("many", f"0{n % 3 + 1}.{n % 7 + 1:02}.{n} n", f"{1200 + 3 * n}–", f"Sense {n}") for n in range(100)]
    rows += [("lone", "02.01 n", "1577", "Once")]
    lexicon.load_hte(write_table(folder / "senses.csv", rows), name="report-senses")
    return ["report-senses", "report-vectors"]


@pytest.fixture(scope="module")
def game(lexicon, tmp_path_factory):
    """The address of the page of "game", on the starter."""
    file = tmp_path_factory.mktemp("game") / "game.html"
    lexicon.report("GAME", file, dataset=STARTER)
    return file.as_uri()


def page_of(lexicon, tab, word, datasets, folder):
    lexicon.report(word, folder / "page.html", dataset=datasets)
    return drawn(tab, (folder / "page.html").as_uri())


def svg_text(image):
    source = image.evaluate("image => image.currentSrc")
    return " ".join(etree.fromstring(base64.b64decode(source.partition(",")[2])).itertext())


def test_the_page_says_what_the_commands_say(lexicon, game, tab):
    page = drawn(tab, game)
    senses, near = lexicon.senses("game", dataset=STARTER), lexicon.neighbours("game", dataset=STARTER)
    (change,) = lexicon.change("game", dataset=STARTER)
    assert texts(page, "h1") == ["game"]
    of_senses, of_usage = texts(page, ".summary")
    assert f"{len(senses)} senses" in of_senses
    assert ", ".join(near["word"][:3]) in of_usage
    assert ("more change than chance" in of_usage) == (change["q"] < 0.05)
    assert texts(page, "#neighbours td") == [", ".join(words) for words in near.words_by_decade().values()]
    for fate in ("lost", "gained"):
        assert texts(page, f".{fate} > *") == [f"{len(change[fate])} {fate}", ", ".join(change[fate])]
    assert len(change["lost"]) + len(texts(page, ".kept p")[0].split(", ")) == 100
    assert page.locator(".tree .doubtful").count() == sum(lexicon.chain("game", dataset=STARTER)["doubtful"])
    assert all(dataset.reference in texts(page, "footer")[0] for dataset in [*senses.datasets, *near.datasets])
    assert page.locator("a:not([download], [href^='#'])").count() == 0


def test_the_tree_has_each_sense_under_its_parent(lexicon, game, tab):
    parents = drawn(tab, game).evaluate(
        """[...document.querySelectorAll(".tree .what")].map((what) =>
          [what, what.closest("li").parentElement.closest("li")?.querySelector(".what")]
            .map((each) => each?.firstChild.textContent.trim() ?? null))"""
    )
    chain = lexicon.chain("game", dataset=STARTER)
    assert dict(parents) == dict(zip(chain["sense"], chain["parent"], strict=True))


def test_each_sections_command_and_cypher_run(lexicon, shell, game, tab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = drawn(tab, game)
    commands, scripts = (page.locator(f".{kind} pre").all_text_contents() for kind in ("command", "cypher"))
    assert len(commands) == len(scripts) == page.locator("section").count() == 7
    for line in commands:
        assert line.startswith("lexgraph report") or "game" in shell(*shlex.split(line)[1:])
    for query in {query for script in scripts for query in script.removesuffix(";").split(";\n\n")}:
        assert lexicon.cypher(query).columns, query


def test_saved_files_name_their_word_and_stand_alone(lexicon, game, tab):
    page, senses = drawn(tab, game), lexicon.senses("game", dataset=STARTER)
    name, table = save(page, "timeline", "CSV")
    assert name == "game-timeline.csv"
    assert table.startswith("\ufeff"), "Excel garbles the dashes without this mark"
    assert [row["date"] for row in csv.DictReader(io.StringIO(table[1:]))] == senses["date"]
    assert all(sense.split(" › ")[0][:20] in save(page, "timeline", "Figure")[1] for sense in senses["sense"][:5])
    name, figure = save(page, "clusters", "Figure")
    key = {row["cluster"] for row in csv.DictReader(io.StringIO(save(page, "clusters", "CSV")[1]))}
    assert name == "game-clusters.svg"
    assert all(text in figure for text in ["neighbours of game", "starter-vectors", *(k.split(",")[0] for k in key)])
    assert save(page, "chain", "Gephi")[1].count("<node ") == len(senses)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_whole(lexicon, game, tab, paper):
    page = drawn(tab, game)
    page.get_by_role("button", name="Fold all", exact=True).click()
    page.locator("#frequency .values summary").click()
    printed = "".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages)
    printed = "".join(printed.split())
    assert printed.count("Makefunof") == 2, "a folded branch is printed"
    assert "decadefrequencyrank" in printed, "an opened table is printed"
    assert "decadeclustershare" not in printed
    page.set_viewport_size({"width": 700, "height": 1000})
    page.emulate_media(media="print")
    assert cut_off(page) == []
    assert page.locator("nav:visible, .take:visible").count() == 0


def test_it_reads_on_a_phone(browser, game):
    with reader(browser, **PHONE) as tab:
        page = drawn(tab, game)
        for summary in page.locator(".values summary, .take summary").all():
            summary.tap()
        assert cut_off(page) == []
        for image in page.locator("picture img").all():
            assert image.evaluate("image => image.width / image.naturalWidth") > 0.9, "its type keeps its size"
        senses = page.locator(".tree .sense:visible")
        before = senses.count()
        page.locator(".tree summary").first.tap(position={"x": 5, "y": 10})
        assert senses.count() < before


def test_it_reads_in_the_dark(browser, game):
    with reader(browser, color_scheme="dark") as tab:
        page = drawn(tab, game)
        assert brightness(page, "section", "backgroundColor") < 0.2
        assert min(brightness(page, text, "color") for text in ("h2", ".reading", "time", ".take a")) > 0.6
        shades = Image.open(io.BytesIO(page.locator("#frequency img").screenshot())).convert("L").histogram()
        assert sum(shades[:50]) > sum(shades) / 3
        assert sum(shades[180:]) > 100, "the chart's labels are light"


def test_a_sense_is_found_by_its_words_in_any_order_or_by_its_year(game, tab):
    page = drawn(tab, game)
    page.get_by_role("button", name="Fold all", exact=True).click()
    for wanted, sense in (("ANIMALS meat", "Meat › of wild animals"), ("1350", "Hunting › quarry")):
        page.get_by_label("Find a sense").fill(wanted)
        expect(page.locator(".found", has_text=sense)).to_be_visible()
        assert page.locator(".tree .sense:visible").count() < page.locator(".tree .sense").count() / 2


def test_awkward_words_stay_text(lexicon, odd, tab, tmp_path):
    page = page_of(lexicon, tab, MARKUP, odd, tmp_path)
    assert texts(page, "h1") == [MARKUP]
    assert page.title().startswith(MARKUP)
    assert {text.removesuffix(" n") for text in texts(page, ".tree .what")} == set(AWKWARD)
    nearest = lexicon.neighbours(MARKUP, 1890, dataset=odd)["word"]
    assert texts(page, "#neighbours td")[0] == ", ".join(nearest)
    assert MARKUP in svg_text(page.locator("#clusters img"))
    assert page.locator("u").count() == 0


def test_a_large_tree_starts_folded(lexicon, odd, tab, tmp_path):
    page = page_of(lexicon, tab, "many", odd, tmp_path)
    expect(page.locator("aside")).to_contain_text('report-vectors has no vectors for "many"')
    senses = page.locator(".tree .sense:visible")
    assert 1 < senses.count() < 100
    page.get_by_role("button", name="Unfold all").click()
    expect(senses).to_have_count(100)


def test_a_missing_decade_is_marked(lexicon, odd, tab, tmp_path):
    page = page_of(lexicon, tab, "null", odd, tmp_path)
    assert texts(page, "#neighbours tr")[1] == "1900 no vector"
    for chart in ("clusters", "change"):
        assert "no vector" in svg_text(page.locator(f"#{chart} img"))
    expect(page.locator("aside")).to_contain_text("no frequencies")


@pytest.mark.parametrize(("word", "count", "lack"), [("fleeting", 1, "in 1900 alone"), ("lone", 2, "no vectors")])
def test_a_page_has_what_the_data_allow(lexicon, odd, tmp_path, word, count, lack):
    answer = lexicon.report(word, tmp_path / "page.html", dataset=odd)
    assert len(answer) == count
    assert lack in " ".join(answer.notes)
    assert len(answer.datasets) == 1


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
        lexicon.report("mouse", table / "page.html", dataset=STARTER)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {old.name: "mine", table.name: "mine"}


def test_the_command_writes_the_page_and_lists_its_charts(shell, odd, tmp_path):
    file = tmp_path / "new folder" / "lone.html"
    rows = shell.json("report", "lone", "-o", file, *(f"--dataset={name}" for name in odd))
    assert [f"<h2>{row['chart']}</h2>" in file.read_text(encoding="utf-8") for row in rows] == [True, True]
