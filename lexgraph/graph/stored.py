"""Reads an edition's nodes and edges back from the graph as checksums, and keeps the checksums of its load."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexgraph.graph import checksums
from lexgraph.graph.checksums import Hashes
from lexgraph.graph.connection import Graph
from lexgraph.graph.schema import EDGES, KEYS, OWNED

_KEEP = "MERGE (c:Lexgraph {name: 'checksums ' + $edition}) SET c.checksums = $checksums, c.properties = $properties"
_KEPT = "MATCH (c:Lexgraph {name: 'checksums ' + $edition}) RETURN c.checksums, c.properties"
_FORGET = "MATCH (c:Lexgraph {name: 'checksums ' + $edition}) DELETE c"

# coalesce keeps the planner from scanning the edition's index once for each id.
_BY_ID = """
UNWIND $ids AS id
MATCH (n) WHERE elementId(n) = id AND coalesce(n.edition, 0) = $edition"""


class Baseline(NamedTuple):
    """What an edition held when it was loaded."""

    edition: int
    checksums: Hashes
    """Sorted."""
    properties: Sequence[str]
    """As `Dataset.properties`."""

    def holds(self, found: Hashes) -> NDArray[np.bool_]:
        places = np.searchsorted(self.checksums, found).clip(max=len(self.checksums) - 1)
        return self.checksums[places] == found


def keep_baseline(graph: Graph, baseline: Baseline) -> None:
    packed = baseline.checksums.astype("<u8").tobytes()
    graph.write(_KEEP, edition=baseline.edition, checksums=packed, properties=list(baseline.properties))


def kept_baseline(graph: Graph, edition: int) -> Baseline | None:
    for packed, properties in graph.read(_KEPT, edition=edition):
        return Baseline(edition, np.frombuffer(packed, "<u8"), properties)
    return None


def forget_baseline(graph: Graph, edition: int) -> None:
    graph.write(_FORGET, edition=edition)


class Found(NamedTuple):
    """A batch of nodes or groups of edges, as they are now."""

    ids: Sequence[str]
    """The element id of each node, or of the dataset's node that each group belongs to."""
    names: Sequence[Any]
    checksums: Hashes
    has_additions: NDArray[np.bool_]
    """Whether it has a property or label that lexgraph did not write."""
    edges: int = 0


@dataclass(frozen=True)
class Reader:
    """Reads the nodes of one label or, given a `type`, their edges of that type."""

    label: str
    properties: list[str]
    type: str = ""

    def query(self, deleting: bool = False) -> str:
        """Cypher that takes $ids, $edition and $known. To delete, it locks and reads each thing first."""
        if not self.type:
            values = ", ".join(f"n.`{name}`" for name in self.properties)
            return f"""{_BY_ID}
                {"SET n.edition = n.edition WITH id, n WHERE COUNT { (n)--() } = 0" if deleting else ""}
                WITH n, [id, size(labels(n)) > 1 OR any(key IN keys(n) WHERE NOT key IN $known), {values}] AS row
                {"DELETE n" if deleting else ""}
                RETURN collect(row)"""
        far = self._far_label
        if far == "Word":
            edge, name = f"(n)<-[r:{self.type}]-(m:Word)", f"m.{KEYS[far][0]}"
        else:
            edge, name = f"(n)-[r:{self.type}]->(m:{far} {{edition: $edition}})", f"n.{KEYS[self.label][0]}"
        values = ", ".join([*(f"m.{key}" for key in KEYS[far]), *(f"r.`{name}`" for name in self.properties)])
        return f"""{_BY_ID}
            CALL (n) {{
              MATCH {edge} {"SET r.edition = r.edition" if deleting else ""}
              WITH r, {name} AS name, [any(key IN keys(r) WHERE NOT key IN $known), {values}] AS edge
              {"DELETE r" if deleting else ""}
              RETURN name, collect(edge) AS edges
            }}
            RETURN collect([id, name, edges, {", ".join(f"n.{key}" for key in KEYS[self.label])}])"""

    def found(self, rows: list[list[Any]]) -> Found:
        """What the rows of the query's one result say."""
        if not rows:
            return Found([], [], np.empty(0, np.uint64), np.empty(0, bool))
        if not self.type:
            ids, added, *values = zip(*rows, strict=True)
            columns = dict(zip(self.properties, values, strict=True))
            return Found(ids, columns[KEYS[self.label][0]], checksums.of_nodes(self.label, columns), np.array(added))
        ids, names, groups, *own_keys = zip(*rows, strict=True)
        added, *values = zip(*chain.from_iterable(groups), strict=True)
        group_of = np.repeat(np.arange(len(groups)), list(map(len, groups)))
        far, count = self._far_label, len(KEYS[self._far_label])
        far_ends = checksums.row_hashes(far, dict(zip(KEYS[far], values[:count], strict=True)))
        edges = far_ends + checksums.row_hashes(self.type, dict(zip(self.properties, values[count:], strict=True)))
        own_ends = checksums.row_hashes(self.label, dict(zip(KEYS[self.label], own_keys, strict=True)))
        sums = checksums.of_edges(checksums.name_hashes(names), own_ends, group_of, edges)
        return Found(ids, names, sums, np.bincount(group_of, added) > 0, len(added))

    @property
    def _far_label(self) -> str:
        source, target = EDGES[self.type]
        return source if source == "Word" else target


def readers(properties: Sequence[str]) -> tuple[list[Reader], list[Reader]]:
    """The readers of the nodes, and those of the edges, of a dataset with these properties."""

    def known(owner: str) -> list[str]:
        return [name.partition(".")[2] for name in properties if name.startswith(f"{owner}.")]

    nodes = [Reader(label, known(label)) for label in OWNED if known(label)]
    owners = {type: target if source == "Word" else source for type, (source, target) in EDGES.items()}
    return nodes, [Reader(label, known(type), type) for type, label in owners.items() if known(label)]


def id_batches(graph: Graph, label: str, edition: int) -> Iterator[list[str]]:
    """The element ids of an edition's nodes of a label."""
    ((ids,),) = graph.read(f"MATCH (n:{label} {{edition: $edition}}) RETURN collect(elementId(n))", edition=edition)
    # A usage has 100 edges and 400 numbers, and a node of a corpus has some thousand characters.
    size = {"Usage": 500, "CorpusPassage": 2_000, "CorpusIndex": 2_000}.get(label, 10_000)
    return (ids[start : start + size] for start in range(0, len(ids), size))
