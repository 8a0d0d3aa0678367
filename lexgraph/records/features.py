"""What a fitted model is made of, in terms that a linguist can read."""

from typing import Literal, NamedTuple, get_args

METHOD = 1
"""Raise this when a feature or the fitting changes, so that fits kept in graphs are made again."""

Shown = Literal["models", "groups", "coefficients"]
SHOWN: tuple[Shown, ...] = get_args(Shown)

YES = "yes against no"
DOUBLING = "each doubling"


class Feature(NamedTuple):
    group: str
    name: str
    """What it says of a candidate sense."""
    per: str = YES
    """The step in the feature that its coefficient is for."""


class Fit(NamedTuple):
    """A candidate's weight is exp of the sum of its features times their coefficients."""

    coefficients: dict[Feature, float]
    ridge: float
    words: int
    """How many words it was fitted to."""
