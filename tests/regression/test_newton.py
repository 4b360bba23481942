from fractions import Fraction

import pytest
from hypothesis import given

from reference.errors import (
    ConvergenceError,
    DivergenceError,
    DomainError,
    ShapeError,
    SingularMatrixError,
)
from reference.linalg import Vector
from reference.regression import Standardizer, cost, newton, ridge_descent
from tests import oracle
from tests.regression.penalised import (
    LAST_DIGITS,
    THREE_POINTS,
    TIMESTAMPS,
    any_problems,
    exact_ridge,
    pays,
    prices,
    raw,
)


def ridge_cost(X, y, lam, theta):
    return cost(X, y, theta) + lam * (theta.times(theta) @ pays(X)) / 2


@pytest.mark.equation("newton-step", "ridge-hessian", "ridge-cost")
@given(any_problems(), prices)
def test_one_newton_step_lands_on_the_minimum(problem, lam):
    X, y = problem
    run = newton(X, y, lam, start=range(2, 2 + X.shape[1]))
    assert run.iterations == 1
    assert list(run.theta) == exact_ridge(X, y, lam)
    assert list(run.costs) == [ridge_cost(X, y, lam, t) for t in run.path]


@pytest.mark.equation("newton-step", "ridge-hessian")
@pytest.mark.parametrize("lam", [0, 1e-30, 1, 1e200])
def test_newton_keeps_every_digit_on_raw_columns(lam):
    for X, y in (raw("longley"), TIMESTAMPS):
        run, want = newton(X, y, lam), exact_ridge(X, y, lam)
        assert run.iterations == 1
        assert list(run.theta) == pytest.approx(want, 10**-LAST_DIGITS, 0)


@pytest.mark.equation("newton-step")
def test_a_distant_start_costs_no_digits():
    X, y = THREE_POINTS
    assert list(newton(X, y, 1, start=[1e150, -1e149]).theta) == [100, 4 / 3]
    assert list(newton(X, [0] * 3, 5, start=[0.1, 0.7]).theta) == [0, 0]


@pytest.mark.equation("ridge-step", "ridge-gradient", "ridge-cost")
@given(any_problems(), prices)
def test_a_step_goes_against_the_slope_of_the_ridge_cost(problem, lam):
    X, y = problem
    n, alpha = X.shape[1], Fraction(1, 50)
    start = Vector(range(2, 2 + n))
    # A central difference is exact for a quadratic.
    moves = (Vector(int(k == j) for k in range(n)) for j in range(n))
    slope = Vector(
        ridge_cost(X, y, lam, start + e) - ridge_cost(X, y, lam, start - e)
        for e in moves
    )
    run = ridge_descent(X, y, lam, alpha, start=start, iterations=1)
    assert run.theta == start - alpha / len(X) * slope / 2


@pytest.mark.equation("ridge-rate")
@given(any_problems(), prices)
def test_the_default_rate_never_raises_the_cost(problem, lam):
    costs = ridge_descent(*problem, lam, iterations=3).costs
    assert list(costs) == sorted(costs, reverse=True)


@pytest.mark.equation("ridge-rate")
def test_the_default_rate_comes_from_the_largest_row_of_the_hessian():
    # H has the rows (2, −3) and (−3, 5 + 2), and Xᵀy = (3, −5).
    run = ridge_descent([[1, -1], [1, -2]], [1, 2], Fraction(2), iterations=1)
    assert list(run.theta) == [Fraction(3, 10), Fraction(-5, 10)]


@pytest.mark.equation("ridge-step", "ridge")
@pytest.mark.parametrize("lam", [0, 1, 100])
def test_descent_reaches_the_closed_form(lam):
    X, y = raw("stackloss")
    X = Standardizer.fit(X).transform(X)
    # It stops at a cosine of 1e-10, and the Hessian's condition is about 10.
    theta = ridge_descent(X, y, lam).theta
    assert oracle.digits(theta, exact_ridge(X, y, lam)) >= 8


def test_a_fraction_anywhere_keeps_the_steps_exact():
    half = Fraction(1, 2)
    walk = ridge_descent(*THREE_POINTS, 1, half, iterations=1)
    assert walk.theta[1] == Fraction(2, 3)
    assert newton(*THREE_POINTS, 1, start=[half, 0]).theta[1] == Fraction(4, 3)


@pytest.mark.parametrize("lam", [1e-12, 1e-40])
@pytest.mark.parametrize("unit", [1, 1e-9])
def test_descent_refuses_a_valley_that_only_looks_level(lam, unit):
    y, start = unit * Vector([2, 5]), unit * Vector([5, -3])
    with pytest.raises(ConvergenceError, match="short of the minimum"):
        ridge_descent([[1, 1], [2, 2]], y, lam, start=start)


def test_descent_refuses_raw_timestamps_and_a_rate_past_the_bound():
    with pytest.raises(ConvergenceError, match="Standardise"):
        ridge_descent(*TIMESTAMPS, 1)
    with pytest.raises(DivergenceError):
        ridge_descent(*THREE_POINTS, 1, 2.5)


def test_too_many_columns_for_descent_are_no_obstacle_to_newton():
    X, y = [[2] * 1001], [4005]
    with pytest.raises(DomainError, match="at most 1000"):
        ridge_descent(X, y, 1)
    assert list(newton(X, y, 1).theta) == [2] * 1001


def test_newton_refuses_a_singular_hessian():
    with pytest.raises(SingularMatrixError, match="make lam positive"):
        newton([[1, 2], [2, 4]], [1, 2], 0)


@pytest.mark.parametrize("method", [newton, ridge_descent])
def test_bad_input_is_refused(method):
    with pytest.raises(DomainError, match="lam"):
        method(*THREE_POINTS, -1)
    with pytest.raises(ShapeError, match="start"):
        method(*THREE_POINTS, 1, start=[0])


@pytest.mark.equation("ridge-rate")
def test_on_one_column_the_default_rate_lands_on_the_minimum():
    assert ridge_descent([[0.5]], [3], 0.25, iterations=1).theta[0] == 3


@pytest.mark.equation("ridge-rate")
def test_on_a_level_cost_descent_stays_where_it_starts():
    assert ridge_descent([[0]], [3], 0, start=[7], iterations=1).theta[0] == 7


def test_descent_to_a_minimum_at_zero_is_judged_by_its_start():
    # Each step takes a fifth off the error, which ends at 1e-10 of the start.
    run = ridge_descent([[2]], [0], 1, 0.04, start=[1e-30])
    assert run.theta[0] == pytest.approx(0, abs=1e-40)
    assert run.iterations < 120
