"""Graphs for Gephi."""

from pathlib import Path
from typing import Annotated

import typer

from lexgraph.cli.application import Answer, Datasets, End, K, Lexicon, Pos, Start, Words, command, export
from lexgraph.cli.vectors import Decades
from lexgraph.records.choices import Model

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
Force = Annotated[bool, typer.Option("--force", help="Overwrite your own NAME-nodes.csv or NAME-edges.csv.")]
Every = Annotated[bool, typer.Option("--all", help="Every word of the dataset.")]
Links = Annotated[int, typer.Option(help="Also link each neighbour to this many of the others, the nearest.")]


@command(export)
def chain(
    lexicon: Lexicon,
    output: Output,
    words: Words = None,
    all: Every = False,
    model: Annotated[
        Model | None, typer.Option(case_sensitive=False, help="Write the path that this model predicts.")
    ] = None,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: Force = False,
    dataset: Datasets = None,
) -> Answer:
    """Words' senses, each tied to the one that it extends."""
    return lexicon.export_chain(
        words or [], output=output, all=all, model=model, pos=pos, dynamic=dynamic, force=force, dataset=dataset
    )


@command(export)
def neighbours(
    lexicon: Lexicon,
    output: Output,
    words: Words = None,
    decade: Decades = None,
    all: Every = False,
    k: K = 10,
    links: Links = 2,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: Force = False,
    dataset: Datasets = None,
) -> Answer:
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


@command(export)
def taxonomy(
    lexicon: Lexicon,
    output: Output,
    words: Words = None,
    all: Every = False,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: Force = False,
    dataset: Datasets = None,
) -> Answer:
    """Words' senses, and every concept above them."""
    return lexicon.export_taxonomy(
        words or [], output=output, all=all, pos=pos, dynamic=dynamic, force=force, dataset=dataset
    )


@command(export)
def change(
    lexicon: Lexicon,
    output: Output,
    words: Words = None,
    start: Start = None,
    end: End = None,
    k: K = 10,
    links: Links = 2,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: Force = False,
    dataset: Datasets = None,
) -> Answer:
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
