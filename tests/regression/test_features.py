import itertools
import math
from dataclasses import FrozenInstanceError
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import DomainError, ShapeError, SingularMatrixError
from reference.linalg import Vector
from reference.regression import (
    PolynomialModel,
    lasso,
    polynomial_features,
    polynomial_names,
    ridge,
)
from reference.regression.features import checked_degree
from tests import oracle
from tests.strategies import matrices, units

GRID = list(itertools.product([1, 2, 4, 7], [-3, 0, 1, 5]))
TARGETS = [(7 * i * i) % 11 for i in range(len(GRID))]


def column(xs):
    return [[x] for x in xs]


@pytest.mark.equation("polynomial-features")
def test_degree_two_of_two_features_has_six_terms_in_order():
    P = polynomial_features([[2, 3], [5, 7]], 2)
    assert P.tolist() == [[1, 2, 3, 4, 6, 9], [1, 5, 7, 25, 35, 49]]
    names = polynomial_names(["a", "b"], 2)
    assert names == ["1", "a", "b", "a^2", "a*b", "b^2"]


@pytest.mark.equation("polynomial-features", "term-count")
@pytest.mark.parametrize("degree", range(5))
def test_each_product_appears_once_and_under_its_own_name(degree):
    # Products of primes tell the terms apart.
    (row,) = polynomial_features([[2, 3, 5]], degree)
    powers = itertools.product(range(degree + 1), repeat=3)
    products = [
        2**a * 3**b * 5**c for a, b, c in powers if a + b + c <= degree
    ]
    assert sorted(row) == sorted(products)
    for value, name in zip(
        row, polynomial_names([2, 3, 5], degree), strict=True
    ):
        factors = [factor.partition("^") for factor in name.split("*")]
        assert value == math.prod(int(x) ** int(p or 1) for x, _, p in factors)


@pytest.mark.equation("polynomial-features")
@given(matrices(2, 1))
def test_powers_of_fractions_are_exact(X):
    P = polynomial_features(X, 3)
    assert P.tolist() == [[x**k for k in range(4)] for (x,) in X]
    assert set(map(type, P.entries())) == {Fraction}


@pytest.mark.equation("term-count")
@pytest.mark.parametrize(
    ("m", "n", "degree", "message"),
    [
        (1, 50, 50, "100,891,344,545,564,193,334,812,497,256 terms"),
        (1, 10_000, 1, "10,001 terms"),
        (1249, 10, 6, "1,249 rows of 8,008 terms"),
        (1, 1, 101, "at most 100"),
        (1, 1, 10**100, "at most 100"),
    ],
)
def test_an_expansion_past_the_limits_is_refused_at_once(
    m, n, degree, message
):
    X = [[2.0] * n] * m
    with pytest.raises((ShapeError, DomainError), match=message):
        polynomial_features(X, degree)
    with pytest.raises((ShapeError, DomainError), match=message):
        PolynomialModel.fit(X, [0] * m, degree)


def test_the_limits_themselves_are_allowed():
    assert checked_degree(100, n=1, rows=1) == 100
    assert checked_degree(1, n=9999, rows=1000) == 1


@pytest.mark.parametrize("degree", [-1, 1.5, "2", None])
def test_the_degree_must_be_a_whole_number(degree):
    with pytest.raises(DomainError, match="degree"):
        polynomial_features([[1]], degree)


def test_overflow_is_an_error_with_a_remedy():
    with pytest.raises(DomainError, match="units"):
        polynomial_features([[1e200]], 2)
    tiny = PolynomialModel.fit(column([0, 1e-200, 2e-200]), [0, 1, 4], 2)
    assert tiny.predict([[3e-200]])[0] == pytest.approx(9, rel=1e-13)
    with pytest.raises(DomainError, match="units"):
        _ = tiny.theta


@pytest.mark.equation("centred-polynomial")
def test_a_cubic_in_years_is_right_a_year_later():
    years = column(range(2020, 2025))
    model = PolynomialModel.fit(years, [-8, -1, 0, 1, 8], 3)
    assert model.predict([[2025]])[0] == pytest.approx(27, rel=1e-14)


@pytest.mark.equation("centred-polynomial", "raw-coefficients")
def test_a_quintic_in_years_keeps_every_term():
    years, y = range(2018, 2027), [0, 1, 4, 2, 5, 3, 6, 9, 7]
    theta = oracle.least_squares([[x**k for k in range(6)] for x in years], y)
    model = PolynomialModel.fit(column(years), y, 5)
    # The standardised terms have a condition number near 30.
    assert list(model.theta) == pytest.approx(theta, rel=1e-13)
    at_2027 = oracle.dot(theta, [2027**k for k in range(6)])
    assert model.predict([[2027]])[0] == pytest.approx(at_2027, rel=1e-13)


@pytest.mark.equation("raw-coefficients", "centred-polynomial")
@pytest.mark.parametrize("degree", range(4))
def test_theta_is_that_of_the_raw_powers(degree):
    theta = oracle.least_squares(polynomial_features(GRID, degree), TARGETS)
    model = PolynomialModel.fit(GRID, TARGETS, degree)
    assert model.degree == degree
    assert oracle.digits(model.theta, theta) > 13


@pytest.mark.equation("centred-polynomial")
@given(units, units, st.integers(-1000, 1000))
def test_units_and_origins_do_not_change_a_penalised_fit(a, b, shift):
    fit = partial(ridge, lam=2)
    moved = [[a * (u + shift), b * v] for u, v in GRID]
    plain = PolynomialModel.fit(GRID, TARGETS, 2, fit).predict(GRID)
    other = PolynomialModel.fit(moved, TARGETS, 2, fit).predict(moved)
    # Moving by 1000 and rounding costs the data three digits.
    assert oracle.digits(other, plain) > 12


@pytest.mark.equation("centred-polynomial")
def test_a_penalty_sees_terms_of_mean_zero_and_variance_one():
    def inspect(Z, y):
        ones, *terms = Z.T
        assert set(ones) == {1}
        assert [sum(t) for t in terms] == pytest.approx([0] * 9, abs=1e-14)
        assert [t @ t for t in terms] == pytest.approx([16] * 9, rel=1e-14)
        return range(10)

    model = PolynomialModel.fit(GRID, TARGETS, 3, inspect)
    assert model.beta == Vector(range(10))


def test_a_fit_may_return_a_record():
    # One standardised column has z·z = 3 and z·y = 2√6; the lasso takes off λ.
    fit = partial(lasso, lam=math.sqrt(6))
    model = PolynomialModel.fit(column([1, 2, 3]), [0, 2, 4], 1, fit)
    assert list(model.theta) == pytest.approx([0, 1], abs=1e-14)


def test_a_first_feature_of_all_ones_is_just_a_constant_feature():
    X = [[1, x] for x in range(4)]
    model = PolynomialModel.fit(X, [0, 1, 4, 9], 2, partial(ridge, lam=1e-12))
    assert list(model.theta) == pytest.approx([0, 0, 0, 0, 0, 1], abs=1e-11)


def test_rounding_does_not_turn_a_constant_square_into_a_feature():
    X, fit = column([1000.1, 1000.3] * 3), partial(ridge, lam=1)
    model = PolynomialModel.fit(X, [0, 1] * 3, 2, fit)
    assert model.beta[2] == 0
    assert model.predict([[1000.2]])[0] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (column([1, 2]), "3 terms, and the data have only 2 rows"),
        (column([5, 5, 5]), "the term x1 is constant"),
        (column([0, 0, 1]), r"the term x1\^2 is linear in x1\."),
    ],
)
def test_a_polynomial_that_is_not_unique_is_refused_by_its_terms(X, message):
    with pytest.raises(SingularMatrixError, match=message):
        PolynomialModel.fit(X, range(len(X)), 2)


def test_a_model_is_frozen_names_its_terms_and_checks_its_input():
    model = PolynomialModel.fit(column([0, 1, 2]), [1, 0, 3], 2)
    assert model.names(["t"]) == ["1", "t", "t^2"]
    assert str(model) == "1 - 3*x1 + 2*x1^2"
    with pytest.raises(FrozenInstanceError):
        model.beta = None
    with pytest.raises(ShapeError, match="2 names for 1"):
        model.names(["s", "t"])
    with pytest.raises(ShapeError, match="no intercept"):
        model.predict([[1, 2]])
    with pytest.raises(DomainError, match="must be a function"):
        PolynomialModel.fit([[1]], [1], 1, fit=0.5)


def test_only_a_negative_weight_is_printed_with_a_minus():
    # x = ±1 is already standardised.
    for slope, shown in (0, "3 + 0*x1"), (0.5, "3 + 0.5*x1"):
        model = PolynomialModel.fit([[-1], [1]], [3 - slope, 3 + slope], 1)
        assert str(model) == shown


def test_a_fit_must_return_a_weight_for_each_term():
    with pytest.raises(ShapeError, match="the fitted theta has length 1"):
        PolynomialModel.fit([[0], [1]], [0, 1], 1, lambda Z, y: [1])
