"""Rate of change (Xu, Stellar & Xu 2021): the Jaccard distance between two decades' neighbours.

One-word commands import this, so it must not import numpy; `ranking` applies the same formulae to a whole lexicon.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from lexgraph.errors import LexgraphError
from lexgraph.model.dates import show_year
from lexgraph.model.text import counted

USUAL_K = 100
SMALLEST_USUAL_K = 5
FEWEST_TO_ALIGN = 20
PEERS = 100
"""A word's peers lie within this many places of it, either way, in the first decade's order of frequency."""

_SEMEVAL_TAG = re.compile(r"(?<=.)_(?:nn|vb)$", re.IGNORECASE)


class Change(NamedTuple):
    rate: float
    gained: list[str]
    lost: list[str]
    """Both lists have the nearest neighbour first."""


class TooFewWordsError(LexgraphError):
    """A decade has too few words for a measure of change to mean anything."""


def words_needed(k: int) -> int:
    """The fewest words in which a word can have two lists of k neighbours with none in common."""
    return 2 * k + 1


def choose_k(k: int | None, sizes: Mapping[int, int], owner: str) -> int:
    """How many neighbours a rate of change compares. Every caller that computes a rate checks its k here.

    Lists that hold over half of the words must overlap, whatever the word means, and lists that hold them all
    give a rate of 0. Such a `k` raises TooFewWordsError. None asks for 100 or, if that is too many, for a tenth
    of the words. `sizes` has the number of words that compete in each decade, and `owner` names them in the error.

    >>> choose_k(None, {1890: 5000, 1990: 9000}, "mine"), choose_k(None, {1890: 97, 1990: 9000}, "mine")
    (100, 9)
    """
    decade, size = min(sizes.items(), key=lambda item: item[1])
    if k is None:
        k = USUAL_K if size >= words_needed(USUAL_K) else max(SMALLEST_USUAL_K, size // 10)
    if size >= words_needed(k):
        return int(k)
    has = f"{owner} has only {counted(size, 'word')} in {show_year(decade)}"
    cause = f"{has}, so lists of {counted(k, 'neighbour')} would overlap whatever a word meant."
    if size < words_needed(SMALLEST_USUAL_K):
        raise TooFewWordsError(f"{cause} Measure change between decades that have more words.")
    raise TooFewWordsError(f"{cause} Choose a -k well under {(size + 1) // 2:,}.")


def check_alignable(shared: int, owner: str) -> None:
    """Refuse cosine distance where there are so few words that the rotation fits their changes too."""
    if shared < FEWEST_TO_ALIGN:
        raise TooFewWordsError(
            f"{owner} has only {counted(shared, 'word')} in both decades. With under {FEWEST_TO_ALIGN}, "
            "aligning them hides their change. Measure change between decades that have more words."
        )


def jaccard_distance(shared: Any, size_before: Any, size_after: Any) -> Any:
    """1 - |A ∩ B| / |A ∪ B|. It takes numbers or arrays."""
    return 1 - shared / (size_before + size_after - shared)


def percentile(below: Any, tied: Any, count: Any) -> Any:
    """The percentage of peers that changed less, a tie counting as half. It takes numbers or arrays."""
    return 100 * (below + tied / 2) / count


def rate_of_change(before: Sequence[object], after: Sequence[object]) -> float:
    """The rate for two lists of distinct neighbours, not both empty.

    >>> rate_of_change(["dread", "fear", "wonder"], ["wonder", "dread", "delight"])
    0.5
    """
    return float(jaccard_distance(len(set(before).intersection(after)), len(before), len(after)))


def compare_neighbours(before: Sequence[str], after: Sequence[str]) -> Change:
    earlier, later = set(before), set(after)
    gained, lost = ([word for word in after if word not in earlier], [word for word in before if word not in later])
    return Change(rate_of_change(before, after), gained, lost)


def match_targets(targets: Iterable[str], vocabulary: Container[str]) -> dict[str, str]:
    """The word that stands for each target: itself, or else in lower case, or else less `_nn` or `_vb`.

    Targets that come to one word (`tip_nn`, `tip_vb`) are left out, as one vector cannot tell them apart.

    >>> match_targets(["plane_nn", "Ohr", "lass_nn"], {"plane", "ohr"})
    {'plane_nn': 'plane', 'Ohr': 'ohr'}
    """
    matches = {}
    for target in targets:
        bare = _SEMEVAL_TAG.sub("", target)
        if forms := [form for form in (target, target.lower(), bare, bare.lower()) if form in vocabulary]:
            matches[target] = forms[0]
    uses = Counter(matches.values())
    return {target: word for target, word in matches.items() if uses[word] == 1}


def percentile_among(rate: float, others: Sequence[float]) -> float:
    """The percentage of other rates that are lower, a tie counting as half.

    >>> percentile_among(0.5, [0.2, 0.5, 0.7, 0.9])
    37.5
    """
    return float(percentile(sum(other < rate for other in others), others.count(rate), len(others)))
