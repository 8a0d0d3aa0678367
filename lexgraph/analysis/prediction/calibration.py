"""Turning the weights of concepts into probabilities of new main categories that are neither too sure nor too flat.

The model of `forecast` learns from gains of concepts that other words have too, and those lie nearer to a word's
senses than most gains do. So a category's summed weight overstates the likeliest, and is raised to a fitted power.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize_scalar

from lexgraph.analysis.prediction import Fit
from lexgraph.analysis.prediction.concept_counts import ConceptCounts, concept_weights
from lexgraph.analysis.prediction.features import state_in
from lexgraph.analysis.prediction.forecast import MOST_YEARS, fit_forecast
from lexgraph.analysis.prediction.holdout import SensesByWord
from lexgraph.analysis.prediction.logit import Pools
from lexgraph.analysis.prediction.sense_table import SenseTable
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats

SAMPLED_CATEGORIES = 100
MOST_WORDS = 150
# A positive power keeps the order of the categories.
_POWERS = (0.1, 1.5)


def fit_without(table: SenseTable, words: SensesByWord, fold: int) -> Fit:
    """The model for the words of one fold, fitted to the other folds. `table` is made of `words`."""
    counts = ConceptCounts(table.without_fold(fold))
    fit = fit_forecast(counts, words)
    return fit._replace(power=fit_power(counts, words, fit))


def fit_power(counts: ConceptCounts, words: SensesByWord, fit: Fit) -> float:
    """The power under which the training words' next new categories are likeliest, or 1 if they have none."""
    random = np.random.default_rng(0)
    sampled = [counts.table.senses_of(word, words) for word in counts.table.shuffled()[:MOST_WORDS]]
    found = [pool for senses in sampled for pool in _pools(counts, fit, senses, random)]
    if not found:
        return 1.0
    pools = Pools(np.array([len(own) for own, _ in found]), np.array([drawn for _, drawn in found]))
    score = np.log(np.concatenate([own for own, _ in found]))
    return float(minimize_scalar(lambda power: pools.loss(power * score)[0], bounds=_POWERS, method="bounded").x)


def _pools(
    counts: ConceptCounts, fit: Fit, senses: Sequence[Sense], random: np.random.Generator
) -> Iterator[tuple[Floats, int]]:
    """For some years in which a word gained categories: their weights, then those of random others, and their count."""
    word, size = senses[0].word, counts.categories
    held, held_years = counts.held_by(word)
    gained_in = np.full(size, np.inf)
    np.minimum.at(gained_in, counts.category_of[held], held_years)
    gain_years = np.unique(gained_in[np.isfinite(gained_in)]).astype(int)
    steps = random.permutation(len(gain_years) - 1)[:MOST_YEARS]
    years = gain_years[steps + 1]
    is_sampled = random.permutation(size) < SAMPLED_CATEGORIES
    chosen = np.flatnonzero((is_sampled | np.isin(gained_in, years))[counts.category_of])
    chosen = chosen[counts.popularity(word, chosen) > 0]
    if not len(years) or not len(chosen):
        return
    state = state_in(senses, (gain_years[steps] + years) // 2)
    features = counts.features(state, chosen)
    for year, by_concept in zip(years, concept_weights(fit, features), strict=True):
        summed = np.bincount(counts.category_of[chosen], by_concept, size)
        drawn, others = (summed[among & (summed > 0)] for among in (gained_in == year, is_sampled & (gained_in > year)))
        if len(drawn) and len(others):
            yield np.concatenate([drawn, others]), len(drawn)
