"""Senses joined to vectors."""

from typing import Annotated

import typer

from lexgraph.cli.application import ASK, Answer, Datasets, Lexicon, Pos, Seed, Word, command, evaluate
from lexgraph.cli.plots import Plot, drawn


@command(panel=ASK)
def drift(lexicon: Lexicon, word: Word, pos: Pos = None, plot: Plot = None, dataset: Datasets = None) -> Answer:
    """Show which of its senses a word's usage leans toward in each decade."""
    return drawn(lexicon.drift(word, pos=pos, dataset=dataset), plot)


@command(evaluate, "drift")
def evaluate_drift(
    lexicon: Lexicon,
    sample: Annotated[int, typer.Option(help="Check at most this many words, drawn at random.")] = 500,
    seed: Seed = 0,
    dataset: Datasets = None,
) -> Answer:
    """Do senses' shares rise once they are attested, and do words that gain senses change faster?"""
    return lexicon.evaluate_drift(sample=sample, seed=seed, dataset=dataset)
