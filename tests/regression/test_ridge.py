import math
from fractions import Fraction

import pytest
from hypothesis import given

from reference.errors import (
    DomainError,
    IllConditionedError,
    ShapeError,
    SingularMatrixError,
)
from reference.linalg import Matrix, Vector
from reference.regression import (
    effective_degrees_of_freedom,
    least_squares,
    ridge,
    ridge_lambda,
    ridge_path,
)
from reference.regression.moments import Moments, mean
from reference.regression.penalty import step_count
from reference.regression.precise import precise_solve, shortened
from reference.regression.shrinkage import two_roots
from tests import oracle
from tests.closeness import close
from tests.regression.penalised import (
    LAST_DIGITS,
    THREE_POINTS,
    TIMESTAMPS,
    any_problems,
    exact_ridge,
    prices,
    raw,
)
from tests.strategies import line

AWKWARD = {
    "timestamps": TIMESTAMPS,
    "twice": ([[1, x, x] for x in (0.1, 0.7, 1.9, 3.2)], [1, 3, 2, 5]),
    "constant": ([[1, x, 5e9] for x in (0.1, 0.7, 1.9)], [1, 3, 2]),
    "units": ([[1e-90, 3e80], [2e-90, 1e80], [7e-90, 0]], [1, 3, 2]),
    "wide": ([[1, 0.3, 2, 1e6], [1, 0.9, 5, -3]], [1, 4]),
    "wide, a row twice": ([[2, 0.3, 7], [2, 0.3, 7]], [1, 4]),
    "one row": ([[1, 5]], [3]),
}


@pytest.mark.equation("ridge", "penalty-matrix")
@given(any_problems(), prices)
def test_fractions_give_the_exact_fit_for_any_shape_and_rank(problem, lam):
    assert list(ridge(*problem, lam)) == exact_ridge(*problem, lam)


@pytest.mark.equation("ridge", "penalty-matrix")
def test_the_intercept_is_free_unless_asked():
    one = Fraction(1)
    assert list(ridge(*THREE_POINTS, one)) == [100, Fraction(4, 3)]
    assert list(ridge(*THREE_POINTS, 1)) == [100, 4 / 3]
    assert ridge(*THREE_POINTS, one, penalise_intercept=True)[0] == 75


@pytest.mark.equation("ridge-stacked", "ridge-centred", "ridge-dual")
@pytest.mark.equation("free-intercept", "precise-factors", "centred-moments")
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("everything", [False, True])
def test_floats_keep_their_digits_at_any_price(name, everything):
    X, y = AWKWARD[name]
    lams = [5e-324, 1e-30, 1e-9, 0.3, 1e9, 1e40, 1e200]
    path = ridge_path(X, y, lams, penalise_intercept=everything)
    for lam, on_path in zip(lams, path.thetas, strict=True):
        want = exact_ridge(X, y, lam, [1] * len(X[0]) if everything else None)
        alone = ridge(X, y, lam, penalise_intercept=everything)
        for got in (alone, on_path):
            assert oracle.digits(got, want) >= LAST_DIGITS
            assert oracle.digits(got[1:], want[1:]) >= LAST_DIGITS


@pytest.mark.equation("ridge-stacked")
def test_raw_longley_is_right_to_the_last_digits():
    X, y = raw("longley")
    assert oracle.digits(ridge(X, y, 3), exact_ridge(X, y, 3)) >= LAST_DIGITS


@pytest.mark.equation("two-roots")
@pytest.mark.parametrize("lam", [2.0, 3.0, 4.0, 0.1, 5e-324, 1.7e308])
def test_two_roots_square_to_lambda(lam):
    s, t = map(Fraction, two_roots(lam))
    assert abs((s * s + t * t) / Fraction(lam) - 1) < 1e-30


@pytest.mark.equation("two-roots")
def test_an_exact_root_needs_no_second():
    assert two_roots(4.0) == (2, 0)


@pytest.mark.equation("two-roots", "ridge-stacked")
def test_a_rounded_root_does_not_leak_into_the_intercept():
    # The slope is 2/5, and the intercept is what 4e6 − 1e7 · 2/5 leaves.
    X, y = line([1e7 - 1, 1e7 + 1]), [4e6 - 1, 4e6 + 1]
    assert oracle.digits(ridge(X, y, 3), [0, Fraction(2, 5)]) >= LAST_DIGITS


@pytest.mark.equation("ridge")
@given(any_problems(), prices, prices)
def test_a_higher_price_never_lengthens_the_weights(problem, lam, more):
    X, y = problem
    free = all(x[0] == 1 for x in X)
    a, b = (ridge(X, y, price)[free:] for price in (lam, lam + more))
    assert oracle.dot(b, b) <= oracle.dot(a, a)


@pytest.mark.equation("ridge")
def test_ridge_tends_to_least_squares():
    X, y = raw("stackloss")
    best = least_squares(X, y)
    assert ridge(X, y, 0) == best
    assert oracle.digits(ridge(X, y, 1e-20), best) >= LAST_DIGITS


@pytest.mark.equation("centred-moments")
def test_moments_are_exact_where_floats_would_cancel():
    X, y = Matrix(TIMESTAMPS[0]), Vector(TIMESTAMPS[1])
    moments = Moments(X, y, centre=True).precise
    assert moments.block([0, 1]) == [[0, 0], [0, 5_000_000]]
    assert (list(moments.c), moments.yy) == ([0, 10_000], 20)


@pytest.mark.equation("centred-moments")
def test_moments_in_floats_centre_before_they_multiply():
    moments = Moments(
        1.0 * Matrix(TIMESTAMPS[0]), Vector([1.0, 3, 5, 7]), True
    )
    assert (moments.G(1), list(moments.c)) == ((0, 5e6), [0, 1e4])


@pytest.mark.equation("precise-factors")
def test_the_precise_solve_keeps_fifty_digits_of_a_hilbert_system():
    n = 20  # its condition number is 1e28
    A = [[Fraction(1, i + j + 1) for j in range(n)] for i in range(n)]
    x = [Fraction(j % 3, 7) for j in range(n)]
    got = precise_solve(A, Matrix(A) @ x)
    assert oracle.digits(got, x) >= 50
    assert not any(got[::3])


@pytest.mark.equation("effective-df")
@given(any_problems(), prices)
def test_df_sums_how_each_fitted_value_follows_its_target(problem, lam):
    X, _ = problem
    targets = Matrix.identity(len(X))
    want = sum(x @ exact_ridge(X, e, lam) for x, e in zip(X, targets))
    assert effective_degrees_of_freedom(X, lam) == want
    assert effective_degrees_of_freedom(1.0 * X, lam) == pytest.approx(
        want, 1e-13
    )


@pytest.mark.equation("effective-df")
def test_df_runs_from_the_rank_to_the_intercept_alone():
    X, _ = AWKWARD["twice"]
    found = [effective_degrees_of_freedom(X, lam) for lam in (0, 1e-99, 1e99)]
    assert found == [2, 2, 1]
    everything = effective_degrees_of_freedom(
        THREE_POINTS[0], 1, penalise_intercept=True
    )
    assert everything == pytest.approx(3 / 4 + 2 / 3, 1e-14)


@pytest.mark.equation("ridge-budget", "budget-bisection")
@pytest.mark.parametrize(("t", "lam"), [(0.25, 6), (1e-40, 4e20), (4, 0)])
def test_the_price_of_a_budget(t, lam):
    # The slope is 4 / (2 + λ).
    assert ridge_lambda(*THREE_POINTS, t) == pytest.approx(
        lam, rel=1e-14, abs=0
    )


def test_the_default_path_runs_from_near_zero_to_near_least_squares():
    path = ridge_path(*THREE_POINTS, points=3)
    assert path.lams == pytest.approx([200, 0.2, 0.0002])
    assert repr(path) == "PenaltyPath(3 values of λ, 200 to 0.0002)"


def test_a_path_stays_exact_and_keeps_its_order():
    path = ridge_path(*THREE_POINTS, [Fraction(1), 0, 2])
    assert [t[1] for t in path.thetas] == [Fraction(4, 3), 2, 1]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: ridge(*THREE_POINTS, -1), DomainError, "lam must not"),
        (lambda: ridge(*THREE_POINTS, math.inf), DomainError, "finite"),
        (lambda: ridge([[1], [2]], [1], 1), ShapeError, "2 rows"),
        (lambda: ridge(*AWKWARD["twice"], 0), SingularMatrixError, "column"),
        (lambda: ridge_path(*THREE_POINTS, [1, -1]), DomainError, "lam must"),
        (
            lambda: ridge_path(*THREE_POINTS, points=0),
            DomainError,
            "1 or more",
        ),
        (lambda: ridge_path(*THREE_POINTS, points=1e9), DomainError, "most"),
        (lambda: ridge_path([[1e-200]], [1]), DomainError, "give lams"),
        (lambda: ridge_path([[1e200]], [1]), DomainError, "give lams"),
        (lambda: ridge_lambda(*THREE_POINTS, 0), DomainError, "budget"),
        (
            lambda: ridge_lambda([[2]], [1e300], 1e-300),
            DomainError,
            "raise the budget",
        ),
        (lambda: mean(Vector([1e308, 1e308])), DomainError, "largest float"),
        (
            lambda: precise_solve([[1, 1], [1, 1]], Vector([1, 1])),
            IllConditionedError,
            "5120 digits",
        ),
    ],
)
def test_bad_input_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_the_default_path_has_fifty_values_that_follow_the_columns():
    assert len(ridge_path(*THREE_POINTS).lams) == 50
    # The squared lengths are 3 and 2. A column of zeros counts as length 1.
    paid = ridge_path(*THREE_POINTS, points=2, penalise_intercept=True)
    assert paid.lams == close((500, 2e-4))
    assert ridge_path([[0]], [1], points=1).lams == (100,)


def test_the_limits_themselves_are_allowed():
    assert step_count(100_000, "steps") == 100_000


@pytest.mark.equation("ridge-budget")
def test_the_intercept_takes_nothing_from_the_budget():
    assert ridge_lambda(line([9, 10, 11]), [98, 100, 102], 0.25) == close(6)


@pytest.mark.equation("effective-df")
def test_rounding_adds_no_degree_of_freedom():
    X = [[1, x, 1.8 * x + 32] for x in (0.1, 0.7, 1.9, 3.2)]
    assert effective_degrees_of_freedom(X, 1e-99) == 2


@pytest.mark.equation("free-intercept")
def test_means_lose_nothing_to_cancellation():
    x = Vector([1e100, 1e50, 1.0, -1e100, -1e50])
    assert mean(x) == 0.2
    moments = Moments(Matrix([x]).T, x, centre=True)
    assert moments.means == [0.2] * 2
    assert moments.precise.means == [Fraction(1, 5)] * 2


@pytest.mark.equation("precise-factors")
@pytest.mark.parametrize("unit", [Fraction(1, 10**90), 1, 10**90])
def test_the_precise_solve_keeps_fifty_digits_in_any_units(unit):
    n = 12  # the condition number is 1e16
    A = Matrix([Fraction(1, i + j + 1) for j in range(n)] for i in range(n))
    x = Vector(Fraction(j % 3, 7 * 10 ** (j % 5)) for j in range(n))
    got = precise_solve((unit * A).rows, unit * A @ x)
    assert oracle.digits(got, x) >= 50
    assert not any(got[::3])


def test_a_shortened_fraction_has_eighty_digits():
    assert shortened(Fraction(1, 3)) == Fraction("0." + "3" * 80)
