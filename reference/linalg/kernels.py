"""The inner loops. Nearly all of the running time is spent here."""

import math
import sys
from collections.abc import Callable, Iterable
from operator import mul
from typing import TypeAlias

# An int, a float or a Fraction. Type checkers cannot follow that union through
# `abs` or `max`, so they are told `float`, and formulas need no casts.
Number: TypeAlias = float

EPSILON = sys.float_info.epsilon  # 2⁻⁵², the gap from 1 to the next float


def plain_dot(u: Iterable[Number], v: Iterable[Number]) -> Number:
    """Return Σ uᵢvᵢ, rounding after every operation."""
    # eq: dot-product
    total: Number = sum(map(mul, u, v))
    return total


def exactly_summed_dot(u: Iterable[float], v: Iterable[float]) -> float:
    """Return Σ uᵢvᵢ, with an error that does not grow with the length."""
    return math.fsum(map(mul, u, v))


def halves(a: float) -> tuple[float, float]:
    """Return two floats of at most 26 bits each whose sum is exactly a."""
    # eq: split
    c = (2**27 + 1) * a
    high = c - (c - a)
    return high, a - high


def exactly_rounded_dot(u: Iterable[float], v: Iterable[float]) -> float:
    """Return Σ uᵢvᵢ, computed exactly and rounded once.

    >>> exactly_rounded_dot([1e8 + 1, 1e8], [1e8 - 1, -1e8])
    -1.0
    """
    terms: list[float] = []
    # eq: exact-dot
    for (a1, a2), (b1, b2) in zip(map(halves, u), map(halves, v)):
        terms += a1 * b1, a1 * b2, a2 * b1, a2 * b2
    return math.fsum(terms)


# Three grades of dot product, from the fastest to the most accurate.
# `math.sumprod` carries triple precision in C, so it serves as all three.
dot: Callable[[Iterable[Number], Iterable[Number]], Number]
stable_dot: Callable[[Iterable[float], Iterable[float]], float]
exact_dot: Callable[[Iterable[float], Iterable[float]], float]
if sys.version_info >= (3, 12):
    dot = stable_dot = exact_dot = math.sumprod
else:
    dot = plain_dot
    stable_dot = exactly_summed_dot
    exact_dot = exactly_rounded_dot


def length(v: Iterable[Number]) -> float:
    """Return √(Σ vᵢ²), even where the squares would overflow or vanish."""
    # eq: euclidean-norm
    return math.hypot(*v)


def add_scaled(
    u: Iterable[float], c: float, v: Iterable[float]
) -> list[float]:
    """Return u + cv in one pass."""
    return [a + c * b for a, b in zip(u, v)]
