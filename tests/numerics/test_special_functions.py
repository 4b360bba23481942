import math
from decimal import Decimal
from fractions import Fraction
from math import comb, exp, factorial, inf, log, pi
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import ConvergenceError, MathError
from reference.numerics import (
    Tails,
    digamma,
    incomplete_beta,
    incomplete_gamma,
    ln,
    log_beta,
    log_sum_exp,
    normal_quantile,
    normal_tails,
    softmax,
    trigamma,
)
from reference.numerics.gamma import (
    deviance,
    digamma_gap,
    log_beta_kernel,
    log_gamma_kernel,
    log_rising,
    stirling_error,
)
from reference.numerics.incomplete import (
    continued_fraction,
    incomplete_beta_of_odds,
)
from reference.numerics.logspace import log_complement
from tests.closeness import close, counted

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


@pytest.mark.equation("log-sum-exp", "log-complement")
def test_nothing_is_lost_beside_one():
    assert log_sum_exp([0, -100]) == close(exp(-100))
    assert log_sum_exp([-inf, -inf]) == log_complement(0) == -inf
    assert log_complement(-100) == close(-exp(-100))
    assert log_complement(-1e-30) == close(log(1e-30))
    assert log_complement(log(0.25)) == close(log(0.75))


@pytest.mark.equation("stirling-error")
@pytest.mark.parametrize("n", WHOLE)
def test_stirling_with_its_error_gives_the_factorial(n):
    stirling = (n - Decimal("0.5")) * exact_log(n) - n + (2 * PI).ln() / 2
    exact = float(exact_log(factorial(n - 1)) - stirling)
    # Below 10, terms as large as 20 cancel.
    assert stirling_error(n) == close(exact, 1e-12 if n < 10 else 1e-15)


@pytest.mark.equation("deviance")
@pytest.mark.parametrize(
    ("a", "z"), [(3, 4), (3, 2), (3, 30), (30, 3), (10**9, 10**9 + 10**5)]
)
def test_the_deviance_errs_by_roundings_of_the_difference_alone(a, z):
    exact = float(a * exact_log(Fraction(a, z)) + z - a)
    assert deviance(a, z) == pytest.approx(exact, abs=2e-15 * abs(z - a))


@pytest.mark.equation("gamma-kernel", "beta-kernel")
@pytest.mark.parametrize(("a", "b"), [(2, 3), (70, 40), (700, 800)])
def test_the_kernels_equal_their_formulas_in_fractions(a, b):
    gamma = exact_log(Fraction(b**a, factorial(a - 1))) - b
    assert log_gamma_kernel(a, b) == close(float(gamma))
    beta = Fraction(3**a * 5**b, 8 ** (a + b)) / beta_function(a, b)
    assert log_beta_kernel((a, b), (3 / 8, 5 / 8)) == close(
        float(exact_log(beta))
    )


@pytest.mark.equation("log-rising", "log-beta")
@pytest.mark.parametrize("a", [*WHOLE, 10**15])
@pytest.mark.parametrize("b", [3, 12])
def test_the_beta_function_of_whole_numbers_is_a_fraction(a, b):
    exact = float(exact_log(beta_function(b, a)))
    assert log_beta(a, b) == log_beta(b, a) == close(exact, 1e-14)


@pytest.mark.equation("log-rising", "digamma", "trigamma")
@pytest.mark.parametrize("n", WHOLE)
def test_digamma_and_trigamma_of_whole_numbers_are_harmonic_sums(n):
    psi = math.fsum([-EULER, *(1 / k for k in range(1, n))])
    slope = PI**2 / 6 - sum(1 / Decimal(k * k) for k in range(1, n))
    assert digamma(n) == close(psi, 1e-14)
    assert log_rising(n, 1e-30) == close(1e-30 * psi, 1e-14)
    assert trigamma(n) == close(float(slope), 2e-15)


@pytest.mark.equation("digamma", "trigamma")
def test_digamma_at_a_half_and_far_out():
    assert digamma(0.5) == close(-EULER - 2 * log(2))
    assert trigamma(0.5) == close(pi**2 / 2)
    assert digamma_gap(1e30) == close(0.5e-30)


@pytest.mark.equation("continued-fraction")
def test_continued_fractions_known_by_hand():
    assert continued_fraction(1, lambda m: (1, 2)) == close(2**0.5, 1e-15)
    lambert = continued_fraction(1, lambda m: (1, 2 * m + 1))
    assert lambert == close(1 / math.tanh(1), 1e-15)


@pytest.mark.equation("continued-fraction")
def test_a_fraction_ends_with_the_first_change_of_one_rounding():
    term = counted(lambda m: (2**-52, 1))
    assert continued_fraction(1, term) == 1 + 2**-52
    assert term.calls == [1]


@pytest.mark.equation("incomplete-beta")
@given(st.integers(1, 80), st.integers(1, 80), st.integers(1, 63))
def test_the_incomplete_beta_is_a_binomial_sum(a, b, k):
    n = a + b - 1
    terms = [comb(n, j) * k**j * (64 - k) ** (n - j) for j in range(n + 1)]
    tails = incomplete_beta(a, b, k / 64)
    # A logarithm of up to 650 carries a few roundings into its exponential.
    assert tails.lower == close(sum(terms[a:]) / 64**n, 1e-12)
    assert tails.upper == close(sum(terms[:a]) / 64**n, 1e-12)


@pytest.mark.equation("incomplete-gamma", "incomplete-beta")
@given(st.integers(1, 60), st.integers(1, 90))
def test_the_incomplete_gamma_is_a_poisson_sum(a, z):
    terms = [z**j / factorial(j) * exp(-z) for j in range(250)]
    tails = incomplete_gamma(a, z)
    assert tails.lower == close(math.fsum(terms[a:]), 1e-12)
    assert tails.upper == close(math.fsum(terms[:a]), 1e-12)


@pytest.mark.equation("incomplete-beta", "incomplete-gamma")
def test_counts_in_the_millions_keep_their_digits():
    n = 10**7  # a rounding of x moves a tail by √n roundings
    assert incomplete_beta(n, n, 0.5).lower == close(0.5, 1e-12)
    # Ramanujan's expansion of half the series of eⁿ, with Stirling's n!.
    excess = (
        (1 / 3 + 4 / (135 * n)) / math.sqrt(2 * pi * n) / (1 + 1 / (12 * n))
    )
    assert incomplete_gamma(n, n).lower == close(0.5 + excess, 1e-12)


@pytest.mark.equation("small-shape-series")
@pytest.mark.parametrize("a", [1e-30, 1e-4, 0.09])
@pytest.mark.parametrize("x", [1e-9, 0.25])
def test_a_tiny_shape_keeps_the_digits_of_its_small_upper_tail(a, x):
    log_lower = a * log(x) + math.log1p(a * (1 - x))  # Iₓ(a, 2), by hand
    assert incomplete_beta(a, 2, x).upper == close(-math.expm1(log_lower))


@pytest.mark.equation("small-shape-series")
def test_a_vanishing_shape_gives_the_exponential_integral():
    assert incomplete_gamma(1e-30, 0.5).upper == close(0.5597735947761608e-30)
    upper = incomplete_beta(1e-30, 0.5, 0.36).upper  # ln((1 + √y)/(1 − √y))
    assert upper == close(1e-30 * log(9))


@pytest.mark.parametrize("s", [-2000, -30, 0.5, 30])
def test_log_odds_reach_beyond_the_floats(s):
    log_x = s - math.log1p(exp(s)) if s < 0 else -math.log1p(exp(-s))
    assert incomplete_beta_of_odds(3, 1, s).log_lower == close(3 * log_x)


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


def test_the_ends_are_exact():
    assert (normal_quantile(0), normal_quantile(1)) == (-inf, inf)
    assert incomplete_beta(2, 3, 0) == incomplete_gamma(2, 0) == (-inf, 0)
    assert incomplete_beta(2, 3, 1) == incomplete_gamma(2, inf) == (0, -inf)
    assert incomplete_beta(0.01, 0.01, 0) == (-inf, 0)
    assert incomplete_beta(0.01, 0.01, 1) == (0, -inf)


def test_a_point_that_is_all_but_an_end_keeps_its_tail():
    assert incomplete_beta(3, 1, 1e-30).lower == close(1e-90)
    assert incomplete_gamma(0.5, 1e-12).lower == close(math.erf(1e-6))
    arcsine = 2 / pi * math.asin(2**-20)
    assert incomplete_beta(0.5, 0.5, 1 - 2**-40).upper == close(arcsine)


def test_a_probability_that_rounding_lifts_above_one_is_one():
    assert Tails.from_lower(1e-16) == (0, -inf)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: log_sum_exp([0, math.nan]), "a logarithm is nan"),
        (lambda: log_sum_exp([]), "values is empty"),
        (lambda: softmax([-inf]), "the largest log is -inf"),
        (lambda: ln(-1), "-1 has no logarithm"),
        (lambda: log_beta(0, 1), "a must be positive"),
        (lambda: log_beta(1, 0), "b must be positive"),
        (lambda: digamma(-1), "x must be positive"),
        (lambda: trigamma(1e-200), "x must lie between 1e-150 and 1e150"),
        (lambda: incomplete_gamma(0, 1), "a must be positive"),
        (lambda: incomplete_gamma(1, -1), "z must not be negative"),
        (lambda: incomplete_gamma(1, math.nan), "z is nan"),
        (lambda: incomplete_beta(0, 1, 0.5), "a must be positive"),
        (lambda: incomplete_beta(1, 0, 0.5), "b must be positive"),
        (lambda: incomplete_beta(1, 1, 1.5), "x must lie between 0 and 1"),
        (lambda: incomplete_beta(1, 1, math.nan), "x is nan"),
        (lambda: normal_tails(math.nan), "z is nan"),
        (lambda: normal_quantile(2), "p must lie between 0 and 1, not 2"),
        (lambda: normal_quantile(math.nan), "p is nan"),
    ],
)
def test_a_value_outside_the_domain_is_refused(call, words):
    with pytest.raises(MathError, match=words):
        call()


def test_the_least_and_the_greatest_shape_are_taken():
    assert digamma(Fraction(1, 10**150)) == close(-1e150)
    assert digamma(10**150) == close(150 * log(10))


def test_an_infinity_may_be_any_kind_of_float():
    class Float(float):
        """As NumPy's floats are."""

    assert log_sum_exp([Float("-inf"), 3]) == 3


def test_a_fraction_that_does_not_settle_is_refused(monkeypatch):
    monkeypatch.setattr("reference.numerics.incomplete.MOST_TERMS", 50)
    with pytest.raises(ConvergenceError, match="normal distribution"):
        incomplete_beta(1e20, 1e20, 0.5)
