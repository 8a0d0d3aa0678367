"""Downloading the public datasets."""

from typing import Annotated

import typer

from lexgraph.cli.application import DATA, Answer, Force, Lexicon, command
from lexgraph.records.choices import STORED_NEIGHBOURS


@command(panel=DATA, asks=False)
def fetch(
    lexicon: Lexicon,
    source: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="What to fetch. Leave it out for the list.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Accept the terms without being asked.")] = False,
    name: Annotated[str | None, typer.Option(help="The dataset's name, if not the source's.")] = None,
    decades: Annotated[
        list[str] | None, typer.Option(help="For vectors: load only these, as 1890,1990 or 1900-1990.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(help=f"For vectors: store edges to this many neighbours, not {STORED_NEIGHBOURS}.")
    ] = None,
    force: Force = False,
) -> Answer:
    """Download, check and load a public dataset, or list them."""
    chosen = ",".join(decades) if decades else None
    return lexicon.fetch(source, yes=yes, name=name, decades=chosen, top=top, force=force)
