"""Ridge regression: least squares with a price on the squared weights."""

from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    as_vector,
    inverse,
    non_negative,
    positive,
    precise,
    promote,
    rank,
    require_independent,
    solve,
)
from reference.regression.model import (
    cost_of,
    gradient_of,
    intercept_column,
    residuals,
    training_set,
)
from reference.regression.regularised.penalty import (
    Diagonal,
    penalised_set,
    penalty_diagonal,
    penalty_matrix,
)


@precise
def ridge(
    X: MatrixLike,
    y: VectorLike,
    lam: Number,
    *,
    penalise_intercept: bool = False,
) -> Vector:
    """Return the θ that minimises ½‖Xθ − y‖² + (λ/2)‖Dθ‖².

    If λ > 0, X may have dependent columns, or more columns than rows.

    >>> print(ridge([[1, -1], [1, 0], [1, 1]], [98, 100, 102], 2))
    [100, 1]
    """
    X, y, lam = penalised_set(X, y, lam)
    if lam == 0:
        require_independent(X)
    if X.shape[1] > len(X):
        return ridge_dual(X, y, lam, penalise_intercept=penalise_intercept)
    D = penalty_matrix(X, penalise_intercept)
    # eq: ridge
    return solve(X.T @ X + lam * D, X.T @ y)


def ridge_cost(
    X: MatrixLike,
    y: VectorLike,
    theta: VectorLike,
    lam: Number,
    *,
    penalise_intercept: bool = False,
) -> Number:
    """Return J_λ(θ), the cost that `ridge` minimises.

    >>> ridge_cost([[2]], [1], [1], 4)
    2.5
    """
    X, y, lam, theta = penalised_set(X, y, lam, as_vector(theta, "theta"))
    D = penalty_diagonal(X, penalise_intercept)
    return ridge_cost_of(residuals(X, y, theta), lam, D, theta)


def ridge_cost_of(
    r: Vector, lam: Number, D: Diagonal, theta: Vector
) -> Number:
    """Return J_λ from the residuals."""
    J = cost_of(r)
    # eq: ridge-cost
    return J + lam / 2 * (theta @ (D @ theta))


def ridge_gradient(
    X: MatrixLike,
    y: VectorLike,
    theta: VectorLike,
    lam: Number,
    *,
    penalise_intercept: bool = False,
) -> Vector:
    """Return ∇J_λ(θ).

    >>> ridge_gradient([[2]], [1], [1], 4)
    Vector([6.0])
    """
    X, y, lam, theta = penalised_set(X, y, lam, as_vector(theta, "theta"))
    D = penalty_diagonal(X, penalise_intercept)
    return ridge_gradient_of(X, residuals(X, y, theta), lam, D, theta)


def ridge_gradient_of(
    X: Matrix, r: Vector, lam: Number, D: Diagonal, theta: Vector
) -> Vector:
    """Return ∇J_λ from the residuals."""
    nabla_J = gradient_of(X, r)
    # eq: ridge-gradient
    return nabla_J + lam * (D @ theta)


@precise
def ridge_dual(
    X: MatrixLike,
    y: VectorLike,
    lam: Number,
    *,
    penalise_intercept: bool = False,
) -> Vector:
    """Return the θ of `ridge`, from one equation a row and not one a column.

    >>> print(ridge_dual([[3, 4]], [26], 1))
    [3, 4]
    """
    X, y, lam = training_set(X, y, positive(lam, "lam"))
    I = Matrix.identity(len(X))
    j_0 = None if penalise_intercept else intercept_column(X)
    if j_0 is None:
        # eq: ridge-dual
        return X.T @ solve(X @ X.T + lam * I, y)

    e = Vector(j == j_0 for j in range(X.shape[1]))  # 1 at the intercept
    # eq: ridge-dual-intercept
    *a, theta_0 = solve(bordered(X @ X.T + lam * I), [*y, 0])
    return X.T @ a + theta_0 * e


def bordered(K: Matrix) -> Matrix:
    """Return K with a last column and row of ones, which meet at a zero."""
    return Matrix([*([*row, 1] for row in K), [1] * len(K) + [0]])


@precise
def effective_degrees_of_freedom(
    X: MatrixLike, lam: Number, *, penalise_intercept: bool = False
) -> Number:
    """Return how many weights a ridge fit is worth. An intercept counts.

    >>> effective_degrees_of_freedom([[1, -1], [1, 1]], 2)
    1.5
    """
    X, lam = promote(as_matrix(X, "X"), non_negative(lam, "lam"))
    m, n = X.shape
    if lam == 0:
        return rank(X) + lam
    if n > m:
        K = X @ X.T + lam * Matrix.identity(m)
        free = not penalise_intercept and intercept_column(X) is not None
        M = inverse(bordered(K) if free else K)
        return m - lam * sum(M[i][i] for i in range(m))
    D = penalty_matrix(X, penalise_intercept)
    # eq: effective-df
    return (inverse(X.T @ X + lam * D) @ (X.T @ X)).trace()
