"""What numpy lacks: lists of unequal length held end to end in one array, and a search that may fail."""

import numpy as np

from lexgraph.model.spaces import Ints


def starts_of(lengths: Ints) -> Ints:
    return np.cumsum(lengths) - lengths


def runs(starts: Ints, lengths: Ints) -> Ints:
    """Runs of consecutive numbers, joined: the places of some of the lists' items.

    >>> runs(np.array([7, 0, 2]), np.array([2, 0, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    return np.repeat(starts - starts_of(lengths), lengths) + np.arange(lengths.sum())


def places_in(ordered: Ints, items: Ints) -> Ints:
    """Each item's place in a sorted array, or -1.

    >>> places_in(np.array([3, 5]), np.array([5, 4, 9, 3])).tolist()
    [1, -1, -1, 0]
    """
    places = np.searchsorted(ordered, items).clip(max=len(ordered) - 1)
    return np.where(ordered[places] == items, places, -1) if len(ordered) else places
