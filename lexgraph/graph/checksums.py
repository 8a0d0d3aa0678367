"""Checksums of a dataset's nodes and edges, by which a later load tells whether anyone has edited them.

There is one for each node, and one for each node's outgoing edges of a type. An edge from a Word has its own.
A checksum is 64 bits: the upper half comes from the word or code that it concerns, so that even a deleted node
can be named, and the lower half from the values. The same functions serve the tables that a load writes and the
lists that are read back. Graphs store the results, so they must never change.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from types import NoneType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexgraph.graph.parts import Part
from lexgraph.graph.schema import KEYS
from lexgraph.graph.tables import Column, Table
from lexgraph.model.datasets import Dataset

Hashes = NDArray[np.uint64]

_HALF = np.uint64(32)
_LISTS_AT_ONCE = 512


def of_dataset(dataset: Dataset) -> Hashes:
    """The checksum of what a user might reword on the Dataset node."""
    return of_nodes("Dataset", {"name": [dataset.name], "source": [dataset.source], "licence": [dataset.licence]})


def of_nodes(label: str, properties: Table) -> Hashes:
    values = {name: column for name, column in properties.items() if name != "edition"}
    return _checksums(name_hashes(properties[KEYS[label][0]]), row_hashes(label, values))


def of_edges(names: Hashes, own_ends: Hashes, groups: NDArray[np.integer], edges: Hashes) -> Hashes:
    """The checksums of groups of edges.

    `names` and `own_ends` have a hash for each group. `groups` gives each edge's group, and `edges` the hash of
    its properties and its far end.
    """
    sums = own_ends.copy()
    np.add.at(sums, groups, _mix(edges))
    return _checksums(names, sums)


def of_part(part: Part) -> Iterator[Hashes]:
    """The checksums of all that a load writes for a part."""
    for label, table in part.nodes.items():
        yield of_nodes(label, table)
    nodes: dict[str, Table] = {"Word": {"name": part.words}, **part.nodes}
    names = {label: name_hashes(columns[KEYS[label][0]]) for label, columns in nodes.items()}
    keys = {label: row_hashes(label, {key: columns[key] for key in KEYS[label]}) for label, columns in nodes.items()}
    for edges in part.edges:
        source, target, values = edges.starts, edges.ends, row_hashes(edges.type, edges.properties)
        if edges.source == "Word":
            each = np.arange(len(source))
            yield of_edges(names["Word"][source], keys[edges.target][target], each, keys["Word"][source] + values)
        else:
            sums = of_edges(names[edges.source], keys[edges.source], source, keys[edges.target][target] + values)
            yield sums[np.bincount(source, minlength=len(sums)) > 0]


def name_hashes(names: Column) -> Hashes:
    """The upper halves of the checksums that concern these words or codes."""
    return _mix(_hashes(names)) >> _HALF


def name_halves(checksums: Hashes) -> Hashes:
    return checksums >> _HALF


def row_hashes(owner: str, columns: Table) -> Hashes:
    """A hash for each row. A missing value adds nothing, so a column of them is as good as none."""
    total: Any = np.uint64(_crc(owner))
    for name, column in columns.items():
        total = total + _hashes(column) * (_mix(np.array([_crc(f"{owner}.{name}")], np.uint64)) | np.uint64(1))
    return total


def _checksums(names: Hashes, values: Hashes) -> Hashes:
    return names << _HALF | _mix(values) >> _HALF


def _hashes(column: Column) -> Hashes:
    """A hash for each value, and 0 for a missing one. Numbers are alike whatever type stores them."""
    if isinstance(column, np.ndarray):
        if column.ndim > 1:
            return _in_slices(lambda matrix: _sums_by_place(_number_hashes(matrix)), column)
        return _number_hashes(column) if np.issubdtype(column.dtype, np.number) else _hashes(column.tolist())
    types = set(map(type, column))
    present = types - {NoneType}
    if all(issubclass(each, int | float | np.number) and each is not bool for each in present):
        hashes = _number_hashes(np.array(column, float))
        return hashes * np.array([value is not None for value in column]) if NoneType in types else hashes
    if present <= {list, tuple}:
        return _in_slices(_list_hashes, column)
    if len(present) > 1:
        # Only an edit makes a column of mixed types.
        return np.concatenate([_hashes([value]) for value in column])
    return np.array([0 if value is None else _crc(f"{value}") + 1 for value in column], np.uint64)


def _number_hashes(numbers: NDArray[Any]) -> Hashes:
    # Adding zero makes -0.0 into 0.0.
    bits = np.add(numbers, 0.0, dtype=np.float64).view(np.uint64)
    bits ^= bits >> _HALF
    bits += np.uint64(1)
    return bits


def _in_slices(hash_lists: Callable[[Any], Hashes], lists: Column) -> Hashes:
    slices = (lists[start : start + _LISTS_AT_ONCE] for start in range(0, len(lists), _LISTS_AT_ONCE))
    return np.concatenate([np.empty(0, np.uint64), *map(hash_lists, slices)])


def _list_hashes(lists: Sequence[Sequence[Any] | None]) -> Hashes:
    lengths = np.array([len(items or ()) for items in lists])
    is_filled = np.arange(lengths.max()) < lengths[:, None]
    items = np.zeros(is_filled.shape, np.uint64)
    items[is_filled] = _hashes(list(chain.from_iterable(filter(None, lists))))
    return _sums_by_place(items)


def _sums_by_place(items: Hashes) -> Hashes:
    """A hash for each row of a matrix of hashes, which depends on their order."""
    return items @ (_mix(np.arange(1, items.shape[1] + 1, dtype=np.uint64)) | np.uint64(1))


def _crc(text: str) -> int:
    return zlib.crc32(text.encode(errors="backslashreplace"))


def _mix(hashes: Hashes) -> Hashes:
    """Spread each bit over all the others, so that sums of hashes do not cancel."""
    mixed = hashes * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> _HALF
    mixed *= np.uint64(0x9E3779B97F4A7C15)
    return mixed
