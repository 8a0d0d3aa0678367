"""The probabilities of new main categories, against what held-out words went on to do."""

import numpy as np
import pytest
from invented_senses import invented_thesaurus

from lexgraph.analysis.prediction.calibration import fit_power
from lexgraph.analysis.prediction.concept_counts import ConceptCounts, concept_weights
from lexgraph.analysis.prediction.concepts import Concepts, concept_of
from lexgraph.analysis.prediction.features import state_in
from lexgraph.analysis.prediction.forecast import fit_forecast
from lexgraph.analysis.prediction.holdout import folds, strip_date_clues
from lexgraph.analysis.prediction.sense_table import SenseTable
from lexgraph.loaders.hte import read_hte


def test_a_model_that_is_too_sure_gets_a_lower_power():
    words = invented_thesaurus(30)
    counts = ConceptCounts(SenseTable.of(words))
    fit = fit_forecast(counts, words)
    doubled = fit._replace(coefficients={feature: 2 * value for feature, value in fit.coefficients.items()})
    assert fit_power(counts, words, doubled) == pytest.approx(fit_power(counts, words, fit) / 2, rel=0.2)


def stated_and_true(counts, fit, power, senses):
    """For 1400, 1600 and 1800: the first twenty categories' probability, and their share of the next gains."""
    gained, categories = np.zeros(counts.categories), counts.categories_of(Concepts.of([*map(concept_of, senses)]))
    for sense, category in zip(reversed(senses), reversed(categories), strict=True):
        if category >= 0:
            gained[category] = sense.first
    years = [year for year in (1400, 1600, 1800) if senses[0].first <= year < gained.max()]
    if not years:
        return
    state = state_in(senses, np.array(years))
    weights = np.hstack([concept_weights(fit, batch) for batch in counts.features_in_batches(state)])
    for year, by_concept in zip(years, weights * counts.in_new_category(state), strict=True):
        weight = np.bincount(counts.category_of, by_concept) ** power
        is_next = gained == gained[gained > year].min()
        top = np.argsort(-weight)[:20]
        yield weight[top].sum() / weight.sum(), is_next[top].sum() / is_next.sum()


@pytest.mark.ordeal
def test_the_first_twenty_hold_the_next_category_about_as_often_as_they_say(reference):
    words, cases = read_hte(reference / "hte-sample").senses, []
    for tested in folds(words):
        counts = ConceptCounts(SenseTable.of(words).without(tested))
        fit = fit_forecast(counts, words)
        power = fit_power(counts, words, fit)
        for senses in tested.values():
            cases += stated_and_true(counts, fit, power, strip_date_clues(senses))
    assert len(cases) == 1061
    assert np.mean(cases, axis=0) == pytest.approx([0.097, 0.109], abs=0.002)
