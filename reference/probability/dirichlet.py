"""The Dirichlet distribution."""

import math
from dataclasses import dataclass

from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    Vector,
    VectorLike,
    floats,
    outer,
    precise,
    promote,
)
from reference.linalg.scalars import allow_for
from reference.numerics import SplitMix64
from reference.numerics.gamma import log_beta_kernel
from reference.probability.base import Distribution
from reference.probability.beta import Beta, entropy_of_shares
from reference.probability.checks import (
    no_single_mode,
    of_length,
    shapes,
    sums_to_one,
)
from reference.probability.draws import shares
from reference.probability.gamma import log_density_at_edge


@dataclass(frozen=True)
class Dirichlet(Distribution[Vector]):
    """Shares that sum to 1, with density in proportion to Π xᵢ^(αᵢ − 1).

    >>> Dirichlet([1, 1, 2]).mean
    Vector([0.25, 0.25, 0.5])
    """

    alpha: Vector

    def __init__(self, alpha: VectorLike) -> None:
        vars(self).update(alpha=shapes(alpha, "alpha"))

    @property
    def mean(self) -> Vector:
        """Each αᵢ as a share of their sum."""
        # eq: dirichlet-moments
        return self.alpha / sum(self.alpha)

    @property
    @precise
    def variance(self) -> Vector:
        """The variance of each share, which is that of its marginal."""
        (alpha,) = promote(self.alpha)
        A = sum(alpha)
        allow_for(cancellation=A / min(alpha))
        return Vector(a * (A - a) / (A * A * (A + 1)) for a in alpha)

    @property
    def covariance(self) -> Matrix:
        """The covariance of each pair of shares."""
        mu, A = self.mean, sum(self.alpha)
        # eq: dirichlet-moments
        C = outer(mu, mu) / -(A + 1)

        rows = C.tolist()
        for i, v in enumerate(self.variance):
            rows[i][i] = v
        return Matrix(rows)

    @property
    def mode(self) -> Vector:
        """The highest point, if there is only one."""
        (alpha,) = promote(self.alpha)
        if len(alpha) == 2:
            return Vector(self.marginal(i).mode for i in (0, 1))
        if min(alpha) < 1 or max(alpha) == 1:
            raise no_single_mode(self)
        # eq: dirichlet-mode
        excess = Vector(a - 1 for a in alpha)
        return excess / sum(excess)

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        return entropy_of_shares(self.alpha)

    def marginal(self, i: int) -> Beta:
        """Return the distribution of share i, counted from 0."""
        if i not in range(K := len(self.alpha)):
            raise DomainError(f"i must be from 0 to {K - 1}")
        others = [a for j, a in enumerate(self.alpha) if j != i]
        return Beta(self.alpha[int(i)], sum(others))

    def log_pdf(self, x: VectorLike) -> float:
        """Return the log density of the shares, all but the last free."""
        x = of_length(x, len(self.alpha), "x")
        if min(x) < 0 or not sums_to_one(x):
            return -math.inf
        alpha, x = floats(self.alpha, x)
        edges = [log_density_at_edge(a, 0) for a, t in zip(alpha, x) if t == 0]
        if math.isnan(limit := sum(edges)):
            raise DomainError(f"the density of {self} has no limit at {x}")
        x = [x_i or 1e-50 for x_i in x]  # a share of shape 1 has no effect
        # eq: dirichlet-density
        log_p = log_beta_kernel(alpha, x) - sum(map(math.log, x))

        return limit or log_p

    def _draw(self, rng: SplitMix64) -> Vector:
        return Vector.computed(shares(self.alpha, rng))
