"""Rate of change (Xu, Stellar & Xu 2021): the Jaccard distance between two decades' neighbours.

This is for a few words, and needs no numpy; `ranking` applies the same formulae to a whole lexicon.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lexgraph.errors import LexgraphError
from lexgraph.model.dates import show_year
from lexgraph.model.text import counted

USUAL_K = 100
SMALLEST_USUAL_K = 5
FEWEST_TO_ALIGN = 20
PEERS = 100
"""A word's peers lie within this many places of it, either way, in the first decade's order of frequency."""


class Change(NamedTuple):
    rate: float
    gained: list[str]
    lost: list[str]
    """Both nearest first."""


class TooFewWordsError(LexgraphError):
    """A decade has too few words for a measure of change to mean anything."""


def words_needed(k: int) -> int:
    """The fewest words in which a word can have two lists of k neighbours with none in common."""
    return 2 * k + 1


def choose_k(k: int | None, sizes: Mapping[int, int], owner: str) -> int:
    """How many neighbours a rate of change compares. Whatever gives a rate asks this first.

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
