"""The uniform distribution."""

import math
from dataclasses import dataclass

from reference.linalg import Number
from reference.numerics import SplitMix64, Tails, ln
from reference.numerics.functions import as_range
from reference.numerics.logspace import as_real
from reference.probability.base import Continuous
from reference.probability.checks import a_location, finite, no_single_mode


@dataclass(frozen=True)
class Uniform(Continuous):
    """Equal density from `low` to `high`, both included.

    >>> Uniform(2, 6).quantile(0.25)
    3.0
    """

    low: Number
    high: Number

    def __init__(self, low: Number = 0, high: Number = 1) -> None:
        low, high = a_location(low, "low"), a_location(high, "high")
        as_range(low, high)
        vars(self).update(low=low, high=high)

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
        return finite(self._width * self._width / 12)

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
