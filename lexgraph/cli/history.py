"""Commands on dated senses: how they arose."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexgraph.cli.application import ASK, command, with_plot
from lexgraph.cli.options import (
    Alive,
    ChainRule,
    Datasets,
    Plot,
    Pos,
    ProtocolOption,
    Until,
    WithOnce,
    WithPhrases,
    Word,
    Words,
)
from lexgraph.errors import LexgraphError
from lexgraph.model.choices import Model

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer

_NAMING = "Give its #, its code, or words from its name."


@command(panel=ASK)
def senses(lexicon: Lexicon, word: Word, alive: Alive = None, pos: Pos = None, dataset: Datasets = None) -> Answer:
    """List a word's senses, oldest first, and then any that have no date.

    Columns: `sense`, `code`, `pos`, `date` (as written), `first`, `last` (empty while current), `form`, `row` (among
    the word's rows in its file), `gap` (alive in the year of `--alive`, but not attested in it). A dictionary adds
    `etymology`, `first_by` (the latest year that a vague date allows), `quoted` (only a quotation dates it) and
    `quotation`.
    """
    return lexicon.senses(word, alive=alive, pos=pos, dataset=dataset)


@command(panel=ASK)
def chain(
    lexicon: Lexicon,
    word: Word,
    by: ChainRule = None,
    model: Annotated[
        Model | None, typer.Option(case_sensitive=False, help="Show the path that this model of the paper predicts.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="SENSE", help=f"Trace only this sense to its root. {_NAMING}")
    ] = None,
    until: Until = None,
    pos: Pos = None,
    phrases: WithPhrases = True,
    once: WithOnce = True,
    plot: Plot = None,
    panels: Annotated[
        Literal["tree", "map", "timeline", "both"],
        typer.Option(case_sensitive=False, help="What `--plot` draws; `both` is the map above the timeline."),
    ] = "tree",
    dataset: Datasets = None,
) -> Answer:
    """Show which earlier sense each of a word's senses extends, and how sure that is.

    A doubtful link is dotted and marked `?`, with its runner-up. The paper's costs and scores follow, on one line.

    Columns: `sense`, `code`, `first`, `parent` (empty for a root), `distance`, `pos`, `date`, `last`, `form`, `row`
    (the # shown), `parent_code`, `parent_row`; `probability` (of this parent or one nearly identical; empty by the
    paper's rule); `tied` (how many other parents would do as well); `alternatives` (up to three runners-up);
    `doubtful`; `chosen` and `note` (for a link of yours); `etymology`; `quotation`.
    """
    if panels != "tree" and not plot:
        raise LexgraphError("--panels chooses what --plot draws. Add --plot FILE.")
    found = lexicon.chain(
        word, by=by, model=model, to=to, until=until, pos=pos, phrases=phrases, once=once, dataset=dataset
    )
    return with_plot(found, plot, panels=panels)


@command(panel=ASK, asks=False)
def link(
    lexicon: Lexicon,
    word: Word = None,  # type: ignore[assignment]
    sense: Annotated[str | None, typer.Argument(help=f"One of its senses. {_NAMING}")] = None,
    parent: Annotated[str | None, typer.Option(metavar="SENSE", help="The sense that it extends.")] = None,
    cut: Annotated[bool, typer.Option("--cut", help="Give it no parent.")] = False,
    reset: Annotated[
        bool, typer.Option("--reset", help="Forget your choice. With no sense, forget those that no longer apply.")
    ] = False,
    note: Annotated[str | None, typer.Option(help="Your reason, which is shown with the link.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an edge that you have edited by Cypher.")] = False,
    dataset: Datasets = None,
) -> Answer:
    """Set or cut a sense's parent yourself, or list the links that you have set. They hold through reloads.

    Columns: `word`, `sense`, `row`, `parent`, `parent_row`, `note`, `applies` (false if a reload has removed a sense).
    """
    return lexicon.link(word, sense, parent=parent, cut=cut, reset=reset, note=note, force=force, dataset=dataset)


@command(panel=ASK)
def models(
    lexicon: Lexicon,
    words: Words = None,
    all: Annotated[bool, typer.Option("--all", help="Score every word.")] = False,
    protocol: ProtocolOption = "paper",
    pos: Pos = None,
    dataset: Datasets = None,
) -> Answer:
    """Score the five models of sense emergence against words' recorded histories.

    Columns: `word`; the log likelihood ratios of `exemplar`, `prototype`, `progenitor`, `local` and `chaining`;
    `senses`; `evidence` (false if there are too few senses, when all scores are 0).
    """
    return lexicon.models(words or [], all=all, protocol=protocol, pos=pos, dataset=dataset)
