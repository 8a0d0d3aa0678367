"""`chain` and `link`, on model-written senses and on the real sample."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from samples import write_table

from lexgraph import LexgraphError, NotFoundError
from lexgraph.analysis.chains import meaning_chains
from lexgraph.analysis.history import history
from lexgraph.model.links import ChosenLink, SenseKey
from lexgraph.model.senses import Sense

HEADER = ("word", "code", "date", "heading", "form")
LOOM = [
    ("loom", "03.11.01 n", "OE–1500", "Tool", ""),
    ("loom", "03.11.02 n", "1300–1600", "Vessel for water", ""),
    ("loom", "03.11.09.01 n", "1400–", "Frame for weaving cloth", ""),
    ("loom", "03.11.09.02 n", "1500–", "Weaving of cloth", ""),
    ("loom", "01.01.05 n", "1550", "Tub of water", ""),
    ("loom", "02.03.01 vi", "1800–", "Be idle", "leave the loom"),
]
STORED = """
MATCH (s:Sense {dataset: 'chains'})-[e:EXTENDS]->(p)
RETURN s.name AS sense, p.name AS parent, e.probability AS p, e.doubtful AS doubtful, e.note AS note ORDER BY s.first"""
MINE = {"dataset": "chains"}


@pytest.fixture
def table(lexicon, tmp_path):
    """The file of a dataset "chains". Dropping it unforced shows that no `link` was taken for an edit."""
    file = write_table(tmp_path / "chains.csv", LOOM, HEADER)
    default = next(row["name"] for row in lexicon.datasets() if row["kind"] == "senses" and row["default"])
    lexicon.load_hte(file)
    lexicon.use(default)
    yield file
    lexicon.drop("chains")
    lexicon.cypher("MATCH (c:ChosenLink {dataset: 'chains'}) DELETE c", write=True)


def assert_stored_as_answered(lexicon):
    answered = [
        (row["sense"], row["parent"], row["probability"] and round(row["probability"], 3), row["doubtful"], row["note"])
        for row in lexicon.chain("loom", **MINE)
        if row["parent"]
    ]
    assert list(map(tuple, lexicon.cypher(STORED).rows)) == answered


def test_a_chain_is_traced_cut_and_filtered(lexicon, shell, table):
    whole = lexicon.chain("loom", **MINE)
    assert_stored_as_answered(lexicon)
    assert (whole[3]["parent"], whole[3]["doubtful"]) == ("Frame for weaving cloth", False)
    assert whole[3]["alternatives"][0].startswith("#")
    assert lexicon.chain("loom", until=1500, **MINE).rows == whole.rows[:4]
    assert lexicon.chain("loom", phrases=False, once=False, **MINE)["row"] == [1, 2, 3, 4]
    for name in (4, "#4", "03.11.09.02", "WEAVING of cloth", "cloth 1500"):
        trace = lexicon.chain("loom", to=name, **MINE)
        assert trace["row"][0] == 1
        assert trace["parent_row"][1:] == trace["row"][:-1]
        assert trace["row"][-1] == 4
    assert "#3  1400  Frame" in shell.fails("chain", "loom", "--to", "cloth", "--dataset", "chains")
    assert "Its first is dated OE" in shell.fails("chain", "loom", "--until", "900", "--dataset", "chains")
    assert "Leave one out" in shell.fails("chain", "loom", "--by", "meaning", "--model", "local")


def test_the_papers_rule_counts_ties_and_draws_no_link_from_nothing(lexicon, shell, table, tmp_path):
    chain = lexicon.chain("loom", by="taxonomy", **MINE)
    assert chain["parent_row"] == [None, 1, 1, 3, 2, 3]
    assert chain["tied"] == [None, 0, 1, 0, 2, 1]
    assert chain["doubtful"] == [False, False, True, False, True, True]
    assert chain.cost == lexicon.chain("loom", **MINE).cost
    lines = shell("chain", "loom", "--by", "taxonomy", "--dataset", "chains").splitlines()
    assert [line for line in lines if "shares nothing" in line and line[0].isdigit()] == lines[5:7]
    assert sum("chaining" in line for line in lines) == 1
    assert lexicon.export_chain("loom", by="taxonomy", output=tmp_path / "a.gexf", **MINE)["edges"] == [3]


def test_a_users_links_hold_through_reloads_and_show_as_theirs(lexicon, shell, table, tmp_path):
    shell("link", "loom", "tub", "--parent", "tool", "--note", "[bold]see <Scots>", "--dataset", "chains")
    lexicon.link("loom", "idle", cut=True, **MINE)
    assert_stored_as_answered(lexicon)
    # The rows move, one date is corrected, and one heading is reworded.
    mended = [(*LOOM[4][:2], "1540", *LOOM[4][3:]), (*LOOM[0][:3], "Implement", ""), *LOOM[1:4], LOOM[5]]
    lexicon.load_hte(write_table(table, mended, HEADER))
    assert_stored_as_answered(lexicon)
    yours = [(row["sense"], row["parent"]) for row in lexicon.chain("loom", **MINE) if row["chosen"]]
    assert yours == [("Tub of water", "Implement"), ("Be idle", None)]
    printed = shell("chain", "loom", "--dataset", "chains", "--plot", tmp_path / "loom.svg")
    assert "yours: [bold]see <Scots>" in printed
    assert "cut by you" in printed
    assert "set by you" in "".join(etree.parse(tmp_path / "loom.svg").getroot().itertext())
    lexicon.export_chain("loom", output=tmp_path / "loom.graphml", **MINE)
    assert nx.read_graphml(tmp_path / "loom.graphml").edges["loom#2", "loom#1"]["chosen"] is True
    assert not any(lexicon.chain("loom", by="taxonomy", **MINE)["chosen"])

    lexicon.load_hte(write_table(table, LOOM[:5], HEADER))
    assert lexicon.link(**MINE)["applies"] == [True, False]
    assert lexicon.link("loom", reset=True, **MINE)["sense"] == ["Tub of water"]
    assert len(lexicon.link("loom", "tub", reset=True, **MINE)) == 0
    assert_stored_as_answered(lexicon)


def test_a_link_may_overrule_the_dates_but_closes_no_circle_and_loses_no_note(lexicon, table):
    lexicon.link("loom", 1, parent=2, **MINE)
    assert lexicon.chain("loom", until=1300, **MINE)["parent_row"] == [2, None]
    assert_stored_as_answered(lexicon)
    for parent in (1, 2):
        with pytest.raises(LexgraphError, match="circle"):
            lexicon.link("loom", 2, parent=parent, **MINE)
    with pytest.raises(NotFoundError, match="none to forget"):
        lexicon.link("loom", 3, reset=True, **MINE)
    lexicon.cypher("MATCH (:Sense {dataset: 'chains', row: 4})-[e:EXTENDS]->() SET e.why = 'mine'", write=True)
    with pytest.raises(LexgraphError, match="edited or annotated"):
        lexicon.link("loom", 4, cut=True, **MINE)
    assert lexicon.link("loom", 4, cut=True, force=True, **MINE)["row"] == [1, 4]


def defined(row, first, first_by=None, etymology=None):
    return Sense("w", f"meaning {row}", "w", "", str(first), first, None, row, etymology, "n", first_by)


@given(
    st.lists(st.tuples(st.integers(1300, 1310), st.integers(0, 3), st.sampled_from("12")), min_size=1, max_size=8),
    st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=4),
)
def test_any_choices_leave_a_forest_whose_other_links_respect_dates_and_homonyms(dated, pairs):
    senses = [defined(row, year, year + vague, homonym) for row, (year, vague, homonym) in enumerate(dated, 1)]
    keys = [SenseKey.of(senses[place % len(senses)]) for pair in pairs for place in pair]
    (links,) = meaning_chains([senses], [ChosenLink("w", *pair) for pair in zip(keys[::2], keys[1::2], strict=True)])
    assert sorted(link.sense for link in links) == sorted(senses)
    assert nx.is_directed_acyclic_graph(nx.DiGraph((link.sense, link.parent) for link in links if link.parent))
    for sense, parent, *_ in (link for link in links if link.parent and not link.chosen):
        assert parent.arose_by < sense.first
        assert parent.etymology == sense.etymology


def test_vague_dates_that_overlap_make_one_step():
    dates = [(1300, 1399), (1350, None), (1400, 1499), (1490, 1510), (1505, None), (1600, None)]
    assert history([defined(row, *date) for row, date in enumerate(dates, 1)]).starts.tolist() == [2, 5, 6]


def test_real_links_that_are_guesses_look_like_guesses(lexicon, hte_sample):
    rampart = lexicon.chain("bank", to="earthwork/rampart", dataset=hte_sample)[-1]
    assert "mound" in rampart["parent"].lower() or "slope" in rampart["parent"].lower()
    hunting = [row for row in lexicon.chain("game", dataset=hte_sample) if row["first"] == 1290]
    assert [row["doubtful"] for row in hunting] == [True, True]
