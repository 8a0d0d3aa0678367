"""Rate of change (Xu, Stellar & Xu 2021): the Jaccard distance between two decades' neighbours.

This is for a few words, and needs no numpy; `ranking` applies the same formulae to a whole lexicon.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

PEERS = 100
"""A word's peers lie within this many places of it, either way, in the first decade's order of frequency."""


class Change(NamedTuple):
    rate: float
    gained: list[str]
    lost: list[str]
    """Both nearest first."""


def jaccard_distance(shared: Any, size_before: Any, size_after: Any) -> Any:
    """1 - |A ∩ B| / |A ∪ B|, of numbers or of arrays."""
    return 1 - shared / (size_before + size_after - shared)


def percentile(below: Any, level: Any, count: Any) -> Any:
    """The percentage of peers that changed less, a tie counting as half, of numbers or of arrays."""
    return 100 * (below + level / 2) / count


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
