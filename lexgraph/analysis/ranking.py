"""The rate of change of every word at once."""

from collections.abc import Sequence

import numpy as np

from lexgraph.analysis.change import PEERS, jaccard_distance, percentile
from lexgraph.model.spaces import Floats, Ints, Mask


def shared_rows(before: Sequence[str], after: Sequence[str]) -> tuple[Ints, Ints]:
    """The rows, in each of two alphabetical lists, of the words that are in both."""
    earlier, later = set(before), set(after)
    return np.flatnonzero([word in later for word in before]), np.flatnonzero([word in earlier for word in after])


class Turnover:
    """How the neighbours of many words differ between two decades.

    `before` and `after` are words × ranks: rows of their own decade's words, with -1 for none.
    `shared` is `shared_rows` of the two decades' words.
    """

    def __init__(self, before: Ints, after: Ints, shared: tuple[Ints, Ints]) -> None:
        self._before, self._after = before, after
        old, new = _renumbered(before, shared[0]), _renumbered(after, shared[1])
        self._lost, self._gained = (before >= 0) & ~_within(old, new), (after >= 0) & ~_within(new, old)
        sizes = (before >= 0).sum(axis=1), (after >= 0).sum(axis=1)
        kept = sizes[0] - self._lost.sum(axis=1)
        with np.errstate(invalid="ignore"):
            self.rate: Floats = jaccard_distance(kept, *sizes)
            self.coverage: Floats = ((old >= 0).sum(axis=1) + (new >= 0).sum(axis=1) - kept) / (sum(sizes) - kept)

    def gained(self, word: int) -> Ints:
        """The neighbours that a word gained, as rows of the later decade, nearest first."""
        return self._after[word][self._gained[word]]

    def lost(self, word: int) -> Ints:
        """The neighbours that a word lost, as rows of the earlier decade, nearest first."""
        return self._before[word][self._lost[word]]


def _renumbered(rows: Ints, shared: Ints) -> Ints:
    """Replace each row by its word's position in `shared`, which is the same in both decades, or by -1."""
    numbers = np.full(max(rows.max(initial=0), shared.max(initial=0)) + 2, -1, np.int32)
    numbers[shared] = np.arange(len(shared))
    return numbers[rows]


def _within(items: Ints, sets: Ints) -> Mask:
    """Whether each item is in its own row of `sets`."""
    found = np.empty(items.shape, bool)
    members = np.zeros((64, max(items.max(initial=0), sets.max(initial=0)) + 2), bool)
    for start in range(0, len(items), len(members)):
        block = slice(start, start + len(members))
        each = np.arange(len(items[block]))[:, None]
        members[each, sets[block]] = True
        found[block] = members[each, items[block]]
        members[each, sets[block]] = False
    return found & (items >= 0)


def percentiles(rates: Floats, places: Ints) -> Floats:
    """Each rate's percentile among its peers by frequency. A place of -1 is unknown, and gives NaN."""
    known = np.flatnonzero(places >= 0)
    by_place = np.full(places.max(initial=0) + 2 * PEERS + 1, np.nan)
    by_place[places[known] + PEERS] = rates[known]
    below, tied, count = np.zeros((3, len(known)))
    for offset in (*range(PEERS), *range(PEERS + 1, 2 * PEERS + 1)):
        peers = by_place[places[known] + offset]
        below += peers < rates[known]
        tied += peers == rates[known]
        count += ~np.isnan(peers)
    result = np.full(len(rates), np.nan)
    with np.errstate(invalid="ignore"):
        result[known] = percentile(below, tied, count)
    return result
