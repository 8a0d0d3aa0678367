"""Measures of a category's words (Xu, Stellar & Xu 2021), and a test of their correlation against random categories.

The paper's test, Pearson's p, treats the words as independent and expects r = 0. But neighbouring words share
neighbours, and in most clusters the central words change less, whether or not the cluster is a real category.
How much less depends on the cluster's size and on its cohesion in each decade, so the random categories match these.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexgraph.analysis.change import rate_of_change
from lexgraph.analysis.knn import nearest
from lexgraph.analysis.regression import InsufficientDataError
from lexgraph.errors import LexgraphError
from lexgraph.model.spaces import Floats, Ints, Space

Neighbours = dict[str, list[str]]
Lookup = Callable[[str], list[str]]

RANDOM_CATEGORIES = 199
"""How many random categories are kept. The least two-tailed p is then .01."""
OTHERS_PER_MEMBER = 5
"""With fewer words to draw on than this, the random categories would be much the same one."""

_CENTRES_PER_VIEW = 400
_CLUSTERS_PER_CENTRE = 4


def subspace(space: Space, words: Iterable[str]) -> Space:
    """Restrict a space to the given words. Those that it lacks are ignored."""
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
    """Find the k nearest neighbours of each word in the space. With `tags`, only words so tagged are neighbours."""
    present, among = [word for word in words if word in space.index], space.tagged(tags)
    if not present or (among is not None and not len(among)):
        return {}
    rows, _ = nearest(space.vectors, k, np.array([space.index[word] for word in present]), among)
    found = ([space.words[row] for row in listed if row >= 0] for listed in rows.tolist())
    return {word: listed for word, listed in zip(present, found, strict=True) if listed}


def rates(before: Neighbours, after: Neighbours, k: int) -> dict[str, float]:
    """Compute the rate of change, over k neighbours, of each word that has neighbours in both decades."""
    return {word: rate_of_change(before[word][:k], after[word][:k]) for word in before if word in after}


def bounded_rates(first: Space, last: Space, words: Collection[str], k: int) -> dict[str, float]:
    """Compute rates of change when only the words themselves can be neighbours."""
    before, after = (neighbours(subspace(space, words), words, k) for space in (first, last))
    return rates(before, after, k)


def principal_components(points: Floats) -> tuple[Floats, Floats]:
    """Project points on their first two principal components."""
    points = points - points.mean(axis=0)
    axes = np.linalg.svd(points, full_matrices=False)[2]
    if len(axes) < 2:
        raise LexgraphError("Vectors of one dimension have no second principal component.")
    return points @ axes[0], points @ axes[1]


class TreePosition(NamedTuple):
    """A word's place in WordNet's hierarchy, counting only the listed words."""

    depth: int
    parent: str | None
    """The listed word above it. None directly under the root."""


def hierarchy(words: Iterable[str], root: str, senses: Lookup, hypernyms: Lookup) -> dict[str, TreePosition]:
    """Place each word by its first sense under the root synset, whose depth is 1.

    Its parent is the nearest ancestor that is another listed word's sense. Of words that share a sense, the
    first listed stands as the parent. A word with no sense under the root has no place.
    """

    @cache
    def ancestors(synset: str) -> list[str]:
        found = [synset]
        for below in found:
            found += [above for above in hypernyms(below) if above not in found]
        return found[1:]

    chosen = {}
    for word in words:
        if sense := next((s for s in senses(word) if s == root or root in ancestors(s)), None):
            chosen[word] = sense
    named = {sense: word for word, sense in reversed(chosen.items())}
    positions = {root: TreePosition(1, None)}
    # A synset has more ancestors than any of its ancestors has, so parents come first.
    for sense in sorted(named.keys() - {root}, key=lambda synset: len(ancestors(synset))):
        above = next(synset for synset in ancestors(sense) if synset in positions)
        positions[sense] = TreePosition(positions[above].depth + 1, None if above == root else named[above])
    return {word: positions[sense] for word, sense in chosen.items()}


@dataclass(frozen=True)
class RandomCategories:
    words: list[list[str]]
    correlations: Floats
    """Each one's r between typicality and rate of change."""
    cohesions: Floats
    """Categories × decades: the mean cosine between a category's words in the first and in the last."""
    real_cohesions: Floats
    """The real category's two cohesions, which these were chosen to match."""

    def p(self, r: float) -> float:
        """Return the two-tailed p of r: twice the share of the categories, with the real one, that are as extreme."""
        as_far = min((self.correlations <= r).sum(), (self.correlations >= r).sum())
        return min(1.0, float(2 * (as_far + 1) / (len(self.correlations) + 1)))

    def is_beyond_median(self, r: float) -> bool:
        """Whether r is above the categories' median if it is positive, or below it if it is negative."""
        return bool(r * (r - np.median(self.correlations)) > 0)


def random_categories(
    first: Space,
    last: Space,
    members: Sequence[str],
    k: int,
    tags: Sequence[str],
    seed: int,
    ratings: Sequence[float] | None = None,
) -> RandomCategories:
    """Draw clusters of other words with the members' number and cohesion, and compute each cluster's r.

    The members must be present in both decades. Only words with one of the tags, if any, are drawn.
    Typicality is prototypicality, unless the members' `ratings` are given: a cluster's most central word
    then takes the rating of the most central member, and so on down.
    """
    others = sorted(w for w in first.index.keys() & last.index.keys() - set(members) if _has_tag(first, w, tags))
    if len(others) < OTHERS_PER_MEMBER * len(members):
        raise InsufficientDataError(
            f"it needs {OTHERS_PER_MEMBER * len(members):,} other words in both decades, and has {len(others):,}"
        )
    before, after = subspace(first, others).vectors, subspace(last, others).vectors
    clusters = _clusters(before, after, len(members), np.random.default_rng(seed))
    cohesions = np.column_stack([cohesion(before, clusters), cohesion(after, clusters)])
    target = np.concatenate([cohesion(s.vectors, np.array([[s.index[w] for w in members]])) for s in (first, last)])
    kept = np.argsort(((cohesions - target) ** 2).sum(axis=1), kind="stable")[:RANDOM_CATEGORIES]
    drawn = [[others[row] for row in cluster] for cluster in clusters[kept]]

    needed = sorted({word for words in drawn for word in words})
    rate = rates(neighbours(first, needed, k, tags), neighbours(last, needed, k, tags), k)
    by_rank = None if ratings is None else np.asarray(ratings, float)[np.argsort(_prototypicalities(first, members))]
    correlations = []
    for words in drawn:
        typicality = _prototypicalities(first, words)
        if by_rank is not None:
            typicality = by_rank[typicality.argsort().argsort()]
        correlations.append(_r_or_zero(typicality, np.array([rate[word] for word in words])))
    return RandomCategories(drawn, np.array(correlations), cohesions[kept], target)


def cohesion(vectors: Floats, clusters: Ints) -> Floats:
    """The mean cosine between different words of each cluster, which is a row of indices of unit vectors."""
    count, size = clusters.shape
    starts = np.arange(count + 1) * size
    membership = csr_array((np.ones(clusters.size, vectors.dtype), clusters.ravel(), starts), (count, len(vectors)))
    sums = (membership @ vectors).astype(np.float64)
    return ((sums**2).sum(axis=1) - size) / (size * (size - 1))


def _clusters(before: Floats, after: Floats, size: int, random: np.random.Generator) -> Ints:
    """Draw clusters of varied cohesion: each is a sample of a random word's nearest neighbours, few or many.

    Nearness is that of the first decade, of the last, or of both, as a list may be chosen by any of them.
    """
    count, clusters = len(before), []
    for view in (before, after, np.hstack([before, after])):
        centres = random.permutation(count)[:_CENTRES_PER_VIEW]
        for cosines in view[centres] @ view.T:
            nearest_first = np.argsort(-cosines)
            # From `size` words to all, on a log scale that favours few. A fifth are the very nearest.
            spreads = random.uniform(-0.25, 1, _CLUSTERS_PER_CENTRE).clip(0) ** 1.5
            for reach in (size * (count / size) ** spreads).astype(int):
                clusters.append(np.sort(nearest_first[random.choice(reach, size, replace=False)]))
    return np.unique(clusters, axis=0)


def _has_tag(space: Space, word: str, tags: Sequence[str]) -> bool:
    return not tags or space.tags.get(word) in tags


def _prototypicalities(space: Space, words: Sequence[str]) -> Floats:
    found = prototypicality(subspace(space, words))
    return np.array([found[word] for word in words])


def _r_or_zero(x: Floats, y: Floats) -> float:
    """Return Pearson's r, or 0 if either side is constant."""
    if np.ptp(x) == 0 or np.ptp(y) == 0:
        return 0.0
    return float(np.corrcoef(x, y)[0, 1])
