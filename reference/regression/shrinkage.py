"""Ridge regression: least squares with a price on the squared weights."""

import math
from collections.abc import Callable

from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    floats,
    is_exact,
    solve,
)
from reference.linalg.kernels import length
from reference.regression.moments import Moments, Whole, exactly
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
    D = penalty_matrix(X, penalise_intercept)
    if is_exact(X):
        # eq: ridge
        return solve(X.T @ X + lam * D, X.T @ y)

    if _suits_stacking(X, lam):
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
    """Pass once over float data, and return the map from λ > 0 to θ."""
    m, n = X.shape
    centre = frees_intercept(X, penalise_intercept)
    return _by_rows(X, y, centre) if n > m else _by_columns(X, y, centre)


def _suits_stacking(X: Matrix, lam: float) -> bool:
    """Say whether X is tall, and neither it nor √λ drowns the other."""
    m, n = X.shape
    ratios = (length(x) / math.sqrt(lam) for x in X.columns if any(x))
    return n <= m and all(1 / REACH < ratio < REACH for ratio in ratios)


def _by_columns(X: Matrix, y: Vector, centre: bool) -> RidgeSolver:
    """Solve n equations, one for each weight."""
    moments = Moments.of(X, y, centre=centre)
    G, c = moments.G, moments.c
    # eq: ridge-centred
    return lambda lam: moments.answer(precise_solve(_shifted(G, lam), c))


def _by_rows(X: Matrix, y: Vector, centre: bool) -> RidgeSolver:
    """Solve m equations, one for each row."""
    means = [Whole.of(x).mean() if centre else 0 for x in X.columns]
    y_mean = Whole.of(y).mean() if centre else 0
    Z = Matrix(Vector(map(exactly, x)) - means for x in X.rows)
    z = Vector(exactly(y_i) - y_mean for y_i in y)
    K = Moments.of(Z.T, Vector(means), centre=False).G  # ZZᵀ

    def solver(lam: Number) -> Vector:
        # eq: ridge-dual
        theta = Z.T @ precise_solve(_shifted(K, lam), z)

        theta_0 = y_mean - theta @ means if centre else theta[0]
        return floats(Vector([theta_0, *theta[1:]]))[0]

    return solver


def _shifted(A: Matrix, lam: Number) -> Rows:
    """Return A + λI, exactly."""
    return [
        (*a[:i], a[i] + exactly(lam), *a[i + 1 :])
        for i, a in enumerate(A.rows)
    ]
