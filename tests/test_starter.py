"""The starter, and the demo that ends on its findings."""

from pathlib import Path

import pytest

from lexgraph import starter
from lexgraph.loaders.categories import read_norms
from lexgraph.model.datasets import ENGLISH_EMOTIONS
from lexgraph.topics.studies.category_plans import english_emotions

VECTORS = {"dataset": "starter-vectors"}


def test_it_is_small():
    assert sum(file.stat().st_size for file in Path(starter.__file__).parent.rglob("*")) < 10_000_000


def test_its_vectors_are_cited_and_only_its_senses_are_illustrative(lexicon):
    senses, vectors = (row for row in lexicon.datasets() if row["name"].startswith("starter-"))
    assert (senses["illustrative"], vectors["illustrative"], vectors["span"]) == (True, False, "1770–1929")
    citation = lexicon.neighbours("awe", 1890, **VECTORS).citation
    assert all(collection in citation for collection in ("ELTeC-eng", "Novel150", "100 English Novels"))


def test_station_turns_from_rank_to_the_railway(lexicon):
    (station,) = lexicon.change("station", **VECTORS)
    assert station["p"] <= station["q"] < 1e-6
    assert station["turn"] in (1840, 1860)
    assert "rank" in station["lost"][:10] and "railway" in station["gained"][:3]


def test_the_demo_ends_on_the_words_that_changed_most(lexicon):
    _, _, ranking, *followed, _ = lexicon.demo().more
    assert ranking["word"] == lexicon.change(**VECTORS)["word"]
    assert {"station", "train"} <= set(ranking["word"][:10])
    assert [answer.word for answer in followed] == ranking["word"][:3]


def test_an_unknown_word_lists_the_twelve_and_the_commands_that_bring_more(lexicon, shell):
    message = shell.fails("chain", "meat pie", "--dataset", "starter-senses")
    assert ", ".join(sorted(lexicon.models(all=True, dataset="starter-senses")["word"])) in message
    assert "`lexgraph fetch wiktionary 'meat pie'`" in message and "`lexgraph fetch hte-sheets`" in message


def test_the_emotion_study_runs_on_it_without_the_illustrative_senses(lexicon, reference, request):
    lexicon.load_norms(reference / "norms", name="norms-for-the-starter")
    request.addfinalizer(lambda: lexicon.drop("norms-for-the-starter"))
    study = lexicon.study_emotions(dataset=["starter-vectors", "norms-for-the-starter"])
    (norms,) = (each for each in read_norms(reference / "norms", "utf-8").categories if each.name == ENGLISH_EMOTIONS)
    assert len(study.tables["words"]) > len(english_emotions(norms).members) * 2 / 3
    assert (study.parameters["from"], study.parameters["to"]) == (1770, 1890)
    assert set(study.tables["pair"]["word"]) == {"awe", "disgust"}
    assert "agrees with people's ratings (no vectors for 1980)" in " ".join(study.opening)
    assert not any(dataset.illustrative for dataset in study.datasets)
    assert study.opening[0].startswith("No conclusion")


@pytest.mark.ordeal
def test_it_answers_as_the_novels_themselves_do(lexicon, reference, request):
    """If this fails, the method has changed: run scripts/build_starter.py."""
    periods = ",".join(f"{first}-{last}" for first, last in starter.PERIODS)
    lexicon.load_corpus(reference / "novels", periods=periods, name="novels-of-the-starter", top=0)
    request.addfinalizer(lambda: lexicon.drop("novels-of-the-starter"))
    whole = {row["word"]: row for row in lexicon.change(dataset="novels-of-the-starter")}
    ours = lexicon.change(**VECTORS)
    assert ours["turn"] == [whole[word]["turn"] for word in ours["word"]]
    for column in ("score", "p", "q", "frequency_from"):
        assert ours[column] == pytest.approx([whole[word][column] for word in ours["word"]], rel=0.01)
