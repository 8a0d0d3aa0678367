"""Every server here is one that the tests start, in a temporary home."""

import os
from pathlib import Path

import pytest
from chromium_browser import chromium
from hypothesis import settings
from pages import reader
from shell import Shell

import lexgraph

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# The tests' servers live too briefly for Java's optimising compiler to repay its work, and their jars are pinned.
os.environ["JAVA_TOOL_OPTIONS"] = (
    "-Xmn128m -XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)
# Workers inherit this. With the cores taken by them, more threads for BLAS only spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

SERVERS = ("own_home", "newcomer", "home")
"""The fixtures that start a server."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that need a server, and give all those of one server to the same worker."""
    for item in items:
        if server := next((name for name in SERVERS if name in item.fixturenames), None):
            item.add_marker("server")
            item.add_marker(pytest.mark.xdist_group(server))


@pytest.fixture(scope="session", autouse=True)
def _no_other_server(tmp_path_factory):
    for name in ("URI", "USER", "PASSWORD", "DATABASE"):
        os.environ.pop(f"LEXGRAPH_{name}", None)
    os.environ["LEXGRAPH_HOME"] = str(tmp_path_factory.mktemp("unused-home"))
    yield
    lexgraph.open().server_stop()


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's data that the published results rest on."""
    folder = Path(os.environ.get("LEXGRAPH_REFERENCE_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("needs the reference data, which may not be redistributed; set LEXGRAPH_REFERENCE_DATA")
    return folder


def _with_the_starter(folder):
    with lexgraph.open(folder) as opened:
        try:
            opened.load_starter()
            yield folder
        finally:
            opened.server_stop()


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """The home that most tests share. It holds the starter and whatever they load, so they name their datasets."""
    yield from _with_the_starter(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def newcomer(tmp_path_factory):
    """A home that holds only the starter, for the manual's examples. Each test leaves it so."""
    yield from _with_the_starter(tmp_path_factory.mktemp("newcomer"))


@pytest.fixture(scope="session")
def lexicon(home):
    with lexgraph.open(home) as opened:
        yield opened


@pytest.fixture(scope="session")
def shell(home):
    return Shell(home)


@pytest.fixture(scope="session")
def hte_sample(lexicon, reference):
    """The name of the 400 real words' dataset in the shared home."""
    return lexicon.load_hte(reference / "hte-sample")[0]["name"]


@pytest.fixture(scope="session")
def subset(lexicon, reference):
    """The name of the real vectors' dataset in the shared home."""
    return lexicon.load_histwords(reference / "histwords-subset", top=3)[0]["name"]


@pytest.fixture(scope="session")
def own_home(tmp_path_factory):
    """The home of the tests that stop, kill or replace their server. Its path has a space and accents."""
    folder = tmp_path_factory.mktemp("own") / "mémoire d'été"
    yield folder
    lexgraph.open(folder).server_stop()


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def tab(browser):
    with reader(browser) as page:
        yield page
