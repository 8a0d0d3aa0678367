"""Exact nearest neighbours by cosine, in tiles, on all cores.

Cosine is symmetric, so when every word is asked about only the tiles on and above the diagonal are
computed, and each is offered to the heaps of its rows and of its columns. Beyond the result, memory is
one tile for each thread.
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from threadpoolctl import threadpool_limits

from lexgraph.model.spaces import Floats, Ints

_TILE = 1024
_EMPTY = np.iinfo(np.int64).min
_LOW = 0x7FFFFFFF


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
    heaps = np.full((len(asked), max(1, min(k, len(pool) - 1 if symmetric else len(pool)))), _EMPTY)
    floors = np.full(len(asked), -np.inf, np.float32)
    blocks = [slice(start, start + _TILE) for start in range(0, max(len(asked), len(pool)), _TILE)]
    locks = [threading.Lock() for _ in blocks]
    scratch = threading.local()

    def compare(tile: tuple[int, int]) -> None:
        rows, columns = blocks[tile[0]], blocks[tile[1]]
        a, b = left[rows], right[columns]
        if not hasattr(scratch, "product"):
            scratch.product = np.empty(_TILE * _TILE, np.float32)
        product = np.matmul(a, b.T, out=scratch.product[: len(a) * len(b)].reshape(len(a), len(b)))
        with locks[tile[0]]:
            _offer_to_rows(product, asked[rows], pool[columns], heaps[rows], floors[rows])
        if symmetric and tile[0] != tile[1]:
            with locks[tile[1]]:
                _offer_to_columns(product, asked[rows], heaps[columns], floors[columns])

    down, across = -(-len(asked) // _TILE), -(-len(pool) // _TILE)
    if symmetric:
        # Diagonal by diagonal, so that threads seldom want the same heaps.
        tiles = [(i, i + gap) for gap in range(down) for i in range(down - gap)]
    else:
        tiles = [(i, j) for j in range(across) for i in range(down)]
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(_cores()) as threads:
        list(threads.map(compare, tiles))
    heaps.sort(axis=1)
    return Nearest(*_unpack(heaps))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@njit(inline="always")
def _flip(bits: Any) -> int:
    """Make a float32's bits sort as the number does, or undo that."""
    return bits ^ ((bits >> 31) & _LOW)


@njit(inline="always")
def _cosine(key: int) -> np.float32:
    return np.int32(_flip(key >> 32)).view(np.float32)


@njit(inline="always")
def _push(heaps: Ints, floors: Floats, owner: int, cosine: float, candidate: int) -> None:
    """Offer a candidate to a min-heap. A key has the cosine in its high bits and the inverted row in its low bits."""
    key = (np.int64(_flip(np.float32(cosine + np.float32(0)).view(np.int32))) << 32) | (_LOW - candidate)
    if key <= heaps[owner, 0]:
        return
    size, at, child = heaps.shape[1], 0, 1
    while child < size:
        if child + 1 < size:
            child += heaps[owner, child + 1] < heaps[owner, child]
        if heaps[owner, child] >= key:
            break
        heaps[owner, at] = heaps[owner, child]
        at, child = child, 2 * child + 1
    heaps[owner, at] = key
    if heaps[owner, 0] != _EMPTY:
        floors[owner] = _cosine(heaps[owner, 0])


@njit(nogil=True, cache=True)
def _offer_to_rows(product: Floats, owners: Ints, candidates: Ints, heaps: Ints, floors: Floats) -> None:
    # Few cosines beat a heap's worst. Marking them is a vector operation, and marks are skipped by eights.
    marks = np.zeros(_TILE, np.uint8)
    eights = marks.view(np.uint64)
    for i in range(product.shape[0]):
        row, floor = product[i], floors[i]
        for j in range(len(row)):
            marks[j] = row[j] >= floor
        for eight in range(len(eights)):
            if eights[eight]:
                for j in range(8 * eight, 8 * eight + 8):
                    if marks[j] and candidates[j] != owners[i]:
                        _push(heaps, floors, i, row[j], candidates[j])


@njit(nogil=True, cache=True)
def _offer_to_columns(product: Floats, candidates: Ints, heaps: Ints, floors: Floats) -> None:
    marks = np.zeros(_TILE, np.uint8)
    eights = marks.view(np.uint64)
    for i in range(product.shape[0]):
        row = product[i]
        for j in range(len(row)):
            marks[j] = row[j] >= floors[j]
        for eight in range(len(eights)):
            if eights[eight]:
                for j in range(8 * eight, 8 * eight + 8):
                    if marks[j]:
                        _push(heaps, floors, j, row[j], candidates[i])


@njit(nogil=True, cache=True)
def _unpack(ascending: Ints) -> tuple[Ints, Floats]:
    rows = np.full(ascending.shape, -1, np.int32)
    cosines = np.full(ascending.shape, np.nan, np.float32)
    for i in range(ascending.shape[0]):
        for rank in range(ascending.shape[1]):
            key = ascending[i, -1 - rank]
            if key != _EMPTY:
                rows[i, rank] = _LOW - (key & _LOW)
                cosines[i, rank] = min(max(float(_cosine(key)), -1.0), 1.0)
    return rows, cosines
