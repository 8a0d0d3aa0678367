"""How high `predict` ranks the concepts that held-out words went on to reach."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import digamma

from lexgraph.analysis.arrays import Floats
from lexgraph.analysis.fitted.company import POPULAR, Company
from lexgraph.analysis.fitted.holdout import Words, blind, folds, shuffled, strangers
from lexgraph.analysis.fitted.reach import Reach, arrivals, as_of, fit_reach
from lexgraph.analysis.fitted.relations import NEAREST, Past
from lexgraph.analysis.fitted.traits import Traits
from lexgraph.progress import say, track
from lexgraph.records.senses import Sense

LEVELS = ("concept", "main category")
RANKERS = ("popularity", "chaining", "fitted")
TOP = 100
EVERY = 50
MOST_PAIRS = 5_000_000
"""Tested words × candidate concepts, in a round."""


class Target(NamedTuple):
    """A concept or main category that a held-out word reached next."""

    word: str
    level: str
    scores: list[tuple[float, float]]
    """For each of RANKERS, its `rank_scores`. Empty if it is not among the candidates."""


def rank_scores(score: Floats, target: int) -> tuple[float, float]:
    """The reciprocal rank of a candidate, and whether it is in the top: both the mean over orders of ties.

    >>> [round(value, 2) for value in rank_scores(np.array([2.0, 2.0, 1.0]), 1)]
    [0.75, 1.0]
    """
    above, tied = np.count_nonzero(score > score[target]), np.count_nonzero(score == score[target])
    reciprocal = (digamma(above + tied + 1) - digamma(above + 1)) / tied
    return float(reciprocal), float(np.clip((TOP - above) / tied, 0, 1))


def _weights(reach: Reach, past: Past) -> Floats:
    """Years × RANKERS × concepts. A concept that the word has already weighs nothing."""
    batches = []
    for own in reach.measure(past):
        rankers = np.rint(np.exp2(own[POPULAR])), np.exp(own[NEAREST] / 10), np.exp(reach.score(own))
        batches.append(np.stack(np.broadcast_arrays(*rankers), axis=1))
    return np.concatenate(batches, axis=2) * reach.unreached(past)[:, None]


def _by_category(company: Company, weights: Floats) -> Floats:
    """A category has its concepts' summed weight, but under chaining that of its nearest."""
    merged = np.zeros((len(RANKERS), len(company.categories)))
    for merge, total, line in zip((np.add, np.maximum, np.add), merged, weights.astype(float), strict=True):
        merge.at(total, company.category, line)
    return merged


def _questions(senses: Sequence[Sense]) -> dict[int, list[Traits]]:
    """The concepts of a word's next year of gains, as seen from the last half-century mark before it."""
    arrived = arrivals(senses)
    return {
        asked: [concept for concept, year in arrived.items() if year == due]
        for before, due in pairwise(sorted(set(arrived.values())))
        if (asked := (due - 1) // EVERY * EVERY) >= before
    }


def _targets(reach: Reach, senses: Sequence[Sense]) -> Iterator[Target]:
    company, questions = reach.company, _questions(senses)
    past = as_of(senses, np.array(list(questions)))
    for weights, gained in zip(_weights(reach, past), questions.values(), strict=True):
        concepts = [company.number.get(concept.code) for concept in gained]
        categories = [company.categories.get(main) for main in {concept.main for concept in gained}]
        tables = weights, _by_category(company, weights)
        for level, table, targets in zip(LEVELS, tables, (concepts, categories), strict=True):
            for target in targets:
                scores = (
                    [rank_scores(line, target) for line in table] if target is not None and table[0, target] else []
                )
                yield Target(senses[0].word, level, scores)


def evaluate_reach(train: Words, test: Words | None = None) -> list[Target]:
    """Fit to `train` and rank for `test`; with no `test`, cross-validate by word."""
    targets: list[Target] = []
    for tested in track(list(folds(train)) if test is None else [test], "Fitting and ranking"):
        company = Company(strangers(train, tested))
        reach = Reach(fit_reach(company), company)
        growing = filter(_questions, (blind(tested[word]) for word in shuffled(tested)))
        for senses in islice(growing, MOST_PAIRS // len(company.concepts)):
            targets += _targets(reach, senses)
        if next(growing, None):
            say("To bound the time, a fixed sample of the words was tested. The column `words` counts them.")
    return targets


def word_means(targets: Sequence[Target]) -> Floats:
    """Words × RANKERS × (reciprocal rank, hit): each word's mean over its targets among the candidates."""
    by_word = defaultdict(list)
    for target in targets:
        if target.scores:
            by_word[target.word].append(target.scores)
    return np.array([np.mean(scores, axis=0) for scores in by_word.values()])
