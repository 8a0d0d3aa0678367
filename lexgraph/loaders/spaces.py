"""The checks that vectors pass, from whichever format, to become a decade's space."""

from collections import Counter
from collections.abc import Sequence
from os import PathLike

import numpy as np

from lexgraph.analysis.arrays import Floats
from lexgraph.errors import InputError
from lexgraph.loaders.words import clean_word
from lexgraph.model.spaces import Space

MOST_WORDS = 1_000_000
MOST_DIMENSIONS = 4_096
MOST_NUMBERS = 300_000_000
MOST_PERIODS = 300


def check_shape(file: str | PathLike[str], shape: tuple[int, ...]) -> None:
    """Refuse an array by what its header declares, before any of it is read."""
    if len(shape) != 2 or min(shape) < 1:
        raise InputError(file, f"has the shape {shape}; it must be words × dimensions")
    words, dimensions = shape
    if words > MOST_WORDS or dimensions > MOST_DIMENSIONS or words * dimensions > MOST_NUMBERS:
        raise InputError(
            file,
            f"has {words:,} words × {dimensions:,} dimensions. The limits for a period are {MOST_WORDS:,} words, "
            f"{MOST_DIMENSIONS:,} dimensions and {MOST_NUMBERS:,} numbers.",
        )


def checked_space(file: str | PathLike[str], decade: int, words: Sequence[str], vectors: Floats) -> Space:
    """Keep the words that are present (an all-zero vector means absent), sorted, with unit vectors."""
    if len(words) != len(vectors):
        raise InputError(file, f"has {len(vectors):,} vectors, but its vocabulary has {len(words):,} words")
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64))
    for row in np.flatnonzero(~np.isfinite(lengths)).tolist():
        raise InputError(file, f'the vector of "{words[row]}" holds NaN or infinity', row + 1)
    present = []
    for row in np.flatnonzero(lengths).tolist():
        try:
            present.append((clean_word(words[row]), row))
        except ValueError as error:
            raise InputError(file, str(error), row + 1) from None
    if not present:
        raise InputError(file, "every vector is zero, so no word is present")
    present.sort()
    names, rows = [word for word, _ in present], [row for _, row in present]
    if len(set(names)) < len(names):
        twice = Counter(names).most_common(1)[0][0]
        raise InputError(file, f'"{twice}" has two vectors', rows[names.index(twice) + 1] + 1)
    unit = np.empty((len(rows), vectors.shape[1]), np.float32)
    np.divide(vectors[rows], lengths[rows, None], out=unit, casting="same_kind")
    return Space(decade, names, unit)
