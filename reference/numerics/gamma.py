"""The gamma function's relatives, in forms that keep their digits."""

import math
from collections.abc import Sequence
from functools import lru_cache

from reference.linalg import Number
from reference.numerics.logspace import LN_SQRT_2PI, between, log_ratio

# The Bernoulli numbers Bₖ. From x = 10 on, these terms give every digit.
BERNOULLI = {
    2: 1 / 6,
    4: -1 / 30,
    6: 1 / 42,
    8: -1 / 30,
    10: 5 / 66,
    12: -691 / 2730,
    14: 7 / 6,
    16: -3617 / 510,
}
LARGE = 10
MODEST = 100  # past this shape, the terms of a log density cancel too much


def a_shape(value: object, name: str) -> Number:
    """Return a positive number, such that a product of two is a float."""
    return between(value, name, 1e-150, 1e150)


@lru_cache(maxsize=256)
def stirling_error(x: float) -> float:
    """Return δ(x), which is ln Γ(x) less Stirling's approximation to it."""
    if x < LARGE:
        return math.lgamma(x) - (x - 0.5) * math.log(x) + x - LN_SQRT_2PI
    # eq: stirling-error
    return sum(B / (k * (k - 1)) * x ** (1 - k) for k, B in BERNOULLI.items())


def deviance(a: float, z: float) -> float:
    """Return D(a, z) = a ln(a/z) + z − a, for a and z of zero or more.

    >>> deviance(3, 3), deviance(0, 2)
    (0.0, 2)
    """
    if a == 0 or z == math.inf:
        return z
    # eq: deviance
    t = (z - a) / a
    if abs(t) < 1 / 2:
        return a * (t - math.log1p(t))
    return a * log_ratio(a, z) + z - a


def log_gamma_kernel(a: float, z: float) -> float:
    """Return G(a, z) = ln(zᵃ e⁻ᶻ / Γ(a)), with no large terms that cancel."""
    # eq: gamma-kernel
    return math.log(a) / 2 - LN_SQRT_2PI - stirling_error(a) - deviance(a, z)


def log_beta_kernel(alpha: Sequence[float], x: Sequence[float]) -> float:
    """Return ln(Π xᵢ^αᵢ / B(α)), for shares xᵢ that sum to 1."""
    n = math.fsum(alpha)
    # eq: beta-kernel
    terms = [log_gamma_kernel(a, n * x_i) for a, x_i in zip(alpha, x)]
    return sum(terms) - log_gamma_kernel(n, n)


def log_rising(x: float, h: float) -> float:
    """Return ln Γ(x + h) − ln Γ(x), for x > 0 and h ≥ 0, however small.

    It is the difference of two Stirling's formulas, taken term by term.
    """
    if x < LARGE:
        return log_rising(x + 1, h) - math.log1p(h / x)
    r = math.log1p(h / x)
    change_in_delta = sum(
        B / (k * (k - 1)) * x ** (1 - k) * math.expm1((1 - k) * r)
        for k, B in BERNOULLI.items()
    )
    return (x - 0.5) * r + h * (math.log(x + h) - 1) + change_in_delta


def log_beta(a: float, b: float) -> float:
    """Return ln B(a, b), the logarithm of Γ(a) Γ(b) / Γ(a + b).

    >>> round(1 / math.exp(log_beta(8, 4)), 9)
    1320.0
    """
    a, b = sorted([float(a_shape(a, "a")), float(a_shape(b, "b"))])
    if b >= LARGE:  # the last two terms would cancel
        return math.lgamma(a) - log_rising(b, a)
    # eq: log-beta
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def digamma_gap(x: float) -> float:
    """Return ε(x) = ln x − ψ(x), which is about 1/(2x) for large x."""
    if x < LARGE:
        return digamma_gap(x + 1) + 1 / x - math.log1p(1 / x)
    # eq: digamma
    return 1 / (2 * x) + sum(B / k * x**-k for k, B in BERNOULLI.items())


def digamma(x: float) -> float:
    """Return ψ(x), the derivative of ln Γ(x), for x > 0.

    >>> round(digamma(3) - digamma(2), 12)
    0.5
    """
    x = float(a_shape(x, "x"))
    # eq: digamma
    return math.log(x) - digamma_gap(x)


def trigamma(x: float) -> float:
    """Return ψ′(x), the second derivative of ln Γ(x), for x > 0.

    >>> round(trigamma(1) / math.pi**2 * 6, 12)
    1.0
    """
    x = float(a_shape(x, "x"))
    if x < LARGE:
        return trigamma(x + 1) + x**-2
    # eq: trigamma
    series = sum(B * x**-k for k, B in BERNOULLI.items())
    return (1 + 1 / (2 * x) + series) / x
