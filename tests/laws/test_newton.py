"""Newton's method."""

from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.linalg import Vector
from reference.regression import (
    newton,
    ridge,
    ridge_cost,
    ridge_descent,
    ridge_gradient,
)
from tests import oracle
from tests.closeness import close
from tests.strategies import any_problems, penalties, real_problem, vectors


@pytest.mark.equation("ridge-step", "ridge-gradient", "ridge-cost")
@given(any_problems(), penalties, vectors(4))
def test_a_step_goes_down_the_gradient_of_the_ridge_cost(problem, lam, start):
    (X, y), alpha = problem, Fraction(1, 50)
    theta = start[: X.shape[1]]
    run = ridge_descent(X, y, lam, alpha, start=theta, iterations=1)
    g = ridge_gradient(X, y, theta, lam)
    assert run.theta == theta - alpha / len(X) * g
    assert run.costs == tuple(ridge_cost(X, y, t, lam) for t in run.path)


@pytest.mark.equation("ridge-rate", "ridge-hessian")
def test_the_stable_rate_comes_from_the_largest_row_of_the_Hessian():
    # H has the rows (2, −3) and (−3, 5 + 2), and Xᵀy = (3, −5).
    run = ridge_descent([[1, -1], [1, -2]], [1, 2], 2, iterations=1)
    assert list(run.theta) == close([3 / 10, -5 / 10])


@pytest.mark.equation("ridge-rate")
@given(any_problems(), penalties)
def test_the_stable_rate_never_raises_the_cost(problem, lam):
    costs = ridge_descent(*problem, lam, iterations=3).costs
    assert all(after <= before for before, after in pairwise(costs))


@pytest.mark.equation("ridge-step", "ridge", "newton-step")
@given(st.sampled_from([0, 1, 100, 10_000]))
def test_descent_and_Newton_agree_with_the_ridge_formula_on_raw_data(lam):
    X, y = real_problem("stackloss")
    theta = ridge(X, y, lam)
    assert list(newton(X, y, lam).theta) == close(theta)
    # Descent stops at a gradient of 1e-12, and κ(H) is about 10 once scaled.
    assert oracle.digits(ridge_descent(X, y, lam).theta, theta) >= 9


@pytest.mark.equation("newton-step", "ridge-hessian")
@given(any_problems(), penalties, vectors(4))
def test_one_Newton_step_reaches_the_minimum_from_any_start(problem, lam, t):
    (X, y), start = problem, t[: problem[0].shape[1]]
    run = newton(X, y, lam, start=start)
    assert run.path == (start, Vector(oracle.ridge(X, y, lam)))
    assert run.costs == tuple(ridge_cost(X, y, t, lam) for t in run.path)
