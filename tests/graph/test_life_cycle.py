"""A graph's life: its first start, loads and drops, both routes, backups and restores."""

import os
import socket
import stat
import subprocess
from pathlib import Path

import psutil
import pytest
from contents import contents
from samples import drifting_decades, write_histwords, write_small_set, write_table
from shell import Shell

import lexgraph
from lexgraph import InputError, LexgraphError, NotFoundError
from lexgraph.graph.schema import FORMAT
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import ALL_DECADES
from lexgraph.model.spaces import Space
from lexgraph.starter import arrays
from lexgraph.topics import loading

ANCIENT = """
CREATE (n:Ancient {on: date('-0500-01-01'), at: [datetime('-0043-03-15T12:00+01:00')], text: 'kept'})
CREATE (n)-[:UNTIL {then: localdatetime('+12000-01-01T00:00'), sure: true}]->(n)"""
ANCIENT_AS_TEXT = """
MATCH (n:Ancient)-[r]->()
RETURN n.text, r.sure, [value IN [n.on, n.at[0], r.then] | [toString(value), valueType(value)]]"""


def defaults(lexicon):
    return [row["name"] for row in lexicon.datasets() if row["default"]]


def test_two_commands_start_one_server_and_find_it_empty(first_commands):
    status, messages = first_commands
    assert status == "stopped"
    assert all("lexgraph demo" in message and "lexgraph load hte" in message for message in messages)
    assert "".join(messages).count("Starting lexgraph's Neo4j") == 1


def test_the_server_is_private(own):
    status = own.server_status()[0]
    server, password_file = psutil.Process(status["pid"]), Path(status["password_file"])
    sockets = server.net_connections()
    assert sockets
    assert {end.ip.removeprefix("::ffff:") for s in sockets for end in (s.laddr, s.raddr) if end} == {"127.0.0.1"}
    assert password_file.read_text().strip() not in " ".join([*server.cmdline(), *server.environ().values()])
    assert os.name == "nt" or stat.S_IMODE(password_file.stat().st_mode) == 0o600
    for password in (None, "a wrong one"):
        with (
            lexgraph.open(uri=status["uri"], password=password) as stranger,
            pytest.raises(LexgraphError, match="LEXGRAPH_PASSWORD"),
        ):
            stranger.datasets()


def test_an_unreachable_server(tmp_path):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{unanswered.getsockname()[1]}"
        assert f"Cannot reach Neo4j at {uri}" in Shell(tmp_path).fails("chain", "game", "--uri", uri)
    assert "not a Neo4j address" in Shell(tmp_path).fails("--uri", "http://localhost", "datasets")


def test_it_writes_nothing_where_its_labels_are_taken(guest, files):
    guest.cypher("CREATE (:Word {name: 'theirs'})", write=True)
    before = contents(guest)
    with pytest.raises(LexgraphError, match="already uses the label Word"):
        guest.load_hte(files[0])
    assert contents(guest) == before


def test_on_a_shared_server_it_changes_only_its_own(guest, files):
    guest.cypher(
        "CREATE (:Book {name: 'loom', edition: 1, dataset: 'senses'})-[:SIMILAR]->(:Book {edition: 2})", write=True
    )
    theirs = [row for row in contents(guest) if "lexgraph_" not in row]
    guest.load_hte(files[0]), guest.load_histwords(files[1])
    assert guest.chain("loom")["first"] == [1450, 1500]
    guest.drop("senses"), guest.drop("VECTORS")
    assert [row for row in contents(guest) if "lexgraph_" not in row] == theirs


@pytest.fixture
def small_starter(monkeypatch):
    """The starter's vectors for twenty words, which load at once."""
    read_space = arrays.read_space

    def few(year):
        space = read_space(year)
        return Space(year, space.words[:20], space.vectors[:20])

    monkeypatch.setattr(arrays, "read_space", few)


@pytest.mark.parametrize("starter_first", [True, False])
def test_a_users_vectors_take_precedence_over_the_starters(own, files, small_starter, starter_first):
    if starter_first:
        own.load_starter()
    own.load_histwords(files[1])
    own.load_starter()
    assert defaults(own) == ["starter-senses", "vectors"]
    own.load_histwords(files[1], name="second")
    own.drop("vectors")
    assert defaults(own) == ["second", "starter-senses"]


def test_the_demo_keeps_an_earlier_releases_starter_and_says_how_to_replace_it(own, tmp_path, small_starter):
    old = Dataset("starter-vectors", "vectors", "two dictionaries", illustrative=True, origin="starter")
    folder = write_histwords(tmp_path, drifting_decades(["awe", "dread", "joy"], (1890, 1990)))
    loading.write_histwords(own._graph, folder, old, ALL_DECADES)
    demo = own.demo()
    assert demo["span"] == [None, "1890–1990"]
    assert set(demo.more[1]["word"]) == {"dread", "joy"}
    assert "`lexgraph drop starter-vectors` and then `lexgraph demo`" in demo.notes[-1]
    own.drop("starter-vectors")
    assert own.load_starter()["span"] == [None, "1770–1929"]


def test_the_first_real_dataset_takes_over_until_use(own, files, small_starter):
    own.load_starter()
    own.load_hte(files[0])
    own.load_hte(files[0], name="second")
    assert defaults(own) == ["senses", "starter-vectors"]
    with pytest.raises(NotFoundError, match="add --dataset starter-senses"):
        own.chain("game")
    own.use("second")
    own.load_hte(files[0])
    assert defaults(own) == ["second", "starter-vectors"]
    own.drop("second"), own.drop("starter-vectors")
    assert defaults(own) == ["senses"]
    with pytest.raises(LexgraphError, match="is a dataset of senses"):
        own.load_histwords(files[1], name="senses")


def test_a_reload_gives_the_same_graph_and_a_bad_one_changes_nothing(own, filled, files, tmp_path):
    before = contents(own)
    own.load_histwords(files[1]), own.load_hte(files[0])
    with pytest.raises(InputError, match="row 3"):
        own.load_hte(
            write_table(tmp_path / "senses.csv", [("a", "01 n", "1500", ""), ("b", "01 n", "?", "")]), force=True
        )
    assert contents(own) == before


def test_the_bulk_route_gives_the_same_graph_and_loses_nothing(own, filled, files, tmp_path):
    own.cypher("CREATE FULLTEXT INDEX my_notes FOR (n:Note) ON EACH [n.text]", write=True)
    own.cypher("CREATE CONSTRAINT my_names FOR (n:Note) REQUIRE n.name IS UNIQUE", write=True)
    own.cypher("CREATE USER colleague IF NOT EXISTS SET PASSWORD 'a-long-password'", write=True)
    own.cypher("CALL db.awaitIndexes()")
    own.load_histwords(files[1], name="kept")
    own.cypher(ANCIENT, write=True)
    ancient = own.cypher(ANCIENT_AS_TEXT).rows
    assert "toString" in own.cypher("MATCH (:Ancient)-[r]->() RETURN r")[0]["r"]["properties"]["then"]
    own.cypher("MATCH (n:Ancient) DETACH DELETE n", write=True)
    before, uri = contents(own), own.server_status()[0]["uri"]
    own.cypher(ANCIENT, write=True)
    own.load_histwords(write_small_set(tmp_path, seed=1)[1], force=True)
    own.load_histwords(files[1], route="bulk", force=True)
    # What the importer wrote matches the load's checksums.
    own.load_histwords(files[1])
    assert own.cypher(ANCIENT_AS_TEXT).rows == ancient
    own.cypher("MATCH (n:Ancient) DETACH DELETE n", write=True)
    assert contents(own) == before
    assert "colleague" in own.cypher("SHOW USERS")["user"]
    assert own.server_status()[0]["uri"] == uri


def test_a_newer_format_is_refused_untouched(own, filled, guest, files):
    before = contents(own)
    guest.cypher("MATCH (f:Lexgraph {name: 'format'}) SET f.version = $newer", {"newer": FORMAT + 1}, write=True)
    for attempt in (own.datasets, lambda: own.load_hte(files[0]), lambda: own.cypher("CREATE (:Note)", write=True)):
        with pytest.raises(LexgraphError, match=rf"format {FORMAT + 1}.*Upgrade"):
            attempt()
    own._graph.write("MATCH (f:Lexgraph {name: 'format'}) SET f.version = $own", own=FORMAT)
    assert contents(own) == before


@pytest.fixture
def as_on_windows_and_macos(monkeypatch):
    """No signal stops a process gently, and other programs cannot be inspected. Gives all the arguments of Java."""
    arguments, popen = [], subprocess.Popen

    def recording(command, **options):
        if "cwd" in options:
            files = [options["cwd"] / part[1:] for part in command if part.startswith("@")]
            arguments.extend([*command[1:], *(file.read_text(encoding="utf-8") for file in files)])
        return popen(command, **options)

    def denied_for_others(process, cmdline=psutil.Process.cmdline):
        if "java" not in "".join(cmdline(process)[:1]):
            raise (OSError, SystemError)[process.pid % 2]
        return cmdline(process)

    monkeypatch.setattr(subprocess, "Popen", recording)
    monkeypatch.setattr(psutil.Process, "terminate", psutil.Process.kill)
    monkeypatch.setattr(psutil.Process, "cmdline", denied_for_others)
    return arguments


def test_backup_and_restore(own, filled, tmp_path, as_on_windows_and_macos):
    before, file = contents(own), tmp_path / "my graph.dump"
    own.backup(file)
    arguments = as_on_windows_and_macos
    assert any("dump" in text for text in arguments) and any("Launcher" in text for text in arguments)
    assert [text for text in arguments if not text.isascii()] == []
    with pytest.raises(LexgraphError, match="exists"):
        own.backup(file)
    own.cypher("MATCH (n:Note) DETACH DELETE n", write=True)
    changed = contents(own)
    with pytest.raises(LexgraphError, match="not empty"):
        own.restore(file)
    (tmp_path / "torn.dump").write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    with pytest.raises(InputError, match="not a whole backup"):
        own.restore(tmp_path / "torn.dump", force=True)
    assert contents(own) == changed
    own.restore(file, force=True)
    assert contents(own) == before


def test_a_taken_port_and_a_process_id_that_is_now_another_programs(own, filled, own_home):
    old = own.server_status()[0]
    state = next(own_home.glob("server/store-*/running.json"))
    stale = state.read_text().replace(str(old["pid"]), str(os.getpid()), 1)
    own.server_stop()
    state.write_text(stale)
    assert own.server_status()[0]["status"] == "stopped"
    with socket.create_server(("127.0.0.1", int(old["uri"].rpartition(":")[2]))):
        assert len(own.senses("loom")) == 2
    assert own.server_status()[0]["uri"] != old["uri"]


@pytest.mark.ordeal
def test_a_backup_of_someone_elses_server(own, filled, guest, tmp_path):
    before = contents(own)
    guest.backup(tmp_path / "remote.dump")
    own.drop("senses")
    own.restore(tmp_path / "remote.dump", force=True)
    assert contents(own) == before
