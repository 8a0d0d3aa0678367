"""From a user's files to answers, on a real graph."""

import random

import numpy as np
import pytest
from samples import AWKWARD_WORDS, drifting_decades, write_histwords, write_table
from scipy.stats import spearmanr

from lexgraph.analysis.change import TooFewWordsError, choose_k
from lexgraph.errors import InputError, LexgraphError, NotFoundError

TOPICS = ["farm", "radio", "sea", "law", "music", "war", "food", "church"]
MOVED = {"broadcast": 1.0, "channel": 0.6, "band": 0.3, "plough": 0.0}
"""How much of each word's use has gone from farming to radio by the later decade."""


def sentences(count, years=(1893, 1994), topic_size=60):
    chance = random.Random(0)
    for year in years:
        for _ in range(count):
            topic = chance.choice(TOPICS)
            words = [f"{topic}{number}" for number in range(topic_size)]
            for word, share in MOVED.items():
                if topic == ("radio" if year == years[-1] and chance.random() < share else "farm"):
                    words.append(word)
            yield year, " ".join(chance.choices(words, k=12)).capitalize() + "."


def write_corpus(file, rows):
    return write_table(file, rows, header=("year", "text"))


def names(lexicon):
    return lexicon.datasets()["name"]


@pytest.fixture(scope="module", autouse=True)
def _tidy(lexicon):
    yield
    for name in names(lexicon):
        if name.startswith("own-"):
            lexicon.drop(name)


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    """Twelve texts in each of three decades. The words move in the last."""
    folder = tmp_path_factory.mktemp("texts") / "own-planted"
    folder.mkdir()
    rows = list(sentences(6000, (1893, 1943, 1994)))
    for year in (1893, 1943, 1994):
        for part in range(12):
            (folder / f"{year}-part{part}.txt").write_text(
                "\n".join([text for at, text in rows if at == year][part::12])
            )
    return folder


@pytest.fixture(scope="module")
def planted(shell, texts):
    assert "The periods are decades" in shell("load", "corpus", texts, "--top", 5)
    return "own-planted"


def test_the_ranking_finds_and_dates_the_planted_changes_and_no_others(shell, lexicon, planted):
    rows = shell.json("change", "--dataset", planted)
    assert [(row["word"], row["turn"]) for row in rows[:3]] == [(word, 1990) for word in list(MOVED)[:3]]
    assert [row["q"] < 0.05 for row in rows] == [True] * 3 + [False] * (len(rows) - 3)
    assert {row["turn"] for row in rows[3:]} == {None}
    alone = lexicon.change("broadcast", dataset=planted)
    for column in ("score", "turn", "p", "q", "rate", "band"):
        assert alone[0][column] == rows[0][column]
    assert alone[0]["score"] == alone[0]["distance"] - alone[0]["noise"] > alone[0]["band"]
    assert ["radio" in sentence.lower() for sentence in alone.more[0]["sentence"]] == [False, True]
    assert lexicon.change("broadcast", start=1990, end=1890, dataset=planted)["score"] == alone["score"]


def test_it_says_so_when_nothing_is_significant(shell, planted):
    assert "No word's change is significant" in shell("change", "--to", 1940, "--dataset", planted)
    assert "No significant change (q < 0.05): plough." in shell("change", "plough", "band", "--dataset", planted)


def test_a_series_is_drawn_over_its_band(lexicon, planted):
    series = lexicon.change("broadcast", series=True, dataset=planted)
    assert [row["q"] < 0.05 for row in series] == [False, True]
    for picture in (series.plot(), series.plot().for_phone()):
        for axes, prefix in zip(picture.figure().axes, ("", "cumulative_"), strict=True):
            line, band = axes.lines
            assert list(line.get_ydata()) == series[f"{prefix}distance"]
            assert list(band.get_ydata())[1:-1] == series[f"{prefix}band"]


def test_the_control_sets_each_change_against_the_shuffles(lexicon, planted):
    ranking = lexicon.change(dataset=planted)
    by_cosine, by_neighbours = (lexicon.control(by=by, dataset=planted) for by in ("cosine", "neighbours"))
    assert by_cosine["word"][0] == by_neighbours["word"][0] == "broadcast"
    assert {row["word"]: row["excess"] for row in by_cosine} == {row["word"]: row["score"] for row in ranking}
    assert {row["word"]: row["real"] for row in by_neighbours} == {row["word"]: row["rate"] for row in ranking}
    assert lexicon.control(k=30, dataset=planted).more[0][0]["noise_share"] == pytest.approx(1, abs=0.1)
    answer = lexicon.control("plough", "unheard", "BROADCAST", dataset=planted)
    assert "unheard" in answer.notes[0]
    assert answer["word"] == ["plough", "broadcast"]
    assert abs(answer[0]["excess"]) < 0.15 < 0.5 < answer[1]["excess"]


def test_frequencies_are_shares_of_the_decades_text(lexicon, planted, texts):
    words = " ".join(file.read_text() for file in texts.glob("1893-*")).lower().replace(".", "").split()
    assert lexicon.change("band", dataset=planted)[0]["frequency_from"] == words.count("band") / len(words)


def test_a_period_of_one_text_has_a_score_but_no_p(lexicon):
    rows = list(sentences(3000))
    whole = {year: " ".join(text for at, text in rows if at == year) for year in (1893, 1994)}
    assert "too few to shuffle" in " ".join(lexicon.load_corpus(whole, name="own-two", top=0).notes)
    ranking = lexicon.change(dataset="own-two")
    assert [ranking[0][column] for column in ("word", "turn", "p", "q")] == ["broadcast", 1990, None, None]
    assert "no p or q" in " ".join(ranking.notes)


def test_evaluation_against_a_graded_list(shell, lexicon, planted, tmp_path):
    gold = tmp_path / "graded.txt"
    gold.write_text("".join(f"{word}_nn\t{share}\n" for word, share in MOVED.items()) + "lass_nn\t0.2\n")
    (row,) = shell.json("evaluate", "change", gold, "--by", "cosine", "--dataset", planted)
    assert (row["spearman"], row["words"], row["left_out"]) == (pytest.approx(1), 4, ["lass_nn"])
    answer = lexicon.evaluate_change(gold, k=40, dataset=planted)
    rates = lexicon.change(*MOVED, k=40, dataset=planted)["rate"]
    assert answer[0]["spearman"] == pytest.approx(spearmanr(list(MOVED.values()), rates).statistic)
    assert "lass_nn" in answer.notes[0]
    gold.write_text("band_nn\t1\nlass_nn\t0.2\n")
    with pytest.raises(InputError, match=r"needs 3.*lass_nn"):
        lexicon.evaluate_change(gold, dataset=planted)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": 1990}, "needs two decades"),
        ({"end": 1960}, "has no decade 1960"),
        ({"k": 900}, "would overlap whatever"),
        ({"k": 10, "by": "cosine"}, "Leave out one"),
        ({"k": 0}, r"\bk\b"),
        ({"by": "luck"}, "no measure"),
    ],
)
def test_a_control_that_would_mean_nothing_is_refused(lexicon, planted, options, cause):
    with pytest.raises(LexgraphError, match=cause):
        lexicon.control(**{"dataset": planted} | options)


def test_a_thin_decade_is_pooled_and_no_control_skips_the_test(lexicon, tmp_path):
    table = write_corpus(tmp_path / "own-again.csv", [*sentences(400), (1900, "Too few words")])
    loaded = lexicon.load_corpus(table, min_count=6, dimensions=8, top=0, control=False)
    assert loaded.more[0]["period"] == ["1890–1909", "1990"]
    assert "Pooled from decades that have too little text alone: 1890–1909" in " ".join(loaded.notes)
    assert set(lexicon.change(dataset="own-again")["q"]) == {None}
    with pytest.raises(NotFoundError, match="has no shuffled control"):
        lexicon.control(k=5, dataset="own-again")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "holds no words"),
        ([(1890, "So little text")], "change needs two"),
        ([(1890, "So little text"), (1990, "So little text")], "lower --min-count"),
        ([*sentences(500), ("soon", "Undated")], "row 1002"),
    ],
)
def test_a_bad_corpus_leaves_the_loaded_one_alone(lexicon, planted, tmp_path, rows, cause):
    before = lexicon.datasets().rows
    with pytest.raises(InputError, match=cause):
        lexicon.load_corpus(write_corpus(tmp_path / "c.csv", rows), name=planted, force=True)
    assert lexicon.datasets().rows == before


@pytest.fixture(scope="module")
def small(lexicon):
    """100 words in 700 BC and 500 BC, and two in between."""
    rows = [*sentences(800, ("695 BC", -500), topic_size=12), (-600, "broadcast plough. " * 30)]
    return lexicon.load_corpus(rows, name="own-small", span=10, top=0)[0]["name"]


@pytest.mark.parametrize(("k", "size", "chosen"), [(None, 201, 100), (None, 200, 20), (None, 11, 5), (3, 7, 3)])
def test_k_leaves_room_for_lists_with_nothing_in_common(k, size, chosen):
    assert choose_k(k, {1890: 9000, 1990: size}, "it") == chosen
    with pytest.raises(TooFewWordsError, match="in 1990"):
        choose_k(chosen, {1890: 9000, 1990: 2 * chosen}, "it")


def test_a_small_vocabulary_gets_a_rate_that_means_something(lexicon, small):
    answer = lexicon.change("broadcast", "unheard", "plough", dataset=small)
    assert answer.title == "Change from 700 BC to 500 BC"
    assert "so 10 are compared" in " ".join(answer.notes)
    assert answer["word"] == ["broadcast", "plough"]
    assert answer[0]["rate"] > 0.8 > 0.6 > answer[1]["rate"]
    assert "unheard" in " ".join(answer.notes)
    assert lexicon.change(dataset=small)["word"][0] == "broadcast"
    series = lexicon.change("broadcast", "unheard", series=True, dataset=small)
    assert [(row["from"], row["to"], row["rate"]) for row in series] == [(-700, -500, answer[0]["rate"])]
    assert "too few words for 10 neighbours: 600 BC" in " ".join(series.notes)


def test_the_checks_follow_the_same_rule(lexicon, small):
    rate = lexicon.change("broadcast", dataset=small)[0]["rate"]
    assert lexicon.control("broadcast", by="neighbours", dataset=small)["real"] == [rate]
    assert lexicon.control(dataset=small)["word"][0] == "broadcast"
    scored = lexicon.evaluate_change(MOVED, by="neighbours", dataset=small)
    assert (scored[0]["k"], scored.more[0][0]["change"]) == (10, rate)


@pytest.mark.parametrize(
    ("question", "options", "cause"),
    [
        ("change", {"k": 50}, "only 100 words in 700 BC.*well under 50"),
        ("change", {"end": -600}, "only 2 words in 600 BC"),
        ("change", {"start": -500}, "needs two decades, not 500 BC twice"),
        ("control", {"k": 99}, "would overlap"),
    ],
)
def test_a_rate_that_would_mean_nothing_is_refused(lexicon, small, question, options, cause):
    with pytest.raises(LexgraphError, match=cause):
        getattr(lexicon, question)("broadcast", dataset=small, **options)


def test_only_the_words_of_a_part_of_speech_count_towards_k(lexicon, tmp_path):
    words = [f"w{number}" for number in range(210)]
    tags = dict.fromkeys((1890, 1900, 1910), dict.fromkeys(words[:60], "VERB"))
    lexicon.load_histwords(write_histwords(tmp_path, drifting_decades(words), tags), name="own-tagged", top=0)
    assert "by 6 neighbours" in lexicon.change("w1", pos="verb", dataset="own-tagged").title
    with pytest.raises(TooFewWordsError, match=r"\(VERB\) has only 60 words"):
        lexicon.change("w1", k=100, pos="verb", dataset="own-tagged")


def test_word2vec_files_load(shell, lexicon, tmp_path):
    decades = drifting_decades(AWKWARD_WORDS, (1890, 1990))
    for decade, (words, vectors) in decades.items():
        lines = (" ".join([word, *map(str, vector)]) for word, vector in zip(words, vectors, strict=True))
        (tmp_path / f"{decade}.txt").write_text("\n".join([*lines, "route 66" + " 1" * 16]), encoding="cp1252")
    assert "route 66" in shell("load", "vectors", tmp_path, "--name", "own-mine", "--encoding", "cp1252")
    words, vectors = decades[1990]
    cosines = vectors @ vectors[words.index("nan")]
    answer = lexicon.neighbours("nan", 1990, dataset="own-mine")
    assert answer["word"] == [words[row] for row in np.argsort(-cosines)[1:]]
    assert answer["cosine"] == pytest.approx(np.sort(cosines)[-2::-1], abs=1e-6)
    with pytest.raises(NotFoundError, match="has no shuffled control"):
        lexicon.control(dataset="own-mine")
    (tmp_path / "2000.txt").write_text("2 2\nawe 1 0\n")
    with pytest.raises(InputError, match=r"2000\.txt"):
        lexicon.load_vectors(tmp_path, name="own-torn")
    assert "own-torn" not in names(lexicon)
