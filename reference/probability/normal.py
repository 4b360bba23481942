"""The normal distribution."""

import math
from dataclasses import dataclass

from reference.linalg import Number
from reference.numerics import SplitMix64, Tails, normal_quantile, normal_tails
from reference.numerics.logspace import LN_SQRT_2PI, as_real
from reference.probability.base import Continuous
from reference.probability.checks import a_location, a_scale, finite
from reference.probability.draws import standard_normal


@dataclass(frozen=True, kw_only=True)
class Normal(Continuous):
    """The bell curve. Its spread is named, and is a standard deviation.

    >>> round(Normal(mean=100, sd=15).cdf(130), 5)
    0.97725
    """

    mean: Number
    sd: Number

    def __init__(self, *, mean: Number, sd: Number) -> None:
        vars(self).update(mean=a_location(mean, "mean"), sd=a_scale(sd, "sd"))

    @property
    def variance(self) -> Number:
        """The square of the standard deviation."""
        return finite(self.sd * self.sd)

    @property
    def mode(self) -> Number:
        """The highest point, which is the mean."""
        return self.mean

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        return math.log(self.sd) + LN_SQRT_2PI + 1 / 2

    @property
    def bulk(self) -> tuple[Number, Number]:
        """The mean and the standard deviation."""
        return self.mean, self.sd

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the density at x."""
        x, mu, sigma = as_real(x, "x"), self.mean, self.sd
        # eq: normal-density
        z = (x - mu) / sigma
        return -z * z / 2 - (math.log(sigma) + LN_SQRT_2PI)

    def _tails(self, x: float) -> Tails:
        return normal_tails((x - self.mean) / self.sd)

    def _quantile(self, lower: float, upper: float) -> float:
        z = normal_quantile(min(lower, upper))
        return self.mean + self.sd * (z if lower <= upper else -z)

    def _draw(self, rng: SplitMix64) -> float:
        # eq: box-muller
        return self.mean + self.sd * standard_normal(rng)
