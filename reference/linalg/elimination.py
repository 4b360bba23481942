"""Gaussian elimination with partial pivoting, recorded as PA = LU."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from reference.errors import SingularMatrixError
from reference.linalg.kernels import Number, dot
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.promotion import linear_system, promote
from reference.linalg.triangular import back_substitution, forward_substitution
from reference.linalg.vector import Vector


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


def lu(A: MatrixLike) -> LU:
    """Factor a square matrix. Only a pivot of exactly zero is refused.

    >>> order, L, U = lu([[1, 4], [2, 2]])
    >>> order, L.tolist(), U.tolist()
    ((1, 0), [[1, 0], [0.5, 1]], [[2.0, 2.0], [0, 3.0]])
    """
    (A,) = promote(as_matrix(A, "A"))
    A.require_square("elimination")
    return eliminate(A)


def eliminate(A: Matrix) -> LU:
    """Build L and U a column at a time, each entry from one dot product."""
    n = len(A)
    order = list(range(n))
    L: list[list[Number]] = [[] for _ in order]  # rows, left of the diagonal
    U_columns = []
    for k, a in enumerate(A.columns):
        u: list[Number] = []
        # eq: elimination
        for i in range(k):
            u.append(a[order[i]] - dot(L[i], u))
        s = [a[order[i]] - dot(L[i], u) for i in range(k, n)]

        # eq: pivoting
        pivot = max(s, key=abs)
        p = s.index(pivot)

        if pivot == 0:
            raise SingularMatrixError(
                f"the matrix is singular: column {k} is zero or a combination "
                "of those before it; pinv gives the minimum-norm solution"
            )
        s[0], s[p] = s[p], s[0]
        L[k], L[k + p] = L[k + p], L[k]
        order[k], order[k + p] = order[k + p], order[k]
        # eq: pivoting
        for i in range(k + 1, n):
            L[i].append(s[i - k] / pivot)

        U_columns.append([*u, pivot] + [0] * (n - k - 1))
    U = Matrix.computed(U_columns).T  # an overflow in L would spread to U
    L_rows = [(*row, 1) + (0,) * (n - i - 1) for i, row in enumerate(L)]
    return LU(tuple(order), Matrix.trusted(tuple(L_rows)), U)
