from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given

from reference.errors import DomainError
from reference.linalg import Vector
from reference.regression import (
    cost,
    forward_stagewise,
    lasso,
    lasso_lambda,
    residuals,
)
from tests.regression.penalised import THREE_POINTS, any_problems, pays, prices

SQUARE = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [-2, -4, 4, 2]
TURN = [[2 / 3, 1, 0], [2 / 3, 0, 1], [1 / 3, 0, 0]], [4, 3, -1]


def all_moves(X, y, theta, epsilon):
    """Yield each θ one move away, in the order that breaks ties."""
    free, n = not pays(X)[0], len(theta)
    for j, column in enumerate(X.columns):
        for step in (epsilon, -epsilon):
            if len(set(column)) > 1 if free else any(column):
                moved = theta + [step * (k == j) for k in range(n)]
                shift = free * sum(y - X @ moved) / len(y)
                yield moved + [shift * (k == 0) for k in range(n)]


def gap_to_the_lasso(X, y, theta):
    lam = lasso_lambda(X, y, theta.norm_1())
    return (lasso(X, y, lam).theta - theta).norm_max()


@pytest.mark.equation("stagewise-change", "stagewise-step", "stagewise-update")
@given(any_problems(), prices)
def test_each_step_is_the_best_of_all_the_moves(problem, epsilon):
    X, y = problem
    run = forward_stagewise(X, y, epsilon / 8, 4)
    assert list(run.costs) == [cost(X, y, theta) for theta in run.path]
    for here, there in pairwise(run.path):
        moves = all_moves(X, y, here, epsilon / 8)
        assert there == min(moves, key=lambda t: cost(X, y, t), default=here)


@pytest.mark.equation("stagewise-change", "stagewise-step", "stagewise-update")
def test_weights_move_both_ways_and_then_step_to_and_fro():
    run = forward_stagewise(*SQUARE, 1, 6)
    assert [tuple(t) for t in run.path[2:]] == [
        (-2, 0),
        (-3, 0),
        (-3, 1),
        (-2, 1),
        (-3, 1),
    ]
    assert run.costs == (20, 10, 4, 2, 0, 2, 0)


@pytest.mark.equation("stagewise-change")
def test_a_long_column_can_lose_although_it_correlates_more():
    run = forward_stagewise([[4, 0], [0, 1]], [1, 2], 1, 1)
    assert run.theta == Vector([0, 1])


def test_small_steps_do_not_drift():
    run = forward_stagewise(*SQUARE, 0.01, 400)
    assert run.theta == Vector([-3, 1])
    assert min(run.costs) >= 0


def test_the_intercept_is_always_at_its_best_and_a_constant_never_moves():
    X, y = [[1, 0.3, 9], [1, 0.1 + 0.2, 10], [1, 0.3, 11]], [98, 101, 102]
    for theta in forward_stagewise(X, y, 0.5, 8).path:
        assert theta[1] == 0
        assert sum(residuals(X, y, theta)) == pytest.approx(0, abs=1e-12)


@pytest.mark.equation("stagewise-step")
def test_it_follows_the_lasso_until_a_weight_turns_back():
    epsilon = 0.005
    path = forward_stagewise(*TURN, epsilon, 1300).path
    # Ties in ρ hold to about ε, and the columns' correlation of 2/3 allows
    # the weights 1 / (1 − 2/3) times that.
    assert gap_to_the_lasso(*TURN, path[400]) <= 3 * epsilon
    assert gap_to_the_lasso(*TURN, path[1300]) > 100 * epsilon


def test_no_steps_leave_the_mean():
    run = forward_stagewise(*THREE_POINTS, Fraction(1, 3), 0)
    assert run.path == (Vector([100, 0]),)


@pytest.mark.parametrize(
    ("epsilon", "steps", "words"),
    [
        (0, 1, "epsilon must be positive"),
        (1, 2.5, "whole number"),
        (1, 100_001, "at most 100000"),
        (1e300, 1, "largest float"),
    ],
)
def test_bad_input_is_refused(epsilon, steps, words):
    with pytest.raises(DomainError, match=words):
        forward_stagewise(*SQUARE, epsilon, steps)
