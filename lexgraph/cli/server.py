"""Commands on the graph as a whole: Cypher, the server and backups."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import GRAPH, command, server

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


@command(panel=GRAPH, asks=False)
def cypher(
    lexicon: "Lexicon",
    query: Annotated[str, typer.Argument(help="One Cypher statement.")],
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
) -> "Answer":
    """Run a Cypher query, read-only unless `--write`."""
    return lexicon.cypher(query, write=write)


@command(server, "start", asks=False)
def server_start(lexicon: "Lexicon") -> "Answer":
    """Start it now. Any command does so when it needs to."""
    return lexicon.server_start()


@command(server, "stop", asks=False)
def server_stop(lexicon: "Lexicon") -> "Answer":
    """Stop it, and free its memory."""
    return lexicon.server_stop()


@command(server, "status", asks=False)
def server_status(lexicon: "Lexicon") -> "Answer":
    """Tell whether it runs, its addresses, and where its password is."""
    return lexicon.server_status()


File = Annotated[Path, typer.Argument(help="A Neo4j dump file.")]


@command(panel=GRAPH, asks=False)
def backup(
    lexicon: "Lexicon", file: File, force: Annotated[bool, typer.Option("--force", help="Replace the file.")] = False
) -> "Answer":
    """Write the whole graph, with your own nodes and edges, to one file."""
    return lexicon.backup(file, force=force)


@command(panel=GRAPH, asks=False)
def restore(
    lexicon: "Lexicon",
    file: File,
    force: Annotated[bool, typer.Option("--force", help="Replace a graph that is not empty.")] = False,
) -> "Answer":
    """Replace the whole graph by a backup's."""
    return lexicon.restore(file, force=force)
