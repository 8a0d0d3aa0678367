"""Groups among the words that were ever a word's neighbours."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from lexgraph.model.spaces import Space

MOST_CLUSTERS = 6
_WORDS_A_CLUSTER = 8


def cluster_neighbours(neighbours: Mapping[int, Sequence[str]], spaces: Sequence[Space]) -> list[list[str]]:
    """Ward's clusters of all the decades' neighbours, the earliest cluster first.

    Two words lie √(2 - 2c) apart, where c is their mean cosine over the decades that have both, or 0 if
    none has. Cosines are taken within a decade, so nothing is aligned. In a cluster, the words that were
    neighbours longest and nearest come first.
    """
    standing: Counter[str] = Counter()
    for listed in neighbours.values():
        standing.update({word: len(listed) - rank for rank, word in enumerate(listed)})
    words = [word for word, _ in standing.most_common()]
    count = min(MOST_CLUSTERS, len(words) // _WORDS_A_CLUSTER)
    if count < 2:
        return [words]
    total, decades = np.zeros((2, len(words), len(words)))
    for space in spaces:
        present = [row for row, word in enumerate(words) if word in space.index]
        vectors = space.vectors[[space.index[words[row]] for row in present]]
        total[np.ix_(present, present)] += vectors @ vectors.T
        decades[np.ix_(present, present)] += 1
    distances = np.sqrt((2 - 2 * total / decades.clip(1)).clip(0))
    labels = fcluster(linkage(squareform(distances, checks=False), "ward"), count, "maxclust")
    clusters = [[words[row] for row in np.flatnonzero(labels == label)] for label in np.unique(labels)]

    def mean_decade(cluster: list[str]) -> float:
        members = set(cluster)
        held = ([decade] * len(members.intersection(listed)) for decade, listed in neighbours.items())
        return float(np.mean(list(chain(*held))))

    return sorted(clusters, key=mean_decade)
