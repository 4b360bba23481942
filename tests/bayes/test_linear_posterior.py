import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from reference.bayes import (
    laplace_prior_map,
    linear_posterior,
    map_estimate,
    normal_prior_map,
)
from reference.data import load
from reference.errors import MathError
from reference.linalg import Matrix, Vector
from reference.probability import Laplace, Normal
from reference.regression import add_intercept, least_squares, ridge
from tests import oracle
from tests.strategies import any_rank_matrices, line, vectors

sds = st.builds(Fraction, st.integers(1, 9), st.integers(1, 4))
problems = any_rank_matrices().flatmap(
    lambda X: st.tuples(st.just(X), vectors(len(X)))
)


def by_the_kernel(X, y, sigma, s, x):
    """Condition the joint normal of the targets, which never mentions θ.

    Returns the log evidence, and the mean and variance of θᵀx, from fractions.
    """
    *rows, x = oracle.exact([*X, x])
    noise, spread = Fraction(sigma) ** 2, Fraction(s) ** 2
    rows.append(x)
    C = [[spread * oracle.dot(u, v) for v in rows] for u in rows]
    errors, log_evidence = [*map(Fraction, y), 0], 0
    for i in range(len(y)):
        v, e, c = C[i][i] + noise, errors[i], C[i]
        log_v = math.log(v.numerator) - math.log(v.denominator)
        log_evidence -= (math.log(2 * math.pi) + log_v + e * e / v) / 2
        errors = [e_j - c_j * e / v for e_j, c_j in zip(errors, c)]
        C = [[a - c_j * b / v for a, b in zip(r, c)] for r, c_j in zip(C, c)]
    return log_evidence, -errors[-1], C[-1][-1]


@pytest.mark.equation("prior-as-rows", "linear-mean", "linear-covariance")
@given(problems, sds, sds)
def test_precisions_add_and_the_mean_is_ridge(problem, sigma, s):
    X, y = problem
    fit = linear_posterior(X, y, noise_sd=sigma, prior_sd=s)
    I = Matrix.identity(X.shape[1])
    assert fit.covariance @ (X.T @ X / sigma**2 + I / s**2) == I
    assert fit.mean == fit.covariance @ (X.T @ y) / sigma**2
    assert fit.mean == ridge(X, y, sigma**2 / s**2, penalise_intercept=True)


@pytest.mark.equation("linear-evidence", "linear-predictive")
@given(problems, sds, sds)
def test_evidence_and_prediction_are_those_of_the_joint_normal(
    problem, sigma, s
):
    X, y = problem
    x = [1, -2, 3, 5][: X.shape[1]]
    fit = linear_posterior(X, y, noise_sd=sigma, prior_sd=s)
    log_evidence, mean, variance = by_the_kernel(X, y, sigma, s, x)
    assert fit.log_evidence == approx(log_evidence, rel=1e-13, abs=1e-13)
    assert fit.hypothesis(x) == (mean, variance)
    new = fit.predictive(x)
    assert (new.mean, new.variance) == approx((mean, variance + sigma**2))


def years(degree):
    return [
        [float(t) ** k for k in range(degree + 1)] for t in range(2018, 2028)
    ]


@pytest.mark.equation(
    "whitening", "whitened-rounding", "whitened-prediction", "linear-evidence"
)
@pytest.mark.parametrize(
    ("rows", "sigma", "s"),
    [
        (line(1.8e12 + 1000 * i for i in range(6)), 0.5, 1e12),
        (years(3), 1.0, 1e12),
        (years(5), 1.0, 1.0),
        (years(7), 1.0, 1e3),  # dependent to within rounding
        ([[1e20, 1e20], [2e20, 2e20], [1.0, 0.0]], 1.0, 1.0),
        (line([1e-30, 2e-30, 4e-30, 3e-30]), 1.0, 1.0),  # lost in the prior
        (line([1e100, 2e100, 4e100, 3e100]), 1e-3, 1e-100),
        ([[1.0, 2.0, 3.0], [4.0, 0.0, 1e9]], 1.0, 1e6),  # more columns
    ],
)
def test_raw_columns_cost_no_digits(rows, sigma, s):
    *X, x = rows
    y = [1.0, 3.5, 4.0, 7.25, 9.0, 8.0, 14.0, 15.5, 19.0][: len(X)]
    fit = linear_posterior(X, y, noise_sd=sigma, prior_sd=s)
    log_evidence, mean, variance = by_the_kernel(X, y, sigma, s, x)
    assert fit.log_evidence == approx(log_evidence, rel=1e-13)
    assert fit.hypothesis(x) == approx((mean, variance), rel=1e-13, abs=0)
    exact = linear_posterior(
        oracle.exact(X),
        oracle.exact([y])[0],
        noise_sd=Fraction(sigma),
        prior_sd=Fraction(s),
    )
    assert oracle.digits(fit.mean, exact.mean) > 14
    assert fit.covariance == fit.covariance.T
    for found, wanted, sd in zip(fit.covariance, exact.covariance, exact.sd):
        assert (found - wanted).over(exact.sd).norm_max() < 1e-14 * sd
    assert list(fit.sd) == approx(list(exact.sd), rel=1e-14, abs=0)


@pytest.mark.equation("linear-predictive", "linear-covariance")
def test_error_bars_survive_when_their_squares_underflow():
    fit = linear_posterior([[1]], [5e-200], noise_sd=4e-200, prior_sd=3e-200)
    assert list(fit.sd) == approx([2.4e-200], rel=1e-14, abs=0)
    expected = approx(math.hypot(2.4e-200, 4e-200), rel=1e-14, abs=0)
    assert fit.predictive([1]).sd == expected


@pytest.mark.equation("linear-mean", "ridge-is-map", "lasso-is-map")
def test_very_wide_priors_give_least_squares():
    data = load("stackloss")
    X, y = add_intercept(data.X), data.y
    best = approx(list(least_squares(X, y)), rel=1e-12)
    assert list(linear_posterior(X, y, noise_sd=3, prior_sd=1e9).mean) == best
    assert list(normal_prior_map(X, y, noise_sd=3, prior_sd=1e9)) == best
    assert list(laplace_prior_map(X, y, noise_sd=3, prior_scale=1e18)) == best


@pytest.mark.equation("ridge-is-map", "lasso-is-map")
@pytest.mark.parametrize(("sigma", "spread"), [(2, 3), (3, 0.7), (5, 0.5)])
def test_ridge_and_lasso_are_the_peaks_of_their_posteriors(sigma, spread):
    X, y = Matrix([[1], [2], [-3]]), Vector([2, 3, -4])

    def likelihood(theta):
        return -((y - X @ [theta]).norm() ** 2) / (2 * sigma**2)

    peaks = [
        map_estimate(likelihood, prior)
        for prior in (Normal(mean=0, sd=spread), Laplace(scale=spread))
    ]
    assert peaks == approx(
        [
            *normal_prior_map(X, y, noise_sd=sigma, prior_sd=spread),
            *laplace_prior_map(X, y, noise_sd=sigma, prior_scale=spread),
        ],
        abs=1e-8,
    )


@pytest.mark.equation("ridge-is-map", "lasso-is-map")
def test_both_maps_leave_the_intercept_free_and_stay_exact():
    X, y = line([-1, 0, 1]), [Fraction(98), 100, 102]
    found = normal_prior_map(X, y, noise_sd=3, prior_sd=3)
    assert list(found) == [100, Fraction(4, 3)]
    found = laplace_prior_map(X, y, noise_sd=2, prior_scale=3)
    assert list(found) == [100, Fraction(4, 3)]


@pytest.mark.equation("prior-as-rows")
@pytest.mark.parametrize(
    ("X", "y", "sigma", "s", "x", "cause"),
    [
        ([[1]], [1, 2], 1, 1, [1], "rows"),
        ([], [1], 1, 1, [1], "X is empty"),
        ([[1]], [], 1, 1, [1], "y is empty"),
        ([[1]], [1], 1, 1, [], "x is empty"),
        ([[1]], [1], 0, 1, [1], "noise_sd"),
        ([[1]], [1], 1, -1, [1], "prior_sd"),
        ([[1, 2]], [1], 1, 1, [2], "design row"),
        ([[1]], [1], 1, 1, [1e308], "larger units"),
        ([[1e20] * 21], [1], 1, 1, [1] * 21, "standardise"),
    ],
)
def test_bad_input_is_refused(X, y, sigma, s, x, cause):
    with pytest.raises(MathError, match=cause):
        linear_posterior(X, y, noise_sd=sigma, prior_sd=s).predictive(x)


def test_a_map_names_the_spread_that_it_refuses():
    with pytest.raises(MathError, match="prior_sd"):
        normal_prior_map([[1]], [1], noise_sd=1, prior_sd=0)
    with pytest.raises(MathError, match="prior_scale"):
        laplace_prior_map([[1]], [1], noise_sd=1, prior_scale=0)


@pytest.mark.equation("linear-mean", "linear-covariance")
def test_twenty_equal_columns_share_the_weight_and_answer_in_floats():
    fit = linear_posterior([[1e20] * 20], [20e20], noise_sd=1, prior_sd=1)
    mean, _ = fit.hypothesis([Fraction(1)] * 20)
    found = [fit.mean[0], fit.covariance[0][0], fit.noise_sd, mean]
    assert found == approx([1, 19 / 20, 1, 20], rel=1e-15)
    assert set(map(type, found)) == {float}


@pytest.mark.equation("whitened-prediction")
def test_an_exact_fit_answers_a_row_of_floats_in_floats():
    fit = linear_posterior([[Fraction(1)]] * 2, [1, 0], noise_sd=1, prior_sd=1)
    assert fit.hypothesis([1]) == (Fraction(1, 3), Fraction(1, 3))
    assert fit.hypothesis([1.0]) == (1 / 3, 1 / 3)
