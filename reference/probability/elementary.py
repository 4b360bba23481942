"""The uniform and Laplace distributions, whose cdfs invert by hand."""

import math
from dataclasses import dataclass

from reference.linalg import Number
from reference.numerics import SplitMix64, Tails, ln
from reference.numerics.functions import as_range
from reference.numerics.logspace import LN_2, as_real
from reference.probability.base import Continuous
from reference.probability.checks import (
    a_location,
    a_scale,
    finite,
    keep,
    no_single_mode,
)


@dataclass(frozen=True)
class Uniform(Continuous):
    """Equal density from `low` to `high`, both included.

    >>> Uniform(2, 6).quantile(0.25)
    3.0
    """

    low: Number = 0
    high: Number = 1

    def __post_init__(self) -> None:
        keep(self, low=a_location, high=a_location)
        as_range(self.low, self.high)
        finite(self._width)

    @property
    def support(self) -> tuple[Number, Number]:
        """The two ends."""
        return self.low, self.high

    @property
    def mean(self) -> Number:
        """The midpoint."""
        return self.low + self._width / 2

    @property
    def variance(self) -> Number:
        """A twelfth of the squared width."""
        return finite(self._width / 12 * self._width)

    @property
    def mode(self) -> Number:
        """Refused, since every point is as high as every other."""
        raise no_single_mode(self)

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        return math.log(self._width)

    @property
    def bulk(self) -> tuple[Number, Number]:
        """The lower end and the width."""
        return self.low, self._width

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the density at x."""
        inside = float(self.low) <= as_real(x, "x") <= float(self.high)
        return -self.entropy if inside else -math.inf

    @property
    def _width(self) -> Number:
        return self.high - self.low

    def _tails(self, x: float) -> Tails:
        below, above = x - self.low, self.high - x
        tails = Tails.from_lower(ln(min(below, above) / self._width))
        return tails if below <= above else tails.mirrored()

    def _quantile(self, lower: float, upper: float) -> float:
        if lower <= upper:
            return self.low + lower * self._width
        return self.high - upper * self._width

    def _draw(self, rng: SplitMix64) -> float:
        return self.quantile(rng.uniform())


@dataclass(frozen=True, kw_only=True)
class Laplace(Continuous):
    """Two exponential tails, back to back, with a corner at `location`.

    >>> Laplace(location=0, scale=1).pdf(0)
    0.5
    """

    location: Number = 0
    scale: Number = 1

    def __post_init__(self) -> None:
        keep(self, location=a_location, scale=a_scale)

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
        # eq: laplace-density
        z = (as_real(x, "x") - self.location) / self.scale
        return -abs(z) - LN_2 - math.log(self.scale)

    def _tails(self, x: float) -> Tails:
        z = (x - self.location) / self.scale
        tails = Tails.from_lower(-abs(z) - LN_2)
        return tails if z <= 0 else tails.mirrored()

    def _quantile(self, lower: float, upper: float) -> float:
        z = ln(2 * lower) if lower <= upper else -ln(2 * upper)
        return self.location + self.scale * z

    def _draw(self, rng: SplitMix64) -> float:
        # eq: inversion
        u, half_step = rng.uniform(), 2.0**-54
        return self._point(u + half_step, 1 - u - half_step)
