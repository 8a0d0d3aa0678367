"""Orthogonal Procrustes alignment, which makes vectors of separately trained decades comparable."""

from dataclasses import replace

import numpy as np
from scipy.linalg import orthogonal_procrustes

from lexgraph.errors import LexgraphError
from lexgraph.model.spaces import Space


def align(source: Space, target: Space) -> Space:
    """Turn `source` to lie as near to `target` as it can, over the words that both have.

    With A and B the shared words' vectors, the orthogonal R that minimises |AR - B| is UVᵀ, where
    AᵀB = USVᵀ. Every word of `source` is turned by R, so cosines within it do not change.
    """
    spaces = f"The vectors of {source.decade} and {target.decade}"
    if source.vectors.shape[1] != target.vectors.shape[1]:
        sizes = f"{source.vectors.shape[1]} and {target.vectors.shape[1]}"
        raise LexgraphError(f"{spaces} have {sizes} dimensions, so they cannot be aligned.")
    shared = [word for word in source.words if word in target.index]
    if not shared:
        raise LexgraphError(f"{spaces} share no word, so they cannot be aligned.")
    ours, theirs = (space.vectors[[space.index[word] for word in shared]] for space in (source, target))
    rotation, _ = orthogonal_procrustes(ours.astype(np.float64), theirs.astype(np.float64))
    return replace(source, vectors=source.vectors @ rotation.astype(np.float32))


def displacement(earlier: Space, later: Space) -> dict[str, float]:
    """Each shared word's cosine distance from itself, 1 - cos, once the two decades are aligned."""
    turned = align(earlier, later)
    shared = [word for word in turned.words if word in later.index]
    before, after = (space.vectors[[space.index[word] for word in shared]] for space in (turned, later))
    return dict(zip(shared, (1 - np.einsum("ij,ij->i", before, after)).clip(0, 2).tolist(), strict=True))
