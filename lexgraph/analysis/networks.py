"""Links, clusters and positions for networks of words."""

import networkx as nx
import numpy as np
from scipy.cluster.vq import kmeans, vq

from lexgraph.model.spaces import Floats, Ints

_WORDS_A_CLUSTER = 20


def nearest_links(vectors: Floats, count: int) -> list[tuple[int, int, float]]:
    """Each unit vector's `count` nearest others, as (row, other row, cosine)."""
    links = []
    for row in range(len(vectors) if count else 0):
        cosines = vectors @ vectors[row]
        cosines[row] = -np.inf
        nearest = np.argsort(-cosines, kind="stable")[: min(count, len(vectors) - 1)]
        links += [(row, other, float(cosines[other])) for other in nearest.tolist()]
    return links


def communities(graph: nx.Graph) -> list[list[int]]:
    """The Louvain communities of a graph of numbered nodes, the largest first."""
    groups = map(sorted, nx.community.louvain_communities(graph, seed=0))
    return sorted(groups, key=lambda group: (-len(group), group))


def kmeans_clusters(vectors: Floats, most: int) -> Ints:
    """Each vector's k-means cluster. There is about one for every 20 vectors, up to `most`."""
    centres, _ = kmeans(vectors, min(most, 1 + len(vectors) // _WORDS_A_CLUSTER), iter=1, seed=0)
    return vq(vectors, centres)[0]


def layout_by_time(graph: nx.Graph, times: Floats) -> Floats:
    """A force-directed layout, turned and stretched so that nodes' times (0 to 1) run from left to right."""
    points = np.array(list(nx.spring_layout(graph, iterations=120, seed=0).values()))
    points = (points - points.mean(axis=0)) / (points.std() or 1)
    if np.ptp(times):
        across, up = points.T @ (times - times.mean())
        angle = np.arctan2(up, across)
        points = points @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
        points[:, 0] += 2 * times
    # One far outlier would squeeze all the rest together.
    return np.arcsinh(points - points.mean(axis=0))
