"""The Dirichlet-multinomial distribution."""

import math
from dataclasses import dataclass

from reference.linalg import Matrix, Number, Vector, VectorLike, floats
from reference.numerics import SplitMix64
from reference.probability.base import Distribution
from reference.probability.beta_binomial import (
    BetaBinomial,
    compound_log_mass,
    compound_mass,
)
from reference.probability.checks import a_count, of_length, shapes
from reference.probability.dirichlet import Dirichlet


@dataclass(frozen=True)
class DirichletMultinomial(Distribution[Vector]):
    """The counts of n trials that share chances drawn from Dirichlet(α).

    >>> DirichletMultinomial(8, [1, 1, 2]).mean
    Vector([2.0, 2.0, 4.0])
    """

    n: int
    alpha: Vector

    def __init__(self, n: int, alpha: VectorLike) -> None:
        vars(self).update(n=a_count(n, "n"), alpha=shapes(alpha, "alpha"))

    @property
    def mean(self) -> Vector:
        """The number of trials times the mean chances."""
        return self.n * Dirichlet(self.alpha).mean

    @property
    def variance(self) -> Vector:
        """The variance of each count."""
        return self._spread * Dirichlet(self.alpha).variance

    @property
    def covariance(self) -> Matrix:
        """The covariance of each pair of counts."""
        return self._spread * Dirichlet(self.alpha).covariance

    def log_pdf(self, x: VectorLike) -> float:
        """Return the logarithm of the probability of these counts."""
        k = self._counts(x)
        return compound_log_mass(k, *floats(self.alpha)) if k else -math.inf

    def pdf(self, x: VectorLike) -> Number:
        """Return the probability of these counts, exact in fractions."""
        k = self._counts(x)
        return compound_mass(k, self.alpha) if k else 0 * sum(self.alpha)

    @property
    def _spread(self) -> Number:
        return self.n * (self.n + sum(self.alpha))

    def _counts(self, x: VectorLike) -> list[int]:
        """Return the counts, or none if they cannot come from n trials."""
        x = of_length(x, len(self.alpha), "x")
        possible = sum(x) == self.n and all(0 <= k == int(k) for k in x)
        return list(map(int, x)) if possible else []

    def _draw(self, rng: SplitMix64) -> Vector:
        counts, left = [], self.n
        for i, a in enumerate(self.alpha[:-1], start=1):
            later = sum(self.alpha[i:])
            counts.append(BetaBinomial(left, a, later).sample(rng))
            left -= counts[-1]
        return Vector([*counts, left])
