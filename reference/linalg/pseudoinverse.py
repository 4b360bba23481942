"""The pseudo-inverse A⁺, for a matrix of any shape and rank."""

from reference.linalg.dependence import rank_factors
from reference.linalg.jacobi import svd
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.promotion import is_exact, promote
from reference.linalg.scaling import scale_columns
from reference.linalg.systems import inverse


def pinv(A: MatrixLike) -> Matrix:
    """Return A⁺, which maps b to the shortest x that minimises ‖Ax − b‖.

    >>> print(pinv([[1, 2, 0], [2, 4, 0]]))
    [0.04  0.08]
    [0.08  0.16]
    [   0     0]
    """
    (A,) = promote(as_matrix(A, "A"))
    if not any(A.entries()):
        return A.T
    chosen, C, F = rank_factors(A)
    if len(chosen) == A.shape[1]:
        return left_inverse(A)
    # eq: pseudo-inverse
    return right_inverse(F) @ left_inverse(C)


def right_inverse(F: Matrix) -> Matrix:
    """Return F⁺ for the second rank factor, which is well conditioned."""
    # eq: right-inverse
    return F.T @ inverse(F @ F.T)


def left_inverse(C: Matrix) -> Matrix:
    """Return C⁺ for a promoted matrix whose columns are independent."""
    if is_exact(C):
        # eq: left-inverse
        return inverse(C.T @ C) @ C.T

    Z, scales = scale_columns(C)
    U, sigma, V = svd(Z)
    # eq: pseudo-inverse-svd
    Z_plus = V @ Matrix.diagonal(1 / s for s in sigma) @ U.T

    return Matrix.computed(row / s for row, s in zip(Z_plus, scales))
