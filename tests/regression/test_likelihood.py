import math
from fractions import Fraction
from statistics import NormalDist, fmean, variance

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import DomainError
from reference.examples import likelihood as example
from reference.linalg import Matrix, inverse, pinv
from reference.regression import (
    estimator_covariance,
    least_squares,
    log_likelihood,
    noise_variance,
)
from tests import oracle
from tests.strategies import exact_problems, line, matrices, vectors

X, y = line([0, 1, 2]), [1, 2, 2]


@pytest.mark.equation("log-likelihood")
@given(vectors(2), st.floats(1, 9))
def test_the_log_likelihood_sums_the_log_densities(theta, sd):
    logs = [
        math.log(NormalDist(theta @ x, sd).pdf(y_i)) for x, y_i in zip(X, y)
    ]
    found = log_likelihood(X, y, theta, noise_sd=sd)
    assert found == pytest.approx(sum(logs), rel=1e-14)


@pytest.mark.equation("log-likelihood", "normal-equations")
@given(exact_problems(), st.data())
def test_no_perturbation_of_theta_raises_the_likelihood(problem, data):
    X, y = problem
    theta, d = least_squares(X, y), data.draw(vectors(X.shape[1]))
    best = log_likelihood(X, y, theta, noise_sd=2)
    other = log_likelihood(X, y, theta + d, noise_sd=2)
    assert other == pytest.approx(best - (X @ d) @ (X @ d) / 8, rel=1e-14)


@pytest.mark.equation("log-likelihood")
@pytest.mark.parametrize("sd", [1e-300, 1e308])
def test_extreme_units_only_shift_the_log_likelihood(sd):
    expected = math.log(NormalDist().pdf(1)) - math.log(sd)
    assert log_likelihood([[1]], [sd], [0], noise_sd=sd) == pytest.approx(
        expected
    )


@pytest.mark.equation("log-likelihood")
@pytest.mark.parametrize("sd", [0, -1, math.inf])
def test_the_noise_must_have_a_positive_finite_sd(sd):
    with pytest.raises(DomainError, match="noise_sd"):
        log_likelihood(X, y, [0, 0], noise_sd=sd)


@pytest.mark.equation("noise-variance", "log-likelihood")
@pytest.mark.parametrize("factor", [0.1, 0.999, 1.001, 10])
def test_the_mean_squared_residual_is_the_likeliest_variance(factor):
    assert noise_variance(X, map(Fraction, y)) == Fraction(1, 18)
    theta, sd = least_squares(X, y), math.sqrt(noise_variance(X, y))
    best = log_likelihood(X, y, theta, noise_sd=sd)
    assert log_likelihood(X, y, theta, noise_sd=factor * sd) < best


@pytest.mark.equation("noise-variance")
def test_noise_far_below_the_terms_of_the_fit_keeps_its_digits():
    X = line(1.8e12 + 1001 * i for i in range(4))
    y = [1, 3 + 1e-7, 5 - 2e-7, 7]
    theta = oracle.least_squares(X, y)
    rows = oracle.exact([*x, y_i] for x, y_i in zip(X, y))
    expected = sum(oracle.dot(row, [*theta, -1]) ** 2 for row in rows) / 4
    # The second fit cancels terms of 1e-16 κ ‖r‖, with κ about 3e9.
    assert noise_variance(X, y) == pytest.approx(
        float(expected), rel=1e-6, abs=0
    )


@pytest.mark.equation("estimator-covariance")
@given(exact_problems(), st.data())
def test_gauss_markov_any_other_unbiased_estimator_adds_DDT(problem, data):
    X, _ = problem
    (m, n), X_plus = X.shape, pinv(X)
    D = data.draw(matrices(n, m)) @ (Matrix.identity(m) - X @ X_plus)
    assert (X_plus + D) @ X == Matrix.identity(n)
    covariance = estimator_covariance(X_plus + D, noise_sd=3)
    assert covariance == 9 * inverse(X.T @ X) + 9 * (D @ D.T)


@pytest.mark.equation("estimator-covariance")
@pytest.mark.parametrize(
    ("name", "expected"),
    [("least squares", 1 / 82.5), ("two halves", 0.016), ("two ends", 2 / 81)],
)
def test_simulated_slopes_are_unbiased_with_the_stated_variance(
    name, expected
):
    slopes = example.simulated_slopes()[name]
    # Five standard errors; the second is for normal noise, and ours has
    # lighter tails.
    error = 5 * math.sqrt(expected / len(slopes))
    assert fmean(slopes) == pytest.approx(example.THETA[1], abs=error)
    assert variance(slopes) == pytest.approx(
        expected, 5 * math.sqrt(2 / len(slopes))
    )
