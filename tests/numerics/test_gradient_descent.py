"""Batch descent and feature scaling on hard input."""

import math
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest

from reference.errors import DivergenceError, DomainError, ShapeError
from reference.linalg import EPSILON, Matrix, Vector
from reference.regression import Standardizer, batch_gradient_descent, cost
from tests import oracle
from tests.closeness import close
from tests.strategies import line, real_problem

X, y = line([1, 2, 3, 4, 5]), [3, 5, 4, 7, 8]  # θ = (1.8, 1.2)
CELSIUS = [10.1, 12.7, 19.3, 23.9, 28.3]


@pytest.mark.parametrize(
    ("X", "y"),
    [
        real_problem("longley"),
        (line(1.8e12 + 1000 * i for i in range(4)), [1, 3, 5, 7]),
        (line([1e15, 2e15, 3e15]), [5, 4, 3]),
        (line([1e-200, 2e-200, 4e-200]), [5, 4, 3]),
        (line([1, 2, 4]), [5e-200, 4e-200, 3e-200]),
        ([[1e3 * x, 1e-3 * x * x] for x in (1, 2, 4)], [5, 4, 3]),
        ([[1e6 + x, 1, x * x] for x in range(5)], y),
        (line(map(Fraction, range(5))), y),
        (line(map(Decimal, range(5))), y),
    ],
)
def test_the_default_reaches_every_weight_of_raw_data(X, y):
    # It stops at a gradient of 1e-12, and Longley's scaled κ² is 12,000.
    theta = batch_gradient_descent(X, y).theta
    assert list(theta) == close(oracle.least_squares(X, y), rel=1e-6)


@pytest.mark.parametrize(
    ("X", "y", "theta"),
    [
        (line([1, 2, 3]), [5, 5, 5], [5, 0]),
        (line([-1, 0, 1]), [1, -2, 1], [0, 0]),
        ([[x, 5, 1] for _, x in X], y, [1.2, 0, 1.8]),
        ([[1, c, c + 273.15] for c in CELSIUS], CELSIUS, [-136.575, 0.5, 0.5]),
        ([[1, 2], [2, 4]], [4, 8], [2, 1]),
        ([[2, 4]], [8], [2, 1]),
        ([[0], [0]], [1, 2], [0]),
    ],
)
def test_constant_and_dependent_columns_give_the_shortest_beta(X, y, theta):
    run = batch_gradient_descent(X, y)
    assert list(run.theta) == pytest.approx(theta, rel=1e-10, abs=1e-10)


@pytest.mark.parametrize(
    ("size", "extra"),
    [(1e-9, lambda a, b: a + b), (1e9, lambda a, b: 1.8 * a + 32)],
    ids=["a total", "other units"],
)
def test_a_redundant_column_of_any_size_does_not_spoil_the_fit(size, extra):
    rows = [[1, size * (5 + math.sin(i)), math.cos(3 * i)] for i in range(20)]
    y = [1e6 + math.sin(i) + math.sin(7 * i) for i in range(20)]
    X = [[1, a, b, extra(a, b)] for _, a, b in rows]
    best = Matrix(rows) @ list(map(float, oracle.least_squares(rows, y)))
    found = Matrix(X) @ batch_gradient_descent(X, y).theta
    assert list(found) == pytest.approx(list(best), abs=1e-5)  # as promised


@pytest.mark.parametrize("first", [1, 2], ids=["intercept", "none"])
def test_the_whole_path_is_in_the_units_of_the_data(first):
    X, start = [[10 * x, first, 7] for x in range(5)], Vector([0.1, 0.2, 0.3])
    run = batch_gradient_descent(X, y, start=start)
    assert run.path[0] == start
    assert list(run.costs) == close([cost(X, y, t) for t in run.path], 1e-12)
    assert pickle.loads(pickle.dumps(run)) == run


def test_any_start_will_do_and_one_at_the_minimum_needs_no_step():
    run = batch_gradient_descent(X, y, start=[1e100, -1e90])
    assert list(run.theta) == close([1.8, 1.2], rel=1e-10)
    assert batch_gradient_descent(X, y, start=[1.8, 1.2]).iterations == 0
    run = batch_gradient_descent(X, y, start=[1.8, 1.2], epsilon=1)
    assert list(run.theta) == close([1.8, 1.2])
    assert batch_gradient_descent(X, [0] * 5, epsilon=1).theta.norm() == 0


def test_a_blow_up_is_an_error_long_before_overflow():
    with pytest.raises(DivergenceError, match="Lower alpha") as caught:
        batch_gradient_descent(line([10, 20, 30]), [21, 41, 61], alpha=0.01)
    assert caught.value.run.iterations < 10


@pytest.mark.parametrize(("y", "start"), [(0, 1), (1, 0)])
def test_a_blow_up_is_a_million_times_the_first_cost_or_yTy(y, start):
    # Each step multiplies the residual by −10, and the cost, ½, by 100.
    with pytest.raises(DivergenceError) as caught:
        batch_gradient_descent([[1]], [y], 11, start=[start], iterations=9)
    assert caught.value.run.costs == (0.5, 50, 5e3, 5e5, 5e7)


def test_overflow_is_a_divergence_only_if_a_step_caused_it():
    with pytest.raises(DivergenceError, match="Lower alpha") as caught:
        batch_gradient_descent([[1]], [1e10], alpha=1e300, iterations=1)
    assert caught.value.run.path == (Vector([0]),)
    assert caught.value.run.costs == (1e20 / 2,)
    with pytest.raises(DomainError, match="larger units"):
        batch_gradient_descent([[1]], [1e200])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"alpha": 0}, "alpha must be positive"),
        ({"iterations": 1.5}, "iterations must be a whole number"),
        ({"epsilon": -1}, "epsilon must be positive"),
        ({"iterations": 1, "epsilon": 1}, "not both"),
        ({"start": [1]}, "start has length 1"),
    ],
)
def test_a_bad_setting_is_named(settings, words):
    with pytest.raises((DomainError, ShapeError), match=words):
        batch_gradient_descent(X, y, **settings)


def test_an_exact_run_prints_a_cost_that_no_float_could_hold():
    run = batch_gradient_descent([[Fraction(1)]], [10**200], iterations=0)
    assert repr(run) == "Run(theta=[0], iterations=0, cost=~5.00000e+399)"


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ([0.7, 0.7, 0.7], [0, 0, 0]),
        ([0.3, 0.1 + 0.2, 0.3], [0, 0, 0]),
        ([-1024, -1024 * (1 + 3 * EPSILON), -1024], [0, 0, 0]),
        ([1 - 3 * EPSILON, 1, 1 + 3 * EPSILON], [-1, 0, 1]),
        ([1e-20, 2e-20, 3e-20], [-1, 0, 1]),
        ([1e200, 2e200, 3e200], [-1, 0, 1]),
        ([1.8e12, 1.8e12 + 1, 1.8e12 + 2], [-1, 0, 1]),
    ],
)
def test_only_a_constant_column_becomes_zeros(column, expected):
    X = [[x] for x in column]
    (z,) = Standardizer.fit(X).transform(X).T
    assert list(z / math.sqrt(1.5)) == pytest.approx(expected, abs=1e-15)


def test_new_rows_get_the_learnt_scaling_and_the_ones_stay_in_place():
    scaler = Standardizer.fit([[2, 1, 7], [6, 1, 7]])
    assert (scaler.means, scaler.sds) == ((4, 7), (2, 0))
    assert scaler.transform([[10, 1, 9]]) == Matrix([[3, 1, 0]])
    assert scaler.unscale([6, 5, 8]) == Vector([3, -7, 0])
    assert Standardizer.fit([[2], [6]]).unscale([5, 6]) == Vector([-7, 3])
    assert Standardizer.fit([[1], [1]]).unscale([5]) == Vector([5])


def test_the_standardizer_refuses_what_it_cannot_map():
    scaler = Standardizer.fit([[2], [4]])
    with pytest.raises(ShapeError, match=r"length 2, not 1: .* an intercept"):
        scaler.unscale([1])
    with pytest.raises(ShapeError, match=r"has 2 columns, .* data had 1"):
        scaler.transform([[1, 2]])
    with pytest.raises(DomainError, match="larger units"):
        Standardizer.fit([[1e308], [1.5e308]])


def test_a_frame_whose_columns_have_moved_is_refused():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"area": [1, 3], "rooms": [2, 6]})
    scaler = Standardizer.fit(frame)
    assert scaler.transform(frame) == Matrix([[-1, -1], [1, 1]])
    with pytest.raises(ShapeError, match="select them in that order"):
        scaler.transform(frame[["rooms", "area"]])
