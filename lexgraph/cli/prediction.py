"""Commands on the fitted models: where a word might go next, and how well that can be told."""

from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.analysis.prediction import EvaluationTable, Level
from lexgraph.cli.application import ASK, command, evaluate
from lexgraph.cli.options import Datasets, Word

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


Train = Annotated[str | None, typer.Option(metavar="DATASET", help="Fit to this dataset, not the default.")]
Test = Annotated[
    str | None, typer.Option(metavar="DATASET", help="Test on this dataset. By default, five folds of words are used.")
]


@command(panel=ASK)
def predict(
    lexicon: Lexicon,
    word: Word,
    year: Annotated[int, typer.Option(help="Use the word's senses up to and including this year.")],
    top: Annotated[int, typer.Option(help="How many to list.")] = 20,
    level: Annotated[
        Level,
        typer.Option(
            case_sensitive=False,
            help="Rank main categories that are new to it, or concepts.",
        ),
    ] = "category",
    dataset: Datasets = None,
) -> Answer:
    """Rank the new main categories that a word might reach next, and mark those that it did.

    Columns: `rank`, `code`, `concept` (the heading); `probability` (of being next, among the candidates); `extends`
    and `extends_code` (the nearest sense in use); `reason` (the strongest feature of each of the two groups that raise
    it most); `like` (up to three similar words that have it); `reached` (the year in which the word did). A category's
    `extends` and `reason` are those of its likeliest concept, and it extends no sense outside its two-tier domain.
    """
    return lexicon.predict(word, year=year, top=top, level=level, dataset=dataset)


@command(evaluate, "senses")
def evaluate_senses(
    lexicon: Lexicon,
    train: Train = None,
    test: Test = None,
    show: Annotated[
        EvaluationTable,
        typer.Option(case_sensitive=False, help="The table to print. CSV and JSON hold that one alone."),
    ] = "models",
    dataset: Datasets = None,
) -> Answer:
    """Score a fitted model of sense emergence beside two baselines and the paper's five, on held-out words.

    Columns: `model`, `mean_llr`, `low` and `high` (its 95% interval), `words`, `per_sense`, `temperature` (the
    geometric mean over the folds). Words that carry no evidence are counted and left out.

    With `--show groups`: `group`, `mean_llr`, `adds`, `low`, `high`. With `--show coefficients`, which are fitted to
    all the training words: `group`, `feature`, `per`, `coefficient`, `odds`.
    """
    return lexicon.evaluate_senses(train=train, test=test, show=show, dataset=dataset)


@command(evaluate, "predict")
def evaluate_predict(lexicon: Lexicon, train: Train = None, test: Test = None, dataset: Datasets = None) -> Answer:
    """Score `predict` beside chaining and popularity, on held-out words.

    Columns: `level` (concept, main category or new main category), `model`; `mrr` (mean reciprocal rank), `mrr_low`,
    `mrr_high`; `hits` (in the top 100), `hits_low`, `hits_high`; `coverage` (the share of targets that are
    candidates); `words`.
    """
    return lexicon.evaluate_predict(train=train, test=test, dataset=dataset)
