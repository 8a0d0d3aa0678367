"""Changes that are known from outside the data, found in real corpora and vectors with default settings."""

import gzip
import random
import re

import pytest


def test_gay_and_broadcast_rank_high_in_histwords_and_function_words_do_not(lexicon, subset):
    ranking = lexicon.change(start=1900, end=1990, dataset=subset)["word"]
    assert {"gay", "broadcast"} <= set(ranking[:100])
    assert not {"and", "of", "the"} & set(ranking[:500])


@pytest.fixture
def load(lexicon):
    yield lambda path, **options: lexicon.load_corpus(path, name="real-change", top=0, **options)[0]["name"]
    lexicon.drop("real-change")


@pytest.mark.ordeal
def test_the_score_agrees_with_semevals_grades(lexicon, reference, load):
    folder = reference / "semeval-english"
    assert lexicon.evaluate_change(folder / "graded.tsv", dataset=load(folder))[0]["spearman"] > 0.42


@pytest.mark.ordeal
def test_the_railway_and_the_motor_lead_the_novels(lexicon, reference, load):
    ranking = lexicon.change(dataset=load(reference / "novels", periods="1770-1839,1890-1929"))
    assert {"station", "train", "car"} <= set(ranking["word"][:20])


@pytest.mark.ordeal
def test_novels_with_shuffled_dates_show_only_a_planted_change(lexicon, reference, load):
    pick, files = random.Random(0), sorted((reference / "novels").glob("*.gz"))
    years = pick.sample([int(file.name[:4]) for file in files], len(files))
    texts = []
    for year, file in zip(years, files, strict=True):
        text = gzip.decompress(file.read_bytes()).decode()
        # So many uses of "money" become "window" that they are up to a fifth of its uses.
        if year >= 1880 and (planted := round(len(re.findall(r"\bwindow\b", text)) / 4)):
            text = re.sub(r"\bmoney\b", "window", text, count=planted)
        texts.append((year, text))
    turns = {row["word"]: row["turn"] for row in lexicon.change(dataset=load(texts)) if row["q"] < 0.05}
    assert turns.pop("window") in (1860, 1880, 1890)
    assert len(turns) <= 5
