"""Weighted least squares: a fit in which some rows count more than others."""

from itertools import compress

from reference.errors import DomainError, ShapeError, SingularMatrixError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Vector,
    VectorLike,
    as_matrix,
    as_vector,
    non_negative,
    precise,
    require_independent,
    solve,
)
from reference.linalg.labels import require_same_rows
from reference.regression.model import training_set


@precise
def weighted_least_squares(
    X: MatrixLike, y: VectorLike, weights: VectorLike
) -> Vector:
    """Return the θ that minimises ½ Σ wᵢ (θᵀxᵢ − yᵢ)².

    A weight of 2 counts a row twice, and a weight of 0 leaves it out.

    >>> print(weighted_least_squares([[1], [1]], [0, 10], [1, 4]))
    [8]
    """
    X = as_matrix(X, "X")
    X, y, w = training_set(X, y, row_weights(X, weights))
    try:
        require_independent(X if all(w) else Matrix(compress(X, w)))
    except SingularMatrixError as error:
        raise type(error)(f"on the rows of positive weight, {error}") from None
    return weighted_normal_equations(X, y, w)


def weighted_normal_equations(X: Matrix, y: Vector, w: Vector) -> Vector:
    """Solve for θ, with no checks. W is diagonal, so it is never formed."""
    # eq: weighted-normal-equations
    XTW = Matrix.computed(w.times(x_j) for x_j in X.T)
    return solve(XTW @ X, XTW @ y)


def row_weights(X: Matrix, weights: VectorLike) -> Vector:
    """Check that each row has a weight, and that some row counts."""
    w = as_vector(weights, "weights")
    if len(w) != len(X):
        raise ShapeError(
            f"X has {len(X)} rows, but weights has length {len(w)}"
        )
    require_same_rows(X, w)
    non_negative(min(w), f"weights[{w.index(min(w))}]")
    if not any(w):
        raise DomainError("every weight is zero; at least one must not be")
    return w
