"""Neo4j Browser, and other clients of the same graph."""

from pathlib import Path
from typing import Annotated

import typer

from lexgraph.cli.application import GRAPH, Answer, Datasets, Lexicon, Word, command


@command(panel=GRAPH, asks=False)
def browser(
    lexicon: Lexicon,
    word: Word = None,  # type: ignore[assignment]
    query: Annotated[
        str | None, typer.Option(metavar="NAME", help="Open on this ready query, not the chain or the neighbours.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the ready queries, and open nothing.")] = False,
    open: Annotated[bool, typer.Option("--open/--no-open", help="Start a web browser, or print the link.")] = True,
    show_password: Annotated[bool, typer.Option("--show-password", help="Print the password.")] = False,
    at: Annotated[
        str | None, typer.Option(metavar="URL", help="Use the Browser at this address, not the server's own.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FOLDER", help="Write the favourites and the style sheet here."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace those files even if you have edited them.")] = False,
    dataset: Datasets = None,
) -> Answer:
    """Open Neo4j Browser on a word, with ready queries and a style sheet."""
    if listing:
        return lexicon.ready_queries(word, dataset=dataset)
    return lexicon.browser(
        word, query=query, open=open, show_password=show_password, at=at, output=output, force=force, dataset=dataset
    )
