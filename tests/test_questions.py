"""The main questions, on small datasets whose right answers are known."""

import math
import subprocess
import sys

import numpy as np
import pytest
from samples import AWKWARD_WORDS, drifting_decades, write_histwords, write_table
from shell import Process

from lexgraph import LexgraphError, NotFoundError

WORDS = [f"w{n:03}" for n in range(260)] + ["Polish", "polish", "Zeal", *AWKWARD_WORDS]
TAGS = {word: "VERB" if n % 3 else "NOUN" for n, word in enumerate(WORDS)}
DECADES = drifting_decades(WORDS)
DECADES[1890][1][[DECADES[1890][0].index(word) for word in ("w001", "w002")]] = 0
SENSES = [
    ("loom", "03.02.01 n", "OE–1500", "Tool"),
    ("loom", "03.02.05|01 n", "c1400–1606 + 1938–", "Weaving -> frame"),
    ("loom", "03.02.05.01 vt", "1550–", "Weave"),
    ("loom", "01.09 vi", "1600–", "Appear"),
    ("weave", "03.02.05 vt", "OE–", "Weave"),
    *((word, "02.01 n", date, word) for word in AWKWARD_WORDS for date in ("1500–", "1600")),
]
V, S = {"dataset": "q-vectors"}, {"dataset": "q-senses"}


@pytest.fixture(scope="module", autouse=True)
def _loaded(lexicon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")
    frequencies = {word: dict.fromkeys(DECADES, 1 / (5 + 7 * n % 263)) for n, word in enumerate(WORDS)}
    write_histwords(folder / "q-vectors", DECADES, dict.fromkeys(DECADES, TAGS), frequencies)
    lexicon.load_histwords(folder / "q-vectors")
    lexicon.load_histwords(folder / "q-vectors", name="q-small", top=5, decades="1890,1910")
    lexicon.load_hte(write_table(folder / "q-senses.csv", SENSES))


def brute_force(word, decade, k, tag=None):
    words, vectors = DECADES[decade]
    cosines = dict(zip(words, vectors @ vectors[words.index(word)], strict=True))
    pool = [
        w for w, vector in zip(words, vectors, strict=True) if vector.any() and w != word and tag in (None, TAGS[w])
    ]
    return {w: cosines[w] for w in sorted(pool, key=lambda w: -cosines[w])[:k]}


@pytest.mark.parametrize("dataset", ["q-vectors", "q-small"])
@pytest.mark.parametrize(("k", "pos"), [(5, None), (100, None), (101, None), (999, None), (10, "noun"), (60, "NOUN")])
def test_stored_and_scanned_neighbours_equal_brute_force(lexicon, dataset, k, pos):
    answer = lexicon.neighbours("w004", decade=1890, k=k, pos=pos, dataset=dataset)
    expected = brute_force("w004", 1890, k, pos and "NOUN")
    assert answer["word"] == list(expected)
    assert answer["cosine"] == pytest.approx(list(expected.values()), abs=1e-6)
    assert answer["rank"] == list(range(1, len(expected) + 1))


@pytest.mark.parametrize(("k", "pos"), [(100, None), (20, None), (120, None), (20, "NOUN")])
def test_the_ranking_equals_each_words_change(lexicon, k, pos):
    ranking = lexicon.change(start=1890, end=1910, k=k, pos=pos, **V)
    assert len(ranking) == len(WORDS) - 2
    assert ranking["score"] == sorted(ranking["score"], reverse=True)
    for row in list(ranking)[::40]:
        a, b = (brute_force(row["word"], decade, k, pos) for decade in (1890, 1910))
        assert row["rate"] == pytest.approx(1 - len(a.keys() & b.keys()) / len(a | b))
        assert (row["gained"], row["lost"]) == ([w for w in b if w not in a], [w for w in a if w not in b])
        [alone] = lexicon.change(row["word"], start=1890, end=1910, k=k, pos=pos, **V)
        assert alone == (row if k <= 100 and not pos else row | {"percentile": None})
        assert 0 <= row["percentile"] <= 100


def test_a_series_skips_the_decades_that_lack_the_word(lexicon):
    series = lexicon.change("w000", "w001", series=True, **V)
    assert [(r["word"], r["from"], r["to"]) for r in series] == [
        ("w000", 1890, 1900),
        ("w000", 1900, 1910),
        ("w001", 1900, 1910),
    ]
    assert series[1]["cumulative"] == lexicon.change("w000", **V)[0]["rate"]
    assert '"w001" has no vector in 1890.' in series.notes


def test_similarity(lexicon):
    by_vectors = lexicon.similarity("w000", "w001", **V)
    assert by_vectors["decade"] == [1900, 1910]
    assert by_vectors["cosine"] == pytest.approx([brute_force("w000", d, 999)["w001"] for d in (1900, 1910)], abs=1e-6)
    assert lexicon.similarity("loom", "weave", **S)[0]["similarity"] == pytest.approx(math.exp(-1 / 7))


def test_senses_alive_in_a_year_mark_a_gap(shell):
    rows = shell.json("senses", "LOOM", "--alive", 1750, "--dataset", "q-senses")
    assert [(row["sense"], row["gap"]) for row in rows] == [
        ("Weaving › frame", True),
        ("Weave", False),
        ("Appear", False),
    ]


def test_a_chain_as_a_tree_a_frame_and_a_graph(lexicon):
    chain = lexicon.chain("loom", by="taxonomy", **S)
    assert str(chain).splitlines()[1:5] == [
        "OE–1500  Tool  03.02.01 n  #1",
        "└ c1400–1606 + 1938–  Weaving › frame  03.02.05|01 n  #2  d=0.43",
        "  └ 1550–  Weave  03.02.05.01 vt  #3  d=0.00",
        "1600–  Appear  01.09 vi  #4  ? shares nothing",
    ]
    assert chain.to_frame()["parent"].tolist()[1:] == ["Tool", "Weaving › frame", "Weaving › frame"]
    assert chain.to_networkx().edges["Weaving › frame", "Weave"].items() >= {"distance": 0, "weight": 1}.items()
    assert lexicon.chain("loom", pos="verb", model="Local", **S)["sense"] == ["Weave", "Appear"]


def test_letter_case_is_forgiven_only_where_it_is_unambiguous(lexicon):
    assert [lexicon.neighbours(w, 1900, **V).word for w in ("zeal", "Polish", "polish", "nai\u0308ve")] == [
        "Zeal",
        "Polish",
        "polish",
        "naïve",
    ]
    with pytest.raises(NotFoundError, match='"Polish" or "polish"'):
        lexicon.neighbours("POLISH", 1900, **V)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chain lomo --dataset q-senses", 'Did you mean "loom"?'),
        ("chain loom --pos aj --dataset q-senses", "It has: n, vi, vt."),
        ("models --all --dataset q-vectors", "is a dataset of vectors"),
        ("chain loom --dataset nothing", "The graph has:"),
        (
            "neighbours w001 --decade 1890 --dataset q-vectors",
            "no vector in 1890 in q-vectors. It has one in 1900, 1910.",
        ),
        ("neighbours w001 --decade 1885 --dataset q-vectors", "no decade 1885. It has 1890, 1900, 1910."),
        ("neighbours w001 -k 0 --dataset q-vectors", "from 1 to"),
        ("neighbours w001 --pos adj --dataset q-vectors", "It has: NOUN, VERB."),
        ("change w001 --dataset q-vectors --dataset q-small", "Name one dataset of vectors"),
        ("models --dataset q-senses", "--all"),
    ],
)
def test_errors_say_what_mends_them(shell, arguments, message):
    assert message in shell.fails(*arguments.split())


def test_awkward_words_stay_text(lexicon, shell):
    everyone = ("neighbours", "w000", "--decade", 1900, "-k", 999, "--dataset", "q-vectors")
    assert {row["word"] for row in shell.json(*everyone)} >= set(AWKWARD_WORDS)
    assert {row["word"] for row in shell.csv(*everyone)} >= set(AWKWARD_WORDS) - {"=1+1"} | {"'=1+1"}
    table = shell(*everyone)
    for word in AWKWARD_WORDS:
        chain, near = lexicon.chain(word, **S), lexicon.neighbours(word, 1900, k=3, **V)
        assert f" {word} " in table
        assert f"1500–  {word}  02.01 n" in str(chain)
        assert chain.to_frame()["sense"].tolist() == [word, f"{word} (2)"]
        assert "<b></" not in near._repr_html_()
        assert lexicon.cypher(near.cypher.split(";\n\n")[-1])["v.name"] == list(brute_force(word, 1900, 3))


def test_a_terminal_is_sent_no_control_character(shell):
    assert "\\x1b[2J" in shell("cypher", "RETURN '\\u001b[2J' AS text")


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Note)",
        "MATCH (w:Word {name: 'loom'}) SET w.seen = true",
        "CALL () { CREATE (:Note) } IN TRANSACTIONS",
        "DROP INDEX lexgraph_word_folded",
        "CREATE USER guest SET PASSWORD 'guest-password'",
        "CALL db.createLabel('Note')",
    ],
)
def test_cypher_only_reads_unless_told(lexicon, query):
    with pytest.raises(LexgraphError, match="--write"):
        lexicon.cypher(query)


def test_cypher_gives_plain_values(shell):
    query = "MATCH p = (:Word {name: 'weave'})-->({dataset: 'q-senses'}) "
    query += "RETURN p, date('1890-01-02') AS day, 0.0 / 0 AS nothing"
    [row] = shell.json("cypher", query)
    assert [node["labels"] for node in row["p"]["nodes"]] == [["Word"], ["Sense"]]
    assert (row["day"], row["nothing"]) == ("1890-01-02", None)


def test_one_word_answers_scan_nothing(lexicon):
    def operators(plan):
        return [plan["operatorType"], *(name for child in plan.get("children", ()) for name in operators(child))]

    asked = [
        lexicon.chain("loom", **S),
        lexicon.models("loom", **S),
        lexicon.neighbours("w000", 1900, **V),
        lexicon.change("w000", **V),
        lexicon.similarity("w000", "w003", **V),
    ]
    # A user's own links are few, and have no index.
    for text, parameters in (query for answer in asked for query in answer.queries if "ChosenLink" not in query[0]):
        plan = lexicon._graph.run(f"EXPLAIN {text}", parameters, lambda result: result.consume().plan)
        assert not [name for name in operators(plan) if "Scan" in name], text


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", {"neo4j", "numpy"}),
        ("change w000 --dataset q-vectors", {"numpy"}),
        ("chain loom --dataset q-senses", {"numba"}),
    ],
)
def test_short_commands_import_little(home, arguments, unwanted):
    result = Process(home, PYTHONVERBOSE="1").run(*arguments.split())
    imported = {line.split("'")[1] for line in result.stderr.splitlines() if line.startswith("import '")}
    assert result.returncode == 0
    assert "typer" in imported
    assert not imported & (unwanted | {"pandas", "pyarrow", "matplotlib", "scipy"})


def test_the_library_leaves_the_users_driver_as_it_is(home):
    program = f"""
import lexgraph, numpy
print(lexgraph.open({str(home)!r}).cypher("RETURN $a AS a", {{"a": numpy.arange(2)}})["a"])"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[[0, 1]]"


def test_vectors_are_stored_as_given(lexicon):
    query = "MATCH (u:Usage {name: 'w007', decade: 1900, dataset: 'q-vectors'}) RETURN u.vector"
    words, vectors = DECADES[1900]
    assert np.allclose(lexicon.cypher(query).rows[0][0], vectors[words.index("w007")], atol=1e-7)
