"""Commands on the server itself."""

from typing import Annotated

import typer

from lexgraph.cli.application import GRAPH, Answer, Lexicon, command, server


@command(panel=GRAPH, asks=False)
def cypher(
    lexicon: Lexicon,
    query: Annotated[str, typer.Argument(help="One Cypher statement.")],
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
) -> Answer:
    """Run a Cypher query, read-only unless `--write`."""
    return lexicon.cypher(query, write=write)


@command(server, asks=False)
def start(lexicon: Lexicon) -> Answer:
    """Start it now. Any command does so when it needs to."""
    return lexicon.server_start()


@command(server, asks=False)
def stop(lexicon: Lexicon) -> Answer:
    """Stop it, and free its memory."""
    return lexicon.server_stop()


@command(server, asks=False)
def status(lexicon: Lexicon) -> Answer:
    """Tell whether it runs, its addresses, and where its password is."""
    return lexicon.server_status()
