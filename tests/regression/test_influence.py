import math
import statistics
from fractions import Fraction

import pytest
from hypothesis import assume, given
from pytest import approx  # noqa: PT013

from reference.data import load
from reference.errors import DomainError, ShapeError
from reference.regression import (
    add_intercept,
    correlation,
    leverage,
    summarize,
)
from tests import oracle
from tests.strategies import exact_problems, float_problems, line


def without(X, y, i):
    """Return the studentised residual and Cook's distance, by refitting."""
    X, (y,) = oracle.exact(X), oracle.exact([y])
    rest, y_rest = X[:i] + X[i + 1 :], y[:i] + y[i + 1 :]
    m, n = len(X), len(X[0])
    if oracle.rank(rest) < n:
        return None, None
    full, part = (
        [oracle.dot(x, theta) for x in X]
        for theta in map(oracle.least_squares, (X, rest), (y, y_rest))
    )
    s2 = sum((a - b) ** 2 for a, b in zip(y, full)) / (m - n)
    D = sum((a - b) ** 2 for a, b in zip(full, part)) / (n * s2)
    errors = [a - b for a, b in zip(y, part)]
    miss = errors.pop(i)
    if not any(errors):
        return None, D
    columns = list(zip(*rest))
    gram = [[oracle.dot(u, v) for v in columns] for u in columns]
    v = 1 + oracle.dot(X[i], oracle.solve(gram, X[i]))
    t2 = miss**2 / (oracle.dot(errors, errors) / (m - n - 1) * v)
    return math.copysign(math.sqrt(t2), miss), D


@pytest.mark.equation("leverage", "straightening")
@given(float_problems())
def test_leverages_lie_in_0_1_and_sum_to_the_rank(problem):
    X, y = problem
    h = summarize(X, y).leverage
    assert 0 <= min(h) <= max(h) <= 1
    assert sum(h) == approx(X.shape[1], rel=1e-13)
    assert list(h) == approx(list(leverage(X)), abs=1e-13)


@pytest.mark.equation(
    "standardised-residual", "studentised-residual", "cooks-distance"
)
@given(exact_problems())
def test_influence_equals_its_leave_one_out_definition(problem):
    fit = summarize(*problem)
    assume(fit.sigma)
    t, D = without(*problem, 0)
    assert fit.cooks_distance[0] == D
    assert fit.studentised_residuals[0] == (t and approx(t, rel=1e-12))


@pytest.mark.equation("leverage-gap", "deleted-refit", "studentised-residual")
@pytest.mark.parametrize(
    ("x", "y"),
    [(4, 2), (4, 200), (4, -1e9), (4, 1e100), (100, 7), (1e9, 7), (1e6, 1e12)],
)
def test_a_far_point_costs_few_digits(x, y):
    X, ys = line([0, 1, 2, 3, x]), [0, 1, 1, 3, y]
    fit = summarize(X, ys)
    got = fit.studentised_residuals[4], fit.cooks_distance[4]
    # 1 − h is the square of a length near 1/x, which is known to within ε.
    assert got == approx(without(X, ys, 4), rel=1e-12 + 1e-15 * x)


@pytest.mark.equation("standardised-residual")
def test_standardised_residuals_of_four_points():
    fit = summarize(line(range(4)), [0, 1, 1, 3])
    r, h = [0.1, 0.2, -0.7, 0.4], [0.7, 0.3, 0.3, 0.7]
    want = [r_i / math.sqrt(0.35 * (1 - h_i)) for r_i, h_i in zip(r, h)]
    assert fit.standardised_residuals == approx(want, rel=1e-13)


@pytest.mark.equation("leverage-gap")
@pytest.mark.parametrize("offset", [0, Fraction(0), 0.1, 1.8e12])
def test_a_leverage_of_one_leaves_that_row_undefined(offset):
    fit = summarize(line(offset + x for x in (1, 1, 1, 4)), [1, 2, 4, 9])
    assert list(fit.leverage) == approx([1 / 3, 1 / 3, 1 / 3, 1], rel=1e-13)
    assert fit.leverage[3] == 1
    assert [t is None for t in fit.studentised_residuals] == [0, 0, 0, 1]
    assert fit.cooks_distance[3] is None
    assert "leverage is 1 at row 3" in fit.undefined["studentised_residuals"]


def test_the_last_of_four_rows_with_leverage_one_is_undefined():
    fit = summarize(line([1, 1, 1, 4]), [1, 2, 3, 9])
    root_3 = math.sqrt(3)
    assert fit.studentised_residuals == approx((-root_3, 0, root_3, None))


@pytest.mark.equation("deleted-refit")
@pytest.mark.parametrize("slope", [0, 0.1, Fraction(1, 3)])
def test_the_only_point_off_a_line_cannot_be_studentised(slope):
    fit = summarize(line(range(4)), [0, slope, 2 * slope, 9])
    assert fit.studentised_residuals[3] is None
    assert fit.undefined == {
        "studentised_residuals": "leaving out row 3 (counting from 0) makes "
        "the fit perfect"
    }


def test_one_degree_of_freedom_leaves_none_to_studentise_with():
    fit = summarize(line(range(3)), [1, 2, 2])
    assert fit.studentised_residuals == (None, None, None)
    assert "no degrees of freedom" in fit.undefined["studentised_residuals"]


@pytest.mark.equation("correlation")
@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_anscombes_sets_share_their_published_summary(k):
    data = load(f"anscombe_{k}")
    x, fit = data.column("x"), summarize(add_intercept(data.X), data.y)
    assert list(fit.theta) == approx([3, 0.5], abs=0.005)
    assert fit.standard_errors[1] == approx(0.118, abs=0.0005)
    assert correlation(x, data.y) == approx(0.82, abs=0.005)
    assert correlation(x, data.y) ** 2 == approx(fit.r_squared, rel=1e-13)
    assert correlation(x, -data.y) == approx(
        -statistics.correlation(x, data.y)
    )


@pytest.mark.equation("correlation")
def test_correlation_ignores_units_and_stays_within_one():
    y = [1e-300, 3e-300, 2e-300]
    for x in (
        [1e300, 2e300, 3e300],
        [Fraction(10**30 + i) for i in range(3)],
        [Fraction(i, 10**400) for i in range(3)],
    ):
        assert correlation(x, y) == approx(0.5, rel=1e-14)
    for m in range(2, 12):
        assert 1 - 1e-15 < correlation(range(m), range(m)) <= 1
        assert -1 <= correlation(range(m), range(0, -m, -1)) < 1e-15 - 1


def test_correlation_needs_two_spreads_of_one_length():
    with pytest.raises(DomainError, match="no spread in y"):
        correlation([1, 2, 3], [0.7, 0.7, 0.7])
    with pytest.raises(DomainError, match="no spread in x"):
        correlation([Fraction(1)] * 3, [1, 2, 3])
    with pytest.raises(ShapeError, match="lengths 3 and 2"):
        correlation([1, 2, 3], [1, 2])


@pytest.mark.equation("deleted-refit")
@pytest.mark.parametrize("offset", [1e6, -1e12])
def test_an_outlier_is_studentised_where_zero_is_an_outlier_too(offset):
    X, y = line(range(5)), [offset + y_i for y_i in (0, 1, 1, 3, 1e9)]
    t, _ = without(X, y, 4)
    assert summarize(X, y).studentised_residuals[4] == approx(t, rel=1e-12)


@pytest.mark.equation("standardised-residual")
def test_a_residual_of_zero_gets_no_minus_sign():
    fit = summarize([[1]] * 3, [Fraction(1), 2, 3])
    assert str(fit.standardised_residuals[1]) == "0.0"


@pytest.mark.parametrize(
    ("count", "listed"),
    [
        (2, "rows 0, 1"),
        (5, "rows 0, 1, 2, 3, 4"),
        (6, "rows 0, 1, 2, 3, 4 and 1 more"),
    ],
)
def test_rows_of_leverage_one_are_listed_up_to_five(count, listed):
    X = [[int(i == j) for j in range(count)] for i in range(count + 2)]
    fit = summarize(X, [1] * len(X))
    assert fit.standardised_residuals == (*[None] * count, 1, 1)
    why = f"the leverage is 1 at {listed} (counting from 0)"
    assert fit.undefined["cooks_distance"] == why


def test_two_reasons_for_one_gap_are_both_given():
    why = "the leverage is 1 at row 2 (counting from 0)"
    assert summarize(line([1, 1, 4]), [1, 2, 9]).undefined == {
        "standardised_residuals": why,
        "cooks_distance": why,
        "studentised_residuals": f"{why}, and leaving a row out leaves no "
        "degrees of freedom",
    }


def test_a_column_of_zeros_gives_no_leverage():
    assert list(leverage([[0], [0]])) == [0, 0]


@pytest.mark.equation("correlation")
def test_rounding_never_takes_a_correlation_past_one():
    for k in range(2, 40):
        x = [0, 1, k]
        assert correlation(x, x) <= 1
        assert correlation(x, [0, -1, -k]) >= -1
