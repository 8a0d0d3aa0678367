"""Word vectors of one period, and the types of the arrays that analyses exchange."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Space:
    """The words present in a decade, in alphabetical order, each with a unit vector."""

    decade: int
    words: Sequence[str]
    vectors: NDArray[np.float32]
    tags: Mapping[str, str] = field(default_factory=dict)
    frequencies: Mapping[str, float] = field(default_factory=dict)
    """Relative frequencies. A word whose frequency is unknown has no entry."""
    tests: Mapping[str, Floats] = field(default_factory=dict)
    """For a corpus, each field of `ShuffleTest`: words × earlier periods, with UNKNOWN where there is no value."""
    shuffled: NDArray[np.float32] | None = None
    """For a corpus, the same words' vectors after one shuffle of the texts' dates."""

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def tagged(self, tags: Sequence[str]) -> NDArray[np.intp] | None:
        """The rows of the words that have one of the tags. No tags at all is None, which stands for every row."""
        return np.flatnonzero([self.tags.get(word) in tags for word in self.words]) if tags else None
