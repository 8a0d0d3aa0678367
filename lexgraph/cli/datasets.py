"""Commands that fill the graph, and list, choose and drop its datasets."""

from typing import Annotated

import typer

from lexgraph.cli.application import DATA, Answer, DatasetName, Encoding, Force, Lexicon, Name, Source, command, load
from lexgraph.records.choices import STORED_NEIGHBOURS, Route

RouteOption = Annotated[
    Route, typer.Option(help="Write through Bolt, or rebuild the store by bulk import; by default the quicker.")
]
Top = Annotated[
    int,
    typer.Option(
        min=0, max=STORED_NEIGHBOURS, help="Store edges to this many neighbours. Fewer saves disk; answers stay exact."
    ),
]


@command(panel=DATA, asks=False)
def demo(lexicon: Lexicon) -> Answer:
    """Load the small illustrative starter, and show both headline commands on it."""
    return lexicon.demo()


@command(load, "hte", asks=False)
def load_hte(
    lexicon: Lexicon,
    path: Source,
    name: Name = None,
    encoding: Encoding = "utf-8",
    force: Force = False,
    route: RouteOption = "auto",
) -> Answer:
    """Dated senses: per-word sheets, the thesaurus's licensed export, or a table of word, code and date."""
    return lexicon.load_hte(path, name=name, encoding=encoding, force=force, route=route)


@command(load, "histwords", asks=False)
def load_histwords(
    lexicon: Lexicon,
    path: Source,
    name: Name = None,
    decades: Annotated[list[str] | None, typer.Option(help="Only these: 1890,1990 or 1900-1990.")] = None,
    top: Top = STORED_NEIGHBOURS,
    force: Force = False,
    route: RouteOption = "auto",
) -> Answer:
    """Word vectors by decade: a HistWords folder or zip."""
    chosen = ",".join(decades) if decades else None
    return lexicon.load_histwords(path, name=name, decades=chosen, top=top, force=force, route=route)


@command(panel=DATA, asks=False)
def datasets(lexicon: Lexicon) -> Answer:
    """List what the graph holds."""
    return lexicon.datasets()


@command(panel=DATA, asks=False)
def use(lexicon: Lexicon, name: DatasetName) -> Answer:
    """Make a dataset the default of its kind."""
    return lexicon.use(name)


@command(panel=DATA, asks=False)
def drop(lexicon: Lexicon, name: DatasetName, force: Force = False) -> Answer:
    """Delete a dataset."""
    return lexicon.drop(name, force=force)
