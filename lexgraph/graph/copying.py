"""Copies one graph into another through the driver: every label, property, edge, index and constraint."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from neo4j import Record
from neo4j.exceptions import BrokenRecordError

from lexgraph.errors import ServerError
from lexgraph.graph.bolt import COMPACT_VECTOR
from lexgraph.graph.connection import Graph, is_unreadable
from lexgraph.graph.parts import one_ahead
from lexgraph.graph.schema import OWNED, UNIQUE_WORDS
from lexgraph.graph.sweep import BARE_WORD
from lexgraph.model.spaces import Ints

_AT_ONCE = 5_000


def _kept(node: str) -> str:
    return f"NOT ({node}:{'|'.join(OWNED)} AND coalesce({node}.edition IN $without, false))"


KEPT_NODES = f"""
MATCH (w) WHERE {_kept("w")} AND NOT (w:Word AND {BARE_WORD} AND NOT EXISTS {{ (w)--(m) WHERE {_kept("m")} }})"""
"""Matches, as w, the nodes that outlast the editions in $without."""

_ALL = "MATCH (w)", "MATCH (a)-[r]->(b)"
_LISTED = (
    "UNWIND $nodes AS id MATCH (w) WHERE id(w) = id",
    "UNWIND $edges AS id MATCH (a)-[r]->(b) WHERE id(r) = id",
)

_CREATE = """
UNWIND $rows AS row
CREATE (n:$(row[1])) SET n = row[2]
RETURN collect(id(n))"""
_CREATE_USAGES = f"""
UNWIND $rows AS row
WITH row[1] AS labels, row[2] AS values
CREATE (n:$(labels)) SET n = values {{.*, vector: null}}
WITH n, values.vector AS vector {COMPACT_VECTOR}
RETURN collect(id(n))"""
_MERGE_WORDS = """
UNWIND $rows AS row
MERGE (n:Word {name: row[2].name}) SET n += row[2], n:$(row[1])
RETURN collect(id(n))"""
_CONNECT = """
UNWIND $rows AS row
MATCH (a) WHERE id(a) = row[0]
MATCH (b) WHERE id(b) = row[1]
CREATE (a)-[r:$(row[2])]->(b) SET r = row[3]"""

# Python has no date before the year 1 or after 9999, and may not know a time zone. Those travel as text.
_DATES_AS_TEXT = """
MATCH %s WHERE id(x) = $id
UNWIND keys(x) AS key
WITH key, x[key] AS value, head([
  type IN ['ZONED DATETIME', 'LOCAL DATETIME', 'DATE'] WHERE valueType(x[key]) CONTAINS type
]) AS type
RETURN key, type, CASE WHEN type IS NULL THEN value WHEN value IS :: LIST<ANY> THEN toStringList(value)
  ELSE toString(value) END"""
_SET_DATES = """
UNWIND $dates AS entry
WITH x, entry, [text IN [] + entry[2] | CASE entry[1]
  WHEN 'DATE' THEN date(text) WHEN 'LOCAL DATETIME' THEN localdatetime(text) ELSE datetime(text) END] AS values
SET x[entry[0]] = CASE WHEN entry[2] IS :: STRING THEN values[0] ELSE values END"""

_COUNT = "RETURN COUNT { () }, COUNT { ()-[]->() }, COUNT { (:Word) }"


class Remainder(NamedTuple):
    """The ids of the nodes and edges that are still to be copied, when the importer has copied the others."""

    nodes: list[int]
    edges: list[int]
    copies: Ints
    """By the id of each node that it copied, the id of the copy."""


def copy_graph(source: Graph, target: Graph, remainder: Remainder | None = None) -> None:
    """Copy all, or only a remainder. The target's own words are merged with the source's by name."""
    match_nodes, match_edges = _LISTED if remainder else _ALL
    listed = {"nodes": remainder.nodes, "edges": remainder.edges} if remainder else {}
    nodes_before, edges_before, words_before = target.read(_COUNT)[0]
    if words_before:
        target.write(UNIQUE_WORDS)
    copies: dict[int, int] = {}

    def copy_of(id: int) -> int:
        return int(remainder.copies[id]) if remainder and id not in copies else copies[id]

    nodes = source.stream(f"{match_nodes} RETURN id(w), labels(w), properties(w) AS properties", **listed)
    for batch in one_ahead(_batches(nodes)):
        groups: dict[str, list[Any]] = {}
        dates: dict[int, list[Any]] = {}
        for record in batch:
            id, labels = record[0], record[1]
            properties = _properties(source, "(x)", record, dates)
            groups.setdefault(_statement(labels, properties, bool(words_before)), []).append((id, labels, properties))
        for statement, rows in groups.items():
            copies.update(zip((row[0] for row in rows), target.write(statement, rows=rows)[0][0], strict=True))
        for id, texts in dates.items():
            target.write(f"MATCH (x) WHERE id(x) = $id {_SET_DATES}", id=copies[id], dates=texts)
    columns = " RETURN id(r), id(a), id(b), type(r), properties(r) AS properties"
    for batch in one_ahead(_batches(source.stream(match_edges + columns, **listed))):
        dates = {}
        edges = {r[0]: (copy_of(r[1]), copy_of(r[2]), r[3], _properties(source, "()-[x]->()", r, dates)) for r in batch}
        for id, texts in dates.items():
            target.write(f"{_CONNECT} WITH r AS x {_SET_DATES}", rows=[edges.pop(id)], dates=texts)
        target.write(_CONNECT, rows=list(edges.values()))
    _copy_schema(source, target)

    nodes_now, edges_now, words_now = target.read(_COUNT)[0]
    kept, kept_words = source.read(f"{match_nodes} RETURN count(w), count(CASE WHEN w:Word THEN 1 END)", **listed)[0]
    kept_edges = source.read(f"{match_edges} RETURN count(r)", **listed)[0][0]
    others = (nodes_now - words_now) - (nodes_before - words_before)
    if (len(set(copies.values())), others, edges_now - edges_before) != (kept, kept - kept_words, kept_edges):
        raise ServerError("The copy of the graph does not match it, so it was discarded. Nothing was changed.")


def _properties(source: Graph, pattern: str, record: Record, dates: dict[int, list[Any]]) -> dict[str, Any]:
    """A record's properties. If Python cannot hold them, their dates go into `dates`, as text."""
    with suppress(BrokenRecordError):
        if not any(map(is_unreadable, record["properties"].values())):
            return record["properties"]
    rows = source.read(_DATES_AS_TEXT % pattern, id=record[0])
    dates[record[0]] = [list(row) for row in rows if row[1]]
    return {key: value for key, type, value in rows if not type}


def _statement(labels: list[str], properties: dict[str, Any], merge: bool) -> str:
    if merge and "Word" in labels and "name" in properties:
        return _MERGE_WORDS
    return _CREATE_USAGES if "Usage" in labels and properties.keys() >= {"edition", "vector"} else _CREATE


def _copy_schema(source: Graph, target: Graph) -> None:
    constraints = "SHOW CONSTRAINTS YIELD name, createStatement"
    indexes = """
        SHOW INDEXES YIELD name, createStatement, owningConstraint, type
        WHERE owningConstraint IS NULL AND type <> 'LOOKUP' RETURN name, createStatement"""
    for listing in (constraints, indexes):
        present = {name for name, _ in target.read(listing)}
        for name, statement in source.read(listing):
            if name not in present:
                target.write(statement)
    target.read("CALL db.awaitIndexes(3600)")


def _batches(rows: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, _AT_ONCE)):
        yield batch
