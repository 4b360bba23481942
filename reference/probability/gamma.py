"""The gamma distribution."""

import math
from dataclasses import dataclass

from reference.linalg import Number
from reference.numerics import SplitMix64, Tails, digamma, incomplete_gamma
from reference.numerics.gamma import (
    MODEST,
    a_shape,
    digamma_gap,
    log_gamma_kernel,
    log_rising,
    stirling_error,
)
from reference.numerics.logspace import TINY, as_real
from reference.probability.base import Continuous
from reference.probability.checks import a_scale, exp, finite
from reference.probability.draws import log_standard_gamma


@dataclass(frozen=True, kw_only=True)
class Gamma(Continuous):
    """A positive number, with density in proportion to xᵃ⁻¹ exp(−rate·x).

    >>> Gamma(shape=3, rate=2).mean
    1.5
    """

    shape: Number
    rate: Number
    support = 0, math.inf

    def __init__(self, *, shape: Number, rate: Number) -> None:
        a, r = a_shape(shape, "shape"), a_scale(rate, "rate")
        vars(self).update(shape=a, rate=r)

    @property
    def mean(self) -> Number:
        """The shape over the rate."""
        # eq: gamma-moments
        return finite(self.shape / self.rate)

    @property
    def variance(self) -> Number:
        """The mean over the rate."""
        # eq: gamma-moments
        return finite(self.mean / self.rate)

    @property
    def mode(self) -> Number:
        """The highest point, which is 0 for a shape of 1 or less."""
        return finite(max(self.shape - 1, 0 * self.shape) / self.rate)

    @property
    def mean_log(self) -> float:
        """The mean of ln X."""
        # eq: gamma-moments
        return digamma(self.shape) - math.log(self.rate)

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        a, r = float(self.shape), self.rate
        # eq: gamma-entropy
        small = stirling_error(a) + (a - 1) * digamma_gap(a)
        return math.log(math.tau * a) / 2 - math.log(r) + small

    @property
    def bulk(self) -> tuple[Number, Number]:
        """The mean and the standard deviation."""
        return self.mean, math.sqrt(self.shape) / self.rate

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the density at x."""
        x, a, r = as_real(x, "x"), float(self.shape), float(self.rate)
        if not 0 < x < math.inf:
            return -math.inf if x else log_density_at_edge(a, math.log(r))
        if a >= MODEST and r * x >= TINY:
            return log_gamma_kernel(a, r * x) - math.log(x)
        # eq: gamma-density
        log_c = a * math.log(r) - math.lgamma(a)
        return log_c + (a - 1) * math.log(x) - r * x

    def _tails(self, x: float) -> Tails:
        a, r = float(self.shape), self.rate
        if r * x < TINY:  # the first term of the series is all of it
            log_z = math.log(r) + math.log(x)
            return Tails.from_lower(a * log_z - log_rising(1, a))
        return incomplete_gamma(a, r * x)

    def _draw(self, rng: SplitMix64) -> float:
        log_y = log_standard_gamma(float(self.shape), rng)
        return exp(log_y - math.log(self.rate))


def log_density_at_edge(a: Number, constant: float) -> float:
    """Return the limit of constant + (a − 1) ln x as x falls to zero."""
    return constant if a == 1 else math.copysign(math.inf, 1 - a)
