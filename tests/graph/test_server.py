"""The server through mishaps: odd values, a moved home, a lost password, a killed load and a poor network."""

import contextlib
import logging
import socket
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest
from shell import Process

import lexgraph
from lexgraph import LexgraphError
from lexgraph.graph import lock


def sign_in(lexicon):
    status = lexicon.server_status()[0]
    return {"uri": status["uri"], "password": Path(status["password_file"]).read_text().strip()}


def test_a_value_that_python_lacks_leaves_the_server_alone(lexicon):
    pid = lexicon.server_status()[0]["pid"]
    with pytest.raises(LexgraphError, match=r"before the year 1.*toString"):
        lexicon.cypher("RETURN date('-0500-01-01')")
    assert lexicon.cypher("RETURN toString(date('-0500-01-01')) AS day")["day"] == ["-0500-01-01"]
    assert lexicon.server_status()[0]["pid"] == pid


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not move a folder that is in use")
def test_a_home_that_is_moved_or_loses_its_password(own, filled, own_home):
    own.cypher("CREATE USER colleague IF NOT EXISTS SET PASSWORD 'a-long-password'", write=True)
    server, old = psutil.Process(own.server_status()[0]["pid"]), sign_in(own)
    moved = own_home.rename(own_home.with_name("moved"))
    try:
        server.wait(timeout=30)
        assert not own_home.exists()
    finally:
        moved.rename(own_home)
    Path(own.server_status()[0]["password_file"]).unlink()
    assert len(own.senses("loom")) == 2
    assert "colleague" in own.cypher("SHOW USERS")["user"]
    for password in (None, old["password"]):
        with (
            lexgraph.open(uri=sign_in(own)["uri"], password=password) as stranger,
            pytest.raises(LexgraphError, match="did not accept the password"),
        ):
            stranger.datasets()


def test_any_command_sweeps_up_after_a_killed_load(own, own_home, files):
    senses, vectors = files
    own.load_hte(senses)
    Process(own_home).run("load", "histwords", vectors, fault="lexgraph.graph.catalogue:publish 1 before command")
    count = "RETURN COUNT { (:Usage) }"
    assert own._graph.read(count)[0][0] > 0
    own.senses("loom")
    assert own._graph.read(count)[0][0] == 0


class Relay:
    """Stands between a client and the tests' server, as a network does, and cuts connections."""

    def __init__(self, port, most_idle=None):
        self.listener, self.ends, self.port, self.most_idle = (
            socket.create_server(("127.0.0.1", 0)),
            [],
            port,
            most_idle,
        )
        self.uri = f"bolt://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, server = self.listener.accept()[0], socket.create_connection(("127.0.0.1", self.port))
                client.settimeout(self.most_idle)
                self.ends += [client, server]
                for pair in ((client, server), (server, client)):
                    threading.Thread(target=self._pass_on, args=pair, daemon=True).start()

    def _pass_on(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
        self.cut([source, target])

    def cut(self, ends):
        for end in ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut([self.listener, *self.ends])
        for end in (self.listener, *self.ends):
            end.close()


@contextlib.contextmanager
def through_a_relay(lexicon, **options):
    access = sign_in(lexicon)
    with (
        contextlib.closing(Relay(int(access["uri"].rpartition(":")[2]), **options)) as relay,
        lexgraph.open(uri=relay.uri, password=access["password"]) as guest,
    ):
        yield relay, guest


def test_a_read_from_another_server_outlasts_a_cut_in_silence(lexicon, monkeypatch, capsys):
    # As in a program that has set up no logging.
    monkeypatch.setattr(logging.root, "handlers", [])
    with through_a_relay(lexicon) as (relay, guest):
        senses = guest.senses("game", dataset="starter-senses").rows
        relay.cut(relay.ends)
        assert guest.senses("game", dataset="starter-senses").rows == senses
        relay.cut(relay.ends)
        assert guest._graph.write("RETURN 1")[0][0] == 1
    assert capsys.readouterr().err == ""


def test_the_lock_outlasts_a_network_that_cuts_idle_connections(lexicon, monkeypatch):
    monkeypatch.setattr(lock, "HEARTBEAT", 0.1)
    with through_a_relay(lexicon, most_idle=1.5) as (_, guest), lock.locked(guest._graph) as check:
        time.sleep(2)
        check()
        with pytest.raises(lock.LockHeldError), lock.locked(lexicon._graph, wait=False):
            pass


@pytest.mark.ordeal
def test_an_idle_server_gives_its_heap_back(tmp_path, monkeypatch):
    monkeypatch.delenv("JAVA_TOOL_OPTIONS")
    with lexgraph.open(tmp_path) as lexicon:
        try:
            server = psutil.Process(lexicon.server_start()[0]["pid"])
            for _ in range(3):
                lexicon.cypher("UNWIND range(1, 4000000) AS i RETURN size(collect(toString(i) + 'x'))")
            busy, deadline = server.memory_info().rss, time.monotonic() + 600
            while server.memory_info().rss > 0.6 * busy and time.monotonic() < deadline:
                time.sleep(2)
            assert server.memory_info().rss <= 0.6 * busy
        finally:
            lexicon.server_stop()
