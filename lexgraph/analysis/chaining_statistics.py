"""The statistics of Ramiro et al. (2018) over many words: tests of the models, winners, word age and reuse.

`llr` holds log likelihood ratios, with a row for each word and a column for each of MODELS. A statistic that
cannot be computed is NaN.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from lexgraph.analysis.models import TIE
from lexgraph.analysis.significance import MeanTest, mean_against_zero
from lexgraph.model.choices import MODELS
from lexgraph.model.dates import OLD_ENGLISH
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats, Ints

CHAINING = MODELS.index("chaining")
OUTCOMES = (*MODELS, "tie", "null model")
"""A bare "null" in a CSV file is a missing value to pandas."""


def chaining_against_others(llr: Floats) -> dict[str, MeanTest]:
    """Test chaining against each other model by a two-tailed paired t test, with Bonferroni's correction of p."""
    others = {model: llr[:, place] for place, model in enumerate(MODELS) if place != CHAINING}
    tests = {model: mean_against_zero(llr[:, CHAINING] - column, "two-sided") for model, column in others.items()}
    return {model: test._replace(p=min(test.p * len(tests), 1.0)) for model, test in tests.items()}


def winners(llr: Floats) -> list[str]:
    """Name each word's best model: "null model" if none is above 0, and "tie" if several are best.

    >>> winners(np.array([[0, 0, 0, 1, 2], [1, 0, 0, 0, 1], [-1, -1, 0, 0, -2]]))
    ['chaining', 'tie', 'null model']
    """
    best = llr.max(axis=1)
    is_shared = (llr >= best[:, None] - TIE).sum(axis=1) > 1
    return np.select([best <= TIE, is_shared], ["null model", "tie"], np.array(MODELS)[llr.argmax(axis=1)]).tolist()


def superiority(llr: Floats) -> Floats:
    """Subtract the mean ratio of the other four models from chaining's, for each word."""
    return llr[:, CHAINING] - np.delete(llr, CHAINING, axis=1).mean(axis=1)


def tally_cheapest(costs: Floats) -> tuple[Floats, Ints, Ints, Floats]:
    """Summarise costs that have a row for each trial and a column for each model.

    Returns each model's mean cost, the trials in which it is cheapest or tied, those in which it alone is
    cheapest, and the first count as a share of the trials.
    """
    cheapest = costs <= costs.min(axis=1, keepdims=True) + TIE
    alone = cheapest & (cheapest.sum(axis=1, keepdims=True) == 1)
    return costs.mean(axis=0), cheapest.sum(axis=0), alone.sum(axis=0), cheapest.mean(axis=0)


def in_use_since_old_english(senses: Iterable[Sense]) -> bool:
    """Whether the senses' attested spans cover every year from Old English to the present."""
    senses = list(senses)
    if all(sense.first > OLD_ENGLISH[0] for sense in senses):
        return False
    spans = [span for sense in senses for span in sense.spans]
    covered = OLD_ENGLISH[0] - 1
    for start, end in sorted(spans, key=lambda span: span[0]):
        if start > covered + 1:
            return False
        if end is None:
            return True
        covered = max(covered, end)
    return False


def reuse_by_year(lexicon: Iterable[Sequence[Sense]]) -> dict[int, list[int]]:
    """Count each year's new senses as [reuses of a word, new forms]. Senses of a word's first year are new forms."""
    years: dict[int, list[int]] = {}
    for senses in lexicon:
        coined = min(sense.first for sense in senses)
        for sense in senses:
            counts = years.setdefault(sense.first, [0, 0])
            counts[1 if sense.first == coined else 0] += 1
    return dict(sorted(years.items()))
