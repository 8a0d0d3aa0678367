"""Commands on the taxonomy: its concepts, their words, and the flows between them."""

from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import ASK, command
from lexgraph.cli.options import Alive, Datasets, Pos

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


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
