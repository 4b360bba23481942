"""The checks that the distributions share."""

import math
from collections.abc import Callable

from reference.errors import DomainError, ShapeError
from reference.linalg import (
    Number,
    Vector,
    VectorLike,
    as_number,
    as_vector,
    is_exact,
    non_negative,
    promote,
    whole_number,
)
from reference.linalg.checks import OVERFLOW
from reference.numerics.gamma import a_shape
from reference.numerics.logspace import between

SLACK = 1e-9  # how far from 1 a sum of probabilities in floats may be
LIMIT = 1e250  # so far from overflow that sums and draws need no guard


def a_location(value: object, name: str) -> Number:
    """Return a number of either sign."""
    return between(value, name, -LIMIT, LIMIT)


def a_scale(value: object, name: str) -> Number:
    """Return a positive number."""
    return between(value, name, 1e-250, LIMIT)


def a_count(value: object, name: str) -> int:
    """Return a number of trials."""
    if (n := whole_number(value, name)) > 10**13:
        raise DomainError(f"{name} must be at most 1e13; use a Normal")
    return n


def all_checked(
    value: VectorLike, name: str, check: Callable[[object, str], Number]
) -> Vector:
    """Return a vector, if its least and greatest entries pass the check."""
    entries = tuple(as_number(x, name) for x in as_vector(value, name))
    for x in min(entries), max(entries):
        check(x, f"{name}[{entries.index(x)}]")
    return Vector.trusted(entries)


def shapes(value: VectorLike, name: str) -> Vector:
    """Return two or more shapes."""
    alpha = all_checked(value, name, a_shape)
    if len(alpha) < 2:
        raise ShapeError(f"{name} needs two entries or more")
    return alpha


def probabilities(value: VectorLike, name: str) -> Vector:
    """Return numbers that are not negative and that sum to 1."""
    p = all_checked(value, name, non_negative)
    if not sums_to_one(p):
        raise DomainError(
            f"{name} sums to {sum(p)}, not 1; divide each entry by the sum"
        )
    return p


def sums_to_one(p: Vector) -> bool:
    """Say whether the sum is 1: exactly in fractions, nearly in floats."""
    total = sum(*promote(p))
    return abs(total - 1) <= (0 if is_exact(total) else SLACK)


def of_length(value: VectorLike, n: int, name: str) -> Vector:
    """Return the value as a vector, if it has n entries."""
    vector = as_vector(value, name)
    if len(vector) != n:
        raise ShapeError(f"{name} must have {n} entries, not {len(vector)}")
    return vector


def finite(value: Number) -> Number:
    """Return a result, unless it has reached the end of the floats."""
    if not abs(value) <= 1e308:  # or is NaN, as ∞ − ∞ is
        raise DomainError(OVERFLOW)
    return value


def exp(v: float) -> float:
    """Return eᵛ, or say that it overflows."""
    try:
        return math.exp(v)
    except OverflowError:
        raise DomainError(OVERFLOW) from None


def no_single_mode(owner: object) -> DomainError:
    """Return the error for a distribution with more than one highest point."""
    return DomainError(
        f"{owner} has no unique mode, as it is highest at more than one "
        "point; use its mean"
    )
