"""A category's words in a vector space: how typical each is, and which words lie nearest to it."""

from collections.abc import Iterable, Sequence

import numpy as np

from lexgraph.analysis.change import rate_of_change
from lexgraph.analysis.knn import nearest
from lexgraph.model.spaces import Space

Neighbours = dict[str, list[str]]


def narrowed(space: Space, words: Iterable[str]) -> Space:
    """The space of those of the words that are present."""
    kept = sorted({word for word in words if word in space.index})
    return Space(
        space.decade,
        kept,
        space.vectors[[space.index[word] for word in kept]],
        {word: space.tags[word] for word in kept if word in space.tags},
        {word: space.frequencies[word] for word in kept if word in space.frequencies},
    )


def prototypicality(members: Space) -> dict[str, float]:
    """sqrt(2π) · exp(-|x - μ|²), with μ the members' mean.

    This is the formula on which the coefficients of Xu, Stellar & Xu (2021) rest: the exponent has no ½.
    """
    if not members.words:
        return {}
    vectors = members.vectors.astype(np.float64)
    distances = ((vectors - vectors.mean(axis=0)) ** 2).sum(axis=1)
    return dict(zip(members.words, (np.sqrt(2 * np.pi) * np.exp(-distances)).tolist(), strict=True))


def neighbours(space: Space, words: Iterable[str], k: int, tags: Sequence[str] = ()) -> Neighbours:
    """The k nearest of each word that is present, among the words with one of the tags, or among all."""
    present, among = [word for word in words if word in space.index], space.tagged(tags)
    if not present or (among is not None and not len(among)):
        return {}
    rows, _ = nearest(space.vectors, k, np.array([space.index[word] for word in present]), among)
    found = ([space.words[row] for row in listed if row >= 0] for listed in rows.tolist())
    return {word: listed for word, listed in zip(present, found, strict=True) if listed}


def rates(before: Neighbours, after: Neighbours, k: int) -> dict[str, float]:
    """The rate of change over the k nearest, of each word that has neighbours in both decades."""
    return {word: rate_of_change(before[word][:k], after[word][:k]) for word in before if word in after}
