"""Exact nearest neighbours by cosine, in tiles, on all cores.

Cosine is symmetric, so when every word is asked about only the tiles on and above the diagonal are computed, and each
is offered to the shortlists of its rows and of its columns. Beyond the shortlists, memory is one tile for each thread.
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from lexgraph.model.spaces import Floats, Ints, Mask

_TILE = 1024
"""Other tiles would change some cosines' last bit, and a dataset that has no checksums would seem edited on reload."""
_ROW_BITS = 22
"""Enough for four million rows, and a decade is loaded with a million at most."""


class Nearest(NamedTuple):
    """Words × ranks. Where there are too few candidates, a row ends in -1 and NaN."""

    rows: Ints
    cosines: Floats


def nearest(vectors: Floats, k: int, of: Ints | None = None, among: Ints | None = None) -> Nearest:
    """The k nearest other rows of each unit vector. A tie goes to the lower row.

    `of` chooses the rows to answer for, and `among` the rows that compete; each is all rows by default.
    """
    vectors = np.ascontiguousarray(vectors, np.float32)
    symmetric = of is None and among is None
    asked, pool = (np.arange(len(vectors)) if rows is None else np.asarray(rows, np.int64) for rows in (of, among))
    left, right = vectors if of is None else vectors[asked], vectors if among is None else vectors[pool]
    k = max(1, min(k, len(pool) - 1 if symmetric else len(pool)))
    down, across = ([slice(start, start + _TILE) for start in range(0, len(side), _TILE)] for side in (asked, pool))
    found = Nearest(np.full((len(asked), k), -1, np.int32), np.full((len(asked), k), np.nan, np.float32))
    shortlists = [_Shortlists(asked[rows], k) for rows in down]

    def compare(tile: tuple[int, int]) -> None:
        i, j = tile
        product = left[down[i]] @ right[across[j]].T
        shortlists[i].offer(product, pool[across[j]])
        if symmetric and i != j:
            shortlists[j].offer(product.T, pool[down[i]])

    def finish(i: int) -> None:
        shortlists[i].write(found.rows[down[i]], found.cosines[down[i]])

    if symmetric:
        # Diagonal by diagonal, so that threads seldom want the same shortlists.
        tiles = [(i, i + gap) for gap in range(len(down)) for i in range(len(down) - gap)]
    else:
        tiles = [(i, j) for j in range(len(across)) for i in range(len(down))]
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(_cores()) as threads:
        list(threads.map(compare, tiles))
        list(threads.map(finish, range(len(down))))
    return found


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Shortlists:
    """The candidates for a tile's words. One is taken only if it reaches its word's floor, the k-th best cosine so far.

    A candidate is one number: its word, its cosine and its own row, from the high bits down. So sorting ranks them all.
    """

    def __init__(self, words: Ints, k: int) -> None:
        self._words, self._k = words, k
        self._floors = np.full(len(words), -np.inf, np.float32)
        self._keys = [np.empty(0, np.uint64)]
        self._lock = threading.Lock()

    def offer(self, cosines: Floats, candidates: Ints) -> None:
        """`cosines` is words × candidates."""
        floors = self._floors
        if floors[0] == -np.inf and len(candidates) > self._k:
            # One more than k, as a word may be among its own candidates.
            floors = np.partition(cosines, -self._k - 1, axis=1)[:, -self._k - 1]
        word, column = _nonzero(cosines >= floors[:, None])
        row = candidates[column]
        # Adding zero makes -0.0 into 0.0.
        keys = (word << 32 | _descending(cosines[word, column] + np.float32(0))) << _ROW_BITS | row
        with self._lock:
            self._keys.append(keys[row != self._words[word]].view(np.uint64))
            if self._floors[0] == -np.inf or sum(map(len, self._keys)) > 2 * self._k * len(self._words):
                self._trim()

    def _trim(self) -> Mask:
        """Keep each word's k best, and raise its floor to the last. Gives words × ranks: those that are filled."""
        keys = np.concatenate(self._keys)
        keys.sort()
        starts = np.searchsorted(keys, np.arange(len(self._words), dtype=np.uint64) << 32 + _ROW_BITS)
        is_filled = np.arange(self._k) < np.diff(starts, append=len(keys))[:, None]
        self._keys = [keys[(starts[:, None] + np.arange(self._k))[is_filled]]]
        self._floors[is_filled[:, -1]] = _cosines(keys[starts[is_filled[:, -1]] + self._k - 1])
        return is_filled

    def write(self, rows: Ints, cosines: Floats) -> None:
        """Fill arrays of words × ranks."""
        is_filled = self._trim()
        keys = self._keys.pop()
        rows[is_filled], cosines[is_filled] = keys % (1 << _ROW_BITS), _cosines(keys).clip(-1, 1)


def _nonzero(mask: Mask) -> tuple[Ints, Ints]:
    """As `np.nonzero`, which is several times slower, and slower still on a transposed array."""
    if mask.flags.c_contiguous:
        return np.divmod(np.flatnonzero(mask), mask.shape[1])
    return np.divmod(np.flatnonzero(mask.T), mask.shape[0])[::-1]


def _descending(numbers: np.ndarray) -> np.ndarray:
    """Change the bits of float32 numbers so that the greatest sorts first, or change them back."""
    bits = numbers.view(np.uint32)
    return bits ^ ((bits >> 31) - 1 >> 1)


def _cosines(keys: np.ndarray) -> Floats:
    return _descending((keys >> _ROW_BITS).astype(np.uint32)).view(np.float32)
