"""Polynomials and categories on hard input."""

import pickle
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest

from reference.errors import MathError, ShapeError, SingularMatrixError
from reference.regression import (
    DummyCoder,
    PolynomialModel,
    lasso,
    least_squares,
    polynomial_features,
    polynomial_names,
    ridge,
    standardized,
)
from tests import oracle
from tests.closeness import close
from tests.strategies import line

Y = [0, 1, 4, 2, 5, 3, 6, 9, 7]
SHIRTS = [[4, "red"], [2, "blue"], [3, "green"]]


def column(xs):
    return [[x] for x in xs]


def test_powers_of_fractions_are_exact():
    (row,) = polynomial_features([[Fraction("2024.1")]], 5)
    assert list(row) == [Fraction("2024.1") ** k for k in range(6)]
    assert set(map(type, row)) == {Fraction}


def test_a_quintic_in_years_keeps_every_term():
    years = range(2018, 2027)
    theta = oracle.least_squares([[x**k for k in range(6)] for x in years], Y)
    model = PolynomialModel.fit(column(years), Y, 5)
    assert list(model.theta) == list(map(float, theta))
    at_2027 = oracle.dot(theta, [2027**k for k in range(6)])
    assert model.predict([[2027]])[0] == close(at_2027)


def test_decimals_are_fitted_as_they_are_written():
    xs = [Decimal(2020) + Decimal(i * i) / 1000 for i in range(9)]
    P = [[Fraction(x) ** k for k in range(8)] for x in xs]
    theta = PolynomialModel.fit(column(xs), Y, 7).theta
    assert list(theta) == list(map(float, oracle.least_squares(P, Y)))


def test_tiny_units_are_fitted_though_theta_overflows():
    tiny = PolynomialModel.fit(column([0, 1e-200, 2e-200]), [0, 1, 4], 2)
    assert tiny.predict([[3e-200]])[0] == close(9)
    with pytest.raises(MathError, match="units"):
        _ = tiny.theta


def test_a_feature_of_all_ones_is_just_a_constant_feature():
    fit = partial(ridge, lam=1e-12)
    model = PolynomialModel.fit(line(range(4)), [0, 1, 4, 9], 2, fit)
    assert list(model.theta) == pytest.approx([0, 0, 0, 0, 0, 1], abs=1e-11)


def test_a_weight_on_a_constant_feature_changes_no_raw_weight():
    model = PolynomialModel.fit([[5], [5]], [1, 3], 1, lambda Z, y: [2, 7])
    assert list(model.theta) == [2, 0]


def test_a_penalised_polynomial_hides_no_small_term():
    # z = ±1, so these weights give 1 + x, with x as large as 2⁶⁰.
    X, beta = [[-(2.0**60)], [2.0**60]], [1, 2.0**60]
    model = PolynomialModel.fit(X, [0, 0], 1, lambda Z, y: beta)
    assert list(model.theta) == [1, 1]


def test_rounding_does_not_turn_a_constant_product_into_a_feature():
    # One factor at a time: the product of the centred factors is always 0.
    X = [[0.1, 0.7], [0.2, 0.6], [0.2, 0.7], [0.2, 0.8], [0.3, 0.7]]
    model = PolynomialModel.fit(X, Y[:5], 2, partial(ridge, lam=1))
    assert model.beta[4] == model.theta[4] == 0


def test_two_valued_features_interact_only_if_all_four_pairs_occur():
    X = [[3, 10], [3, 20], [7, 10], [7, 20]]
    assert PolynomialModel.fit(X, Y[:4], 3).names()[3:] == ["x1*x2"]
    assert PolynomialModel.fit(X[:3], Y[:3], 3).names() == ["1", "x1", "x2"]


def test_a_fit_may_return_a_record_and_a_model_is_printed_and_pickled():
    # x = ±1 is already standardised, and the lasso takes λ/2 off the slope.
    for lam, shown in (1, "3 + 0.5*x1"), (2, "3 + 0*x1"):
        fit = partial(lasso, lam=lam)
        model = PolynomialModel.fit([[-1], [1]], [2, 4], 1, fit)
        assert str(pickle.loads(pickle.dumps(model))) == shown


def test_a_standardized_fit_passes_its_other_arguments_on():
    # z = ±1, and ridge halves the slope of y = x at λ = 2.
    fit, X, y = standardized(ridge), line([0, 2]), [0, 2]
    for model in fit(X, y, 2), fit(X, y, lam=2):
        assert list(model.theta) == close([0.5, 0.5])


def test_flags_and_listed_columns_are_categories_and_decimals_pass_through():
    X = [[True, 10, "7", Decimal("0.1")], [False, 9, "8", Decimal("0.2")]]
    coder = DummyCoder.fit(X, categorical=[1, 2])
    assert coder.names() == ["x1[True]", "x2[10]", "x3[8]", "x4"]
    assert list(coder.transform(X)[0]) == [1, 1, 0, Decimal("0.1")]


def test_a_data_frame_names_its_columns_and_must_keep_their_order():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"a": [1, 2, 4], "b": [1, 0, 0], "one": 1})
    y = pandas.Series(Y[:3])
    assert DummyCoder.fit(frame).names() == ["a", "b", "one"]
    with pytest.raises(ShapeError, match="in that order"):
        DummyCoder.fit(frame).transform(frame[["b", "a", "one"]])
    for fit in (
        partial(PolynomialModel.fit, degree=1, fit=partial(ridge, lam=1)),
        standardized(least_squares),
    ):
        with pytest.raises(ShapeError, match="in that order"):
            fit(frame, y).predict(frame[["b", "a", "one"]])
        with pytest.raises(ShapeError, match="another order"):
            fit(frame, y[::-1])


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (column([1, 2, 3]), r"more columns \(4\) than rows \(3\)"),
        (column([5, 5, 5, 5]), "'x1' of X is all zeros"),
        (column([-1, 0, 0, 1]), r"'x1\^3' .* multiple of column 'x1'\."),
    ],
)
def test_a_polynomial_that_is_not_unique_is_refused_by_its_terms(X, message):
    with pytest.raises(SingularMatrixError, match=message):
        PolynomialModel.fit(X, range(len(X)), 3)


def test_the_limits_themselves_are_allowed():
    assert len(polynomial_names(["x"], 100)) == 101
    assert len(polynomial_names(range(9999), 1)) == 10_000


def a_line():
    return PolynomialModel.fit([[0], [1]], [0, 1], 1)


def coded(X, new=None, **options):
    return DummyCoder.fit(X, **options).transform(new or X)


REFUSALS = {
    "1 row of 10,001 terms": lambda: polynomial_features([[2] * 10_000], 1),
    "1,249 rows of 8,008": lambda: polynomial_features([[2] * 10] * 1249, 6),
    "at most 100": lambda: polynomial_features([[2]], 101),
    "degree must be a whole": lambda: polynomial_features([[2]], 1.5),
    "larger units": lambda: polynomial_features([[1e200]], 2),
    "2 names for 1": lambda: a_line().names(["s", "t"]),
    "the 1 of an intercept only if": lambda: a_line().predict([[1, 2]]),
    "must be a function": lambda: PolynomialModel.fit([[1]], [1], 1, 0.5),
    "fitted theta has length 1": lambda: PolynomialModel.fit(
        [[0], [1]], [0, 1], 1, lambda Z, y: [1]
    ),
    "add_intercept": lambda: standardized(least_squares)([[0], [2]], [0, 1]),
    "x2 is 'green' in row 2 .*'blue', 'red'": lambda: coded(
        SHIRTS[:2], SHIRTS
    ),
    "such as 'red', but is None in row 3": lambda: coded([*SHIRTS, [1, None]]),
    "numbers as text, such as '1.5'": lambda: coded([["1.5"], ["2"]]),
    r"x1\[1\] is nan": lambda: coded([[1], [float("nan")]]),
    r"X\[1\] must be a list": lambda: coded([[1], 2]),
    "lower the degree": lambda: polynomial_features([[2] * 200], 2),
    "numbers as text, such as '2%'": lambda: coded([["?"], ["2%"], ["3"]]),
    r"x1\[0\] is 'big'": lambda: coded(SHIRTS, [["big", "red"]]),
    "1 columns, but the fitted data had 2": lambda: coded(SHIRTS, [[4]]),
    "1 names for 2": lambda: coded(SHIRTS, features=["size"]),
    "0 to 1": lambda: coded(SHIRTS, categorical=[2]),
    "must be a list of column": lambda: coded(SHIRTS, categorical=1),
    "ragged": lambda: coded([*SHIRTS, [1]]),
    "one level": lambda: coded([["red"], ["red"]]),
    "merge some levels": lambda: coded([[f"id{i}"] for i in range(4000)]),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_bad_input_is_refused_with_its_cause(message):
    with pytest.raises(MathError, match=message):
        REFUSALS[message]()


def test_theta_follows_a_replaced_beta():
    model = PolynomialModel.fit(column([0, 1, 2]), [1, 0, 3], 2)
    doubled = replace(model, beta=2 * model.beta)
    assert list(doubled.theta) == pytest.approx([2, -6, 4], rel=1e-14)
    assert PolynomialModel(model.expansion, model.beta) == model
