"""Changes of units that round nothing."""

import math
import sys
from collections.abc import Iterable

from reference.linalg.kernels import Number, length
from reference.linalg.matrix import Matrix
from reference.linalg.vector import Vector


def scale_of(v: Iterable[Number]) -> float:
    """Return the power of two that brings the length of v into [1, 2).

    Dividing by it changes the exponents of floats and none of their digits.

    >>> scale_of([6, 8])
    8.0
    """
    size = min(length(v), sys.float_info.max) or 1.0
    # eq: column-scaling
    _, exponent = math.frexp(size)
    return math.ldexp(1, exponent - 1)


def scale_rows(A: Matrix) -> tuple[Matrix, Vector]:
    """Return Z and s with A = diag(s) Z, and Z's rows of length near 1."""
    s = [scale_of(row) for row in A.rows]
    Z = [[a / s_i for a in row] for row, s_i in zip(A.rows, s)]
    return Matrix.computed(Z), Vector.computed(s)


def scale_columns(A: Matrix) -> tuple[Matrix, Vector]:
    """Return Z and s with A = Z diag(s), and Z's columns of length near 1."""
    Z_transposed, s = scale_rows(A.T)
    return Z_transposed.T, s
