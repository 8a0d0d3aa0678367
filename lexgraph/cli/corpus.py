"""Commands on a user's own corpus: loading it, and checking the change that it shows."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import STUDY, command, evaluate, load
from lexgraph.cli.options import (
    Cite,
    Datasets,
    Encoding,
    End,
    Force,
    Name,
    RateK,
    RouteOption,
    Seed,
    Source,
    Start,
    Top,
    Words,
)
from lexgraph.model.choices import CORPUS_TOP, ChangeMeasure, ScoredMeasure, TrainingSettings

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


By = Annotated[
    ChangeMeasure | None,
    typer.Option(
        case_sensitive=False,
        help="Measure by turnover of neighbours, which `-k` implies, or by cosine distance.",
    ),
]


@command(load, "corpus", asks=False)
def load_corpus(
    lexicon: Lexicon,
    path: Source,
    periods: Annotated[
        str | None,
        typer.Option(
            metavar="YEARS",
            help="The periods, as `1770-1839,1890-1929`; by default decades, pooled where they have too little text.",
        ),
    ] = None,
    span: Annotated[
        int | None, typer.Option(metavar="YEARS", help="Make every period this long, in place of `--periods`.")
    ] = None,
    metadata: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table that gives each file's year and title.")
    ] = None,
    name: Name = None,
    cite: Cite = None,
    encoding: Encoding = "utf-8",
    window: Annotated[
        int | None,
        typer.Option(
            help="Words of context on each side, in the sentence; by default 4, or 10 under ten million words."
        ),
    ] = None,
    dimensions: Annotated[
        int | None,
        typer.Option(help="The length of a vector, up to 1,000; by default 100, or 50 under ten million words."),
    ] = None,
    min_count: Annotated[
        int, typer.Option(help="A word with fewer occurrences is absent from that period.")
    ] = TrainingSettings.min_count,
    vocabulary: Annotated[
        int, typer.Option(help="The most words to keep in a period, commonest first; up to 200,000.")
    ] = TrainingSettings.vocabulary,
    seed: Seed = TrainingSettings.seed,
    keep_names: Annotated[
        bool, typer.Option("--keep-names", help="Give names vectors too, so that they can be neighbours and be ranked.")
    ] = False,
    by_line: Annotated[
        bool, typer.Option("--by-line", help="Each line is a sentence, whatever its punctuation.")
    ] = False,
    control: Annotated[
        bool, typer.Option(help="Test each word's change by shuffling the texts. Without that there is no p or q.")
    ] = True,
    top: Top = CORPUS_TOP,
    force: Force = False,
    route: RouteOption = "auto",
) -> Answer:
    """Load your own dated texts: a folder, zip or gzip of text, TEI or JSON Lines, or a table of year and text.

    It trains vectors for each period, tests every word's change, and stores the texts. Prints the dataset as
    `datasets` does, with the training settings in its `source`, and the size of each period.
    """
    return lexicon.load_corpus(
        path, periods=periods, span=span, metadata=metadata, name=name, cite=cite, encoding=encoding, window=window,
        dimensions=dimensions, min_count=min_count, vocabulary=vocabulary, seed=seed, keep_names=keep_names,
        by_line=by_line, control=control, top=top, force=force, route=route,
    )  # fmt: skip


@command(panel=STUDY)
def control(
    lexicon: Lexicon,
    words: Words = None,
    start: Start = None,
    end: End = None,
    k: RateK = None,
    by: By = None,
    dataset: Datasets = None,
) -> Answer:
    """Compare a corpus's change with its change when the dates are shuffled, to see how much is noise.

    The measure is by default cosine distance. With no word, the lexicon is ranked by `excess`. `--by neighbours`
    rests on a single shuffle.

    Columns: `word`, `real`, `shuffled`, `excess` (their difference),
    `frequency` (in the first period).

    A summary follows: `words`, `mean_real`, `mean_shuffled`, `noise_share` (the second over the first), and
    Spearman's correlations `real_with_frequency`, `shuffled_with_frequency` and `excess_with_frequency`.
    """
    return lexicon.control(*words or [], start=start, end=end, k=k, by=by, dataset=dataset)


@command(evaluate, "change")
def evaluate_change(
    lexicon: Lexicon,
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="A list of words and their graded change.")],
    column: Annotated[
        str | None, typer.Option(help="The name or number of the scores' column, if there are several.")
    ] = None,
    encoding: Encoding = "utf-8",
    start: Start = None,
    end: End = None,
    k: RateK = None,
    by: Annotated[
        ScoredMeasure | None,
        typer.Option(
            case_sensitive=False,
            help="Measure by the score of `change`, by turnover of neighbours, which `-k` implies, or by cosine.",
        ),
    ] = None,
    dataset: Datasets = None,
) -> Answer:
    """Correlate measured change with a graded list, as in SemEval-2020 Task 1.

    The measure is by default the `score` of `lexgraph change` for a corpus, and its `rate` for other vectors.

    Columns: `spearman`, `p` (two-sided; exact up to nine words, then by the t approximation), `words`, `left_out`,
    `by`, `k`, `from`, `to`. Each word's grade and change follow.
    """
    return lexicon.evaluate_change(
        gold, column=column, encoding=encoding, start=start, end=end, k=k, by=by, dataset=dataset
    )
