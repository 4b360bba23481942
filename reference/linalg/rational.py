"""Floats as the fractions that they are, for sums that do not round.

A fraction may lie far beyond the floats while its root lies within them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, cast

from reference.linalg.kernels import Number, plain_dot
from reference.linalg.promotion import floats, is_exact
from reference.linalg.vector import Vector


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


def binary_exponent(x: Number) -> int:
    """Return a k for which a positive fraction is within a factor 2 of 2ᵏ."""
    top, bottom = x.as_integer_ratio()
    return top.bit_length() - bottom.bit_length()


def root_of(v: Number) -> float:
    """Return √v as a float, even if no float holds v.

    >>> root_of(Fraction(9, 4) * 2**2000) == 1.5 * 2**1000
    True
    """
    if not is_exact(v):
        return math.sqrt(v)
    unit = exactly(2) ** (binary_exponent(v) // 2)
    return floats(unit * exactly(math.sqrt(v / unit**2)))[0]
