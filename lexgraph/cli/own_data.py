"""Commands that load users' own vectors and corpora, and check the change measured in them."""

from pathlib import Path
from typing import Annotated

import typer

from lexgraph.cli.application import (
    STUDY,
    Answer,
    Datasets,
    Encoding,
    End,
    Force,
    Lexicon,
    Name,
    Seed,
    Source,
    Start,
    Words,
    command,
    evaluate,
    load,
)
from lexgraph.cli.datasets import RouteOption, Top
from lexgraph.records.choices import STORED_NEIGHBOURS
from lexgraph.records.training import Measure, Training

Neighbours = Annotated[int | None, typer.Option("-k", "--k", help="Measure by this many neighbours.")]
By = Annotated[
    Measure | None,
    typer.Option(case_sensitive=False, help="Turnover of neighbours, or cosine distance between aligned vectors."),
]


@command(load, "vectors", asks=False)
def load_vectors(
    lexicon: Lexicon,
    path: Source,
    name: Name = None,
    encoding: Encoding = "utf-8",
    top: Top = STORED_NEIGHBOURS,
    force: Force = False,
    route: RouteOption = "auto",
) -> Answer:
    """Your own vectors: a folder of word2vec files, text or binary, named by year."""
    return lexicon.load_vectors(path, name=name, encoding=encoding, top=top, force=force, route=route)


@command(load, "corpus", asks=False)
def load_corpus(
    lexicon: Lexicon,
    path: Source,
    name: Name = None,
    encoding: Encoding = "utf-8",
    window: Annotated[int, typer.Option(help="Words of context to each side.")] = Training.window,
    dimensions: Annotated[int, typer.Option(help="The length of a vector.")] = Training.dimensions,
    min_count: Annotated[int, typer.Option(help="Occurrences that a word needs in a decade.")] = Training.min_count,
    vocabulary: Annotated[int, typer.Option(help="The most words to keep in a decade.")] = Training.vocabulary,
    seed: Seed = Training.seed,
    by_line: Annotated[
        bool, typer.Option("--by-line", help="Each line is a sentence, whatever its punctuation.")
    ] = False,
    control: Annotated[bool, typer.Option(help="Also train and load NAME-shuffled, the control.")] = True,
    top: Top = STORED_NEIGHBOURS,
    force: Force = False,
    route: RouteOption = "auto",
) -> Answer:
    """Your own texts, trained by decade: .txt or TEI files named by year, or a table of year and text."""
    return lexicon.load_corpus(
        path, name=name, window=window, dimensions=dimensions, min_count=min_count, vocabulary=vocabulary,
        encoding=encoding, seed=seed, by_line=by_line, control=control, top=top, force=force, route=route,
    )  # fmt: skip


@command(panel=STUDY)
def control(
    lexicon: Lexicon,
    words: Words = None,
    start: Start = None,
    end: End = None,
    k: Neighbours = None,
    by: By = None,
    dataset: Datasets = None,
) -> Answer:
    """Set a corpus's change beside its change with the dates shuffled, to see how much is noise.

    The measure is by default cosine distance.
    """
    return lexicon.control(*words or [], start=start, end=end, k=k, by=by, dataset=dataset)


@command(evaluate, "change")
def evaluate_change(
    lexicon: Lexicon,
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="A word, a tab and a score on each line.")],
    column: Annotated[str | None, typer.Option(help="The column of the scores, where there are several.")] = None,
    encoding: Encoding = "utf-8",
    start: Start = None,
    end: End = None,
    k: Neighbours = None,
    by: By = None,
    dataset: Datasets = None,
) -> Answer:
    """Correlate measured change with a graded list, as in SemEval-2020 Task 1.

    The measure is by default the turnover of neighbours, as in `lexgraph change`.
    """
    return lexicon.evaluate_change(
        gold, column=column, encoding=encoding, start=start, end=end, k=k, by=by, dataset=dataset
    )
