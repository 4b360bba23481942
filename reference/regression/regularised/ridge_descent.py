"""Gradient descent on the ridge cost."""

from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    floats,
    non_negative,
)
from reference.regression.descent.convergence import (
    counted,
    gershgorin_rate,
    require_minimum,
    until_level,
)
from reference.regression.descent.feature_scaling import as_given, standardised
from reference.regression.descent.run import Run, Steps, record, starting_point
from reference.regression.regularised.newton import hessian
from reference.regression.regularised.penalty import Diagonal, penalty_diagonal
from reference.regression.regularised.ridge import (
    ridge,
    ridge_cost_of,
    ridge_gradient_of,
)


def ridge_steps(
    X: Matrix, y: Vector, lam: Number, D: Diagonal, theta: Vector, rate: Number
) -> Steps:
    """Yield θ, J_λ and its gradient g at the start and after each step."""
    m = len(X)
    while True:
        r = y - X @ theta
        g = ridge_gradient_of(X, r, lam, D, theta)
        yield theta, ridge_cost_of(r, lam, D, theta), g
        alpha = rate or ridge_line_search(X, lam, D, g)
        # eq: ridge-step
        theta = theta - alpha / m * g


def ridge_line_search(X: Matrix, lam: Number, D: Diagonal, g: Vector) -> float:
    """Return the rate that goes 90% of the way to the lowest point ahead."""
    u = g / g.norm()
    return 0.9 * len(X) / ((X @ u).norm() ** 2 + lam * (u @ (D @ u)))


def ridge_descent(
    X: MatrixLike,
    y: VectorLike,
    lam: Number,
    alpha: Number | None = None,
    *,
    start: VectorLike | None = None,
    iterations: int | None = None,
) -> Run:
    """Walk down the ridge cost from `start`, or from zero.

    The defaults and settings are those of `batch_gradient_descent`. The
    penalty is always on θ in the original units, as it is in `ridge`.

    >>> print(ridge_descent([[1, -1], [1, 1]], [1, 5], 2).theta)
    [3, 1]
    """
    lam = non_negative(lam, "lam")
    X, y, theta, alpha, lam = starting_point(X, y, start, alpha, lam)
    D = penalty_diagonal(X)
    if iterations is not None:
        alpha = alpha or gershgorin_rate(X, hessian(X, lam))
        steps = ridge_steps(X, y, lam, D, theta, alpha)
        return record(counted(steps, iterations), y, theta)

    X, y, theta = floats(X, y, theta)
    Z, beta, unscale = (
        as_given(X, theta) if alpha else standardised(X, theta, lam)
    )
    w = D @ unscale(D.entries)  # θⱼ = wⱼβⱼ, so βⱼ² has the price λwⱼ²
    steps = ridge_steps(Z, y, lam, Diagonal(w.times(w)), beta, alpha)
    run = record(until_level(steps, Z, y), y, theta, unscale)
    minimum = ridge(X, y, lam) if lam else None
    return require_minimum(run, X, y, own_rates=not alpha, minimum=minimum)
