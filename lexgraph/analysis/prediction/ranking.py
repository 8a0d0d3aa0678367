"""The concepts, or the new main categories, that the model of `forecast` finds likeliest for one word."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.history import distances
from lexgraph.analysis.prediction import Feature, Fit, Level
from lexgraph.analysis.prediction.concept_counts import ConceptCounts
from lexgraph.analysis.prediction.concepts import Concepts, ParsedConcept, concept_of
from lexgraph.analysis.prediction.features import state_in
from lexgraph.analysis.prediction.holdout import strip_date_clues
from lexgraph.analysis.prediction.sense_table import SenseTable
from lexgraph.model.codes import Code
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats


class Candidate(NamedTuple):
    """A concept or a main category. A category's name, parent and reasons are those of its likeliest concept."""

    code: str
    name: str
    probability: float
    parent: Sense | None
    reasons: list[str]
    like: Sequence[str]
    """Other words that have it."""
    reached: int | None
    """The year in which the word gained it, if it did."""


class Forecast(NamedTuple):
    ranked: list[Candidate]
    candidates: int
    later: int
    """How many new concepts or main categories the word reached after the year."""
    covered: int
    """How many of those are among the candidates."""


def _code(sense: Sense, level: Level) -> str:
    return sense.code if level == "concept" else str(Code(sense.concept.main))


def _code_and_name(concept: ParsedConcept, level: Level) -> tuple[str, str]:
    if level == "concept":
        return concept.code, concept.name
    code, headings = str(Code(concept.main)), concept.name.split(" › ")
    # A source may give a sub-category's heading without those above it, or no heading at all.
    is_headed = concept.name != concept.code and len(headings) > len(concept.tiers) - len(concept.main)
    return code, headings[0] if is_headed else code


def _parent(concept: ParsedConcept, living: Sequence[Sense], level: Level) -> Sense | None:
    """The nearest living sense; of several, the earliest, then the lowest code."""
    if level == "category":
        # New categories often lie far from every sense. Outside a two-tier domain, the nearest is only a tie-break.
        living = [sense for sense in living if sense.concept.main[:2] == concept.main[:2]]
    if not living:
        return None
    return living[int(distances([concept.tiers], [sense.concept.tiers for sense in living]).argmin())]


def _reasons(features: Sequence[Feature], coefficients: Floats, excess: Floats) -> list[str]:
    """The strongest feature of each of the two groups that lift a concept most above the average one."""
    lift = coefficients * excess
    groups: dict[str, float] = {}
    for feature, value in zip(features, lift.tolist(), strict=True):
        groups[feature.group] = groups.get(feature.group, 0) + value
    # A feature is a reason only if the concept has more of it than average, and that raises its score.
    best = {features[n].group: features[n].name for n in np.argsort(lift) if lift[n] > 0 and excess[n] > 0}
    return [best[group] for group in sorted(best, key=lambda group: -groups[group])[:2]]


def forecast(table: SenseTable, senses: Sequence[Sense], year: int, fit: Fit, count: int, level: Level) -> Forecast:
    """The `count` likeliest next gains of a word that has a sense by `year`. `fit` is from `fit_without`.

    A probability is that of coming first among the candidates, however long after the year.
    """
    senses = strip_date_clues(senses)
    counts, state = ConceptCounts(table.without({senses[0].word: senses})), state_in(senses, np.array([year]))
    firsts = {_code(sense, level): sense.first for sense in reversed(senses)}
    later = {code: first for code, first in firsts.items() if first > year}
    (is_eligible,) = counts.unreached(state) if level == "concept" else counts.in_new_category(state)
    eligible = np.flatnonzero(is_eligible)
    if not len(eligible):
        return Forecast([], 0, len(later), 0)

    features, coefficients = list(fit.coefficients), np.array(list(fit.coefficients.values()))
    batches = counts.features_in_batches(state)
    values = np.hstack([np.vstack([batch[f] for f in features], dtype=np.float32) for batch in batches])
    average = values @ is_eligible.astype(np.float32) / len(eligible)
    score = (coefficients.astype(np.float32) @ values)[eligible].astype(float)
    by_concept = np.exp(score - score.max())
    _, candidate_of = np.unique(eligible if level == "concept" else counts.category_of[eligible], return_inverse=True)
    weight = np.bincount(candidate_of, by_concept) ** (1 if level == "concept" else fit.power)
    probability = weight / weight.sum()

    top = np.argsort(-probability, kind="stable")[:count]
    members = [np.flatnonzero(candidate_of == candidate) for candidate in top]
    similar = counts.similar_words(state, [eligible[own] for own in members])
    likeliest = [own[by_concept[own].argmax()] for own in members]
    concepts = [counts.concept(index) for index in eligible[likeliest]]
    living = list(compress(state.senses, state.living[0]))
    ranked = []
    for candidate, place, concept, like in zip(top, likeliest, concepts, similar, strict=True):
        code, name = _code_and_name(concept, level)
        parent = _parent(concept, living, level)
        reasons = _reasons(features, coefficients, values[:, eligible[place]] - average)
        ranked.append(Candidate(code, name, float(probability[candidate]), parent, reasons, like, later.get(code)))
    own = Concepts.of(list(map(concept_of, senses)))
    is_known = (counts.candidates_of(own) if level == "concept" else counts.categories_of(own)) >= 0
    covered = {_code(sense, level) for sense in compress(senses, is_known)} & later.keys()
    return Forecast(ranked, len(probability), len(later), len(covered))
