"""Measured change against a list that people graded."""

import re
from collections import Counter
from collections.abc import Container, Iterable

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
