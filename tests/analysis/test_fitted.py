"""The fitted model learns what is there, and nothing that it may not know."""

import math

import numpy as np
import pytest
from invented_senses import invented_thesaurus, redated, with_dates_shuffled

from lexgraph.analysis.history import history
from lexgraph.analysis.models import scores
from lexgraph.analysis.prediction import emergence
from lexgraph.analysis.prediction.concepts import Concepts, concept_of
from lexgraph.analysis.prediction.emergence import GROUPS, Steps, TrainingSet, fit_emergence, sample
from lexgraph.analysis.prediction.evaluation import (
    FITTED,
    HISTORY_ONLY,
    NO_HISTORY,
    TUNED,
    evaluate_emergence,
    held_out_weights,
    interval,
)
from lexgraph.analysis.prediction.holdout import folds, without_tested
from lexgraph.analysis.prediction.period_counts import PeriodCounts
from lexgraph.analysis.prediction.sense_table import SenseTable, hash_rows
from lexgraph.errors import LexgraphError
from lexgraph.model.senses import Sense

WORDS = invented_thesaurus()
WORD = "wa"


def weights_under(fit, training, senses):
    """A fit's weight for each sense in each pool, by year, code and form."""
    steps = Steps.of(sample({WORD: senses})[WORD])
    ((weight,),) = held_out_weights(training, [fit], [steps])
    return {
        (int(steps.state.years[t]), steps.record.senses[s].code, steps.record.senses[s].form): weight[t, s]
        for t, s in zip(*np.nonzero(steps.pool), strict=True)
    }


def trained(train=WORDS, senses=WORDS[WORD]):
    return TrainingSet(without_tested(sample(train), sample({WORD: senses})))


def weigh(senses, train=WORDS):
    training = trained(train, senses)
    return weights_under(training.full_fit, training, senses)


@pytest.fixture(scope="module")
def weights():
    return weigh(WORDS[WORD])


@pytest.fixture(scope="module")
def held_out():
    return evaluate_emergence(WORDS)


def test_it_beats_the_five_where_domains_have_eras(held_out):
    assert interval(held_out.models[:, 5] - held_out.models[:, :5].max(axis=1))[1] > 0
    added = dict(zip(GROUPS, np.diff(held_out.groups.mean(axis=0), prepend=0), strict=True))
    assert added["domain"] > 0.5 > abs(added["form"])


def test_every_word_is_tested_once_and_the_five_score_as_they_do_alone(held_out):
    assert sorted(held_out.words) == sorted(WORDS)
    assert held_out.models[:, :5] == pytest.approx(np.array([scores(history(WORDS[w])) for w in held_out.words]))


def test_the_gain_vanishes_when_dates_are_shuffled_within_words():
    assert evaluate_emergence(with_dates_shuffled(WORDS)).models[:, 5].mean() < 0.05


@pytest.fixture(scope="module")
def baselines():
    training = trained()
    return training, *training.fit_baselines()


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_baseline_without_earlier_senses_ignores_them(baselines, seed):
    training, history_only, no_history = baselines
    later = [s for s in WORDS[WORD] if s.first >= 1500]
    other_past = [s._replace(form=f"{s.form} by") for s in invented_thesaurus(1, seed=seed)[WORD] if s.first < 1500]

    def from_1500(fit, senses):
        return {key: w for key, w in weights_under(fit, training, senses).items() if key[0] >= 1500}

    assert from_1500(no_history, other_past + later) == pytest.approx(from_1500(no_history, WORDS[WORD]), rel=1e-5)
    assert from_1500(history_only, other_past + later) != pytest.approx(from_1500(history_only, WORDS[WORD]), rel=0.01)


def test_the_baseline_of_earlier_senses_cannot_tell_unrelated_candidates_apart(baselines):
    training, history_only, no_history = baselines
    senses = [
        Sense(WORD, name, form, code, f"{first}–", first, None, row)
        for row, (name, form, code, first) in enumerate(
            [
                ("Cloud", WORD, "02.01 av", 1200),
                ("Stone", WORD, "01.01.01 n", 1300),
                ("Engine/motor › kind x", f"{WORD} along", "01.06.02|04 vt", 1400),
                ("Trade", "Wa-wa", "01.04 aj", 1500),
            ]
        )
    ]

    def in_1300(fit):
        return [w for key, w in weights_under(fit, training, senses).items() if key[0] == 1300]

    assert in_1300(history_only) == pytest.approx([in_1300(history_only)[0]] * 3)
    assert in_1300(no_history)[0] > 2 * in_1300(no_history)[1]


def test_the_baseline_of_earlier_senses_ignores_the_dates_of_other_words(baselines):
    training, history_only, no_history = baselines
    redated_others = trained(with_dates_shuffled(WORDS))
    for fit, same in ((history_only, True), (no_history, False)):
        assert (weights_under(fit, redated_others, WORDS[WORD]) == weights_under(fit, training, WORDS[WORD])) is same


def test_where_only_eras_order_the_senses_the_earlier_senses_add_little(held_out):
    assert held_out.difference(NO_HISTORY, HISTORY_ONLY).low > 0
    assert held_out.mean(NO_HISTORY).mean > 0.9 * held_out.mean(FITTED).mean


def test_a_temperature_divides_the_distances():
    dated = [("01.01 n", 1200), ("01.02 n", 1300), ("02.01 n", 1400)]
    record = history([Sense(WORD, code, WORD, code, f"{first}–", first, None, 1) for code, first in dated])
    near, far = math.exp(-0.5 / 0.25), math.exp(-1 / 0.25)
    assert scores(record, 0.25) == pytest.approx([math.log(2 * near / (near + far))] * 5)


def test_each_fitted_temperature_is_as_good_as_any_on_the_training_words(baselines):
    training = baselines[0]

    def total(temperature):
        return sum(scores(steps.record, temperature) for steps in training.words)

    best = np.max([total(temperature) for temperature in np.geomspace(1 / 32, 16, 40)], axis=0)
    found = [total(temperature)[model] for model, temperature in enumerate(training.fit_temperatures())]
    assert np.all(found > best - 0.05)


def test_temperatures_come_from_the_training_words_alone(baselines):
    found = evaluate_emergence(WORDS, with_dates_shuffled({WORD: WORDS[WORD]}))
    assert [found.temperatures[model] for model in TUNED] == pytest.approx(baselines[0].fit_temperatures())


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
    alone = PeriodCounts(SenseTable.of({WORD: own}))
    encoded = alone.encode(Concepts.of([*map(concept_of, own)]))
    features = alone.features(encoded, np.array([s.first for s in own]), hash_rows(own))
    assert np.allclose(list(features.values()), 0, atol=1e-6)


def test_a_tested_word_is_not_trained_on_in_any_letter_case():
    assert without_tested({"May": WORDS["wb"], "wc": WORDS["wc"]}, {"may": WORDS[WORD]}) == {"wc": WORDS["wc"]}


def test_a_words_score_owes_nothing_to_the_dates_of_its_fold(held_out):
    fold = folds(WORDS)[0]
    word, *mates = fold
    again = evaluate_emergence(WORDS | with_dates_shuffled({mate: WORDS[mate] for mate in mates}))
    assert again.models[again.words.index(word)] == pytest.approx(held_out.models[held_out.words.index(word)])


def test_the_sample_keeps_to_its_limits_whatever_the_order(monkeypatch):
    monkeypatch.setattr(emergence, "MOST_WORDS", 7)
    assert len(sample(WORDS)) == 7
    assert sample(WORDS) == sample(dict(reversed(WORDS.items())))
    monkeypatch.setattr(emergence, "MOST_CANDIDATES", 300)
    assert 200 < TrainingSet(sample(WORDS)).data.pools.sizes.sum() <= 300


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
        evaluate_emergence(train, test)
