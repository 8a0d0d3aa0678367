"""Hands what a rebuilt graph keeps to the importer, which writes it many times as fast as the driver would.

The importer's files hold only plain values. Whatever else there is, such as a date or a text of several lines, is left
for `copying`, along with its batch.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from types import NoneType
from typing import Any

import numpy as np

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

_NODES = "UNWIND $ids AS id MATCH (n) WHERE id(n) = id RETURN collect([id, labels(n), properties(n)])"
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

    def read_nodes(self, ids: list[int]) -> list[Any]:
        try:
            return list(self._source.read(_NODES, ids=ids)[0][0])
        except UnreadableValueError:
            return []

    def read_edges(self, ids: list[int]) -> list[Any]:
        try:
            return list(self._source.read(_EDGES % "properties(r)", ids=ids)[0][0])
        except UnreadableValueError:
            return list(self._source.read(_EDGES % "null", ids=ids)[0][0])

    def add_nodes(self, nodes: list[Any]) -> None:
        groups = defaultdict(list)
        for id, labels, properties in nodes:
            name = properties.get("name") if "Word" in labels else None
            if not isinstance(name, str) or name not in self._target.words:
                groups[tuple(labels)].append((id, properties))
            elif len(labels) == 1 and properties == {"name": name, "folded": name.casefold()}:
                self.copies[id] = self._target.words[name]
        for labels, group in groups.items():
            ids, maps = zip(*group, strict=True)
            if labels and (table := _plain_table(labels, maps)):
                self.copies[list(ids)] = self._target.add_nodes(labels, table)

    def add_edges(self, edges: list[Any]) -> None:
        groups = defaultdict(list)
        for edge in edges:
            groups[edge[0]].append(edge)
        for type, group in groups.items():
            _, *numbers, maps = zip(*group, strict=True)
            ids, starts, ends = np.array(numbers)
            is_kept = self._kept[np.searchsorted(self._kept, ends).clip(max=len(self._kept) - 1)] == ends
            starts, ends = self.copies[starts], self.copies[np.where(is_kept, ends, 0)]
            is_carried = is_kept & (starts >= 0) & (ends >= 0)
            table = _plain_table([type], [maps[row] for row in np.flatnonzero(is_carried).tolist()])
            if table is None:
                is_carried[:] = False
            else:
                self._target.add_edges(type, starts[is_carried], ends[is_carried], table)
            self.edges_left += ids[is_kept & ~is_carried].tolist()


def _plain_table(names: Sequence[str], maps: Sequence[dict[str, Any]]) -> Table | None:
    """The properties of nodes with these labels, or edges of this type, if the importer can store them as they are."""
    if None in maps:
        return None
    keys = sorted(set().union(*maps))
    table: dict[str, Column] = {key: [properties.get(key) for properties in maps] for key in keys}
    if not all(map(_NAME.fullmatch, [*names, *keys])) or not all(map(_is_plain, table.values())):
        return None
    if "Usage" in names and "vector" in table:
        vectors = table["vector"]
        if not all("edition" in each and isinstance(each.get("vector"), list) for each in maps):
            return None
        if len(set(map(len, vectors))) > 1:
            return None
        # The driver gives every float as a double, but lexgraph stores vectors as float32.
        table["vector"] = np.array(vectors, np.float32)
    return table


def _is_plain(column: Column) -> bool:
    """Whether the values are of one type: lines of text, booleans, finite numbers, or lists of such numbers."""
    values, types = [value for value in column if value is not None], set(map(type, column)) - {NoneType}
    if types == {str}:
        return all(values) and max(map(len, values)) <= _LONGEST_TEXT and not _CONTROL.search("".join(values))
    if types == {list}:
        # Neo4j's lists are of one type.
        firsts = {type(items[0]) if items else None for items in values}
        return firsts == {int} or (firsts == {float} and _are_finite(list(chain.from_iterable(values))))
    return types in ({int}, {bool}) or (types == {float} and _are_finite(values))


def _are_finite(numbers: list[float]) -> bool:
    return bool(np.isfinite(numbers).all())
