"""Other clients of the same database: Neo4j Browser, py2neo, and the user's own queries."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j import graph, spatial

from lexgraph.errors import LexgraphError, ServerError
from lexgraph.graph.connection import Graph, QueryRefusedError, is_unreadable

_WEB_SETTINGS = """
SHOW SETTINGS YIELD name, value WHERE name STARTS WITH 'server.http' RETURN name, value"""
_USUAL_PORTS = {"http": 7474, "https": 7473}


def browser_page(graph: Graph) -> str:
    """Where the server serves Browser: on the host of its Bolt address, at the port that it advertises."""
    settings: dict[str, str] = {}
    # Only administrators may read the settings.
    with suppress(QueryRefusedError):
        settings = dict(graph.run(_WEB_SETTINGS, {}, lambda result: result.values()))
    return page_of(graph.address.uri, settings)


def page_of(uri: str, settings: dict[str, str]) -> str:
    """
    >>> page_of("neo4j+s://[::1]:7687", {})
    'https://[::1]:7473/browser/'
    """
    bolt = urlsplit(uri)
    host = f"[{bolt.hostname}]" if ":" in (bolt.hostname or "") else bolt.hostname
    # A page that came over https may not open a plain socket, and an encrypted server gets an encrypted page.
    for scheme in ("https", "http") if "+s" in bolt.scheme else ("http", "https"):
        if settings.get(f"server.{scheme}.enabled", "true") == "true":
            port = (settings.get(f"server.{scheme}.advertised_address") or "").rpartition(":")[2]
            return f"{scheme}://{host}:{port if port.isdigit() else _USUAL_PORTS[scheme]}/browser/"
    raise LexgraphError(f"The server at {uri} serves no web pages. Give a Browser's address with --at.")


def py2neo_graph(graph: Graph) -> Any:
    try:
        import py2neo
    except ImportError:
        raise LexgraphError('py2neo is not installed. In a clone of lexgraph, run: pip install ".[py2neo]"') from None

    # This names the user's home database, and reports a bad address or password in lexgraph's words.
    ((database,),) = graph.run("CALL db.info() YIELD name", {}, list)
    address = graph.address
    try:
        return py2neo.Graph(address.uri, auth=(address.user, address.password or ""), name=database)
    except (py2neo.ConnectionUnavailable, py2neo.ProtocolError) as error:
        raise ServerError(f"py2neo, which speaks Bolt up to 4.3, cannot connect to {address.uri}: {error}") from None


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
    if is_unreadable(value):
        return "(a value that Python cannot hold; return it with toString)"
    return value.hex() if isinstance(value, bytes | bytearray) else str(value)
