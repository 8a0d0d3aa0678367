"""A word's page."""

from pathlib import Path
from typing import Annotated

import typer

from lexgraph.cli.application import ASK, Answer, Datasets, Lexicon, Word, command


@command(panel=ASK)
def report(
    lexicon: Lexicon,
    word: Word,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.html", help="The page to write.")],
    dataset: Datasets = None,
) -> Answer:
    """Write a word's history as one web page that works offline."""
    return lexicon.report(word, output, dataset=dataset)
