"""Lists of unequal length, held end to end in one array."""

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
