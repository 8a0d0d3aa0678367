"""Years BC, prefixes and unknown ends, from the load to what people see."""

import pytest

from lexgraph.analysis.growth import growth
from lexgraph.analysis.history import history
from lexgraph.analysis.paths import historical_chain
from lexgraph.errors import NotFoundError
from lexgraph.loaders.hte import read_hte
from lexgraph.topics.exports.sense_networks import chain_network

ANCIENT = [("agora", "01.01 n", "c250–120 BC"), ("agora", "01.02 n", "a150 BC–AD 90"), ("agora", "02 n", "AD 50–")]


def test_growth_names_centuries_of_both_eras():
    rows = growth(read_hte(ANCIENT).senses["agora"])
    assert [row[:3] for row in rows] == [
        ("300–201 BC", 1, 0),
        ("200–101 BC", 1, 1),
        ("100–1 BC", 0, 0),
        ("AD 1–99", 1, 1),
    ]


def test_gephi_labels_keep_prefix_and_era():
    network = chain_network("agora", [historical_chain(history(read_hte(ANCIENT).senses["agora"]))])
    assert [node.label for node in network.nodes] == ["01.01 n (c250 BC)", "01.02 n (a150 BC)", "02 n (50 AD)"]


def test_years_bc_in_answers_and_figures(lexicon, tmp_path):
    lexicon.load_hte(ANCIENT, name="dates-ancient")
    try:
        chain = lexicon.chain("agora", dataset="dates-ancient")
        alive = lexicon.senses("agora", alive=-200, dataset="dates-ancient")
    finally:
        lexicon.drop("dates-ancient")
    assert (chain["first"], chain["parent_row"]) == ([-250, -150, 50], [None, 1, 2])
    assert (alive.title, alive["row"]) == ("Senses of agora alive in 200 BC", [1])
    chain.plot(tmp_path / "agora.svg")
    drawn = (tmp_path / "agora.svg").read_text(encoding="utf-8")
    assert "c250 BC" in drawn and "BC/AD" in drawn


def test_answers_say_that_ends_are_unknown(lexicon):
    loaded = lexicon.load_hte([("pirn", "01.01 n", "1400"), ("pirn", "01.02 n", "1600")], name="dates-first-years")
    try:
        alive = lexicon.senses("pirn", alive=1900, dataset="dates-first-years")
        others = [lexicon.chain("pirn", dataset="dates-first-years"), lexicon.words("01", dataset="dates-first-years")]
    finally:
        lexicon.drop("dates-first-years")
    assert alive["gap"] == [False, False]
    assert all("the ends are unknown" in " ".join(answer.notes) for answer in (loaded, alive, *others))


def test_models_leaves_out_an_unknown_word(lexicon):
    answer = lexicon.models("game", "zzyzx", dataset="starter-senses")
    assert answer["word"] == ["game"]
    assert answer.notes[0].startswith("Left out:") and "zzyzx" in answer.notes[0]
    with pytest.raises(NotFoundError, match="zzyzx"):
        lexicon.models("zzyzx", dataset="starter-senses")
