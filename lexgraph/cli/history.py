"""Commands on dated senses: how they arose."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexgraph.cli.application import ASK, command, with_plot
from lexgraph.cli.options import Alive, Datasets, Plot, Pos, ProtocolOption, Word, Words
from lexgraph.errors import LexgraphError
from lexgraph.model.choices import Model

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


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
