"""Decide whether elimination in floats can be trusted.

A matrix may look singular only because its rows or columns are in very
different units. So we look for units in which it does not, before refusing.
"""

import math
from collections.abc import Iterator, Sequence
from operator import truediv
from typing import NamedTuple

from reference.errors import (
    DomainError,
    IllConditionedError,
    SingularMatrixError,
)
from reference.linalg.elimination import LU, eliminate
from reference.linalg.kernels import EPSILON, Number, dot, length
from reference.linalg.matrix import Matrix
from reference.linalg.promotion import is_exact
from reference.linalg.scaling import scale_columns, scale_rows
from reference.linalg.triangular import back_substitution
from reference.linalg.vector import Vector

HARMLESS = 1e-11  # with a smaller error, better units are not worth seeking
FOUR_DIGITS = 1e-4
ONE_DIGIT = 1e-1


class Balanced(NamedTuple):
    """The factors of Z, where A = diag(row_scales) Z diag(column_scales)."""

    factors: LU
    row_scales: Sequence[Number]
    column_scales: Sequence[Number]

    def solve(self, b: Sequence[Number]) -> Vector:
        """Return the x with Ax = b."""
        z = self.factors.solve(list(map(truediv, b, self.row_scales)))
        return Vector.computed(map(truediv, z, self.column_scales))


def trusted_factors(A: Matrix) -> Balanced:
    """Factor a promoted square A, or refuse if under four digits are left."""
    if is_exact(A):
        return Balanced(eliminate(A), [1] * len(A), [1] * len(A))
    best, least_error = None, ONE_DIGIT
    for Z, row_scales, column_scales in _choices_of_units(A):
        try:
            factors = eliminate(Z)
        except (SingularMatrixError, DomainError):  # a zero pivot, or overflow
            continue
        error = estimated_error(factors)
        if error < least_error:
            best = Balanced(factors, row_scales, column_scales)
            least_error = error
        if error < HARMLESS:
            break
    if best is None:
        raise SingularMatrixError(
            "the matrix is singular to within rounding; pinv gives the "
            "minimum-norm solution, and fractions give an exact verdict"
        )
    if least_error > FOUR_DIGITS:
        raise IllConditionedError(
            f"rounding in elimination is magnified {least_error / EPSILON:.0e}"
            " times, which leaves fewer than four digits; use fractions, or "
            "regression.least_squares"
        )
    return best


def estimated_error(factors: LU) -> float:
    """Estimate the relative error of a solve, from the factors alone.

    We solve Aᵀv = (±1, …, ±1), choosing each sign so that v grows.
    """
    _, L, U = factors
    w: list[Number] = []
    # eq: condition-estimate
    for k, u in enumerate(U.columns):
        known = dot(u[:k], w)
        w.append((-math.copysign(1, known) - known) / u[k])
    v = back_substitution(L.columns, w)
    return EPSILON * max(map(length, U.columns)) * length(v)


def _choices_of_units(
    A: Matrix,
) -> Iterator[tuple[Matrix, Sequence[Number], Sequence[Number]]]:
    """Yield A as it is, scaled columns first, and scaled rows first."""
    yield A, [1] * len(A), [1] * len(A)
    Z, column_scales = scale_columns(A)
    Z, row_scales = scale_rows(Z)
    yield Z, row_scales, column_scales
    Z, row_scales = scale_rows(A)
    Z, column_scales = scale_columns(Z)
    yield Z, row_scales, column_scales
