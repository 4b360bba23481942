import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import ConvergenceError, DomainError
from reference.linalg import Matrix, Vector
from reference.regression import (
    coordinate_descent,
    lambda_max,
    lasso,
    lasso_lambda,
    lasso_path,
    paths,
    predict,
    soft_threshold,
    sparsity,
)
from reference.regression.active_set import (
    active_set_steps,
    has_independent_columns,
)
from reference.regression.coordinates import violation
from reference.regression.moments import Moments
from tests import oracle
from tests.closeness import close
from tests.regression.penalised import (
    LAST_DIGITS,
    THREE_POINTS,
    TIMESTAMPS,
    any_problems,
    exact_ridge,
    lasso_cost,
    lasso_with_signs,
    least_lasso_cost,
    normal_system,
    pays,
    raw,
)
from tests.strategies import line

quarters = st.integers(0, 24).map(lambda k: Fraction(k, 4))


def assert_is_the_minimum(X, system, lam, theta):
    """Prove in fractions that the zeros and signs are right, then compare."""
    signs = [(t > 0) - (t < 0) for t in theta]
    want = lasso_with_signs(system, pays(X), lam, signs)
    assert list(theta) == pytest.approx(want, rel=10**-LAST_DIGITS, abs=0)


@pytest.mark.equation("soft-threshold")
def test_soft_thresholding_moves_towards_zero_and_stops_there():
    found = [soft_threshold(z, 2) for z in (-5, -2, -1, 0, 2, 3)]
    assert found == [-3, 0, 0, 0, 0, 1]


@pytest.mark.equation("lasso-optimality")
def test_a_violation_is_the_distance_from_the_condition():
    assert [violation(rho, 0, 2) for rho in (-5, -2, 1, 3)] == [3, 0, 0, 1]
    assert [violation(rho, 0.5, 2) for rho in (-2, 2, 5)] == [4, 0, 3]
    assert [violation(rho, -0.5, 2) for rho in (-5, -2, 2)] == [3, 0, 4]


@pytest.mark.equation("lasso-cost", "gram-correlations", "lasso-optimality")
@pytest.mark.equation("active-solve", "active-admit", "active-stop")
@given(any_problems(), quarters)
def test_no_pattern_of_signs_does_better_at_any_rank(problem, lam):
    X, y = problem
    run, least = lasso(X, y, lam), least_lasso_cost(X, y, lam)
    assert list(run.costs) == [lasso_cost(X, y, lam, t) for t in run.path]
    assert list(run.costs) == sorted(run.costs, reverse=True)
    assert run.costs[-1] == least
    # The cost is level at its minimum, but for the kinks of the penalty.
    rounded = lasso(1.0 * X, y, lam).theta
    assert lasso_cost(X, y, lam, rounded) == pytest.approx(
        least, abs=1e-25, rel=1e-15
    )


@pytest.mark.equation("active-solve", "active-stop", "warm-start")
@pytest.mark.parametrize("name", ["longley", "diabetes"])
def test_raw_data_are_right_from_zero_to_past_lambda_max(name):
    X, y = raw(name)
    top, system = lambda_max(X, y), normal_system(X, y)
    lams = [top * share for share in (1e-3, 0, 2, 1e-9, 0.5, 1e-6)]
    for lam, theta in zip(lams, lasso_path(X, y, lams).thetas, strict=True):
        assert_is_the_minimum(X, system, lam, theta)
        assert lasso(X, y, lam).theta == theta


@pytest.mark.equation("active-solve")
@pytest.mark.parametrize("lam", [0, 1, 9999.999])
def test_timestamps_lose_no_digits(lam):
    X, y = TIMESTAMPS
    assert_is_the_minimum(X, normal_system(X, y), lam, lasso(X, y, lam).theta)


@pytest.mark.equation("active-admit", "active-stop")
def test_a_dependent_column_takes_the_place_of_an_active_one():
    X, y = Matrix([[Fraction(1), Fraction(3)]]), Vector([Fraction(7)])
    moments = Moments(X, y, centre=False)
    steps = active_set_steps(moments, 1, Vector([1, 0]))
    assert [list(t) for t in steps] == [[6, 0], [0, Fraction(20, 9)]]


@pytest.mark.equation("active-admit", "active-stop")
def test_a_weight_that_reaches_zero_on_the_way_is_dropped():
    X = [[2, 3, 0], [2, 0, 3], [1, 0, 0]]
    run = lasso(X, [Fraction(4), 3, -1], 1)
    assert run.path[2] == Vector([Fraction(4, 3), 0, 0])
    assert run.theta == Vector([0, Fraction(11, 9), Fraction(8, 9)])


@pytest.mark.equation("active-solve", "active-admit", "active-stop")
@pytest.mark.parametrize(("m", "n"), [(6, 40), (12, 5)])
def test_floats_alone_find_the_signs_and_exact_sums_confirm_them(m, n):
    X = Matrix(
        [math.sin(i * i + j * j * i) for j in range(n)] for i in range(m)
    )
    y = Vector(math.cos(i * i) for i in range(m))
    theta = lasso(X, y, 0.01).theta
    assert_is_the_minimum(X, normal_system(X, y), 0.01, theta)
    moments = Moments(X, y, centre=False)
    *_, found = active_set_steps(moments, 0.01, 0 * moments.c)
    # Cholesky loses the condition number of the active block, under 1e4.
    assert list(found) == pytest.approx(list(theta), rel=1e-11, abs=0)


@pytest.mark.equation("coordinate-step")
def test_a_sweep_gives_each_weight_in_turn_its_best_value():
    # G has the rows (4, 2) and (2, 2), and c = (6, 5).
    run = coordinate_descent([[2, 1], [0, 1]], [3, 2], Fraction(1), 2)
    assert [list(8 * t) for t in run.path] == [[0, 0], [10, 6], [7, 9]]


@pytest.mark.equation("lambda-max")
@given(any_problems())
def test_the_weights_are_all_zero_exactly_from_lambda_max(problem):
    X, y = problem
    top = lambda_max(X, y)
    assert not any(lasso(X, y, top).theta.times(pays(X)))
    below = lasso(X, y, top * Fraction(999, 1000)).theta
    assert any(below.times(pays(X))) == (top > 0)


@pytest.mark.equation("lambda-max")
@pytest.mark.parametrize("x", [0.1, 0.3, 0.7, 1.1])
def test_lambda_max_in_floats_is_rounded_up(x):
    X, y = [[x], [0.2]], [0.7, 0.9]
    top = lambda_max(X, y)
    assert lasso(X, y, top).theta[0] == 0
    assert lasso(X, y, math.nextafter(top, 0)).theta[0] > 0


def test_the_intercept_is_free_and_a_constant_column_gets_nothing():
    X, y = THREE_POINTS
    assert list(lasso(X, y, 1).theta) == [100, 1.5]
    assert list(lasso([[*x, 5] for x in X], y, 1).theta) == [100, 1.5, 0]
    blurred = [[*x, c] for x, c in zip(X, (0.3, 0.1 + 0.2, 0.3))]
    assert lasso(blurred, [98, 101, 102], 0).theta[2] == 0


@pytest.mark.parametrize("lam", [0, 1e-30, 1e-9])
@pytest.mark.parametrize(("factor", "shift"), [(1, 0), (0.1, 0), (1.8, 32)])
def test_a_column_given_twice_is_used_once(lam, factor, shift):
    xs, y = [0.3, 1.7, 2.2, 4.9, 5.3], [1, 3, 2, 6, 4]
    X = [[1, x, factor * x + shift] for x in xs]
    theta = lasso(X, y, lam).theta
    assert theta[1:].count(0) == 1
    once = [[1, x] for x in xs]
    want = predict(once, exact_ridge(once, y, 0))
    assert oracle.digits(predict(X, theta), want) >= 9  # λ moves it by 1e-10


def test_dependence_behind_nearly_dependent_columns_is_seen():
    X = [
        [132.4905174188, 19360985081.2, 0.000522122358474, 0, 2, -1],
        [132.4905174188, 19360985077.5, 0.000522122358806, 2, 2, -2],
        [132.4905174188, 19360985051.1, 0.000522122357622, 1, 2, 2],
        [132.4905174188, 19360985047.8, 0.000522122357567, -2, 0, 0],
        [132.4905174188, 19360985068.3, 0.000522122358000, -1, 2, 1],
    ]
    y = [1e8, 1e8 - 1, 1e8 - 1, 1e8 - 1, 1e8 + 2]
    run, plain = lasso(X, y, 0), [[x[0], *x[3:]] for x in X]
    assert 0 in run.theta
    without = lasso_cost(
        plain, oracle.exact([y])[0], 0, exact_ridge(plain, y, 0)
    )
    assert run.costs[-1] <= without


@pytest.mark.parametrize(("a", "b"), [(2.0**-200, 2.0**200), (2.0**200, 1)])
def test_units_change_neither_the_fit_nor_the_steps(a, b):
    X, y = Matrix([[2, 1], [0, 1], [1, 1]]), Vector([3, 2, 5])
    plain, scaled = lasso(X, y, 1), lasso(a * X, b * y, a * b)
    assert scaled.theta == b / a * plain.theta
    assert scaled.iterations == plain.iterations


@pytest.mark.equation("lasso-budget")
@pytest.mark.parametrize(("t", "lam"), [(0, 4), (0.5, 3), (2, 0), (9, 0)])
def test_the_price_of_a_budget(t, lam):
    # The slope is (4 − λ) / 2.
    assert lasso_lambda(*THREE_POINTS, t) == pytest.approx(
        lam, rel=1e-14, abs=0
    )


def test_the_default_path_starts_at_lambda_max():
    assert lasso_path(*THREE_POINTS, points=3).lams == pytest.approx(
        [4, 0.04, 4e-4]
    )
    level = lasso_path(THREE_POINTS[0], [7, 7, 7], points=2)
    assert level.thetas == (Vector([7, 0]),) * 2


def test_an_active_set_that_does_not_settle_is_refused(monkeypatch):
    monkeypatch.setattr(sparsity, "MOST_STEPS", 0)
    with pytest.raises(ConvergenceError, match="does not settle") as caught:
        lasso(*THREE_POINTS, 1)
    assert caught.value.run.path[0] == Vector([100, 0])


def test_bad_input_is_refused():
    with pytest.raises(DomainError, match="lam must not be negative"):
        lasso(*THREE_POINTS, -1)
    with pytest.raises(DomainError, match="units"):
        lasso([[1e200], [1]], [1, 2], 1)
    with pytest.raises(DomainError, match="units"):
        lasso([[2], [1]], [1e100, 2], 1)
    with pytest.raises(DomainError, match="sweeps must be at most"):
        coordinate_descent(*THREE_POINTS, 1, 10**9)


@pytest.mark.equation("active-admit")
@pytest.mark.parametrize("s", [1, -1])
def test_an_admitted_weight_moves_only_while_the_cost_falls(s):
    # G has the rows (4, 2) and (2, 2), and c = ±(7/2, 13/4). A longer move
    # would take the first weight to zero, and cost another round.
    X = Matrix(oracle.exact([[2, 1], [0, 1]]))
    y = Fraction(s, 4) * Vector([7, 6])
    steps = active_set_steps(Moments(X, y, centre=False), 1, Vector([s, 0]))
    assert [list(8 * s * t) for t in steps] == [[5, 0], [1, 8]]


@pytest.mark.equation("active-admit", "lasso-optimality")
def test_the_largest_violation_for_its_length_is_admitted_first():
    # The violations are 3, 8 and 7, and the lengths are 1, 4 and 2.
    run = lasso(Matrix.diagonal([1, 4, 2]), [-4, Fraction(9, 4), 4], 1)
    path = [list(4 * t) for t in run.path[2:]]
    assert path == [[0, 0, 7], [-12, 0, 7], [-12, 2, 7]]


@pytest.mark.parametrize(("widen", "noise"), [(False, 1e-10), (True, 1e-35)])
@pytest.mark.parametrize("share", [0.9, 1.1])
def test_a_violation_within_the_noise_admits_nothing(widen, noise, share):
    X, y = Matrix.diagonal([3.0, 5.0]), Vector([7, 7 * share * noise])
    moments = Moments(X, y, centre=False, widen=widen)
    *_, theta = active_set_steps(moments, 0, 0 * moments.c)
    assert (theta[1] != 0) == (share > 1)


def test_fractions_have_no_noise_and_no_limit_on_their_size():
    tiny = Fraction(1, 10**400)
    assert list(lasso(Matrix.identity(2), [1, tiny], 0).theta) == [1, tiny]
    assert list(lasso(line([1, 1 + tiny]), [0, tiny], 0).theta) == [-1, 1]
    assert lambda_max([[tiny]], [3]) == 3 * tiny
    assert lambda_max([[Fraction(10**100)]], [3]) == 3 * 10**100


@pytest.mark.parametrize(
    ("offset", "gap", "independent"),
    [
        (0, 0, False),
        (0, 0.9e-5, False),
        (0, 1.1e-5, True),
        (1e10, 0.9e-2, False),
        (1e10, 1.1e-2, True),
    ],
)
def test_floats_tell_columns_apart_from_an_angle_that_grows_with_the_offset(
    offset, gap, independent
):
    u, v = [1, 1, -1, -1], [1, -1, 1, -1]
    X = Matrix([1.0, offset + a, a + gap * b] for a, b in zip(u, v))
    moments = Moments(X, 1.0 * Vector(u), centre=True)
    assert has_independent_columns(moments, Vector([0, 1, 1])) == independent
    assert has_independent_columns(moments, Vector([0, 1, 0]))
    assert has_independent_columns(moments, Vector([0, 0, 0]))
    assert not has_independent_columns(moments, Vector([1, 0, 0]))


def test_on_perpendicular_columns_each_stage_takes_one_step():
    run = lasso([[2, 0], [0, 1]], [3, -2], 1)
    assert [list(t) for t in run.path] == [[0, 0], *[[1.25, -1]] * 3]
    assert run.costs == (6.5, 2.875, 2.875, 2.875)
    assert set(map(type, run.costs)) == {float}


def test_the_active_set_takes_over_after_fifty_sweeps():
    # A sweep removes a hundredth of the error. The minimum is at (1, 1).
    X, y = [[10, 10], [0, 1]], [20, 1]
    run = lasso(X, y, 0)
    assert run.path[:51] == coordinate_descent(X, y, 0, 50).path
    assert oracle.digits(run.path[51], [1, 1]) > 12  # G's condition is 400


def test_more_columns_than_rows_get_no_sweeps():
    # A sweep would begin with the first column, which is the dearer.
    run = lasso([[2, 0, 4], [0, 1, 1]], [8, 2], 17)
    assert not any(theta[0] for theta in run.path)
    assert list(run.theta) == [0, 0, 1]
    assert not any(lasso([[2, 4]], [8], 1).path[1])


def test_a_tiny_column_beside_an_intercept_is_not_taken_for_a_constant():
    unit = 2.0**-150
    assert lasso(line([unit, 3 * unit]), [1, 3], 0).theta[1] == 1 / unit


@pytest.mark.equation("warm-start")
def test_each_fit_of_a_path_starts_from_that_of_the_next_larger_price(
    monkeypatch,
):
    starts = []

    def watched(moments, lam, start):
        starts.append((lam, start[1]))
        return sparsity.lasso_steps(moments, lam, start)

    monkeypatch.setattr(paths, "lasso_steps", watched)
    lasso_path(*THREE_POINTS, [1, 3, 2])
    assert starts == [(3, 0), (2, 0.5), (1, 1)]  # the slope is (4 − λ) / 2


@pytest.mark.equation("lasso-budget")
def test_a_budget_is_met_to_the_last_digits_where_floats_lose_some():
    # G has the rows (k², k²) and (k², k² + 1), and c = G(1, 1). Both weights
    # stay positive, and their sum is 2 − λ/k².
    k = 3001
    lam = lasso_lambda([[k, k], [0, 1]], [2 * k, 1], 2 - 2**-30)
    assert lam == close(k * k * 2**-30, rel=1e-14)


def test_the_default_path_goes_deeper_where_lengths_differ():
    lams = lasso_path([[2, 0], [0, 200]], [0, 1]).lams
    assert (len(lams), lams[0], lams[-1]) == close((50, 200, 2e-4))


@pytest.mark.equation("active-solve")
def test_exact_sums_finish_where_cholesky_fails_in_floats():
    X, y = [[3, 3], [0, 3e-8]], [1, 1]
    assert_is_the_minimum(X, normal_system(X, y), 0, lasso(X, y, 0).theta)


@pytest.mark.equation("active-admit")
def test_in_fractions_the_least_saving_is_worth_a_change_of_column():
    X = Matrix([[Fraction(1), 1 + Fraction(1, 10**30)]])
    moments = Moments(X, Vector([Fraction(7)]), centre=False)
    *_, theta = active_set_steps(moments, 1, Vector([1, 0]))
    assert theta[0] == 0 < theta[1]
