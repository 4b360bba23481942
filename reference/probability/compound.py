"""Counts whose chances are themselves drawn from a beta or a Dirichlet."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reference.linalg import (
    Matrix,
    Number,
    Vector,
    VectorLike,
    floats,
    is_exact,
    promote,
)
from reference.numerics import SplitMix64
from reference.numerics.gamma import log_beta_kernel
from reference.probability.base import Distribution
from reference.probability.beta import Beta, Dirichlet
from reference.probability.binomial import Binomial, log_multinomial
from reference.probability.checks import (
    a_count,
    a_shape,
    keep,
    no_single_mode,
    of_length,
    only,
    require_exact_size,
    shapes,
)
from reference.probability.discrete import Discrete


@dataclass(frozen=True)
class BetaBinomial(Discrete):
    """Successes in n trials that share one chance, drawn from Beta(a, b).

    >>> from fractions import Fraction
    >>> BetaBinomial(4, Fraction(1), 1).pdf(2)
    Fraction(1, 5)
    """

    n: int
    a: Number
    b: Number

    def __post_init__(self) -> None:
        keep(self, n=a_count, a=a_shape, b=a_shape)

    @property
    def support(self) -> tuple[Number, Number]:
        """From no successes to n."""
        return 0, self.n

    @property
    def mean(self) -> Number:
        """The number of trials times the mean chance."""
        return self.n * Beta(self.a, self.b).mean

    @property
    def variance(self) -> Number:
        """More than a binomial's, since the chance is uncertain too."""
        n, a, b = self.n, self.a, self.b
        return n * (n + a + b) * Beta(a, b).variance

    @property
    def mode(self) -> Number:
        """The likeliest count. A tie is refused."""
        n, a, b = self.n, self.a, self.b
        if n == 0:
            return 0
        if a + b <= 2:  # there is no hump, so an end is highest
            if a == b:
                raise no_single_mode(self)
            return n if a > b else 0
        turn = (n + 1) * (a - 1) / (a + b - 2)
        nearest = math.floor(turn), math.ceil(turn) - 1
        return only({min(max(k, 0), n) for k in nearest}, self)

    def _mass(self, k: int) -> Number:
        return _mass((k, self.n - k), Vector([self.a, self.b]))

    def _log_mass(self, k: int) -> float:
        return _log_mass((k, self.n - k), (float(self.a), float(self.b)))

    def _draw(self, rng: SplitMix64) -> int:
        chance = Beta(self.a, self.b).sample(rng)
        return Binomial(self.n, chance).sample(rng)


@dataclass(frozen=True, init=False)
class DirichletMultinomial(Distribution[Vector]):
    """The counts of n trials that share chances drawn from Dirichlet(α).

    >>> DirichletMultinomial(8, [1, 1, 2]).mean
    Vector([2.0, 2.0, 4.0])
    """

    n: int
    alpha: Vector

    def __init__(self, n: int, alpha: VectorLike) -> None:
        object.__setattr__(self, "n", a_count(n, "n"))
        object.__setattr__(self, "alpha", shapes(alpha, "alpha"))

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
        counts = self._counts(x)
        return _log_mass(counts, *floats(self.alpha)) if counts else -math.inf

    def pdf(self, x: VectorLike) -> Number:
        """Return the probability of these counts, exact in fractions."""
        counts = self._counts(x)
        return _mass(counts, self.alpha) if counts else 0 * sum(self.alpha)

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


def _mass(counts: Sequence[int], alpha: Vector) -> Number:
    (alpha,), n = promote(alpha), sum(counts)
    if not is_exact(alpha):
        return math.exp(_log_mass(counts, alpha))
    require_exact_size(n)
    # eq: compound-mass
    ways = math.prod(map(_multisets, alpha, counts))
    return ways / _multisets(sum(alpha), n)


def _multisets(a: Number, k: int) -> Number:
    """Return a(a + 1)…(a + k − 1) / k!, for a fraction a."""
    # eq: compound-mass
    return math.prod(((a + i) / (i + 1) for i in range(k)), start=a / a)


def _log_mass(counts: Sequence[int], alpha: Sequence[float]) -> float:
    """Use Bayes' rule at the posterior mean, where no large terms cancel."""
    # eq: compound-log-mass
    after = [a + k for a, k in zip(alpha, counts)]
    total = sum(after)
    x = [a / total for a in after]
    change = log_beta_kernel(alpha, x) - log_beta_kernel(after, x)
    return min(log_multinomial(counts, x) + change, 0.0)
