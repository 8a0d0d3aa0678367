"""The choices and settings that commands offer."""

from dataclasses import dataclass
from typing import Literal, get_args

from lexgraph.errors import LexgraphError

Model = Literal["exemplar", "prototype", "progenitor", "local", "chaining"]
Protocol = Literal["paper", "released"]
ChangeMeasure = Literal["neighbours", "cosine"]
ScoredMeasure = Literal["score", "neighbours", "cosine"]
Route = Literal["auto", "bolt", "bulk"]
Kind = Literal["senses", "vectors", "categories"]

MODELS: tuple[Model, ...] = get_args(Model)
PROTOCOLS: tuple[Protocol, ...] = get_args(Protocol)
CHANGE_MEASURES: tuple[ChangeMeasure, ...] = get_args(ChangeMeasure)
SCORED_MEASURES: tuple[ScoredMeasure, ...] = get_args(ScoredMeasure)
ROUTES: tuple[Route, ...] = get_args(Route)

STORED_NEIGHBOURS = 100
CORPUS_TOP = 10
"""How many SIMILAR edges leave each usage of a corpus by default. More would take most of the load's time."""

SMALL_CORPUS_SETTINGS = {"window": 10, "dimensions": 50}
"""The defaults for a small corpus: more context from each use, and fewer dimensions to estimate."""


_RANGES = {
    "window": (1, 50),
    "dimensions": (2, 1_000),
    "min_count": (1, 10**9),
    "vocabulary": (2, 200_000),
    "seed": (0, 2**32 - 1),
}


def choose[T: str](what: str, value: str, choices: tuple[T, ...]) -> T:
    """The choice that a caller's string names, in any letter case."""
    for choice in choices:
        if choice.casefold() == str(value).casefold():
            return choice
    raise LexgraphError(f'There is no {what} "{value}". Choose from: {", ".join(choices)}.')


@dataclass(frozen=True)
class TrainingSettings:
    """How word vectors are trained on a corpus."""

    window: int = 4
    """How many words to each side are a word's context."""
    dimensions: int = 100
    min_count: int = 20
    """A word with fewer occurrences in a period is absent from it."""
    vocabulary: int = 50_000
    """The most words that a period keeps, the commonest first."""
    seed: int = 0
    names: bool = False
    """Whether names get vectors too."""

    def __post_init__(self) -> None:
        for setting, (least, most) in _RANGES.items():
            if not least <= (value := getattr(self, setting)) <= most:
                name = setting.replace("_", "-")
                raise LexgraphError(f"--{name} is {value:,}; it must be from {least:,} to {most:,}.")

    def __str__(self) -> str:
        numbers = ", ".join(f"{setting.replace('_', '-')} {getattr(self, setting)}" for setting in _RANGES)
        return f"{numbers}, with names" if self.names else numbers
