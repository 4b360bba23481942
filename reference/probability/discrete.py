"""Distributions on the whole numbers from 0 to n, and the categorical."""

import math
from abc import abstractmethod
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from reference.errors import DomainError
from reference.linalg import Number, Vector, VectorLike, is_exact, promote
from reference.numerics import SplitMix64, Tails, ln, log_sum_exp
from reference.numerics.functions import Function, checked
from reference.numerics.gaussian import as_probability
from reference.numerics.incomplete import ALL_ABOVE, ALL_BELOW
from reference.numerics.logspace import as_real
from reference.probability.base import Univariate
from reference.probability.checks import finite, only, probabilities

MOST_OUTCOMES = 100_000  # for whatever needs a sum over all of them
ROUNDING = 1e-13  # a cdf that falls short of p by this share has reached it


class Discrete(Univariate[int]):
    """A count from 0 to n. `pdf` is its mass, exact in fractions."""

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the probability that X = x."""
        return self._log_mass(int(x)) if self._holds(x) else -math.inf

    def pdf(self, x: float) -> Number:
        """Return the probability that X = x."""
        return self._mass(int(x)) if self._holds(x) else 0 * self.mean

    def tails(self, x: float) -> Tails:
        """Return the probabilities of X ≤ x and of X > x, in log space."""
        x, (_, n) = as_real(x, "x"), self.support
        if x < 0:
            return ALL_ABOVE
        return ALL_BELOW if x >= n else self._tails(int(x))

    def cdf(self, x: float) -> Number:
        """Return the probability of X ≤ x."""
        if not self._exact:
            return super().cdf(x)
        count = bisect_right(self.outcomes, as_real(x, "x"))
        return self._running_totals[count]

    def sf(self, x: float) -> Number:
        """Return the probability of X > x."""
        return 1 - self.cdf(x) if self._exact else super().sf(x)

    def quantile(self, p: float) -> int:
        """Return the least possible k with cdf(k) ≥ p."""
        p = as_probability(p, "p")

        def reached(k: int) -> bool:
            if self._exact:
                return 0 < self.cdf(k) >= p
            if p > 0.5:
                return self.log_sf(k) <= ln(1 - p) + ROUNDING
            return -math.inf < self.log_cdf(k) >= ln(p) - ROUNDING

        return bisect_left(range(int(self.support[1])), True, key=reached)

    def expect(self, g: Function) -> float:
        """Return the mean of g(X), as a sum over the possible outcomes."""
        masses = ((k, self.pdf(k)) for k in self.outcomes)
        g = checked(g)
        # eq: expectation
        return finite(sum(g(k) * p for k, p in masses if p))

    @property
    def outcomes(self) -> range:
        """The numbers from 0 to n, if they are few enough to sum over."""
        _, n = self.support
        if n > MOST_OUTCOMES:
            raise DomainError(
                f"this needs a sum over {n} outcomes, and the limit is "
                f"{MOST_OUTCOMES}; use a Normal of the same mean and variance"
            )
        return range(int(n) + 1)

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        logs = filter(math.isfinite, self._log_masses)
        # eq: entropy
        return math.fsum(-math.exp(v) * v for v in logs)

    @abstractmethod
    def _log_mass(self, k: int) -> float: ...

    @abstractmethod
    def _mass(self, k: int) -> Number: ...

    @cached_property
    def _exact(self) -> bool:
        return is_exact(self.mean)

    @cached_property
    def _log_masses(self) -> list[float]:
        return [self._log_mass(k) for k in self.outcomes]

    @cached_property
    def _running_totals(self) -> list[Number]:
        masses = map(self._mass, self.outcomes)
        return list(accumulate(masses, initial=0 * self.mean))

    def _holds(self, x: float) -> bool:
        return 0 <= as_real(x, "x") <= self.support[1] and x == int(x)

    def _tails(self, k: int) -> Tails:
        lower = log_sum_exp(self._log_masses[: k + 1])
        upper = log_sum_exp(self._log_masses[k + 1 :])
        tails = Tails.from_lower(min(lower, upper))
        return tails if lower <= upper else tails.mirrored()


@dataclass(frozen=True, init=False)
class Categorical(Discrete):
    """One of the outcomes 0, 1, 2, …, with the given probabilities.

    >>> Categorical([0.2, 0.5, 0.3]).mode
    1
    """

    p: Vector

    def __init__(self, p: VectorLike) -> None:
        object.__setattr__(self, "p", probabilities(p, "p"))

    @property
    def support(self) -> tuple[Number, Number]:
        """The first and the last outcome."""
        return 0, len(self.p) - 1

    @property
    def outcomes(self) -> range:
        """The numbers of the outcomes."""
        return range(len(self.p))

    @cached_property
    def mean(self) -> Number:
        """The mean of the outcome's number."""
        # eq: mean-and-variance
        return sum(k * p for k, p in enumerate(self._p))

    @property
    def variance(self) -> Number:
        """The variance of the outcome's number."""
        # eq: mean-and-variance
        return sum((k - self.mean) ** 2 * p for k, p in enumerate(self._p))

    @property
    def mode(self) -> Number:
        """The likeliest outcome. A tie is refused."""
        top = max(self.p)
        return only((k for k, p in enumerate(self.p) if p == top), self)

    @cached_property
    def _p(self) -> Vector:
        return promote(self.p)[0]

    def _mass(self, k: int) -> Number:
        return self._p[k]

    def _log_mass(self, k: int) -> float:
        return ln(self._p[k])

    def _draw(self, rng: SplitMix64) -> int:
        # eq: categorical-draw
        totals = self._running_totals
        return bisect_right(totals, rng.uniform() * totals[-1]) - 1
