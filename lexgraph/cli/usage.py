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
    RateK,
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


By = Annotated[
    ChangeMeasure | None,
    typer.Option(
        case_sensitive=False,
        help="Measure by turnover of neighbours, which `-k` implies, or by cosine distance after alignment.",
    ),
]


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
    """List a word's nearest neighbours in a decade, or in several side by side.

    Columns: `rank`, `word`, `cosine`, `decade`, `pos`, `frequency`. `--plot` draws the word's path among them.
    """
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
    k: RateK = None,
    pos: Pos = None,
    series: Annotated[bool, typer.Option("--series", help="Compare each decade with the one before.")] = False,
    plot: Plot = None,
    dataset: Datasets = None,
) -> "Answer":
    """Measure how far words' neighbours changed. With no word, rank the whole lexicon.

    Columns: `word`, `rate` (Jaccard distance), `gained` and `lost` (nearest first), `percentile` (among words of like
    frequency), `coverage`, `frequency_from`, `frequency_to`, `from`, `to`. `--series` adds `cumulative`, the rate
    since the word's first decade.

    The ranking takes k up to 1,000. `--plot` needs `--series`, and draws up to 24 words.
    """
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
        Literal["vectors", "senses"] | None,
        typer.Option(
            case_sensitive=False, help="What to compare; by default vectors, unless only senses are loaded or chosen."
        ),
    ] = None,
    pos: Pos = None,
    protocol: ProtocolOption = "paper",
    plot: Plot = None,
    dataset: Datasets = None,
) -> "Answer":
    """Compare two words, by their vectors in each decade or by their closest senses.

    Columns by vectors: `decade`, `cosine`, `frequency_1`, `frequency_2`. By senses, where `--pos` and `--protocol`
    apply: `similarity`, `sense_1`, `code_1`, `sense_2`, `code_2`.
    """
    found = lexicon.similarity(first, second, by=by, pos=pos, protocol=protocol, dataset=dataset)
    return with_plot(found, plot, "--plot draws the vectors' cosine over time. Senses give one number, with no figure.")


@command(panel=ASK)
def drift(lexicon: "Lexicon", word: Word, pos: Pos = None, plot: Plot = None, dataset: Datasets = None) -> "Answer":
    """Show which of its senses a word's usage leans toward in each decade.

    Columns, for each group of senses: `decade`; `sense` and `code` (the earliest); `share` (a decade's sum to 1);
    `senses` (how many); `date`, `first`, `last`, `alive`; `evidence` (the summed weight of its anchors that have a
    vector); `thin` (evidence under 2); `anchors` (the five nearest).

    The terminal and the figure show the eight groups with the highest shares, and mark thin ones by `?` or a hollow
    point.
    """
    return with_plot(lexicon.drift(word, pos=pos, dataset=dataset), plot)


@command(evaluate, "drift")
def evaluate_drift(
    lexicon: "Lexicon",
    sample: Annotated[int, typer.Option(help="Check at most this many words, drawn at random.")] = 500,
    seed: Seed = 0,
    dataset: Datasets = None,
) -> "Answer":
    """Test whether senses' shares rise once attested, and whether words that gain senses change faster.

    Columns: `check`, `null` (the value of no effect), `effect`, `low` and `high` (its 95% interval), `p`, `words`,
    `cases`.
    """
    return lexicon.evaluate_drift(sample=sample, seed=seed, dataset=dataset)


@command(panel=STUDY)
def control(
    lexicon: "Lexicon",
    words: Words = None,
    start: Start = None,
    end: End = None,
    k: RateK = None,
    by: By = None,
    dataset: Datasets = None,
) -> "Answer":
    """Compare a corpus's change with its change when the dates are shuffled, to see how much is noise.

    The measure is by default cosine distance. With no word, the lexicon is ranked by `excess`. `--dataset` names the
    corpus, not its control.

    Columns: `word`, `real`, `shuffled` (empty if the control lacks the word), `excess` (their difference),
    `frequency` (in the first decade).

    A summary follows: `words`, `mean_real`, `mean_shuffled`, `noise_share` (the second over the first), and
    Spearman's correlations `real_with_frequency`, `shuffled_with_frequency` and `excess_with_frequency`.
    """
    return lexicon.control(*words or [], start=start, end=end, k=k, by=by, dataset=dataset)


@command(evaluate, "change")
def evaluate_change(
    lexicon: "Lexicon",
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="A list of words and their graded change.")],
    column: Annotated[
        str | None, typer.Option(help="The name or number of the scores' column, if there are several.")
    ] = None,
    encoding: Encoding = "utf-8",
    start: Start = None,
    end: End = None,
    k: RateK = None,
    by: By = None,
    dataset: Datasets = None,
) -> "Answer":
    """Correlate measured change with a graded list, as in SemEval-2020 Task 1.

    The measure is by default the turnover of neighbours, as in `lexgraph change`.

    Columns: `spearman`, `p` (two-sided; exact up to nine words, then by the t approximation), `words`, `left_out`,
    `by`, `k`, `from`, `to`. Each word's grade and change follow.
    """
    return lexicon.evaluate_change(
        gold, column=column, encoding=encoding, start=start, end=end, k=k, by=by, dataset=dataset
    )
