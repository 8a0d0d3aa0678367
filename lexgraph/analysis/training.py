"""Word vectors from counts of co-occurrence: positive PMI and a truncated SVD (Levy, Goldberg & Dagan 2015)."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from lexgraph.model.spaces import Floats

_SMOOTHING = 0.75
_DENSE_UP_TO = 1_000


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
