"""The lexicon-wide measures of Ramiro et al. (2018): tests of the models, winners, age and reuse.

`llr` is words × models, in the order of MODELS. A statistic that the data cannot give is NaN.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from lexgraph.analysis.models import TIE
from lexgraph.analysis.significance import Mean, mean_against_zero
from lexgraph.model.choices import MODELS
from lexgraph.model.dates import OLD_ENGLISH
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats

CHAINING = MODELS.index("chaining")
OUTCOMES = (*MODELS, "tie", "null model")
"""A bare "null" in a CSV file is a missing value to pandas."""


def chaining_against_others(llr: Floats) -> dict[str, Mean]:
    """Two-tailed paired t tests, with Bonferroni's correction of p."""
    others = {model: llr[:, place] for place, model in enumerate(MODELS) if place != CHAINING}
    tests = {model: mean_against_zero(llr[:, CHAINING] - own, "two-sided") for model, own in others.items()}
    return {model: test._replace(p=min(test.p * len(tests), 1.0)) for model, test in tests.items()}


def winners(llr: Floats) -> list[str]:
    """Each word's best model; the null where none is above 0, and "tie" where several are best.

    >>> winners(np.array([[0, 0, 0, 1, 2], [1, 0, 0, 0, 1], [-1, -1, 0, 0, -2]]))
    ['chaining', 'tie', 'null model']
    """
    best = llr.max(axis=1)
    is_shared = (llr >= best[:, None] - TIE).sum(axis=1) > 1
    return np.select([best <= TIE, is_shared], ["null model", "tie"], np.array(MODELS)[llr.argmax(axis=1)]).tolist()


def superiority(llr: Floats) -> Floats:
    """Chaining's ratio less the mean of the other four."""
    return llr[:, CHAINING] - np.delete(llr, CHAINING, axis=1).mean(axis=1)


def in_use_since_old_english(senses: Iterable[Sense]) -> bool:
    """Whether the senses' attested spans cover every year from Old English to the present."""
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
    """For each year, how many of its new senses reuse a word, and how many are among a word's first."""
    years: dict[int, list[int]] = {}
    for senses in lexicon:
        coined = min(sense.first for sense in senses)
        for sense in senses:
            years.setdefault(sense.first, [0, 0])[sense.first == coined] += 1
    return dict(sorted(years.items()))
