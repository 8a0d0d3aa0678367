"""Flows of words between domains."""

import math
import random
from collections import Counter

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from samples import write_table

from lexgraph.analysis.flows import Division, Life, flows_between, likeliest_first
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.links import Link
from lexgraph.model.senses import Sense

NAME = "flow-senses"
ROWS = [
    ("head", "head", "01.01.01 n", "1200–", "Body"),
    ("head", "head", "01.02 n", "1450–", "Space"),
    ("foot", "foot", "01.01.01 n", "1200–", "Body"),
    ("foot", "foot", "01.02|01 n", "1499–", "Space -> <b>bottom</b>"),
    ("long", "long", "01.02 n", "1200–", "Space"),
    ("long", "long", "01.03 n", "1500–", "Time"),
    ("hand", "hand", "01.01.01 n", "1200–", "Body"),
    ("hand", "at hand", "01.03 n", "1550–", "Time"),
    ("hour", "hour", "01.03 n", "1200–", "Time"),
    ("yore", "yore", "01.03 n", "1200–1350", "Time"),
    ("life", "life", "01.01 n", "1200–", "Life"),
]
HEADER = ("word", "form", "code", "date", "heading")


def sense(word, code, first=1500, last=None):
    return Sense(word, code, word, f"{code} n", str(first), first, last, 1)


def link(word, source, target, probability=1.0, year=1500):
    return Link(sense(word, target, year), sense(word, source, 1000), probability=probability)


def flows_of(links, senses, division):
    return flows_between(likeliest_first(links), Counter(map(Life.of, senses)), division)


def overall(links, others=(), depth=2):
    senses = [end for each in links for end in each[:2]]
    return flows_of(links, [*senses, *others], Division(depth))[1]


def test_nearness_in_the_taxonomy_makes_no_excess():
    far = [sense("other", "02.01", 1000)] * 1000
    (flow,) = overall([link(f"w{n}", "01.01", "01.02") for n in range(20)], far)
    assert (flow.links, flow.expected, flow.score) == (20, 20, 0)


def test_many_words_outrank_one_word_with_many_senses_and_a_lone_surprise():
    many = [link(f"w{n}", "01.01", "02.01", 0.7) for n in range(6)]
    one = [link("set", "01.02", "02.02")] * 40
    lone = [link("rare", "01.03", "02.03")]
    flows = overall(many + one + lone, [sense("other", "03.01", 1000)] * 500)
    assert flows[0].source == (1, 1)
    assert flows[0].score > 1 > flows[1].score


def test_sources_drawn_by_size_show_no_excess():
    chance = random.Random(0)
    sizes = {"01.01": 100, "01.02": 300, "02.01": 900}
    senses = [sense("other", code, 1000) for code, size in sizes.items() for _ in range(size)]
    links = [Link(sense(f"w{n}", "03.01"), chance.choice(senses), probability=chance.random()) for n in range(2000)]
    assert all(abs(flow.score) < 2 for flow in flows_of(links, senses, Division(2))[1])


CODES = st.lists(st.sampled_from(["01", "02"]), min_size=1, max_size=3).map(".".join)
SENSES = st.builds(sense, st.sampled_from("ab"), CODES, st.integers(-150, 250), st.none() | st.just(260))


@given(st.lists(st.builds(Link, SENSES, SENSES, probability=st.floats(0.01, 1)), max_size=12), st.integers(1, 3))
def test_the_expectation_is_that_of_dealing_out_each_link(links, depth):
    senses = [end for each in links for end in each[:2]]

    def domain(sense):
        return sense.concept.main[:depth]

    def fork(one, other):
        return next((n for n in range(min(len(one), len(other))) if one[n] != other[n]), None)

    def share(source, each):
        target, century = domain(each.sense), each.sense.first // 100 * 100
        living = [domain(s) for s in senses if s.first < century + 100]
        lenders = {
            domain(other.parent)
            for other in links
            if other.sense.first // 100 * 100 == century and fork(domain(other.parent), domain(other.sense)) is not None
        }
        pool = [d for d in [*living, *(lenders - set(living))] if fork(d, target) == fork(domain(each.parent), target)]
        return pool.count(source) / len(pool) if fork(source, target) == fork(domain(each.parent), target) else 0

    for flow in overall(links, depth=depth):
        into = [each for each in links if domain(each.sense) == flow.target]
        assert flow.expected == pytest.approx(sum(each.probability * share(flow.source, each) for each in into))
        assert flow.links == pytest.approx(sum(each.probability for each in into if domain(each.parent) == flow.source))
        assert flow.score < math.sqrt(len(flow.by_word))


def load(lexicon, folder, name):
    lexicon.load_hte(write_table(folder / "senses.csv", ROWS, HEADER), name=name)
    query = f"MATCH (s:Sense {{dataset: '{name}'}})-[e:EXTENDS]->() RETURN s.word, e.probability"
    return dict(map(tuple, lexicon.cypher(query).rows))


@pytest.fixture(scope="module")
def stored(lexicon, tmp_path_factory):
    """The probability of each word's one link."""
    return load(lexicon, tmp_path_factory.mktemp("flows"), NAME)


@pytest.fixture
def flows(lexicon, stored):
    return lambda *concept, **options: lexicon.flows(*concept, dataset=NAME, **options)


def ends(answer):
    return sorted(zip(answer["source"], answer["target"], answer["century"], strict=True))


def test_a_flow_is_worked_by_hand(flows, stored):
    row = next(row for row in flows() if row["target"] == "01.02")
    assert (row["source"], row["source_heading"], row["target_heading"], row["century"]) == (
        "01.01", "Life", "Space", 1400,
    )  # fmt: skip
    assert row["links"] == pytest.approx(stored["head"] + stored["foot"])
    # In the 1400s Life has four living senses, and Time has only "hour".
    assert row["expected"] == pytest.approx(row["links"] * 4 / 5)
    assert "head (1450): Body → Space" in row["examples"]
    assert sorted(row["words"]) == ["foot", "head"]


def test_phrases_years_and_concepts_choose_the_links(flows):
    assert ends(flows()) == [("01.01", "01.02", 1400), ("01.02", "01.03", 1500)]
    assert "Left out: 1 link" in flows().notes[-1]
    assert ("01.01", "01.03", 1500) in ends(flows(phrases=True))
    assert flows(start=1499, end=1499)["words"] == [["foot"]]
    assert ends(flows("time", overall=True)) == [("01.02", "01.03", None)]
    assert ends(flows("Body")) == ends(flows("01.01", depth=3)) == [("01.01.01", "01.02", 1400)]


def test_no_flow_is_said_and_not_drawn(flows):
    answer = flows(depth=1)
    assert not answer.rows
    with pytest.raises(LexgraphError, match="No link crosses"):
        answer.plot()


@pytest.mark.parametrize(
    ("concept", "options", "error", "message"),
    [
        ("01.02|01", {}, LexgraphError, r"Give 01\.02\."),
        ("09", {}, NotFoundError, "no concept"),
        (None, {"depth": 0}, LexgraphError, "1 or more"),
        (None, {"start": 1600, "end": 1500}, LexgraphError, "earlier year first"),
    ],
)
def test_a_wrong_question_is_refused(flows, concept, options, error, message):
    with pytest.raises(error, match=message):
        flows(concept, **options)


def test_links_without_a_probability_count_as_one(lexicon, tmp_path):
    load(lexicon, tmp_path, "flow-older")
    try:
        lexicon.cypher("MATCH (:Sense {dataset: 'flow-older'})-[e:EXTENDS]->() REMOVE e.probability", write=True)
        answer = lexicon.flows(dataset="flow-older")
        assert sorted(answer["links"]) == [1, 2]
        assert any("No probability is stored for 4 links" in note for note in answer.notes)
    finally:
        lexicon.drop("flow-older", force=True)


def test_a_link_that_the_user_sets_counts_as_one(lexicon, tmp_path):
    rows = [
        ("top", "top", code, date, "Top") for code, date in (("01.01 n", 1200), ("02.01 n", 1300), ("01.01.01 n", 1400))
    ]
    lexicon.load_hte(write_table(tmp_path / "senses.csv", rows, HEADER), name="flow-chosen")
    try:
        lexicon.link("top", 3, parent=2, dataset="flow-chosen")
        answer = lexicon.flows(start=1400, dataset="flow-chosen")
        assert (ends(answer), answer["links"]) == ([("02.01", "01.01", 1400)], [1])
        assert not any("No probability" in note for note in answer.notes)
    finally:
        lexicon.drop("flow-chosen", force=True)


def test_the_figure_draws_links_and_expectations_to_one_scale(flows):
    answer = flows()
    discs, rings = answer.plot().figure().axes[0].collections
    scale = discs.get_sizes()[0] / answer[0]["links"]
    assert sorted(discs.get_sizes() / scale) == pytest.approx(sorted(answer["links"]))
    assert sum(rings.get_sizes() / scale) == pytest.approx(sum(flows(overall=True)["expected"]))


def test_the_exports_hold_the_flows(shell, flows, tmp_path):
    for name in ("flows.graphml", "flows.gexf"):
        shell("export", "flows", "-o", tmp_path / name, "--dataset", NAME)
    graph = nx.read_graphml(tmp_path / "flows.graphml")
    assert {(a, b): weight for a, b, weight in graph.edges(data="weight")} == {
        (row["source"], row["target"]): row["links"] for row in flows(overall=True)
    }
    assert graph.nodes["01.02"]["label"] == "01.02 Space"
    assert "<b>bottom</b>" in graph.edges["01.01", "01.02"]["examples"]
    weights = etree.parse(tmp_path / "flows.gexf").iterfind(".//{*}attvalue[@for='weight']")
    assert sorted((each.get("start"), each.get("end")) for each in weights) == [("1400", "1499"), ("1500", "1599")]


@pytest.mark.usefixtures("stored")
def test_the_command_shows_both_ends_and_examples(shell):
    shown = shell("flows", "01.02", "--to", 1499, "--dataset", NAME)
    assert "01.01 Life → 01.02 Space  1400s" in shown
    assert "Body → Space › <b>bottom</b>" in shown


def test_a_dictionary_has_no_taxonomy(lexicon, tmp_path):
    rows = [("meat", "food", "1300"), ("meat", "flesh as food", "1400")]
    lexicon.load_dictionary(write_table(tmp_path / "d.csv", rows, ("word", "definition", "date")), name="flow-plain")
    try:
        for question, text in [
            (lexicon.flows, None), (lexicon.concepts, None), (lexicon.concepts, "food"), (lexicon.words, "food"),
        ]:  # fmt: skip
            with pytest.raises(LexgraphError, match="flow-plain is a dictionary"):
                question(text, dataset="flow-plain")
    finally:
        lexicon.drop("flow-plain")
