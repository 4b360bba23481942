"""The categorical distribution."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from reference.linalg import Number, Vector, VectorLike, promote
from reference.numerics import SplitMix64, ln
from reference.probability.checks import no_single_mode, probabilities
from reference.probability.discrete import Discrete


@dataclass(frozen=True)
class Categorical(Discrete):
    """One of the outcomes 0, 1, 2, …, with the given probabilities.

    >>> Categorical([0.2, 0.5, 0.3]).mode
    1
    """

    p: Vector

    def __init__(self, p: VectorLike) -> None:
        (p,) = promote(probabilities(p, "p"))
        vars(self).update(p=p)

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
        return sum(k * p for k, p in enumerate(self.p))

    @property
    def variance(self) -> Number:
        """The variance of the outcome's number."""
        # eq: mean-and-variance
        return sum((k - self.mean) ** 2 * p for k, p in enumerate(self.p))

    @property
    def mode(self) -> Number:
        """The likeliest outcome. A tie is refused."""
        top = max(self.p)
        if self.p.count(top) > 1:
            raise no_single_mode(self)
        return self.p.index(top)

    def _mass(self, k: int) -> Number:
        return self.p[k]

    def _log_mass(self, k: int) -> float:
        return ln(self.p[k])

    def _draw(self, rng: SplitMix64) -> int:
        totals, u = self._running_totals, rng.uniform()  # 0, p₀, p₀ + p₁, …
        # eq: categorical-draw
        return bisect_right(totals, u * totals[-1]) - 1
