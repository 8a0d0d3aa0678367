"""Word vectors from running text: co-occurrence counts, positive PMI, and a truncated SVD.

Text arrives in batches of word numbers, so memory follows the number of distinct pairs of words and not
the length of the corpus. The recipe is that of Levy, Goldberg & Dagan (2015).
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from lexgraph.model.choices import TrainingSettings
from lexgraph.model.spaces import Floats, Ints, Space

END = -1
"""The number that closes each passage of a batch. No window reaches across it."""

_SMOOTHING = 0.75
_ROUNDING = 1e-4
_DENSE_UP_TO = 1_000


def train(
    decade: int, words: Sequence[str], batches: Callable[[], Iterable[Ints]], settings: TrainingSettings
) -> Space:
    """Train a decade's space, which may be empty. `batches` is called twice, for indices of `words`."""
    counts = np.zeros(len(words), np.int64)
    for batch in batches():
        counts += np.bincount(batch[batch != END], minlength=len(words))
    common = np.flatnonzero(counts >= settings.min_count).tolist()
    common.sort(key=lambda number: (-counts[number], words[number]))
    kept = np.array(sorted(common[: settings.vocabulary], key=words.__getitem__), int)
    pairs = cooccurrences(batches(), kept, len(words), settings.window)
    vectors = embed(ppmi(pairs), settings.dimensions, settings.seed)
    lengths = np.linalg.norm(vectors, axis=1)
    # A word that the leading dimensions miss has only rounding error for a direction.
    present = lengths > _ROUNDING * lengths.max(initial=0)
    names = [words[number] for number in kept[present]]
    frequencies = dict(zip(names, (counts[kept[present]] / counts.sum()).tolist(), strict=True))
    unit = (vectors[present] / lengths[present, None]).astype(np.float32)
    return Space(decade, names, unit, frequencies=frequencies)


def cooccurrences(batches: Iterable[Ints], kept: Ints, words: int, window: int) -> sparse.csr_array:
    """Count how often two kept words stand within `window` of each other, once the others are removed."""
    rows = np.full(words + 1, -1, np.int32)
    rows[kept] = np.arange(len(kept))
    shape = (len(kept), len(kept))
    sums: list[sparse.csr_array] = []
    for batch in batches:
        row = rows[batch]
        passage, row = np.cumsum(batch == END)[row >= 0], row[row >= 0]
        for gap in range(1, window + 1):
            together = passage[:-gap] == passage[gap:]
            left, right = row[:-gap][together], row[gap:][together]
            sums.append(sparse.csr_array((np.ones(len(left)), (left, right)), shape))
            # Adding only matrices of like size spares copying the whole total for every batch.
            while len(sums) > 1 and sums[-2].nnz <= 2 * sums[-1].nnz:
                sums.append(sums.pop() + sums.pop())
    total = sum(reversed(sums), sparse.csr_array(shape))
    return total + total.T


def ppmi(pairs: sparse.csr_array) -> sparse.csr_array:
    """max(0, log(P(c | w) / P(c))), with context counts raised to 0.75 so that rare ones weigh less."""
    totals = pairs.sum(axis=1)
    smoothed = totals**_SMOOTHING
    ratios = pairs.data * smoothed.sum()
    ratios /= np.repeat(totals, np.diff(pairs.indptr))
    ratios /= smoothed[pairs.indices]
    scores = np.log(ratios, dtype=np.float32).clip(min=0)
    positive = sparse.csr_array((scores, pairs.indices.copy(), pairs.indptr.copy()), pairs.shape)
    positive.eliminate_zeros()
    return positive


def embed(matrix: sparse.csr_array, dimensions: int, seed: int) -> Floats:
    """U·√S of the leading singular values, padded with zeros where there are too few words."""
    vectors = np.zeros((matrix.shape[0], dimensions), np.float32)
    if not matrix.nnz:
        return vectors
    if matrix.shape[0] <= max(_DENSE_UP_TO, 2 * dimensions):
        left, values, _ = np.linalg.svd(matrix.toarray())
    else:
        start = np.random.default_rng(seed).standard_normal(matrix.shape[0], np.float32)
        left, values, _ = svds(matrix, dimensions, v0=start, return_singular_vectors="u")
    leading = np.argsort(-values, kind="stable")[:dimensions]
    vectors[:, : len(leading)] = left[:, leading] * np.sqrt(values[leading])
    return vectors
