"""Other users, other ways to install, and a disk that fills. `make ordeal` runs these; some need Linux's root."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from contents import NOTES, contents
from samples import drifting_decades, write_histwords, write_small_set
from shell import Process

import lexgraph

ROOT = Path(__file__).parents[2]
# One worker runs them all, as several share a small disk.
pytestmark = [pytest.mark.ordeal, pytest.mark.xdist_group("surroundings")]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(tmp_path, source):
    def run(*command):
        environment = os.environ | {"LEXGRAPH_HOME": str(tmp_path / "home")}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, check=True, stdout=subprocess.PIPE, encoding="utf-8"
        ).stdout

    pip, installed = tmp_path / "venv" / "bin" / "pip", tmp_path / "venv" / "bin" / "lexgraph"
    run(sys.executable, "-m", "venv", "venv")
    if source == "wheel":
        run(pip, "wheel", "--no-deps", ROOT)
    run(pip, "install", next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}")
    try:
        assert "railway" in run(installed, "demo")
        assert "spanning tree" in run(installed, "chain", "game")
        assert "reverence" in run(installed, "neighbours", "awe", "--decade", "1890")
        assert "awe.html" in run(installed, "report", "awe", "-o", "awe.html")
    finally:
        run(installed, "server", "stop")


@pytest.fixture(scope="module")
def small_disk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("disk")
    mount = ["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", folder]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a small file system")
    with lexgraph.open(folder / "home") as lexicon:
        try:
            lexicon.load_hte(write_small_set(tmp_path_factory.mktemp("small"))[0])
            lexicon.cypher(NOTES, write=True)
            yield folder, lexicon
        finally:
            lexicon.server_stop()
            subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_load_that_will_not_fit_is_refused(small_disk, tmp_path):
    folder, lexicon = small_disk
    before = contents(lexicon)
    vectors = write_histwords(tmp_path / "large", drifting_decades([f"w{n}" for n in range(20_000)]))
    assert "MB of disk" in Process(folder / "home").fails("load", "histwords", vectors)
    assert contents(lexicon) == before


@pytest.mark.parametrize(
    ("route", "point"),
    [
        ("bolt", "writing:write_parts 1 before"),
        ("bolt", "bolt:_write_edges 2 before"),
        ("bulk", "importer:Import.add_parts 1 before"),
        ("bulk", "java:administer 1 before"),
        ("bulk", "server:Server.freeze 1 before"),
        ("bulk", "writing:copy_graph 1 before"),
    ],
)
def test_the_disk_fills_during_a_load(small_disk, tmp_path, route, point):
    folder, lexicon = small_disk
    before = contents(lexicon)
    vectors = write_histwords(tmp_path / "vectors", drifting_decades([f"w{n}" for n in range(300)]))
    arguments = ("load", "histwords", vectors, "--route", route)
    load = Process(folder / "home").start(*arguments, fault=f"lexgraph.graph.{point} pause", stdin=subprocess.PIPE)
    assert load.stdout.readline() == "paused\n", load.stderr.read()
    with pytest.raises(OSError, match="No space"):
        (folder / "filler").write_bytes(bytes(shutil.disk_usage(folder).total))
    try:
        message = load.communicate("\n", timeout=400)[1]
    finally:
        (folder / "filler").unlink()
    assert "Traceback" not in message
    # A server that stops gives back some room, which may be enough for the load to finish.
    if load.returncode:
        assert "disk" in message or "space" in message
        assert contents(lexicon) == before
        lexicon.load_histwords(vectors)
    assert len(lexicon.neighbours("w0", 1890)) == 10
    lexicon.drop("vectors")
    assert contents(lexicon) == before
