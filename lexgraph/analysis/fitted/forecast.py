"""One word's likeliest next concepts as of a year, each with the sense that it would extend and why."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from lexgraph.analysis.arrays import Floats
from lexgraph.analysis.fitted.company import Company
from lexgraph.analysis.fitted.holdout import Words, blind, fold_mates, strangers
from lexgraph.analysis.fitted.reach import Reach, arrivals, as_of, fit_reach
from lexgraph.analysis.taxonomy import distances
from lexgraph.records.features import Feature, Fit
from lexgraph.records.senses import Sense


class Prospect(NamedTuple):
    code: str
    name: str
    probability: float
    parent: Sense
    """The nearest living sense; of several, the earliest, then the lowest code."""
    reasons: list[str]
    like: Sequence[str]
    """Other words that have the concept."""
    reached: int | None


class Forecast(NamedTuple):
    prospects: list[Prospect]
    candidates: int
    later: int
    """How many concepts the word reached after the year."""
    covered: int
    """How many of those are among the candidates."""


def fit_without(words: Words, fold: int) -> Fit:
    """The fit that serves every word of a fold, having seen none of them."""
    return fit_reach(Company(strangers(words, fold_mates(words, fold))))


def _reasons(features: Sequence[Feature], coefficients: Floats, excess: Floats) -> list[str]:
    """The strongest feature of each of the two groups that lift a concept most above the average one."""
    lift = coefficients * excess
    groups: dict[str, float] = {}
    for feature, value in zip(features, lift.tolist(), strict=True):
        groups[feature.group] = groups.get(feature.group, 0) + value
    # A feature's name reads as a reason only where having more of it is what helps.
    best = {features[n].group: features[n].name for n in np.argsort(lift) if lift[n] > 0 and excess[n] > 0}
    return [best[group] for group in sorted(best, key=lambda group: -groups[group])[:2]]


def forecast(words: Words, word: str, year: int, fit: Fit, count: int) -> Forecast:
    """Rank the other words' concepts for a word that has a sense by `year`, with its fold's fit."""
    senses = blind(words[word])
    company = Company(strangers(words, {word: senses}))
    reach, past = Reach(fit, company), as_of(senses, np.array([year]))
    features = list(fit.coefficients)
    offered = np.flatnonzero(reach.unreached(past))
    later = {concept.code: first for concept, first in arrivals(senses).items() if first > year}
    if not len(offered):
        return Forecast([], 0, len(later), 0)
    values = np.hstack([np.vstack([batch[name] for name in features]) for batch in reach.measure(past)])
    excess = values[:, offered] - values[:, offered].mean(axis=1, keepdims=True)
    coefficients = np.array(list(fit.coefficients.values()))
    probability = softmax(coefficients @ excess)
    top = np.argsort(-probability, kind="stable")[:count]
    concepts = [company.concepts[number] for number in offered[top]]
    living = list(compress(past.senses, past.living[0]))
    parents = distances([c.tiers for c in concepts], [s.concept.tiers for s in living]).argmin(axis=1)
    prospects = [
        Prospect(
            concept.code,
            concept.name,
            float(probability[place]),
            living[parent],
            _reasons(features, coefficients, excess[:, place]),
            like,
            later.get(concept.code),
        )
        for place, concept, parent, like in zip(
            top, concepts, parents, company.examples(past, offered[top]), strict=True
        )
    ]
    return Forecast(prospects, len(offered), len(later), len(later.keys() & company.number.keys()))
