"""Bring the arguments of one call to one kind of number."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from operator import call
from typing import Any, TypeVarTuple, cast

from reference.errors import ShapeError
from reference.linalg.checks import GIVEN
from reference.linalg.deferred import deferred
from reference.linalg.labels import require_same_rows
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.vector import Vector, VectorLike, as_vector, finite

Values = TypeVarTuple("Values")
_call = finite(call)


def promote(*values: *Values) -> tuple[*Values]:
    """Convert checked numbers, vectors and matrices together.

    All become fractions if they hold a `Fraction` and nothing inexact.
    Otherwise they become floats or, inside a `precise` formula, decimals.

    >>> promote(Vector([1, 2]), Fraction(1, 2))
    (Vector([Fraction(1, 1), Fraction(2, 1)]), Fraction(1, 2))
    >>> promote(Vector([1, 2]), 3)
    (Vector([1.0, 2.0]), 3.0)
    """
    given, pairs = GIVEN.get(), [(v, _kinds(v)) for v in cast("Any", values)]
    held = {given}.union(*[kinds for _, kinds in pairs])
    kind = next((k for k in (float, Decimal, Fraction) if k in held), float)
    if given:
        GIVEN.set(kind)
    if kind is Fraction:
        promoted = [_as(Fraction, *pair) for pair in pairs]
    elif given:
        promoted = [_as_decimals(*pair, data=given is int) for pair in pairs]
    else:
        promoted = [_as(float, *pair) for pair in pairs]
    return cast("tuple[*Values]", tuple(promoted))


def floats(*values: *Values) -> tuple[*Values]:
    """Convert to floats, for a method that always works in them."""
    sources = [getattr(v, "source", v) for v in cast("Any", values)]
    converted = [_as(float, value, _kinds(value)) for value in sources]
    return cast("tuple[*Values]", tuple(converted))


def linear_system(
    A: MatrixLike,
    b: VectorLike,
    *others: *Values,
    names: tuple[str, str] = ("A", "b"),
) -> tuple[Matrix, Vector, *Values]:
    """Check and promote a matrix, and a vector with an entry for each row."""
    A, b = as_matrix(A, names[0]), as_vector(b, names[1])
    if len(A) != len(b):
        raise ShapeError(
            f"{names[0]} has {len(A)} rows, but {names[1]} has length {len(b)}"
        )
    require_same_rows(A, b)
    return promote(A, b, *others)


def is_exact(value: object) -> bool:
    """Say whether a promoted number, vector or matrix holds fractions."""
    if type(value) is Matrix:
        value = value.rows[0][0]
    elif type(value) is Vector:
        value = value[0]
    return type(value) is Fraction


def each(convert: Callable[[Any], Any], value: Any) -> Any:
    """Convert a number, or every entry of a vector or matrix."""
    if isinstance(value, Matrix):
        made = Matrix.computed(map(convert, row) for row in value.rows)
        if "_intercept" in vars(value):  # of the table that its rows are from
            vars(made)["_intercept"] = vars(value)["_intercept"]
        return made
    if isinstance(value, Vector):
        return Vector.computed(map(convert, value))
    return _call(convert, value)


def to_decimal(x: Any) -> Decimal:
    """Return any kind of number as a decimal. Only a fraction is rounded."""
    if type(x) is Fraction:
        return Decimal(x.numerator) / x.denominator
    return Decimal(x)


def _kinds(value: object) -> set[type]:
    if type(value) is Matrix:
        return set(map(type, value.entries()))
    if type(value) is Vector:
        return set(map(type, value))
    deferred = isinstance(value, (Matrix, Vector))
    return {Decimal if deferred else type(value)}


def _as(kind: type, value: Any, kinds: set[type]) -> Any:
    return value if kinds == {kind} else each(kind, value)


def _as_decimals(value: Any, kinds: set[type], data: bool) -> Any:
    """Convert to decimals. The caller's own `data` can wait until read."""
    if not isinstance(value, (Matrix, Vector)):
        return to_decimal(value)
    if Fraction in kinds:
        return each(to_decimal, value)
    if kinds == {Decimal} and not data:
        return value
    return deferred(value, binary=Decimal not in kinds)
