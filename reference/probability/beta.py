"""The beta distribution."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from reference.linalg import Number, promote
from reference.numerics import (
    SplitMix64,
    Tails,
    digamma,
    incomplete_beta,
    log_beta,
)
from reference.numerics.gamma import MODEST, a_shape, deviance, log_beta_kernel
from reference.numerics.logspace import as_real
from reference.probability.base import Continuous
from reference.probability.checks import no_single_mode
from reference.probability.draws import shares
from reference.probability.gamma import Gamma, log_density_at_edge


@dataclass(frozen=True)
class Beta(Continuous):
    """A share, with density in proportion to xᵃ⁻¹ (1 − x)ᵇ⁻¹.

    >>> Beta(8, 4).mode
    0.7
    """

    a: Number
    b: Number
    support = 0, 1

    def __init__(self, a: Number, b: Number) -> None:
        vars(self).update(a=a_shape(a, "a"), b=a_shape(b, "b"))

    @property
    def mean(self) -> Number:
        """The share of a in a + b."""
        # eq: beta-moments
        return self.a / (self.a + self.b)

    @property
    def variance(self) -> Number:
        """The mean squared distance from the mean."""
        a, b = self.a, self.b
        # eq: beta-moments
        return a * b / (a + b) ** 2 / (a + b + 1)

    @property
    def mode(self) -> Number:
        """The highest point. Refused for a flat or a U-shaped density."""
        a, b = promote(self.a, self.b)
        if max(a, b) < 1 or a == b == 1:
            raise no_single_mode(self)
        if min(a, b) < 1:  # the density is infinite at one end
            return 0 * a + (a > b)
        # eq: beta-mode
        return (a - 1) / ((a - 1) + (b - 1))

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        return entropy_of_shares([self.a, self.b])

    @property
    def bulk(self) -> tuple[Number, Number]:
        """The mean and the width of the support."""
        return self.mean, 1

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the density at x."""
        x, (a, b, log_B) = as_real(x, "x"), self._floats
        if x in (0, 1):
            return log_density_at_edge(b if x else a, -log_B)
        if not 0 < x < 1:
            return -math.inf
        if (n := a + b) >= MODEST:
            fall = deviance(a, n * x) + deviance(b, n * (1 - x))
            return self._kernel_at_mean - fall - math.log(x) - math.log1p(-x)
        # eq: beta-density
        return (a - 1) * math.log(x) + (b - 1) * math.log1p(-x) - log_B

    @cached_property
    def _floats(self) -> tuple[float, float, float]:
        return float(self.a), float(self.b), log_beta(self.a, self.b)

    @cached_property
    def _kernel_at_mean(self) -> float:
        a, b, _ = self._floats
        return log_beta_kernel((a, b), (a / (a + b), b / (a + b)))

    def _tails(self, x: float) -> Tails:
        return incomplete_beta(self.a, self.b, x)

    def _draw(self, rng: SplitMix64) -> float:
        return shares((self.a, self.b), rng)[0]


def entropy_of_shares(alpha: Sequence[Number]) -> float:
    """Return the entropy of the shares of gammas with these shapes."""
    A, K = sum(alpha), len(alpha)
    # eq: dirichlet-entropy
    *H_Y, H_S = (Gamma(shape=a, rate=1).entropy for a in [*alpha, A])
    return sum(H_Y) - H_S - (K - 1) * digamma(A)
