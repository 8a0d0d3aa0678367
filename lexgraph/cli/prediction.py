"""Commands on the fitted models of sense emergence."""

from typing import Annotated

import typer

from lexgraph.analysis.prediction import Table
from lexgraph.cli.application import ASK, Answer, Datasets, Lexicon, Word, command, evaluate

Train = Annotated[str | None, typer.Option(metavar="DATASET", help="Fit to this dataset, not the default.")]
Test = Annotated[
    str | None, typer.Option(metavar="DATASET", help="Test on this dataset. Without it, cross-validate by word.")
]


@command(panel=ASK)
def predict(
    lexicon: Lexicon,
    word: Word,
    year: Annotated[int, typer.Option(help="Use the word's senses up to and including this year.")],
    top: Annotated[int, typer.Option(help="How many concepts to list.")] = 20,
    dataset: Datasets = None,
) -> Answer:
    """Rank the concepts that a word might reach next, and mark those that it did."""
    return lexicon.predict(word, year=year, top=top, dataset=dataset)


@command(evaluate, "senses")
def evaluate_senses(
    lexicon: Lexicon,
    train: Train = None,
    test: Test = None,
    show: Annotated[
        Table, typer.Option(case_sensitive=False, help="The table to give. CSV and JSON hold that one alone.")
    ] = "models",
    dataset: Datasets = None,
) -> Answer:
    """Score a fitted model of sense emergence beside two baselines and the paper's five, on held-out words."""
    return lexicon.evaluate_senses(train=train, test=test, show=show, dataset=dataset)


@command(evaluate, "predict")
def evaluate_predict(lexicon: Lexicon, train: Train = None, test: Test = None, dataset: Datasets = None) -> Answer:
    """Score `predict` beside chaining and popularity, on held-out words."""
    return lexicon.evaluate_predict(train=train, test=test, dataset=dataset)
