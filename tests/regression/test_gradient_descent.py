import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import DivergenceError, DomainError, ShapeError
from reference.linalg import EPSILON, Matrix, Vector, pinv
from reference.regression import (
    Standardizer,
    batch_gradient_descent,
    least_squares,
    normal_equations,
    predict,
)
from tests import oracle
from tests.strategies import (
    conditioned_matrix,
    exact_problems,
    line,
    seeds,
    units,
    vectors,
)

X, y = line([1, 2, 3, 4, 5]), [3, 5, 4, 7, 8]  # θ = (1.8, 1.2)


@pytest.mark.equation("batch-step")
def test_two_steps_by_hand_stay_exact_with_a_fractional_rate():
    run = batch_gradient_descent(
        line([0, 1, 2]), [1, 2, 2], Fraction(1, 2), iterations=2
    )
    assert [theta.tolist() for theta in run.path] == [
        [0, 0],
        [Fraction(5, 6), 1],
        [Fraction(3, 4), Fraction(3, 4)],
    ]
    assert run.costs == (Fraction(9, 2), Fraction(3, 8), Fraction(3, 16))
    assert repr(run) == "Run(theta=[3/4, 3/4], iterations=2, cost=3/16)"


@pytest.mark.equation("batch-step", "normal-equations", "minimum-norm")
@given(seeds, st.integers(1, 4), vectors(9), vectors(4))
def test_from_any_start_descent_agrees_with_every_direct_method(
    seed, n, y, start
):
    X, y = conditioned_matrix(seed, 9, n, condition=2), 1.0 * y
    theta = batch_gradient_descent(X, y, start=start[:n]).theta
    # No column is longer than 1 and σ_min ≥ ½, so an alignment of 1e-10
    # leaves an error of at most 4√n × 1e-10 of y, or of the start if y = 0.
    near = pytest.approx(list(theta), abs=1e-9 * (y.norm() or start.norm()))
    assert list(normal_equations(X, y)) == near
    assert list(least_squares(X, y)) == near
    assert list(pinv(X) @ y) == near
    assert oracle.least_squares(X, y) == near


@pytest.mark.equation("batch-step")
@given(exact_problems(), st.integers(0, 3), st.integers(0, 3))
def test_N_steps_then_M_more_are_N_plus_M_steps(problem, N, M):
    first = batch_gradient_descent(*problem, iterations=N)
    more = batch_gradient_descent(*problem, iterations=M, start=first.theta)
    whole = batch_gradient_descent(*problem, iterations=N + M)
    assert first.path + more.path[1:] == whole.path


@pytest.mark.equation("batch-step")
@given(st.permutations(2 * list(zip(X, y))))
def test_reordering_or_repeating_the_rows_changes_no_step(rows):
    knobs = {"alpha": Fraction(1, 10), "iterations": 3}
    run = batch_gradient_descent(*zip(*rows), **knobs)
    assert run.path == batch_gradient_descent(X, y, **knobs).path


@pytest.mark.equation("batch-step", "minimum-norm")
@pytest.mark.parametrize("t", [0, 1, -3])
def test_dependent_columns_give_the_shortest_theta_plus_the_unseen_start(t):
    start = Vector([3, 6]) + t * Vector([2, -1])  # X cannot see (2, −1)
    run = batch_gradient_descent(
        [[1, 2], [2, 4], [3, 6]], [5, 10, 15], start=start
    )
    assert list(run.theta) == pytest.approx([1 + 2 * t, 2 - t], abs=1e-9)


@pytest.mark.equation("batch-step")
def test_a_blow_up_is_an_error_long_before_overflow():
    with pytest.raises(DivergenceError, match="Lower alpha") as caught:
        batch_gradient_descent(line([10, 20, 30]), [21, 41, 61], alpha=0.01)
    assert caught.value.run.iterations < 10
    with pytest.raises(DivergenceError):
        batch_gradient_descent(X, y, alpha=1e308, iterations=5)


@pytest.mark.equation("batch-step")
@pytest.mark.parametrize(
    ("knobs", "words"),
    [
        ({"alpha": 0}, "alpha must be positive"),
        ({"iterations": 1.5}, "whole number"),
        ({"epsilon": -1}, "epsilon must be positive"),
        ({"iterations": 1, "epsilon": 1}, "not both"),
        ({"start": [1]}, "start has length 1"),
    ],
)
def test_a_bad_setting_is_named(knobs, words):
    with pytest.raises((DomainError, ShapeError), match=words):
        batch_gradient_descent(X, y, **knobs)


@pytest.mark.equation("mean-and-sd", "standardise")
def test_new_rows_are_standardised_with_the_learnt_mean_and_sd():
    scaler = Standardizer.fit(line([2, 4, 4, 4, 5, 5, 7, 9]))
    assert scaler.means + scaler.sds == pytest.approx((5, 2), rel=1e-15)
    assert list(scaler.transform([[1, 11]])[0]) == pytest.approx(
        [1, 3], rel=1e-15
    )


@pytest.mark.equation("mean-and-sd", "standardise")
@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ([0.7, 0.7, 0.7], [0, 0, 0]),
        ([0.3, 0.1 + 0.2, 0.3], [0, 0, 0]),
        ([1e-20, 2e-20, 3e-20], [-1, 0, 1]),
        ([1e200, 2e200, 3e200], [-1, 0, 1]),
        ([1.8e12, 1.8e12 + 1, 1.8e12 + 2], [-1, 0, 1]),
    ],
)
def test_only_a_constant_column_becomes_zeros(column, expected):
    X = [[x] for x in column]
    (z,) = Standardizer.fit(X).transform(X).T
    assert list(z / math.sqrt(1.5)) == pytest.approx(expected, abs=1e-15)


@pytest.mark.equation("unscale", "standardise")
@given(vectors(4))
def test_unscaling_keeps_every_prediction(beta):
    X = Matrix([[1, 2, 7, -30], [1, 5, 7, 10], [1, 11, 7, 80]])
    scaler = Standardizer.fit(X)
    theta, expected = scaler.unscale(beta), scaler.transform(X) @ beta
    assert theta[2] == 0
    assert list(X @ theta) == pytest.approx(
        list(expected), abs=1e-13
    )  # 50 × 9ε


@pytest.mark.equation("unscale", "standardise", "batch-step")
@given(units, units)
def test_once_standardised_units_do_not_change_the_predictions(a, b):
    raw = line(a * x for _, x in X)
    scaler = Standardizer.fit(raw)
    run = batch_gradient_descent(scaler.transform(raw), b * Vector(y))
    found = predict(raw, scaler.unscale(run.theta)) / b
    assert list(found) == pytest.approx([3, 4.2, 5.4, 6.6, 7.8], rel=1e-9)


@pytest.mark.equation("unscale")
def test_standardising_solves_timestamps():
    raw = line(1.8e12 + 1000 * i for i in range(4))
    scaler = Standardizer.fit(raw)
    run = batch_gradient_descent(scaler.transform(raw), [1, 3, 5, 7])
    assert list(scaler.unscale(run.theta)) == pytest.approx(
        [-3599999999, 2e-3], 1e-9
    )


@pytest.mark.equation("unscale", "standardise")
def test_the_standardizer_refuses_what_it_cannot_map():
    scaler = Standardizer.fit([[2], [4]])
    with pytest.raises(ShapeError, match=r"length 2, not 1: .* an intercept"):
        scaler.unscale([1])
    with pytest.raises(ShapeError, match=r"has 2 columns, .* data had 1"):
        scaler.transform([[1, 2]])
    with pytest.raises(DomainError, match="larger units"):
        Standardizer.fit([[1e308], [-1e308]])


def test_an_exact_run_prints_a_cost_that_no_float_could_hold():
    run = batch_gradient_descent([[Fraction(1)]], [10**200], iterations=0)
    assert repr(run) == "Run(theta=[0], iterations=0, cost=≈5.00000e+399)"


@pytest.mark.equation("batch-step")
@pytest.mark.parametrize(("y", "start"), [(0, 1), (1, 0)])
def test_a_blow_up_is_a_million_times_the_first_cost_or_yTy(y, start):
    # Each step multiplies the residual by −10, and the cost, ½, by 100.
    with pytest.raises(DivergenceError) as caught:
        batch_gradient_descent([[1]], [y], 11, start=[start], iterations=9)
    assert caught.value.run.costs == (0.5, 50, 5e3, 5e5, 5e7)


@pytest.mark.equation("batch-step")
def test_a_step_that_overflows_is_a_divergence():
    with pytest.raises(DivergenceError, match="Lower alpha"):
        batch_gradient_descent([[1]], [1e10], alpha=1e300, iterations=1)


@pytest.mark.equation("mean-and-sd")
@pytest.mark.parametrize("x", [-1024, 1024])
def test_a_spread_of_up_to_four_epsilon_is_rounding(x):
    gap = x * EPSILON
    assert Standardizer.fit([[x], [x + 3 * gap]]).sds == (0,)
    assert Standardizer.fit([[x]]) == Standardizer((x,), (0,), False)
    (sd,) = Standardizer.fit([[x - 2.5 * gap], [x + 2 * gap]]).sds
    assert sd == pytest.approx(2.25 * abs(gap), rel=0.03, abs=0)  # μ rounds


@pytest.mark.equation("unscale")
def test_an_intercept_alone_has_nothing_to_standardise():
    scaler = Standardizer.fit([[1], [1]])
    assert scaler.transform([[1]]) == Matrix([[1]])
    assert scaler.unscale([5]) == Vector([5])
    with pytest.raises(ShapeError, match="must have length 1, not 2"):
        scaler.unscale([5, 6])
