"""Commands on how a word's senses arose."""

from typing import Annotated, Literal

import typer

from lexgraph.cli.application import ASK, Answer, Datasets, Lexicon, Pos, Word, Words, command
from lexgraph.cli.plots import Plot, drawn
from lexgraph.errors import LexgraphError
from lexgraph.records.choices import Model, Protocol

Alive = Annotated[int | None, typer.Option(metavar="YEAR", help="Only the senses living in this year; -500 is 500 BC.")]
ProtocolOption = Annotated[
    Protocol, typer.Option(case_sensitive=False, help="The paper's text, or what its authors' released program does.")
]


@command(panel=ASK)
def senses(lexicon: Lexicon, word: Word, alive: Alive = None, pos: Pos = None, dataset: Datasets = None) -> Answer:
    """List a word's senses, oldest first."""
    return lexicon.senses(word, alive=alive, pos=pos, dataset=dataset)


@command(panel=ASK)
def chain(
    lexicon: Lexicon,
    word: Word,
    model: Annotated[
        Model | None, typer.Option(case_sensitive=False, help="Show the path that this model predicts.")
    ] = None,
    pos: Pos = None,
    plot: Plot = None,
    panels: Annotated[
        Literal["both", "map", "timeline"], typer.Option(case_sensitive=False, help="What --plot draws of the senses.")
    ] = "both",
    dataset: Datasets = None,
) -> Answer:
    """Show how a word's senses arose, each from the nearest living one."""
    if panels != "both" and not plot:
        raise LexgraphError("--panels chooses what --plot draws. Add --plot FILE.")
    return drawn(lexicon.chain(word, model=model, pos=pos, dataset=dataset), plot, panels=panels)


@command(panel=ASK)
def models(
    lexicon: Lexicon,
    words: Words = None,
    all: Annotated[bool, typer.Option("--all", help="Score every word.")] = False,
    protocol: ProtocolOption = "paper",
    pos: Pos = None,
    dataset: Datasets = None,
) -> Answer:
    """Score the five models of sense emergence against words' recorded histories."""
    return lexicon.models(words or [], all=all, protocol=protocol, pos=pos, dataset=dataset)
