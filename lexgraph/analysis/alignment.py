"""Aligning separately trained decades, to measure a word's displacement or draw its path."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from lexgraph.errors import LexgraphError
from lexgraph.model.datasets import Neighbour
from lexgraph.model.spaces import Floats, Space

LANDMARKS = 36
"""How many neighbours are drawn around a word's path."""


class Projection(NamedTuple):
    path: dict[int, tuple[float, float]]
    """The word's place in each decade."""
    landmarks: dict[str, tuple[float, float]]
    variance: float
    """The share of the points' variance that the two components keep."""


def cannot_align(source: Space, target: Space, cause: str = "share no word") -> LexgraphError:
    return LexgraphError(f"The vectors of {source.decade} and {target.decade} {cause}, so they cannot be aligned.")


def cross_product(source: Space, target: Space, words: Sequence[str]) -> Floats:
    """AᵀB, where A and B are some words' vectors in the two spaces."""
    if source.vectors.shape[1] != target.vectors.shape[1]:
        raise cannot_align(source, target, f"have {source.vectors.shape[1]} and {target.vectors.shape[1]} dimensions")
    a, b = (space.vectors[[space.index[word] for word in words]].astype(np.float64) for space in (source, target))
    return a.T @ b


def rotation(product: Floats) -> Floats:
    """The orthogonal R that minimises |AR - B| is UVᵀ, where AᵀB = USVᵀ (Schönemann 1966)."""
    left, _, right = np.linalg.svd(product)
    return np.asarray(left @ right)


def _rotated(space: Space, rotation: Floats) -> Space:
    return replace(space, vectors=space.vectors @ rotation.astype(np.float32))


def align(source: Space, target: Space) -> Space:
    """Rotate `source` to lie as near to `target` as it can, over the words that both have.

    Every word of `source` is rotated alike, so cosines within it do not change.
    """
    if not (shared := [word for word in source.words if word in target.index]):
        raise cannot_align(source, target)
    return _rotated(source, rotation(cross_product(source, target, shared)))


def displacement(earlier: Space, later: Space) -> dict[str, float]:
    """Each shared word's cosine distance from itself, 1 - cos, once the two decades are aligned."""
    aligned = align(earlier, later)
    shared = [word for word in aligned.words if word in later.index]
    before, after = (space.vectors[[space.index[word] for word in shared]] for space in (aligned, later))
    return dict(zip(shared, (1 - np.einsum("ij,ij->i", before, after)).clip(0, 2).tolist(), strict=True))


def choose_landmarks(by_decade: Mapping[int, Sequence[Neighbour]]) -> dict[str, int]:
    """The neighbours to draw, each with the decade in which it is nearest. All decades' first neighbours lead."""
    ranked = (n.word for level in zip_longest(*by_decade.values()) for n in level if n)
    by_cosine = sorted((n.cosine, decade, n.word) for decade, listed in by_decade.items() for n in listed)
    nearest_in = {word: decade for _, decade, word in by_cosine}
    return {word: nearest_in[word] for word in list(dict.fromkeys(ranked))[:LANDMARKS]}


def project(
    word: str, landmarks: Mapping[str, int], spaces: Sequence[Space], rotations: Sequence[Floats]
) -> Projection:
    """The first two principal components of a word's vectors and its landmarks'.

    `rotations` align the other spaces to the last. A landmark stands where it was in the decade given for it.
    """
    aligned = {space.decade: space for space in (*map(_rotated, spaces[:-1], rotations, strict=True), spaces[-1])}
    wanted = [*((word, decade) for decade in aligned), *landmarks.items()]
    points = np.array([aligned[d].vectors[aligned[d].index[name]] for name, d in wanted], np.float64)
    # The word's many near copies would claim an axis to themselves, so together they count as two points.
    weights = np.where(np.arange(len(points)) < len(aligned), min(1, 2 / len(aligned)), 1)
    points -= np.average(points, axis=0, weights=weights)
    _, spread, components = np.linalg.svd(points * np.sqrt(weights)[:, None], full_matrices=False)
    plane = np.zeros((len(points), 2))
    plane[:, : len(spread)] = points @ components[:2].T
    # A component's sign is arbitrary, so time is made to run rightwards and upwards.
    plane *= np.where(plane[len(aligned) - 1] < plane[0], -1, 1)
    places = [(x, y) for x, y in plane.tolist()]
    return Projection(
        dict(zip(aligned, places, strict=False)),
        dict(zip(landmarks, places[len(aligned) :], strict=True)),
        float((spread[:2] ** 2).sum() / ((spread**2).sum() or 1)),
    )
