"""The stopping rules and the final check: right, or refused with the cause."""

import math

import pytest

from reference.errors import ConvergenceError, DivergenceError, DomainError
from reference.linalg import Vector
from reference.regression import (
    batch_gradient_descent,
    stability_bound,
    stable_rate,
)
from reference.regression.descent import convergence
from tests.closeness import close
from tests.strategies import line

# XᵀX/m = diag(1, 4), so the bound is ½. The minimum is (2, ½).
PAIR = line([-2, 2]), [1, 3]


@pytest.mark.parametrize("gap", [1e-7, 1e-11, 1e-13])
@pytest.mark.parametrize("y", [range(-3, 4), [1, -1, 1, -1, 1, -1, 1]])
def test_nearly_dependent_columns_never_give_a_wrong_theta(gap, y):
    X = [[1, x, x + gap * (-1) ** x] for x in range(-3, 4)]
    with pytest.raises(ConvergenceError, match=r"correlated.*least_squares"):
        batch_gradient_descent(X, y)


@pytest.mark.parametrize(
    ("alpha", "error"),
    [
        (1e-9, ConvergenceError),
        (0.5, ConvergenceError),
        (0.500001, DivergenceError),
    ],
)
def test_a_hopeless_rate_is_blamed_within_about_1000_steps(alpha, error):
    with pytest.raises(error, match="alpha") as caught:
        batch_gradient_descent(*PAIR, alpha)
    assert 1000 <= caught.value.run.iterations < 1020


def test_a_slow_walk_goes_on_while_it_gains_a_tenth_in_1000_steps():
    X, y = [[1], [1]], [-1, 1]  # it stops at θ = 1e-12
    run = batch_gradient_descent(X, y, 1.1e-4, start=[1.2e-12])
    assert run.iterations == pytest.approx(math.log(1.2) / 1.1e-4, abs=5)
    with pytest.raises(ConvergenceError, match="after 1000 iterations"):
        batch_gradient_descent(X, y, 1e-4, start=[1])


def test_a_run_that_rounding_halts_beside_the_minimum_is_accepted():
    # A step of 0.02 × error is lost below half a unit in θ's last place.
    y = [2.0**40 - 1, 2.0**40 + 1]
    run = batch_gradient_descent(line([-1, 1]), y, alpha=0.02)
    assert (run.theta - Vector([2**40, 1])).norm() <= 2**-13 / 0.02
    theta = batch_gradient_descent(line([-1, 1]), y).theta
    assert (theta - Vector([2**40, 1])).norm() <= 2**-13 / 0.9


def test_if_y_is_zero_the_start_gives_the_scale():
    # Each step halves θ, and 2⁻⁴⁰ is the first power under 1e-12.
    run = batch_gradient_descent([[1]], [0], 0.5, start=[2.0**-100])
    assert run.theta == Vector([2.0**-140])


def test_a_weight_may_be_off_by_1e_minus_5_standard_deviations_of_y():
    X, y = [[3]] * 4, [-2, 2, -2, 2]  # at this rate θ does not move
    assert batch_gradient_descent(X, y, 1e-99, start=[0.66e-5]).theta[0] > 0
    with pytest.raises(ConvergenceError):
        batch_gradient_descent(X, y, 1e-99, start=[0.67e-5])


def test_a_change_of_exactly_epsilon_is_not_small():
    # The costs are 32, 8, 2, ½, …
    assert batch_gradient_descent([[1]], [8], 0.5, epsilon=6).iterations == 3


def test_the_wait_for_a_small_change_has_a_limit(monkeypatch):
    monkeypatch.setattr(convergence, "MOST_ITERATIONS", 2)
    with pytest.raises(ConvergenceError, match="raise epsilon") as caught:
        batch_gradient_descent([[1]], [8], 0.5, epsilon=1)
    assert caught.value.run.costs == (32, 8, 2)


def test_the_rates_of_small_matrices_and_of_zeros():
    assert (stable_rate([[0.5]]), stability_bound([[0.5]])) == close((4, 8))
    assert (stable_rate([[0]]), stability_bound([[0]])) == (1, math.inf)


@pytest.mark.parametrize("size", [1e-160, 1e160])
@pytest.mark.parametrize("function", [stable_rate, stability_bound])
def test_a_size_whose_square_leaves_the_floats_is_refused(function, size):
    with pytest.raises(DomainError, match="units"):
        function([[size]])
