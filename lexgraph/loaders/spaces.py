"""The checks that vectors pass, from whichever format, to become a decade's space."""

from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import clean_word
from lexgraph.model.spaces import Floats, Space
from lexgraph.model.text import counted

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


_NAMED = 10
# A file with more odd rows than both of these is itself at fault.
_ALWAYS_ALLOWED = 20
_ALLOWED_SHARE = 0.05


def usable_words(spellings: Sequence[bytes], rows: Sequence[int], encoding: str, odd: dict[int, str]) -> dict[str, int]:
    """Each usable word and its place among the spellings. The cause for any other goes under its row in `odd`.

    Of two rows that come to the same word, the one that spells it exactly is kept, or else the first.
    """
    places: dict[str, int] = {}
    for place, spelling in enumerate(spellings):
        try:
            word = clean_word(spelling.decode(encoding))
        except UnicodeError:
            odd[rows[place]] = f"the word {repr(spelling[:40])[1:]} is not {encoding.upper()} (see --encoding)"
            continue
        except ValueError as error:
            odd[rows[place]] = str(error)
            continue
        kept = places.setdefault(word, place)
        if kept != place:
            dropped = place
            if spelling.decode(encoding) == word != spellings[kept].decode(encoding):
                places[word], kept, dropped = place, place, kept
            odd[rows[dropped]] = f'"{word[:40]}" has two vectors, and that of row {rows[kept]} is kept'
    return places


def account_for(file: Path, odd: dict[int, str], usable: int) -> str:
    """The note that counts and names a file's odd rows. Too many raise InputError."""
    total, first = len(odd) + usable, min(odd)
    if not usable or len(odd) > max(_ALWAYS_ALLOWED, _ALLOWED_SHARE * total):
        raise InputError(file, f"{odd[first]}. In all, {len(odd):,} of its {total:,} rows cannot be used.", first)
    named = [f"row {row}: {odd[row]}" for row in sorted(odd)[:_NAMED]]
    if len(odd) > _NAMED:
        named.append(f"and {len(odd) - _NAMED:,} more")
    return f"Left out {counted(len(odd), 'row')} of {total:,} in {file.name}: {'; '.join(named)}."
