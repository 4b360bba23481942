from fractions import Fraction
from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import ConvergenceError, DivergenceError, DomainError
from reference.examples.stochastic_descent import three_ways
from reference.linalg import Matrix, Vector
from reference.numerics import SplitMix64
from reference.regression import (
    constant,
    cooling,
    gradient,
    harmonic,
    lms_step,
    stochastic,
)
from reference.regression import stochastic_gradient_descent as sgd
from tests.strategies import exact_problems, fractions, line, seeds, vectors

X, y = line([-2, -1, 0, 1, 2]), [3, 5, 4, 7, 8]
BEST = Vector([5.4, 1.2])


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(stochastic, "UPDATES", 2000)


@pytest.mark.equation("lms", "gradient")
@given(exact_problems())
def test_the_mean_of_the_lms_steps_is_the_batch_step(problem):
    X, y = problem
    theta, alpha = X[0], Fraction(1, 3)
    steps = Matrix(lms_step(theta, *row, alpha) for row in zip(X, y))
    mean = Vector(map(sum, steps.T)) / len(X)
    assert mean == theta - alpha / len(X) * gradient(X, y, theta)


@pytest.mark.equation("lms")
@given(vectors(2), vectors(2), fractions, fractions)
def test_a_step_scales_its_own_rows_residual(theta, x, y, alpha):
    after = y - lms_step(theta, x, y, alpha) @ x
    assert after == (1 - alpha * (x @ x)) * (y - theta @ x)


@pytest.mark.equation("stochastic-pass", "cooling-rate")
@given(seeds)
def test_each_pass_draws_an_order_and_each_update_its_own_rate(seed):
    rng, a, b = SplitMix64(seed), 0, 0
    for t, i in enumerate(rng.permutation(5) + rng.permutation(5)):
        step = 0.1 * (1 - t / 10) ** 3 * (y[i] - a - b * X[i][1])
        a, b = a + step, b + step * X[i][1]
    run = sgd(X, y, 0.1, seed=seed, iterations=2)
    assert list(run.theta) == pytest.approx([a, b], abs=1e-14)


@pytest.mark.equation("stochastic-pass", "constant-rate")
@given(seeds, st.integers(0, 3), st.integers(0, 3))
def test_N_passes_then_M_more_are_N_plus_M_at_a_constant_rate(seed, N, M):
    shared = {"seed": SplitMix64(seed), "schedule": constant}
    first = sgd(X, y, iterations=N, **shared)
    more = sgd(X, y, iterations=M, start=first.theta, **shared)
    whole = sgd(X, y, seed=seed, iterations=N + M, schedule=constant)
    assert first.path + more.path[1:] == whole.path


@pytest.mark.equation("constant-rate", "harmonic-rate", "cooling-rate")
def test_the_schedules_by_hand():
    assert [constant(t, 4) for t in (0, 3)] == [1, 1]
    assert [harmonic(2)(t, 4) for t in (0, 2, 6)] == [1, 1 / 2, 1 / 4]
    assert [cooling(t, 4) for t in (0, 1, 2, 4)] == [1, 27 / 64, 1 / 8, 0]


@pytest.mark.equation("constant-rate")
def test_a_constant_rate_wanders_unless_the_data_fit_exactly():
    path = sgd(X, y, iterations=400, schedule=constant).path
    for late in path[100:150], path[350:]:
        assert max((a - b).norm() for a, b in pairwise(late)) > 0.2
    run = sgd(X, Matrix(X) @ BEST, iterations=60, schedule=constant)
    assert (run.theta - BEST).norm() < 1e-13


@pytest.mark.equation("harmonic-rate", "cooling-rate")
@pytest.mark.parametrize("schedule", [harmonic(20), cooling])
@pytest.mark.parametrize("start", [[0, 0], [-40, 25]])
def test_a_decaying_rate_approaches_the_minimum(schedule, start):
    run = sgd(X, y, start=start, iterations=400, schedule=schedule)
    # What is left is about one update, rate × |r| × ‖x‖ < 0.002 × 1.4 × 2.3.
    assert (run.theta - BEST).norm() < 0.0065


@pytest.mark.equation("safe-stochastic-rate")
def test_the_default_rate_fits_the_longest_row_in_one_update():
    X, knobs = [[0.5, 0], [0, 0.25]], {"iterations": 1, "schedule": constant}
    assert sgd(X, [1, 1], **knobs).theta == Vector([2, 1])
    assert sgd([[0]], [1], **knobs).theta == Vector([0])


@pytest.mark.equation("stochastic-pass", "confirmation")
@pytest.mark.usefixtures("small_budget")
def test_by_default_the_budget_is_run_and_the_result_confirmed():
    run = sgd(X, y)
    assert run.iterations == 2000 / 5
    assert list(run.theta) == pytest.approx(list(BEST), abs=0.0065)  # as above


@pytest.mark.equation("stochastic-pass")
def test_an_exact_fit_ends_the_run_early():
    run = sgd(X, Matrix(X) @ BEST)
    assert run.iterations < 60
    assert list(run.theta) == pytest.approx(list(BEST), abs=1e-9)


@pytest.mark.equation("safe-stochastic-rate")
@pytest.mark.usefixtures("small_budget")
def test_one_long_row_lengthens_the_budget_and_is_not_refused():
    X = line([20] + [0] * 199)
    run = sgd(X, [41] + [2, 0] * 99 + [1])
    assert list(run.theta) == pytest.approx([1, 2], abs=0.01)


@pytest.mark.equation("confirmation")
@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize(
    ("xs", "y"),
    [
        ([1.8e12 + 1000 * i for i in range(4)], [1, 3, 5, 7]),
        # A slope of 0 would be within 1% of the least cost, but is wrong.
        ([1000, 1000, 1001, 1001], [-1.05, 0.95, -0.95, 1.05]),
    ],
)
def test_a_flat_valley_is_refused(xs, y):
    with pytest.raises(ConvergenceError, match="Standardise"):
        sgd(line(xs), y)


@pytest.mark.equation("lms")
def test_a_blow_up_is_an_error_long_before_overflow():
    with pytest.raises(DivergenceError) as caught:
        sgd(line([100, 200, 300]), [201, 401, 601], alpha=0.01)
    assert caught.value.run.iterations == 1


@pytest.mark.equation("harmonic-rate")
@pytest.mark.parametrize("schedule", ["constant", harmonic, lambda t, T: -1])
def test_what_is_not_a_schedule_is_refused(schedule):
    with pytest.raises(DomainError, match="schedule"):
        sgd(X, y, schedule=schedule)


@pytest.mark.equation("stochastic-pass", "batch-step", "normal-equations")
def test_three_methods_give_the_published_stack_loss_fit():
    _, normal, batch, noisy = zip(*three_ways().rows[:4])
    published = [-39.9197, 0.7156, 1.2953, -0.1521]
    assert normal == pytest.approx(published, abs=5e-5)
    assert batch == pytest.approx(published, abs=5e-5)
    assert noisy == pytest.approx(published, rel=1e-3)


@pytest.mark.equation("lms")
def test_one_step_takes_plain_lists_and_checks_their_lengths():
    assert lms_step([1, 0], [1, 2], 5, 0.25).tolist() == [2, 2]
    with pytest.raises(ValueError, match="theta has length 1"):
        lms_step([1], [1, 2], 5, 0.25)


@pytest.mark.equation("stochastic-pass")
@pytest.mark.parametrize(
    ("updates", "X", "passes"),
    [
        (1001, [[1]] * 4, 251),  # 1001 / 4, rounded up
        (1, [[1]] * 40, 5),  # 100 / 40 is too few
        (1, [[2, 0], [0, 1]] * 4, 40),  # 100 × 2 × 4 / 20
        (1, [[0.5, 0], [0, 0.25]] * 4, 40),
        (1, [[3, 0], [0, 1]], 100),  # and not 100 × 2 × 9 / 10
        (10**6, [[1]], 20_000),
    ],
)
def test_the_budget_is_the_largest_of_three(updates, X, passes, monkeypatch):
    class Told(Exception):
        pass

    def spy(t, T):
        if T > 1:
            raise Told(T)
        return 1

    monkeypatch.setattr(stochastic, "UPDATES", updates)
    with pytest.raises(Told, match=f"^{passes * len(X)}$"):
        sgd(X, [1] * len(X), schedule=spy)


@pytest.mark.equation("confirmation")
@pytest.mark.parametrize(
    ("y", "theta", "limit"),
    [
        # y has the size √2, as has the column: a weight may be 0.03 off.
        ([1, -1], 0, 0.03),
        # An exact fit: ‖Xd‖ = ‖r‖, so 0.9 ‖r‖ must be under 1e-6 of y.
        ([1, 1], 1, 1e-6 / 0.9),
    ],
)
def test_the_end_is_judged_by_the_loose_limits(y, theta, limit, monkeypatch):
    monkeypatch.setattr(stochastic, "UPDATES", 1)
    still = partial(sgd, [[1], [1]], y, schedule=lambda t, T: 0)
    assert still(start=[theta + 0.999 * limit]).iterations == 50
    with pytest.raises(ConvergenceError, match="after 50 passes"):
        still(start=[theta + 1.001 * limit])


@pytest.mark.equation("confirmation")
def test_if_y_is_zero_the_start_lends_it_a_size():
    # Each pass halves θ, and 2⁻⁴⁰ is the first power under 1e-12.
    run = sgd([[1]], [0], 0.5, start=[2.0**-100], schedule=constant)
    assert run.theta == Vector([2.0**-140])


@pytest.mark.equation("stochastic-pass")
def test_the_seed_is_zero_unless_given_and_fractions_become_floats():
    run = sgd(X, map(Fraction, y), Fraction(1, 8), iterations=1)
    assert repr(run.path) == repr(sgd(X, y, 0.125, seed=0, iterations=1).path)


@pytest.mark.equation("confirmation")
def test_it_is_the_last_pass_that_is_judged():
    assert sgd([[1]], [5]).path == (Vector([0]), Vector([5]))


@pytest.mark.equation("safe-stochastic-rate")
def test_rows_of_zeros_leave_the_start_where_it_is():
    assert sgd([[0], [0]], [1, 2], start=[3]).path == (Vector([3]),)


@pytest.mark.equation("stochastic-pass")
def test_a_schedule_need_only_be_defined_for_t_below_T():
    def countdown(t, T):
        return 1 / (T - t)

    assert sgd([[1]], [5], iterations=1, schedule=countdown).theta[0] == 5
