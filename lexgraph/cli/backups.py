"""Commands that back up and restore the graph."""

from pathlib import Path
from typing import Annotated

import typer

from lexgraph.cli.application import GRAPH, Answer, Lexicon, command

File = Annotated[Path, typer.Argument(help="A Neo4j dump file.")]


@command(panel=GRAPH, asks=False)
def backup(
    lexicon: Lexicon, file: File, force: Annotated[bool, typer.Option("--force", help="Replace the file.")] = False
) -> Answer:
    """Write the whole graph, with your own nodes and edges, to one file."""
    return lexicon.backup(file, force=force)


@command(panel=GRAPH, asks=False)
def restore(
    lexicon: Lexicon,
    file: File,
    force: Annotated[bool, typer.Option("--force", help="Replace a graph that is not empty.")] = False,
) -> Answer:
    """Replace the whole graph by a backup's."""
    return lexicon.restore(file, force=force)
