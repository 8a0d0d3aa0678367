"""Paths through a word's senses: each later sense gets a parent, and each step a cost.

networkx builds the historical chain, chaining's path and the minimum spanning tree, all by Prim's algorithm.
Their nodes are positions in `History.senses`. numpy grows the other paths, and samples many at once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexgraph.analysis.history import History, Tiers, taxonomic_distance
from lexgraph.analysis.models import TIE, mean_similarity, prototypes
from lexgraph.model.choices import MODELS, Model
from lexgraph.model.links import Link
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats, Ints

if TYPE_CHECKING:
    import networkx as nx

_Edge = tuple[int, int, float]
"""A parent, a child and their distance."""


class GrownPaths(NamedTuple):
    """Paths × steps: the point that each step adds, its parent, and the step's cost."""

    order: Ints
    parent: Ints
    cost: Floats


def historical_chain(record: History) -> list[Link]:
    """In recorded order, each sense attaches to its nearest member of S, the senses that the word had then.

    Ties go to the earlier sense, then the lower code, then the earlier row.
    """
    age = _ranks(record, lambda sense: (sense.first, _code_order(sense)))
    candidates = _candidates(record, age)
    edges = [
        (parent, child, distance)
        for known, step in zip(record.known, pairwise(record.starts.tolist()), strict=True)
        for child in range(*step)
        for parent, distance in candidates(child, known.item).items()
    ]
    return _links(record, _prim(record, edges, lambda edge: (edge[1], edge[2], age[edge[0]])))


def predicted_path(record: History, model: Model) -> list[Link]:
    """From the roots, always take the model's heaviest candidate. Ties go to the lower code, then the earlier row."""
    rank = _ranks(record, _code_order)
    if model == "chaining" and record.has_codes:
        return _links(record, minimum_spanning_tree(record, rank))
    by_code = np.argsort(rank)
    senses = [record.senses[i] for i in by_code]
    grown = grow(record.distance[np.ix_(by_code, by_code)], sorted(rank[: record.roots]), model)
    steps = zip(*(column[0].tolist() for column in grown), strict=True)
    return [*map(Link, record.senses[: record.roots]), *(Link(senses[s], senses[p], d) for s, p, d in steps)]


def minimum_spanning_tree(record: History, rank: Sequence[int]) -> nx.DiGraph:
    """The cheapest tree in which the roots are one node. Ties go to the child of lower rank, then to such a parent."""
    taxonomy = _Taxonomy(record, rank)
    edges: list[_Edge] = []
    for sense in range(len(record.senses)):
        for other, distance in taxonomy.candidates(sense).items():
            if other != sense:
                edges += (other, sense, distance), (sense, other, distance)
    return _prim(record, edges, lambda edge: (edge[2], rank[edge[1]], rank[edge[0]]))


def spanning_cost(record: History) -> float:
    """The total distance of the minimum spanning tree."""
    if record.has_codes:
        links = _links(record, minimum_spanning_tree(record, range(len(record.senses))))
    else:
        links = predicted_path(record, "chaining")
    return float(np.array([link.distance for link in links[record.roots :]]).sum())


def _candidates(record: History, rank: Sequence[int]) -> Callable[[int, Callable[[int], bool]], dict[int, float]]:
    """Gives, of the allowed parents of a sense, a few that include the nearest, with their distances."""
    if record.has_codes:
        return _Taxonomy(record, rank).candidates

    def nearest(sense: int, allowed: Callable[[int], bool]) -> dict[int, float]:
        distance = record.distance[sense].tolist()
        best = min(filter(allowed, range(sense)), key=lambda other: (distance[other], rank[other]))
        return {best: distance[best]}

    return nearest


class _Taxonomy:
    """A word's senses under each branch of the taxonomy. It spares building the complete graph of the senses.

    If the codes of u and v part below a branch, and m is the shallowest sense under that branch, then m is at
    least as near to each of them as they are to each other. If m also wins the ties, no path takes the edge
    from u to v. So a sense needs only one edge for each tier of its code, and the result is exact.
    """

    def __init__(self, record: History, rank: Sequence[int]) -> None:
        self._tiers = [sense.concept.tiers for sense in record.senses]
        by_rank = sorted(range(len(rank)), key=rank.__getitem__)
        # Senses that share no tier are at distance 1 at any depth, so at the top only rank counts.
        self._under: dict[Tiers, list[int]] = defaultdict(list, {(): by_rank})
        for sense in sorted(by_rank, key=lambda sense: len(self._tiers[sense])):
            tiers = self._tiers[sense]
            for shared in range(len(tiers), 0, -1):
                self._under[tiers[:shared]].append(sense)

    def candidates(self, sense: int, allowed: Callable[[int], bool] = lambda _: True) -> dict[int, float]:
        """The first allowed sense under each branch above this one, with its distance."""
        tiers, found = self._tiers[sense], {}
        for shared in range(len(tiers), -1, -1):
            for other in self._under[tiers[:shared]]:
                if allowed(other):
                    if other not in found and (shared or tiers[0] != self._tiers[other][0]):
                        found[other] = taxonomic_distance(shared, len(tiers), len(self._tiers[other]))
                    break
        return found


def _prim(record: History, edges: Iterable[_Edge], preference: Callable[[_Edge], tuple]) -> nx.DiGraph:
    """Grow a tree from the roots, always by the most preferred edge that leaves it. Nodes are in the order reached."""
    import networkx as nx

    graph = nx.DiGraph()
    graph.add_nodes_from(range(len(record.senses)))
    for weight, (parent, child, distance) in enumerate(sorted(edges, key=preference)):
        graph.add_edge(parent, child, weight=weight, distance=distance)
    # The roots act as one node, because the edges that join them are taken before any other.
    graph.add_edges_from(((0, root) for root in range(1, record.roots)), weight=-1)
    tree = nx.DiGraph()
    tree.add_nodes_from(range(record.roots))
    # Ties depend on an edge's direction, and `minimum_spanning_edges` refuses a directed graph. Prim starts at node 0.
    for parent, child, data in nx.tree.mst.prim_mst_edges(graph, minimum=True):
        assert parent in tree, "Prim's algorithm did not start at a root"
        if child >= record.roots:
            tree.add_edge(parent, child, distance=data["distance"])
    return tree


def _links(record: History, tree: nx.DiGraph) -> list[Link]:
    senses = record.senses
    edges = ((child, parent) for child in tree for parent in tree.predecessors(child))
    later = (Link(senses[c], senses[p], tree.get_edge_data(p, c)["distance"]) for c, p in edges)
    return [*map(Link, senses[: record.roots]), *later]


def _code_order(sense: Sense) -> tuple[Tiers, str, int]:
    return sense.concept.tiers if sense.code else (), sense.code or sense.name, sense.row


def _ranks(record: History, key: Callable[[Sense], tuple]) -> list[int]:
    """Each sense's position when the senses are sorted by the key."""
    order = sorted(range(len(record.senses)), key=lambda i: key(record.senses[i]))
    return sorted(range(len(order)), key=order.__getitem__)


def grow(
    distance: Floats,
    roots: Sequence[int],
    model: Model | None,
    random: np.random.Generator | None = None,
    paths: int = 1,
) -> GrownPaths:
    """Add points to the roots one at a time, by a model's weights on exp(-distance).

    With `random`, each of the paths draws in proportion to weight. Without it, the heaviest is taken, and
    a tie goes to the lower index. A point's parent is the nearest of those that gave it its weight; an
    exemplar step costs the mean distance to S. The model None is the null, which draws the parent too.
    """
    count, each = len(distance), np.arange(paths)
    similarity = np.exp(-distance)
    known = np.zeros((paths, count), bool)
    known[:, list(roots)] = True
    sources = known if model in ("exemplar", "chaining", None) else known.copy()
    summed = known @ similarity
    weight = np.tile(similarity[list(roots)].max(axis=0), (paths, 1))
    if model in ("progenitor", "local"):
        weight = summed / len(roots)
    shape = (paths, count - len(roots))
    result = GrownPaths(np.empty(shape, int), np.empty(shape, int), np.empty(shape))
    for step in range(shape[1]):
        if model == "exemplar":
            weight = summed
        elif model == "prototype":
            sources = prototypes(summed, known)
            used = sources.any(axis=0)
            weight = mean_similarity(sources[:, used], similarity[used])
        new = _draw(np.where(known, 0.0, weight if model else 1.0), random)
        to_new = distance[new]
        parent = np.where(sources, to_new, np.inf).argmin(axis=1) if model else _draw(known.astype(float), random)
        cost = (to_new * known).sum(axis=1) / (len(roots) + step) if model == "exemplar" else to_new[each, parent]
        result.order[:, step], result.parent[:, step], result.cost[:, step] = new, parent, cost
        known[each, new] = True
        if model == "chaining":
            np.maximum(weight, similarity[new], out=weight)
        elif model == "local":
            weight, sources = similarity[new], np.arange(count) == new[:, None]
        elif model in ("exemplar", "prototype"):
            summed += similarity[new]
    return result


def _draw(weight: Floats, random: np.random.Generator | None) -> Ints:
    if random is None:
        return (weight >= weight.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
    running = weight.cumsum(axis=1)
    return (running > random.random((len(weight), 1)) * running[:, -1:]).argmax(axis=1)


def expected_costs(distance: Floats, roots: Sequence[int], random: np.random.Generator, paths: int) -> Floats:
    """The mean cost of paths sampled from each model, and last from the null."""
    return np.array([grow(distance, roots, m, random, paths).cost.sum() / paths for m in (*MODELS, None)])


def random_points(count: int, random: np.random.Generator) -> Floats:
    """Points in the unit square. The first is the one nearest to the bottom right corner."""
    points = random.random((count, 2))
    return points[np.argsort(np.hypot(1 - points[:, 0], points[:, 1]))]


def _euclidean(points: Floats) -> Floats:
    return np.linalg.norm(points[:, None] - points, axis=2)


def likeliest_paths(points: Floats) -> list[GrownPaths]:
    """Each model's path from the first point, always taking the heaviest candidate."""
    distance = _euclidean(points)
    return [grow(distance, [0], model) for model in MODELS]


def simulated_costs(count: int, random: np.random.Generator, paths: int) -> tuple[Floats, Floats]:
    """In a new random space, each model's cost: that of its likeliest path, and the expected one."""
    points = random_points(count, random)
    likeliest = np.array([path.cost.sum() for path in likeliest_paths(points)])
    return likeliest, expected_costs(_euclidean(points), [0], random, paths)[: len(MODELS)]
