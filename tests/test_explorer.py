"""The explorer's site: a reader's way through it in Chromium, and what its server refuses."""

import csv
import http.client
import io
import signal
import socket
import sys
from functools import partial
from urllib.parse import urlsplit

import lxml.html
import psutil
import pytest
from invented_corpus import write_corpus
from pages import PHONE, cut_off, drawn, follow, reader, save, texts
from playwright.sync_api import expect
from samples import write_table
from shell import Process

from lexgraph import LexgraphError, NotFoundError

STARTER = "dataset=starter-senses&dataset=starter-vectors"
TALES = "dataset=starter-senses&dataset=explorer-tales"


@pytest.fixture(scope="module")
def site(lexicon, tmp_path_factory):
    """The site's address. Its graph has a corpus and a dictionary beside the starter."""
    folder = tmp_path_factory.mktemp("explorer")
    write_corpus(folder / "tales")
    lexicon.load_corpus(folder / "tales", name="explorer-tales", periods="1850s,1900s", min_count=5, dimensions=20)
    rows = [("meat", "Food.", "8th–17th c."), ("meat", "Flesh as food.", "from 14th c."), ("meat", "Gist.", "")]
    table = write_table(
        folder / "words.csv", [*rows, ("zarf", "A holder for a cup.", "")], ("word", "definition", "date")
    )
    lexicon.load_dictionary(table, name="explorer-words")
    running = lexicon.explore(port=0, open=False)
    yield running[0]["url"].rstrip("/")
    running.stop()
    for name in ("explorer-tales", "explorer-words"):
        lexicon.drop(name)


def get(site, path, method="GET", **headers):
    connection = http.client.HTTPConnection(urlsplit(site).netloc)
    connection.request(method, path, headers=headers)
    with connection.getresponse() as response:
        response.text = response.read().decode()
    connection.close()
    return response


def search(page, text):
    page.get_by_label("Search", exact=True).fill(text)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    return drawn(page)


def go_from_a_search_to_a_neighbour_a_sentence_and_a_concept(page, word):
    page.get_by_label("Search", exact=True).press_sequentially(word[:-1])
    follow(page, page.locator(".suggestions").get_by_role("link", name=word, exact=True))
    assert texts(page, "h1") == [word]
    bookmark, link = page.url, page.locator("#neighbours td a").first
    neighbour = link.text_content()
    assert texts(follow(page, link), "h1") == [neighbour]
    follow(page, page.locator("#neighbours th a").last)
    assert {text.lower() for text in texts(page, ".uses mark")} == {neighbour}
    page.go_back()
    page.go_back()
    assert (drawn(page).url, texts(page, "h1")) == (bookmark, [word])
    link = page.locator(".tree .what a").first
    concept = link.text_content()
    assert texts(follow(page, link), "h1") == [concept]
    assert word in texts(page, "#words td:first-child a")


def test_a_reader_goes_from_a_search_to_a_neighbour_a_sentence_and_a_concept(lexicon, site, tab, tmp_path):
    rows = [("station", "03.01 n", "1600–", "Social rank"), ("station", "03.02 n", "1830–", "Stop for trains")]
    lexicon.load_hte(write_table(tmp_path / "senses.csv", rows), name="explorer-senses")
    page = drawn(tab, f"{site}/?dataset=explorer-senses&dataset=explorer-tales")
    go_from_a_search_to_a_neighbour_a_sentence_and_a_concept(page, "station")


def test_so_on_real_data(lexicon, site, tab, hte_sample, reference):
    corpus = lexicon.load_corpus(reference / "sotu.zip", name="explorer-sotu", top=10)[0]["name"]
    page = drawn(tab, f"{site}/?dataset={hte_sample}&dataset={corpus}")
    go_from_a_search_to_a_neighbour_a_sentence_and_a_concept(page, "force")
    lexicon.drop(corpus)


def test_a_search_finds_a_word_a_concept_a_spelling_and_another_dataset(site, tab):
    page = drawn(tab, f"{site}/?{STARTER}")
    assert texts(search(page, "Mouse"), "h1") == ["mouse"]
    assert "Did you mean mouse?" in texts(search(page, "mousse"), "header")[0]
    assert "Contest with rules" in texts(search(page, "rules contest"), "#headings a")
    follow(page, search(page, "meat").get_by_role("link", name="explorer-words"))
    assert texts(page, ".tree .what") == ["Food.", "Flesh as food."]
    assert texts(page, ".undated li") == ["Gist."]
    search(drawn(page, f"{site}/?{STARTER}"), "zarf")
    assert texts(follow(page, page.get_by_role("link", name="explorer-words")), "h1") == ["zarf"]


def test_a_collocate_opens_its_sentences_which_are_paged_and_saved_whole(lexicon, site, tab):
    page = drawn(tab, f"{site}/word?word=station&{TALES}")
    assert page.locator("#change blockquote").count() == 2
    link = page.locator("#collocates tr").last.locator("td a").first
    near = link.text_content()
    expected = lexicon.concordance("station", 1900, near=near, dataset="explorer-tales")
    assert texts(follow(page, link), ".uses time") == [str(year) for year in expected["year"][:25]]
    follow(page, page.get_by_role("link", name="Next"))
    assert texts(page, ".uses time") == [str(year) for year in expected["year"][25:50]]
    name, table = save(page, "sentences", "CSV")
    assert (name, len(list(csv.DictReader(io.StringIO(table))))) == ("station-1900-sentences.csv", expected.total)


def test_a_corpus_stays_text(site, tab):
    page = drawn(tab, f"{site}/sentences?word=stationer&{TALES}")
    assert "[bold]nor[/bold] a <b stationer at" in texts(page, ".uses p")[0]


def test_the_choice_of_data_holds_from_page_to_page(lexicon, site, tab):
    page = drawn(tab, f"{site}/changed?{STARTER}")
    assert texts(page, ".ranking b") == lexicon.change(dataset="starter-vectors")["word"][:50]
    page.locator(".datasets summary").click()
    page.get_by_label("Usage").select_option("explorer-tales")
    follow(page, page.get_by_role("button", name="Use these"))
    follow(page, page.locator(".ranking b").get_by_role("link", name="station", exact=True))
    assert texts(page, "h1") == ["station"]
    expect(page.locator("footer")).to_contain_text("explorer-tales")


def test_a_users_link_shows_as_theirs(lexicon, site):
    lexicon.link("meat", "flesh", cut=True, note="<u>Mine</u>", dataset="explorer-words")
    page = lxml.html.fromstring(get(site, "/word?word=meat&dataset=explorer-words").text)
    lexicon.link("meat", "flesh", reset=True, dataset="explorer-words")
    assert [each.text for each in page.find_class("yours")] == ["cut by you: <u>Mine</u>"]


VIEWS = [
    f"/word?word=station&{TALES}",
    f"/sentences?word=station&typical=1&{TALES}",
    f"/concept?code=03&{STARTER}",
    f"/flows?depth=1&{STARTER}",
    f"/changed?{TALES}",
    f"/compare?word=awe&other=fear&{STARTER}",
]


@pytest.mark.parametrize("path", VIEWS, ids=lambda path: path[1:].partition("?")[0])
def test_a_view_fits_a_phone_and_gives_its_files_cypher_and_command(browser, site, path):
    with reader(browser, **PHONE) as tab:
        page = drawn(tab, site + path)
        assert cut_off(page) == []
        assert page.locator(".refusal").count() == 0
        assert all(text.startswith("lexgraph ") for text in texts(page, ".command pre"))
        assert all("MATCH" in text for text in texts(page, ".cypher pre"))
        for suffix, mark in (("csv", ",dataset"), ("svg", "<svg"), ("gexf", "<gexf")):
            file = get(site, page.locator(f"a[download$='.{suffix}']").first.get_attribute("href"))
            assert file.status == 200
            assert mark in file.text


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/word?word=zarf&dataset=explorer-words", 200, "With no date"),
        ("/concept?dataset=explorer-words", 400, "is a dictionary"),
        (f"/concept?code=09.09&{STARTER}", 404, "has no concept"),
        (f"/sentences?word=awe&{STARTER}", 200, "no texts"),
        ("/?dataset=%3Cu%3E", 404, "&lt;u&gt;"),
        ("/changed?start=soon", 400, "whole number"),
        (f"/section/ranking.html?page=0&{STARTER}", 400, "1 or more"),
        ("/search?text=" + "a" * 501, 400, "at most 500"),
        ("/nowhere", 404, "no such page"),
        (f"/section/turnover.svg?word=awe&{STARTER}", 404, "no such file"),
    ],
)
def test_what_cannot_be_shown_is_explained(site, path, status, words):
    response = get(site, path)
    assert (response.status, words in response.text) == (status, True)


def test_it_only_reads_and_only_for_this_machine(site):
    port = urlsplit(site).port
    listening = [each.laddr.ip for each in psutil.Process().net_connections() if each.laddr.port == port]
    assert set(listening) == {"127.0.0.1"}
    assert get(site, "/", Host=f"localhost:{port}").status == 200
    foreign = get(site, f"/word?word=awe&{STARTER}", Host=f"elsewhere.example:{port}")
    assert (foreign.status, "awe" in foreign.text) == (400, False)
    assert get(site, "/word", "POST").status == 405
    assert get(site, "/").getheader("Cross-Origin-Resource-Policy") == "same-origin"


def test_a_taken_port_or_an_unknown_word_is_refused_and_a_stop_frees_the_port(lexicon):
    with pytest.raises(NotFoundError, match="Did you mean"):
        lexicon.explore("gamme", port=0, open=False, dataset="starter-senses")
    running = lexicon.explore(port=0, open=False)
    port = urlsplit(running[0]["url"]).port
    with pytest.raises(LexgraphError, match=f"Cannot listen on port {port}"):
        lexicon.explore(port=port, open=False)
    running.stop()
    socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_serves_until_it_is_interrupted(home):
    # A shell's background job ignores SIGINT, and so would its children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    arguments = ("explore", "game", "--no-open", "--port", 0, "--dataset", "starter-senses")
    process = Process(home).start(*arguments, preexec_fn=heed)
    try:
        url = urlsplit(process.stderr.readline().split()[-1])
        assert "<h1>game</h1>" in get(url.geturl(), f"{url.path}?{url.query}").text
        process.send_signal(signal.SIGINT)
        assert "stopped" in process.communicate(timeout=60)[0]
        assert process.returncode == 0
    finally:
        process.kill()
