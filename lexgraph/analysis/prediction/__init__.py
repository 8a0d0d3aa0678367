"""lexgraph's own models of sense emergence, fitted to the user's thesaurus (docs/prediction.md).

holdout         splits words into training and test sets, and strips clues to dates
concepts        describes concepts as arrays
sense_table     holds a thesaurus as arrays, and leaves out tested words
features        describes candidate senses as numbers
period_counts   adds when other words gained senses like them
concept_counts  adds which other words have them
logit           fits a conditional logit to those numbers
emergence       models which of a word's remaining senses comes next (`evaluate senses`)
forecast        models which of all other words' concepts a word reaches next
calibration     fits the step from concepts' weights to main categories' probabilities
ranking         lists the likeliest concepts or main categories (`predict`)
evaluation      scores both models on held-out words

The CLI imports this file at start-up, so it must not import numpy.
"""

from typing import Literal, NamedTuple, get_args

FIT_VERSION = 2
"""The version of the features and the fitting. Raise it when they change, so that stored fits are made again."""

EvaluationTable = Literal["models", "groups", "coefficients"]
TABLES: tuple[EvaluationTable, ...] = get_args(EvaluationTable)

Level = Literal["category", "concept"]
"""What `predict` ranks: main categories that are new to the word, or concepts that are."""
PREDICT_LEVELS: tuple[Level, ...] = get_args(Level)


class Feature(NamedTuple):
    """One predictor, named so that a linguist can read its coefficient."""

    group: str
    name: str
    """What it says of a candidate sense."""
    per: str = "yes against no"
    """The unit that its coefficient is for."""


class Fit(NamedTuple):
    """A fitted model. A candidate's weight is exp(Σ coefficient × feature)."""

    coefficients: dict[Feature, float]
    ridge: float
    words: int
    """How many words it was fitted to."""
    power: float = 1.0
    """In a forecast, a main category's weight is the sum of its concepts' weights, raised to this."""
