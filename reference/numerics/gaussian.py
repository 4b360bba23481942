"""The tails and the quantiles of the standard normal distribution."""

import math

from reference.numerics.incomplete import Tails, incomplete_gamma
from reference.numerics.logspace import (
    LN_2,
    LN_SQRT_2PI,
    as_probability,
    as_real,
    ln,
)

SQRT_2 = math.sqrt(2)
FAR = 37  # standard deviations; a little further out, erfc underflows


def normal_tails(z: float) -> Tails:
    """Return Φ(z) as `.lower` and 1 − Φ(z) as `.upper`.

    >>> normal_tails(0).lower
    0.5
    """
    z = as_real(z, "z")
    if z > 0:
        return normal_tails(-z).mirrored()
    if z < -FAR:
        log_Q = incomplete_gamma(0.5, z * z / 2).log_upper
        return Tails.from_lower(log_Q - LN_2)
    # eq: normal-tail
    Phi = math.erfc(-z / SQRT_2) / 2

    return Tails.from_lower(math.log(Phi))


def normal_quantile(p: float) -> float:
    """Return the z with Φ(z) = p. It is −∞ at 0 and ∞ at 1.

    >>> round(normal_quantile(0.975), 9)
    1.959963985
    """
    p = as_probability(p, "p")
    if p > 0.5:
        return -normal_quantile(1 - p)
    if float(p) == 0:
        return -math.inf
    z = 0.0 if p > 1 / 4 else -math.sqrt(-2 * ln(p))
    step = math.inf
    while abs(step) > 1e-9 * abs(z):  # the next step would be its square
        step = newton_step(p, z)
        z += step
    return z


def newton_step(p: float, z: float) -> float:
    """Return the step from z towards the root of Φ(z) = p, for p ≤ ½."""
    log_phi = -z * z / 2 - LN_SQRT_2PI
    # eq: normal-quantile
    if p > 1 / 4:
        return (p - 1 / 2 - math.erf(z / SQRT_2) / 2) / math.exp(log_phi)
    log_Phi = normal_tails(z).log_lower
    return (ln(p) - log_Phi) * math.exp(log_Phi - log_phi)
