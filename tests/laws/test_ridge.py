"""Ridge regression."""

from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from reference.linalg import Matrix
from reference.regression import (
    cost,
    effective_degrees_of_freedom,
    least_squares,
    ridge,
    ridge_cost,
    ridge_dual,
    ridge_gradient,
    ridge_lambda,
    ridge_path,
)
from tests import oracle
from tests.closeness import close
from tests.strategies import any_problems, penalties, real_problem, vectors


@pytest.mark.equation("penalty-matrix", "ridge")
@given(st.integers(0, 3))
def test_a_shift_of_y_moves_only_the_intercept_wherever_it_stands(j):
    X, y = real_problem("stackloss")
    X = Matrix([*x[1 : j + 1], 1, *x[j + 1 :]] for x in X)
    shifted = ridge(X, [y_i + 100 for y_i in y], 5)
    assert list(shifted) == close(ridge(X, y, 5) + 100 * Matrix.identity(4)[j])


@pytest.mark.equation("ridge-cost", "ridge-gradient")
@given(
    any_problems(), penalties, st.sampled_from([Fraction, float]), st.data()
)
def test_the_gradient_is_the_slope_of_the_cost(problem, lam, number, data):
    (X, y), n = problem, problem[0].shape[1]
    theta, d = data.draw(vectors(n)), data.draw(vectors(n))
    J = [ridge_cost(X, y, t, number(lam)) for t in (theta + d, theta - d)]
    slope = ridge_gradient(X, y, theta, number(lam)) @ d
    # A central difference is exact for a quadratic, but for rounding in J.
    assert (J[0] - J[1]) / 2 == pytest.approx(slope, abs=1e-13 * sum(J))


@pytest.mark.equation("ridge", "ridge-gradient")
@given(any_problems(), penalties)
def test_the_gradient_vanishes_at_the_fit_for_any_shape_and_rank(problem, lam):
    assert not any(ridge_gradient(*problem, ridge(*problem, lam), lam))


@pytest.mark.equation("ridge")
@given(any_problems(), penalties, penalties)
def test_a_higher_penalty_never_lengthens_the_weights(problem, lam, more):
    D = Matrix.diagonal(oracle.pays(problem[0]))
    a, b = (D @ t for t in ridge_path(*problem, [lam, lam + more]).thetas)
    assert b @ b <= a @ a


@pytest.mark.equation("ridge")
def test_ridge_tends_to_least_squares_as_the_penalty_vanishes():
    X, y = real_problem("stackloss")
    assert list(ridge(X, y, 1e-20)) == close(least_squares(X, y))


@pytest.mark.equation("effective-df")
@given(any_problems(), penalties)
def test_degrees_of_freedom(problem, lam):
    """The degrees of freedom sum how each fit follows its own target."""
    X, targets = problem[0], Matrix.identity(len(problem[0]))
    df = sum(x @ oracle.ridge(X, e, lam) for x, e in zip(X, targets))
    assert effective_degrees_of_freedom(X, lam) == df
    assert effective_degrees_of_freedom(1.0 * X, lam) == close(df)


@pytest.mark.equation("ridge-budget")
@given(st.floats(0.01, 1))
def test_a_budget_that_binds_is_spent_in_full_at_the_least_cost(t):
    X, y = real_problem("stackloss")
    theta = ridge(X, y, ridge_lambda(X, y, t))
    assert theta[1:] @ theta[1:] == close(t)
    for rival in Matrix.identity(3):
        assert cost(X, y, theta) < cost(X, y, [theta[0], *t**0.5 * rival])


@pytest.mark.equation("ridge-dual", "ridge-dual-intercept")
@given(any_problems(), penalties)
@example((Matrix([[2, 1, 3]]), [Fraction(4)]), Fraction(1))
def test_the_dual_form_gives_the_same_weights(problem, lam):
    theta = oracle.ridge(*problem, lam)
    assert list(ridge_dual(*problem, lam)) == theta
    assert oracle.digits(ridge_dual(*problem, float(lam)), theta) >= 14
