"""Both fitted models, scored beside simpler ones on words that they were not fitted to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import digamma

from lexgraph.analysis.models import log_likelihood_ratio, scores
from lexgraph.analysis.prediction import Fit
from lexgraph.analysis.prediction.concept_counts import POPULAR, ConceptCounts, concept_weights
from lexgraph.analysis.prediction.concepts import Concepts, ParsedConcept, concept_of
from lexgraph.analysis.prediction.emergence import GROUPS, Steps, TrainingSet, choice_data, has_evidence, sample
from lexgraph.analysis.prediction.features import NEAREST, WordState, state_in
from lexgraph.analysis.prediction.forecast import fit_forecast
from lexgraph.analysis.prediction.holdout import (
    SensesByWord,
    folds,
    shuffled,
    strip_date_clues,
    without_tested,
)
from lexgraph.analysis.prediction.sense_table import SenseTable
from lexgraph.analysis.significance import mean_against_zero
from lexgraph.errors import LexgraphError
from lexgraph.model.choices import MODELS
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats
from lexgraph.progress import say, track

FITTED = "fitted"
HISTORY_ONLY = "fitted, earlier senses only"
NO_HISTORY = "fitted, no earlier senses"
TUNED = tuple(f"{model}, tuned" for model in MODELS)
COMPARED = (*MODELS, FITTED, HISTORY_ONLY, NO_HISTORY, *TUNED)

LEVELS = ("concept", "main category", "new main category")
RANKERS = ("popularity", "chaining", "fitted")
TOP = 100
ASKED_EVERY = 50
MOST_PAIRS = 5_000_000
"""The limit on tested words × candidate concepts, in one fold."""


class MeanInterval(NamedTuple):
    """A mean over words and its 95% t interval. The bounds are NaN if the words do not differ."""

    mean: float
    low: float
    high: float


def interval(values: Floats) -> MeanInterval:
    return MeanInterval(*mean_against_zero(values)[:3])


@dataclass(frozen=True)
class EmergenceScores:
    """The result of `evaluate_emergence`: held-out log likelihood ratios against chance."""

    words: list[str]
    models: Floats
    """Words × COMPARED."""
    groups: Floats
    """Words × GROUPS, for the model with each group and those before it."""
    temperatures: dict[str, float]
    """For each of TUNED, the geometric mean over the folds."""
    senses: int
    """How many senses were predicted: all but those of each word's first and last years."""
    offered: int
    """How many words there were to test."""
    with_evidence: int
    """How many of those gained senses in three years or more. A limit may leave `words` shorter still."""
    in_both: int
    """How many words a separate test set shares with the training set."""

    def of(self, model: str) -> Floats:
        """Each word's score under one of COMPARED."""
        return self.models[:, COMPARED.index(model)]

    def mean(self, model: str) -> MeanInterval:
        return interval(self.of(model))

    def per_sense(self, model: str) -> float:
        return float(self.of(model).sum() / self.senses)

    def difference(self, model: str, other: str) -> MeanInterval:
        """The paired difference, `model` less `other`."""
        return interval(self.of(model) - self.of(other))

    def wins(self, model: str, other: str) -> int:
        """On how many words `model` scores above `other`."""
        return int(np.count_nonzero(self.of(model) > self.of(other)))

    def best_tuned(self) -> str:
        return max(TUNED, key=self.per_sense)

    def group_gains(self) -> list[tuple[str, float, MeanInterval]]:
        """For each of GROUPS: its name, the mean score with it, and what it adds to the groups before it."""
        gains = map(interval, np.diff(self.groups, prepend=0).T)
        return list(zip(GROUPS, self.groups.mean(axis=0).tolist(), gains, strict=True))


def held_out_weights(training: TrainingSet, fits: Sequence[Fit], tested: Sequence[Steps]) -> list[Floats]:
    """For each tested word, fits × steps × senses: the weight of each candidate."""
    data = choice_data(tested, training.counts)
    ends = np.cumsum([steps.pool.sum() for steps in tested])
    by_word = np.split(np.array([data.score(fit) for fit in fits]), ends[:-1], axis=1)
    return [np.array([*map(steps.weights, rows)]) for steps, rows in zip(tested, by_word, strict=True)]


def _score_fold(training: TrainingSet, tested: Sequence[Steps]) -> tuple[Floats, Floats, Floats]:
    """Words × COMPARED, words × GROUPS, and the five temperatures."""
    weights = held_out_weights(training, [*training.fit_groups(), *training.fit_baselines()], tested)
    records = [steps.record for steps in tested]
    fitted = np.array([log_likelihood_ratio(record, own) for record, own in zip(records, weights, strict=True)])
    groups, baselines = np.split(fitted, [len(GROUPS)], axis=1)
    temperatures = training.fit_temperatures()
    published = np.array([scores(record) for record in records])
    tuned = np.array([[scores(record, t)[model] for model, t in enumerate(temperatures)] for record in records])
    return np.hstack([published, groups[:, -1:], baselines, tuned]), groups, temperatures


def evaluate_emergence(train: SensesByWord, test: SensesByWord | None = None) -> EmergenceScores:
    """Fit to `train` and score `test`. With no `test`, cross-validate by word."""
    offered = train if test is None else test
    tested = sample(offered)
    if not tested:
        raise LexgraphError("No word to test gained senses in three different years, so none tells models apart.")
    if test is None:
        trained, rounds = tested, folds(tested)
    else:
        trained, rounds = sample(without_tested(train, test)), [tested]
    results, senses = [], 0
    for fold in track(rounds, "Fitting and testing"):
        steps = [Steps.of(own) for own in fold.values()]
        results.append(_score_fold(TrainingSet(without_tested(trained, fold)), steps))
        senses += sum(int(own.drawn.sum()) for own in steps)
    models, groups, temperatures = map(np.vstack, zip(*results, strict=True))
    return EmergenceScores(
        words=[word for fold in rounds for word in fold],
        models=models,
        groups=groups,
        temperatures=dict(zip(TUNED, np.exp(np.log(temperatures).mean(axis=0)).tolist(), strict=True)),
        senses=senses,
        offered=len(offered),
        with_evidence=sum(map(has_evidence, offered.values())),
        in_both=len({*map(str.casefold, train)} & {*map(str.casefold, test or ())}),
    )


class RankingScores(NamedTuple):
    """The result of `evaluate_forecast` at one of LEVELS."""

    level: str
    targets: int
    """How many concepts or main categories the held-out words reached next."""
    covered: int
    """How many of those were among the candidates, and so are scored."""
    words: int
    rankers: dict[str, tuple[MeanInterval, MeanInterval]]
    """For each of RANKERS, the mean reciprocal rank and the share in the TOP. Empty if none is covered."""


class _Target(NamedTuple):
    """A concept or main category that a held-out word reached next."""

    word: str
    level: str
    scores: list[tuple[float, float]]
    """For each of RANKERS, its `rank_scores`. Empty if it is not among the candidates."""


def rank_scores(score: Floats, target: int) -> tuple[float, float]:
    """The reciprocal rank of a candidate, and whether it is in the TOP: both the mean over orders of ties.

    >>> [round(value, 2) for value in rank_scores(np.array([2.0, 2.0, 1.0]), 1)]
    [0.75, 1.0]
    """
    above, tied = np.count_nonzero(score > score[target]), np.count_nonzero(score == score[target])
    reciprocal = (digamma(above + tied + 1) - digamma(above + 1)) / tied
    return float(reciprocal), float(np.clip((TOP - above) / tied, 0, 1))


def _ranker_weights(fit: Fit, counts: ConceptCounts, state: WordState) -> Floats:
    """Years × RANKERS × concepts. A concept that the word has already weighs 0."""
    batches = []
    for features in counts.features_in_batches(state):
        popularity, chaining = np.rint(np.exp2(features[POPULAR])), np.exp(features[NEAREST] / 10)
        fitted = concept_weights(fit, features)
        batches.append(np.stack(np.broadcast_arrays(popularity, chaining, fitted), axis=1))
    return np.where(counts.unreached(state)[:, None], np.concatenate(batches, axis=2), 0)


def _category_weights(counts: ConceptCounts, weights: Floats) -> Floats:
    """RANKERS × main categories: the sum of their concepts' weights, but under chaining the largest."""
    merged = np.zeros((len(RANKERS), counts.categories))
    for merge, total, line in zip((np.add, np.maximum, np.add), merged, weights.astype(float), strict=True):
        merge.at(total, counts.category_of, line)
    return merged


def _next_gains(senses: Sequence[Sense]) -> dict[int, list[ParsedConcept]]:
    """The concepts that the word gained next after each half-century mark, where that was within fifty years."""
    earliest = {sense.code: sense for sense in reversed(senses)}
    gained = {concept_of(sense): sense.first for sense in earliest.values()}
    return {
        asked: [concept for concept, year in gained.items() if year == following]
        for previous, following in pairwise(sorted(set(gained.values())))
        if (asked := (following - 1) // ASKED_EVERY * ASKED_EVERY) >= previous
    }


def _targets(fit: Fit, counts: ConceptCounts, senses: Sequence[Sense]) -> Iterator[_Target]:
    gains = _next_gains(senses)
    state = state_in(senses, np.array(list(gains)))
    by_year = zip(gains.items(), _ranker_weights(fit, counts, state), counts.in_new_category(state), strict=True)
    for (year, gained), weights, is_new in by_year:
        own, had = Concepts.of(gained), {sense.concept.main for sense in senses if sense.first <= year}
        mains = dict(zip((concept.main for concept in gained), counts.categories_of(own), strict=True))
        concepts, categories = list(counts.candidates_of(own)), list(mains.values())
        new = [category for main, category in mains.items() if main not in had]
        tables = weights, _category_weights(counts, weights), _category_weights(counts, weights * is_new)
        for level, table, targets in zip(LEVELS, tables, (concepts, categories, new), strict=True):
            for target in targets:
                if target >= 0 and table[0, target]:
                    yield _Target(senses[0].word, level, [rank_scores(line, target) for line in table])
                else:
                    yield _Target(senses[0].word, level, [])


def _summarise(level: str, targets: Sequence[_Target]) -> RankingScores:
    """Average the scores within each word, and then over words."""
    by_word = defaultdict(list)
    for target in targets:
        if target.scores:
            by_word[target.word].append(target.scores)
    rankers = {}
    if by_word:
        means = np.array([np.mean(own, axis=0) for own in by_word.values()])
        for place, ranker in enumerate(RANKERS):
            mrr, hits = (MeanInterval(*np.clip(interval(values), 0, 1).tolist()) for values in means[:, place].T)
            rankers[ranker] = mrr, hits
    return RankingScores(level, len(targets), sum(map(len, by_word.values())), len(by_word), rankers)


def evaluate_forecast(train: SensesByWord, test: SensesByWord | None = None) -> list[RankingScores]:
    """Fit to `train`, and rank the concepts that the words of `test` reached next. With no `test`, cross-validate."""
    targets: list[_Target] = []
    table = SenseTable.of(train)
    for tested in track(folds(train) if test is None else [test], "Fitting and ranking"):
        counts = ConceptCounts(table.without(tested))
        fit = fit_forecast(counts, train)
        growing = filter(_next_gains, (strip_date_clues(tested[word]) for word in shuffled(tested)))
        for senses in islice(growing, MOST_PAIRS // counts.size):
            targets += _targets(fit, counts, senses)
        if next(growing, None):
            say("To bound the time, a fixed sample of the words was tested. The column `words` counts them.")
    if not any(target.scores for target in targets):
        raise LexgraphError("No tested word went on to a main category that the training words have.")
    return [_summarise(level, [target for target in targets if target.level == level]) for level in LEVELS]
