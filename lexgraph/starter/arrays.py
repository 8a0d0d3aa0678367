"""The starter's vectors on disk: a file of plain numpy arrays for each period."""

from pathlib import Path

import numpy as np

from lexgraph.model.changes import ShuffleTest
from lexgraph.model.spaces import Space

_FOLDER = Path(__file__).with_name("vectors")
_LARGEST_BYTE = 127


def write_space(space: Space) -> None:
    """Vectors are kept in half precision. The shuffled ones, which only give the control its neighbours, in bytes."""
    assert space.shuffled is not None
    scale = _LARGEST_BYTE / np.abs(space.shuffled).max(axis=1, keepdims=True)
    arrays = {
        "words": np.array(space.words),
        "frequencies": np.array([space.frequencies[word] for word in space.words]),
        "vectors": space.vectors.astype(np.float16),
        "shuffled_vectors": (space.shuffled * scale).round().astype(np.int8),
        **space.tests,
    }
    np.savez_compressed(_FOLDER / f"{space.decade}.npz", allow_pickle=False, **arrays)


def read_space(first_year: int) -> Space:
    with np.load(_FOLDER / f"{first_year}.npz") as arrays:
        words = arrays["words"].tolist()
        return Space(
            first_year,
            words,
            _unit(arrays["vectors"]),
            frequencies=dict(zip(words, arrays["frequencies"].tolist(), strict=True)),
            tests={name: arrays[name] for name in ShuffleTest._fields if name in arrays},
            shuffled=_unit(arrays["shuffled_vectors"]),
        )


def _unit(stored: np.ndarray) -> np.ndarray:
    vectors = stored.astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
