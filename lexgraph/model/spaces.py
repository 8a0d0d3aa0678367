"""Word vectors of one period, and the types of the arrays that analyses exchange."""

from base64 import b64decode, b64encode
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


def pack_directions(vectors: Floats) -> list[str]:
    """Each vector in base 64, with a signed byte for each dimension, which is far quicker to store than a list."""
    scaled = vectors * (np.iinfo(np.int8).max / np.abs(vectors).max(axis=1, keepdims=True))
    return [b64encode(row).decode() for row in np.ascontiguousarray(scaled.round(), np.int8)]


def unpack_directions(packed: Sequence[str]) -> Floats:
    """The unit vectors that were packed.

    >>> unpack_directions(pack_directions(np.array([[0.0, -3.0]]))).tolist()
    [[0.0, -1.0]]
    """
    vectors = np.array([np.frombuffer(b64decode(text), np.int8) for text in packed], np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
