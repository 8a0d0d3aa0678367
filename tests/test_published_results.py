"""The real data, through the command line, against values that others computed."""

import csv

import pytest

from lexgraph.model.choices import MODELS


def test_the_sample_loads_whole(shell, hte_sample):
    counts = f"MATCH (w:Word)-[:HAS_SENSE]->(s {{dataset: '{hte_sample}'}})-[:MEANS]->(c) RETURN "
    counts += "count(DISTINCT w) AS words, count(s) AS senses, count(DISTINCT c) AS concepts"
    assert shell.json("cypher", counts) == [{"words": 400, "senses": 19_819, "concepts": 15_082}]


def test_every_date_is_stored_as_written_and_read_right(shell, hte_sample, reference):
    dates = (
        f"MATCH (s:Sense {{dataset: '{hte_sample}'}}) RETURN DISTINCT s.date AS date, s.first AS first, s.last AS last"
    )
    with (reference / "expected" / "dates.csv").open(encoding="utf-8") as file:
        assert {tuple(row.values()) for row in shell.csv("cypher", dates)} == set(
            map(tuple, list(csv.reader(file))[1:])
        )


@pytest.mark.parametrize("protocol", ["paper", "released"])
def test_every_words_scores(shell, hte_sample, reference, protocol):
    # The authors' prototype model breaks ties at random.
    compared = [model for model in MODELS if (protocol, model) != ("released", "prototype")]
    with (reference / "expected" / f"llr-{protocol}.csv").open() as file:
        expected = {(row["word"], model): float(row[model]) for row in csv.DictReader(file) for model in compared}
    rows = shell.csv("models", "--all", "--protocol", protocol, "--dataset", hte_sample)
    assert {(row["word"], model): float(row[model]) for row in rows for model in compared} == pytest.approx(
        expected, abs=1e-6
    )


def test_stored_chains_are_the_commands(lexicon, hte_sample):
    edges = "MATCH (s:Sense {dataset: $dataset})-[e:EXTENDS]->(p) RETURN s.word, s.row, p.row, e.distance"
    stored = set(lexicon.cypher(edges, {"dataset": hte_sample}).rows)
    words = sorted({word for word, *_ in stored})[::4]
    links = [link for word in words for link in lexicon.chain(word, dataset=hte_sample).links if link.parent]
    assert {(link.sense.word, link.sense.row, link.parent.row, link.distance) for link in links} == {
        edge for edge in stored if edge[0] in words
    }


def test_neighbours_and_rates_in_the_subset(shell, subset):
    count = f"MATCH (u:Usage {{dataset: '{subset}'}}) RETURN count(u) AS usages"
    assert shell.json("cypher", count) == [{"usages": 53_794}]
    rows = shell.json("neighbours", "gay", "--decade", "1890,1990", "-k", 3, "--dataset", subset)
    assert [row["word"] for row in rows] == ["brilliant", "bright", "fancy", "sexual", "male", "black"]
    expected = {"gay": 0.9418, "broadcast": 0.9637, "awful": 0.8701, "game": 0.7179, "fear": 0.6014}
    rows = shell.json("change", *expected, "--from", 1890, "--to", 1990, "--dataset", subset)
    assert {row["word"]: round(row["rate"], 4) for row in rows} == expected


def test_the_starter_never_answers_for_a_real_dataset(shell, subset):
    message = shell.fails("neighbours", "awe", "--decade", 1890, "--dataset", subset)
    assert f'"awe" has no vector in {subset}' in message
    assert "starter-vectors" in message.partition("It is in")[2]
