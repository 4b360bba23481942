"""What is zero comes out as 0, and what is only tiny keeps its digits."""

from decimal import Decimal
from fractions import Fraction

import pytest

from reference.linalg import Matrix, pinv
from reference.regression import (
    PolynomialModel,
    choose,
    least_squares,
    leave_one_out,
    minimum_norm,
    ridge_lambda,
    summarize,
)
from tests.closeness import close

LINE = [[1, 1], [1, 2], [1, 3]]


@pytest.mark.parametrize("fit", [least_squares, minimum_norm])
@pytest.mark.parametrize("number", [float, Decimal])
def test_symmetric_data_have_no_slope(fit, number):
    assert fit(LINE, map(number, [1, 5, 1]))[1] == 0


@pytest.mark.parametrize("unit", [1, 2.0**-200, 2.0**200])
def test_a_pseudo_inverse_keeps_tiny_entries_and_drops_noise(unit):
    found = pinv([[1, unit * x] for _, x in LINE])
    slopes = [-0.5 / unit, 0, 0.5 / unit]
    assert found == Matrix([[4 / 3, 1 / 3, -2 / 3], slopes])


def test_a_row_on_the_line_has_no_residual_and_no_influence():
    X, y = [[1, 2018 + i] for i in range(7)], [3, 4, 4, 6, 7, 9, 9]
    fit = summarize(X, y)  # row 3 is the mean of the rows
    assert fit.residuals[3] == fit.studentised_residuals[3] == 0
    assert fit.cooks_distance[3] == leave_one_out(X, y).residuals[3] == 0


def test_a_fit_predicts_zero_where_it_crosses_zero():
    fit = summarize([[1, 2, 3], [1, 5, 7], [1, 0, 4]], [1, 2, 4])
    assert fit.predict([1, 1, 1]) == fit.forecast([1, 1, 1])[0] == 0


@pytest.mark.parametrize(
    "xs", [range(7), range(-3, 4), range(20, 41), range(2018, 2027)]
)
@pytest.mark.parametrize(
    "theta", [[0, 2], [0, 0, 1], [1, 0, 1, 0], [0, -3, 0, 0, 1], [2**-9, 0, 8]]
)
def test_an_exact_polynomial_is_found_with_every_term_as_it_was(xs, theta):
    y = [sum(c * x**k for k, c in enumerate(theta)) for x in xs]
    found = PolynomialModel.fit([[x] for x in xs], y, len(theta) - 1).theta
    assert list(found) == theta


@pytest.mark.parametrize("m", [10, 12, 15])
def test_of_the_degrees_that_fit_perfectly_the_first_is_best(m):
    X, y = [[x] for x in range(m)], [x * x + 1 for x in range(m)]
    choice = choose(X, y, PolynomialModel.fit, range(6))
    assert choice.best == choice.simplest == 2


@pytest.mark.parametrize("constant", [1, 5])
def test_a_constant_column_spends_none_of_a_ridge_budget(constant):
    X, y = [[1, constant, x] for x in (1, 2, 4, 5)], [1, 3, 2, 7]
    # The slope is 11 / (10 + λ).
    assert ridge_lambda(X, y, Fraction(1, 4)) == close(12)
    assert ridge_lambda(X, y, 100) == 0
