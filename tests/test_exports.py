"""Exports, as Gephi's own importer reads them."""

import csv
import math
import tracemalloc
from itertools import combinations
from pathlib import Path
from statistics import fmean

import gephi
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from pytest import approx
from samples import AWKWARD_WORDS, drifting_decades, write_histwords, write_table

from lexgraph.analysis.layout import pack_blocks, radial, snap_to_grid
from lexgraph.errors import LexgraphError
from lexgraph.output.gephi import Edge, Network, Node, merge_intervals, write

STARTER, SENSES, VECTORS = "starter-senses", "export-senses", "export-vectors"
ODD = [*AWKWARD_WORDS, "r&b", "back\\", "a,b"]
WORDS = ["face", *ODD, *(f"w{n}" for n in range(25))]
DECADES = (1890, 1900, 1910, 1920)
ROWS = [
    ("face", "01.01.05 n", "OE–1400", "Face"),
    ("face", "01.01|05 n", "1300–", "Body -> face"),
    ("face", "01.01.05 n", "1600–1650", "Face"),
    ("face", "02.01 vt", "1577", "Confront"),
    *((word, "03.01 n", "1500–", '<i>Odd</i> & "end"') for word in ODD),
]


@pytest.fixture(scope="module")
def exported(lexicon, tmp_path_factory):
    """The answer of each export, by its file's name."""
    folder = tmp_path_factory.mktemp("exports")
    decades = drifting_decades(WORDS, DECADES)
    words, vectors = decades[1910]
    vectors[words.index("face")] = 0
    tags = {d: {word: ("NOUN", "VERB")[n % 2] for n, word in enumerate(WORDS)} for d in DECADES}
    often = {word: {d: d * 1e-8 for d in DECADES} for word in WORDS}
    lexicon.load_histwords(write_histwords(folder / "vectors", decades, tags, often), name=VECTORS)
    lexicon.load_hte(write_table(folder / "senses.csv", ROWS), name=SENSES)
    chain, taxonomy = lexicon.export_chain, lexicon.export_taxonomy
    near, change = lexicon.export_neighbours, lexicon.export_change
    wanted = {
        "game.gexf": (chain, ["game"], {"dataset": STARTER}),
        "predicted.gexf": (chain, ["game", "FACE", "face"], {"dataset": STARTER, "model": "local", "pos": "n"}),
        "static.GEXF": (chain, ["game"], {"dataset": STARTER, "dynamic": False}),
        "chains.gexf": (chain, [], {"dataset": SENSES, "all": True}),
        "chains.graphml": (chain, [], {"dataset": SENSES, "all": True}),
        "chains.csv": (chain, [], {"dataset": SENSES, "all": True, "dynamic": True}),
        "taxonomy.gexf": (taxonomy, ["face"], {"dataset": SENSES}),
        "taxonomies.gexf": (taxonomy, [], {"dataset": STARTER, "all": True}),
        "star.gexf": (near, ["face"], {"dataset": VECTORS, "decade": 1890, "links": 0, "pos": "verb"}),
        "everyone.gexf": (near, ["face", "nan"], {"dataset": VECTORS, "decade": 1890, "k": 99}),
        "decade.gexf": (near, [], {"dataset": VECTORS, "decade": 1900, "all": True, "k": 3}),
        "change.gexf": (change, ["face"], {"dataset": VECTORS}),
        "change.csv": (change, ["face"], {"dataset": VECTORS, "dynamic": True}),
        "plain.csv": (change, ["face"], {"dataset": VECTORS}),
        "change.graphml": (change, ["face"], {"dataset": VECTORS}),
    }
    answers = {n: export(words, output=folder / n, **rest) for n, (export, words, rest) in wanted.items()}
    yield {name: next(iter(answer)) for name, answer in answers.items()}
    for name in (SENSES, VECTORS):
        lexicon.drop(name)


@pytest.fixture(scope="module")
def seen(exported):
    return gephi.imported({name: answer["file"] for name, answer in exported.items()})


def edges_of(graph):
    return {tuple(edge["ends"]): edge for edge in graph["edges"]}


def test_gephi_reads_every_file_whole_and_without_complaint(exported, seen):
    for name, answer in exported.items():
        graph = seen[name]
        assert graph["complaints"] == [], name
        assert (len(graph["nodes"]), len(graph["edges"])) == (answer["nodes"], answer["edges"]), name
        assert graph["dynamic"] == answer["dynamic"], name
        assert all(node["dataset"].startswith(answer["dataset"]) for node in graph["nodes"].values()), name
    timeless = {"static.GEXF", "star.gexf", "everyone.gexf", "decade.gexf", "plain.csv"}
    assert {n for n in seen if not seen[n]["dynamic"]} == timeless | {"chains.graphml", "change.graphml"}
    assert "illustrative" in seen["game.gexf"]["nodes"]["game#1"]["dataset"]


def test_gexf_passes_the_schema(exported, reference):
    grammar = etree.RelaxNG(file=str(reference / "gexf-schema" / "gexf.rng"))
    derived = etree.XMLSchema(file=str(reference / "gexf-schema" / "gexf.xsd"))
    for name in (name for name in exported if name.lower().endswith(".gexf")):
        document = etree.parse(exported[name]["file"][0])
        grammar.assertValid(document)
        # The XSD, unlike the grammar that it is made from, has colours and positions in the main namespace.
        for element in document.iter("{http://gexf.net/1.3/viz}*"):
            element.tag = element.tag.replace("/viz", "")
        derived.assertValid(document)


def test_a_chain_has_each_senses_life_and_similarity(seen, lexicon):
    graph, chain = seen["game.gexf"], lexicon.chain("game", dataset=STARTER)
    assert {key: node["interval"] for key, node in graph["nodes"].items()} == {
        f"game#{row['row']}": [[row["first"], row["last"]]] for row in chain
    }
    assert {ends: edge["weight"] for ends, edge in edges_of(graph).items()} == approx(
        {(f"game#{r['parent_row']}", f"game#{r['row']}"): math.exp(-r["distance"]) for r in chain if r["parent"]}
    )
    assert graph["nodes"]["game#1"]["label"] == "Joy (OE)"
    by_place = sorted(graph["nodes"].values(), key=lambda node: node["look"][0])
    assert [node["first"] for node in by_place] == sorted(chain["first"])


def test_a_predicted_path_is_the_commands(seen, lexicon):
    paths = {word: lexicon.chain(word, model="local", pos="n", dataset=STARTER) for word in ("game", "face")}
    assert set(edges_of(seen["predicted.gexf"])) == {
        (f"{word}#{r['parent_row']}", f"{word}#{r['row']}") for word in paths for r in paths[word] if r["parent"]
    }


def test_a_distance_of_zero_is_still_an_edge(seen):
    edge = edges_of(seen["chains.gexf"])["face#1", "face#2"]
    assert (edge["distance"], edge["weight"]) == (0, 1)


def test_a_concept_lives_while_a_sense_under_it_does(seen):
    nodes, edges = seen["taxonomy.gexf"]["nodes"], edges_of(seen["taxonomy.gexf"])
    assert nodes["01.01.05 n"]["interval"] == [[1000, 1400], [1600, 1650]]
    assert (nodes["01 n"]["interval"], nodes["01 n"]["senses"]) == ([[1000, None]], 3)
    assert nodes["02.01 vt"]["interval"] == edges["face#4", "02.01 vt"]["interval"] == [[1577, 1577]]
    assert (nodes["01.01|05 n"]["label"], nodes["01 n"]["label"]) == ("face", "The world (n)")
    assert edges["01.01|05 n", "01.01 n"]["relation"] == "UNDER" and len(edges) == len(nodes) - 2


@pytest.mark.parametrize("name", ["change.gexf", "change.csv"])
def test_the_timeline_plays_each_decades_neighbours(seen, lexicon, name):
    graph, expected = seen[name], {}
    for row in lexicon.neighbours("face", dataset=VECTORS):
        expected.setdefault(row["word"], []).append([row["decade"], row["decade"] + 9, row["cosine"]])
    nodes = {node["label"].removeprefix("'"): node for node in graph["nodes"].values()}
    own = {ends[1].removeprefix("'"): edge for ends, edge in edges_of(graph).items() if ends[0] == "face"}
    assert own.keys() == expected.keys() == nodes.keys() - {"face"}
    for word, timed in expected.items():
        assert own[word]["weight"] == own[word]["cosine"] == timed
        assert own[word]["interval"] == nodes[word]["interval"] == [spell[:2] for spell in timed]
        decades = {spell[0] for spell in timed}
        status = {(1, 1): "kept", (1, 0): "lost", (0, 1): "gained", (0, 0): "passing"}
        assert nodes[word]["status"] == status[1890 in decades, 1920 in decades]
    assert nodes["face"]["interval"] == [[1890, 1899], [1900, 1909], [1920, 1929]]
    assert [value for *_, value in nodes["face"]["frequency"]] == approx([1890e-8, 1900e-8, 1920e-8])
    rates = lexicon.change("face", k=10, series=True, dataset=VECTORS)["cumulative"]
    assert [value for *_, value in nodes["face"]["rate"]] == [0, *rates]


def test_links_are_cosines_of_their_own_decade(seen, lexicon):
    links = [edge for edge in seen["change.gexf"]["edges"] if edge["relation"] == "link"]
    assert sum(len(edge["interval"]) for edge in links) == 3 * 10 * 2
    for edge in links[:5]:
        cosines = {row["decade"]: row["cosine"] for row in lexicon.similarity(*edge["ends"], dataset=VECTORS)}
        assert [c for *_, c in edge["cosine"]] == approx([cosines[d] for d, *_ in edge["cosine"]], abs=1e-6)


@pytest.mark.parametrize("name", ["plain.csv", "change.graphml"])
def test_without_time_a_weight_is_its_mean(seen, name):
    timed = [fmean(value for *_, value in edge["weight"]) for edge in seen["change.gexf"]["edges"]]
    assert [edge["weight"] for edge in seen[name]["edges"]] == approx(timed)


def test_neighbours_are_the_commands(seen, lexicon):
    def listed(name, word):
        ranked = sorted((e["rank"], e["ends"][1]) for e in seen[name]["edges"] if e["ends"][0] == word)
        return [neighbour for _, neighbour in ranked]

    assert listed("star.gexf", "face") == lexicon.neighbours("face", 1890, pos="verb", dataset=VECTORS)["word"]
    assert len(seen["star.gexf"]["edges"]) == 10
    assert listed("decade.gexf", "w3") == lexicon.neighbours("w3", 1900, k=3, dataset=VECTORS)["word"]
    assert len(seen["decade.gexf"]["edges"]) == 3 * len(WORDS)
    far = min(seen["everyone.gexf"]["edges"], key=lambda edge: edge["cosine"])
    assert far["cosine"] < 0 < far["weight"]


def test_files_open_with_a_look(seen):
    for name in (name for name in seen if not name.endswith(".csv")):
        looks = [node["look"] for node in seen[name]["nodes"].values()]
        assert len({(x, y) for x, y, *_ in looks}) == len(looks), name
        assert len({look[2] for look in looks}) > 1 and len({look[3] for look in looks}) > 1, name
    looks = [{key: node["look"] for key, node in seen[n]["nodes"].items()} for n in seen if "change.g" in n]
    assert looks[0] == looks[1]


def test_awkward_words_stay_text(exported, seen):
    assert {node["label"] for node in seen["everyone.gexf"]["nodes"].values()} == set(WORDS)
    labels = {f'{word}: <i>Odd</i> & "end" (1500)' for word in ODD}
    for name in ("chains.gexf", "chains.graphml", "chains.csv"):
        assert labels < {node["label"].removeprefix("'") for node in seen[name]["nodes"].values()}, name
    with Path(exported["chains.csv"]["file"][1]).open(encoding="utf-8", newline="") as table:
        assert not [cell for row in csv.reader(table) for cell in row if cell.startswith("=")]
    assert nx.read_graphml(exported["chains.graphml"]["file"][0]).nodes["null#1"]["word"] == "null"


def test_the_command_line_writes_the_same_bytes_each_time(shell, lexicon, tmp_path):
    arguments = ("awe", "--from", 1770, "--to", 1929, "-k", 5, "--dataset", "starter-vectors")
    (row,) = shell.json("export", "change", *arguments, "-o", tmp_path / "é%20" / "a.gexf")
    lexicon.export_change("awe", k=5, output=tmp_path / "b.gexf", dataset="starter-vectors")
    assert row["dynamic"] and (tmp_path / "é%20" / "a.gexf").read_bytes() == (tmp_path / "b.gexf").read_bytes()


@pytest.mark.parametrize(
    ("kind", "words", "options", "message"),
    [
        ("chain", ["gamme"], {}, "Did you mean"),
        ("chain", [], {}, "or give --all"),
        ("chain", ["game"], {"all": True}, "or give --all"),
        ("chain", ["game"], {"model": "prim"}, "Choose from"),
        ("chain", ["game"], {"dataset": "starter-vectors"}, "needs one of senses|has no senses"),
        ("chain", ["game"], {"output": "old.png"}, ".gexf, .graphml or .csv"),
        ("chain", ["game"], {"output": "old.graphml", "dynamic": True}, "no timeline"),
        ("chain", ["game"], {"output": "old.gexf/new.gexf"}, "Cannot write"),
        ("taxonomy", [], {"all": True, "pos": "xx"}, "no sense with"),
        ("neighbours", ["awe"], {"decade": 1990}, "has no period 1990"),
        ("neighbours", ["awe"], {"k": 0}, "number of neighbours"),
        ("neighbours", ["awe"], {"k": 5001}, "at most 5,000"),
        ("neighbours", ["awe"], {"links": -1}, "--links"),
        ("neighbours", [], {"all": True}, "one (decade|period)"),
        ("neighbours", [], {"all": True, "decade": 1890, "k": 101}, "at most 100"),
        ("change", [], {}, "one or more words"),
        ("change", ["awe"], {"start": 1600, "end": 1700}, "has no period from 1600 to 1700"),
    ],
)
def test_a_slip_is_named_and_the_old_file_stays(lexicon, tmp_path, kind, words, options, message):
    (tmp_path / "old.gexf").write_text("old")
    options = {"dataset": [STARTER, "starter-vectors"], **options}
    options["output"] = tmp_path / options.get("output", "old.gexf")
    with pytest.raises(LexgraphError, match=message):
        getattr(lexicon, f"export_{kind}")(words, **options)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("old.gexf", "old")]


def network(edges, label="a"):
    nodes = [Node("a", label, 0, 0, 1, "#000000", [], {})]
    return Network("", (), (), node_columns={}, edge_columns={"weight": "double"}, nodes=nodes, edges=edges)


@pytest.mark.parametrize("suffix", [".gexf", ".graphml", ".csv"])
def test_edges_stream_to_the_disk(tmp_path, suffix):
    def edges():
        yield from (Edge("a" * 500, str(n), [], {"weight": 0.5}) for n in range(4000))
        assert sum(file.stat().st_size for file in tmp_path.iterdir()) > 1_900_000
        assert tracemalloc.get_traced_memory()[1] < 1_000_000

    tracemalloc.start()
    try:
        assert write(network(edges()), tmp_path / f"large{suffix}", False) == (1, 4000)
    finally:
        tracemalloc.stop()


def test_a_control_character_is_spelt_out(tmp_path):
    write(network([], "bell\x07"), tmp_path / "a.graphml", False)
    assert nx.read_graphml(tmp_path / "a.graphml").nodes["a"]["label"] == "bell\\x07"


@given(st.lists(st.tuples(st.integers(0, 30), st.none() | st.integers(0, 9))))
def test_merged_spells_cover_the_same_years_once(drawn):
    def years(spells):
        return [year for start, end in spells for year in range(start, 50 if end is None else end + 1)]

    spells = [(start, None if length is None else start + length) for start, length in drawn]
    assert years(merge_intervals(spells)) == sorted(set(years(spells)))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30))
def test_settled_points_leave_room_for_labels(points):
    for a, b in combinations(snap_to_grid(np.array(points, float), (100, 40)), 2):
        assert abs(a[0] - b[0]) > 60 or abs(a[1] - b[1]) > 24


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 50)), min_size=1, max_size=12))
def test_packed_blocks_do_not_meet(sizes):
    blocks = pack_blocks([np.array([(0, 0), size], float) for size in sizes], (5, 5))
    for a, b in combinations(blocks, 2):
        assert (a[0] - b[1] >= 5).any() or (b[0] - a[1] >= 5).any()


def test_a_parent_lies_amid_its_leaves():
    x, y = radial([0, 1, 2, 2, 1, 0], 1).T
    assert np.degrees(np.arctan2(y, x)) % 360 == approx([135, 90, 45, 135, 225, 315])
