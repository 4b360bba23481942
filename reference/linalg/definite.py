"""The square root of a positive definite matrix."""

import math

from reference.errors import DomainError
from reference.linalg.kernels import EPSILON, Number, dot
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.promotion import floats
from reference.linalg.triangular import forward_substitution

ASYMMETRY = 1e-8  # of √(aᵢᵢaⱼⱼ); less than this is taken for rounding


def cholesky(A: MatrixLike) -> Matrix:
    """Return the lower triangular L with LLᵀ = A and a positive diagonal.

    >>> cholesky([[4, 2], [2, 10]])
    Matrix([[2.0, 0.0], [1.0, 3.0]])
    """
    (A,) = floats(as_matrix(A, "A"))
    n = A.require_square("the Cholesky factor")
    _require_symmetric(A)
    L: list[list[Number]] = []
    for i, a in enumerate(A.rows):
        # eq: cholesky
        l = forward_substitution(L, a[:i])
        square = a[i] - dot(l, l)
        _require_positive(square, rounding=n * EPSILON * a[i], row=i)
        L.append([*l, math.sqrt(square)])
    return Matrix.computed(row + [0.0] * (n - len(row)) for row in L)


def _require_symmetric(A: Matrix) -> None:
    a = A.rows
    sizes = [math.sqrt(math.fabs(row[i])) for i, row in enumerate(a)]
    for i in range(len(a)):
        for j in range(i):
            if math.fabs(a[i][j] - a[j][i]) > ASYMMETRY * sizes[i] * sizes[j]:
                raise DomainError(
                    f"the matrix is not symmetric: entry [{i}][{j}] is "
                    f"{a[i][j]}, but [{j}][{i}] is {a[j][i]}"
                )


def _require_positive(square: Number, rounding: Number, row: int) -> None:
    if not square > max(rounding, 0):
        raise DomainError(
            "the matrix is not positive definite, to within rounding: "
            f"the pivot of row {row} is {square:.3g}"
        )
