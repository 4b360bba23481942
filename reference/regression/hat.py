"""The diagonal of the hat matrix H, which maps y to the fitted values."""

from reference.linalg import (
    EPSILON,
    Matrix,
    MatrixLike,
    Vector,
    as_matrix,
    inverse,
    is_exact,
    promote,
)
from reference.linalg.dependence import columns_of
from reference.linalg.kernels import dot
from reference.regression.straightening import (
    Straightener,
    independent_columns,
)

ROUNDING = 16 * EPSILON  # a leverage this close to 1 is reported as 1


def leverage(X: MatrixLike) -> Vector:
    """Return hᵢ, the share that each yᵢ has in its own fitted value.

    X may have any rank, and the leverages sum to it. They are exact in
    fractions, and in floats right to about 1e-15 however X is conditioned.

    >>> print(leverage([[1, 1], [1, 1], [1, 1], [1, 4]]))
    [0.333333, 0.333333, 0.333333, 1]
    """
    (X,) = promote(as_matrix(X, "X"))
    if not any(X.entries()):
        return X.T[0]
    return hat_diagonal(spanning_columns(X))


def spanning_columns(X: Matrix) -> Matrix:
    """Return a B with the span of X, for which it is safe to form BᵀB.

    X is promoted, and not all zeros.
    """
    if is_exact(X):
        return columns_of(X, independent_columns(X))
    return Straightener.of(X).transform(X.rows)


def hat_diagonal(B: Matrix) -> Vector:
    """Return the leverages of a matrix from `spanning_columns`."""
    # eq: leverage
    G = inverse(B.T @ B)
    h = [dot(b, [dot(g, b) for g in G.rows]) for b in B.rows]

    if not is_exact(B):
        h = [1.0 if h_i > 1 - ROUNDING else h_i for h_i in h]
    return Vector.computed(h)
