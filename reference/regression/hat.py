"""The diagonal of the hat matrix H, which maps y to the fitted values."""

from reference.linalg import (
    MatrixLike,
    Vector,
    as_matrix,
    promote,
)
from reference.regression.projection import projection_onto


def leverage(X: MatrixLike) -> Vector:
    """Return hᵢ, the share that each yᵢ has in its own fitted value.

    X may have any rank, and the leverages sum to it. They are exact in
    fractions, and in floats right to about 1e-15 however X is conditioned.

    >>> print(leverage([[1, 1], [1, 1], [1, 1], [1, 4]]))
    [0.333333, 0.333333, 0.333333, 1]
    """
    (X,) = promote(as_matrix(X, "X"))
    projection = projection_onto(X)
    if projection is None:
        return X.T[0]
    return Vector.computed(h for h, _ in projection.leverages)
