"""The choice of each sense's parent. The definitions are model-written."""

import csv
import json
import math
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.analysis import parents
from lexgraph.analysis.parents import likely_links
from lexgraph.analysis.wording import FITTED, wording_distances
from lexgraph.loaders.hte import read_hte
from lexgraph.model.senses import Sense

WORDNET = Path("/usr/share/wordnet")
NAMES = [
    "a hill",
    "a small hill",
    "a bench",
    "money lent",
    "a firm that lends money",
    "a row of oars",
    "Bank",
    "zzyzxq",
]


def sense(row, name, first, code="", last=None, **fields):
    return Sense("bank", name, "bank", code, f"{first}–", first, last, row, **fields)


def links(*senses):
    (found,) = likely_links([senses])
    return found


def chances(link):
    return {link.parent.name: link.probability} | {other.sense.name: other.probability for other in link.alternatives}


@st.composite
def words(draw):
    codes = st.sampled_from(draw(st.sampled_from([[""], ["01.01 n", "01.01 vt", "01.02|01 n", "03.12 n"]])))
    years = st.sampled_from([1300, 1320, 1350, 1400, 1500, 1600])
    rows = st.tuples(st.sampled_from(NAMES), years, codes, st.sampled_from([0, 99]), st.booleans())
    return [
        sense(row, name, first, code, first + vague if dead else None, first_by=first + vague)
        for row, (name, first, code, vague, dead) in enumerate(draw(st.lists(rows, max_size=12)), 1)
    ]


def test_a_probability_is_the_documented_logit():
    senses = [sense(1, "a hill", 1200), sense(2, "money lent", 1300, last=1450), sense(3, "a heap of coins", 1500)]
    fit = json.loads((FITTED / "coefficients.json").read_text("utf-8"))["wording"]
    hill, money = 1 - wording_distances(senses[2:], senses[:2])[0]
    oldest = math.exp(fit["cosine"] * hill + fit["oldest"])
    second = math.exp(fit["cosine"] * money) * 2 ** fit["log_rank"] * (1 + 50 / 25) ** fit["lapse"]
    expected = {"a hill": oldest / (oldest + second), "money lent": second / (oldest + second)}
    assert chances(links(*senses)[-1]) == pytest.approx(expected)


def test_wording_outweighs_age():
    link = links(sense(1, "a hill", 1200), sense(2, "money lent", 1300), sense(3, "a firm that lends money", 1500))[-1]
    assert (link.parent.row, link.doubtful) == (2, False)
    assert link.distance == wording_distances([link.sense], [link.parent])[0, 0]


def test_codes_decide_where_there_is_no_wording():
    rows = [("01.01 n", 1200), ("03.12.01 n", 1200), ("03.12.02 n", 1500)]
    link = links(*(sense(row, code, first, code) for row, (code, first) in enumerate(rows, 1)))[-1]
    assert (link.parent.row, link.distance) == (2, pytest.approx(1 / 3))


def test_a_sense_worded_by_the_headword_alone_is_compared_by_the_headword():
    senses = [sense(1, "a bench", 1200), sense(2, "Bank", 1200)]
    assert links(*senses, sense(3, "a firm that lends money", 1500))[-1].parent.name == "Bank"
    assert links(*senses, sense(3, "a seat by a bank", 1500))[-1].parent.name == "a bench"


@pytest.mark.parametrize(("pos", "parent"), [("n", "a hill"), ("vi", "money lent")])
def test_a_parent_of_the_same_part_of_speech_is_likelier(pos, parent):
    senses = [sense(1, "a hill", 1200, word_class="n"), sense(2, "money lent", 1200, word_class="vt")]
    assert links(*senses, sense(3, "zzyzxq", 1500, word_class=pos))[-1].parent.name == parent


def test_a_missing_part_of_speech_costs_nothing():
    senses = [sense(1, "a hill", 1200, word_class="n"), sense(2, "money lent", 1200)]
    assert links(*senses, sense(3, "zzyzxq", 1500, word_class="n"))[-1].probability == 0.5


def test_a_sense_filed_under_two_headings_is_one_candidate():
    hill, steep = sense(1, "a hill", 1300, "01.01 n"), sense(2, "a steep hill", 1300, "01.02 n")
    others = [sense(3, "money lent", 1300, "03.12 n"), sense(4, "a heap of earth", 1500, "01.03 n")]
    once, twice = links(hill, steep, *others)[-1], links(hill, steep._replace(date="1300–1800"), *others)[-1]
    assert (once.tied, twice.tied) == (1, 0)
    assert once.probability > twice.probability
    assert [other.sense.name for other in once.alternatives] == ["money lent"]


def test_namesakes_in_different_places_stay_apart():
    senses = [sense(1, "Bank", 1200, "01.01 n"), sense(2, "Bank (2)", 1300, "03.12 n")]
    link = links(*senses, sense(3, "money lent", 1500, "03.12.01 n"))[-1]
    assert (link.parent.row, link.tied, len(link.alternatives)) == (2, 0, 1)


def test_senses_of_one_century_have_no_order():
    century = sense(1, "a hill", 1300, first_by=1399)
    found = links(century, sense(2, "a small hill", 1350), sense(3, "a bench", 1399), sense(4, "a mound", 1400))
    assert [link.parent and link.parent.row for link in found[:3]] == [None, None, 2]
    assert len(chances(found[3])) + found[3].tied == 3


@pytest.mark.parametrize("name", ["a hill", "money lent", "zzyzxq"])
@pytest.mark.parametrize("year", [1300, 1400])
def test_duplicates_neither_split_nor_steal(name, year):
    senses = [sense(1, "a hill", 1300), sense(2, "money lent", 1300), sense(3, "zzyzxq", 1300)]
    senses += [sense(4, "a bench", 1450), sense(5, "a mound", 1500)]
    alone = links(*senses)[-1]
    crowded = links(*senses, *(sense(row, f"{name} ({row})", year) for row in range(6, 30)))[-1]
    assert crowded == alone._replace(tied=24 if name == "a hill" else 0)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(words(), st.randoms(use_true_random=False), st.sampled_from([1320, 1350, 1400, 1500]))
def test_links_go_forward_and_depend_on_neither_rows_nor_later_senses(senses, chance, until):
    found = links(*senses)
    assert [link.sense for link in found] == sorted(senses, key=lambda one: (one.first, one.row))
    for link in found:
        earlier = [other for other in senses if other.arose_by < link.sense.first]
        assert link.parent in earlier if earlier else link.parent is None
        if earlier:
            stated = [link.probability, *(other.probability for other in link.alternatives)]
            assert stated == sorted(stated, reverse=True)
            assert all(other.sense in earlier for other in link.alternatives)
            assert sum(stated) == pytest.approx(1) or (len(stated) == 4 and sum(stated) < 1)
    assert links(*(one for one in senses if one.first <= until)) == [one for one in found if one.sense.first <= until]

    def unnumbered(chain):
        ends = [(link.sense, link.parent or link.sense, link.probability, link.tied) for link in chain]
        return sorted(str((child._replace(row=0), parent.name, parent.first, *rest)) for child, parent, *rest in ends)

    renumbered = [one._replace(row=row) for row, one in enumerate(chance.sample(senses, len(senses)), 1)]
    assert unnumbered(links(*renumbered)) == unnumbered(found)


def many_senses(count):
    vocabulary = (FITTED / "words.txt").read_text("utf-8").split()
    return [sense(row, vocabulary[row * row % 701 * 40], 1000 + row // 5, f"01.{row % 9} n") for row in range(count)]


def test_the_size_of_a_block_changes_nothing(monkeypatch):
    whole = links(*many_senses(150))
    monkeypatch.setattr(parents, "_BLOCK", 7)
    assert links(*many_senses(150)) == whole


@pytest.mark.slow
def test_five_thousand_senses_need_little_memory():
    senses = many_senses(5000)
    tracemalloc.start()
    found = links(*senses)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(found), peak < 150e6) == (5000, True)


def test_a_rampart_is_a_mound_and_hunted_game_is_doubtful(reference):
    def chain(word):
        (sheet,) = (reference / "hte-sample").rglob(f"{word}.xlsx")
        return links(*read_hte(sheet).senses[word])

    (rampart,) = (link for link in chain("bank") if "rampart" in link.sense.name)
    assert "mound" in rampart.parent.name
    assert [link.doubtful for link in chain("game") if link.sense.first == 1290] == [True, True]


@pytest.mark.ordeal
@pytest.mark.skipif(not WORDNET.is_dir(), reason="needs WordNet 3.0")
def test_chain_agrees_with_people_on_held_out_words(lexicon, reference, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    from linked_words import FEWEST_CANDIDATES, chainnet_words, dated

    held_out = [dated(word, seed=0) for word in chainnet_words(WORDNET, reference / "chainnet") if word.held_out]
    held_out = [word for word in held_out if len(word.senses) > FEWEST_CANDIDATES]
    with (tmp_path / "chainnet.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(one.word, one.name, one.date) for word in held_out for one in word.senses]
        csv.writer(file).writerows([("word", "definition", "date"), *rows])
    lexicon.load_dictionary(tmp_path / "chainnet.csv", name="chainnet")
    found = []
    try:
        for word in held_out:
            row_of = {one.first: one.row for one in word.senses}
            for link in lexicon.chain(word.senses[0].word, dataset="chainnet").links[FEWEST_CANDIDATES:]:
                if chosen := word.parents.get(row_of[link.sense.first]):
                    found.append((link.probability, row_of[link.parent.first] in chosen))
    finally:
        lexicon.drop("chainnet")
    stated, right = np.mean(found, axis=0)
    print(f"{len(found)} links: {right:.1%} right, {stated:.1%} stated")
    assert len(found) > 900
    assert right >= 0.64
    assert stated == pytest.approx(right, abs=0.05)
