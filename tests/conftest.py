"""Every server here is one that the tests start, in a temporary home."""

import os
from pathlib import Path

import pytest
from hypothesis import settings
from shell import Shell

import lexgraph

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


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


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """The home that most tests share. It holds the starter and whatever they load, so they name their datasets."""
    folder = tmp_path_factory.mktemp("home")
    with lexgraph.open(folder) as opened:
        try:
            opened.load_starter()
            yield folder
        finally:
            opened.server_stop()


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
    return lexicon.load_histwords(reference / "histwords-subset")[0]["name"]


@pytest.fixture(scope="module")
def own_home(tmp_path_factory):
    """An empty home for one module, with a space and accents in its path. Its server takes ten seconds to start."""
    folder = tmp_path_factory.mktemp("own") / "mémoire d'été"
    yield folder
    lexgraph.open(folder).server_stop()
