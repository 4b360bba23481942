"""The tails and the quantiles of the standard normal distribution."""

import math
from statistics import NormalDist

from reference.numerics.incomplete import Tails, incomplete_gamma
from reference.numerics.logspace import LN_2, as_probability, as_real

Phi_inv = NormalDist().inv_cdf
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
    Phi = math.erfc(-z / math.sqrt(2)) / 2

    return Tails.from_lower(math.log(Phi))


def normal_quantile(p: float) -> float:
    """Return the z with Φ(z) = p. It is −∞ at 0 and ∞ at 1.

    >>> round(normal_quantile(0.975), 9)
    1.959963985
    """
    p = as_probability(p, "p")
    if p > 0.5:
        return -normal_quantile(1 - p)
    # eq: normal-quantile
    return Phi_inv(p) if float(p) else -math.inf
