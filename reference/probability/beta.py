"""The beta distribution of one share, and the Dirichlet of several."""

import math
from dataclasses import dataclass
from functools import cached_property

from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    Number,
    Vector,
    VectorLike,
    floats,
    outer,
    promote,
)
from reference.numerics import (
    SplitMix64,
    Tails,
    digamma,
    incomplete_beta,
    log_beta,
)
from reference.numerics.gamma import MODEST, deviance, log_beta_kernel
from reference.numerics.logspace import as_real
from reference.probability.base import Continuous, Distribution
from reference.probability.checks import (
    a_shape,
    keep,
    no_single_mode,
    of_length,
    shapes,
    sums_to_one,
)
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

    def __post_init__(self) -> None:
        keep(self, a=a_shape, b=a_shape)

    @property
    def support(self) -> tuple[Number, Number]:
        """From zero to one."""
        return 0, 1

    @property
    def mean(self) -> Number:
        """The share of a in a + b."""
        # eq: beta-moments
        return self.a / (self.a + self.b)

    @property
    def variance(self) -> Number:
        """The mean squared distance from the mean."""
        # eq: beta-moments
        n = self.a + self.b
        return self.mean * (self.b / n) / (n + 1)

    @property
    def mode(self) -> Number:
        """The highest point. Refused for a flat or a U-shaped density."""
        return _highest_shares(Vector([self.a, self.b]), self)[0]

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        return Dirichlet([self.a, self.b]).entropy

    @property
    def bulk(self) -> tuple[Number, Number]:
        """The mean and the width of the support."""
        return self.mean, 1

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the density at x."""
        x, (a, b, constant) = as_real(x, "x"), self._floats
        if x in (0, 1):
            return log_density_at_edge(b if x else a, constant)
        if not 0 < x < 1:
            return -math.inf
        # eq: beta-density
        log_x, log_y, n = math.log(x), math.log1p(-x), a + b
        if n < MODEST:
            return constant + (a - 1) * log_x + (b - 1) * log_y
        fall = deviance(a, n * x) + deviance(b, n * (1 - x))
        return self._kernel_at_mean - fall - log_x - log_y

    @cached_property
    def _floats(self) -> tuple[float, float, float]:
        return float(self.a), float(self.b), -log_beta(self.a, self.b)

    @cached_property
    def _kernel_at_mean(self) -> float:
        a, b, _ = self._floats
        return log_beta_kernel((a, b), (a / (a + b), b / (a + b)))

    def _tails(self, x: float) -> Tails:
        return incomplete_beta(self.a, self.b, x)

    def _draw(self, rng: SplitMix64) -> float:
        return shares((self.a, self.b), rng)[0]


@dataclass(frozen=True, init=False)
class Dirichlet(Distribution[Vector]):
    """Shares that sum to 1, with density in proportion to Π xᵢ^(αᵢ − 1).

    >>> Dirichlet([1, 1, 2]).mean
    Vector([0.25, 0.25, 0.5])
    """

    alpha: Vector

    def __init__(self, alpha: VectorLike) -> None:
        object.__setattr__(self, "alpha", shapes(alpha, "alpha"))

    @property
    def mean(self) -> Vector:
        """Each αᵢ as a share of their sum."""
        # eq: dirichlet-moments
        return self.alpha / sum(self.alpha)

    @property
    def variance(self) -> Vector:
        """The variance of each share."""
        return Vector(self.marginal(i).variance for i in self._indices)

    @property
    def covariance(self) -> Matrix:
        """The covariance of each pair of shares."""
        # eq: dirichlet-moments
        C = outer(self.mean, self.mean) / -(sum(self.alpha) + 1)
        return Matrix(
            [v if i == j else C.rows[i][j] for j in self._indices]
            for i, v in enumerate(self.variance)
        )

    @property
    def mode(self) -> Vector:
        """The highest point, if there is only one."""
        return _highest_shares(self.alpha, self)

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        # eq: dirichlet-entropy
        total = Gamma(shape=sum(self.alpha), rate=1)
        parts = sum(Gamma(shape=a, rate=1).entropy for a in self.alpha)
        stretch = (len(self.alpha) - 1) * digamma(total.shape)
        return parts - total.entropy - stretch

    def marginal(self, i: int) -> Beta:
        """Return the distribution of share i, counted from 0."""
        if i not in self._indices:
            raise DomainError(f"i must be from 0 to {self._indices[-1]}")
        others = [a for j, a in enumerate(self.alpha) if j != i]
        return Beta(self.alpha[int(i)], sum(others))

    def log_pdf(self, x: VectorLike) -> float:
        """Return the log density of the shares, all but the last free."""
        x = of_length(x, len(self.alpha), "x")
        if min(x) < 0 or not sums_to_one(x):
            return -math.inf
        alpha, x = floats(self.alpha, x)
        if 0 in x:
            return self._log_pdf_on_face(alpha, x)
        # eq: dirichlet-density
        return log_beta_kernel(alpha, x) - sum(map(math.log, x))

    @property
    def _indices(self) -> range:
        return range(len(self.alpha))

    def _log_pdf_on_face(self, alpha: Vector, x: Vector) -> float:
        limits = {log_density_at_edge(a, 0) for a, s in zip(alpha, x) if not s}
        if limits >= {math.inf, -math.inf}:
            raise DomainError(
                f"the density of {self} has no limit at {x}; use a point "
                "with no share of zero"
            )
        if any(limits):
            return sum(limits)
        alpha_left, x_left = zip(*((a, s) for a, s in zip(alpha, x) if s))
        n, absent = sum(alpha_left), len(x) - len(x_left)
        inner = log_beta_kernel(alpha_left, x_left)
        rising = sum(math.log(n + i) for i in range(absent))
        return inner - sum(map(math.log, x_left)) + rising

    def _draw(self, rng: SplitMix64) -> Vector:
        return Vector.computed(shares(self.alpha, rng))


def _highest_shares(alpha: Vector, owner: object) -> Vector:
    """Return the mode. An α below 1 makes a whole face infinitely high."""
    (alpha,) = promote(alpha)
    if len(alpha) == 2 and min(alpha) < 1 <= max(alpha):
        return Vector(0 * a + (a >= 1) for a in alpha)
    if min(alpha) < 1 or max(alpha) == 1:
        raise no_single_mode(owner)
    # eq: beta-mode
    excess = Vector(a - 1 for a in alpha)
    return excess / sum(excess)
