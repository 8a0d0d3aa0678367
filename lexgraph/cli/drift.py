"""Commands that join senses to vectors: which senses a word's usage leans toward."""

from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import ASK, command, evaluate, with_plot
from lexgraph.cli.options import (
    Datasets,
    Plot,
    Pos,
    Seed,
    Word,
)

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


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
