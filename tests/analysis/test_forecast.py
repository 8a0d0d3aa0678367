"""Ranking a word's next concepts uses nothing of the word after the year."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invented_senses import invented_thesaurus, redated

from lexgraph.analysis.prediction import evaluation
from lexgraph.analysis.prediction.calibration import fit_without
from lexgraph.analysis.prediction.evaluation import evaluate_forecast, rank_scores
from lexgraph.analysis.prediction.holdout import fold_of, folds, shuffled
from lexgraph.analysis.prediction.ranking import forecast
from lexgraph.analysis.prediction.sense_table import SenseTable
from lexgraph.errors import LexgraphError

WORDS = invented_thesaurus(30)
WORD, YEAR = "wa", 1500
KNOWN = [sense for sense in WORDS[WORD] if sense.first <= YEAR]
LATER = [sense for sense in WORDS[WORD] if sense.first > YEAR]


def fitted(words):
    return fit_without(SenseTable.of(words), words, fold_of(WORD))


def foretold(words, fit, count, level):
    return forecast(SenseTable.of(words), words[WORD], YEAR, fit, count, level)


def ranked(words, level="concept"):
    return foretold(words, fitted(words), 1000, level).ranked


def category(code):
    return code.partition("|")[0]


def claims(found):
    return [(p.code, p.probability, p.parent and p.parent.code, p.reasons, p.like) for p in found]


@pytest.fixture(scope="module")
def found():
    return ranked(WORDS)


def test_candidates_are_the_other_words_concepts_that_the_word_lacks(found):
    theirs = {sense.code for word, senses in WORDS.items() if word != WORD for sense in senses}
    assert {p.code for p in found} == theirs - {sense.code for sense in KNOWN}
    probabilities = [p.probability for p in found]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1)


def test_each_has_a_living_parent_and_is_marked_if_reached(found):
    assert all(p.parent.alive(YEAR) for p in found)
    assert all(p.code in {sense.code for sense in WORDS[word]} for p in found for word in p.like)
    reached = {p.code: p.reached for p in found if p.reached}
    assert reached
    assert reached == {code: min(s.first for s in LATER if s.code == code) for code in reached}
    assert found[0].reasons


def test_categories_are_those_in_which_the_word_has_had_no_sense(found):
    fit = fitted(WORDS)
    result = foretold(WORDS, fit, 1000, "category")
    had = {category(sense.code) for sense in KNOWN}
    theirs = {category(p.code) for p in found} - had
    weights = {code: sum(p.probability for p in found if category(p.code) == code) ** fit.power for code in theirs}
    expected = {code: weight / sum(weights.values()) for code, weight in weights.items()}
    assert {p.code: p.probability for p in result.ranked} == pytest.approx(expected, rel=1e-4)
    later = {category(sense.code) for sense in LATER} - had
    reached = {code: min(s.first for s in LATER if category(s.code) == code) for code in later & theirs}
    assert reached == {p.code: p.reached for p in result.ranked if p.reached}
    assert result[1:] == (len(theirs), len(later), len(reached))
    assert all(p.code in {category(sense.code) for sense in WORDS[word]} for p in result.ranked for word in p.like)


def test_a_category_extends_only_a_sense_of_its_own_domain():
    domains = {sense.code[:5] for sense in KNOWN if sense.alive(YEAR)}
    found = ranked(WORDS, "category")
    assert {p.parent is None for p in found} == {True, False}
    for p in found:
        assert (p.parent and p.parent.code[:5]) == (p.code[:5] if p.code[:5] in domains else None)
    assert claims(ranked(WORDS | {WORD: KNOWN}, "category")) == claims(found)


def test_nothing_after_the_year_changes_a_forecast(found):
    ended = [redated(s, s.first, YEAR) if s.alive(YEAR) else s for s in KNOWN]
    assert claims(ranked(WORDS | {WORD: ended})) == claims(found)
    other = [redated(s, 1501)._replace(code=f"02.{s.row:02} n") for s in LATER]
    assert claims(ranked(WORDS | {WORD: other + KNOWN})) == claims(found)


def test_a_later_revival_changes_nothing():
    dead = redated(KNOWN[0], 1100, 1150)._replace(code="01.05.01|01 n")
    revived = dead._replace(date="1100–1150 + 1900–", last=None)
    assert claims(ranked(WORDS | {WORD: [revived, *KNOWN]})) == claims(ranked(WORDS | {WORD: [dead, *KNOWN]}))


def test_the_words_phrases_under_another_headword_change_nothing(found):
    phrases = [sense._replace(word="wb", form=f"wb {WORD}") for sense in LATER]
    assert claims(ranked(WORDS | {"wb": WORDS["wb"] + phrases})) == claims(found)


def test_a_fold_is_held_out_as_its_words_are():
    table = SenseTable.of(WORDS | {"wb": WORDS["wb"] + [s._replace(word="wb") for s in WORDS["wc"]]})
    for tested in folds(WORDS):
        by_fold, by_word = table.without_fold(fold_of(next(iter(tested)))), table.without(tested)
        assert np.array_equal(by_fold.senses, by_word.senses)
        assert by_fold.shuffled() == shuffled(by_fold.shuffled())
        assert tested.keys().isdisjoint(by_fold.shuffled())


def test_a_heading_that_holds_the_word_gives_nothing_away():
    def headed(text):
        return {w: [s._replace(name=s.name.replace("kind x", text)) for s in own] for w, own in WORDS.items()}

    fit = fitted(WORDS)
    own = {WORD: headed(WORD)[WORD]}
    with_word, without = (foretold(headed(text) | own, fit, 50, "concept") for text in (WORD, "zz"))
    assert [p.probability for p in with_word.ranked] == pytest.approx([p.probability for p in without.ranked])


def test_batches_change_nothing(found, monkeypatch):
    monkeypatch.setattr("lexgraph.analysis.prediction.concept_counts._BATCH", 37)
    assert {p.code: p.probability for p in ranked(WORDS)} == pytest.approx(
        {p.code: p.probability for p in found}, rel=1e-4
    )


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 2), min_size=1, max_size=5))
def test_ties_score_the_mean_over_their_orders(values):
    ranks = np.array(
        [sorted(order, key=lambda n: -values[n]).index(0) + 1 for order in permutations(range(len(values)))]
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evaluation, "TOP", 2)
        assert rank_scores(np.array(values), 0) == pytest.approx(((1 / ranks).mean(), (ranks <= 2).mean()))


def test_it_outranks_chaining_and_popularity_where_there_is_a_law_to_learn():
    levels = evaluate_forecast(WORDS)
    assert levels[0].covered < levels[0].targets
    for level in levels:
        popularity, chaining, fitted = (mrr.mean for mrr, _ in level.rankers.values())
        assert fitted > max(popularity, chaining)


def test_words_that_share_no_concept_are_refused():
    lone = {w: [s._replace(code=f"{n + 1:02}.{s.row:02} n") for s in WORDS[w]] for n, w in enumerate(WORDS)}
    with pytest.raises(LexgraphError, match="too little to learn from"):
        ranked(lone)
