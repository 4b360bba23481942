"""What the distributions on the whole numbers from 0 to n share."""

import math
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate

from reference.errors import DomainError
from reference.linalg import Number, Vector, is_exact
from reference.numerics import Tails, ln, log_sum_exp
from reference.numerics.functions import Function, checked
from reference.numerics.incomplete import ALL_ABOVE, ALL_BELOW
from reference.numerics.logspace import as_probability, as_real
from reference.probability.base import Univariate
from reference.probability.checks import finite, no_single_mode

FEW_TRIALS = 64  # up to here, plain formulas and plain trials serve
MOST_EXACT_TRIALS = 2000  # past this, fractions take too long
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

        return least_count(reached, int(self.support[1]))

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
        return math.fsum(-math.exp(log_p) * log_p for log_p in logs)

    @abstractmethod
    def _log_mass(self, k: int) -> float: ...

    @abstractmethod
    def _mass(self, k: int) -> Number: ...

    @cached_property
    def _exact(self) -> bool:
        """Whether to add up fractions, where floats would use `tails`."""
        return is_exact(self.mean)

    @cached_property
    def _log_masses(self) -> list[float]:
        return [self._log_mass(k) for k in self.outcomes]

    @cached_property
    def _running_totals(self) -> list[Number]:
        masses = map(self._mass, self.outcomes)
        return list(accumulate(masses, initial=0 * self.mean))

    def _mode_at(self, turn: Number) -> Number:
        """Return the mode of masses that rise to each k below `turn`."""
        _, n = self.support
        if 0 < turn <= n and turn == int(turn):
            raise no_single_mode(self)
        return int(min(max(turn, 0), n))

    def _holds(self, x: float) -> bool:
        return 0 <= as_real(x, "x") <= self.support[1] and x == int(x)

    def _tails(self, k: int) -> Tails:
        lower = log_sum_exp(self._log_masses[: k + 1])
        upper = log_sum_exp(self._log_masses[k + 1 :])
        tails = Tails.from_lower(min(lower, upper))
        return tails if lower <= upper else tails.mirrored()


def least_count(reached: Callable[[int], bool], n: int) -> int:
    """Return the least k from which a test holds, by bisection, or else n.

    The `bisect` module would do, but its indices may have only 32 bits.
    """
    low, high = 0, n
    while low < high:
        k = (low + high) // 2
        low, high = (low, k) if reached(k) else (k + 1, high)
    return low


def few_trials(n: int, parameter: Number | Vector) -> bool:
    """Say whether a mass comes from its plain formula, and not from its log.

    Only the plain formula is exact, so fractions always take it.
    """
    exact = is_exact(parameter)
    if exact and n > MOST_EXACT_TRIALS:
        raise DomainError(
            f"exact probabilities are limited to {MOST_EXACT_TRIALS} trials; "
            "use log_pdf, or give the parameters as floats"
        )
    return exact or n <= FEW_TRIALS
