"""The tests here share one server, as a start takes seconds, and each gets its graph empty."""

from pathlib import Path

import pytest
from contents import NOTES
from samples import write_small_set
from shell import Process

import lexgraph


@pytest.fixture(scope="session")
def first_commands(own_home):
    """The status of a new home, and the errors of the two commands that then start on it side by side."""
    status = lexgraph.open(own_home).server_status()[0]["status"]
    commands = [Process(own_home).start("chain", "game") for _ in range(2)]
    return status, [command.communicate(timeout=400)[1] for command in commands]


@pytest.fixture
def own(own_home, first_commands):
    with lexgraph.open(own_home) as opened:
        graph = opened._graph
        graph.write("MATCH (n) DETACH DELETE n")
        for kind, listing in (("CONSTRAINT", "CONSTRAINTS"), ("INDEX", "INDEXES")):
            for (name,) in graph.read(f"SHOW {listing} YIELD name WHERE name STARTS WITH 'my_'"):
                graph.write(f"DROP {kind} {name}")
        yield opened


@pytest.fixture
def guest(own):
    """The same server as someone else's, reached by its address and by routing."""
    status = own.server_status()[0]
    password = Path(status["password_file"]).read_text().strip()
    with lexgraph.open(uri=status["uri"].replace("bolt:", "neo4j:"), password=password) as opened:
        yield opened


@pytest.fixture
def files(tmp_path):
    """A small table of senses, and a small folder of vectors."""
    return write_small_set(tmp_path / "small")


@pytest.fixture
def filled(own, files):
    """The graph with those two loaded, and a user's notes."""
    own.load_hte(files[0]), own.load_histwords(files[1])
    own.cypher(NOTES, write=True)
    return own
