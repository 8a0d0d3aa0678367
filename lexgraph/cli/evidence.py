"""Commands that show a corpus's own sentences."""

from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import ASK, command
from lexgraph.cli.options import Datasets, Decades, Word

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


def _first_page_of_a_table(context: typer.Context, page: int | None) -> int | None:
    # Options that were given are read before those that were not, so any --format is known by now.
    return 1 if page is None and context.params.get("format", "table") == "table" else page


@command(panel=ASK)
def concordance(
    lexicon: Lexicon,
    word: Word,
    decade: Decades = None,
    near: Annotated[
        str | None, typer.Option(metavar="WORD", help="Only uses with this word within five words in the sentence.")
    ] = None,
    typical: Annotated[
        bool, typer.Option("--typical", help="Only the sentences that best show each period's meaning.")
    ] = False,
    page: Annotated[
        int | None,
        typer.Option(
            min=1,
            callback=_first_page_of_a_table,
            help="This page of 25 uses. By default a table has the first, and CSV and JSON have every use.",
        ),
    ] = None,
    dataset: Datasets = None,
) -> Answer:
    """Show every use of a word or phrase in a corpus, with its context, in order of time.

    Columns: `year`, `text` (its title), `left`, `word`, `right`.
    """
    chosen = ",".join(decade or []) or None
    return lexicon.concordance(word, chosen, near=near, typical=typical, page=page, dataset=dataset)


@command(panel=ASK)
def collocates(
    lexicon: Lexicon,
    word: Word,
    decade: Decades = None,
    k: Annotated[int, typer.Option("-k", "--k", help="The number of collocates in each period.")] = 10,
    all: Annotated[bool, typer.Option("--all", help="Keep names, the commonest words and the word itself.")] = False,
    dataset: Datasets = None,
) -> Answer:
    """Rank the words that occur near a word in a corpus by logDice, with periods side by side.

    Columns: `decade`, `word`, `count` (the uses that have it within five words in the sentence), `log_dice`.
    """
    return lexicon.collocates(word, ",".join(decade or []) or None, k=k, all=all, dataset=dataset)
