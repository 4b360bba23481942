"""The Laplace distribution."""

import math
from dataclasses import dataclass

from reference.linalg import Number
from reference.numerics import SplitMix64, Tails, ln
from reference.numerics.logspace import LN_2, as_real
from reference.probability.base import Continuous
from reference.probability.checks import a_location, a_scale, finite


@dataclass(frozen=True, kw_only=True)
class Laplace(Continuous):
    """Two exponential tails, back to back, with a corner at `location`.

    >>> Laplace(location=0, scale=1).pdf(0)
    0.5
    """

    location: Number
    scale: Number

    def __init__(self, *, location: Number = 0, scale: Number = 1) -> None:
        mu, s = a_location(location, "location"), a_scale(scale, "scale")
        vars(self).update(location=mu, scale=s)

    @property
    def mean(self) -> Number:
        """The location, by symmetry."""
        return self.location

    @property
    def variance(self) -> Number:
        """Twice the square of the scale."""
        return finite(2 * self.scale * self.scale)

    @property
    def mode(self) -> Number:
        """The corner."""
        return self.location

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        return 1 + LN_2 + math.log(self.scale)

    @property
    def bulk(self) -> tuple[Number, Number]:
        """The location and the scale."""
        return self.location, self.scale

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the density at x."""
        x, mu, s = as_real(x, "x"), self.location, self.scale
        # eq: laplace-density
        return -abs(x - mu) / s - math.log(s) - LN_2

    def _tails(self, x: float) -> Tails:
        z = (x - self.location) / self.scale
        tails = Tails.from_lower(-abs(z) - LN_2)
        return tails if z <= 0 else tails.mirrored()

    def _quantile(self, lower: float, upper: float) -> float:
        z = ln(2 * lower) if lower <= upper else -ln(2 * upper)
        return self.location + self.scale * z

    def _draw(self, rng: SplitMix64) -> float:
        u, half_step = rng.uniform(), 2.0**-54  # as u = 0 would give −∞
        # eq: inversion
        return self._point(lower=u + half_step, upper=1 - u - half_step)
