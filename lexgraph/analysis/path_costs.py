"""What each model's paths cost, among a word's senses or among random points (Ramiro et al. 2018, Fig. 2)."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from lexgraph.analysis.arrays import Floats
from lexgraph.analysis.paths import Paths, grow
from lexgraph.model.choices import MODELS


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
