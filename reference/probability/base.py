"""What all distributions share, and what those on the line add to it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import fields
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from reference.errors import DomainError
from reference.linalg import Matrix, Number, positive, whole_number
from reference.linalg.checks import show
from reference.numerics import (
    SplitMix64,
    Tails,
    as_generator,
    find_root,
    integrate,
    ln,
)
from reference.numerics.functions import Function, as_points, checked
from reference.numerics.incomplete import ALL_ABOVE, ALL_BELOW
from reference.numerics.logspace import as_probability, as_real
from reference.numerics.quadrature import TOLERANCE
from reference.probability.checks import exp, finite

Value = TypeVar("Value")

RESOLUTION = 0.002  # the most probability between two nodes of `expect`


class Distribution(ABC, Generic[Value]):
    """A frozen distribution, with a log density and a way to draw from it."""

    @abstractmethod
    def log_pdf(self, x: Any) -> float:
        """Return the log of the density, or of the mass if x is a count."""

    def pdf(self, x: Any) -> Number:
        """Return the density at x, or the mass if x is a count."""
        return exp(self.log_pdf(x))

    def sample(self, rng: SplitMix64) -> Value:
        """Return one draw, and move the generator on."""
        if not isinstance(rng, SplitMix64):
            raise DomainError(
                f"rng must be a SplitMix64, not {rng!r}; to start from a "
                "seed, use samples(count, seed)"
            )
        return self._draw(rng)

    def samples(self, count: int, seed: int | SplitMix64) -> list[Value]:
        """Return `count` draws, made one after another."""
        rng = as_generator(seed)
        return [self._draw(rng) for _ in range(whole_number(count, "count"))]

    @abstractmethod
    def _draw(self, rng: SplitMix64) -> Value: ...

    def __str__(self) -> str:
        names = [f.name for f in fields(self) if f.repr]  # type: ignore[arg-type]
        parts = [f"{name}={_shown(getattr(self, name))}" for name in names]
        return f"{type(self).__name__}({', '.join(parts)})"


class Univariate(Distribution[Value]):
    """A distribution of one number."""

    if TYPE_CHECKING:  # each family gives these as fields or as properties

        @property
        def mean(self) -> Number: ...
        @property
        def variance(self) -> Number: ...
        @property
        def mode(self) -> Number: ...
        @property
        def entropy(self) -> float: ...

    @property
    def support(self) -> tuple[Number, Number]:
        """The least and the greatest possible value."""
        return -math.inf, math.inf

    @abstractmethod
    def tails(self, x: float) -> Tails:
        """Return the probabilities of X ≤ x and of X > x, in log space."""

    @abstractmethod
    def quantile(self, p: float) -> Number:
        """Return the least x of the support with cdf(x) ≥ p."""

    def cdf(self, x: float) -> Number:
        """Return the probability of X ≤ x."""
        return self.tails(x).lower

    def sf(self, x: float) -> Number:
        """Return the probability of X > x, with all its digits."""
        return self.tails(x).upper

    def log_cdf(self, x: float) -> float:
        """Return ln cdf(x), even where the cdf underflows."""
        return self.tails(x).log_lower

    def log_sf(self, x: float) -> float:
        """Return ln sf(x), even where sf underflows."""
        return self.tails(x).log_upper


class Continuous(Univariate[float]):
    """A distribution of one number that has a density."""

    def tails(self, x: float) -> Tails:
        """Return the probabilities of X ≤ x and of X > x, in log space."""
        x, (low, high) = as_real(x, "x"), self.support
        if x <= low:
            return ALL_ABOVE
        return ALL_BELOW if x >= high else self._tails(x)

    def quantile(self, p: float) -> float:
        """Return the x with cdf(x) = p."""
        p = as_probability(p, "p")
        return self._point(float(p), float(1 - p))

    def upper_quantile(self, p: float) -> float:
        """Return the x with sf(x) = p, even where 1 − p rounds to 1."""
        p = as_probability(p, "p")
        return self._point(float(1 - p), float(p))

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """Return the range that holds `level`, with equal tails left out."""
        tail = (1 - as_probability(level, "level")) / 2
        return self.quantile(tail), self.upper_quantile(tail)

    def expect(
        self,
        g: Function,
        breaks: Iterable[float] = (),
        *,
        resolution: float = RESOLUTION,
    ) -> float:
        """Return the mean of g(X) by quadrature.

        A spike or a window of g is seen if it covers more probability than
        `resolution`. Give `breaks` at the edges of any that covers less.
        """
        g, p = checked(g, "g"), cache(self.pdf)
        resolution = positive(resolution, "resolution")
        (low, high), (peaks, scale, tolerance) = self.support, self._layout
        integral = partial(
            integrate,
            low=low,
            high=high,
            breaks=peaks + as_points(breaks, "breaks"),
            scale=scale,
            tolerance=tolerance,
            nodes_per_unit=lambda x: p(x) / resolution,
        )
        # eq: expectation
        # eq: posterior-expectation
        return integral(lambda x: g(x) * p(x) if p(x) else 0.0)

    @property
    def _layout(self) -> tuple[list[float], float, float]:
        """The breaks, scale and tolerance for an integral of the density."""
        centre, width = self.bulk
        return [centre], width, TOLERANCE

    @property
    @abstractmethod
    def bulk(self) -> tuple[Number, Number]:
        """A centre and a rough width, which exist even if moments do not."""

    @abstractmethod
    def _tails(self, x: float) -> Tails:
        """Return the tails at a point strictly inside the support."""

    def _point(self, lower: float, upper: float) -> float:
        """Return the point with these tails, if a float can hold it."""
        if lower == 0 or upper == 0:
            return float(self.support[1] if lower else self.support[0])
        return finite(self._quantile(lower, upper))

    def _quantile(self, lower: float, upper: float) -> float:
        """Solve for the smaller of two tails, neither of which is zero."""
        low, high = map(float, self.support)
        # eq: quantile
        if lower <= upper:
            return find_root(lambda x: self.log_cdf(x) - ln(lower), low, high)
        return find_root(lambda x: self.log_sf(x) - ln(upper), low, high)


def _shown(value: Any) -> str:
    if isinstance(value, Matrix):
        return f"[{', '.join(map(str, value))}]"
    return show(value)
