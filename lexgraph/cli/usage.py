"""Commands on vectors: how a word's meaning moved, and whether that is real."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexgraph.cli.application import ASK, command, with_plot
from lexgraph.cli.options import (
    Datasets,
    Decades,
    End,
    K,
    Plot,
    Pos,
    ProtocolOption,
    RateK,
    Start,
    Word,
    Words,
)
from lexgraph.errors import LexgraphError
from lexgraph.model.decades import decade_range

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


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
    """List a word's nearest neighbours in a decade, or in several side by side.

    Columns: `rank`, `word`, `cosine`, `decade`, `pos`, `frequency`. `--plot` draws the word's path among them.
    """
    chosen = list(decade or [])
    if start is not None or end is not None:
        chosen.append(decade_range(start, end))
    return with_plot(lexicon.neighbours(word, ",".join(chosen) or None, k=k, pos=pos, dataset=dataset), plot)


@command(panel=ASK)
def change(
    lexicon: Lexicon,
    words: Words = None,
    start: Start = None,
    end: End = None,
    k: RateK = None,
    pos: Pos = None,
    series: Annotated[bool, typer.Option("--series", help="Compare each period with the one before.")] = False,
    plot: Plot = None,
    dataset: Datasets = None,
) -> Answer:
    """Measure how far words changed, whether that is more than noise, and when. With no word, rank the lexicon.

    Columns: `word`, `rate` (Jaccard distance), `gained` and `lost` (nearest first), `percentile` (among words of like
    frequency), `coverage`, `frequency_from`, `frequency_to`, `from`, `to`, `score` (which orders the ranking, with
    significant words first), `turn` (the period of the most decisive move, if any), `p` and `q` (for a corpus, from
    shuffling its texts), `distance` and `noise` (whose difference is the score), `band` (which a corpus's noise exceeds
    one time in twenty). `--series` adds `cumulative`, the rate since the word's first period, `cumulative_distance`,
    `cumulative_noise` and `cumulative_band`.

    For up to ten words of a corpus, a typical sentence from each period follows. `-k` and `--pos` apply to `rate`, not
    to `score`; the ranking takes k up to 1,000. `--plot` needs `--series`, and draws up to 24 words.
    """
    if plot and not (series and words):
        raise LexgraphError("--plot draws words' change period by period. Name one or more, and add --series.")
    found = lexicon.change(*words or [], start=start, end=end, k=k, pos=pos, series=series, dataset=dataset)
    return with_plot(found, plot)


@command(panel=ASK)
def similarity(
    lexicon: Lexicon,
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
) -> Answer:
    """Compare two words, by their vectors in each decade or by their closest senses.

    Columns by vectors: `decade`, `cosine`, `frequency_1`, `frequency_2`. By senses, where `--pos` and `--protocol`
    apply: `similarity`, `sense_1`, `code_1`, `sense_2`, `code_2`.
    """
    found = lexicon.similarity(first, second, by=by, pos=pos, protocol=protocol, dataset=dataset)
    return with_plot(found, plot, "--plot draws the vectors' cosine over time. Senses give one number, with no figure.")
