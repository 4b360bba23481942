"""What rounding can do to elimination, and how it is caught."""

from __future__ import annotations

import decimal
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from reference.errors import (
    DomainError,
    IllConditionedError,
    SingularMatrixError,
)
from reference.linalg.checks import GIVEN
from reference.linalg.factorisations.rank import rank
from reference.linalg.kernels import Number
from reference.linalg.matrix import Matrix
from reference.linalg.precision import DIGITS, LostDigits, precise
from reference.linalg.promotion import is_exact
from reference.linalg.scalars import negligible
from reference.linalg.vector import T, Vector

if TYPE_CHECKING:
    from reference.linalg.elimination import LU

SINGULAR = (
    "the matrix is singular to within rounding; pinv gives the minimum-norm "
    "solution, and fractions give an exact verdict"
)
MOST_ROWS = 100  # to prove a larger matrix singular would take minutes
SMALLEST, LARGEST = sys.float_info.min, sys.float_info.max


def require_digits(factors: LU) -> LU:
    """Raise `LostDigits` if a solve could cancel over half of the digits.

    A small pivot is the usual sign. As a few matrices show none, we also
    see how much a trial solve magnifies its right-hand side.
    """
    U, n = factors.U.rows, len(factors.U)
    one = U[0][0] ** 0  # of the same kind as the entries
    trial = factors.substitute([(-one) ** i * (n + i) for i in range(n)])
    least = min(n / max(map(abs, trial)), *[abs(U[k][k]) for k in range(n)])
    if negligible(least, beside=max(map(abs, factors.U.entries()))):
        raise LostDigits(SINGULAR)
    return factors


def with_more_digits(
    method: Callable[..., T],
    A: Matrix,
    *b: Vector,
    refuse_singular: bool = True,
) -> T:
    """Start again under `precise`, unless A is singular to within rounding."""
    if GIVEN.get():  # the formula that is running must start again itself
        raise LostDigits(SINGULAR)
    if refuse_singular and _singular(A):
        raise SingularMatrixError(SINGULAR) from None
    return precise(method)(A, *b)


def singular_for_certain(A: Matrix) -> bool:
    """Say whether elimination, which has just failed, had every digit."""
    if GIVEN.get() or is_exact(A):
        return is_exact(A) or decimal.getcontext().prec == DIGITS[-1]
    if len(A) > MOST_ROWS and _singular(A):
        raise IllConditionedError(SINGULAR) from None
    return False


def require_range(A: Matrix, x: Sequence[Number], b: Vector) -> Vector:
    """Return the solution x, unless floats cannot hold a part that matters."""
    if any(b) and not any(x):  # all of it underflowed
        raise LostDigits(SINGULAR)
    rounding = max(map(abs, b)) / 10**16
    for x_j, a_j in zip(x, A.columns):
        if abs(x_j) * max(map(abs, a_j)) > rounding:
            require_float(x_j, "a weight")
    return Vector.computed(x)


def require_float(x: Number, name: str) -> Number:
    """Refuse a result that would quietly round to zero, or overflow."""
    if x and not is_exact(x) and not SMALLEST <= abs(float(x)) <= LARGEST:
        raise DomainError(
            f"{name} lies outside the range of floats, 1e-308 to 1e308; "
            "change the units, or use fractions"
        )
    return x


def _singular(A: Matrix) -> bool:
    """Say whether A lacks rank, whatever the units of its rows."""
    even = Matrix.computed(a / (a.norm_max() or 1) for a in A)
    return max(rank(A), rank(even)) < A.require_square("elimination")
