"""What a program or a notebook relies on."""

import io
import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import lexgraph
from lexgraph import LexgraphError, NotFoundError

STARTER = ["starter-senses", "starter-vectors"]


@pytest.mark.parametrize("question", ["chain", "neighbours"])
def test_networkx_writes_and_reads_back_the_graphs(lexicon, question):
    graph = getattr(lexicon, question)("game", dataset=STARTER).to_networkx()
    for kind in ("gexf", "graphml", "gml"):
        file = io.BytesIO()
        getattr(nx, f"write_{kind}")(graph, file)
        read = getattr(nx, f"read_{kind}")(io.BytesIO(file.getvalue()))
        assert sorted(read.edges(data="weight")) == sorted(graph.edges(data="weight"))
    assert len(nx.node_link_graph(json.loads(json.dumps(nx.node_link_data(graph)))).edges) == len(graph.edges) > 5


def test_rows_columns_and_frames_agree(lexicon):
    for answer in (lexicon.senses("game", dataset=STARTER), lexicon.change(dataset=STARTER), lexicon.datasets()):
        rows = list(answer)
        assert [answer[0], answer[np.int64(1)], answer[-1]] == [rows[0], rows[1], rows[-1]]
        assert answer[:2] == rows[:2]
        assert list(answer.to_frame()) == list(rows[0])
        assert {name: answer[name] for name in rows[0]} == {name: [row[name] for row in rows] for name in rows[0]}
    assert set(lexicon.senses("game", dataset=STARTER)["dataset"]) == {"starter-senses"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda lexicon: lexicon.chain(3), "word must be text, not the int 3"),
        (lambda lexicon: lexicon.chain(["game"]), "word must be text, not the list"),
        (lambda lexicon: lexicon.chain("game", model=1), "model must be 'exemplar' or"),
        (lambda lexicon: lexicon.chain("game", dataset=7), "dataset must be text or a list"),
        (lambda lexicon: lexicon.senses("game", alive="1600"), "alive must be a whole number"),
        (lambda lexicon: lexicon.neighbours("awe", k=2.5), "k must be a whole number"),
        (lambda lexicon: lexicon.neighbours("awe", k=float("nan")), "k must be a whole number"),
        (lambda lexicon: lexicon.change("awe", None), "words must be text or a list"),
        (lambda lexicon: lexicon.change(pd.DataFrame({"word": ["awe"]})), "not the DataFrame"),
        (lambda lexicon: lexicon.drop("starter-senses", force="no"), "force must be True or False"),
        (lambda lexicon: lexicon.load_histwords(None), "path must be text or a path"),
        (lambda lexicon: lexicon.senses("game", year=1600), "unexpected keyword argument 'year'"),
        (lambda lexicon: lexicon.datasets()[1.5], "indexed by a row's number"),
        (lambda lexicon: lexicon.chain("game", dataset=STARTER).plot(5), "saved to a path"),
        (lambda lexicon: lexicon.cypher("RETURN $x", {"x": object()}), "cannot take these parameters"),
        (lambda _: lexgraph.open(5), "home must be text or a path"),
    ],
)
def test_a_wrong_type_is_a_lexgraph_error(lexicon, call, message):
    with pytest.raises(LexgraphError, match=message):
        call(lexicon)


def test_numpy_and_pandas_values_are_taken(lexicon):
    plain = lexicon.change("awe", "gay", k=5, dataset=STARTER).rows
    assert lexicon.change(pd.Series(["awe", "gay"]), k=np.int64(5), dataset=tuple(STARTER)).rows == plain
    assert lexicon.change(np.array(["awe"]), iter(["gay"]), k=5.0, series=np.False_, dataset=STARTER).rows == plain


@pytest.mark.parametrize("question", ["change", "models", "export_chain", "export_taxonomy", "export_change"])
def test_one_unknown_word_among_many_is_named_and_left_out(lexicon, question, tmp_path):
    options = {"dataset": STARTER} | ({"output": tmp_path / "a.gexf"} if "export" in question else {})
    ask = getattr(lexicon, question)
    answer = ask("game", "zzyzx", "awe", **options)
    assert answer.rows == ask("game", "awe", **options).rows
    assert any('Left out: "zzyzx"' in note for note in answer.notes)
    with pytest.raises(NotFoundError, match="zzyzx"):
        ask("zzyzx", **options)


def test_a_sheet_of_225_senses_is_said_to_be_cut_short_wherever_it_answers(lexicon, tmp_path):
    def rows(word, count):
        return [(word, f"01.{1 + n % 9}.{1 + n // 9} n", f"({1300 + n}–)") for n in range(count)]

    assert '"put"' in lexicon.load_hte(rows("put", 225) + rows("lay", 224), name="cut").notes[0]
    cut = {"dataset": "cut"}
    for answer in (
        lexicon.senses("put", pos="noun", **cut),
        lexicon.chain("put", **cut),
        lexicon.models(all=True, **cut),
        lexicon.similarity("lay", "put", by="senses", **cut),
        lexicon.export_taxonomy("put", output=tmp_path / "put.gexf", **cut),
        lexicon.report("put", tmp_path / "put.html", **cut),
    ):
        assert [note.rpartition(": ")[2] for note in answer.notes if "cut short" in note] == ['"put".']
    assert "cut short" in (tmp_path / "put.html").read_text(encoding="utf-8")
    assert "cut short" in lexicon.chain("put", **cut).plot().source
    assert "cut short" not in str(lexicon.chain("lay", **cut))
