"""The sums of products that hold all a linear fit needs from its rows."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, cast

from reference.linalg import Matrix, Number, Vector, floats, is_exact
from reference.linalg.basis import RANK_TOLERANCE
from reference.linalg.kernels import plain_dot


class Whole(NamedTuple):
    """A vector as integers over one denominator, for quick exact products.

    >>> Whole.of([0.5, 0.75])
    Whole(numerators=[2, 3], denominator=4)
    """

    numerators: list[int]
    denominator: int

    @classmethod
    def of(cls, numbers: Iterable[Number]) -> Whole:
        """Convert without rounding: every float is a fraction."""
        ratios = [x.as_integer_ratio() for x in numbers]
        denominator = math.lcm(*{q for _, q in ratios})
        return cls([p * (denominator // q) for p, q in ratios], denominator)

    def __matmul__(self, other: Whole) -> Number:
        total = int(plain_dot(self.numerators, other.numerators))
        return exactly(Fraction(total, self.denominator * other.denominator))

    def mean(self) -> Number:
        """Return the mean of the entries."""
        total, m = sum(self.numerators), len(self.numerators)
        return exactly(Fraction(total, m * self.denominator))


def exactly(x: Number | Fraction | Decimal) -> Number:
    """Return the fraction that x is."""
    return cast("Number", Fraction(x))


@dataclass(frozen=True)
class Moments:
    """G = XᵀX, c = Xᵀy and yy = yᵀy, of columns less their `means`.

    They are exact, whatever the data. Centring turns the intercept's column
    into zeros, so its weight stays 0 until `with_intercept` fills it in.

    >>> X, y = Matrix([[1, 0], [1, 2]]), Vector([1, 5])
    >>> print(Moments.of(X, y, centre=True).c)
    [0, 4]
    """

    G: Matrix
    c: Vector
    yy: Number
    means: Vector  # zeros, unless centred
    y_mean: Number
    m: int
    exact: bool  # whether the data were fractions

    @classmethod
    def of(cls, X: Matrix, y: Vector, *, centre: bool) -> Moments:
        """Pass once over a promoted training set."""
        m, columns = len(X), [*map(Whole.of, X.columns), Whole.of(y)]
        means = [u.mean() if centre else exactly(0) for u in columns]
        # eq: centred-moments
        S = [
            [u @ v - m * a * b for v, b in zip(columns[: j + 1], means)]
            for j, (u, a) in enumerate(zip(columns, means))
        ]

        *lower, (*c, yy) = S
        G = Matrix(
            row + [below[j] for below in lower[j + 1 :]]
            for j, row in enumerate(lower)
        )
        *x_means, y_mean = means
        return cls(G, Vector(c), yy, Vector(x_means), y_mean, m, is_exact(X))

    def with_intercept(self, theta: Vector) -> Vector:
        """Fill in the intercept of a θ for the centred columns."""
        if not self.means[0]:
            return theta
        # eq: free-intercept
        theta_0 = self.y_mean - self.means @ theta

        return Vector.computed([theta_0, *theta[1:]])

    def correlations(self, theta: Vector) -> Vector:
        """Return Xᵀr exactly, where r = y − Xθ, without visiting the rows."""
        weights = Whole.of(theta)
        # eq: gram-correlations
        return self.c - Vector.computed(row @ weights for row in self._rows)

    def cost(self, theta: Vector) -> Number:
        """Return J(θ) exactly, without visiting the rows."""
        rho, theta = self.correlations(theta), Vector(map(exactly, theta))
        # eq: gram-correlations
        return (self.yy - theta @ (self.c + rho)) / 2

    def answer(self, theta: Vector) -> Vector:
        """Fill in the intercept of an exact θ, and round it if need be."""
        theta = self.with_intercept(theta)
        return theta if self.exact else floats(theta)[0]

    @cached_property
    def working(self) -> Moments:
        """The same moments, rounded to floats if the data were floats."""
        if self.exact:
            return self
        rounded = floats(self.G, self.c, self.yy, self.means, self.y_mean)
        return Moments(*rounded, self.m, self.exact)

    @cached_property
    def squares(self) -> list[Number]:
        """The squared length of each centred column."""
        return [row[j] for j, row in enumerate(self.G.rows)]

    @cached_property
    def blur(self) -> list[Number]:
        """The squared length by which rounding may have moved each column."""
        share = exactly(0 if self.exact else RANK_TOLERANCE)
        return [
            share**2 * (square + self.m * mean**2)
            for square, mean in zip(self.squares, self.means)
        ]

    @cached_property
    def varying(self) -> list[int]:
        """The centred columns that are more than rounding."""
        return [j for j, s in enumerate(self.squares) if s > self.blur[j]]

    @cached_property
    def _rows(self) -> list[Whole]:
        return list(map(Whole.of, self.G.rows))
