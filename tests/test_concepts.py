"""From concepts to words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import AWKWARD_WORDS, write_table

from lexgraph.analysis.growth import growth
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.senses import Sense

ROWS = [
    ("fear", "02.01 n", "OE–", "Fear/dread"),
    ("awe", "02.01 n", "c1200–1450 + 1800–1850", "Fear/dread"),
    ("fear", "02.01 vt", "1400–", "Be in fear of"),
    ("funk", "02.01|01 n", "1743–", "Fear/dread -> state of"),
    ("terror", "02.01.05 n", "1375–", "Terror"),
    ("bold", "02.010 aj", "OE", "Fearless"),
    ("pluck", "02.011 n", "1785–", "Courage"),
    ("heart", "02.011|01 n", "1300–1600", "Courage -> state of"),
    *((word, f"03.{n} n", "1900–", word) for n, word in enumerate(AWKWARD_WORDS, 1)),
]
NAME = "concept-senses"


@pytest.fixture(scope="module")
def words(lexicon, tmp_path_factory):
    lexicon.load_hte(write_table(tmp_path_factory.mktemp("concepts") / "senses.csv", ROWS), name=NAME)
    return lambda concept, **options: lexicon.words(concept, dataset=NAME, **options)


@pytest.mark.parametrize(
    ("concept", "options", "expected"),
    [
        ("02.01", {}, "fear awe terror fear funk"),
        ("2.1 N", {}, "fear awe terror funk"),
        ("02.01 n", {"under": False}, "fear awe"),
        ("02.01", {"pos": "verb"}, "fear"),
        ("02.01|01", {}, "funk"),
        ("02.01 n", {"alive": 1374}, "fear awe"),
        ("02.01 n", {"alive": 1851}, "fear terror funk"),
        (" DREAD ", {}, "fear awe terror funk"),
        ("courage -> state of", {}, "heart"),
        ("Fear/dread › state of", {}, "funk"),
        ("The mind", {"alive": 1100}, "bold fear"),
    ],
)
def test_a_code_or_heading_gives_its_words_oldest_first(words, concept, options, expected):
    assert words(concept, **options)["word"] == expected.split()


def test_a_gap_in_the_record_is_marked(words):
    assert words("02.01 n", alive=1600, under=False)["gap"] == [False, True]


def test_a_shared_heading_names_its_concepts(words):
    answer = words("state of")
    assert answer["word"] == ["heart", "funk"]
    assert "02.01|01 n, 02.11|01 n" in answer.notes[0]


def test_an_empty_answer_says_why(words):
    assert "--no-under" in words("02", under=False).notes[0]
    assert "n, vt" in words("02.01", pos="adverb").notes[0]


@pytest.mark.parametrize(
    ("concept", "message"),
    [("terr", "02.01.05 n Terror"), ("02.01 aj", "02.01 n, 02.01 vt"), ("09.09", "no concept"), (">", "no concept")],
)
def test_an_unknown_concept_is_refused_with_the_closest(words, concept, message):
    with pytest.raises(NotFoundError, match=message):
        words(concept)


def test_growth_is_counted_by_century(words):
    rows = {row[0]: row[1:] for row in words("02.01", growth=True).rows}
    assert list(rows)[:3] == ["OE", "1151–1199", "1200–1299"]
    assert rows["1400–1499"] == (1, 0, 4, 3, [])
    assert rows["1700–1799"] == (1, 0, 5, 4, ["funk"])
    assert rows["1800–1899"] == (0, 1, 5, 4, [])
    with pytest.raises(LexgraphError, match="one of the two"):
        words("02.01", growth=True, alive=1500)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(700, 2000), st.none() | st.integers(0, 600))))
def test_growth_counts_each_sense_and_word_once(spans):
    senses = [Sense(w, w, w, "01 n", str(y), y, None if n is None else y + n, 1) for w, y, n in spans]
    rows, carried = growth(senses), 0
    for row in rows:
        assert row.senses == carried + row.gained
        carried = row.senses - row.lost
    assert carried == sum(sense.last is None for sense in senses)
    assert sorted(word for row in rows for word in row.newcomers) == sorted({sense.word for sense in senses})


@pytest.mark.usefixtures("words")
def test_search_ranks_whole_headings_then_words_then_parts(lexicon):
    assert lexicon.concepts("FEAR", dataset=NAME)["heading"] == ["Fear/dread", "Be in fear of", "Fearless"]
    assert lexicon.concepts("of fear", dataset=NAME)["words"] == [["fear"]]
    with pytest.raises(LexgraphError, match="heading"):
        lexicon.concepts(" ", dataset=NAME)


@pytest.mark.parametrize("word", AWKWARD_WORDS)
def test_headings_stay_text(lexicon, words, word):
    assert words(word)["word"] == [word]
    assert lexicon.concepts(word, dataset=NAME)[0]["heading"] == word


@pytest.mark.usefixtures("words")
def test_the_commands(shell):
    (row,) = shell.json("words", "02.01 n", "--alive", 1900, "--no-under", "--dataset", NAME)
    assert [row[key] for key in ("word", "sense", "code", "first", "last")] == [
        "fear",
        "Fear/dread",
        "02.01 n",
        1000,
        None,
    ]
    assert "Fear/dread › state of" in shell("concepts", "state", "of", "--dataset", NAME)


def test_a_real_branch_holds_every_sense_whose_code_begins_so(lexicon, hte_sample):
    query = f"MATCH (s:Sense {{dataset: '{hte_sample}'}}) WHERE s.code STARTS WITH '02.04' RETURN count(s)"
    assert len(lexicon.words("02.04", dataset=hte_sample)) == lexicon.cypher(query).rows[0][0] > 100
