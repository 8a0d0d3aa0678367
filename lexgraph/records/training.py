"""How vectors are trained from a corpus, and how change between them is measured."""

from dataclasses import dataclass
from typing import Literal, get_args

from lexgraph.errors import LexgraphError

Measure = Literal["neighbours", "cosine"]
MEASURES: tuple[Measure, ...] = get_args(Measure)

_RANGES = {
    "window": (1, 50),
    "dimensions": (2, 1_000),
    "min_count": (1, 10**9),
    "vocabulary": (2, 200_000),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Training:
    window: int = 4
    """How many words to each side are a word's context."""
    dimensions: int = 100
    min_count: int = 20
    """A word with fewer occurrences in a decade is absent from it."""
    vocabulary: int = 50_000
    """The most words that a decade keeps, the commonest first."""
    seed: int = 0

    def __post_init__(self) -> None:
        for setting, (least, most) in _RANGES.items():
            if not least <= (value := getattr(self, setting)) <= most:
                name = setting.replace("_", "-")
                raise LexgraphError(f"--{name} is {value:,}; it must be from {least:,} to {most:,}.")

    def __str__(self) -> str:
        return ", ".join(f"{setting.replace('_', '-')} {getattr(self, setting)}" for setting in _RANGES)
