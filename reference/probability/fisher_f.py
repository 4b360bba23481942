"""Fisher's F distribution."""

import math
from dataclasses import dataclass

from reference.linalg import Number
from reference.numerics import SplitMix64, Tails, digamma, log_beta
from reference.numerics.gamma import MODEST, a_shape, log_beta_kernel
from reference.numerics.incomplete import LOG_TINY, incomplete_beta_of_odds
from reference.numerics.logspace import as_real, softplus
from reference.probability.base import Continuous
from reference.probability.beta import Beta
from reference.probability.checks import exp
from reference.probability.draws import log_mean_square
from reference.probability.gamma import log_density_at_edge


@dataclass(frozen=True)
class FisherF(Continuous):
    """The ratio of two independent estimates of one variance.

    >>> round(FisherF(2, 2).sf(3), 12)
    0.25
    """

    df1: Number
    df2: Number
    support = 0, math.inf
    bulk = 1, 1

    def __init__(self, df1: Number, df2: Number) -> None:
        vars(self).update(df1=a_shape(df1, "df1"), df2=a_shape(df2, "df2"))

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

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the density at x."""
        x, (a, b) = as_real(x, "x"), self._shapes
        if not 0 < x < math.inf:
            return -math.inf if x else log_density_at_edge(a, 0.0)
        s = math.log(x) + math.log(a / b)
        if a + b >= MODEST and -abs(s) > LOG_TINY:
            u, v = math.exp(-softplus(-s)), math.exp(-softplus(s))
            return log_beta_kernel((a, b), (u, v)) - math.log(x)
        # eq: f-distribution
        log_u, log_v = -softplus(-s), -softplus(s)
        return a * log_u + b * log_v - log_beta(a, b) - math.log(x)

    @property
    def _shapes(self) -> tuple[float, float]:
        return float(self.df1) / 2, float(self.df2) / 2

    def _tails(self, x: float) -> Tails:
        a, b = self._shapes
        # eq: f-distribution
        s = math.log(x) + math.log(a / b)
        return incomplete_beta_of_odds(a, b, s)

    def _draw(self, rng: SplitMix64) -> float:
        # eq: ratio-draws
        above = log_mean_square(self.df1, rng)
        return exp(above - log_mean_square(self.df2, rng))
