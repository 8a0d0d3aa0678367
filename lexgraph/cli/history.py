"""Commands on dated senses: how they arose, their concepts, and where a word might go next."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexgraph.analysis.prediction import EvaluationTable
from lexgraph.cli.application import ASK, command, evaluate, with_plot
from lexgraph.cli.options import Datasets, Plot, Pos, ProtocolOption, Word, Words
from lexgraph.errors import LexgraphError
from lexgraph.model.choices import Model

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


Alive = Annotated[int | None, typer.Option(metavar="YEAR", help="Only the senses living in this year; -500 is 500 BC.")]
Train = Annotated[str | None, typer.Option(metavar="DATASET", help="Fit to this dataset, not the default.")]
Test = Annotated[
    str | None, typer.Option(metavar="DATASET", help="Test on this dataset. By default, five folds of words are used.")
]


@command(panel=ASK)
def senses(lexicon: "Lexicon", word: Word, alive: Alive = None, pos: Pos = None, dataset: Datasets = None) -> "Answer":
    """List a word's senses, oldest first.

    Columns: `sense`, `code`, `pos`, `date` (as written), `first`, `last` (empty while current), `form`, `row` (among
    the word's rows in its file), `gap` (alive in the year of `--alive`, but not attested in it).
    """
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
        Literal["both", "map", "timeline"], typer.Option(case_sensitive=False, help="The panels that `--plot` draws.")
    ] = "both",
    dataset: Datasets = None,
) -> "Answer":
    """Show how a word's senses arose, each from the nearest living one.

    The path's cost, the minimum spanning tree's and the five models' scores follow.

    Columns: `sense`, `code`, `first`, `parent` (empty in the word's first year), `distance`, `pos`, `date`, `last`,
    `form`, `row`, `parent_code`, `parent_row`.
    """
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
    """Score the five models of sense emergence against words' recorded histories.

    Columns: `word`; the log likelihood ratios of `exemplar`, `prototype`, `progenitor`, `local` and `chaining`;
    `senses`; `evidence` (false if there are too few senses, when all scores are 0).
    """
    return lexicon.models(words or [], all=all, protocol=protocol, pos=pos, dataset=dataset)


@command(panel=ASK)
def words(
    lexicon: "Lexicon",
    concept: Annotated[str, typer.Argument(help='A code, such as 02.02 or "02.02|01 n", or a heading.')],
    alive: Alive = None,
    under: Annotated[bool, typer.Option(help="Include the concepts under it.")] = True,
    pos: Pos = None,
    growth: Annotated[bool, typer.Option("--growth", help="Give only the counts by century.")] = False,
    dataset: Datasets = None,
) -> "Answer":
    """List the words that expressed a concept, and show how their number grew.

    Columns, with a row for each sense, oldest first: `word`, `sense`, `code`, `pos`, `date`, `first`, `last`, `form`,
    `gap`.

    Columns with `--growth`: `period`; `gained` and `lost` (senses first and last attested in it); `senses` and
    `words` (alive at any time in it); `newcomers` (words new to the concept).
    """
    return lexicon.words(concept, alive=alive, under=under, pos=pos, growth=growth, dataset=dataset)


@command(panel=ASK)
def concepts(
    lexicon: "Lexicon",
    text: Annotated[list[str], typer.Argument(help="Words or parts of words, in any order and letter case.")],
    dataset: Datasets = None,
) -> "Answer":
    """Search the concepts by heading.

    Columns: `code`, `heading` (from the main category's down), `words` (of this very concept, at any date).
    """
    return lexicon.concepts(" ".join(text), dataset=dataset)


@command(panel=ASK)
def predict(
    lexicon: "Lexicon",
    word: Word,
    year: Annotated[int, typer.Option(help="Use the word's senses up to and including this year.")],
    top: Annotated[int, typer.Option(help="How many concepts to list.")] = 20,
    dataset: Datasets = None,
) -> "Answer":
    """Rank the concepts that a word might reach next, and mark those that it did.

    Columns: `rank`, `code`, `concept`; `probability` (of being next, among the candidates); `extends` and
    `extends_code` (the nearest sense in use); `reason` (the strongest feature of each of the two groups that raise it
    most); `like` (up to three similar words that have it); `reached` (the year in which the word did).
    """
    return lexicon.predict(word, year=year, top=top, dataset=dataset)


@command(evaluate, "senses")
def evaluate_senses(
    lexicon: "Lexicon",
    train: Train = None,
    test: Test = None,
    show: Annotated[
        EvaluationTable,
        typer.Option(case_sensitive=False, help="The table to print. CSV and JSON hold that one alone."),
    ] = "models",
    dataset: Datasets = None,
) -> "Answer":
    """Score a fitted model of sense emergence beside two baselines and the paper's five, on held-out words.

    Columns: `model`, `mean_llr`, `low` and `high` (its 95% interval), `words`, `per_sense`, `temperature` (the
    geometric mean over the folds). Words that carry no evidence are counted and left out.

    With `--show groups`: `group`, `mean_llr`, `adds`, `low`, `high`. With `--show coefficients`, which are fitted to
    all the training words: `group`, `feature`, `per`, `coefficient`, `odds`.
    """
    return lexicon.evaluate_senses(train=train, test=test, show=show, dataset=dataset)


@command(evaluate, "predict")
def evaluate_predict(lexicon: "Lexicon", train: Train = None, test: Test = None, dataset: Datasets = None) -> "Answer":
    """Score `predict` beside chaining and popularity, on held-out words.

    Columns: `level`, `model`; `mrr` (mean reciprocal rank), `mrr_low`, `mrr_high`; `hits` (in the top 100),
    `hits_low`, `hits_high`; `coverage` (the share of targets that are candidates); `words`.
    """
    return lexicon.evaluate_predict(train=train, test=test, dataset=dataset)
