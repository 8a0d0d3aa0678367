"""The fitted model learns what is there, and nothing that it may not know."""

import numpy as np
import pytest
from invented_senses import invented_thesaurus, redated, with_dates_shuffled

from lexgraph.analysis.fitted import emergence
from lexgraph.analysis.fitted.emergence import GROUPS, fit_emergence, sample
from lexgraph.analysis.fitted.evaluation import evaluate, held_out_weights, interval
from lexgraph.analysis.fitted.holdout import apart, folds
from lexgraph.analysis.fitted.precedents import Precedents
from lexgraph.analysis.fitted.traits import traits
from lexgraph.analysis.history import history
from lexgraph.analysis.models import scores
from lexgraph.errors import LexgraphError

WORDS = invented_thesaurus()
WORD = "wa"


def weigh(senses, train=WORDS):
    """The full model's weight for each sense in each pool, by year, code and form."""
    ((steps, weight),) = held_out_weights(sample(train), sample({WORD: senses}))
    return {
        (int(steps.past.years[t]), steps.record.senses[s].code, steps.record.senses[s].form): weight[-1, t, s]
        for t, s in zip(*np.nonzero(steps.pool), strict=True)
    }


@pytest.fixture(scope="module")
def weights():
    return weigh(WORDS[WORD])


@pytest.fixture(scope="module")
def held_out():
    return evaluate(WORDS)


def test_it_beats_the_five_where_domains_have_eras(held_out):
    assert interval(held_out.models[:, 5] - held_out.models[:, :5].max(axis=1))[1] > 0
    added = dict(zip(GROUPS, np.diff(held_out.stages.mean(axis=0), prepend=0), strict=True))
    assert added["domain"] > 0.5 > abs(added["form"])


def test_every_word_is_tested_once_and_the_five_score_as_they_do_alone(held_out):
    assert sorted(held_out.words) == sorted(WORDS)
    assert held_out.models[:, :5] == pytest.approx(np.array([scores(history(WORDS[w])) for w in held_out.words]))


def test_the_gain_vanishes_when_dates_are_shuffled_within_words():
    assert evaluate(with_dates_shuffled(WORDS)).models[:, 5].mean() < 0.05


def test_coefficients_say_which_domains_come_early():
    named = {feature.name: value for feature, value in fit_emergence(WORDS).coefficients.items()}
    assert named["is in 01.01"] > 0 > named["is in 01.06"]


def test_labels_etymons_numbering_and_row_order_change_no_weight(weights):
    def marked(senses):
        return [
            s._replace(
                date=f"{s.date} obs. dial.",
                form=f"{s.form} < ge-{s.first} (x)/y",
                name=f"{s.name} ({s.first})",
                row=row,
            )
            for row, s in enumerate(reversed(senses), 1)
        ]

    assert weigh(marked(WORDS[WORD]), {word: marked(WORDS[word]) for word in reversed(WORDS)}) == weights


@pytest.mark.parametrize("year", [1400, 1550])
def test_the_dates_of_candidates_change_no_weight(weights, year):
    year = min(s.first for s in WORDS[WORD] if s.first >= year)
    later = [s for s in WORDS[WORD] if s.first >= year]
    moved = [redated(s, year + 7 * place, year + 7 * place) for place, s in enumerate(sorted(later)[::-1])]
    changed = weigh([s for s in WORDS[WORD] if s.first < year] + moved)
    before, after = ({key: w for key, w in side.items() if key[0] <= year} for side in (weights, changed))
    assert any(key[0] == year for key in before)
    assert after == pytest.approx(before, rel=1e-5)


def test_the_rest_of_the_pool_changes_no_weight(weights):
    extra = redated(WORDS[WORD][0], 1990)._replace(code="01.03.09 aj")
    changed = weigh([*WORDS[WORD], extra])
    assert {key: changed[key] for key in weights} == pytest.approx(weights, rel=1e-5)


def test_a_row_under_two_headwords_is_not_trained_on(weights):
    twins = [s._replace(word="wb", form=f"{s.form} < old") for s in WORDS[WORD]]
    assert weigh(WORDS[WORD], WORDS | {"wb": WORDS["wb"] + twins}) == weights


def test_a_training_word_is_no_precedent_for_itself():
    own = WORDS[WORD]
    alone = Precedents({WORD: own})
    features = alone.features(alone.locate([*map(traits, own)]), np.array([s.first for s in own]), own)
    assert not np.any(list(features.values()))


def test_a_tested_word_is_not_trained_on_in_any_letter_case():
    assert apart({"May": WORDS["wb"], "wc": WORDS["wc"]}, {"may": WORDS[WORD]}) == {"wc": WORDS["wc"]}


def test_a_words_score_owes_nothing_to_the_dates_of_its_fold(held_out):
    fold = next(folds(WORDS))
    word, *mates = fold
    again = evaluate(WORDS | with_dates_shuffled({mate: WORDS[mate] for mate in mates}))
    assert again.models[again.words.index(word)] == pytest.approx(held_out.models[held_out.words.index(word)])


def test_the_sample_keeps_to_its_limits_whatever_the_order(monkeypatch):
    monkeypatch.setattr(emergence, "MOST_WORDS", 7)
    assert len(sample(WORDS)) == 7
    assert sample(WORDS) == sample(dict(reversed(WORDS.items())))
    monkeypatch.setattr(emergence, "MOST_CANDIDATES", 300)
    assert 200 < emergence.training(sample(WORDS))[0].pools.sizes.sum() <= 300


@pytest.mark.parametrize(
    ("train", "test", "cause"),
    [
        (WORDS, WORDS, "No word is left to train on"),
        ({WORD: WORDS[WORD]}, None, "No word is left to train on"),
        (WORDS, {WORD: WORDS[WORD][:2]}, "No word to test"),
    ],
)
def test_too_little_is_refused(train, test, cause):
    with pytest.raises(LexgraphError, match=cause):
        evaluate(train, test)
