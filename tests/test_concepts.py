"""From concepts to words."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import AWKWARD_WORDS, write_table

from lexgraph.analysis.growth import growth
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.forms import is_phrase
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
STARTER = "starter-senses"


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
    assert [row["code"] for row in shell.json("concepts", "--dataset", NAME)] == ["02", "03"]


def test_a_real_branch_holds_every_sense_whose_code_begins_so(lexicon, hte_sample):
    query = f"MATCH (s:Sense {{dataset: '{hte_sample}'}}) WHERE s.code STARTS WITH '02.04' RETURN count(s)"
    assert len(lexicon.words("02.04", phrases=True, dataset=hte_sample)) == lexicon.cypher(query).rows[0][0] > 100


@pytest.mark.parametrize(
    ("word", "form", "expected"),
    [
        ("game", "make game of", True),
        ("in", "in a passion", True),
        ("game", "war-game", True),
        ("lamp", "tail-light/-lamp", True),
        ("up", "cheer (up)", True),
        ("up", "cheer (on/up) < cheer", True),
        ("cheer", "cheer (up)", False),
        ("game", "game < gamen", False),
        ("game", "(the) game", False),
        ("let", "let < lætan of", False),
        ("colour", "colo(u)r", False),
        ("grey", "grey/gray", False),
        ("over", "over-", False),
        ("today", "to-day", False),
        ("church", "Church", False),
        ("ice cream", "ice cream", False),
        ("ice cream", "iced cream/ice-cream", False),
        ("ice cream", "ice cream van", True),
    ],
)
def test_a_phrase_needs_more_than_its_headword(word, form, expected):
    assert is_phrase(Sense(word, "", form, "01 n", "1500", 1500, None, 1)) is expected


def test_phrases_are_left_out_and_counted(lexicon):
    plain, every = (lexicon.words("02.03.05", phrases=asked, dataset=STARTER) for asked in (False, True))
    assert set(every["form"]) - set(plain["form"]) == {"make game of"}
    assert "Left out: 1 phrase." in plain.notes[0]
    assert "has 12 words" in plain.notes[1]
    assert not any("Left out" in note for note in lexicon.words("02.03.05", alive=1300, dataset=STARTER).notes)
    assert sum(row.gained for row in plain.growth) == len(plain) == len(every) - 1


def test_the_figure_draws_the_growth(words):
    living = words("02.01", alive=1600).plot().figure().axes[0]
    counts = words("02.01", growth=True)
    assert [list(line.get_ydata()) for line in living.lines] == [counts["senses"], counts["words"]]
    with pytest.raises(LexgraphError, match="no words to draw"):
        words("02.01", pos="adverb").plot()


@pytest.fixture(scope="module")
def walk(lexicon, tmp_path_factory):
    rows = [
        ("fear", "02.01 n", "1300–", "Fear"),
        ("fear", "02.01 vt", "1400–", "Dread"),
        ("funk", "02.01|01 n", "1743–", "Fear -> state of"),
        ("scare", "02.01|01 vt", "1500–", "Dread -> cause to"),
        ("terror", "02.01.05 n", "1375–", "Terror"),
        ("awful", "02.01.05 aj", "1400–", "Terrible"),
        ("cross", "02.02 aj", "1600–", "Angry"),
        ("rage", "02.02 vi", "1600–", "Be in a temper"),
        ("glee", "02.03.01 n", "1300–", "Joy"),
        ("woe", "02.03.02.01 n", "1300–", "Grief"),
        ("rue", "02.03.02.01.01 n", "1300–", "Regret"),
        ("year", "02.10 n", "1914–", "1914"),
    ]
    lexicon.load_hte(write_table(tmp_path_factory.mktemp("walk") / "senses.csv", rows), name="concept-walk")
    return lambda *text: lexicon.concepts(*text, dataset="concept-walk")


def test_the_top_and_a_code_list_their_children_across_parts_of_speech(walk):
    assert walk().rows == [("02", "The mind", 11, 4, 12)]
    assert walk("2").rows == [
        ("02.01", "Fear", 5, 3, 6),
        ("02.02", "Angry (aj)", 2, 0, 2),
        ("02.03", "[Grief; Joy]", 3, 2, 3),
        ("02.10", "1914", 1, 0, 1),
    ]


def test_subcategories_stay_apart_as_each_part_of_speech_numbers_its_own(walk):
    assert walk("02.01")["code"] == ["02.01.05", "02.01|01 n", "02.01|01 vt"]
    assert walk("02.01 n").rows == [("02.01.05 n", "Terror", 1, 0, 1), ("02.01|01 n", "state of", 1, 0, 1)]


def test_the_way_up_is_given(walk):
    steps = [walk("02.01|01 n"), walk("02.01"), walk("02"), walk()]
    assert [(step.code, step.parent) for step in steps] == [
        ("02.01|01 n", "02.01 n"),
        ("02.01", "02"),
        ("02", None),
        (None, None),
    ]


def test_a_number_that_is_no_code_is_searched_for(walk):
    assert walk("1914").rows == [("02.10 n", "1914", ["year"], 0)]
    assert not walk("1066").rows
    with pytest.raises(NotFoundError, match=r"02\.09"):
        walk("02.09")


@pytest.mark.usefixtures("walk")
def test_words_names_a_domain_as_concepts_does(lexicon):
    titles = [lexicon.words(code, dataset="concept-walk").title for code in ("02.01", "02.01 vt", "02.03")]
    assert titles == [
        f"Words for {name} and all under it" for name in ("02.01 Fear", "02.01 vt Dread", "02.03 [Grief; Joy]")
    ]


def test_every_real_domain_has_a_name_and_the_size_that_words_gives(lexicon, hte_sample):
    domains = [row for top in ("01", "02", "03") for row in lexicon.concepts(top, dataset=hte_sample)]
    assert all(row["heading"] for row in domains)
    (emotion,) = (row for row in domains if row["code"] == "02.04")
    listed = lexicon.words("02.04", phrases=True, dataset=hte_sample)["word"]
    assert (emotion["heading"], emotion["words"], emotion["senses"]) == ("Emotion", len(set(listed)), len(listed))
