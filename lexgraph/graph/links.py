"""The stored links: EXTENDS edges as a load writes them, and their rewriting in a published dataset."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from lexgraph.graph import checksums
from lexgraph.graph.checksums import Hashes
from lexgraph.graph.connection import Graph
from lexgraph.graph.parts import Edges, Part
from lexgraph.graph.stored import Baseline, kept_baseline
from lexgraph.model.datasets import Dataset
from lexgraph.model.links import Link
from lexgraph.model.senses import Sense
from lexgraph.model.text import Query

_PROPERTIES = ("distance", "probability", "doubtful", "tied", "chosen", "note", "browser_caption")

_IDS = """
UNWIND $words AS word
MATCH (s:Sense {word: word}) USING INDEX s:Sense(word) WHERE s.edition = $edition AND s.row IS :: INTEGER
RETURN collect([s.word, s.row, elementId(s)])"""

_AS_EXPECTED = """
UNWIND $changes AS change
MATCH (s) WHERE elementId(s) = change.sense
WITH s, change, [(s)-[e:EXTENDS]->(p) | [elementId(p), properties(e)]] = change.before AS is_expected"""

_EDITED = f"{_AS_EXPECTED} WHERE NOT is_expected RETURN count(s)"

_REPLACE = f"""{_AS_EXPECTED} WHERE is_expected OR $force
CALL (s) {{ MATCH (s)-[e:EXTENDS]->() DELETE e }}
UNWIND change.after AS edge
MATCH (p) WHERE elementId(p) = edge[0]
CREATE (s)-[e:EXTENDS]->(p) SET e = edge[1]"""

# An edge that a user has annotated keeps all that it has. If it has the new parent, it gains the new properties.
_COMPLETE = """
UNWIND $changes AS change
MATCH (s) WHERE elementId(s) = change.sense
MATCH (s)-[e:EXTENDS]->(p) WHERE elementId(p) = change.after[0][0] AND e.doubtful IS NULL
WITH e, change, properties(e) AS own
SET e = change.after[0][1], e += own"""

_RECORD = """
MATCH (d:Dataset {name: $dataset, edition: $edition})
SET d.properties = $properties, d.edges = d.edges + $gained, d.ends = d.ends + 2 * $gained
WITH d
MATCH (c:Lexgraph {name: 'checksums ' + $edition})
SET c.checksums = $checksums, c.properties = $properties"""


class Extends(NamedTuple):
    """An EXTENDS edge."""

    sense: Sense
    parent: Sense
    properties: Mapping[str, Any]


def as_edges(links: Sequence[Link]) -> list[Extends]:
    return [Extends(link.sense, link.parent, link.edge_properties()) for link in links if link.parent]


def edge_table(edges: Sequence[Extends], places: Mapping[tuple[str, int], int]) -> Edges:
    """The edges as a load writes them. `places` gives the row in the table of senses for each word and row."""
    starts = np.array([places[edge.sense.word, edge.sense.row] for edge in edges], int)
    ends = np.array([places[edge.parent.word, edge.parent.row] for edge in edges], int)
    properties = {name: [edge.properties.get(name) for edge in edges] for name in _PROPERTIES}
    return Edges("EXTENDS", "Sense", "Sense", starts, ends, properties)


class Relinking:
    """A change from some senses' edges to others, in a published dataset. Use it under the write lock."""

    def __init__(self, graph: Graph, dataset: Dataset, before: Sequence[Extends], after: Sequence[Extends]) -> None:
        self._graph, self._dataset, self._before, self._after = graph, dataset, before, after
        words = list({edge.sense.word for edge in (*before, *after)})
        ids = {(word, row): id for word, row, id in graph.read(_IDS, words=words, edition=dataset.edition)[0][0]}
        changes: dict[str, dict[str, Any]] = {}
        for side, edges in (("before", before), ("after", after)):
            for sense, parent, properties in edges:
                id = ids[sense.word, sense.row]
                change = changes.setdefault(id, {"sense": id, "before": [], "after": []})
                change[side].append([ids[parent.word, parent.row], properties])
        self._changes = list(changes.values())

    def count_edited(self) -> int:
        """How many of the senses do not have the edge that lexgraph gave them, just as it was."""
        return int(self._graph.read(_EDITED, changes=self._changes)[0][0])

    def rewriting(self, force: bool = False) -> list[Query]:
        """The queries that replace the edges. Without `force` they spare edited ones, and may be run twice."""
        return [Query(query, {"changes": self._changes, "force": force}) for query in (_REPLACE, _COMPLETE)]


def recording(graph: Graph, dataset: Dataset, before: Sequence[Extends], after: Sequence[Extends]) -> Query:
    """The query that makes the new edges part of what was loaded, so that they do not count as edits."""
    properties = sorted({*dataset.properties, *(f"EXTENDS.{name}" for edge in after for name in edge.properties)})
    baseline = kept_baseline(graph, dataset.edition) or Baseline(dataset.edition, np.empty(0, np.uint64), ())
    kept = baseline.checksums[~np.isin(baseline.checksums, _checksums(before))]
    packed = np.sort(np.concatenate([kept, _checksums(after)])).astype("<u8").tobytes()
    values = {"properties": properties, "checksums": packed, "gained": len(after) - len(before)}
    return Query(_RECORD, {"dataset": dataset.name, "edition": dataset.edition, **values})


def _checksums(edges: Sequence[Extends]) -> Hashes:
    if not edges:
        return np.empty(0, np.uint64)
    keys = list(dict.fromkeys((sense.word, sense.row) for edge in edges for sense in (edge.sense, edge.parent)))
    senses = dict(zip(("word", "row"), zip(*keys, strict=True), strict=True))
    table = edge_table(edges, {key: place for place, key in enumerate(keys)})
    *_, of_edges = checksums.of_part(Part([], {"Sense": senses}, [table]))
    return of_edges
