"""The tails and the quantiles of the standard normal distribution."""

import math
from collections.abc import Callable

from reference.errors import DomainError
from reference.linalg import Number, as_number
from reference.numerics.incomplete import Tails, incomplete_gamma
from reference.numerics.logspace import LN_2, LN_SQRT_2PI, as_real

SQRT_2 = math.sqrt(2)
FAR = 37  # standard deviations; a little further out, erfc underflows


def as_probability(value: object, name: str) -> Number:
    """Return the number if it lies between 0 and 1."""
    p = as_number(value, name)
    if not 0 <= p <= 1:
        raise DomainError(f"{name} must lie between 0 and 1, not {p}")
    return p


def normal_tails(z: float) -> Tails:
    """Return Φ(z) as `.lower` and 1 − Φ(z) as `.upper`.

    >>> normal_tails(0).lower
    0.5
    """
    z = as_real(z, "z")
    if z > 0:
        return normal_tails(-z).mirrored()
    # eq: normal-tail
    if z > -FAR:
        return Tails.from_lower(math.log(math.erfc(-z / SQRT_2) / 2))
    return Tails.from_lower(incomplete_gamma(0.5, z * z / 2).log_upper - LN_2)


def normal_quantile(p: float) -> float:
    """Return the z with Φ(z) = p. It is −∞ at 0 and ∞ at 1.

    >>> round(normal_quantile(0.975), 9)
    1.959963985
    """
    p = as_probability(p, "p")
    if p > 0.5:
        return -normal_quantile(1 - p)
    if p > 0.25:
        return _central_quantile(p)
    return _tail_quantile(math.log(p)) if float(p) else -math.inf


def _tail_quantile(log_p: float) -> float:
    # eq: normal-quantile
    def step(z: float) -> float:
        log_cdf = normal_tails(z).log_lower
        return (log_p - log_cdf) * math.exp(log_cdf + z * z / 2 + LN_SQRT_2PI)

    return _newton(step, start=-math.sqrt(-2 * log_p))


def _central_quantile(p: float) -> float:
    # eq: normal-quantile
    def step(z: float) -> float:
        miss = (p - 0.5) - math.erf(z / SQRT_2) / 2
        return miss * math.exp(z * z / 2 + LN_SQRT_2PI)

    return _newton(step, start=0.0)


def _newton(step: Callable[[float], float], start: float) -> float:
    """Stop after a step below 1e-9 of z: the next would be its square."""
    z, change = start, math.inf
    while abs(change) > 1e-9 * abs(z):
        change = step(z)
        z += change
    return z
