"""Commands that show the graph elsewhere: on a page, in Neo4j Browser and in Gephi."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import ASK, GRAPH, command, export
from lexgraph.cli.options import (
    ChainRule,
    Datasets,
    Decades,
    End,
    K,
    Pos,
    Start,
    Until,
    WithOnce,
    WithPhrases,
    Word,
    Words,
)
from lexgraph.model.choices import Model
from lexgraph.progress import say

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


Output = Annotated[
    Path,
    typer.Option(
        "-o", "--output", metavar="FILE", help="A .gexf or .graphml file, or .csv for a pair of node and edge tables."
    ),
]
Dynamic = Annotated[
    bool | None,
    typer.Option(
        "--dynamic/--static",
        help="Write a timeline or not. By default only a GEXF has one, unless it is of one decade.",
    ),
]
Overwrite = Annotated[
    bool, typer.Option("--force", help="Overwrite a NAME-nodes.csv or NAME-edges.csv that you wrote or edited.")
]
Open = Annotated[bool, typer.Option("--open/--no-open", help="Start a web browser, or print the link.")]
Every = Annotated[bool, typer.Option("--all", help="Export every word of the dataset.")]
Links = Annotated[int, typer.Option(help="Also link each neighbour to this many of the nearest others, from 0 to 20.")]


@command(panel=ASK, asks=False)
def explore(
    lexicon: Lexicon,
    word: Word = None,  # type: ignore[assignment]
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The default is 7480 or, if that is taken, any free port.")
    ] = None,
    open: Open = True,
    dataset: Datasets = None,
) -> Answer:
    """Browse the graph in a web browser, until you press Ctrl+C.

    The site only reads, and only this machine can reach it.

    Columns: `url`.
    """
    site = lexicon.explore(word, port=port, open=open, dataset=dataset)
    say(f"The explorer is at {site[0]['url']}\nPress Ctrl+C to stop it.")
    site.wait()
    site.title = "The explorer has stopped"
    return site


@command(panel=ASK)
def report(
    lexicon: Lexicon,
    word: Word,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.html", help="The page to write or replace.")],
    dataset: Datasets = None,
) -> Answer:
    """Save a word's page of the explorer as one file that works offline.

    Prints the list of its charts.
    """
    return lexicon.report(word, output, dataset=dataset)


@command(panel=GRAPH, asks=False)
def browser(
    lexicon: Lexicon,
    word: Word = None,  # type: ignore[assignment]
    query: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Open on this ready query, not the chain's first steps or the neighbours."),
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the ready queries, and open nothing.")] = False,
    open: Open = True,
    show_password: Annotated[bool, typer.Option("--show-password", help="Print the password.")] = False,
    at: Annotated[
        str | None, typer.Option(metavar="URL", help="Use the Browser at this address, not the server's own.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FOLDER",
            help="Write the favourites and style sheet here, not in the home's `browser`.",
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace those files even if you have edited them.")] = False,
    dataset: Datasets = None,
) -> Answer:
    """Open Neo4j Browser on a word, with ready queries and a style sheet.

    The queries name the dataset of `--dataset`. Without it, they read whichever is the default when they run.

    Columns: `browser`, `user`, `password`, `password_file`, `favourites`, `style`, `query`, `url`. With `--list`:
    `name`, `title`, `shows`, `cypher`.
    """
    if listing:
        return lexicon.ready_queries(word, dataset=dataset)
    return lexicon.browser(
        word, query=query, open=open, show_password=show_password, at=at, output=output, force=force, dataset=dataset
    )


@command(export, "chain")
def export_chain(
    lexicon: Lexicon,
    output: Output,
    words: Words = None,
    all: Every = False,
    by: ChainRule = None,
    model: Annotated[
        Model | None, typer.Option(case_sensitive=False, help="Write the path that this model predicts.")
    ] = None,
    until: Until = None,
    pos: Pos = None,
    phrases: WithPhrases = True,
    once: WithOnce = True,
    dynamic: Dynamic = None,
    force: Overwrite = False,
    dataset: Datasets = None,
) -> Answer:
    """Export words' senses, with an edge from each to those that extend it.

    Nodes have the id `word#row`, and `word`, `sense`, `form`, `code`, `pos`, `date`, `row`, `first`, `last`,
    `etymology`, `quotation` and `dataset`. Edges have `distance`; `weight`, which is exp(-distance); and, as in
    `chain`, `probability`, `doubtful`, `tied`, `chosen` and `note`. Doubtful edges are pale, and yours green.
    """
    return lexicon.export_chain(
        words or [], output=output, all=all, by=by, model=model, until=until, pos=pos, phrases=phrases, once=once,
        dynamic=dynamic, force=force, dataset=dataset,
    )  # fmt: skip


@command(export, "neighbours")
def export_neighbours(
    lexicon: Lexicon,
    output: Output,
    words: Words = None,
    decade: Decades = None,
    all: Every = False,
    k: K = 10,
    links: Links = 2,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: Overwrite = False,
    dataset: Datasets = None,
) -> Answer:
    """Export words and their nearest neighbours, coloured by cluster.

    Nodes have `status` (`named` for your words; others are `kept`, `lost`, `gained` or `passing` by the first and
    last decades, or `neighbour` in a single one), `cluster`, `first`, `last`, `decades`, `frequency` and `dataset`.
    Edges have `relation` (`neighbour` or `link`), `rank`, `cosine`, and `weight`, which is the cosine but at least
    0.000001, as Gephi deletes edges of weight 0.

    Words times k may be at most 5,000. `--all` takes one decade and k up to 100, clusters by k-means, and adds no
    links.
    """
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
    lexicon: Lexicon,
    output: Output,
    words: Words = None,
    all: Every = False,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: Overwrite = False,
    dataset: Datasets = None,
) -> Answer:
    """Export words' senses and every concept above them, with MEANS and UNDER edges.

    Nodes have the columns of `export chain`, and `category` (`sense` or `concept`), `heading` and `senses` (how many
    lie in or under a concept).
    """
    return lexicon.export_taxonomy(
        words or [], output=output, all=all, pos=pos, dynamic=dynamic, force=force, dataset=dataset
    )


@command(export, "change")
def export_change(
    lexicon: Lexicon,
    output: Output,
    words: Words = None,
    start: Start = None,
    end: End = None,
    k: K = 10,
    links: Links = 2,
    pos: Pos = None,
    dynamic: Dynamic = None,
    force: Overwrite = False,
    dataset: Datasets = None,
) -> Answer:
    """Export words' neighbours over the decades, for Gephi's timeline to play.

    It has the columns and limits of `export neighbours`, and `rate`: a named word's rate of change since its first
    decade, by the same k.
    """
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
