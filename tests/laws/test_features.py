"""Polynomial features and dummy variables."""

import itertools
import math
import statistics
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.regression import (
    DummyCoder,
    Expansion,
    PolynomialModel,
    add_intercept,
    least_squares,
    polynomial_features,
    polynomial_names,
    ridge,
)
from tests import oracle
from tests.closeness import close
from tests.strategies import units

GRID = list(itertools.product([1, 2, 4, 7], [-3, 0, 1, 5]))
TARGETS = [(7 * i * i) % 11 for i in range(len(GRID))]


@pytest.mark.equation("polynomial-features")
def test_degree_two_of_two_features_has_six_terms_in_order():
    P = polynomial_features([[2, 3], [5, 7]], 2)
    assert P.tolist() == [[1, 2, 3, 4, 6, 9], [1, 5, 7, 25, 35, 49]]
    assert " ".join(polynomial_names(["a", "b"], 2)) == "1 a b a^2 a*b b^2"


@pytest.mark.equation("polynomial-features", "term-count")
@given(st.integers(0, 4))
def test_each_product_of_up_to_d_features_appears_once(d):
    (row,) = polynomial_features([[2, 3, 5]], d)  # primes tell them apart
    powers = itertools.product(range(d + 1), repeat=3)
    products = [2**a * 3**b * 5**c for a, b, c in powers if a + b + c <= d]
    assert sorted(row) == sorted(products)
    assert len(row) == math.comb(3 + d, d)


@pytest.mark.equation("centred-polynomial")
@given(st.integers(1, 3))
def test_every_term_but_the_intercept_has_mean_zero_and_variance_one(degree):
    ones, *terms = Expansion.fit(GRID, degree).transform(GRID).T
    assert set(ones) == {1}
    assert max(abs(sum(t)) for t in terms) <= 1e-14
    assert [t @ t for t in terms] == close([len(GRID)] * len(terms))


@pytest.mark.equation("centred-polynomial")
@given(units, units, st.integers(-1000, 1000))
def test_units_and_origins_do_not_change_a_penalised_fit(a, b, shift):
    fit = partial(ridge, lam=2)
    moved = [[a * (u + shift), b * v] for u, v in GRID]
    plain = PolynomialModel.fit(GRID, TARGETS, 2, fit).predict(GRID)
    other = PolynomialModel.fit(moved, TARGETS, 2, fit).predict(moved)
    # Moving by 1000 and rounding costs the data three digits.
    assert oracle.digits(other, plain) > 12


@pytest.mark.equation("centred-polynomial", "raw-coefficients")
@given(st.integers(0, 3))
def test_centring_leaves_the_least_squares_polynomial_as_it_was(degree):
    theta = oracle.least_squares(polynomial_features(GRID, degree), TARGETS)
    model = PolynomialModel.fit(GRID, TARGETS, degree)
    assert oracle.digits(model.theta, theta) > 13


@pytest.mark.equation("dummy-coding")
@given(st.permutations("aabbbcc"))
def test_a_dummy_variables_weight(levels):
    """A dummy variable's weight is its level's mean less the baseline's."""
    rows, y = [[level] for level in levels], TARGETS[:7]
    X = add_intercept(DummyCoder.fit(rows).transform(rows))
    a, b, c = (
        statistics.fmean(y_i for y_i, x in zip(y, levels) if x == level)
        for level in "abc"
    )
    assert list(least_squares(X, y)) == pytest.approx([a, b - a, c - a])


@pytest.mark.equation("dummy-coding")
@given(st.lists(st.sampled_from("abc"), min_size=1))
def test_new_rows_are_coded_by_the_levels_of_the_training_rows(levels):
    coder = DummyCoder.fit([["c", 5], ["a", 6], ["b", 7]])
    coded = coder.transform([level, 9] for level in levels)
    assert coded.tolist() == [[x == "b", x == "c", 9] for x in levels]


@pytest.mark.equation("dummy-coding", "centred-polynomial")
def test_at_degree_two_each_level_has_its_own_line_and_no_dummy_is_squared():
    rows = [[x, level] for x in (1, 2, 4, 7) for level in "abc"]
    coded = DummyCoder.fit(rows).transform(rows)
    model = PolynomialModel.fit(coded, TARGETS[:12], 2)
    X = [[1, x, b, c, x * x, x * b, x * c] for x, b, c in coded]
    theta = oracle.least_squares(X, TARGETS[:12])
    assert oracle.digits(model.theta, theta) > 13
