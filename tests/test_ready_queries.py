"""Each ready query against the command that gives the same quantity, and the queries that --cypher prints."""

import zipfile
from collections import Counter
from functools import partial
from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest
from invented_corpus import write_corpus
from pytest import approx
from samples import AWKWARD_WORDS, drifting_decades, write_histwords, write_table

from lexgraph.queries.ready import read_ready_queries

SENSES, VECTORS = BOTH = ["ready-senses", "ready-vectors"]
WORDS = ["face", "front", "look", *AWKWARD_WORDS, *(f"w{n}" for n in range(190))]
ROWS = [
    ("face", "01.02.03 n", "OE–", "Face"),
    ("face", "01.02.03|01 n", "1300–1600", "Face -> expression"),
    ("face", "01.05 n", "1350–", "Surface"),
    ("face", "02.01.04 vt", "1590–1899", "Confront"),
    ("face", "02.01 n", "1905–", "Boldness"),
    ("front", "01.02.03 n", "1290–1700", "Face"),
    ("front", "02.01.07.02 vt", "1600–", "Oppose"),
    ("look", "01.02.03|01 n", "1400–", "Face -> expression"),
    ("look", "01.02.04 n", "OE–", "Sight"),
    *((word, "03.01 n", "1500–", "Oddity") for word in AWKWARD_WORDS),
]
VALUES = {"word": "face", "other": "front", "year": 1595, "code": "01.02 n", "start": 1890, "end": 1910, "k": 100}


@pytest.fixture(scope="module")
def run(lexicon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ready")
    lexicon.load_hte(write_table(folder / "senses.csv", ROWS), name=SENSES)
    lexicon.load_histwords(write_histwords(folder / "vectors", drifting_decades(WORDS)), name=VECTORS)
    named, queries = {"senses": SENSES, "vectors": VECTORS}, {ready.name: ready for ready in read_ready_queries()}

    def run(name, **values):
        dataset = named.get(next(iter(queries[name].kinds), None))
        return lexicon.cypher(queries[name].text, {**VALUES, **named, "dataset": dataset, **values})

    yield run
    for name in BOTH:
        lexicon.drop(name)


def columns(answer, *names):
    return list(zip(*(answer[name] for name in names), strict=True))


def name_of(node):
    return node and node["properties"]["name"]


def assert_ranked_as_change(ready, change):
    """Words whose scores differ only by rounding may come in either order."""
    assert ready["score"] == approx(change["score"][:25])
    expected = {row["word"]: row for row in change}
    for row in ready:
        own = expected[row["word"]]
        assert (row["score"], row["rate"], row["q"]) == approx((own["score"], own["rate"], own["q"]))


def offered(lexicon, word, *datasets):
    """Runs the ready queries as the user gets them."""
    texts = dict(columns(lexicon.ready_queries(word, dataset=list(datasets)), "name", "cypher"))
    return {name: partial(lexicon.cypher, text) for name, text in texts.items()}


def test_chains(run, lexicon):
    chain = lexicon.chain("face", dataset=SENSES)
    pairs = columns(chain, "sense", "parent")
    assert [(name_of(s), name_of(parent)) for s, _, parent in run("chain").rows] == pairs
    assert [(name_of(s), name_of(parent)) for s, _, parent in run("early").rows] == pairs[:4]
    assert [(name_of(s), name_of(parent)) for s, _, parent in run("first-steps").rows] == [*pairs[1:], pairs[0]]
    shown = ("date", "sense", "code", "parent", "distance", "doubtful")
    assert columns(run("steps"), *shown) == columns(chain, *shown)
    assert run("leaps")["distance"] == sorted(chain["distance"][1:], reverse=True)


def test_senses(run, lexicon):
    for year in (1000, 1595, 1600, 1601, 2000):
        assert run("alive", year=year)["sense"] == lexicon.senses("face", alive=year, dataset=SENSES)["sense"]
    assert columns(run("growth"), "century", "new") == [("OE", 1), ("1300s", 2), ("1500s", 1), ("1900s", 1)]


def test_concepts(run, lexicon):
    paths = [[node["properties"]["code"] for node in path["nodes"][1:]] for path in run("taxonomy")["path"]]
    assert len(paths) == 5 and ["01.02.03|01 n", "01.02.03 n", "01.02 n", "01 n"] in paths
    assert columns(run("synonyms"), "code", "synonym") == [("01.02.03 n", "front"), ("01.02.03|01 n", "look")]
    expected = columns(lexicon.words("01.02 n", dataset=SENSES), "word", "code")
    assert Counter(columns(run("words"), "word", "code")) == Counter(expected) and len(expected) == 5
    assert Counter(run("words", code="01")["code"]) == Counter(lexicon.words("01", dataset=SENSES)["code"])


@pytest.mark.parametrize("pair", [("face", "front"), ("front", "look"), ("look", "nan")])
def test_wu_palmer(run, lexicon, pair):
    expected = lexicon.similarity(*pair, by="senses", dataset=SENSES)[0]["similarity"]
    assert run("wu-palmer", word=pair[0], other=pair[1])[0]["similarity"] == approx(expected, abs=1e-12)


def test_neighbours(run, lexicon):
    near = {d: lexicon.neighbours("face", d, dataset=VECTORS)["word"] for d in (1890, 1900, 1910)}
    assert [name_of(node) for node in run("neighbours")["v"]] == near[1910]
    assert dict(columns(run("decades"), "decade", "neighbours")) == near
    drawn = [name_of(path["nodes"][1]) for path in run("then-and-now")["near"]]
    assert Counter(drawn) == Counter(near[1890][:6] + near[1910][:6])
    whose = run("whose")
    assert len(whose) > 1
    for word, rank in columns(whose, "word", "rank"):
        assert lexicon.neighbours(word, 1910, dataset=VECTORS)["word"][rank - 1] == "face"


def test_change(run, lexicon):
    change = lexicon.change("face", dataset=VECTORS)[0]
    assert run("gained-lost")["neighbours"] == [change["gained"], change["lost"]]
    shown = ("from", "to", "rate", "cumulative")
    assert columns(run("rate"), *shown) == columns(lexicon.change("face", series=True, dataset=VECTORS), *shown)
    assert_ranked_as_change(run("most-changed"), lexicon.change(dataset=VECTORS))
    assert run("cosine")["cosine"] == approx(lexicon.similarity("face", "front", dataset=VECTORS)["cosine"])


@pytest.mark.parametrize("has_frequencies", [True, False])
def test_most_changed_takes_each_words_own_noise_and_its_peers(lexicon, tmp_path, has_frequencies):
    words, decades = [f"w{n}" for n in range(250)], range(1850, 1900, 10)
    frequencies = {word: dict.fromkeys(decades, 1 / (n + 2)) for n, word in enumerate(words)}
    write_histwords(tmp_path / "v", drifting_decades(words, decades), None, frequencies if has_frequencies else None)
    lexicon.load_histwords(tmp_path / "v", name="ready-steps", top=1)
    try:
        ready = offered(lexicon, "w1", "ready-steps")["most-changed"]()
        assert_ranked_as_change(ready, lexicon.change(dataset="ready-steps"))
    finally:
        lexicon.drop("ready-steps")


@pytest.mark.usefixtures("run")
def test_a_dictionary_beside_a_corpus_of_pooled_periods(lexicon, tmp_path):
    entries = [
        ("station", "A place to stand.", "14th c."),
        ("station", "(obsolete) A standing still.", "from 1400"),
        ("station", "A rank in life.", "from mid 17th c."),
        ("station", "A stop on a railway.", "from 1875"),
        ("station", "A place that broadcasts.", ""),
        ("game", "An amusement.", ""),
    ]
    words, texts = both = ["ready-dictionary", "ready-corpus"]
    lexicon.load_dictionary(write_table(tmp_path / "d.csv", entries, ("word", "definition", "date")), name=words)
    write_corpus(tmp_path / "texts")
    lexicon.load_corpus(tmp_path / "texts", name=texts, periods="1850-1899,1900-1949", dimensions=8, min_count=5)
    try:
        ready, chain = offered(lexicon, None, *both), lexicon.chain("station", dataset=words)
        assert not {"taxonomy", "synonyms", "words", "wu-palmer", "shared-concepts"} & ready.keys()
        assert columns(ready["steps"](), "sense", "parent") == columns(chain, "sense", "parent")
        drawn = [s["properties"]["browser_caption"] for s in ready["chain"]()["s"]]
        assert len(drawn) == 4 and drawn[0] == "★ 14th c. A place to stand"
        (alive,) = (query.text for query in read_ready_queries() if query.name == "alive")
        for year in (1350, 1999, 2000):
            found = lexicon.cypher(alive, {"word": "station", "year": year, "dataset": words})
            assert found["sense"] == lexicon.senses("station", alive=year, dataset=words)["sense"]

        ready = offered(lexicon, "station", *both)
        joined = columns(ready["senses-and-usages"](), "decade", "until", "new")
        assert joined == [(1850, 1899, ["A stop on a railway."]), (1900, 1949, [])]
        assert_ranked_as_change(ready["most-changed"](), lexicon.change(dataset=texts))
        assert ready["rate"]()["rate"] == lexicon.change("station", dataset=texts)["rate"]
    finally:
        for name in both:
            lexicon.drop(name)


def test_path(run, lexicon, tmp_path):
    lexicon.export_neighbours(all=True, decade=1910, k=5, output=tmp_path / "all.graphml", dataset=VECTORS)
    graph = nx.read_graphml(tmp_path / "all.graphml").to_undirected()
    words = [name_of(node) for node in run("path")[0]["path"]["nodes"]]
    assert (words[0], words[-1]) == ("face", "front") and all(graph.has_edge(*step) for step in pairwise(words))
    assert len(words) - 1 == nx.shortest_path_length(graph, "face", "front")
    assert not run("path", other="face").rows


def test_senses_joined_to_usages(run, lexicon):
    joined = run("senses-and-usages")
    assert joined["alive"] == [len(lexicon.senses("face", alive=d, dataset=SENSES)) for d in joined["decade"]]
    assert joined["new"] == [[], ["Boldness"], []]
    assert joined[0]["neighbours"] == lexicon.neighbours("face", 1890, k=5, dataset=VECTORS)["word"]
    near = columns(lexicon.neighbours("face", k=100, dataset=VECTORS), "word", "decade")
    shared = [(row["neighbour"], decade) for row in run("shared-concepts") for decade in row["decades"]]
    assert shared and set(shared) == {(word, decade) for word, decade in near if word in ("front", "look")}


def test_with_no_dataset_named_a_query_reads_the_default(run, lexicon):
    datasets = lexicon.datasets()
    assert sorted(columns(run("datasets"), "dataset", "kind")) == sorted(columns(datasets, "name", "kind"))
    (default,) = (row["name"] for row in datasets if row["default"] and row["kind"] == "senses")
    (steps,) = (row["cypher"] for row in lexicon.ready_queries() if row["name"] == "steps")
    assert "null AS dataset" in steps and set(lexicon.cypher(steps)["dataset"]) == {default}


def test_every_favourite_runs_as_it_is_and_is_documented(lexicon, tmp_path):
    starter = ["starter-senses", "starter-vectors"]
    file = lexicon.browser("awe", open=False, output=tmp_path, dataset=starter)[0]["favourites"]
    page = (Path(__file__).parents[1] / "docs" / "browser.md").read_text(encoding="utf-8")
    with zipfile.ZipFile(file) as favourites:
        found = {Path(n).stem: len(lexicon.cypher(favourites.read(n).decode())) for n in favourites.namelist()}
    assert len(found) == len(read_ready_queries()) >= 15
    # The starter is too small for two of its words to be sure of sharing a concept.
    assert {name for name, rows in found.items() if not rows} <= {"synonyms", "shared-concepts"}
    assert [name for name in found if f"| `{name}` |" not in page] == []


QUESTIONS = {
    "senses": lambda ask, word, _: ask.senses(word, dataset=SENSES),
    "chain": lambda ask, word, _: ask.chain(word, dataset=SENSES),
    "models": lambda ask, word, _: ask.models(word, dataset=SENSES),
    "models --all": lambda ask, *_: ask.models(all=True, dataset=SENSES),
    "neighbours": lambda ask, word, _: ask.neighbours(word, 1900, k=120, dataset=VECTORS),
    "change": lambda ask, word, _: ask.change(word, dataset=VECTORS),
    "change of all": lambda ask, *_: ask.change(dataset=VECTORS),
    "similarity": lambda ask, word, _: ask.similarity(word, "face", dataset=VECTORS),
    "words": lambda ask, *_: ask.words("Oddity", dataset=SENSES),
    "concepts": lambda ask, *_: ask.concepts("face", dataset=SENSES),
    "export taxonomy": lambda ask, word, file: ask.export_taxonomy(word, output=file, dataset=SENSES),
    "export change": lambda ask, word, file: ask.export_change(word, output=file, dataset=VECTORS),
}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.usefixtures("run")
def test_printed_cypher_gives_the_rows_that_the_command_read(lexicon, tmp_path, question):
    answer = QUESTIONS[question](lexicon, "a\\u0041;b", tmp_path / "graph.gexf")
    pasted = [lexicon.cypher(statement).rows for statement in answer.cypher.split(";\n\n")]
    read = [lexicon.cypher(*query).rows for query in answer.queries]
    assert any(pasted) and {*map(repr, pasted)} == {*map(repr, read)}


@pytest.mark.usefixtures("run")
def test_awkward_words_stay_text_in_ready_queries(lexicon):
    for word in AWKWARD_WORDS:
        (query,) = (row for row in lexicon.ready_queries(word, dataset=BOTH) if row["name"] == "chain")
        assert lexicon.cypher(query["cypher"])[0]["s"]["properties"]["word"] == word
