"""The linear model: its hypothesis, its cost, and the cost's gradient."""

from reference.errors import ShapeError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    as_vector,
    promote,
)
from reference.linalg.labels import (
    Labels,
    keep_labels,
    require_columns,
    require_entries,
)
from reference.linalg.promotion import Values, linear_system


def add_intercept(X: MatrixLike) -> Matrix:
    """Put the column x₀ = 1 in front.

    >>> add_intercept([[5], [7]])
    Matrix([[1, 5], [1, 7]])
    """
    X = as_matrix(X, "X")
    # eq: intercept
    with_ones = Matrix.computed((1, *x) for x in X.rows)

    return keep_labels(with_ones, X)


def predict(X: MatrixLike, theta: VectorLike) -> Vector:
    """Return the hypothesis h(x) = θᵀx for each row x of X.

    >>> predict([[1, 0], [1, 10]], [1, 2])
    Vector([1.0, 21.0])
    """
    X = as_matrix(X, "X")
    X, theta = promote(X, weights_for(X, theta))
    # eq: hypothesis
    return X @ theta


def residuals(X: MatrixLike, y: VectorLike, theta: VectorLike) -> Vector:
    """Return what the model leaves unexplained, row by row."""
    X, y, theta = fitted_set(X, y, theta)
    # eq: residual
    return y - X @ theta


def cost(X: MatrixLike, y: VectorLike, theta: VectorLike) -> Number:
    """Return J(θ), half the sum of the squared errors.

    >>> cost([[1, 0], [1, 1]], [1, 3], [0, 0])
    5.0
    """
    return cost_of(residuals(X, y, theta))


def cost_of(r: Vector) -> Number:
    """Return J from the residuals."""
    # eq: cost
    return r @ r / 2


def gradient(X: MatrixLike, y: VectorLike, theta: VectorLike) -> Vector:
    """Return ∇J(θ), the direction in which the cost rises fastest.

    >>> gradient([[1, 0], [1, 1]], [1, 3], [0, 0])
    Vector([-4.0, -3.0])
    """
    X, y, theta = fitted_set(X, y, theta)
    return gradient_of(X, y - X @ theta)


def gradient_of(X: Matrix, r: Vector) -> Vector:
    """Return ∇J from the residuals."""
    # eq: gradient
    return -(X.T @ r)


def intercept_column(X: Matrix) -> int | None:
    """Return the number of the first column of all ones, if there is one.

    Rows that were taken from a table keep its intercept, even if some other
    column happens to be all ones in them.
    """
    X = getattr(X, "source", X)  # no need to make decimals
    ones = (j for j, x in enumerate(X.columns) if x[0] == 1 and set(x) == {1})
    return getattr(X, "_intercept", next(ones, None))


def has_intercept(X: MatrixLike) -> bool:
    """Say whether a column is all ones. It may stand anywhere."""
    return intercept_column(as_matrix(X, "X")) is not None


def training_set(
    X: MatrixLike, y: VectorLike, *others: *Values
) -> tuple[Matrix, Vector, *Values]:
    """Check a design matrix and its targets, and promote them together.

    Any `others`, such as a checked λ or θ, are promoted with them.
    """
    return linear_system(X, y, *others, names=("X", "y"))


def weights_for(X: Matrix, theta: VectorLike, name: str = "theta") -> Vector:
    """Check that θ has one weight for each column of X."""
    theta = as_vector(theta, name)
    n = X.shape[1]
    if len(theta) != n:
        hint = "; see add_intercept" if len(theta) == n + 1 else ""
        raise ShapeError(
            f"X has {n} column{'s' * (n > 1)}, but {name} has length "
            f"{len(theta)}{hint}"
        )
    return theta


def fitted_set(
    X: MatrixLike, y: VectorLike, theta: VectorLike
) -> tuple[Matrix, Vector, Vector]:
    """Check a training set and a θ for it, and promote them together."""
    X = as_matrix(X, "X")
    return training_set(X, y, weights_for(X, theta))


def new_rows(X: MatrixLike, n: int, labels: Labels) -> Matrix:
    """Check rows for a model that was fitted to n columns of these labels."""
    X = as_matrix(X, "X")
    require_columns(X, X.shape[1], n, labels)
    return X


def new_row(x: VectorLike, n: int, labels: Labels) -> Vector:
    """Check one such row."""
    x = as_vector(x, "x")
    require_entries(labels, x)
    require_columns(x, len(x), n, labels)
    return x
