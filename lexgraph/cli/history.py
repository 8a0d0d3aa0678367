"""Commands on dated senses: how they arose, their concepts, and where a word might go next."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexgraph.analysis.prediction import EvaluationTable
from lexgraph.cli.application import ASK, command, evaluate, with_plot
from lexgraph.cli.options import (
    Datasets,
    Plot,
    Pos,
    ProtocolOption,
    Word,
    Words,
)
from lexgraph.errors import LexgraphError
from lexgraph.model.choices import Model

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


Alive = Annotated[int | None, typer.Option(metavar="YEAR", help="Only the senses living in this year; -500 is 500 BC.")]


@command(panel=ASK)
def senses(lexicon: "Lexicon", word: Word, alive: Alive = None, pos: Pos = None, dataset: Datasets = None) -> "Answer":
    """List a word's senses, oldest first."""
    return lexicon.senses(word, alive=alive, pos=pos, dataset=dataset)


@command(panel=ASK)
def chain(
    lexicon: "Lexicon",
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
) -> "Answer":
    """Show how a word's senses arose, each from the nearest living one."""
    if panels != "both" and not plot:
        raise LexgraphError("--panels chooses what --plot draws. Add --plot FILE.")
    return with_plot(lexicon.chain(word, model=model, pos=pos, dataset=dataset), plot, panels=panels)


@command(panel=ASK)
def models(
    lexicon: "Lexicon",
    words: Words = None,
    all: Annotated[bool, typer.Option("--all", help="Score every word.")] = False,
    protocol: ProtocolOption = "paper",
    pos: Pos = None,
    dataset: Datasets = None,
) -> "Answer":
    """Score the five models of sense emergence against words' recorded histories."""
    return lexicon.models(words or [], all=all, protocol=protocol, pos=pos, dataset=dataset)


@command(panel=ASK)
def words(
    lexicon: "Lexicon",
    concept: Annotated[str, typer.Argument(help='A code, such as 02.02 or "02.02|01 n", or a heading.')],
    alive: Alive = None,
    under: Annotated[bool, typer.Option(help="Whether all that lies under the concept counts too.")] = True,
    pos: Pos = None,
    growth: Annotated[bool, typer.Option("--growth", help="Give only the counts by century.")] = False,
    dataset: Datasets = None,
) -> "Answer":
    """List the words that expressed a concept, and show how the category grew."""
    return lexicon.words(concept, alive=alive, under=under, pos=pos, growth=growth, dataset=dataset)


@command(panel=ASK)
def concepts(
    lexicon: "Lexicon",
    text: Annotated[list[str], typer.Argument(help="Words or parts of words, in any order and letter case.")],
    dataset: Datasets = None,
) -> "Answer":
    """Search the concepts by heading."""
    return lexicon.concepts(" ".join(text), dataset=dataset)


Train = Annotated[str | None, typer.Option(metavar="DATASET", help="Fit to this dataset, not the default.")]
Test = Annotated[
    str | None, typer.Option(metavar="DATASET", help="Test on this dataset. Without it, cross-validate by word.")
]


@command(panel=ASK)
def predict(
    lexicon: "Lexicon",
    word: Word,
    year: Annotated[int, typer.Option(help="Use the word's senses up to and including this year.")],
    top: Annotated[int, typer.Option(help="How many concepts to list.")] = 20,
    dataset: Datasets = None,
) -> "Answer":
    """Rank the concepts that a word might reach next, and mark those that it did."""
    return lexicon.predict(word, year=year, top=top, dataset=dataset)


@command(evaluate, "senses")
def evaluate_senses(
    lexicon: "Lexicon",
    train: Train = None,
    test: Test = None,
    show: Annotated[
        EvaluationTable, typer.Option(case_sensitive=False, help="The table to give. CSV and JSON hold that one alone.")
    ] = "models",
    dataset: Datasets = None,
) -> "Answer":
    """Score a fitted model of sense emergence beside two baselines and the paper's five, on held-out words."""
    return lexicon.evaluate_senses(train=train, test=test, show=show, dataset=dataset)


@command(evaluate, "predict")
def evaluate_predict(lexicon: "Lexicon", train: Train = None, test: Test = None, dataset: Datasets = None) -> "Answer":
    """Score `predict` beside chaining and popularity, on held-out words."""
    return lexicon.evaluate_predict(train=train, test=test, dataset=dataset)
