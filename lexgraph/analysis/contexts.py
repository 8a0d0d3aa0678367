"""A word's vector in one sample, from the words around it (à la carte embedding, Khodak et al. 2018).

One space is trained on the whole corpus, so every period's vectors lie in it and need no alignment.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse

from lexgraph.analysis.periods import Sample
from lexgraph.analysis.training import embed, ppmi
from lexgraph.analysis.vocabulary import rows_of
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.corpus import END, Corpus
from lexgraph.model.spaces import Floats, Ints

MOST_CONTEXTS = 10_000
"""Only the commonest words are contexts, which bounds the time and memory of training whatever the corpus's size."""

_HALF_WEIGHT_FREQUENCY = 1e-3
_ADJACENT = 12
"""What an adjacent word counts for. Counts are whole numbers, as a sum of small floats stops growing."""
_RIDGE = 1e-4
_SHRINKAGE = 0.4


class Contexts(NamedTuple):
    rows: Ints
    """For each of the corpus's numbers, its row here, or -1."""
    weights: Floats
    vectors: Floats
    """A weighted mean of these, over the contexts of a word, is that word's vector."""
    nearness: Ints
    """What a context counts for at each distance in the window."""


def train_contexts(corpus: Corpus, samples: Sequence[Sample], numbers: Ints, settings: TrainingSettings) -> Contexts:
    """Train a space on the commonest of `numbers`, and fit the linear map from a word's contexts to its vector."""
    numbers = numbers[:MOST_CONTEXTS]
    rows, counts = rows_of(corpus, numbers), corpus.counts[numbers]
    nearness = nearness_within(settings.window)
    pairs = cooccurrences(corpus, samples, rows, nearness)
    vectors = embed(ppmi(pairs), settings.dimensions, settings.seed)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
    # Common words say little about their neighbours (Arora, Liang & Ma 2017).
    weights = (1 / (1 + counts / corpus.counts.sum() / _HALF_WEIGHT_FREQUENCY)).astype(np.float32)
    centred = vectors - np.average(vectors, axis=0, weights=weights * counts).astype(np.float32)
    means = (pairs @ (centred * weights[:, None])) / (pairs @ weights).clip(1e-6)[:, None]
    trusted = means.T * np.log1p(counts)
    normal = trusted @ means
    if corpus.is_small:
        # Its minor dimensions are mostly noise, which the map would otherwise magnify.
        noise = (centred.T * (counts * weights**2)) @ centred
        normal += noise * (_SHRINKAGE * np.trace(normal) / max(np.trace(noise), 1e-12))
    normal += np.eye(len(normal)) * (_RIDGE * np.trace(normal) / len(normal) + 1e-12)
    transform = np.linalg.solve(normal, trusted @ (vectors - vectors.mean(axis=0)))
    return Contexts(rows, weights, (centred @ transform).astype(np.float32), nearness)


def nearness_within(window: int) -> Ints:
    """A context counts in inverse proportion to its distance, as in GloVe.

    >>> nearness_within(4).tolist()
    [12, 6, 4, 3]
    """
    return (_ADJACENT // np.arange(1, window + 1)).clip(1).astype(np.uint32)


def cooccurrences(corpus: Corpus, samples: Sequence[Sample], rows: Ints, nearness: Ints) -> sparse.csr_array:
    """For each two different words, the sum of their nearness wherever they share a sentence."""
    size = rows.max() + 1
    triangle = np.zeros(size * (size - 1) // 2, np.uint32)
    for sample in samples:
        for batch in sample.batches(corpus):
            _count_pairs(batch, rows, nearness, triangle)
    found = np.flatnonzero(triangle)
    starts = np.arange(size + 1) * (np.arange(size + 1) - 1) // 2
    pointers = np.searchsorted(found, starts).astype(np.int32)
    columns = (found - np.repeat(starts[:-1], np.diff(pointers))).astype(np.int32)
    lower = sparse.csr_array((triangle[found].astype(np.float32), columns, pointers), (size, size))
    return lower + lower.T


def styles_of(corpus: Corpus, samples: Sequence[Sample], contexts: Contexts) -> Floats:
    """Each sample's mean context: how its author's style and subject pull every word away from the corpus's."""
    uses = np.zeros((len(samples), len(contexts.weights) + 1))
    for counts, sample in zip(uses, samples, strict=True):
        for batch in sample.batches(corpus):
            np.add.at(counts, contexts.rows[batch], 1.0)
    weights = uses[:, :-1] * contexts.weights
    return (weights @ contexts.vectors / weights.sum(axis=1, keepdims=True).clip(1e-6)).astype(np.float32)


def sample_vectors(
    corpus: Corpus, samples: Sequence[Sample], contexts: Contexts, styles: Floats, numbers: Ints
) -> tuple[Floats, Floats]:
    """The vectors (words × samples × dimensions) and the weights (words × samples) of some words.

    A weight is the fourth root of the amount of context, so that no one book decides. It is 0 if there is none.
    """
    targets = rows_of(corpus, numbers)
    weighted = contexts.vectors * contexts.weights[:, None]
    vectors = np.zeros((len(numbers), len(samples), weighted.shape[1]), np.float32)
    weights = np.zeros((len(numbers), len(samples)), np.float32)
    for column, sample in enumerate(samples):
        sums, totals = np.zeros((len(numbers), weighted.shape[1]), np.float32), np.zeros(len(numbers))
        for batch in sample.batches(corpus):
            _add_contexts(batch, targets, contexts.rows, contexts.nearness, weighted, contexts.weights, sums, totals)
        used = totals > 0
        vectors[used, column] = sums[used] / totals[used, None].astype(np.float32) - styles[column]
        weights[:, column] = totals**0.25
    return vectors, weights


@njit(nogil=True, cache=True)
def _count_pairs(text: Ints, rows: Ints, nearness: Ints, triangle: Ints) -> None:
    for here in range(len(text)):
        row = rows[text[here]]
        if row < 0:
            continue
        for there in range(here + 1, min(here + len(nearness) + 1, len(text))):
            if text[there] == END:
                break
            other = rows[text[there]]
            if other >= 0 and other != row:
                high = np.int64(max(row, other))
                triangle[high * (high - 1) // 2 + min(row, other)] += nearness[there - here - 1]


@njit(nogil=True, cache=True, fastmath=True)
def _add_contexts(
    text: Ints,
    targets: Ints,
    rows: Ints,
    nearness: Ints,
    weighted: Floats,
    weights: Floats,
    sums: Floats,
    totals: Floats,
) -> None:
    for here in range(len(text)):
        target = targets[text[here]]
        if target < 0:
            continue
        for step in (-1, 1):
            for gap in range(1, len(nearness) + 1):
                there = here + step * gap
                if not 0 <= there < len(text) or text[there] == END:
                    break
                row = rows[text[there]]
                if row >= 0 and text[there] != text[here]:
                    near = np.float32(nearness[gap - 1])
                    totals[target] += near * weights[row]
                    for dimension in range(weighted.shape[1]):
                        sums[target, dimension] += near * weighted[row, dimension]
