"""Special functions."""

import math
from decimal import Decimal
from fractions import Fraction
from math import comb, exp, factorial, inf, log, pi
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.numerics import (
    digamma,
    incomplete_beta,
    incomplete_gamma,
    log_beta,
    log_sum_exp,
    normal_quantile,
    normal_tails,
    softmax,
    trigamma,
)
from reference.probability import Dirichlet, Gamma
from tests.closeness import close

EULER = 0.5772156649015329
PI = Decimal("3.14159265358979323846264338328")
WHOLE = [1, 2, 9, 10, 11, 150]


def exact_log(x):
    """Return the logarithm of a whole number or a fraction, to 28 digits."""
    return (Decimal(x.numerator) / x.denominator).ln()


def beta_function(a, b):
    return Fraction(1, a * comb(a + b - 1, a))


@pytest.mark.equation("log-sum-exp")
@pytest.mark.parametrize("shift", [0, -1024, 1024])
def test_a_shift_passes_through_a_sum_in_log_space(shift):
    logs, weights = [shift + 1, shift, -inf, shift + 2], [exp(1), 1, 0, exp(2)]
    assert log_sum_exp(iter(logs)) == close(shift + log(sum(weights)))
    assert softmax(logs) == close([w / sum(weights) for w in weights])


@pytest.mark.equation(
    "stirling-error", "deviance", "gamma-kernel", "beta-kernel"
)
@pytest.mark.parametrize("a", [100, 177])
@pytest.mark.parametrize("b", [2, 60, 140, 600])
def test_densities_of_large_shapes_equal_their_formulas_in_fractions(a, b):
    gamma = exact_log(Fraction(b ** (a - 1), factorial(a - 1))) - b
    assert Gamma(shape=a, rate=1).log_pdf(b) == close(float(gamma))
    powers = Fraction(3, 8) ** (a - 1) * Fraction(5, 8) ** (b - 1)
    beta = powers / beta_function(a, b)
    # A logarithm of up to 650 carries a few roundings into its exponential.
    assert Dirichlet([a, b]).pdf([3 / 8, 5 / 8]) == close(beta, 1e-12)


@pytest.mark.equation("log-beta")
@pytest.mark.parametrize("a", [*WHOLE, 10**15])
@pytest.mark.parametrize("b", [3, 12])
def test_the_beta_function_of_whole_numbers_is_a_fraction(a, b):
    exact = float(exact_log(beta_function(b, a)))
    assert log_beta(a, b) == log_beta(b, a) == close(exact, 1e-14)


@pytest.mark.equation("digamma", "trigamma")
@pytest.mark.parametrize("n", WHOLE)
def test_digamma_and_trigamma_of_whole_numbers_are_harmonic_sums(n):
    psi = math.fsum([-EULER, *(1 / k for k in range(1, n))])
    slope = PI**2 / 6 - sum(1 / Decimal(k * k) for k in range(1, n))
    assert digamma(n) == close(psi, 1e-14)
    assert trigamma(n) == close(float(slope), 2e-15)


@pytest.mark.equation("continued-fraction", "incomplete-gamma")
@given(st.integers(1, 60), st.integers(1, 90))
def test_the_incomplete_gamma_is_a_Poisson_sum(a, z):
    terms = [z**j / factorial(j) * exp(-z) for j in range(250)]
    tails = incomplete_gamma(a, z)
    assert tails.lower == close(math.fsum(terms[a:]), 1e-12)
    assert tails.upper == close(math.fsum(terms[:a]), 1e-12)


@pytest.mark.equation("incomplete-beta", "beta-fraction")
@given(st.integers(1, 80), st.integers(1, 80), st.integers(1, 63))
def test_the_incomplete_beta_is_a_binomial_sum(a, b, k):
    n = a + b - 1
    terms = [comb(n, j) * k**j * (64 - k) ** (n - j) for j in range(n + 1)]
    tails = incomplete_beta(a, b, k / 64)
    # A logarithm of up to 650 carries a few roundings into its exponential.
    assert tails.lower == close(sum(terms[a:]) / 64**n, 1e-12)
    assert tails.upper == close(sum(terms[:a]) / 64**n, 1e-12)


@pytest.mark.equation("normal-tail")
def test_the_normal_tail_is_right_near_and_far():
    assert normal_tails(-10).lower == close(7.619853024160527e-24)
    assert normal_tails(1).lower == close(0.8413447460685429)
    for z in 36, 38, 40, 1e6:
        mills = 1 - z**-2 + 3 * z**-4 - 15 * z**-6 + 105 * z**-8
        exact = -z * z / 2 + log(mills / z / math.sqrt(2 * pi))
        assert normal_tails(z).log_upper == close(exact, 1e-14)


@pytest.mark.equation("normal-quantile")
@pytest.mark.parametrize(
    "p", [5e-324, 1e-300, 1e-9, 0.1, 0.25, 0.3, 0.5 - 1e-16, 0.5, 0.7, 0.999]
)
def test_the_normal_quantile_agrees_with_a_rational_approximation(p):
    assert normal_quantile(p) == close(NormalDist().inv_cdf(p), 4e-15)
