"""Hands what a rebuilt graph keeps to the importer, which writes it many times as fast as the driver would.

The importer's files hold only plain values. Whatever else there is, such as a date or a text of several lines, is left
for `copying`, along with its batch.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain
from types import NoneType
from typing import Any

import numpy as np

from lexgraph.analysis.arrays import places_in
from lexgraph.graph.connection import Graph, UnreadableValueError
from lexgraph.graph.copying import KEPT_NODES, Remainder
from lexgraph.graph.importer import Import
from lexgraph.graph.tables import Column, Table
from lexgraph.model.spaces import Ints
from lexgraph.progress import track

_AT_ONCE = 5_000
_LONGEST_TEXT = 100_000
_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
_CONTROL = re.compile("[\x00-\x1f\x7f\ufeff]")

_BY_ID = "UNWIND $ids AS id MATCH (n) WHERE id(n) = id "
_KINDS = _BY_ID + "RETURN labels(n), collect(id), collect(DISTINCT keys(n))"
# Lists of values are quicker to read than maps.
_VALUES = _BY_ID + "RETURN collect([%s])"
_EDGES = """
UNWIND $ids AS id MATCH (a) WHERE id(a) = id
MATCH (a)-[r]->(b)
RETURN collect([type(r), id(r), id, id(b), %s])"""


def carry(source: Graph, target: Import, without: Sequence[int]) -> Remainder:
    """Add all but the given editions to an import that has its new parts already. Nothing may write to the source."""
    ids = np.sort(np.array(source.read(f"{KEPT_NODES} RETURN collect(id(w))", without=without)[0][0], int))
    batches = [ids[start : start + _AT_ONCE].tolist() for start in range(0, len(ids), _AT_ONCE)]
    carrier = _Carrier(source, target, ids)

    def read_ahead(read: Callable[[list[int]], list[Any]], what: str) -> Iterator[list[Any]]:
        """The server reads two batches while Python works on a third."""
        with ThreadPoolExecutor(2) as pool:
            coming = deque(pool.submit(read, batch) for batch in batches[:2])
            doing = f"Copying the graph's other {what}"
            for step in track(range(len(batches)), doing) if len(batches) > 20 else range(len(batches)):
                coming.extend(pool.submit(read, batch) for batch in batches[step + 2 : step + 3])
                yield coming.popleft().result()

    for nodes in read_ahead(carrier.read_nodes, "nodes"):
        carrier.add_nodes(nodes)
    for edges in read_ahead(carrier.read_edges, "edges"):
        carrier.add_edges(edges)
    return Remainder(ids[carrier.copies[ids] < 0].tolist(), carrier.edges_left, carrier.copies)


class _Carrier:
    def __init__(self, source: Graph, target: Import, kept: Ints) -> None:
        self._source, self._target, self._kept = source, target, kept
        self.copies = np.full(kept.max(initial=0) + 1, -1)
        self.edges_left: list[int] = []

    def read_nodes(self, batch: list[int]) -> list[Any]:
        """For each set of labels whose properties can be read: those labels, the nodes' ids, and a table."""
        groups = []
        for labels, ids, key_lists in self._source.read(_KINDS, ids=batch):
            keys = sorted(set().union(*key_lists))
            if labels and keys and _are_names([*labels, *keys]):
                values = ", ".join(["id", *(f"n.`{key}`" for key in keys)])
                with suppress(UnreadableValueError):
                    rows = self._source.read(_VALUES % values, ids=ids)[0][0]
                    ids, *columns = zip(*rows, strict=True)
                    groups.append((labels, np.array(ids), dict(zip(keys, columns, strict=True))))
        return groups

    def read_edges(self, ids: list[int]) -> list[Any]:
        try:
            return list(self._source.read(_EDGES % "properties(r)", ids=ids)[0][0])
        except UnreadableValueError:
            return list(self._source.read(_EDGES % "null", ids=ids)[0][0])

    def add_nodes(self, groups: list[Any]) -> None:
        for labels, ids, table in groups:
            if "Word" in labels and "name" in table:
                rows = self._unshared_words(labels, ids, table)
                ids, table = ids[rows], {key: [column[row] for row in rows] for key, column in table.items()}
            if len(ids) and all(map(_is_plain, table.values())) and (table := _as_stored(labels, table)):
                self.copies[ids] = self._target.add_nodes(labels, table)

    def _unshared_words(self, labels: list[str], ids: Ints, table: Table) -> list[int]:
        """The rows of the words that the new dataset lacks. Of the others, those with no note are the dataset's own."""
        rows = []
        for row, name in enumerate(table["name"]):
            if not isinstance(name, str) or name not in self._target.words:
                rows.append(row)
                continue
            properties = {key: column[row] for key, column in table.items() if column[row] is not None}
            if len(labels) == 1 and properties == {"name": name, "folded": name.casefold()}:
                self.copies[ids[row]] = self._target.words[name]
        return rows

    def add_edges(self, edges: list[Any]) -> None:
        groups = defaultdict(list)
        for edge in edges:
            groups[edge[0]].append(edge)
        for type, group in groups.items():
            _, *numbers, maps = zip(*group, strict=True)
            ids, starts, ends = np.array(numbers)
            is_kept = places_in(self._kept, ends) >= 0
            starts, ends = self.copies[starts], self.copies[np.where(is_kept, ends, 0)]
            is_carried = is_kept & (starts >= 0) & (ends >= 0)
            table = _plain_table(type, [maps[row] for row in np.flatnonzero(is_carried).tolist()])
            if table is None:
                is_carried[:] = False
            else:
                self._target.add_edges(type, starts[is_carried], ends[is_carried], table)
            self.edges_left += ids[is_kept & ~is_carried].tolist()


def _plain_table(type: str, maps: Sequence[dict[str, Any]]) -> Table | None:
    """The properties of edges of a type, if the importer can store them as they are."""
    if None in maps:
        return None
    table = {key: [properties.get(key) for properties in maps] for key in sorted(set().union(*maps))}
    return table if _are_names([type, *table]) and all(map(_is_plain, table.values())) else None


def _as_stored(labels: Sequence[str], table: Table) -> Table | None:
    """The driver gives every float as a double, but lexgraph stores its usages' vectors as float32."""
    if "Usage" not in labels or "vector" not in table:
        return table
    lengths = {len(vector) if isinstance(vector, list) else 0 for vector in table["vector"]}
    if None in table.get("edition", [None]) or len(lengths) > 1 or 0 in lengths:
        return None
    return {**table, "vector": np.array(table["vector"], np.float32)}


def _are_names(names: Sequence[str]) -> bool:
    return all(map(_NAME.fullmatch, names))


def _is_plain(column: Column) -> bool:
    """Whether the values are of one type: lines of text, booleans, finite numbers, or lists of such numbers."""
    values, types = [value for value in column if value is not None], set(map(type, column)) - {NoneType}
    if types == {str}:
        return all(values) and max(map(len, values)) <= _LONGEST_TEXT and not _CONTROL.search("".join(values))
    if types == {list}:
        # Neo4j's lists are of one type.
        firsts = {type(items[0]) if items else None for items in values}
        return firsts == {int} or (firsts == {float} and _are_finite(list(chain.from_iterable(values))))
    return types in (set(), {int}, {bool}) or (types == {float} and _are_finite(values))


def _are_finite(numbers: list[float]) -> bool:
    return bool(np.isfinite(numbers).all())
