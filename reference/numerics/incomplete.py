"""The regularised incomplete gamma and beta functions, with both tails."""

import math
from collections.abc import Callable
from typing import NamedTuple

from reference.errors import ConvergenceError
from reference.linalg import EPSILON
from reference.numerics.gamma import (
    a_shape,
    log_beta,
    log_beta_kernel,
    log_gamma_kernel,
    log_rising,
)
from reference.numerics.logspace import (
    as_real,
    between,
    log_complement,
    softplus,
)

MOST_TERMS = 200_000  # enough at the centre for shapes up to 1e13
SMALL_SHAPE = 0.1  # below this, nearly all the mass lies close to zero
SERIES_TERMS = 60  # enough for every digit, with a small shape
LOG_TINY = -700  # below this, exp is about to underflow


class Tails(NamedTuple):
    """The logarithms of the probabilities below and above a point."""

    log_lower: float
    log_upper: float

    @staticmethod
    def from_lower(log_lower: float) -> "Tails":
        """Return both tails, given the logarithm of the lower one."""
        log_lower = min(log_lower, 0.0)  # rounding may lift it above
        return Tails(log_lower, log_complement(log_lower))

    @property
    def lower(self) -> float:
        """The probability at or below the point."""
        return math.exp(self.log_lower)

    @property
    def upper(self) -> float:
        """The probability above the point."""
        return math.exp(self.log_upper)

    def mirrored(self) -> "Tails":
        """Return the tails with their sides exchanged."""
        return Tails(self.log_upper, self.log_lower)


ALL_ABOVE, ALL_BELOW = Tails(-math.inf, 0.0), Tails(0.0, -math.inf)


def incomplete_gamma(a: float, z: float) -> Tails:
    """Return P(a, z) as `.lower` and Q(a, z) = 1 − P(a, z) as `.upper`.

    >>> round(incomplete_gamma(1, 1000).log_upper, 9)
    -1000.0
    """
    a, z = float(a_shape(a, "a")), between(as_real(z, "z"), "z", 0, math.inf)
    if z in (0, math.inf):
        return ALL_BELOW if z else ALL_ABOVE
    if z < a + 1:
        return Tails.from_lower(_log_lower_gamma(a, z))
    # eq: incomplete-gamma
    q_0 = z - a + 1
    F = continued_fraction(q_0, lambda m: (m * (a - m), q_0 + 2 * m))
    log_Q = log_gamma_kernel(a, z) - math.log(F)

    return Tails.from_lower(log_Q).mirrored()


def incomplete_beta(a: float, b: float, x: float) -> Tails:
    """Return Iₓ(a, b) as `.lower` and 1 − Iₓ(a, b) as `.upper`.

    >>> round(2048 * incomplete_beta(8, 4, 0.5).lower, 9)
    232.0
    """
    a, b = float(a_shape(a, "a")), float(a_shape(b, "b"))
    x = float(between(x, "x", 0, 1))
    return _beta_tails(a, b, x, 1 - x)


def incomplete_beta_of_odds(a: float, b: float, s: float) -> Tails:
    """Return the same at log odds s, so that x may be very near 0 or 1."""
    if s > 0:
        return incomplete_beta_of_odds(b, a, -s).mirrored()
    if s < LOG_TINY:
        return Tails.from_lower(a * s - math.log(a) - log_beta(a, b))
    return _beta_tails(a, b, math.exp(-softplus(-s)), math.exp(-softplus(s)))


def _beta_tails(a: float, b: float, x: float, y: float) -> Tails:
    """Take y = 1 − x as well, which may hold digits that x has lost."""
    if x == 0 or y == 0:
        return ALL_BELOW if x else ALL_ABOVE
    if x * (b + 1) > y * (a + 1):
        return _beta_tails(b, a, y, x).mirrored()
    if a < SMALL_SHAPE:
        log_lower = _log_small_shape(a, x, lambda m: (m - b) * x)
        return Tails.from_lower(log_lower + log_rising(b, a))
    # eq: incomplete-beta
    F = lower_fraction(a, x, z=b * x, lam=a * y - b * x)
    return Tails.from_lower(log_beta_kernel((a, b), (x, y)) - math.log(F))


def _log_lower_gamma(a: float, z: float) -> float:
    """Take the limit of the beta's tail, as x falls to 0 with bx = z."""
    if a < SMALL_SHAPE:
        return _log_small_shape(a, z, lambda m: -z)
    F = lower_fraction(a, x=0, z=z, lam=a - z)
    return log_gamma_kernel(a, z) - math.log(F)


def lower_fraction(a: float, x: float, z: float, lam: float) -> float:
    """Return DiDonato and Morris's continued fraction for Iₓ(a, z/x)."""

    # eq: beta-fraction
    def term(m: int) -> tuple[float, float]:
        k = a + (2 * m - 1)
        w = m * (z - m * x) / k
        p = w * (a + (m - 1)) / k * (z + (a + (m - 1)) * x)
        q = m + w + (a + m) / (k + 2) * (lam + 1 + m * (2 - x))
        return p, q

    return continued_fraction(a / (a + 1) * (lam + 1), term)


def _log_small_shape(
    a: float, x: float, factor: Callable[[int], float]
) -> float:
    """Return the log of a lower tail so near 1 that its complement is at risk.

    The integrand is tᵃ⁻¹ Σ cₘ (t/x)ᵐ, with cₘ = cₘ₋₁ factor(m) / m. Integrated
    term by term, it gives three logarithms that are each as small as a.
    """
    c, total = 1.0, 0.0
    for m in range(1, SERIES_TERMS + 1):
        c *= factor(m) / m
        total += c / (a + m)
    return a * math.log(x) - log_rising(1, a) + math.log1p(a * total)


def continued_fraction(
    q_0: float, term: Callable[[int], tuple[float, float]]
) -> float:
    """Return q₀ + p₁/(q₁ + p₂/(q₂ + …)), where term(m) is (pₘ, qₘ)."""
    F, C, D = q_0, q_0, math.inf
    for m in range(1, MOST_TERMS):
        p, q = term(m)
        # eq: continued-fraction
        C, D = q + p / C, q + p / D
        F *= C / D

        if abs(C / D - 1) <= EPSILON:
            return F
    raise ConvergenceError(
        "the continued fraction needs too many terms, as happens near the "
        "centre for shapes past 1e13; use a normal distribution there"
    )
