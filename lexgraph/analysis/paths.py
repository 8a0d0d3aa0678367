"""Paths through a word's senses: each later sense gets a parent, and each step a cost."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from lexgraph.analysis.history import History
from lexgraph.analysis.models import TIE, mean_similarity, prototypes
from lexgraph.model.choices import MODELS, Model
from lexgraph.model.senses import Link, Sense
from lexgraph.model.spaces import Floats, Ints


class Paths(NamedTuple):
    """Paths × steps: the point that each step adds, its parent, and the step's cost."""

    order: Ints
    parent: Ints
    cost: Floats


def _code_order(sense: Sense) -> tuple[tuple[int, ...], str, int]:
    return sense.concept.tiers, sense.code, sense.row


def historical_chain(record: History) -> list[Link]:
    """In recorded order, each sense attaches to its nearest member of S.

    Ties go to the earlier sense, then the lower code, then the earlier row.
    """
    senses, roots = record.senses, record.roots
    links = [Link(sense) for sense in senses[:roots]]
    if roots == len(senses):
        return links
    by_age = np.array(sorted(range(len(senses)), key=lambda i: (senses[i].first, _code_order(senses[i]))))
    known = np.repeat(record.known, record.starts[1:] - record.starts[:-1], axis=0)
    reach = np.where(known, record.distance[roots:], np.inf)[:, by_age]
    parents, costs = by_age[reach.argmin(axis=1)].tolist(), reach.min(axis=1).tolist()
    return links + [Link(s, senses[p], cost) for s, p, cost in zip(senses[roots:], parents, costs, strict=True)]


def predicted_path(record: History, model: Model) -> list[Link]:
    """From the roots, always take the model's heaviest candidate. For chaining, that is Prim's tree."""
    by_code = sorted(range(len(record.senses)), key=lambda i: _code_order(record.senses[i]))
    senses = [record.senses[i] for i in by_code]
    roots = [place for place, i in enumerate(by_code) if i < record.roots]
    order, parent, cost = (row[0].tolist() for row in grow(record.distance[np.ix_(by_code, by_code)], roots, model))
    later = [Link(senses[s], senses[p], d) for s, p, d in zip(order, parent, cost, strict=True)]
    return [Link(sense) for sense in record.senses[: record.roots]] + later


def grow(
    distance: Floats,
    roots: Sequence[int],
    model: Model | None,
    random: np.random.Generator | None = None,
    paths: int = 1,
) -> Paths:
    """Add points to the roots one at a time, by a model's weights on exp(-distance).

    With `random`, each of the paths draws in proportion to weight. Without it, the heaviest is taken, and
    a tie goes to the lower index. A point's parent is the nearest of those that gave it its weight; an
    exemplar step costs the mean distance to S. No model at all is the null, which draws a parent too.
    """
    count, each = len(distance), np.arange(paths)
    similarity = np.exp(-distance)
    known = np.zeros((paths, count), bool)
    known[:, list(roots)] = True
    givers = known if model in ("exemplar", "chaining", None) else known.copy()
    summed = known @ similarity
    weight = np.tile(similarity[list(roots)].max(axis=0), (paths, 1))
    if model in ("progenitor", "local"):
        weight = summed / len(roots)
    shape = (paths, count - len(roots))
    result = Paths(np.empty(shape, int), np.empty(shape, int), np.empty(shape))
    for step in range(shape[1]):
        if model == "exemplar":
            weight = summed
        elif model == "prototype":
            givers = prototypes(summed, known)
            some = givers.any(axis=0)
            weight = mean_similarity(givers[:, some], similarity[some])
        new = _draw(np.where(known, 0.0, weight if model else 1.0), random)
        reach = distance[new]
        parent = np.where(givers, reach, np.inf).argmin(axis=1) if model else _draw(known * 1.0, random)
        cost = (reach * known).sum(axis=1) / (len(roots) + step) if model == "exemplar" else reach[each, parent]
        result.order[:, step], result.parent[:, step], result.cost[:, step] = new, parent, cost
        known[each, new] = True
        if model == "chaining":
            np.maximum(weight, similarity[new], out=weight)
        elif model == "local":
            weight, givers = similarity[new], np.arange(count) == new[:, None]
        elif model in ("exemplar", "prototype"):
            summed += similarity[new]
    return result


def _draw(weight: Floats, random: np.random.Generator | None) -> Ints:
    if random is None:
        return (weight >= weight.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
    running = weight.cumsum(axis=1)
    return (running > random.random((len(weight), 1)) * running[:, -1:]).argmax(axis=1)


def spanning_cost(record: History) -> float:
    """The cost of the minimum spanning tree in which the roots are one node."""
    return float(grow(record.distance, range(record.roots), "chaining").cost.sum())


def expected_costs(distance: Floats, roots: Sequence[int], random: np.random.Generator, paths: int) -> Floats:
    """The mean cost of paths sampled from each model, and last from the null."""
    return np.array([grow(distance, roots, m, random, paths).cost.sum() / paths for m in (*MODELS, None)])


def random_points(count: int, random: np.random.Generator) -> Floats:
    """Points in the unit square. The first is the one nearest to the bottom right corner."""
    points = random.random((count, 2))
    return points[np.argsort(np.hypot(1 - points[:, 0], points[:, 1]))]


def likeliest_paths(points: Floats) -> list[Paths]:
    """Each model's path from the first point, always taking the heaviest candidate."""
    distance = cdist(points, points)
    return [grow(distance, [0], model) for model in MODELS]


def simulated_costs(count: int, random: np.random.Generator, paths: int) -> tuple[Floats, Floats]:
    """In a new random space, each model's cost: that of its likeliest path, and the expected one."""
    points = random_points(count, random)
    likeliest = np.array([path.cost.sum() for path in likeliest_paths(points)])
    return likeliest, expected_costs(cdist(points, points), [0], random, paths)[: len(MODELS)]
