"""After any fault the graph answers wholly as before or wholly as after, and needs no repair.

`make test` strikes at a few points, and `make ordeal` at the rest.
"""

import subprocess

import pytest
from contents import contents
from samples import write_small_set
from shell import Process, Shell

G = "lexgraph.graph."
EACH_WRITE = G + "connection:Graph.write"
QUICK = [
    ("reload", f"{EACH_WRITE} 5 after command", "before"),
    ("reload", f"{G}catalogue:publish 1 after command", "after"),
    ("load", f"{EACH_WRITE} 4 after interrupt", "before"),
    ("load", f"{G}catalogue:publish 1 before server", "before"),
    ("drop", f"{EACH_WRITE} 3 after command", "after"),
]
BULK_POINTS = [
    "java:launch 2 after",
    "importer:Import.add_parts 1 after",
    "writing:carry 1 after",
    "server:Server.freeze 1 after",
    "java:launch 3 after",
    "copying:_copy_schema 1 before",
    "server:Server.swap 1 before",
    "server:Server._promote 1 before",
    "server:Server.swap 1 after",
]
ORDEAL = [
    *(
        (job, f"{EACH_WRITE} {n} after command", None)
        for job, last in (("load", 15), ("reload", 21), ("drop", 7))
        for n in range(1, last + 1)
    ),
    *(
        (job, f"{EACH_WRITE} {n} after server", None)
        for job, counts in (("load", (1, 7, 14)), ("reload", (3, 13, 14, 17)), ("drop", (1, 4)))
        for n in counts
    ),
    *(("bulk", f"{G}{point} command", None) for point in BULK_POINTS),
    *(("bulk", f"{G}{point} server", None) for point in BULK_POINTS[0:6:2] + BULK_POINTS[5:6]),
    ("bulk", f"{G}server:Server._promote 1 after command", "after"),
    ("bulk", f"{G}server:Server.freeze 1 after interrupt", "before"),
    ("bulk", f"{G}server:Server._promote 1 before both", "before"),
]

_AFTER = {}
"""Every world starts alike, so what a job leaves is worked out once."""


class World:
    """A graph with senses, vectors and notes, and the jobs that would change it."""

    def __init__(self, lexicon, home, vectors):
        self.lexicon, self.shell, self.vectors = lexicon, Process(home), vectors
        reload = ("load", "histwords", vectors)
        self.jobs = {"load": (*reload, "--name", "extra"), "reload": reload, "drop": ("drop", "vectors")}
        self.jobs["bulk"] = (*reload, "--route", "bulk")
        self._home = home
        self.before = self.state()
        self.write(seed=1)

    def after(self, job):
        """The state that a job leaves when nothing goes wrong. Both routes must leave the same."""
        job = "reload" if job == "bulk" else job
        if job not in _AFTER:
            Shell(self._home)(*self.jobs[job])
            _AFTER[job] = self.state()
            self.reset()
        return _AFTER[job]

    def reset(self):
        if "extra" in self.lexicon.datasets()["name"]:
            self.lexicon.drop("extra")
        self.lexicon.load_histwords(self.write(seed=0))
        self.write(seed=1)

    def write(self, seed):
        """Put the old vectors (0) or the new (1) in the one folder that every load reads."""
        return write_small_set(self.vectors.parent, seed)[1]

    def answers(self):
        names = [row["name"] for row in self.lexicon.datasets() if row["kind"] == "vectors"]
        return {name: self.lexicon.neighbours("loom", dataset=name).rows for name in names}

    def state(self):
        # The answers come first, as a raw query sweeps up after a killed load.
        return self.answers(), contents(self.lexicon)


@pytest.fixture
def files(tmp_path_factory):
    """Every world reads one folder, as a dataset records where it came from."""
    return write_small_set(tmp_path_factory.getbasetemp() / "faults")


@pytest.fixture
def world(filled, files, own_home):
    world = World(filled, own_home, files[1])
    yield world
    world.reset()
    assert world.state() == world.before
    assert len([each for each in (own_home / "server").iterdir() if each.is_dir() and each.name != "derived"]) == 1


@pytest.mark.parametrize(
    ("job", "fault", "outcome"), QUICK + [pytest.param(*case, marks=pytest.mark.ordeal) for case in ORDEAL]
)
def test_a_fault(world, job, fault, outcome):
    states = {"before": world.before, "after": world.after(job)}
    result = world.shell.run(*world.jobs[job], fault=fault)
    assert "struck" in result.stderr
    assert "Traceback" not in result.stderr, result.stderr
    outcome = "after" if result.returncode == 0 else outcome
    assert world.state() in ([states[outcome]] if outcome else states.values())


def paused(world, job, point):
    command = world.shell.start(*world.jobs[job], fault=f"{point} pause", stdin=subprocess.PIPE)
    assert command.stdout.readline() == "paused\n"
    return command


def test_readers_see_the_old_graph_during_a_load_and_a_second_load_waits(world):
    first = paused(world, "reload", f"{G}catalogue:publish 1 before")
    status = world.lexicon.server_status()[0]
    with open(status["password_file"]) as file:  # noqa: PTH123
        by_address = Process("unused", LEXGRAPH_URI=status["uri"], LEXGRAPH_PASSWORD=file.read().strip())
    second = by_address.start("load", "histwords", world.write(seed=0))
    try:
        assert any("Waiting for another" in line for line in second.stderr)
        assert world.answers() == world.before[0]
    finally:
        first.communicate("\n", timeout=400), second.communicate(timeout=400)
    assert (first.returncode, second.returncode) == (0, 0)
    assert world.state() == world.before


def test_an_answer_is_made_again_if_a_reload_is_published_in_the_middle_of_it(world):
    world.jobs["ask"] = ("neighbours", "loom", "--format", "json")
    reader = paused(world, "ask", f"{G}connection:Graph.run 3 after")
    world.lexicon.load_histwords(world.vectors)
    assert reader.communicate("\n", timeout=400)[0] == world.shell(*world.jobs["ask"])


@pytest.mark.ordeal
def test_during_a_bulk_copy_the_graph_answers_but_takes_no_writes(world):
    after = world.after("bulk")
    load = paused(world, "bulk", f"{G}server:Server.swap 1 before")
    try:
        assert world.state() == world.before
        assert "read-only" in world.shell.fails("cypher", "CREATE (:Note)", "--write")
    finally:
        load.communicate("\n", timeout=400)
    assert world.state() == after


@pytest.mark.ordeal
def test_a_first_download_and_start_survive_kills(tmp_path):
    shell = Process(tmp_path / "home", LEXGRAPH_CACHE=str(tmp_path / "cache"))
    points = ["jars:_download 3 before", "jars:_download 60 after", "jars:_download 100 before", "java:launch 1 after"]
    points += ["server:Server._promote 1 before", "server:Server._promote 1 after", "java:launch 1 after"]
    try:
        for point in points:
            assert "struck" in shell.run("server", "start", fault=f"{G}{point} command").stderr
        torn = max((tmp_path / "cache").glob("*/lib/*.jar"), key=lambda jar: jar.stat().st_size)
        torn.with_suffix(".part").write_bytes(torn.read_bytes()[:1000])
        torn.with_suffix(".part").replace(torn)
        assert shell.json("cypher", "RETURN 1 AS one") == [{"one": 1}]
        assert torn.stat().st_size > 1000
    finally:
        shell("server", "stop")
