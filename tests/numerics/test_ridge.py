import math
from fractions import Fraction

import pytest

from reference.errors import DomainError, ShapeError, SingularMatrixError
from reference.regression import (
    effective_degrees_of_freedom,
    penalty_matrix,
    ridge,
    ridge_cost,
    ridge_dual,
    ridge_gradient,
    ridge_lambda,
    ridge_path,
)
from tests import oracle
from tests.closeness import close
from tests.strategies import line, real_problem

THREE_POINTS = line([-1, 0, 1]), [98, 100, 102]  # the slope is 4 / (2 + λ)
AWKWARD = {
    "longley": real_problem("longley"),
    "timestamps": (line(1.8e12 + 1000 * i for i in range(4)), [1, 3, 5, 7]),
    "twice": ([[1, x, x] for x in (0.1, 0.7, 1.9, 3.2)], [1, 3, 2, 5]),
    "constant": ([[1, x, 5e9] for x in (0.1, 0.7, 1.9)], [1, 3, 2]),
    "units": ([[1e-90, 3e80], [2e-90, 1e80], [7e-90, 0]], [1, 3, 2]),
    "wide": ([[1, 0.3, 2, 1e6], [1, 0.9, 5, -3]], [1, 4]),
    "wide, a row twice": ([[2, 0.3, 7], [2, 0.3, 7]], [1, 4]),
    "one row": ([[1, 5]], [3]),
    "far from zero": (line([1e7 - 1, 1e7 + 1]), [4e6 - 1, 4e6 + 1]),
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("everything", [False, True])
@pytest.mark.parametrize("lam", [1e-200, 1e-30, 1e-9, 3, 1e9, 1e40, 1e200])
def test_floats_keep_their_digits_at_any_penalty(name, everything, lam):
    X, y = AWKWARD[name]
    want = oracle.ridge(X, y, lam, [1] * len(X[0]) if everything else None)
    got = ridge(X, y, lam, penalise_intercept=everything)
    # A float that is rounded once has 15.9 digits.
    assert oracle.digits(got, want) >= 15
    assert oracle.digits(got[1:], want[1:]) >= 15


def test_the_intercept_is_free_unless_asked():
    assert list(ridge(*THREE_POINTS, 1)) == [100, 4 / 3]
    assert ridge(*THREE_POINTS, 1, penalise_intercept=True)[0] == 75


def test_df_runs_from_the_rank_to_the_intercept_alone():
    X, _ = AWKWARD["twice"]
    found = [effective_degrees_of_freedom(X, lam) for lam in (0, 1e-99, 1e99)]
    assert found == [2, 2, 1]
    for X, df in (line([-1, 0, 1]), 3 / 4 + 2 / 3), ([[1, 2]], 5 / 6):
        got = effective_degrees_of_freedom(X, 1, penalise_intercept=True)
        assert got == close(df)


@pytest.mark.parametrize(("t", "lam"), [(0.25, 6), (1e-40, 4e20), (4, 0)])
def test_the_penalty_for_a_budget_of_any_size(t, lam):
    assert ridge_lambda(*THREE_POINTS, t) == close(lam)
    assert ridge_lambda([[9, 1], [10, 1], [11, 1]], [8, 10, 12], t) == close(
        lam
    )


def test_the_default_path_follows_the_lengths_of_the_columns():
    path = ridge_path(*THREE_POINTS, points=3)
    assert path.lams == close([200, 0.2, 0.0002])
    assert repr(path) == "PenaltyPath(3 lams, 200 to 0.0002)"
    paid = ridge_path(*THREE_POINTS, points=2, penalise_intercept=True)
    assert paid.lams == close((500, 2e-4))
    assert paid.thetas[0][0] == close(300 / 503)
    assert ridge_path([[0]], [1], points=1).lams == (100,)


def test_a_path_stays_exact_and_keeps_its_order():
    path = ridge_path(*THREE_POINTS, [Fraction(1), 0, 2])
    assert [t[1] for t in path.thetas] == [Fraction(4, 3), 2, 1]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: ridge(*THREE_POINTS, -1), DomainError, "lam must not"),
        (lambda: ridge(*THREE_POINTS, math.inf), DomainError, "finite"),
        (lambda: ridge([[1], [2]], [1], 1), ShapeError, "2 rows"),
        (lambda: ridge(*AWKWARD["twice"], 0), SingularMatrixError, "column 2"),
        (lambda: ridge(*AWKWARD["wide"], 0), SingularMatrixError, "than rows"),
        (lambda: ridge_dual(*THREE_POINTS, 0), DomainError, "positive"),
        (lambda: penalty_matrix([[2] * 1001]), DomainError, "at most 1000"),
        (lambda: ridge_path(*THREE_POINTS, [1, -1]), DomainError, "lam must"),
        (lambda: ridge_path([[2]], [1], points=0), DomainError, "1 or more"),
        (lambda: ridge_path([[2]], [1], points=1e9), DomainError, "at most"),
        (lambda: ridge_path([[1e-200]], [1]), DomainError, "give lams"),
        (lambda: ridge_path([[1e200]], [1]), DomainError, "give lams"),
        (lambda: ridge_lambda(*THREE_POINTS, 0), DomainError, "budget"),
        (lambda: ridge_lambda([[2]], [1e300], 1e-300), DomainError, "budget"),
    ],
)
def test_bad_input_is_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_the_cost_and_its_gradient_charge_the_intercept_on_request():
    at_fit = *THREE_POINTS, [100, 2], 3  # only the penalty is left there
    assert ridge_cost(*at_fit, penalise_intercept=True) == 3 / 2 * 10_004
    assert list(ridge_gradient(*at_fit, penalise_intercept=True)) == [300, 6]


def test_the_default_grid_ignores_the_origin_of_a_feature():
    X, y = THREE_POINTS
    assert ridge_path(line([6, 7, 8]), y).lams == ridge_path(X, y).lams
