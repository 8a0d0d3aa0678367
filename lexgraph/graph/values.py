"""The driver's values as plain Python ones, for queries whose columns lexgraph does not know."""

from typing import Any

import neo4j
from neo4j import graph, spatial


def plain_table(result: neo4j.Result) -> tuple[list[str], list[tuple[Any, ...]], dict[str, int]]:
    """A result's columns and rows, and the counts of what it changed."""
    columns, rows = list(result.keys()), [tuple(map(_plain, record)) for record in result]
    counters = vars(result.consume().counters)
    return (columns, rows, {name: count for name, count in counters.items() if count and not name.startswith("_")})


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, graph.Node):
        return {"labels": sorted(value.labels), "properties": _plain(dict(value))}
    if isinstance(value, graph.Relationship):
        return {"type": value.type, "properties": _plain(dict(value))}
    if isinstance(value, graph.Path):
        return {"nodes": _plain(list(value.nodes)), "edges": _plain(list(value.relationships))}
    if isinstance(value, spatial.Point):
        return {"srid": value.srid, "coordinates": list(value)}
    return value.hex() if isinstance(value, bytes | bytearray) else str(value)
