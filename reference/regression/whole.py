"""Floats as the fractions that they are, for sums that do not round."""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, cast

from reference.linalg import Number, Vector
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

    def fractions(self) -> Vector:
        """Return the entries."""
        q = self.denominator
        return Vector(Fraction(p, q) for p in self.numerators)

    def mean(self) -> Number:
        """Return the mean of the entries."""
        total, m = sum(self.numerators), len(self.numerators)
        return exactly(Fraction(total, m * self.denominator))

    def centred(self) -> Whole:
        """Return the entries less their mean."""
        total, m = sum(self.numerators), len(self.numerators)
        entries = [m * p - total for p in self.numerators]
        return Whole(entries, m * self.denominator)


def exactly(x: Number | Fraction | Decimal) -> Number:
    """Return the fraction that x is."""
    return cast("Number", Fraction(x))
