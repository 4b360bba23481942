"""The least-squares solvers to use."""

from reference.errors import SingularMatrixError
from reference.linalg import Matrix, MatrixLike, Vector, VectorLike
from reference.linalg.fitting import (
    first_dependence,
    shortest_solver,
    unique_solver,
)
from reference.regression.model import training_set


def least_squares(X: MatrixLike, y: VectorLike) -> Vector:
    """Return the one θ that minimises the cost, right to the last digits.

    It agrees with the exact solution of its float input to 14 digits or
    more, up to condition number 1e12. Dependent columns are refused.

    >>> timestamps = [[1, 1.8e12 + 1000 * i] for i in range(4)]
    >>> least_squares(timestamps, [1, 3, 5, 7])
    Vector([-3599999999.0, 0.002])
    """
    X, y = training_set(X, y)
    solver = unique_solver(X)
    if solver is None:
        raise SingularMatrixError(
            f"θ is not unique: {describe_dependence(X)}. Drop a column, or "
            "use minimum_norm for the shortest θ. If the columns are powers "
            "of some x, or lie far from zero, centre x first"
        )
    return solver(y)


def minimum_norm(X: MatrixLike, y: VectorLike) -> Vector:
    """Return X⁺y: of all the θ that minimise the cost, the shortest.

    >>> print(minimum_norm([[1, 2], [2, 4], [3, 6]], [5, 10, 15]))
    [1, 2]
    """
    X, y = training_set(X, y)
    # eq: minimum-norm
    X_plus = shortest_solver(X)
    return X_plus(y)


def describe_dependence(X: Matrix) -> str:
    """Say which column of a promoted X depends on which others."""
    m, n = X.shape
    if m < n:
        return f"X has more columns ({n}) than rows ({m})"
    *others, j = first_dependence(X)
    if not others:
        return f"column {j} of X is all zeros"
    how = "combination of columns" if others[1:] else "multiple of column"
    return (
        f"column {j} of X is, to within rounding, a {how} "
        f"{', '.join(map(str, others))} (counting from 0)"
    )
