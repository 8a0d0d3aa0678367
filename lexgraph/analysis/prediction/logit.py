"""A ridge-penalised conditional logit, with Efron's rule for ties.

A pool is a set of candidates of which some were drawn. Each candidate of each pool is one row of the data.
A pool's rows are consecutive, and its drawn rows come first.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from lexgraph.analysis.arrays import starts_of
from lexgraph.analysis.prediction import Feature, Fit
from lexgraph.model.spaces import Floats, Ints, Mask

RIDGES = (4.0, 16.0, 64.0, 256.0, 1024.0)
_FEW_WORDS = 60
_STOPPING = {"maxiter": 100, "ftol": 3e-6}


@dataclass(frozen=True)
class Pools:
    """How the rows divide into pools."""

    sizes: Ints
    drawn: Ints
    """How many of each pool were drawn. A pool with none adds nothing to the loss."""

    @cached_property
    def starts(self) -> Ints:
        return starts_of(self.sizes)

    @cached_property
    def _draws(self) -> tuple[Ints, Ints, Floats]:
        """For each draw: its pool, its row, and Efron's k/m."""
        pool = np.repeat(np.arange(len(self.sizes)), self.drawn)
        k = np.arange(len(pool)) - starts_of(self.drawn)[pool]
        return pool, self.starts[pool] + k, k / self.drawn[pool]

    def only(self, kept: Mask) -> Pools:
        """The same rows, with only the kept pools counting toward the loss."""
        return replace(self, drawn=np.where(kept, self.drawn, 0))

    def loss(self, score: Floats) -> tuple[float, Floats]:
        """The negative log likelihood of the draws under weights exp(score), and its gradient in the scores."""
        pool, row, share = self._draws
        score = score - np.repeat(np.maximum.reduceat(score, self.starts), self.sizes)
        weight = np.exp(score)
        total = np.add.reduceat(weight, self.starts)
        left = total[pool] - share * np.bincount(pool, weight[row])[pool]
        gradient = weight * np.repeat(np.bincount(pool, 1 / left, len(total)).astype(score.dtype), self.sizes)
        gradient[row] -= 1 + weight[row] * np.bincount(pool, share / left)[pool]
        return float(np.log(left).sum() - score[row].sum(dtype=float)), gradient


@dataclass(frozen=True)
class ChoiceData:
    """The design matrix of a conditional logit, with its pools."""

    features: list[Feature]
    """Those of `dense`, then those of `sparse`."""
    dense: Floats
    """Features × rows."""
    sparse: csr_array
    """Rows × features: the many features that few candidates have, such as a domain."""
    pools: Pools
    word: Ints
    """The index of each pool's word."""

    def score(self, fit: Fit) -> Floats:
        """The log weight of each row. A feature that the fit lacks has the coefficient 0."""
        return self._score(np.array([fit.coefficients.get(feature, 0) for feature in self.features]))

    def _score(self, coefficients: Floats) -> Floats:
        dense, sparse = np.split(coefficients.astype(np.float32), [len(self.dense)])
        return dense @ self.dense + self.sparse @ sparse

    def only(self, features: Collection[Feature]) -> ChoiceData:
        """The same rows, with these features alone."""
        wanted = set(features)
        dense, sparse = np.split(np.array([feature in wanted for feature in self.features]), [len(self.dense)])
        kept = [feature for feature in self.features if feature in wanted]
        return replace(self, features=kept, dense=self.dense[dense], sparse=self.sparse[:, sparse])

    @cached_property
    def _curvature(self) -> tuple[Floats, Floats]:
        """The loss's Hessian at zero for the dense features, and an estimate of its diagonal for the sparse."""
        pools = self.pools
        chance = np.repeat(pools.drawn / pools.sizes, pools.sizes).astype(np.float32)
        means = np.add.reduceat(self.dense, pools.starts, axis=1) / pools.sizes.astype(np.float32)
        centred = np.repeat(means, pools.sizes, axis=1)
        centred -= self.dense
        centred *= np.sqrt(chance)
        return centred @ centred.T, self.sparse.power(2).T @ chance / 2

    def fit(self, ridge: float, pools: Pools | None = None) -> Fit:
        """Minimise the loss of `pools` (by default all) plus ridge · |coefficients|² / 2."""
        # These products are so small that more threads only slow them.
        with threadpool_limits(1, "blas"):
            return self._fit(ridge, pools or self.pools)

    def _fit(self, ridge: float, pools: Pools) -> Fit:
        hessian, diagonal = self._curvature
        # In coordinates where the curvature is about 1, L-BFGS needs some twenty steps and not hundreds.
        values, vectors = np.linalg.eigh(hessian.astype(float))
        whiten, scale = vectors / np.sqrt(values.clip(0) + ridge), 1 / np.sqrt(diagonal + ridge)
        cut = len(whiten)

        def coefficients(point: Floats) -> Floats:
            return np.concatenate([whiten @ point[:cut], scale * point[cut:]])

        def objective(point: Floats) -> tuple[float, Floats]:
            at = coefficients(point)
            loss, by_row = pools.loss(self._score(at))
            gradient = np.concatenate([self.dense @ by_row, self.sparse.T @ by_row]) + ridge * at
            gradient = np.concatenate([gradient[:cut] @ whiten, scale * gradient[cut:]])
            return loss + ridge * float(at @ at) / 2, gradient

        best = minimize(objective, np.zeros(len(self.features)), jac=True, method="L-BFGS-B", options=_STOPPING)
        found = dict(zip(self.features, coefficients(best.x).tolist(), strict=True))
        return Fit(found, ridge, len(np.unique(self.word)))

    def fit_with_best_ridge(self) -> Fit:
        """Fit with the ridge under which three quarters of these words best predict the other quarter."""
        words = self.word.max() + 1
        if words == 1:
            return self.fit(RIDGES[-1])
        # One quarter of a few words is too small a validation set, so then all four are used in turn.
        quarters = [self.word % 4 == part for part in range(min(words, 4) if words < _FEW_WORDS else 1)]

        def validation_loss(ridge: float) -> float:
            return sum(
                self.pools.only(held_out).loss(self.score(self.fit(ridge, self.pools.only(~held_out))))[0]
                for held_out in quarters
            )

        return self.fit(min(RIDGES, key=validation_loss))
