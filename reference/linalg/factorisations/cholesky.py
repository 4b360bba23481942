"""The Cholesky factorisation: a square root of a positive definite matrix."""

from collections.abc import Sequence

from reference.errors import DomainError
from reference.linalg.checks import show
from reference.linalg.kernels import EPSILON, Number, dot
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix, outer
from reference.linalg.promotion import floats, is_exact, promote
from reference.linalg.scalars import negligible, sqrt
from reference.linalg.triangular import forward_substitution

ASYMMETRY = 10**8  # a difference this far below √(aᵢᵢaⱼⱼ) is rounding


def cholesky(A: MatrixLike) -> Matrix:
    """Return the lower triangular L with LLᵀ = A and a positive diagonal.

    >>> cholesky([[4, 2], [2, 10]])
    Matrix([[2.0, 0.0], [1.0, 3.0]])
    """
    A = _symmetric(A)
    L: list[list[Number]] = []
    for i, a in enumerate(A.rows):
        # eq: cholesky
        l = forward_substitution(L, a[:i])
        L.append([*l, _root_of_pivot(a[i] - dot(l, l), a, i)])
    zeros = [0 * L[0][0]] * len(L)
    return Matrix.computed(l + zeros[len(l) :] for l in L)


def gram_root(G: Matrix) -> Matrix:
    """Return a square R with RᵀR = G, where G = ZᵀZ for a Z of any rank."""
    left, R = G, []
    for j in range(len(G)):
        dependent = negligible(left[j][j], beside=G[j][j])
        R.append(0 * left[j] if dependent else left[j] / sqrt(left[j][j]))
        left -= outer(R[j], R[j])
    return Matrix(R)


def _root_of_pivot(pivot: Number, a: Sequence[Number], i: int) -> Number:
    """Return the square root of a pivot that stands clear of rounding."""
    rounding = len(a) * EPSILON * a[i] if type(pivot) is float else 0
    if not pivot > max(rounding, 0):
        raise DomainError(
            "the matrix is not positive definite, to within rounding: "
            f"the pivot of row {i} is {show(pivot)}"
        )
    return sqrt(pivot)


def _symmetric(A: MatrixLike) -> Matrix:
    """Check a symmetric matrix. Fractions become floats, as roots follow."""
    (A,) = promote(as_matrix(A, "A"))
    (A,) = floats(A) if is_exact(A) else (A,)
    a, n = A.rows, A.require_square("the Cholesky factor")
    if a != A.columns:
        sizes = [sqrt(abs(a[i][i])) for i in range(n)]
        for i in range(n):
            for j in range(i):
                if ASYMMETRY * abs(a[i][j] - a[j][i]) > sizes[i] * sizes[j]:
                    raise DomainError(
                        f"the matrix is not symmetric: entry [{i}][{j}] is "
                        f"{a[i][j]}, but [{j}][{i}] is {a[j][i]}"
                    )
    return A
