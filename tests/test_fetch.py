"""Fetching, from a mirror on loopback that these tests start. No other host is ever asked."""

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from samples import drifting_decades, write_histwords
from shell import Process

from lexgraph import places
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.loaders.downloads import downloaded, folder_of
from lexgraph.loaders.sources import sources

VECTORS, SHEETS, NORMS, WIKTIONARY = (sources()[name] for name in ("ger-all", "hte-sheets", "norms", "wiktionary"))
ALL_ENGLISH = f"{WIKTIONARY.url}kaikki.org-dictionary-English.jsonl.gz"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = "https:/" + unquote(self.path)
        self.server.asked.append(url)
        if url not in self.server.files:
            return self.send_error(404)
        content = self.server.files[url]
        self.send_response(200)
        if self.server.gives_length:
            self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return self.wfile.write(content[: self.server.cut])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def mirror(monkeypatch, tmp_path, home):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.cut, server.gives_length = {}, [], None, True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        # A load may run Neo4j's importer, whose jars must not be downloaded again.
        (tmp_path / "cache").mkdir()
        for jars in places.cache().glob("neo4j-*"):
            (tmp_path / "cache" / jars.name).symlink_to(jars)
        monkeypatch.setenv("LEXGRAPH_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("LEXGRAPH_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def contents(folder, prefix=""):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {prefix + file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def pinned(source, files):
    return source._replace(checksums={name: hashlib.sha256(data).hexdigest() for name, data in files.items()})


@pytest.fixture
def vectors(mirror, tmp_path):
    folder = write_histwords(tmp_path / "made", drifting_decades(["Angst", "Größe", "Mut", "null"]))
    mirror.files[VECTORS.url] = zipped(contents(folder))
    return mirror.files[VECTORS.url]


def test_no_name_lists_the_sources(shell, mirror):
    assert [row["name"] for row in shell.json("fetch")] == list(sources())
    assert not mirror.asked


@pytest.mark.usefixtures("vectors")
def test_it_shows_the_terms_and_fetches_only_on_a_yes(home, mirror):
    def reply(text):
        arguments = ("fetch", "ger-all", "--name", "fetched-cli", "--decades", "1890,1910", "--top", 2)
        process = Process(home).start(*arguments, "--format", "csv", stdin=subprocess.PIPE)
        return *process.communicate(text, timeout=120), process.returncode

    for refusal in ("", "n\n"):
        out, err, code = reply(refusal)
        assert (out, code, mirror.asked) == ("", 1, [])
        assert all(part in err for part in (VECTORS.url, VECTORS.size, VECTORS.terms, "--yes"))
    out, err, code = reply("y\n")
    assert code == 0, err
    assert "Downloading ger-all_sgns.zip" in err
    assert out.startswith("name,")


def test_vectors_are_loaded_with_their_source_and_kept(lexicon, mirror, vectors, tmp_path):
    row = lexicon.fetch("ger-all", yes=True, name="fetched", decades="1890-1900", top=1)[0]
    assert (row["span"], row["licence"]) == ("1890–1900", VECTORS.terms)
    assert row["source"].startswith(f"{VECTORS.url}, through the mirror http://127.0.0.1")
    assert lexicon.cypher("MATCH (d:Dataset {name: 'fetched'}) RETURN d.top").rows[0][0] == 1
    assert lexicon.fetch("ger-all", yes=True, name="fetched")[0]["decades"] == 3
    assert mirror.asked == [VECTORS.url]
    assert lexicon.load_histwords(tmp_path / "made", name="fetched", force=True)[0]["source"] == "made"


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("cut", "cut off"),
        ("cut, with no length", "no sound zip"),
        ("flipped", "Bad CRC"),
        ("page", "no sound zip"),
        ("empty", "no sound zip"),
        ("missing", "404"),
        ("down", "connection failed"),
    ],
)
def test_a_bad_download_leaves_nothing(lexicon, mirror, vectors, fault, message):
    served = {"flipped": vectors[:300] + b"wrong" + vectors[305:], "page": b"<html>Log in</html>", "empty": b""}
    mirror.files = {} if fault == "missing" else {VECTORS.url: served.get(fault, vectors)}
    if fault.startswith("cut"):
        mirror.cut, mirror.gives_length = len(vectors) // 2, fault == "cut"
    if fault == "down":
        mirror.RequestHandlerClass = lambda *_: None
    with pytest.raises(LexgraphError, match=message):
        lexicon.fetch("ger-all", yes=True, name="never")
    assert not contents(folder_of(VECTORS))
    assert "never" not in lexicon.datasets()["name"]


def test_a_spoilt_cache_and_a_killed_download_are_mended(vectors):
    with downloaded(VECTORS) as file:
        file.write_bytes(vectors[:-30])
        file.with_name("tmp1234").write_bytes(vectors[:100])
    with downloaded(VECTORS):
        assert contents(folder_of(VECTORS)) == {"ger-all_sgns.zip": vectors}


def test_a_mirrors_file_never_passes_for_the_sources(monkeypatch):
    mirrored = folder_of(VECTORS)
    monkeypatch.delenv("LEXGRAPH_MIRROR")
    assert folder_of(VECTORS) != mirrored


def test_only_the_sheets_are_unpacked_and_pinned_ones_must_match(mirror):
    source = pinned(SHEETS, {"BNC Analysis/a.xlsx": b"a"})
    others = {"top/BNC Analysis/b.xlsx": b"b", "top/BNC Analysis/run.py": b"", "top/Other/c.xlsx": b"c"}
    for changed, message in (({}, "lacks"), ({"top/BNC Analysis/a.xlsx": b"z"}, "does not match")):
        mirror.files[SHEETS.url] = zipped(others | changed)
        with pytest.raises(LexgraphError, match=message), downloaded(source):
            pass
    mirror.files[SHEETS.url] = zipped(others | {"top/BNC Analysis/a.xlsx": b"a"})
    with downloaded(source) as folder:
        assert contents(folder) == {"a.xlsx": b"a", "b.xlsx": b"b"}


def test_single_files_are_pinned_and_only_the_wanting_come_again(mirror):
    files = {"1975_birds": b"robin 1", "french/ratings": b"2"}
    source = pinned(NORMS, files | {"AoA_all.xlsx": b"optional"})
    mirror.files = {NORMS.url + "1975_birds": b"robin 1", NORMS.url + "french/ratings": b"3"}
    with pytest.raises(LexgraphError, match="french/ratings: it does not match"), downloaded(source):
        pass
    mirror.files = {NORMS.url + "french/ratings": b"2"}
    with downloaded(source) as folder:
        assert contents(folder) == files


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("english", {}, "eng-all"),
        ("norms", {"top": 5}, "are for vectors"),
        ("ger-all", {"top": 101}, "--top"),
        ("ger-all", {"decades": "late"}, "no choice of decades"),
        ("ger-all", {"name": " "}, "cannot name"),
    ],
)
def test_a_slip_is_caught_before_the_download(lexicon, mirror, source, options, message):
    with pytest.raises(LexgraphError, match=message):
        lexicon.fetch(source, yes=True, **options)
    assert not mirror.asked


def test_a_password_in_the_mirrors_address_is_refused_unshown(lexicon, mirror, monkeypatch):
    monkeypatch.setenv("LEXGRAPH_MIRROR", f"http://me:secret@127.0.0.1:{mirror.server_port}")
    with pytest.raises(LexgraphError, match="netrc") as refusal:
        lexicon.fetch("norms", yes=True)
    assert "secret" not in str(refusal.value)


def test_the_real_files_match_their_pins_and_load(lexicon, mirror, reference):
    mirror.files = contents(reference / "norms", NORMS.url)
    mirror.files[SHEETS.url] = zipped(contents(reference / "hte-sample", "algorithmlexicon/BNC Analysis/"))
    for source, column, least in ((SHEETS, "senses", 19_819), (NORMS, "words", 300)):
        row = lexicon.fetch(source.name, yes=True, name="fetched-real")[0]
        assert row[column] >= least
        assert (row["kind"], row["licence"]) == (source.kind, source.terms)
        lexicon.drop("fetched-real", force=True)


def entry(word, tags=()):
    sense = {"glosses": [f"What {word} means."], "tags": tags, "attestations": [{"date": "from 14th c."}]}
    return json.dumps({"word": word, "pos": "noun", "lang_code": "en", "senses": [sense]}).encode() + b"\n"


@pytest.fixture
def wiktionary(mirror):
    paths = {"a": "a/a/a", "march": "m/ma/march", "March": "M/Ma/March", "../a b": "_/_d/_dot__dot__slash_a b"}
    mirror.files = {f"{WIKTIONARY.url}meaning/{path}.jsonl": entry(word) for word, path in paths.items()}
    mirror.files[f"{WIKTIONARY.url}meaning/l/lo/looms.jsonl"] = entry("looms", ["form-of"])
    mirror.files[ALL_ENGLISH] = gzip.compress(b"".join(map(entry, [*paths, "loom"])))


@pytest.mark.usefixtures("wiktionary")
def test_wiktionarys_words_add_up_and_then_give_way_to_all(lexicon, shell, mirror):
    def fetch(*words):
        return lexicon.fetch("wiktionary", *words, yes=True, name="fetched-words")

    first = fetch("A", "march", "zzz", "looms")
    assert (first[0]["words"], first[0]["licence"]) == (2, WIKTIONARY.terms)
    assert [note.rpartition(" ")[2] for note in first.notes[:2]] == ['"zzz".', '"looms".']
    shutil.rmtree(folder_of(WIKTIONARY))
    assert shell.json("fetch", "wiktionary", "March", "../a b", "a", "-y", "--name", "fetched-words")[0]["senses"] == 4
    with pytest.raises(NotFoundError, match=r'"zzz".*unchanged'):
        fetch("zzz")
    shutil.rmtree(folder_of(WIKTIONARY))
    del mirror.files[f"{WIKTIONARY.url}meaning/M/Ma/March.jsonl"]
    with pytest.raises(LexgraphError, match=r'no longer has.*"March"'):
        fetch("a")
    assert fetch()[0]["words"] == 5
    with pytest.raises(LexgraphError, match="all of English already"):
        fetch("a")
    assert "Wiktionary contributors" in lexicon.senses("loom", dataset="fetched-words").citation
    lexicon.drop("fetched-words")


@pytest.mark.usefixtures("wiktionary")
@pytest.mark.parametrize("words", [(), ("a",)])
@pytest.mark.parametrize("fault", ["page", "cut"])
def test_a_bad_download_of_wiktionary_leaves_nothing(lexicon, mirror, words, fault):
    if fault == "page":
        mirror.files = dict.fromkeys(mirror.files, b"<html>Log in</html>")
    else:
        mirror.cut, mirror.gives_length = 60, False
    with pytest.raises(LexgraphError, match="not wiktextract's JSON Lines"):
        lexicon.fetch("wiktionary", *words, yes=True, name="never")
    assert not contents(folder_of(WIKTIONARY))


@pytest.mark.parametrize(
    ("arguments", "message"), [(("norms", "robin"), "by the word"), (("wiktionary", " "), "empty")]
)
def test_wrong_words_are_caught_before_the_download(lexicon, mirror, arguments, message):
    with pytest.raises(LexgraphError, match=message):
        lexicon.fetch(*arguments, yes=True)
    assert not mirror.asked
