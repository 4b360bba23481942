import math
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import pytest

from reference.errors import DomainError
from reference.linalg import Matrix, Vector
from reference.regression import (
    coordinate_descent,
    lambda_max,
    lasso,
    lasso_lambda,
    lasso_path,
    predict,
)
from reference.regression.regularised.lasso import violation
from tests import oracle
from tests.closeness import close
from tests.strategies import line, real_problem

THREE_POINTS = line([-1, 0, 1]), [98, 100, 102]  # the slope is (4 − λ) / 2


def assert_is_the_minimum(X, y, lam, theta):
    """Prove in fractions that the zeros and signs are right, then compare."""
    *columns, y = oracle.exact([*zip(*X), y])
    bounds = [Fraction(lam) * d for d in oracle.pays(X)]
    A = [j for j, d in enumerate(oracle.pays(X)) if theta[j] or not d]
    G = [[oracle.dot(x, columns[k]) for k in A] for x in columns]
    c = [oracle.dot(x, y) for x in columns]
    b = [c[j] - (bounds[j] if theta[j] > 0 else -bounds[j]) for j in A]
    want = oracle.solve([G[j] for j in A], b) if A else []
    assert [theta[j] for j in A] == close(want, rel=2**-52)  # rounded once
    for G_j, c_j, bound in zip(G, c, bounds):
        assert abs(c_j - oracle.dot(G_j, want)) <= bound


def degenerate_problem(seed):
    """Small whole numbers: wide, tied, dependent, at times in odd units."""
    rng = random.Random(seed)
    m, n = rng.randint(1, 6), rng.randint(1, 5)
    y, *columns = [
        [rng.randint(-2, 2) for _ in range(m)] for _ in range(n + 1)
    ]
    for _ in range(rng.randint(0, 4)):
        u, v = rng.choices([y, *columns], k=2)
        a, b, c = rng.choices([0, 0, 1, -1, 0.5, 2], k=3)
        columns.append([a * u_i + b * v_i + c for u_i, v_i in zip(u, v)])
    if seed % 5 == 0:
        columns = [2.0 ** rng.randint(-20, 20) * Vector(x) for x in columns]
    if seed % 3:
        columns.insert(rng.randint(0, n), [1] * m)
    return Matrix(columns).T, y, rng.choice([0, 2**-30, 0.25, 0.5, 1, 2])


def test_degenerate_problems_end_at_the_minimum_with_exact_zeros():
    for X, y, lam in map(degenerate_problem, range(200)):
        assert_is_the_minimum(X, y, lam, lasso(X, y, lam).theta)
        assert_is_the_minimum(X, y, lam, lasso_path(X, y, [lam, 3]).thetas[0])


@pytest.mark.parametrize("name", ["longley", "stackloss"])
def test_raw_data_are_right_from_zero_to_past_lambda_max(name):
    X, y = real_problem(name)
    lams = [lambda_max(X, y) * share for share in (1e-3, 0, 2, 1e-9, 0.5)]
    for lam, theta in zip(lams, lasso_path(X, y, lams).thetas, strict=True):
        assert_is_the_minimum(X, y, lam, theta)
        assert lasso(X, y, lam).theta == theta


AWKWARD = {
    "timestamps": (line(1.8e12 + 1000 * i for i in range(4)), [1, 3, 5, 7]),
    "units": ([[1e-90, 3e80], [2e-90, 1e80], [7e-90, 0]], [1, 3, 2]),
    "tiny column": (line([2.0**-150, 3 * 2.0**-150]), [1, 4]),
    "no intercept needed": (
        [[-1, 1, -1.5, -2], [2, 1, 4.5, 7], [1, 1, 2.5, 6]],
        [1, -2, 1],
    ),
    "a perfect fit through zero": (
        [
            [1, 1.8e12 + 1000 * a, b]
            for a, b in [(2, 1), (1, -1), (-1, 1), (-1, 0)]
        ],
        [2, -2, 2, 0],
    ),
    "nearly parallel": ([[3, 3], [0, 3e-8]], [1, 1]),
    "wide, a column twice": (
        [
            [math.sin(i * i * (1 + j % 29)) for j in range(30)]
            for i in range(7)
        ],
        [math.cos(i) for i in range(7)],
    ),
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("lam", [0, 1e-9, 0.01, 9999.999])
def test_floats_keep_their_digits(name, lam):
    X, y = AWKWARD[name]
    assert_is_the_minimum(X, y, lam, lasso(X, y, lam).theta)


def test_raw_powers_get_the_digits_that_the_updated_inverse_needs():
    X = [[x**k for k in range(6)] for x in range(1000, 1020)]
    y = [i * i % 7 for i in range(20)]
    assert_is_the_minimum(X, y, 1e-12, lasso(X, y, 1e-12).theta)


def test_the_intercept_is_free_and_a_constant_column_gets_nothing():
    X, y = [[5, x, 1] for x in (-1, 0, 1)], [98, 100, 102]
    assert list(lasso(X, y, 1).theta) == [0, 1.5, 100]
    assert list(coordinate_descent(X, y, 1, 1).theta) == [0, 1.5, 100]


def test_a_column_that_is_constant_but_for_rounding_gets_nothing():
    X, y = [[1, -1, 0.3], [1, 0, 0.1 + 0.2], [1, 1, 0.3]], [98, 101, 102]
    assert lasso(X, y, 0).theta[2] == 0
    assert coordinate_descent(X, y, 0, 1).theta[2] == 0


@pytest.mark.parametrize("lam", [0, 1e-30, 1e-9])
@pytest.mark.parametrize(("factor", "shift"), [(0.1, 0), (1.8, 32), (1, 1e6)])
def test_a_column_that_is_a_copy_but_for_rounding_is_used_once(
    lam, factor, shift
):
    xs, y = [0.3, 1.7, 2.2, 4.9, 5.3], [1, 3, 2, 6, 4]
    X = [[1, x, factor * x + shift] for x in xs]
    theta = lasso(X, y, lam).theta
    assert theta[1:].count(0) == 1
    want = predict(line(xs), oracle.least_squares(line(xs), y))
    assert oracle.digits(predict(X, theta), want) >= 9  # λ moves it by 1e-10


def test_a_copy_but_for_rounding_is_seen_however_many_digits_are_in_use():
    xs, y = [0.3, 1.7, 2.2, 4.9, 5.3], [1, 3, 2, 6, 4]
    X = [[1, x, 0.1 * x, 1.8e12 + 1000 * (i % 2)] for i, x in enumerate(xs)]
    for theta in lasso_path(X, y, [1e-30, 0]).thetas:
        assert theta[2] == 0


def test_sweeps_keep_their_digits_on_timestamps():
    X = line(1.8e12 + 0.1 * i for i in range(3000))
    y = [x - 1.8e12 for _, x in X]
    theta = coordinate_descent(X, y, 0, 1).theta
    # The mean is off by up to 2⁻¹³, which costs (2⁻¹³ / sd)², with sd = 87.
    assert list(theta) == close([-1.8e12, 1], rel=2e-12)


def test_dependence_behind_nearly_dependent_columns_is_seen():
    X = [
        [132.4905174188, 19360985081.2, 0.000522122358474, 0, 2, -1],
        [132.4905174188, 19360985077.5, 0.000522122358806, 2, 2, -2],
        [132.4905174188, 19360985051.1, 0.000522122357622, 1, 2, 2],
        [132.4905174188, 19360985047.8, 0.000522122357567, -2, 0, 0],
        [132.4905174188, 19360985068.3, 0.000522122358000, -1, 2, 1],
    ]
    run = lasso(X, [1e8, 1e8 - 1, 1e8 - 1, 1e8 - 1, 1e8 + 2], 0)
    assert (run.theta.count(0), run.costs[-1]) == (1, 0)


def test_the_largest_violation_is_admitted_first():
    run = lasso(Matrix.diagonal([1, 4, 2]), [-4, 2.25, 4], 1)  # by 3, 8 and 7
    path = [list(4 * theta) for theta in run.path]
    assert path == [[0, 0, 0], [0, 2, 0], [0, 2, 7], [-12, 2, 7]]


def test_a_violation_is_the_distance_from_what_the_sign_allows():
    assert [violation(3, theta_j, 2) for theta_j in (7, 0, -7)] == [1, 1, 5]


def test_a_sweep_gives_each_weight_in_turn_its_best_value():
    # G has the rows (4, 1) and (1, 1/2), and c = (6, 5/2).
    run = coordinate_descent([[2, 0.5], [0, 0.5]], [3, 2], 1, 2)
    assert [list(32 * t) for t in run.path] == [[0, 0], [40, 16], [36, 24]]


def test_a_perfect_fit_costs_nothing():
    assert lasso(line([1, 2, 4]), [0.5, 1, 2], 0).costs[-1] == 0
    assert lasso(line([1, 2, 4]), [0.1] * 3, 0).costs == (0,)
    for k in range(1, 30):  # in floats it is rounding, but never negative
        X, y = line([1, 2, 4]), [k * x / 10 for x in (1, 2, 4)]
        assert 0 <= coordinate_descent(X, y, 0, 1).costs[-1] < 1e-15 * k**2


@pytest.mark.parametrize("x", [0.1, 0.3, 0.7, 1.1])
def test_lambda_max_is_rounded_up(x):
    X, y = [[x], [0.2]], [0.7, 0.9]
    top = lambda_max(X, y)
    assert lasso(X, y, top).theta[0] == 0
    assert lasso(X, y, math.nextafter(top, 0)).theta[0] > 0


def test_decimals_stay_decimals():
    X, y = line([0, 0, Decimal(1)]), [0, 1, 11]  # c = 7, and G = 2/3
    assert list(lasso(X, y, 1).theta) == [1, 9]
    assert lambda_max(X, [0, 0, 2]) == Decimal("1." + "3" * 26 + "4")


def test_fractions_have_no_noise_and_no_limit_on_their_size():
    tiny = Fraction(1, 10**400)
    assert list(lasso(Matrix.identity(2), [1, tiny], 0).theta) == [1, tiny]
    assert list(lasso(line([1, 1 + tiny]), [0, tiny], 0).theta) == [-1, 1]
    assert lambda_max([[tiny]], [3]) == 3 * tiny


@pytest.mark.parametrize(("t", "lam"), [(0, 4), (0.5, 3), (2, 0), (9, 0)])
def test_the_price_of_a_budget(t, lam):
    assert lasso_lambda(*THREE_POINTS, t) == lam


def test_the_default_path_goes_from_lambda_max_as_deep_as_lengths_differ():
    lams = lasso_path([[2, 0], [0, 200]], [0, 1]).lams
    assert (len(lams), lams[0], lams[-1]) == close((50, 200, 2e-4))
    level = lasso_path(line([3, 3]), [7, 7], points=2)
    assert level.lams == close((1, 1e-4))
    assert lasso_path(line([0.3, 1.3, 4.3]), [1] * 3, points=1).lams == (1,)
    assert level.thetas == (Vector([7, 0]),) * 2


def test_results_can_be_pickled():
    for result in lasso(*THREE_POINTS, 1), lasso_path(*THREE_POINTS, [1]):
        assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: lasso(*THREE_POINTS, -1), "lam must not be negative"),
        (lambda: lasso_path(*THREE_POINTS, [1, -1]), "lam must not"),
        (lambda: lasso_lambda(*THREE_POINTS, -1), "budget must not"),
        (lambda: lasso([[1e200]], [1e-200], 0), "units"),
        (lambda: lasso([[2]], [1e200], 1), "units"),
        (lambda: coordinate_descent([[1e-200, 2]], [1], 0, 1), "units"),
        (lambda: coordinate_descent(*THREE_POINTS, 1, 10**9), "at most"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(DomainError, match=words):
        call()


@pytest.mark.parametrize("seed", range(4))
def test_a_budget_that_least_squares_just_meets_needs_no_penalty(seed):
    rng = random.Random(seed)
    X = Matrix([rng.randint(-9, 9) for _ in range(3)] for _ in range(5))
    assert lasso_lambda(X, X @ [1, -2, 3], 6) == 0
