"""Bring the arguments of one call to one kind of number."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, TypeVarTuple, cast

from reference.errors import DomainError, ShapeError
from reference.linalg.kernels import Number
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.scalars import OVERFLOW
from reference.linalg.vector import Vector, VectorLike, as_vector

Values = TypeVarTuple("Values")


def promote(*values: *Values) -> tuple[*Values]:
    """Convert checked numbers, vectors and matrices together.

    All become fractions if they hold a `Fraction` and no float. Otherwise
    all become floats.

    >>> promote(Vector([1, 2]), Fraction(1, 2))
    (Vector([Fraction(1, 1), Fraction(2, 1)]), Fraction(1, 2))
    >>> promote(Vector([1, 2]), 3)
    (Vector([1.0, 2.0]), 3.0)
    """
    given: tuple[object, ...] = values
    kinds = list(map(_kinds, given))
    held = set().union(*kinds)
    if held == {float}:
        return values
    kind = Fraction if Fraction in held and float not in held else float
    promoted = [
        value if found == {kind} else _convert(value, kind)
        for value, found in zip(given, kinds)
    ]
    return cast("tuple[*Values]", tuple(promoted))


def floats(*values: *Values) -> tuple[*Values]:
    """Convert to floats, for a method that takes roots or logarithms."""
    return promote(*values, 0.0)[:-1]


def as_fractions(numbers: Iterable[Number]) -> Vector:
    """Return the exact values of these numbers."""
    return Vector(map(Fraction, numbers))


def linear_system(
    A: MatrixLike, b: VectorLike, names: tuple[str, str] = ("A", "b")
) -> tuple[Matrix, Vector]:
    """Check and promote a matrix, and a vector with an entry for each row."""
    A, b = as_matrix(A, names[0]), as_vector(b, names[1])
    if len(A) != len(b):
        raise ShapeError(
            f"{names[0]} has {len(A)} rows, but {names[1]} has length {len(b)}"
        )
    return promote(A, b)


def is_exact(value: object) -> bool:
    """Say whether a promoted number, vector or matrix holds fractions."""
    if type(value) is Matrix:
        value = value.rows[0][0]
    elif type(value) is Vector:
        value = value[0]
    return type(value) is Fraction


def _kinds(value: object) -> set[type]:
    if type(value) is Matrix:
        return set(map(type, value.entries()))
    if type(value) is Vector:
        return set(map(type, value))
    return {type(value)}


def _convert(value: Any, kind: Callable[[Any], Any]) -> Any:
    if type(value) is Matrix:
        return Matrix.computed(map(kind, row) for row in value.rows)
    if type(value) is Vector:
        return Vector.computed(map(kind, value))
    try:
        return kind(value)
    except OverflowError:
        raise DomainError(OVERFLOW) from None
