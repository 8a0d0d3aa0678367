"""`browser`, the real Neo4j Browser in Chromium, and py2neo."""

import json
import socket
import sys
from pathlib import Path
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from chromium_browser import Window, captions, window
from samples import drifting_decades, write_histwords
from shell import Shell

import lexgraph
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.clients import page_of

STARTER = ["starter-senses", "starter-vectors"]
HARD_IN_A_LINK = 'r&b#1+%41;"//</script>'


@pytest.fixture(scope="module")
def password(lexicon):
    return Path(lexicon.server_status()[0]["password_file"]).read_text().strip()


@pytest.fixture(scope="module")
def opened(lexicon, tmp_path_factory):
    return lexicon.browser("Face", open=False, output=tmp_path_factory.mktemp("imports"), dataset=STARTER)[0]


@pytest.fixture(scope="module")
def browser(opened, password):
    with window() as signed_in:
        signed_in.sign_in(opened["url"], password)
        yield signed_in


def stored(browser, key):
    return browser.page.evaluate("key => JSON.parse(localStorage.getItem(`neo4j.${key}`))", key)


def favourites(browser):
    return [favourite for favourite in stored(browser, "documents") if not favourite.get("isStatic")]


def follow(browser, url):
    browser.page.goto(url)
    browser.page.get_by_text("You are connected").first.wait_for()


def test_the_link_opens_on_a_few_dated_senses_and_no_outside_host_is_called(browser, lexicon):
    frame = browser.run()
    shown, links = captions(frame), lexicon.chain("face", dataset="starter-senses").links
    drawn = [link for link in links if link.parent][:7]
    senses = {sense for link in drawn for sense in (link.sense, link.parent)}
    assert len(set(shown)) == len(senses) < len(links)
    for sense in senses:
        mark = "★" if any(link.sense == sense and not link.parent for link in links) else ""
        assert any(caption.startswith(f"{mark}{sense.since}{sense.name[:3]}".replace(" ", "")) for caption in shown)
    assert browser.sent() == {"127.0.0.1"}


def test_doubtful_links_and_the_two_decades_are_labelled(browser, lexicon):
    follow(browser, lexicon.browser("game", query="chain", open=False, dataset=STARTER)[0]["url"])
    frame, links = browser.run(), lexicon.chain("game", dataset="starter-senses").links
    frame.locator("g.relationship text", has_text="?").first.wait_for()
    marks = frame.locator("g.relationship text").all_text_contents()
    assert sorted(marks) == sorted("?" if link.doubtful else "" for link in links if link.parent)

    follow(browser, lexicon.browser("awe", query="then-and-now", open=False, dataset=STARTER)[0]["url"])
    change = lexicon.change("awe", dataset="starter-vectors")[0]
    assert {f"awe{change['from']}", f"awe{change['to']}"} < set(captions(browser.run()))


def test_another_visit_doubles_no_favourite_and_keeps_the_users_changes(browser, lexicon):
    names = lexicon.ready_queries(dataset=STARTER)["name"]
    assert len(favourites(browser)) == len(names)
    # An open Browser would write its own state back.
    browser.page.goto(urljoin(browser.page.url, "assets/images/device-icons/manifest.json"))
    browser.page.evaluate(
        """() => {
          const [style, favourites] = ["grass", "documents"].map(key => JSON.parse(localStorage[`neo4j.${key}`]));
          style["node.Sense"].color = "#ffffff";
          favourites.find(({id}) => id === "lexgraph-chain").content = "// Chain\\nRETURN 1";
          favourites.push({id: "mine", content: "RETURN 2"});
          localStorage["neo4j.grass"] = JSON.stringify(style);
          localStorage["neo4j.documents"] = JSON.stringify(favourites);
        }"""
    )
    follow(browser, lexicon.browser("game", open=False, dataset=STARTER)[0]["url"])
    after = {favourite["id"]: favourite["content"] for favourite in favourites(browser)}
    assert len(after) == len(favourites(browser)) == len(names) + 1
    assert (after["lexgraph-chain"], after["mine"]) == ("// Chain\nRETURN 1", "RETURN 2")
    assert '"game" AS word' in after["lexgraph-steps"]
    assert stored(browser, "grass")["node.Sense"]["color"] == "#ffffff"


def test_the_policy_keeps_the_page_from_any_other_origin(browser):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        stopped = browser.page.evaluate(
            """url => new Promise(resolve => {
              const seen = event => event.blockedURI.startsWith(url) && resolve(event.effectiveDirective);
              document.addEventListener("securitypolicyviolation", seen);
              fetch(url, {signal: AbortSignal.timeout(5000)}).catch(() => setTimeout(resolve, 5000));
            })""",
            f"http://127.0.0.1:{listener.getsockname()[1]}",
        )
        assert stopped == "connect-src"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_the_files_import_by_hand_and_the_link_then_adds_no_copies(browser, opened, lexicon, password):
    titles = lexicon.ready_queries(dataset=STARTER)["title"]
    with browser.page.context.browser.new_context(viewport={"width": 1500, "height": 1000}) as context:
        fresh = Window(context)
        fresh.sign_in(f"{opened['browser']}?{urlsplit(opened['url']).query}", password)
        page = fresh.page
        fresh.drop(Path(opened["style"]))
        page.get_by_text("node.Usage").first.wait_for()
        fresh.drop(Path(opened["favourites"]))
        page.wait_for_function("() => localStorage['neo4j.documents'].includes('Most changed words')")
        follow(fresh, opened["url"])
        assert len(favourites(fresh)) == len(titles)
        page.get_by_test_id("navigationFavorites").click()
        page.get_by_text("lexgraph", exact=True).click()
        for title in titles:
            page.get_by_text(title, exact=True).wait_for()
        page.get_by_text("Neighbours", exact=True).click()
        frame = fresh.run()
        last = max(lexicon.neighbours("face", dataset="starter-vectors")["decade"])
        expected = lexicon.neighbours("face", last, dataset="starter-vectors")["word"]
        assert {f"{word}{last}" for word in ("face", *expected) if len(word) < 11} <= set(captions(frame))
        assert frame.locator("g.node circle.b-outline").first.get_attribute("fill") == "#b3ddf5"
        assert fresh.sent() == {"127.0.0.1"}


def test_what_cypher_prints_runs_when_pasted(browser, shell):
    script = shell("neighbours", "awe", "--decade", 1890, "--dataset", "starter-vectors", "--cypher")
    browser.paste(script)
    done = browser.run().locator('[title="Status: success"]')
    done.nth(script.count(";\n") - 1).wait_for()
    assert done.count() == script.count(";\n") > 1


def test_a_word_full_of_punctuation_reaches_the_editor(browser, lexicon, tmp_path):
    write_histwords(tmp_path / "vectors", drifting_decades([HARD_IN_A_LINK, "rock", "soul"]))
    lexicon.load_histwords(tmp_path / "vectors", name="browser-punctuation")
    try:
        answer = lexicon.browser(HARD_IN_A_LINK, open=False, output=tmp_path, dataset="browser-punctuation")
        follow(browser, answer[0]["url"])
        assert {"rock1910", "soul1910"} < set(captions(browser.run()))
    finally:
        lexicon.drop("browser-punctuation")


def test_with_no_display_it_prints_the_link_and_names_the_passwords_file(home, password):
    shell = Shell(home, DISPLAY="", WAYLAND_DISPLAY="", BROWSER="")
    quiet = [] if sys.platform == "linux" else ["--no-open"]
    result = shell.run("browser", "game", "--dataset", "starter-senses", *quiet)
    assert "cmd=edit" in result.stdout and "ssh -L" in result.stdout
    assert str(Path("server", "password")) in result.stdout
    assert password not in result.stdout + result.stderr
    assert shell.json("browser", "--no-open", "--show-password")[0]["password"] == password


def test_it_starts_the_users_web_browser_on_the_link(lexicon, monkeypatch, password):
    started = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", lambda url: not started.append(url))
    answer = lexicon.browser("awe", query="Rate", show_password=True, dataset=STARTER)
    assert started == answer["url"] and password not in started[0]
    assert parse_qs(urlsplit(started[0]).query)["arg"][0].startswith("// Rate of change")


def test_with_a_uri_it_finds_that_servers_browser(lexicon, password, tmp_path):
    own = lexicon.server_status()[0]
    shell = Shell(tmp_path, LEXGRAPH_PASSWORD=password)
    result = shell.run("browser", "--uri", own["uri"], "--no-open", "--format", "json")
    (row,) = json.loads(result.stdout)
    assert (row["browser"], row["password_file"]) == (own["browser"], None)
    assert row["url"].startswith(own["browser"] + "?")
    assert Path(row["favourites"]).parent == tmp_path / "browser"
    assert password not in result.stdout + result.stderr
    with lexgraph.open(uri=own["uri"], password=password) as other:
        answer = other.browser(open=False, at="http://localhost:8080/b/", output=tmp_path)
        assert answer[0]["url"].startswith("http://localhost:8080/b/?dbms=bolt")


def test_the_page_follows_the_servers_settings():
    plain = {"server.https.enabled": "false", "server.http.advertised_address": "localhost:8474"}
    assert page_of("bolt://db.example:7687", {}) == "http://db.example:7474/browser/"
    assert page_of("neo4j+s://db.example", {}) == "https://db.example:7473/browser/"
    assert page_of("bolt+ssc://db.example", plain) == "http://db.example:8474/browser/"
    with pytest.raises(LexgraphError, match="--at"):
        page_of("bolt://db.example", {**plain, "server.http.enabled": "false"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"word": "gamme"}, 'Did you mean "game"'),
        ({"word": "dread"}, "has no senses in starter-senses"),
        ({"query": "chian"}, "Choose from: first-steps, chain, steps"),
        ({"at": "localhost:7474"}, "a web address"),
        ({"at": "http://neo4j:secret@localhost/"}, "no user in it"),
    ],
)
def test_a_slip_is_named_and_nothing_is_written(lexicon, tmp_path, options, message):
    with pytest.raises(LexgraphError, match=message):
        lexicon.browser(**options, open=False, output=tmp_path, dataset=STARTER)
    assert not list(tmp_path.iterdir())


def test_a_word_that_has_only_vectors_opens_on_its_neighbours(lexicon):
    assert lexicon.browser("terror", open=False, dataset="starter-vectors")["query"] == ["neighbours"]
    with pytest.raises(NotFoundError, match="has no dated senses"):
        lexicon.browser("terror", query="chain", open=False, dataset="starter-vectors")


def test_py2neo_is_connected(lexicon, password):
    routed = lexicon.server_status()[0]["uri"].replace("bolt", "neo4j")
    with lexgraph.open(uri=routed, password=password) as other:
        for graph in (lexicon.py2neo(), other.py2neo()):
            senses = graph.nodes.match("Sense", word="game", dataset="starter-senses")
            assert {node["name"] for node in senses} == set(lexicon.senses("game", dataset=STARTER)["sense"])
            graph.service.connector.close()


def test_py2neo_without_the_extra_says_how_to_get_it(lexicon, monkeypatch):
    monkeypatch.setitem(sys.modules, "py2neo", None)
    with pytest.raises(LexgraphError, match=r"pip install .*\[py2neo\]"):
        lexicon.py2neo()
