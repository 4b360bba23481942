"""Ridge regression: least squares with a price on the squared weights."""

import math
from collections.abc import Callable

from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    is_exact,
    solve,
)
from reference.linalg.kernels import length
from reference.linalg.rational import Whole, exactly
from reference.regression.moments import Moments
from reference.regression.penalty import (
    frees_intercept,
    penalised_set,
    penalty_matrix,
)
from reference.regression.precise import Rows, precise_solve
from reference.regression.solvers import least_squares

RidgeSolver = Callable[[Number], Vector]

REACH = 1e8  # a stacked column's two parts must be within this factor


def ridge(
    X: MatrixLike,
    y: VectorLike,
    lam: Number,
    *,
    penalise_intercept: bool = False,
) -> Vector:
    """Return the θ that minimises ½‖Xθ − y‖² + (λ/2)‖Dθ‖².

    Exact in fractions, and as accurate as `least_squares` in floats. If
    λ > 0, X may have dependent columns, or more columns than rows.

    >>> print(ridge([[1, -1], [1, 0], [1, 1]], [98, 100, 102], 2))
    [100, 1]
    """
    X, y, lam = penalised_set(X, y, lam)
    if lam == 0:
        return least_squares(X, y)
    m, n = X.shape
    if n <= m and is_exact(X):
        D = penalty_matrix(X, penalise_intercept)
        # eq: ridge
        return solve(X.T @ X + lam * D, X.T @ y)

    if n <= m and _suits_stacking(X, lam):
        D = penalty_matrix(X, penalise_intercept)
        # eq: ridge-stacked
        return least_squares(*stacked(X, y, lam, D))

    return ridge_solver(X, y, penalise_intercept)(lam)


def stacked(
    X: Matrix, y: Vector, lam: float, D: Matrix
) -> tuple[Matrix, Vector]:
    """Add the rows whose squared errors are the penalty."""
    # eq: ridge-stacked
    rows = [row for s in two_roots(lam) for row in (s * D).rows if any(row)]
    return Matrix([*X.rows, *rows]), Vector([*y, *[0.0] * len(rows)])


def two_roots(lam: float) -> tuple[float, float]:
    """Return two numbers whose squares sum to λ, as √λ alone rounds."""
    # eq: two-roots
    s = math.sqrt(lam)
    s = s if exactly(s) ** 2 <= lam else math.nextafter(s, 0)
    return s, s * math.sqrt(exactly(lam) / exactly(s) ** 2 - 1)


def ridge_solver(
    X: Matrix, y: Vector, penalise_intercept: bool = False
) -> RidgeSolver:
    """Take exact sums once, and return the map from λ > 0 to θ."""
    moments = Moments(X, y, frees_intercept(X, penalise_intercept)).precise
    A, solve_A = smaller_gram(moments), solve if is_exact(X) else precise_solve

    def by_columns(lam: Number) -> Vector:
        # eq: ridge-centred
        return solve_A(shifted(A, lam), moments.c)

    def by_rows(lam: Number) -> Vector:
        *Z, z = moments.columns
        # eq: ridge-dual
        a = Whole.of(solve_A(shifted(A, lam), z.fractions()))
        return Vector.computed(Z_j @ a for Z_j in Z)

    weights = by_columns if len(A) == X.shape[1] else by_rows
    return lambda lam: moments.with_intercept(weights(lam))


def smaller_gram(moments: Moments) -> Rows:
    """Return ZᵀZ from exact moments, or ZZᵀ if that has fewer rows."""
    m, n = moments.X.shape
    if n <= m:
        return moments.block(range(n))
    rows = zip(*(Z_j.fractions() for Z_j in moments.columns[:-1]))
    Z = list(map(Whole.of, rows))
    return [[u @ v for v in Z] for u in Z]


def shifted(A: Rows, lam: Number) -> Rows:
    """Return A + λI, exactly."""
    return [
        (*a[:i], a[i] + exactly(lam), *a[i + 1 :]) for i, a in enumerate(A)
    ]


def _suits_stacking(X: Matrix, lam: float) -> bool:
    """Say whether neither a column of X nor √λ drowns the other."""
    ratios = (length(x) / math.sqrt(lam) for x in X.columns if any(x))
    return all(1 / REACH < ratio < REACH for ratio in ratios)
