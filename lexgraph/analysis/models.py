"""The five models of Ramiro, Srinivasan, Malt & Xu (2018), scored against a word's recorded history.

S is the set of senses that the word has at a step. All steps are computed at once, as arrays of steps × senses.
"""

import numpy as np

from lexgraph.analysis.history import History
from lexgraph.model.choices import MODELS
from lexgraph.model.spaces import Floats, Mask

TIE = 1e-9
"""Values that differ by no more than this are equal."""


def prototypes(summed: Floats, known: Mask) -> Mask:
    """In each row, the members of S with the largest summed similarity to S."""
    centrality = np.where(known, summed, -np.inf)
    return centrality >= centrality.max(axis=1, keepdims=True) - TIE


def mean_similarity(members: Mask, similarity: Floats) -> Floats:
    return (members @ similarity) / members.sum(axis=1, keepdims=True)


def weights(record: History, temperature: float = 1) -> Floats:
    """Models × steps × senses: the weight of each sense. Only those of a step's pool have meaning.

    Similarity is exp(-d / temperature). The paper's temperature is 1.
    """
    known, rank = record.known, record.rank
    similarity = np.exp(record.distance / -temperature)
    summed = known.astype(float) @ similarity
    ranks = np.where(known, rank, -2)
    result = np.empty((len(MODELS), *known.shape))
    result[0] = summed / known.sum(axis=1, keepdims=True)
    result[1] = mean_similarity(prototypes(summed, known), similarity)
    result[2] = similarity[rank == 0].mean(axis=0)
    result[3] = mean_similarity(ranks == ranks.max(axis=1, keepdims=True), similarity)
    result[4] = _nearest(known, similarity)
    return result


def _nearest(known: Mask, similarity: Floats) -> Floats:
    """The largest similarity to a member of S. A sense is in S for runs of steps, so each run is one update."""
    steps, count = known.shape
    padded = np.zeros((count, steps + 2), bool)
    padded[:, 1:-1] = known.T
    senses, bounds = np.nonzero(padded[:, 1:] != padded[:, :-1])
    nearest = np.zeros(known.shape)
    for sense, (start, stop) in zip(senses[::2].tolist(), bounds.reshape(-1, 2).tolist(), strict=True):
        run = nearest[start:stop, sense:]
        np.maximum(run, similarity[sense, sense:], out=run)
    return nearest


def log_likelihood_ratio(record: History, weight: Floats) -> Floats:
    """The log likelihood of the record under weights of shape (..., steps, senses), less the null's.

    The m senses of a step have no known order, so Efron's rule shares them out. With pool total W,
    their own total C and pool size n, the step adds the sum over k < m of
    log w_k - log(W - k/m · C) + log(n - k). The last step is certain, and adds 0.
    """
    if not record.has_evidence:
        return np.zeros(weight.shape[:-2])
    starts, count = record.starts[:-1], len(record.senses)
    sizes = starts[1:] - starts[:-1]
    step = np.repeat(np.arange(len(sizes)), sizes)
    drawn = np.arange(starts[0], starts[-1])
    own = weight[..., step, drawn]
    in_pool = np.arange(count) >= starts[:-1, None]
    pool_total = np.einsum("...ts,ts->...t", weight[..., : len(sizes), :], in_pool.astype(float))
    own_total = np.add.reduceat(own, starts[:-1] - starts[0], axis=-1)
    share = (drawn - starts[step]) / sizes[step]
    return np.log(own * (count - drawn) / (pool_total[..., step] - share * own_total[..., step])).sum(axis=-1)


def scores(record: History, temperature: float = 1) -> Floats:
    """Each model's log likelihood ratio against the null, in the order of MODELS."""
    return log_likelihood_ratio(record, weights(record, temperature)) if record.has_evidence else np.zeros(len(MODELS))
