"""A test for having reached the minimum, free of the units of X and y."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reference.errors import ConvergenceError, DivergenceError, DomainError
from reference.linalg import EPSILON, Matrix, Vector
from reference.linalg.fitting import shortest_solver
from reference.linalg.kernels import length
from reference.regression.driver import DIVERGED, MOST_ITERATIONS
from reference.regression.model import Point, has_intercept
from reference.regression.standardizer import mean_and_sd

STRICT = 1e-10
REVIEW_EVERY = 200  # iterations between forecasts of whether that will do

STANDARDISE = (
    "The cost is a long, flat valley. Standardise the features with "
    "Standardizer; if they are strongly correlated, use least_squares"
)


@dataclass(frozen=True)
class Alignment:
    """Measures how far the residual r is from normal to every column.

    Each column is taken less its mean if there is an intercept, so `sizes`
    are the lengths of the centred columns.
    """

    X: Matrix
    y: Vector
    means: Sequence[float]
    sizes: Sequence[float]
    cosine: float  # the largest that counts as a right angle
    exact: float  # a shorter r counts as zero
    rounding: float  # a smaller pull cannot be told from zero

    @classmethod
    def of(
        cls,
        X: Matrix,
        y: Vector,
        cosine: float = STRICT,
        exact: float = STRICT,
    ) -> Alignment:
        """Prepare the test. `exact` is a share of the spread of y."""
        centred = has_intercept(X)
        means, sizes = zip(*(_mean_and_size(x, centred) for x in X.T))
        _, spread = _mean_and_size(y, centred)
        rounding = 1e-12 * spread + 4 * EPSILON * y.norm()
        exact = exact * spread + rounding
        return cls(X, y, means, sizes, cosine, exact, rounding)

    def pull(self, gradient: Vector) -> float:
        """Return the longest shadow that r casts on a centred column."""
        g_0, columns = gradient[0], zip(gradient, self.means, self.sizes)
        # eq: alignment
        return max([abs(g - mu * g_0) / size for g, mu, size in columns])

    def shortfall(self, point: Point) -> float:
        """Return the factor by which the test is missed: 1 or less passes."""
        pull, r = self.pull(point.gradient), math.sqrt(2 * point.cost)
        # eq: stopping-test
        return min(pull / (self.cosine * r + self.rounding), r / self.exact)

    def is_beyond_doubt(self, point: Point) -> bool:
        """Say whether the test passes with no allowance for rounding."""
        r = math.sqrt(2 * point.cost)
        return r <= self.exact or self.pull(point.gradient) <= STRICT * r

    def confirm(self, point: Point) -> None:
        """Refuse a point unless its cost is within about 1% of the least.

        If columns are nearly dependent, r can be almost normal to each, and
        yet far from normal to their difference.
        """
        if self.is_beyond_doubt(point):
            return
        X, r = self.X, self.y - self.X @ point.theta
        # eq: explainable
        explainable = X @ shortest_solver(X)(r)
        confirmed = explainable.norm() <= r.norm() / 10 + self.exact

        if not confirmed:
            raise ConvergenceError(
                "the descent has slowed to a halt short of the minimum, as "
                f"some columns are nearly dependent. {STANDARDISE}"
            )

    def reached(self, points: Sequence[Point]) -> bool:
        """Stop at the minimum, and raise as soon as it is out of reach."""
        shortfall = self.shortfall(points[-1])
        if shortfall <= 1:
            self.confirm(points[-1])
            return True
        if len(points) > 1 and len(points) % REVIEW_EVERY == 1:
            _require_progress(points, shortfall)
        return False


def _require_progress(points: Sequence[Point], shortfall: float) -> None:
    """Give up if even the present pace, which can only slow, is too slow."""
    now, before = points[-1], points[-1 - REVIEW_EVERY]
    if now.cost > 1.001 * points[0].cost:
        raise DivergenceError(DIVERGED)
    reviews_left = (MOST_ITERATIONS - len(points)) / REVIEW_EVERY
    pace = min(now.gradient.norm() / before.gradient.norm(), 1)
    if reviews_left <= 0 or shortfall * pace**reviews_left > 1:
        raise ConvergenceError(
            f"after {len(points) - 1} iterations the descent is too slow to "
            f"reach the minimum within {MOST_ITERATIONS}. {STANDARDISE}; if "
            "you chose alpha, try the default"
        )


def _mean_and_size(x: Vector, centred: bool) -> tuple[float, float]:
    """Measure a column about its mean if it can be, and else about zero."""
    mu, sd = mean_and_sd(x)
    if centred and sd > 0:
        return mu, sd * math.sqrt(len(x))
    return 0.0, x.norm() or 1.0


def require_moderate_sizes(X: Matrix, y: Vector) -> None:
    """Refuse sizes at which the cost or its gradient overflows or vanishes."""
    for size in map(length, [*X.columns, y]):
        if size and not 1e-70 < size < 1e70:
            raise DomainError(
                f"descent needs y and each column of X to have a length from "
                f"1e-70 to 1e70, but one has {size:.0e}; change its units, "
                "standardise, or use least_squares"
            )
