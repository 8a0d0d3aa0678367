"""Commands on the graph as a whole: Cypher, the server and backups."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import GRAPH, command, server

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


File = Annotated[Path, typer.Argument(help="A Neo4j dump file.")]


@command(panel=GRAPH, asks=False)
def cypher(
    lexicon: Lexicon,
    query: Annotated[str, typer.Argument(help="One Cypher statement.")],
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
) -> Answer:
    """Run a Cypher query, read-only unless you give `--write`.

    The columns are the query's. It waits for a load that is writing in place, whose unfinished nodes it would see.
    """
    return lexicon.cypher(query, write=write)


@command(server, "start", asks=False)
def server_start(lexicon: Lexicon) -> Answer:
    """Start lexgraph's own server. Any command does so when it needs to."""
    return lexicon.server_start()


@command(server, "stop", asks=False)
def server_stop(lexicon: Lexicon) -> Answer:
    """Stop lexgraph's own server, and free its memory."""
    return lexicon.server_stop()


@command(server, "status", asks=False)
def server_status(lexicon: Lexicon) -> Answer:
    """Show whether lexgraph's own server is running, and how to reach it.

    Columns: `status`, `uri`, `browser`, `pid`, `user`, `password_file`, `home`.
    """
    return lexicon.server_status()


@command(panel=GRAPH, asks=False)
def backup(
    lexicon: Lexicon,
    file: File,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> Answer:
    """Write the whole graph, with your own nodes, edges and indexes, to one file."""
    return lexicon.backup(file, force=force)


@command(panel=GRAPH, asks=False)
def restore(
    lexicon: Lexicon,
    file: File,
    force: Annotated[bool, typer.Option("--force", help="Replace a graph that is not empty.")] = False,
) -> Answer:
    """Replace the whole graph with a backup, on lexgraph's own server."""
    return lexicon.restore(file, force=force)
