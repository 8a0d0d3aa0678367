"""Commands that show the graph elsewhere: on a page, in Neo4j Browser and in Gephi."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import ASK, GRAPH, command, export
from lexgraph.cli.options import (
    Datasets,
    Decades,
    End,
    K,
    Pos,
    Start,
    Word,
    Words,
)
from lexgraph.model.choices import Model

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


@command(panel=ASK)
def report(
    lexicon: "Lexicon",
    word: Word,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.html", help="The page to write.")],
    dataset: Datasets = None,
) -> "Answer":
    """Write a word's history as one web page that works offline."""
    return lexicon.report(word, output, dataset=dataset)


@command(panel=GRAPH, asks=False)
def browser(
    lexicon: "Lexicon",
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
) -> "Answer":
    """Open Neo4j Browser on a word, with ready queries and a style sheet."""
    if listing:
        return lexicon.ready_queries(word, dataset=dataset)
    return lexicon.browser(
        word, query=query, open=open, show_password=show_password, at=at, output=output, force=force, dataset=dataset
    )


Output = Annotated[
    Path,
    typer.Option(
        "-o", "--output", metavar="FILE", help="A .gexf or .graphml file; or .csv, for nodes and edges apart."
    ),
]
Dynamic = Annotated[
    bool | None,
    typer.Option(
        "--dynamic/--static", help="With a timeline or without. By default GEXF has one, unless of one decade."
    ),
]
_Overwrite = Annotated[bool, typer.Option("--force", help="Overwrite your own NAME-nodes.csv or NAME-edges.csv.")]
Every = Annotated[bool, typer.Option("--all", help="Every word of the dataset.")]
Links = Annotated[int, typer.Option(help="Also link each neighbour to this many of the others, the nearest.")]


@command(export, "chain")
def export_chain(
    lexicon: "Lexicon",
    output: Output,
    words: Words = None,
    all: Every = False,
    model: Annotated[
        Model | None, typer.Option(case_sensitive=False, help="Write the path that this model predicts.")
    ] = None,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: _Overwrite = False,
    dataset: Datasets = None,
) -> "Answer":
    """Words' senses, each tied to the one that it extends."""
    return lexicon.export_chain(
        words or [], output=output, all=all, model=model, pos=pos, dynamic=dynamic, force=force, dataset=dataset
    )


@command(export, "neighbours")
def export_neighbours(
    lexicon: "Lexicon",
    output: Output,
    words: Words = None,
    decade: Decades = None,
    all: Every = False,
    k: K = 10,
    links: Links = 2,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: _Overwrite = False,
    dataset: Datasets = None,
) -> "Answer":
    """Words and their nearest neighbours, coloured by cluster."""
    return lexicon.export_neighbours(
        words or [],
        output=output,
        decade=",".join(decade or []) or None,
        all=all,
        k=k,
        links=links,
        pos=pos,
        dynamic=dynamic,
        force=force,
        dataset=dataset,
    )


@command(export, "taxonomy")
def export_taxonomy(
    lexicon: "Lexicon",
    output: Output,
    words: Words = None,
    all: Every = False,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: _Overwrite = False,
    dataset: Datasets = None,
) -> "Answer":
    """Words' senses, and every concept above them."""
    return lexicon.export_taxonomy(
        words or [], output=output, all=all, pos=pos, dynamic=dynamic, force=force, dataset=dataset
    )


@command(export, "change")
def export_change(
    lexicon: "Lexicon",
    output: Output,
    words: Words = None,
    start: Start = None,
    end: End = None,
    k: K = 10,
    links: Links = 2,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: _Overwrite = False,
    dataset: Datasets = None,
) -> "Answer":
    """Words' neighbourhoods over the decades, for the timeline to play."""
    return lexicon.export_change(
        words or [],
        output=output,
        start=start,
        end=end,
        k=k,
        links=links,
        pos=pos,
        dynamic=dynamic,
        force=force,
        dataset=dataset,
    )
