"""Commands on how a word's meaning moved."""

from typing import Annotated, Literal

import typer

from lexgraph.cli.application import ASK, Answer, Datasets, End, K, Lexicon, Pos, Start, Word, Words, command
from lexgraph.cli.plots import Plot, drawn
from lexgraph.cli.senses import ProtocolOption
from lexgraph.errors import LexgraphError
from lexgraph.notation.decades import between

Decades = Annotated[list[str] | None, typer.Option(help="1890, 1850-1900, 1890,1990 or 700BC. By default, all.")]


@command(panel=ASK)
def neighbours(
    lexicon: Lexicon,
    word: Word,
    decade: Decades = None,
    start: Start = None,
    end: End = None,
    k: K = 10,
    pos: Pos = None,
    plot: Plot = None,
    dataset: Datasets = None,
) -> Answer:
    """List a word's nearest neighbours in a decade, or in several side by side."""
    chosen = list(decade or [])
    if start is not None or end is not None:
        chosen.append(between(start, end))
    return drawn(lexicon.neighbours(word, ",".join(chosen) or None, k=k, pos=pos, dataset=dataset), plot)


@command(panel=ASK)
def change(
    lexicon: Lexicon,
    words: Words = None,
    start: Start = None,
    end: End = None,
    k: Annotated[
        int | None, typer.Option("-k", "--k", help="How many neighbours: 100, or fewer in a small vocabulary.")
    ] = None,
    pos: Pos = None,
    series: Annotated[bool, typer.Option("--series", help="Go decade by decade.")] = False,
    plot: Plot = None,
    dataset: Datasets = None,
) -> Answer:
    """Measure how far words' neighbours changed. With no word, rank the whole lexicon."""
    if plot and not (series and words):
        raise LexgraphError("--plot draws words' change decade by decade. Name one or more, and add --series.")
    found = lexicon.change(*words or [], start=start, end=end, k=k, pos=pos, series=series, dataset=dataset)
    return drawn(found, plot)


@command(panel=ASK)
def similarity(
    lexicon: Lexicon,
    first: Word,
    second: Word,
    by: Annotated[
        Literal["vectors", "senses"] | None, typer.Option(case_sensitive=False, help="By default, vectors.")
    ] = None,
    pos: Pos = None,
    protocol: ProtocolOption = "paper",
    plot: Plot = None,
    dataset: Datasets = None,
) -> Answer:
    """Compare two words, by their vectors in each decade or by their closest senses."""
    found = lexicon.similarity(first, second, by=by, pos=pos, protocol=protocol, dataset=dataset)
    return drawn(found, plot, "--plot draws the vectors' cosine over time. Senses give one number, with no figure.")
