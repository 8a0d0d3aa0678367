"""Least squares agrees with statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from lexgraph.analysis.regression import line_of_fit, regress


@pytest.mark.parametrize("seed", range(5))
def test_a_regression_and_a_line_agree_with_statsmodels(seed):
    random = np.random.default_rng(seed)
    words = pd.DataFrame(random.normal(size=(20 + 9 * seed, 4)) * (1, 1e3, 1e-2, 1), columns=list("yabc"))
    words["y"] += words["a"] / 2e3
    found, expected = (
        regress(words, "y", "a", ["b", "c"]),
        sm.OLS(words["y"], sm.add_constant(words[list("abc")])).fit(),
    )
    table = [expected.params, expected.bse, *expected.conf_int().T.to_numpy(), expected.tvalues, expected.pvalues]
    np.testing.assert_allclose(found.coefficients[["beta", "error", "low", "high", "t", "p"]].T, table, rtol=1e-8)
    assert (found.adjusted_r2, found.p) == pytest.approx((expected.rsquared_adj, expected.f_pvalue))
    np.testing.assert_allclose(found.cooks, expected.get_influence().cooks_distance[0], rtol=1e-7)

    line = line_of_fit(words["a"].to_numpy(), words["y"].to_numpy())
    band = sm.OLS(words["y"], np.vander(words["a"], 2)).fit().get_prediction(np.vander(line["x"], 2))
    np.testing.assert_allclose(line[["y", "low", "high"]], np.column_stack([band.predicted_mean, band.conf_int()]))
