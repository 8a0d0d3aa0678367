"""Commands on vectors: how a word's meaning moved, and whether that is real."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexgraph.cli.application import ASK, STUDY, command, evaluate, with_plot
from lexgraph.cli.options import (
    Datasets,
    Decades,
    Encoding,
    End,
    K,
    Plot,
    Pos,
    ProtocolOption,
    Seed,
    Start,
    Word,
    Words,
)
from lexgraph.errors import LexgraphError
from lexgraph.model.choices import ChangeMeasure
from lexgraph.model.decades import decade_range

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


@command(panel=ASK)
def neighbours(
    lexicon: "Lexicon",
    word: Word,
    decade: Decades = None,
    start: Start = None,
    end: End = None,
    k: K = 10,
    pos: Pos = None,
    plot: Plot = None,
    dataset: Datasets = None,
) -> "Answer":
    """List a word's nearest neighbours in a decade, or in several side by side."""
    chosen = list(decade or [])
    if start is not None or end is not None:
        chosen.append(decade_range(start, end))
    return with_plot(lexicon.neighbours(word, ",".join(chosen) or None, k=k, pos=pos, dataset=dataset), plot)


@command(panel=ASK)
def change(
    lexicon: "Lexicon",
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
) -> "Answer":
    """Measure how far words' neighbours changed. With no word, rank the whole lexicon."""
    if plot and not (series and words):
        raise LexgraphError("--plot draws words' change decade by decade. Name one or more, and add --series.")
    found = lexicon.change(*words or [], start=start, end=end, k=k, pos=pos, series=series, dataset=dataset)
    return with_plot(found, plot)


@command(panel=ASK)
def similarity(
    lexicon: "Lexicon",
    first: Word,
    second: Word,
    by: Annotated[
        Literal["vectors", "senses"] | None, typer.Option(case_sensitive=False, help="By default, vectors.")
    ] = None,
    pos: Pos = None,
    protocol: ProtocolOption = "paper",
    plot: Plot = None,
    dataset: Datasets = None,
) -> "Answer":
    """Compare two words, by their vectors in each decade or by their closest senses."""
    found = lexicon.similarity(first, second, by=by, pos=pos, protocol=protocol, dataset=dataset)
    return with_plot(found, plot, "--plot draws the vectors' cosine over time. Senses give one number, with no figure.")


@command(panel=ASK)
def drift(lexicon: "Lexicon", word: Word, pos: Pos = None, plot: Plot = None, dataset: Datasets = None) -> "Answer":
    """Show which of its senses a word's usage leans toward in each decade."""
    return with_plot(lexicon.drift(word, pos=pos, dataset=dataset), plot)


@command(evaluate, "drift")
def evaluate_drift(
    lexicon: "Lexicon",
    sample: Annotated[int, typer.Option(help="Check at most this many words, drawn at random.")] = 500,
    seed: Seed = 0,
    dataset: Datasets = None,
) -> "Answer":
    """Do senses' shares rise once they are attested, and do words that gain senses change faster?"""
    return lexicon.evaluate_drift(sample=sample, seed=seed, dataset=dataset)


Neighbours = Annotated[int | None, typer.Option("-k", "--k", help="Measure by this many neighbours.")]
By = Annotated[
    ChangeMeasure | None,
    typer.Option(case_sensitive=False, help="Turnover of neighbours, or cosine distance between aligned vectors."),
]


@command(panel=STUDY)
def control(
    lexicon: "Lexicon",
    words: Words = None,
    start: Start = None,
    end: End = None,
    k: Neighbours = None,
    by: By = None,
    dataset: Datasets = None,
) -> "Answer":
    """Set a corpus's change beside its change with the dates shuffled, to see how much is noise.

    The measure is by default cosine distance.
    """
    return lexicon.control(*words or [], start=start, end=end, k=k, by=by, dataset=dataset)


@command(evaluate, "change")
def evaluate_change(
    lexicon: "Lexicon",
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="A word, a tab and a score on each line.")],
    column: Annotated[str | None, typer.Option(help="The column of the scores, where there are several.")] = None,
    encoding: Encoding = "utf-8",
    start: Start = None,
    end: End = None,
    k: Neighbours = None,
    by: By = None,
    dataset: Datasets = None,
) -> "Answer":
    """Correlate measured change with a graded list, as in SemEval-2020 Task 1.

    The measure is by default the turnover of neighbours, as in `lexgraph change`.
    """
    return lexicon.evaluate_change(
        gold, column=column, encoding=encoding, start=start, end=end, k=k, by=by, dataset=dataset
    )
