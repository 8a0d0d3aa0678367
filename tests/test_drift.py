"""Senses joined to vectors, on words whose usage is made to turn to a new sense when it is attested."""

import math

import numpy as np
import pytest
from lxml import etree
from samples import write_histwords, write_table

from lexgraph.analysis.drift import SenseGroup, Synonym, group_senses, sense_shares
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.senses import Sense

DECADES = range(1900, 1980, 10)
TOPICS = ("amber brine cedar", "delta ember flint", "grove heath inlet", "jetty knoll ledge")
WORDS = [f"word{letter}" for letter in "abcdefghijkl"]
BOTH = ["drift-senses", "drift-vectors"]


def senses(dates=("1500–", "1300–1400", "1935–", "1955–")):
    return [
        *((word, f"01.{n}.{k} n", dates[k], TOPICS[k]) for n, word in enumerate(WORDS) for k in range(4)),
        ("single", "02.01 n", "1500–", "amber"),
        ("single", "02.01|01 vt", "1600–", "amber -> delta"),
        ("$x$", "02.02 n", "1500–", "amber <b> $x$"),
        ("$x$", "02.03 n", "OE", "delta"),
        ("$x$", "02.04 n", "1700", "unheard"),
        ("lost", "02.05 n", "1500–", "unheard"),
        ("lost", "02.06 n", "1500–", "amber"),
        ("mute", "02.07 n", "1500–", "amber"),
    ]


@pytest.fixture(scope="module", autouse=True)
def folder(lexicon, tmp_path_factory):
    folder, random, spaces = tmp_path_factory.mktemp("drift"), np.random.default_rng(0), {}
    for decade in DECADES:
        usage = [1, 0, 1.5 * (decade >= 1930), 3 * (decade >= 1950)]
        vectors = {anchor: np.eye(4)[k] for k, topic in enumerate(TOPICS) for anchor in topic.split()}
        vectors |= dict.fromkeys([*WORDS, "single", "lost", *["$x$"] * (decade > 1900)], usage)
        noisy = np.array(list(vectors.values())) + 0.02 * random.normal(size=(len(vectors), 4))
        # Each decade is turned its own way, as unaligned vectors are.
        spaces[decade] = list(vectors), noisy @ np.linalg.qr(random.normal(size=(4, 4)))[0]
    lexicon.load_hte(write_table(folder / "senses.csv", senses()), name=BOTH[0])
    lexicon.load_histwords(write_histwords(folder / "vectors", spaces), name=BOTH[1], top=0)
    return folder


def test_the_leading_sense_follows_the_usage(shell):
    rows = shell.json("drift", "WordA", "--dataset", BOTH[0], "--dataset", BOTH[1])
    for decade, topic in zip(DECADES, (0, 0, 0, 2, 2, 3, 3, 3), strict=True):
        shares = {row["sense"]: row["share"] for row in rows if row["decade"] == decade}
        assert sum(shares.values()) == pytest.approx(1)
        assert max(shares, key=shares.get) == TOPICS[topic]
    assert [row["alive"] for row in rows if row["sense"] == TOPICS[2]] == [False] * 3 + [True] * 5


def test_no_date_moves_a_share(lexicon, folder):
    redated = write_table(folder / "redated.csv", senses(("1960–", "OE–", "1200", "1905–1910")))
    lexicon.load_hte(redated, name="drift-redated")
    a, b = (lexicon.drift("worda", dataset=[name, BOTH[1]]) for name in (BOTH[0], "drift-redated"))
    assert (a["sense"], a["share"]) == (b["sense"], b["share"])
    assert a["first"] != b["first"]


def test_thin_evidence_is_named(lexicon):
    assert not any(lexicon.drift("worda", dataset=BOTH)["thin"])
    thin = repr(lexicon.drift("$x$", dataset=BOTH))
    for remark in ("too thin to rely on", "1 of 3 groups have no anchor", "no vector in 1900", "%?", "OE"):
        assert remark in thin
    for word, remark in (("single", "one main category"), ("lost", "too thin")):
        answer = lexicon.drift(word, dataset=BOTH)
        assert not answer.rows
        assert remark in repr(answer)
        assert remark in answer._repr_html_()
    with pytest.raises(NotFoundError, match="no vector in drift-vectors"):
        lexicon.drift("mute", dataset=BOTH)


def test_the_figure_names_senses_and_datasets(lexicon, tmp_path):
    lexicon.drift("$x$", dataset=BOTH).plot(tmp_path / "x.svg")
    text = "".join(etree.parse(tmp_path / "x.svg").getroot().itertext())
    assert "amber <b> $x$" in text
    assert "drift-senses, drift-vectors" in text
    with pytest.raises(LexgraphError, match="nothing to draw"):
        lexicon.drift("lost", dataset=BOTH).plot(tmp_path / "lost.svg")
    assert [file.name for file in tmp_path.iterdir()] == ["x.svg"]


def test_the_checks_find_the_planted_rise(lexicon):
    rows = {row["check"]: row for row in lexicon.evaluate_drift(dataset=BOTH)}
    for check in ("share of living senses, against dead", "share's rise, against all senses"):
        assert rows[check]["low"] > 1
        assert rows[check]["p"] < 0.01
    assert len(lexicon.evaluate_drift(sample=10, dataset=BOTH).notes[0].split("10 of the 15")) == 2


def test_the_starter_is_too_thin_to_check(shell):
    result = shell("evaluate", "drift", "--dataset", "starter-senses", "--dataset", "starter-vectors")
    assert "too thin" in result
    assert "illustrative" in result


def test_anchors_are_headings_and_synonyms_but_never_the_word_or_a_phrase():
    sense = Sense("game", "Types of game › gaming/sport", "game", "03.04|01 n", "1300–", 1300, None, 1)
    synonyms = [
        Synonym("03.04|01 n", "match", "match < mæcca", 3),
        Synonym("03.04|01 n", "make", "make sport", 1),
        Synonym("03.04|01 n", "game", "game", 1),
        Synonym("03.04 n", "play", "play", 3),
        Synonym("03.04 n", "sport", "sport", 7),
    ]
    assert group_senses([sense], synonyms)[0].anchors == {"sport": 1, "match": 0.5, "play": 0.25}


def test_a_share_worked_by_hand():
    groups = [SenseGroup([], {"a": 1, "b": 0.5}), SenseGroup([], {"c": 1}), SenseGroup([], {"d": 1})]
    found = sense_shares(groups, [1900, 1910], {"a": {1900: 0.5, 1910: 0.5}, "b": {1900: 0.3}, "c": {1900: 0.1}})
    assert found.shares[0, 0] == pytest.approx(1 / (1 + math.exp((-0.2 / 2 - 0.2 / 2.5) / 0.05)))
    assert np.isnan(found.shares).tolist() == [[False, True], [False, True], [True, True]]
    assert found.evidence.tolist() == [[1.5, 1], [1, 0], [0, 0]]


def test_real_cars_turn_to_motors(lexicon, hte_sample, subset):
    rows = lexicon.drift("car", dataset=[hte_sample, subset])
    motor = {row["decade"]: row["share"] for row in rows if row["sense"] == "Motor car"}
    assert motor[1920] > 3 * motor[1860]
