"""A corpus's periods, samples and names. The texts are model-written."""

import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraph.analysis.periods import default_periods, samples_of, spans_of, texts_by_period
from lexgraph.errors import InputError
from lexgraph.loaders.tokens import tokenise_corpus
from lexgraph.loaders.training import divide
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.corpus import Document, Text
from lexgraph.model.periods import Period

TEXTS = st.lists(st.builds(Text, st.just(""), st.integers(-200, 2020), st.integers(1, 3_000_000)), min_size=1)


def novels(by_decade):
    return [Text("", decade + n % 10, 100_000) for decade, count in by_decade.items() for n in range(count)]


def test_full_decades_stand_alone_and_thin_ones_are_pooled():
    texts = novels({1790: 5, 1800: 10, 1810: 20, 1820: 40, 1830: 40, 1840: 40, 1850: 3})
    assert default_periods(texts) == [(1790, 1819), (1820, 1829), (1830, 1839), (1840, 1859)]


def test_spans_start_at_multiples_and_skip_empty_ones():
    assert spans_of(novels({-30: 1, 1790: 1, 1880: 1}), 50) == [(-50, -1), (1750, 1799), (1850, 1899)]


@given(TEXTS)
def test_every_text_lies_in_one_period_and_in_its_samples(texts):
    periods = default_periods(texts)
    assert min(2, len(spans_of(texts, 10))) <= len(periods) <= 20
    assert all(earlier.last < later.first for earlier, later in pairwise(periods))
    shares = [0.0] * len(texts)
    for period, pieces, _ in samples_of(texts, periods):
        for piece in pieces:
            assert periods[period].first <= texts[piece.text].year <= periods[period].last
            shares[piece.text] += 1 / piece.parts
    assert shares == pytest.approx([1] * len(texts))


def test_many_texts_are_bundled_and_few_are_cut():
    texts, periods = novels({1800: 2, 1900: 5_000}), [Period(1800, 1809), Period(1900, 1909)]
    assert list(map(len, texts_by_period(texts, periods))) == [2, 5_000]
    kinds = [(sample.period, sample.is_passage, len(sample.pieces)) for sample in samples_of(texts, periods)]
    assert kinds == [(0, True, 1)] * 20 + [(1, False, 25)] * 200


def division_of(folder, write, years=(*range(1800, 1860), *range(1900, 1960)), **settings):
    pick = random.Random(0)
    corpus = tokenise_corpus((Document("", year, [write(pick, year)], "") for year in years), folder, False)
    division = divide("it", corpus, [], 100, TrainingSettings(**settings))
    return division, {corpus.words[number] for number in division.vocabulary.numbers}


def english(pick, year):
    hero = "Rose" if year < 1802 else "she"
    things = ("mill", "barn", "lane", "pond", "loom", "gate")
    lines = [f"Then I left the {pick.choice(things)} in a {pick.choice(things)} of his own." for _ in range(12)]
    lines += (
        [f"So {hero} sang."] * 30
        + ["We saw Quill, the Government and the government."]
        + ["They saw a rose."] * (year % 2)
    )
    return " ".join(lines + ["It was a wee yin."] * 9 * (year % 100 < 4))


def test_names_and_a_few_authors_own_words_get_no_vector(tmp_path):
    division, words = division_of(tmp_path, english)
    assert set(division.vocabulary.names) == {"quill", "rose"}
    assert {"i", "then", "government", "mill"} <= words
    assert not {"quill", "rose", "wee"} & words
    assert {"quill", "rose"} <= division_of(tmp_path, english, names=True)[1]


def test_german_keeps_its_nouns_even_those_of_few_books(tmp_path):
    def german(pick, year):
        verb = pick.choice(("sah", "fand", "malte"))
        lines = f"Da {verb} der Müller die Mühle. Dann {verb} er ein Boot. Dort {verb} er die Brücke. " * 3
        return lines + "Er kam, und Anselm sang, und er ging, und sie blieb. " + "Da kam der Wal. " * 9 * (year < 1803)

    division, words = division_of(tmp_path, german, min_count=5)
    assert division.vocabulary.names == ["anselm"]
    assert {"müller", "mühle", "boot", "brücke", "wal"} <= words


@pytest.mark.parametrize(
    ("years", "write", "cause"),
    [
        (range(1800, 1860), english, "one period, and change needs two"),
        ((1800, 1900), lambda *_: "So little text.", "too little text in 1800–1899"),
        ((1800, 1900), lambda _, year: f"a{year} b{year} c{year}. " * 99, "no word that is common in two periods"),
    ],
)
def test_a_corpus_that_supports_no_comparison_is_refused(tmp_path, years, write, cause):
    with pytest.raises(InputError, match=cause):
        division_of(tmp_path, write, years)
