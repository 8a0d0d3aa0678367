"""The fitted model beside the five, on words that it was not fitted to."""

from dataclasses import dataclass

import numpy as np

from lexgraph.analysis.arrays import Floats
from lexgraph.analysis.fitted.emergence import GROUPS, Steps, design, sample, training
from lexgraph.analysis.fitted.holdout import Words, apart, folds
from lexgraph.analysis.models import log_likelihood_ratio, scores
from lexgraph.analysis.significance import mean_against_zero
from lexgraph.errors import LexgraphError
from lexgraph.progress import track


@dataclass(frozen=True)
class HeldOut:
    words: list[str]
    models: Floats
    """Words × the five models, then the fitted one: each log likelihood ratio."""
    stages: Floats
    """Words × GROUPS: the same for a model refitted with each group and those before it."""


def interval(values: Floats) -> tuple[float, float, float]:
    """The mean over words and its 95% t interval, which is NaN if the words do not differ."""
    return mean_against_zero(values)[:3]


def held_out_weights(train: Words, test: Words) -> list[tuple[Steps, Floats]]:
    """For each tested word, GROUPS × steps × senses. Both sets of words are `sample`s."""
    learning, known = training(apart(train, test))
    whole = learning.tuned()
    fits = [learning.only(GROUPS[:count]).fit(whole.ridge) for count in range(1, len(GROUPS))] + [whole]
    words = [Steps.of(senses) for senses in test.values()]
    tested = design(words, known)
    ends = np.cumsum([steps.pool.sum() for steps in words])
    rows = np.split(np.array([tested.score(fit) for fit in fits]), ends[:-1], axis=1)
    return [(steps, np.array([*map(steps.weights, own)])) for steps, own in zip(words, rows, strict=True)]


def _round(train: Words, test: Words) -> HeldOut:
    weighed = held_out_weights(train, test)
    stages = np.array([log_likelihood_ratio(steps.record, weight) for steps, weight in weighed])
    five = np.array([scores(steps.record) for steps, _ in weighed])
    return HeldOut(list(test), np.hstack([five, stages[:, -1:]]), stages)


def evaluate(train: Words, test: Words | None = None) -> HeldOut:
    """Fit to `train` and score `test`; with no `test`, cross-validate by word."""
    tested = sample(train if test is None else test)
    if not tested:
        raise LexgraphError("No word to test gained senses in three different years, so none tells models apart.")
    learnt, rounds = (tested, list(folds(tested))) if test is None else (sample(apart(train, test)), [tested])
    done = [_round(learnt, words) for words in track(rounds, "Fitting and testing")]
    return HeldOut(
        [word for part in done for word in part.words],
        np.vstack([part.models for part in done]),
        np.vstack([part.stages for part in done]),
    )
