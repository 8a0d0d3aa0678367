"""From concepts to words."""

from typing import Annotated

import typer

from lexgraph.cli.application import ASK, Answer, Datasets, Lexicon, Pos, command
from lexgraph.cli.senses import Alive


@command(panel=ASK)
def words(
    lexicon: Lexicon,
    concept: Annotated[str, typer.Argument(help='A code, such as 02.02 or "02.02|01 n", or a heading.')],
    alive: Alive = None,
    under: Annotated[bool, typer.Option(help="Whether all that lies under the concept counts too.")] = True,
    pos: Pos = None,
    growth: Annotated[bool, typer.Option("--growth", help="Give only the counts by century.")] = False,
    dataset: Datasets = None,
) -> Answer:
    """List the words that expressed a concept, and show how the category grew."""
    return lexicon.words(concept, alive=alive, under=under, pos=pos, growth=growth, dataset=dataset)


@command(panel=ASK)
def concepts(
    lexicon: Lexicon,
    text: Annotated[list[str], typer.Argument(help="Words or parts of words, in any order and letter case.")],
    dataset: Datasets = None,
) -> Answer:
    """Search the concepts by heading."""
    return lexicon.concepts(" ".join(text), dataset=dataset)
