"""Coordinate descent on the lasso's cost."""

from reference.linalg import Matrix, MatrixLike, Number, Vector, VectorLike
from reference.linalg.kernels import dot
from reference.regression.descent.convergence import require_moderate_size
from reference.regression.descent.run import Run
from reference.regression.regularised.lasso import (
    Gram,
    coordinate_step,
    correlations_and_cost,
    support,
)
from reference.regression.regularised.penalty import (
    centred,
    penalised_set,
    step_count,
)


def coordinate_descent(
    X: MatrixLike, y: VectorLike, lam: Number, sweeps: int
) -> Run:
    """Take exactly this many sweeps from zero down the lasso's cost.

    On correlated columns it may stop far short of the minimum.

    >>> print(coordinate_descent([[1, -1], [1, 1]], [1, 5], 1, 1).theta)
    [3, 1.5]
    """
    X, y, lam = penalised_set(X, y, lam)
    X, y, with_intercept = centred(X, y)
    G, varying = Gram(X, y), support(map(any, X.columns))
    for j in varying:
        require_moderate_size(Matrix.trusted((X.columns[j],)))
    theta, path = list(0 * G.c), [0 * G.c]
    for _ in range(step_count(sweeps, "sweeps")):
        for j in varying:
            rho_j = G.c[j] - dot(G[j], theta)
            theta[j] = coordinate_step(rho_j, G[j][j], theta[j], lam)
        path.append(Vector.computed(theta))
    costs = [correlations_and_cost(G, lam, theta)[1] for theta in path]
    return Run(tuple(map(with_intercept, path)), tuple(costs))
