"""From a user's files to answers, on a real graph."""

import random

import numpy as np
import pytest
from samples import AWKWARD_WORDS, drifting_decades, write_histwords, write_table
from scipy.stats import spearmanr

from lexgraph.analysis.change import TooFewWordsError, choose_k
from lexgraph.errors import InputError, LexgraphError, NotFoundError
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.training import train_corpus
from lexgraph.model.choices import TrainingSettings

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
        # A control goes with its corpus.
        if name.startswith("own-") and name in names(lexicon):
            lexicon.drop(name)


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts") / "own-planted"
    folder.mkdir()
    rows = list(sentences(6000))
    for year in (1893, 1994):
        (folder / f"{year}-texts.txt").write_text("\n".join(text for when, text in rows if when == year))
    return folder


@pytest.fixture(scope="module")
def planted(shell, texts):
    assert "own-planted-shuffled is its control" in shell("load", "corpus", texts, "--top", 5)
    return "own-planted"


def test_the_ranking_finds_a_planted_change_and_the_control_does_not(lexicon, planted):
    real = lexicon.change(dataset=planted)
    assert real["word"][0] == "broadcast"
    shuffled = lexicon.change(dataset=f"{planted}-shuffled")
    assert shuffled["word"].index("broadcast") > len(shuffled) / 2
    rows = list(lexicon.control(by="neighbours", dataset=planted))
    assert rows[0]["word"] == "broadcast"
    assert rows[0]["dataset"] == "own-planted + own-planted-shuffled"
    for column, ranking in (("real", real), ("shuffled", shuffled)):
        assert {row["word"]: row[column] for row in rows} == {row["word"]: row["rate"] for row in ranking}


def test_the_steady_words_change_no_more_than_in_the_control(lexicon, planted):
    ranking = lexicon.control(dataset=planted)
    assert ranking["word"][0] == "broadcast"
    assert ranking[0]["shuffled"] < np.median(ranking["shuffled"])
    answer = lexicon.control("plough", "unheard", "BROADCAST", dataset=planted)
    assert "unheard" in answer.notes[0]
    assert answer["word"] == ["plough", "broadcast"]
    assert abs(answer[0]["excess"]) < 0.15 < 0.5 < answer[1]["excess"]
    assert answer.more[0][0]["noise_share"] == pytest.approx(1, abs=0.1)


def test_frequencies_are_shares_of_the_decades_text(lexicon, planted, texts):
    words = (texts / "1893-texts.txt").read_text().lower().replace(".", "").split()
    assert lexicon.change("band", dataset=planted)[0]["frequency_from"] == words.count("band") / len(words)


def test_the_control_is_not_the_default(lexicon, planted):
    assert not next(row for row in lexicon.datasets() if row["name"] == f"{planted}-shuffled")["default"]


def test_a_table_in_any_order_trains_the_same_vectors_as_a_folder(texts, tmp_path):
    table = write_corpus(tmp_path / "c.csv", reversed(list(sentences(6000))))
    ours, theirs = (train_corpus(as_input(path), TrainingSettings(), False, False).spaces for path in (texts, table))
    for one, other in zip(ours, theirs, strict=True):
        assert (one.words, one.frequencies) == (other.words, other.frequencies)
        np.testing.assert_array_equal(one.vectors, other.vectors)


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
        ({"dataset": "starter-vectors"}, "has no shuffled control"),
        ({"dataset": "own-planted-shuffled"}, "is itself a control"),
        ({"start": 1990}, "needs two decades"),
        ({"end": 1950}, "has no decade 1950"),
        ({"k": 900}, "would overlap whatever"),
        ({"k": 10, "by": "cosine"}, "Leave out one"),
        ({"k": 0}, r"\bk\b"),
        ({"by": "luck"}, "no measure"),
    ],
)
def test_a_control_that_would_mean_nothing_is_refused(lexicon, planted, options, cause):
    with pytest.raises(LexgraphError, match=cause):
        lexicon.control(**{"dataset": planted} | options)


def test_a_thin_decade_is_named_and_an_earlier_loads_control_is_refused(lexicon, tmp_path):
    table = write_corpus(tmp_path / "own-again.csv", [*sentences(200), (1950, "Too few words")])
    loaded = lexicon.load_corpus(table, min_count=8, dimensions=8, top=0)
    assert "too little text for this --min-count: 1950" in " ".join(loaded.notes)
    assert lexicon.control(k=5, dataset="own-again")["word"]
    lexicon.load_corpus(table, min_count=6, dimensions=8, top=0, control=False)
    with pytest.raises(NotFoundError, match="has no shuffled control"):
        lexicon.control(k=5, dataset="own-again")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "holds no words"),
        ([(1890, "So little text")], "lower --min-count"),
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
    rows = [*sentences(800, ("695 BC", -500), topic_size=12), (-600, "broadcast plough " * 30)]
    return lexicon.load_corpus(rows, name="own-small", top=0)[0]["name"]


@pytest.mark.parametrize(("k", "size", "chosen"), [(None, 201, 100), (None, 200, 20), (None, 11, 5), (3, 7, 3)])
def test_k_leaves_room_for_lists_with_nothing_in_common(k, size, chosen):
    assert choose_k(k, {1890: 9000, 1990: size}, "it") == chosen
    with pytest.raises(TooFewWordsError, match="in 1990"):
        choose_k(chosen, {1890: 9000, 1990: 2 * chosen}, "it")


def test_a_small_vocabulary_gets_a_rate_that_means_something(lexicon, small):
    answer = lexicon.change("broadcast", "unheard", "plough", dataset=small)
    assert answer.title == "Change from 700 BC to 500 BC, by 10 neighbours"
    assert answer["word"] == ["broadcast", "plough"]
    assert answer[0]["rate"] > 0.8 > 0.6 > answer[1]["rate"]
    assert "unheard" in " ".join(answer.notes)
    assert lexicon.change(dataset=small)["word"][0] == "broadcast"
    series = lexicon.change("broadcast", "unheard", series=True, dataset=small)
    assert [(row["from"], row["to"], row["rate"]) for row in series] == [(-700, -500, answer[0]["rate"])]
    assert "too few words for 10 neighbours: 600 BC" in " ".join(series.notes)


def test_the_checks_and_the_page_follow_the_same_rule(lexicon, small, tmp_path):
    rate = lexicon.change("broadcast", dataset=small)[0]["rate"]
    assert lexicon.control("broadcast", by="neighbours", dataset=small)["real"] == [rate]
    by_cosine = lexicon.control(dataset=small)
    assert by_cosine["word"][0] == "broadcast"
    assert "distances are too low" in by_cosine.notes[0]
    scored = lexicon.evaluate_change(MOVED, dataset=small)
    assert (scored[0]["k"], scored.more[0][0]["change"]) == (10, rate)
    with pytest.raises(TooFewWordsError, match="only 2 words in both decades"):
        lexicon.evaluate_change(MOVED, end=-600, by="cosine", dataset=small)
    page = lexicon.report("broadcast", tmp_path / "page.html", dataset=small)
    assert next(chart.data["rate"] for chart in page.charts if chart.name == "change") == [rate]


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


def test_no_hint_advises_a_load_over_other_vectors(lexicon):
    with pytest.raises(NotFoundError) as refusal:
        lexicon.control(dataset="starter-vectors")
    assert "--name" not in str(refusal.value)


def test_word2vec_files_load_and_no_control_replaces_them(shell, lexicon, texts, tmp_path):
    decades = drifting_decades(AWKWARD_WORDS, (1890, 1990))
    for decade, (words, vectors) in decades.items():
        lines = (" ".join([word, *map(str, vector)]) for word, vector in zip(words, vectors, strict=True))
        (tmp_path / f"{decade}.txt").write_text("\n".join([*lines, "route 66" + " 1" * 16]), encoding="cp1252")
    assert "route 66" in shell("load", "vectors", tmp_path, "--name", "own-mine-shuffled", "--encoding", "cp1252")
    words, vectors = decades[1990]
    cosines = vectors @ vectors[words.index("nan")]
    answer = lexicon.neighbours("nan", 1990, dataset="own-mine-shuffled")
    assert answer["word"] == [words[row] for row in np.argsort(-cosines)[1:]]
    assert answer["cosine"] == pytest.approx(np.sort(cosines)[-2::-1], abs=1e-6)
    with pytest.raises(LexgraphError, match="which is no control"):
        lexicon.load_corpus(texts, name="own-mine")
    (tmp_path / "2000.txt").write_text("2 2\nawe 1 0\n")
    with pytest.raises(InputError, match=r"2000\.txt"):
        lexicon.load_vectors(tmp_path, name="own-torn")
    assert not {"own-mine", "own-torn"} & set(names(lexicon))
