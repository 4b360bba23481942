"""The calls that the conventions page gives for other libraries."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler
from statsmodels.api import OLS

from reference.data import load
from reference.regression import (
    Standardizer,
    add_intercept,
    lasso,
    least_squares,
    minimum_norm,
    ridge,
)
from tests import oracle

LAM = 30


@pytest.fixture
def plant():
    data = load("stackloss")
    Z = np.array(data.X.tolist(), float)
    return Z, np.array(add_intercept(Z).tolist()), np.array(data.y, float)


def penalised(X, y, share_of_lasso):
    m, n = X.shape
    a = [0] + [LAM / m] * (n - 1)
    return OLS(y, X).fit_regularized(alpha=a, L1_wt=share_of_lasso).params


def test_least_squares_is_linear_regression_and_ols(plant):
    Z, X, y = plant
    peer = LinearRegression().fit(Z, y)
    for theirs in [peer.intercept_, *peer.coef_], OLS(y, X).fit().params:
        # κ is 2e3, so even a loss of κ² leaves nine digits.
        assert oracle.digits(theirs, least_squares(X, y)) >= 9


def test_the_ridge_of_statsmodels_has_alpha_equal_to_lambda_over_m(plant):
    _, X, y = plant
    assert oracle.digits(penalised(X, y, 0), ridge(X, y, LAM)) >= 9


def test_so_has_its_lasso_if_the_features_are_centred(plant):
    Z, _, y = plant
    X = np.array(add_intercept(Z - Z.mean(0)).tolist())
    # It stops when a sweep changes θ by less than 1e-7.
    assert oracle.digits(penalised(X, y, 1), lasso(X, y, LAM).theta) >= 6


def test_the_standardizer_is_the_standard_scaler(plant):
    Z, X, _ = plant
    ours = np.array(Standardizer.fit(X).transform(X).tolist())[:, 1:]
    assert ours == pytest.approx(StandardScaler().fit_transform(Z), abs=1e-14)


def test_scikit_learn_leaves_the_intercept_out_of_the_minimum_norm():
    Z, y = np.array([[1.0, 0], [1, 0], [0, 1], [0, 1]]), [1, 2, 5, 6]
    theirs = LinearRegression().fit(Z, y).coef_
    assert oracle.digits(theirs, minimum_norm(Z - Z.mean(0), y)) >= 14
    assert oracle.digits(theirs, minimum_norm(add_intercept(Z), y)[1:]) < 1
