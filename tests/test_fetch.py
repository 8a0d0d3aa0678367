"""Fetching, from a mirror on loopback that these tests start. No other host is ever asked."""

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import sys

import pytest
from mirror import contents, serving, zipped
from samples import drifting_decades, write_histwords
from shell import Process

from lexgraph import cli
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.lexicon import Lexicon
from lexgraph.loaders.downloads import downloaded, folder_of
from lexgraph.loaders.sources import sources
from lexgraph.output.answer import Answer

VECTORS, SHEETS, NORMS, WIKTIONARY = (sources()[name] for name in ("ger-all", "hte-sheets", "norms", "wiktionary"))
ALL_ENGLISH = f"{WIKTIONARY.url}kaikki.org-dictionary-English.jsonl.gz"


@pytest.fixture(autouse=True)
def mirror(monkeypatch, tmp_path, home):
    with serving(monkeypatch, tmp_path / "cache") as server:
        yield server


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
    assert "Downloading part of ger-all_sgns.zip" in err
    assert out.startswith("name,")


def test_vectors_are_loaded_with_their_source_and_kept(lexicon, mirror, vectors, tmp_path):
    row = lexicon.fetch("ger-all", yes=True, name="fetched", decades="1890-1900", top=1)[0]
    assert (row["span"], row["licence"]) == ("1890–1900", VECTORS.terms)
    assert row["source"].startswith(f"{VECTORS.url}, through the mirror http://127.0.0.1")
    assert lexicon.cypher("MATCH (d:Dataset {name: 'fetched'}) RETURN d.top").rows[0][0] == 1
    assert lexicon.fetch("ger-all", yes=True, name="fetched")[0]["decades"] == 3
    mirror.asked.clear()
    assert lexicon.fetch("ger-all", yes=True, name="fetched", decades=1910)[0]["decades"] == 1
    assert not mirror.asked
    # Release 0.2.0 stored this, and replaces a dataset only if it is the same.
    origin = hashlib.sha256(b"fetch https://snap.stanford.edu/historical_embeddings/ger-all_sgns.zip").hexdigest()[:32]
    assert lexicon.cypher("MATCH (d:Dataset {name: 'fetched'}) RETURN d.origin").rows[0][0] == origin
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
@pytest.mark.parametrize("ranges", [True, False])
def test_a_bad_download_is_neither_kept_nor_loaded(lexicon, mirror, vectors, fault, message, ranges):
    mirror.ranges = ranges
    served = {"flipped": vectors[:300] + b"wrong" + vectors[305:], "page": b"<html>Log in</html>", "empty": b""}
    mirror.files = {} if fault == "missing" else {VECTORS.url: served.get(fault, vectors)}
    if fault.startswith("cut"):
        mirror.cut, mirror.gives_length = len(vectors) // 2, fault == "cut"
    if fault == "down":
        mirror.RequestHandlerClass = lambda *_: None
    with pytest.raises(LexgraphError, match=message):
        lexicon.fetch("ger-all", yes=True, name="never")
    kept = contents(folder_of(VECTORS))
    if ranges:
        assert not any(b"wrong" in piece for piece in kept.values())
    else:
        assert not kept
    assert "never" not in lexicon.datasets()["name"]


def test_a_spoilt_cache_and_a_killed_download_are_mended(mirror):
    source, mirror.files[SHEETS.url] = pinned(SHEETS, {}), zipped({"top/BNC Analysis/a.xlsx": b"a"})
    folder_of(source).mkdir(parents=True)
    for name in (source.file_name, f"{source.file_name}.part", "tmp1234"):
        (folder_of(source) / name).write_bytes(mirror.files[SHEETS.url][:-30])
    with downloaded(source):
        assert contents(folder_of(source)) == {source.file_name: mirror.files[SHEETS.url]}


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("reply", "piped", "options", "is_offered", "is_fetched"),
    [
        ("y\n", None, [], True, True),
        ("\n", None, [], True, False),
        ("", None, [], True, False),
        ("y\n", "stdin", [], False, False),
        ("y\n", "stdout", [], False, False),
        ("y\n", "stderr", [], False, False),
        ("y\n", None, ["--format", "csv"], False, False),
        ("y\n", None, ["--format", "JSON"], False, False),
    ],
)
def test_demo_offers_real_data_only_in_a_terminal(home, monkeypatch, reply, piped, options, is_offered, is_fetched):
    fetched = []
    loaded = Answer("The demo's tables", ("name",), [("starter-senses",), ("norms",)])
    monkeypatch.setattr(Lexicon, "demo", lambda _: loaded)
    monkeypatch.setattr(Lexicon, "fetch", lambda _, name, yes: fetched.append(name) or Answer("Loaded", (), ()))
    monkeypatch.setenv("LEXGRAPH_HOME", str(home))
    for name, text in (("stdin", reply), ("stdout", ""), ("stderr", "")):
        monkeypatch.setattr(sys, name, (io.StringIO if name == piped else Terminal)(text))
    with pytest.raises(SystemExit) as end:
        cli.run(["demo", *options])
    assert not end.value.code
    assert sys.stdout.getvalue().count("starter-senses") == 1
    assert (SHEETS.terms in sys.stderr.getvalue(), "[y/N]" in sys.stderr.getvalue()) == (is_offered, is_offered)
    assert fetched == (["hte-sheets"] if is_fetched else [])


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
