"""The binomial distribution, and its single trial, the Bernoulli."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reference.linalg import Number
from reference.numerics import SplitMix64, Tails, incomplete_beta
from reference.numerics.gamma import log_gamma_kernel
from reference.numerics.logspace import as_probability
from reference.probability.checks import a_count
from reference.probability.discrete import (
    FEW_TRIALS,
    Discrete,
    few_trials,
    least_count,
)


@dataclass(frozen=True)
class Binomial(Discrete):
    """The number of successes in n independent trials, each of chance p.

    >>> from fractions import Fraction
    >>> Binomial(4, Fraction(1, 2)).pdf(2)
    Fraction(3, 8)
    """

    n: int
    p: Number

    def __init__(self, n: int, p: Number) -> None:
        vars(self).update(n=a_count(n, "n"), p=as_probability(p, "p"))

    @property
    def support(self) -> tuple[Number, Number]:
        """From no successes to n."""
        return 0, self.n

    @property
    def mean(self) -> Number:
        """The number of trials times the chance."""
        # eq: binomial-moments
        return self.n * self.p

    @property
    def variance(self) -> Number:
        """The mean times the chance of failure."""
        # eq: binomial-moments
        return self.n * self.p * (1 - self.p)

    @property
    def mode(self) -> Number:
        """The likeliest count. A tie is refused."""
        return self._mode_at(turn=(self.n + 1) * self.p)

    def _mass(self, k: int) -> Number:
        n, p = self.n, self.p / 1  # a chance of 0 or 1 becomes a float
        if not few_trials(n, p):
            return math.exp(self._log_mass(k))
        # eq: binomial-mass
        return math.comb(n, k) * p**k * (1 - p) ** (n - k)

    def _log_mass(self, k: int) -> float:
        chances = float(self.p), float(1 - self.p)
        return log_multinomial((k, self.n - k), chances)

    def _tails(self, k: int) -> Tails:
        n, p = self.n, self.p
        if p > 0.5:  # count failures, whose small chance keeps its digits
            return incomplete_beta(n - k, k + 1, 1 - p)
        # eq: binomial-tails
        return incomplete_beta(k + 1, n - k, p).mirrored()

    def _draw(self, rng: SplitMix64) -> int:
        # eq: binomial-draw
        if self.n <= FEW_TRIALS:
            return sum(rng.uniform() < self.p for _ in range(self.n))
        u = rng.uniform()
        return least_count(lambda k: self.tails(k).lower > u, self.n)


class Bernoulli(Binomial):
    """One trial: 1 with chance p, and otherwise 0.

    >>> from fractions import Fraction
    >>> Bernoulli(Fraction(7, 10)).variance
    Fraction(21, 100)
    """

    def __init__(self, p: Number) -> None:
        super().__init__(1, p)

    def __repr__(self) -> str:
        return f"Bernoulli(p={self.p!r})"

    __str__ = __repr__


def log_multinomial(counts: Sequence[int], p: Sequence[float]) -> float:
    """Return the log probability of these counts, given the chances p.

    It is a ratio of Poisson masses, in which the powers of n and of e cancel,
    and whose logarithms have no large terms.
    """
    n = sum(counts)
    if n in counts:  # no coefficient is needed, and none can cancel
        i = counts.index(n)
        rest = math.fsum([*p[:i], *p[i + 1 :]])
        if rest < 0.5:
            return n * math.log1p(-rest)
    terms = [_log_poisson(k, n * p_k) for k, p_k in zip(counts, p)]
    return sum(terms) - _log_poisson(n, n)


def _log_poisson(k: int, z: float) -> float:
    """Return ln(zᵏ e⁻ᶻ / k!)."""
    return log_gamma_kernel(k, z) - math.log(k) if k else -z
