"""Student's t distribution."""

import math
from dataclasses import dataclass
from functools import cached_property

from reference.errors import DomainError
from reference.linalg import Number
from reference.numerics import SplitMix64, Tails, log_beta
from reference.numerics.gamma import a_shape, digamma_gap
from reference.numerics.incomplete import incomplete_beta_of_odds
from reference.numerics.logspace import LN_2, as_real, log_ratio, softplus
from reference.probability.base import Continuous
from reference.probability.checks import (
    a_location,
    a_scale,
    exp,
    finite,
)
from reference.probability.draws import log_mean_square, standard_normal


@dataclass(frozen=True)
class StudentT(Continuous):
    """A bell with heavy tails, which thin as the degrees of freedom grow.

    >>> round(StudentT(10).quantile(0.975), 6)
    2.228139
    """

    df: Number
    location: Number
    scale: Number

    def __init__(
        self, df: Number, *, location: Number = 0, scale: Number = 1
    ) -> None:
        mu, sigma = a_location(location, "location"), a_scale(scale, "scale")
        vars(self).update(df=a_shape(df, "df"), location=mu, scale=sigma)

    @property
    def mean(self) -> Number:
        """The location. Refused unless df > 1, as no mean exists."""
        if self.df <= 1:
            raise DomainError(f"{self} has no mean, as df ≤ 1; use its mode")
        return self.location

    @property
    def variance(self) -> Number:
        """The variance, which is infinite unless df > 2."""
        if self.df <= 2:
            return math.inf
        return finite(self.scale * self.df / (self.df - 2) * self.scale)

    @property
    def mode(self) -> Number:
        """The location."""
        return self.location

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        a = float(self.df) / 2
        rise = math.log1p(0.5 / a) + digamma_gap(a) - digamma_gap(a + 0.5)
        return self._log_normaliser + (a + 0.5) * rise

    @property
    def bulk(self) -> tuple[Number, Number]:
        """The location and the scale."""
        return self.location, self.scale

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the density at x."""
        nu, s = self.df, self._log_odds(as_real(x, "x"))
        # eq: t-density
        return -(nu + 1) / 2 * softplus(-s) - self._log_normaliser

    @cached_property
    def _log_normaliser(self) -> float:
        nu, sigma = self.df, self.scale
        # eq: t-density
        return math.log(sigma) + math.log(nu) / 2 + log_beta(nu / 2, 1 / 2)

    def _log_odds(self, x: float) -> float:
        """Return ln(ν/t²), though t² may overflow."""
        nu, mu, sigma = self.df, self.location, self.scale
        # eq: t-tails
        return math.log(nu) - 2 * log_ratio(abs(x - mu), sigma)

    def _tails(self, x: float) -> Tails:
        nu, s = self.df, self._log_odds(x)
        # eq: t-tails
        log_F = incomplete_beta_of_odds(nu / 2, 1 / 2, s).log_lower - LN_2

        tails = Tails.from_lower(log_F)
        return tails if x <= self.location else tails.mirrored()

    def _quantile(self, lower: float, upper: float) -> float:
        if lower == upper:
            return float(self.location)
        return super()._quantile(lower, upper)

    def _draw(self, rng: SplitMix64) -> float:
        # eq: ratio-draws
        z = standard_normal(rng)
        t = z * exp(-log_mean_square(self.df, rng) / 2)

        return finite(self.location + self.scale * t)
