"""Newton's method and ridge descent on hard input."""

from fractions import Fraction
from itertools import pairwise

import pytest

from reference.errors import (
    ConvergenceError,
    DivergenceError,
    DomainError,
    ShapeError,
    SingularMatrixError,
)
from reference.regression import newton, ridge_cost, ridge_descent
from tests import oracle
from tests.closeness import close
from tests.strategies import line, real_problem

THREE_POINTS = line([-1, 0, 1]), [98, 100, 102]
TIMESTAMPS = line(1.8e12 + 1000 * i for i in range(4)), [1, 3, 5, 7]


@pytest.mark.parametrize("lam", [0, 1e-30, 1, 1e200])
@pytest.mark.parametrize("problem", [real_problem("longley"), TIMESTAMPS])
def test_newton_keeps_every_digit_on_raw_columns(problem, lam):
    theta = newton(*problem, lam, start=problem[0][0]).theta
    assert list(theta) == close(oracle.ridge(*problem, lam), rel=1e-15)


def test_a_distant_start_costs_no_digits():
    X, y = THREE_POINTS
    assert list(newton(X, y, 1, start=[1e150, -1e149]).theta) == [100, 4 / 3]
    assert list(newton(X, [0] * 3, 5, start=[0.1, 0.7]).theta) == [0, 0]


@pytest.mark.parametrize(
    ("X", "y", "lam"),
    [
        (*TIMESTAMPS, 1),
        (*real_problem("stackloss"), 1e9),
        ([[x, 5, 1] for x in (1, 2, 4)], [5, 4, 3], 1),
        ([[1e3 * x, 1e-3 * x * x] for x in (1, 2, 4)], [5, 4, 3], 1e-4),
        ([[1, x, 10 * x] for x in (1, 2, 4)], [5, 4, 3], 1),
        ([[1, 2, 30, 4], [1, 5, 1, 9]], [1, 2], 1),
    ],
)
def test_the_default_descent_penalises_theta_in_its_own_units(X, y, lam):
    run = ridge_descent(X, y, lam, start=range(len(X[0])))
    # It stops at a gradient of 1e-12, and the scaled κ(H) is under 1,000.
    assert oracle.digits(run.theta, oracle.ridge(X, y, lam)) >= 8
    assert run.costs[0] == close(ridge_cost(X, y, run.path[0], lam))


def test_each_default_step_goes_90_percent_of_the_way_to_the_lowest_point():
    X, y = real_problem("stackloss")
    for theta, new in pairwise(ridge_descent(X, y, 500).path[:5]):
        mirrored = ridge_cost(X, y, theta + 2 * (new - theta) / 0.9, 500)
        assert mirrored == close(ridge_cost(X, y, theta, 500), rel=1e-11)


def test_the_penalty_counts_in_the_scaling_so_one_feature_is_a_round_bowl():
    # Each step leaves a tenth of the error, and it stops at 1e-12.
    assert ridge_descent(line([1, 2, 6]), [-1, 0, 2], 1000).iterations <= 13


def test_a_given_rate_walks_on_the_data_as_they_are():
    run = ridge_descent(*THREE_POINTS, 1, 0.5)
    assert list(run.path[1]) == close([50, 2 / 3])
    assert list(run.theta) == close([100, 4 / 3], rel=1e-12)
    off_centre = ridge_descent(line([0, 2]), [2, 6], 1, 0.25)
    assert list(off_centre.path[1]) == [1, 1.5]  # αXᵀy/m
    with pytest.raises(DivergenceError):
        ridge_descent(*THREE_POINTS, 1, 2.5)
    with pytest.raises(ConvergenceError, match="Leave alpha out"):
        ridge_descent(*THREE_POINTS, 1, 1e-9)


@pytest.mark.parametrize("lam", [1e-12, 1e-40])
@pytest.mark.parametrize("unit", [1, 1e-9])
def test_descent_refuses_a_valley_that_only_looks_level(lam, unit):
    y, start = [2 * unit, 5 * unit], [5 * unit, -3 * unit]
    with pytest.raises(ConvergenceError, match="correlated"):
        ridge_descent([[2, 2], [3, 3]], y, lam, start=start)


def test_with_no_penalty_descent_takes_dependent_columns_and_newton_does_not():
    X, y = [[2, 4], [3, 6]], [8, 12]
    assert list(ridge_descent(X, y, 0).theta) == close([2, 1], rel=1e-11)
    with pytest.raises(SingularMatrixError, match="multiple of column 0"):
        newton(X, y, 0)


def test_the_stable_rate_of_a_small_or_a_level_cost():
    assert ridge_descent([[0.5]], [3], 0.25, iterations=1).theta[0] == 3
    assert ridge_descent([[0]], [3], 0, start=[7], iterations=1).theta[0] == 7


def test_a_fraction_anywhere_keeps_the_steps_exact():
    half = Fraction(1, 2)
    walk = ridge_descent(*THREE_POINTS, 1, half, iterations=1)
    assert walk.theta[1] == Fraction(2, 3)
    assert newton(*THREE_POINTS, 1, start=[half, 0]).theta[1] == Fraction(4, 3)


def test_too_many_columns_for_newton_are_no_obstacle_to_descent():
    X, y = [[2] * 1001], [4005]
    with pytest.raises(DomainError, match="at most 1000"):
        newton(X, y, 1)
    assert list(ridge_descent(X, y, 1).theta) == close([2] * 1001, rel=1e-10)


@pytest.mark.parametrize("method", [newton, ridge_descent])
def test_bad_input_is_refused(method):
    with pytest.raises(DomainError, match="lam"):
        method(*THREE_POINTS, -1)
    with pytest.raises(ShapeError, match="start"):
        method(*THREE_POINTS, 1, start=[0])
