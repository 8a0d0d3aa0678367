import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invented_senses import invented_thesaurus
from scipy.optimize import approx_fprime
from scipy.sparse import csr_array
from statsmodels.duration.hazard_regression import PHReg

from lexgraph.analysis.models import log_likelihood_ratio
from lexgraph.analysis.prediction import Feature
from lexgraph.analysis.prediction.emergence import Steps, TrainingSet, sample
from lexgraph.analysis.prediction.logit import RIDGES, ChoiceData, Pools

seeded = settings(max_examples=25, derandomize=True, deadline=None)


@seeded
@given(st.integers(0, 10_000))
def test_the_loss_that_is_fitted_is_the_score_of_the_five_models(seed):
    words = sample(invented_thesaurus(1, seed=seed))
    pools, steps = TrainingSet(words).data.pools, Steps.of(*words.values())
    score = np.random.default_rng(seed).normal(size=pools.sizes.sum())
    gain = pools.loss(0 * score)[0] - pools.loss(score)[0]
    assert gain == pytest.approx(log_likelihood_ratio(steps.record, steps.weights(score)))


@seeded
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(1, 4)), min_size=1, max_size=5))
def test_the_slope_is_the_derivative_of_the_loss(counts):
    drawn, others = np.array([(1, 1), *counts]).T
    pools = Pools(drawn + others, drawn)
    score = np.random.default_rng(0).normal(size=pools.sizes.sum())
    assert pools.loss(score)[1] == pytest.approx(approx_fprime(score, lambda s: pools.loss(s)[0]), abs=1e-5)


def drawn_by(truth, pools=300, size=8, drawn=2):
    """The last feature is held as a sparse one."""
    random = np.random.default_rng(0)
    values = random.normal(size=(pools, size, len(truth))).astype(np.float32)
    order = np.argsort(-(values @ truth + random.gumbel(size=(pools, size))))
    values = np.take_along_axis(values, order[..., None], 1).reshape(-1, len(truth))
    features = [Feature("test", str(number)) for number in range(len(truth))]
    layout = Pools(np.full(pools, size), np.full(pools, drawn))
    return values, ChoiceData(features, values.T[:-1], csr_array(values[:, -1:]), layout, np.arange(pools))


def test_a_fit_agrees_with_statsmodels_cox_regression_under_efron_ties():
    values, design = drawn_by([1.0, -0.5, 0.3])
    row = np.arange(len(values))
    cox = PHReg(np.ones(len(row)), values.astype(float), row % 8 < 2, strata=row // 8, ties="efron").fit()
    assert list(design.fit(1e-6).coefficients.values()) == pytest.approx(cox.params, abs=5e-3)


def test_tuning_shrinks_noise_and_spares_signal():
    assert drawn_by([0.0] * 60)[1].fit_with_best_ridge().ridge >= RIDGES[-2]
    assert drawn_by([2.0, -2.0])[1].fit_with_best_ridge().ridge == RIDGES[0]
