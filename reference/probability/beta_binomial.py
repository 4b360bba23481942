"""The beta-binomial distribution: a binomial whose chance is uncertain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reference.linalg import Number, Vector, floats, precise, promote
from reference.numerics import SplitMix64
from reference.numerics.gamma import a_shape, log_beta_kernel
from reference.probability.beta import Beta
from reference.probability.binomial import Binomial, log_multinomial
from reference.probability.checks import a_count, no_single_mode
from reference.probability.discrete import Discrete, few_trials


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

    def __init__(self, n: int, a: Number, b: Number) -> None:
        a, b = a_shape(a, "a"), a_shape(b, "b")
        vars(self).update(n=a_count(n, "n"), a=a, b=b)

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
        if a + b <= 2:  # there is no hump, so an end is highest
            if a == b and n > 0:
                raise no_single_mode(self)
            return n if a > b else 0
        return self._mode_at(turn=(n + 1) * (a - 1) / (a + b - 2))

    def _mass(self, k: int) -> Number:
        return compound_mass((k, self.n - k), Vector([self.a, self.b]))

    def _log_mass(self, k: int) -> float:
        return compound_log_mass((k, self.n - k), floats(self.a, self.b))

    def _draw(self, rng: SplitMix64) -> int:
        chance = Beta(self.a, self.b).sample(rng)
        return Binomial(self.n, chance).sample(rng)


def compound_mass(k: Sequence[int], alpha: Vector) -> Number:
    """Return the probability of counts k, with chances from Dirichlet(α)."""
    if few_trials(sum(k), *promote(alpha)):
        return _plain_mass(k, alpha)
    return math.exp(compound_log_mass(k, *floats(alpha)))


@precise
def _plain_mass(k: Sequence[int], alpha: Vector) -> Number:
    (alpha,) = promote(alpha)

    # eq: beta-predictive
    # eq: compound-mass
    def M(a: Number, j: int) -> Number:
        return math.prod(((a + i) / (i + 1) for i in range(j)), start=a / a)

    # eq: beta-predictive
    # eq: compound-mass
    return math.prod(map(M, alpha, k)) / M(sum(alpha), sum(k))


def compound_log_mass(k: Sequence[int], alpha: Sequence[float]) -> float:
    """Return ln p(k), as p(k | x) p(x) / p(x | k) by Bayes' rule.

    Any chances x would do. At their posterior mean, no large terms cancel.
    """
    after = [a + k_i for a, k_i in zip(alpha, k)]
    total = sum(after)
    x = [a / total for a in after]
    change = log_beta_kernel(alpha, x) - log_beta_kernel(after, x)
    return min(log_multinomial(k, x) + change, 0.0)
