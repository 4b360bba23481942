"""Student's t and Fisher's F: ratios with an estimated variance below."""

import math
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from reference.errors import DomainError
from reference.linalg import Number
from reference.numerics import SplitMix64, Tails, digamma, ln, log_beta
from reference.numerics.gamma import digamma_gap, log_beta_kernel
from reference.numerics.incomplete import LOG_TINY, incomplete_beta_of_odds
from reference.numerics.logspace import LN_2, as_real, softplus
from reference.probability.base import Continuous
from reference.probability.beta import Beta
from reference.probability.checks import (
    a_location,
    a_scale,
    a_shape,
    exp,
    finite,
    keep,
)
from reference.probability.draws import log_standard_gamma, standard_normal
from reference.probability.gamma import log_density_at_edge


@dataclass(frozen=True)
class StudentT(Continuous):
    """A bell with heavy tails, which thin as the degrees of freedom grow.

    >>> round(StudentT(10).quantile(0.975), 6)
    2.228139
    """

    df: Number
    _: KW_ONLY
    location: Number = 0
    scale: Number = 1

    def __post_init__(self) -> None:
        keep(self, df=a_shape, location=a_location, scale=a_scale)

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
        s = self._log_odds(as_real(x, "x"))
        # eq: t-density
        return -(self.df + 1) / 2 * softplus(s) - self._log_normaliser

    @cached_property
    def _log_normaliser(self) -> float:
        # eq: t-density
        width = math.log(self.scale) + math.log(self.df) / 2
        return width + log_beta(self.df / 2, 0.5)

    def _log_odds(self, x: float) -> float:
        """Return ln(t²/df), though t² may overflow."""
        log_t = ln(abs(x - self.location)) - math.log(self.scale)
        return 2 * log_t - math.log(self.df)

    def _tails(self, x: float) -> Tails:
        # eq: t-tails
        both = incomplete_beta_of_odds(0.5, self.df / 2, self._log_odds(x))
        tails = Tails.from_lower(both.log_upper - LN_2)
        return tails if x <= self.location else tails.mirrored()

    def _quantile(self, lower: float, upper: float) -> float:
        if lower == upper:
            return float(self.location)
        return super()._quantile(lower, upper)

    def _draw(self, rng: SplitMix64) -> float:
        # eq: ratio-draws
        z = standard_normal(rng)
        t = z * exp(-_log_mean_square(self.df, rng) / 2)
        return finite(self.location + self.scale * t)


@dataclass(frozen=True)
class FisherF(Continuous):
    """The ratio of two independent estimates of one variance.

    >>> round(FisherF(2, 2).sf(3), 12)
    0.25
    """

    df1: Number
    df2: Number

    def __post_init__(self) -> None:
        keep(self, df1=a_shape, df2=a_shape)

    @property
    def support(self) -> tuple[Number, Number]:
        """From zero to infinity."""
        return 0, math.inf

    @property
    def mean(self) -> Number:
        """The mean, which is infinite unless df2 > 2."""
        return self.df2 / (self.df2 - 2) if self.df2 > 2 else math.inf

    @property
    def variance(self) -> Number:
        """The variance, which is infinite unless df2 > 4."""
        m, n = self.df1, self.df2
        if n <= 4:
            return math.inf
        return 2 * (m + n - 2) * n * n / (m * (n - 4)) / (n - 2) ** 2

    @property
    def mode(self) -> Number:
        """The highest point, which is 0 unless df1 > 2."""
        m, n = self.df1, self.df2
        return max(m - 2, 0 * m) * n / (m * (n + 2))

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        a, b = self._shapes
        stretch = math.log(b / a) + 2 * (digamma(a + b) - digamma(b))
        return Beta(a, b).entropy + stretch

    @property
    def bulk(self) -> tuple[Number, Number]:
        """One and one: the ratio of two estimates of the same thing."""
        return 1, 1

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the density at x."""
        x, (a, b) = as_real(x, "x"), self._shapes
        if not 0 < x < math.inf:
            return -math.inf if x else log_density_at_edge(a, 0.0)
        s = math.log(x) + math.log(a / b)
        log_u, log_v = -softplus(-s), -softplus(s)
        if -abs(s) < LOG_TINY:
            return a * log_u + b * log_v - log_beta(a, b) - math.log(x)
        # eq: f-distribution
        shares = math.exp(log_u), math.exp(log_v)
        return log_beta_kernel((a, b), shares) - math.log(x)

    @property
    def _shapes(self) -> tuple[float, float]:
        return float(self.df1) / 2, float(self.df2) / 2

    def _tails(self, x: float) -> Tails:
        # eq: f-distribution
        a, b = self._shapes
        return incomplete_beta_of_odds(a, b, math.log(x) + math.log(a / b))

    def _draw(self, rng: SplitMix64) -> float:
        # eq: ratio-draws
        above = _log_mean_square(self.df1, rng)
        return exp(above - _log_mean_square(self.df2, rng))


def _log_mean_square(df: Number, rng: SplitMix64) -> float:
    """Draw the logarithm of the mean of df squared standard normals."""
    # eq: ratio-draws
    return log_standard_gamma(float(df) / 2, rng) - math.log(df / 2)
