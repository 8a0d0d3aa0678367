"""Checks vectors from any format, and builds a decade's `Space` from them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import clean_word, first_few
from lexgraph.model.spaces import Floats, Space
from lexgraph.model.text import counted

MOST_WORDS = 1_000_000
MOST_DIMENSIONS = 4_096
MOST_NUMBERS = 300_000_000
MOST_PERIODS = 300
# A file is refused if it has more unusable rows than both of these.
_BAD_ROWS_ALLOWED = 20
_BAD_SHARE_ALLOWED = 0.05


class RawVectors(NamedTuple):
    """A file's vectors, with the undecoded word and the row number of each."""

    file: str | Path
    vectors: Floats
    spellings: Sequence[bytes]
    rows: Sequence[int]
    bad_rows: dict[int, str]
    """Why each row that cannot be used is left out. `build_space` adds to it."""
    encoding: str | None = None
    """None for a pickle, whose words are UTF-8 whatever the user names."""


def check_shape(file: str | Path, shape: tuple[int, ...]) -> None:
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


def build_space(raw: RawVectors, decade: int, report: Callable[[str], None], words_file: str = "") -> Space:
    """Sort the usable words, and scale their vectors to length 1. An all-zero vector means an absent word.

    The rows that are left out go to `report`. `words_file` names the file of the words, if that is another.
    """
    lengths = np.sqrt(np.einsum("ij,ij->i", raw.vectors, raw.vectors, dtype=np.float64))
    for place in np.flatnonzero(~np.isfinite(lengths)).tolist():
        word = raw.spellings[place][:40].decode(raw.encoding or "utf-8", "replace")
        raise InputError(raw.file, f'the vector of "{word}" holds NaN or infinity', raw.rows[place])
    places = _usable_words(raw, np.flatnonzero(lengths).tolist())
    if bad := sorted(raw.bad_rows.items()):
        file, total = Path(words_file or raw.file), len(bad) + len(places)
        if not places or len(bad) > max(_BAD_ROWS_ALLOWED, _BAD_SHARE_ALLOWED * total):
            row, cause = bad[0]
            raise InputError(file, f"{cause}. In all, {len(bad):,} of its {total:,} rows cannot be used.", row)
        named = first_few([f"row {row}: {cause}" for row, cause in bad])
        report(f"Left out {counted(len(bad), 'row')} of {total:,} in {file.name}: {named}.")
    if not places:
        raise InputError(raw.file, "every vector is zero, so no word is present")
    words = sorted(places)
    order = [places[word] for word in words]
    unit = np.empty((len(order), raw.vectors.shape[1]), np.float32)
    np.divide(raw.vectors[order], lengths[order, None], out=unit, casting="same_kind")
    return Space(decade, words, unit)


def _usable_words(raw: RawVectors, present: list[int]) -> dict[str, int]:
    """Each word and its vector's index. Of two rows for one word, the exact spelling is kept, or else the first."""
    encoding, hint = (raw.encoding, " (see --encoding)") if raw.encoding else ("utf-8", "")
    places: dict[str, int] = {}
    for place in present:
        spelling = raw.spellings[place]
        try:
            word = clean_word(spelling.decode(encoding))
        except UnicodeError:
            raw.bad_rows[raw.rows[place]] = f"the word {repr(spelling[:40])[1:]} is not {encoding.upper()}{hint}"
        except ValueError as error:
            raw.bad_rows[raw.rows[place]] = str(error)
        else:
            if (kept := places.setdefault(word, place)) == place:
                continue
            dropped = place
            if spelling.decode(encoding) == word != raw.spellings[kept].decode(encoding):
                places[word], kept, dropped = place, place, kept
            cause = f'"{word[:40]}" has two vectors, and that of row {raw.rows[kept]} is kept'
            raw.bad_rows[raw.rows[dropped]] = cause
    return places
