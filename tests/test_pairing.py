"""The starter joins real data only when it is named."""

import pytest
from samples import drifting_decades, write_histwords, write_table

from lexgraph.errors import NotFoundError

STARTER = {"senses": "starter-senses", "vectors": "starter-vectors"}


@pytest.fixture(scope="module", autouse=True)
def _real_data_and_the_starter_as_default(lexicon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairing")
    decades = drifting_decades(["awe", "fear", "dread", "game", "joy"], (1890, 1990))
    lexicon.load_histwords(write_histwords(folder / "vectors", decades), name="pairing-vectors", top=0)
    rows = [("awe", "02.01 n", "1500–", "fear"), ("awe", "02.02 n", "1600–", "joy")]
    lexicon.load_hte(write_table(folder / "senses.csv", rows), name="pairing-senses")
    defaults = [row["name"] for row in lexicon.datasets() if row["default"]]
    for name in STARTER.values():
        lexicon.use(name)
    yield
    for name in defaults:
        lexicon.use(name)


@pytest.mark.parametrize(("real", "lacking"), [("pairing-vectors", "senses"), ("pairing-senses", "vectors")])
def test_the_page_leaves_the_starter_out(lexicon, tmp_path, real, lacking):
    page = lexicon.report("awe", tmp_path / "awe.html", dataset=real)
    assert page.source == real
    assert f"No real {lacking} were chosen or loaded." in page.notes
    assert len(lexicon.report("awe", tmp_path / "awe.html", dataset=[real, STARTER[lacking]]).datasets) == 2


def test_the_starter_chooses_no_members_for_a_study_of_real_vectors(lexicon):
    with pytest.raises(NotFoundError, match="--dataset starter-senses"):
        lexicon.study_category("02", dataset="pairing-vectors")


def test_no_ready_query_joins_the_starter_to_real_data(lexicon):
    assert "shared-concepts" in lexicon.ready_queries("awe")["name"]
    assert "shared-concepts" not in lexicon.ready_queries("awe", dataset="pairing-vectors")["name"]


def test_the_starter_joins_itself(lexicon, tmp_path):
    assert [dataset.name for dataset in lexicon.report("awe", tmp_path / "awe.html").datasets] == list(STARTER.values())
