"""Checksums of a dataset's nodes and edges, by which a later load tells whether anyone has edited them.

There is one for each node, and one for each node's outgoing edges of a type. An edge from a Word has its own.
A checksum is 64 bits: the upper half comes from the word or code that it concerns, so that even a deleted node
can be named, and the lower half from the values. The same functions serve the tables that a load writes and the
lists that are read back. Graphs store the results, so they must never change.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexgraph.graph.parts import Part
from lexgraph.graph.schema import KEYS
from lexgraph.model.datasets import Dataset

Hashes = NDArray[np.uint64]
Column: TypeAlias = pa.Array | pa.ChunkedArray | Sequence[Any]
Columns = Mapping[str, Column]

_HALF = np.uint64(32)
_LISTS_AT_ONCE = 512


def of_dataset(dataset: Dataset) -> Hashes:
    """The checksum of what a user might reword on the Dataset node."""
    return of_nodes("Dataset", {"name": [dataset.name], "source": [dataset.source], "licence": [dataset.licence]})


def of_nodes(label: str, properties: Columns) -> Hashes:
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
    nodes: dict[str, Columns] = {"Word": {"name": part.words}}
    for label, table in part.nodes.items():
        nodes[label] = dict(zip(table.column_names, table.columns, strict=True))
        yield of_nodes(label, nodes[label])
    names = {label: name_hashes(columns[KEYS[label][0]]) for label, columns in nodes.items()}
    keys = {label: row_hashes(label, {key: columns[key] for key in KEYS[label]}) for label, columns in nodes.items()}
    for edges in part.edges:
        source, target = (edges.table[end].to_numpy() for end in ("source", "target"))
        values = row_hashes(edges.type, {name: edges.table[name] for name in edges.properties})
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


def row_hashes(owner: str, columns: Columns) -> Hashes:
    """A hash for each row. A missing value adds nothing, so a column of them is as good as none."""
    total: Any = np.uint64(_crc(owner))
    for name, column in columns.items():
        total = total + _hashes(column) * (_mix(np.array([_crc(f"{owner}.{name}")], np.uint64)) | np.uint64(1))
    return total


def _checksums(names: Hashes, values: Hashes) -> Hashes:
    return names << _HALF | _mix(values) >> _HALF


def _hashes(column: Column) -> Hashes:
    """A hash for each value, and 0 for a missing one. Numbers are alike whatever type stores them."""
    if isinstance(column, pa.ChunkedArray):
        column = column.combine_chunks()
    elif not isinstance(column, pa.Array):
        try:
            column = pa.array(column)
        except (pa.ArrowException, OverflowError):
            # Only an edit makes a column of mixed or unusual types.
            if len(column) == 1:
                return np.array([_crc(repr(column[0]))], np.uint64)
            return np.concatenate([_hashes([value]) for value in column])
    kind = column.type
    if pa.types.is_list(kind) or pa.types.is_fixed_size_list(kind):
        slices = (column.slice(start, _LISTS_AT_ONCE) for start in range(0, len(column), _LISTS_AT_ONCE))
        return np.concatenate([np.empty(0, np.uint64), *map(_list_hashes, slices)])
    if not (pa.types.is_integer(kind) or pa.types.is_floating(kind)):
        return np.array([0 if value is None else _crc(f"{value}") + 1 for value in column.to_pylist()], np.uint64)
    # Adding zero makes -0.0 into 0.0.
    bits = np.add(column.to_numpy(zero_copy_only=False), 0.0, dtype=np.float64).view(np.uint64)
    bits ^= bits >> _HALF
    bits += np.uint64(1)
    if column.null_count:
        bits[column.is_null().to_numpy(zero_copy_only=False)] = 0
    return bits


def _list_hashes(lists: pa.Array) -> Hashes:
    lengths = lists.value_lengths().fill_null(0).to_numpy()
    is_filled = np.arange(lengths.max()) < lengths[:, None]
    items = np.zeros(is_filled.shape, np.uint64)
    items[is_filled] = _hashes(lists.flatten())
    return items @ (_mix(np.arange(1, items.shape[1] + 1, dtype=np.uint64)) | np.uint64(1))


def _crc(text: str) -> int:
    return zlib.crc32(text.encode(errors="backslashreplace"))


def _mix(hashes: Hashes) -> Hashes:
    """Spread each bit over all the others, so that sums of hashes do not cancel."""
    mixed = hashes * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> _HALF
    mixed *= np.uint64(0x9E3779B97F4A7C15)
    return mixed
