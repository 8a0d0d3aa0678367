"""Questions, figures, exports and studies on periods that are not decades."""

from xml.etree import ElementTree

import numpy as np
import pytest
from samples import drifting_decades

from lexgraph import LexgraphError
from lexgraph.model.datasets import Dataset
from lexgraph.model.spaces import Space
from lexgraph.topics.loading import write_spaces

WORDS = [f"w{n}" for n in range(60)]
LABELS = ["1770–1839", "1840–1879", "1890–1929"]


@pytest.fixture(scope="module")
def pooled(lexicon):
    spaces = [
        Space(decade, words, (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32))
        for decade, (words, vectors) in drifting_decades(WORDS, (1770, 1840, 1890)).items()
    ]
    write_spaces(lexicon._graph, spaces, Dataset("pooled", "vectors", last_years=(1839, 1879, 1929)), 0, False, "auto")
    yield "pooled"
    lexicon.drop("pooled")


def test_neighbours_are_chosen_by_any_year_and_named_by_their_period(lexicon, shell, pooled):
    one = lexicon.neighbours("w0", 1900, dataset=pooled)
    assert (one.title, set(one["decade"])) == ("Neighbours of w0 in 1890–1929", {1890})
    assert {row["decade"] for row in shell.json("neighbours", "w0", "--from", "1850", "--dataset", pooled)} == {
        1840,
        1890,
    }
    every = lexicon.neighbours("w0", k=3, dataset=pooled)
    assert list(every.display_table().columns) == ["rank", *LABELS]
    assert {"w0 1770–1839", "w0 1890–1929"} <= {text.get_text() for text in every.plot().figure().axes[0].texts}
    with pytest.raises(LexgraphError, match=f"no period 1885. It has {', '.join(LABELS)}"):
        lexicon.neighbours("w0", 1885, dataset=pooled)


def test_a_cosine_is_drawn_across_its_period(lexicon, pooled):
    answer = lexicon.similarity("w0", "w1", dataset=pooled)
    assert answer.display_table()["period"] == LABELS
    bars = [bar.get_segments()[0].tolist() for bar in answer.plot().figure().axes[0].collections]
    years = [(1770, 1840), (1840, 1880), (1890, 1930)]
    assert bars == [[[start, y], [end, y]] for (start, end), y in zip(years, answer["cosine"], strict=True)]


def test_gephis_intervals_span_whole_periods(lexicon, pooled, tmp_path):
    lexicon.export_change("w0", output=tmp_path / "w0.gexf", k=3, dataset=pooled)
    weights = ElementTree.parse(tmp_path / "w0.gexf").iterfind(".//{*}attvalue[@for='weight']")
    assert {(float(w.get("start")), float(w.get("end"))) for w in weights} == {(1770, 1839), (1840, 1879), (1890, 1929)}


def test_a_study_names_its_periods(lexicon, pooled, tmp_path):
    lexicon.study_category(WORDS[:4], start=1800, end=1900, k=5, dataset=pooled, output=tmp_path / "study")
    (page,) = (tmp_path / "study").glob("*.html")
    assert "prototypicality and change, 1770–1839 to 1890–1929" in page.read_text(encoding="utf-8")
    with pytest.raises(LexgraphError, match=r"--from \(1770–1839\) must be an earlier period"):
        lexicon.study_category(WORDS[:4], start=1800, end=1810, dataset=pooled)
