"""Measured change against a list that people graded."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence

from scipy.stats import PermutationMethod, pearsonr, rankdata

_EXACT_UP_TO = 9
_TAG = re.compile(r"(?<=.)_(?:nn|vb)$", re.IGNORECASE)


def match_targets(targets: Iterable[str], vocabulary: Container[str]) -> dict[str, str]:
    """The word that stands for each target: itself, or else in lower case, or else less `_nn` or `_vb`.

    Targets that come to one word (`tip_nn`, `tip_vb`) are left out, as one vector cannot tell them apart.

    >>> match_targets(["plane_nn", "Ohr", "lass_nn"], {"plane", "ohr"})
    {'plane_nn': 'plane', 'Ohr': 'ohr'}
    """
    matches = {}
    for target in targets:
        bare = _TAG.sub("", target)
        if forms := [form for form in (target, target.lower(), bare, bare.lower()) if form in vocabulary]:
            matches[target] = forms[0]
    uses = Counter(matches.values())
    return {target: word for target, word in matches.items() if uses[word] == 1}


def spearman(first: Sequence[float], second: Sequence[float]) -> tuple[float | None, float | None]:
    """Spearman's ρ and its two-sided p, or None for both with under three pairs or a constant side."""
    if min(len(first) - 1, len(set(first)), len(set(second))) < 2:
        return None, None
    # The t approximation is far out for a few pairs: it puts a perfect match of five at p = 1e-24, not 1/60.
    exact = PermutationMethod(n_resamples=math.factorial(_EXACT_UP_TO), batch=10_000)
    found = pearsonr(rankdata(first), rankdata(second), method=exact if len(first) <= _EXACT_UP_TO else None)
    return float(found.statistic), float(found.pvalue)
