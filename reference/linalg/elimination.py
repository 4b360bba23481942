"""Gaussian elimination, and what it gives: solve, inverse and determinant.

`lu` is the method. The rest use its factors: they try floats first, and start
again in decimals if `require_digits` finds that rounding has spoilt them.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from reference.errors import SingularMatrixError
from reference.linalg.kernels import Number
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.precision import LostDigits, precise
from reference.linalg.promotion import is_exact, linear_system, promote
from reference.linalg.safeguards import (
    require_digits,
    require_float,
    require_range,
    singular_for_certain,
    with_more_digits,
)
from reference.linalg.triangular import back_substitution, forward_substitution
from reference.linalg.vector import Vector, VectorLike


def lu(A: MatrixLike) -> "LU":
    """Reduce a square matrix to an upper triangle U by row operations.

    L records the multipliers. Only a pivot of exactly zero is refused.

    >>> order, L, U = lu([[1, 4], [2, 2]])
    >>> order, L.tolist(), U.tolist()
    ((1, 0), [[1, 0], [0.5, 1]], [[2.0, 2.0], [0, 3.0]])
    """
    (A,) = promote(as_matrix(A, "A"))
    n = A.require_square("elimination")
    order, U = list(range(n)), A.tolist()
    L: list[list[Number]] = [[0] * n for _ in range(n)]
    for k in range(n):
        # eq: pivoting
        p = max(range(k, n), key=lambda i: abs(U[i][k]))

        if U[p][k] == 0:
            raise (SingularMatrixError if is_exact(A) else LostDigits)(
                f"the matrix is singular: column {k} is zero or a combination "
                "of those before it; pinv gives the minimum-norm solution"
            )
        U[k], U[p] = U[p], U[k]
        L[k], L[p] = L[p], L[k]
        order[k], order[p] = order[p], order[k]
        L[k][k], U_k, rest = 1, U[k], list(range(k + 1, n))
        for L_i, U_i in zip(L[k + 1 :], U[k + 1 :]):
            # eq: elimination
            L_ik = U_i[k] / U_k[k]
            for j in rest:
                U_i[j] = U_i[j] - L_ik * U_k[j]

            L_i[k], U_i[k] = L_ik, 0
    return LU(tuple(order), Matrix.computed(L), Matrix.computed(U))


class LU(NamedTuple):
    """The factors of PA = LU. Row i of PA is row `order[i]` of A."""

    order: tuple[int, ...]
    L: Matrix
    U: Matrix

    def solve(self, b: Sequence[Number]) -> list[Number]:
        """Return the x with Ax = b, with no check on its accuracy."""
        _, b = linear_system(self.U, b)
        return Vector.computed(self.substitute(b)).tolist()

    def substitute(self, b: Sequence[Number]) -> list[Number]:
        """Run the two triangular solves on a b that has been checked."""
        order, L, U = self
        # eq: lu-solve
        z = forward_substitution(L.rows, [b[i] for i in order])
        return back_substitution(U.rows, z)

    def sign(self) -> int:
        """Return det P: −1 to the number of pairs that are out of order."""
        swaps = sum(i > j for i, j in combinations(self.order, 2))
        return -1 if swaps % 2 else 1


def solve(A: MatrixLike, b: VectorLike) -> Vector:
    """Return the x with Ax = b. A singular A is refused.

    >>> solve([[0, 2], [3, 1]], [4, 5])
    Vector([1.0, 2.0])
    """
    A, b = linear_system(A, b)
    try:
        return require_range(A, require_digits(lu(A)).substitute(b), b)
    except LostDigits:
        return with_more_digits(solve, A, b)


def inverse(A: MatrixLike) -> Matrix:
    """Return A⁻¹. To compute A⁻¹b, `solve` is faster.

    >>> inverse([[2, 1], [0, 4]])
    Matrix([[0.5, -0.125], [0.0, 0.25]])
    """
    (A,) = promote(as_matrix(A, "A"))
    try:
        factors = require_digits(lu(A))
    except LostDigits:
        return with_more_digits(inverse, A)
    _, I = promote(A, Matrix.identity(len(A)))
    # eq: inverse
    return Matrix.computed(factors.substitute(e) for e in I.rows).T


def determinant(A: MatrixLike) -> Number:
    """Return det A, the signed product of the pivots.

    >>> determinant([[1, 4], [2, 2]])
    -6.0
    """
    (A,) = promote(as_matrix(A, "A"))
    try:
        factors = require_digits(lu(A))
    except SingularMatrixError:
        if singular_for_certain(A):
            return abs(0 * A[0][0])
        return with_more_digits(determinant, A, refuse_singular=False)
    # eq: determinant
    pivots = [factors.U[k][k] for k in range(len(A))]
    return _product([factors.sign(), *pivots])


@precise
def _product(numbers: list[Number]) -> Number:
    """Multiply in decimals, where no partial product can overflow."""
    return require_float(math.prod(promote(*numbers)), "the determinant")
