"""The graph as a whole: its server, its backups, and the user's own Cypher."""

from pathlib import Path
from typing import Any

from lexgraph import places
from lexgraph.errors import ArgumentTypeError, LexgraphError
from lexgraph.graph.catalogue import read_catalogue
from lexgraph.graph.connection import Graph, QueryRefusedError
from lexgraph.graph.lock import locked, sole_writer
from lexgraph.graph.schema import create_schema
from lexgraph.graph.server import Server
from lexgraph.graph.sweep import current_catalogue, sweep
from lexgraph.model.text import Query
from lexgraph.output.answer import Answer
from lexgraph.output.files import atomic_write
from lexgraph.places import AnyPath
from lexgraph.topics.datasets import describe


def cypher(graph: Graph, query: str, parameters: dict[str, Any] | None = None, *, write: bool = False) -> Answer:
    """Run your own Cypher query.

    Args:
        query: The query.
        parameters: The values of its `$` parameters.
        write: Allow it to change the graph.

    Returns:
        The query's own columns and rows. The notes count what it changed.

    Raises:
        ServerError: Neo4j refused the query.
        LexgraphError: The query writes, and `write` is false.

    Example:
        >>> lexicon.cypher("MATCH (s:Sense {word: $word}) RETURN count(s) AS senses", {"word": "game"})["senses"]
        [20]
    """
    from lexgraph.graph.clients import plain_table

    parameters = parameters or {}
    while True:
        before = current_catalogue(graph)
        # A raw query would see half-written nodes. So wait for a running load, and sweep after a killed one.
        if before.unpublished:
            with sole_writer(graph), locked(graph):
                before = sweep(graph)
        if write and graph.server:
            create_schema(graph)
        try:
            columns, rows, changes = graph.run(query, parameters, plain_table, write)
        except QueryRefusedError as error:
            if error.code.endswith("AccessMode"):
                raise LexgraphError("That query writes, and nothing was changed. Add --write to allow it.") from None
            raise
        except (TypeError, ValueError, OverflowError) as error:
            raise ArgumentTypeError(f"cypher(): Neo4j cannot take these parameters. {error}") from None
        if write or read_catalogue(graph) == before:
            notes = [f"{name.replace('_', ' ')}: {count:,}" for name, count in changes.items()]
            return Answer("Result", columns, rows, notes, queries=[Query(query, parameters)])


def py2neo(graph: Graph) -> Any:
    """Connect py2neo to the same database.

    Returns:
        A `py2neo.Graph`.

    Raises:
        LexgraphError: The `py2neo` extra is not installed.

    Example:
        >>> lexicon.py2neo().nodes.match("Sense", word="game").count()
        20
    """
    from lexgraph.graph.clients import py2neo_graph

    return py2neo_graph(graph)


def backup(graph: Graph, file: AnyPath, *, force: bool = False) -> Answer:
    """Write the whole graph, your own nodes included, to one Neo4j dump. The private server restarts.

    Args:
        file: The file to write.
        force: Replace the file if it exists.

    Returns:
        The datasets that it holds, with the columns of `datasets`.

    Raises:
        LexgraphError: The file exists and `force` is false, or it cannot be written.

    Example:
        >>> lexicon.backup("lexicon.dump").title  # doctest: +SKIP
        'Backed up to lexicon.dump'
    """
    from lexgraph.graph.backup import dump

    target = Path(file)
    if target.exists() and not force:
        raise LexgraphError(f"{target} exists. Name another file, or add --force to replace it.")
    with atomic_write(target) as draft:
        draft.touch()
        dump(graph, draft, spare_home=places.home() / "spare")
    return describe(f"Backed up to {target}", read_catalogue(graph).datasets)


def restore(graph: Graph, file: AnyPath, *, force: bool = False) -> Answer:
    """Replace the private server's graph by a backup.

    Args:
        file: A file that `backup` wrote.
        force: Replace a graph that is not empty.

    Returns:
        The datasets that were restored, with the columns of `datasets`.

    Raises:
        LexgraphError: The file is no backup, the graph is not empty and `force` is false, or the lexicon was opened
            on another server.

    Example:
        >>> lexicon.restore("lexicon.dump", force=True).title  # doctest: +SKIP
        'Restored from lexicon.dump'
    """
    from lexgraph.graph.backup import restore_dump

    if not graph.server:
        raise LexgraphError(
            "Restoring replaces a whole database, which lexgraph does only on its own server. The file is a "
            "Neo4j dump: give it to that server's `neo4j-admin database load`, or import it in Desktop or Aura."
        )
    restore_dump(graph, graph.server, Path(file), force)
    return describe(f"Restored from {file}", current_catalogue(graph).datasets)


def server_start(graph: Graph) -> Answer:
    """Start the private server now. Any question starts it when it needs to.

    Returns:
        One row, with the columns of `server_status`.

    Raises:
        ServerError: Neo4j could not be started.
        LexgraphError: The lexicon was opened on another server, by a URI.

    Example:
        >>> lexicon.server_start()["status"]
        ['running']
    """
    _private_server(graph).start()
    # This clears up after a killed load.
    current_catalogue(graph)
    return server_status(graph)


def server_stop(graph: Graph) -> Answer:
    """Stop the private server, and free its memory.

    Returns:
        One row, with the columns of `server_status`.

    Raises:
        LexgraphError: The lexicon was opened on another server, by a URI.

    Example:
        >>> lexicon.server_stop()["status"]  # doctest: +SKIP
        ['stopped']
    """
    server = _private_server(graph)
    graph.close()
    server.stop()
    return server_status(graph)


def server_status(graph: Graph) -> Answer:
    """Tell whether the private server is running, and where. This never starts it.

    Returns:
        One row: `status` ("running" or "stopped"), `uri`, `browser`, `pid`, `user`, `password_file` and `home`.

    Raises:
        LexgraphError: The lexicon was opened on another server, by a URI.

    Example:
        >>> lexicon.server_status()["user"]
        ['neo4j']
    """
    server = _private_server(graph)
    state = server.store.running()
    where = (server.address(state).uri, f"http://127.0.0.1:{state.http}/browser/", state.pid) if state else (None,) * 3
    columns = ("status", "uri", "browser", "pid", "user", "password_file", "home")
    row = ("running" if state else "stopped", *where, "neo4j", str(server.password_file), str(server.folder.parent))
    return Answer(f"lexgraph's Neo4j server is {row[0]}", columns, [row], transposed=True)


def _private_server(graph: Graph) -> Server:
    if not graph.server:
        raise LexgraphError("That is for lexgraph's own server, but --uri or LEXGRAPH_URI names another.")
    return graph.server
