"""Batch gradient descent."""

from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    floats,
)
from reference.regression.descent.convergence import (
    counted,
    require_minimum,
    stable_rate,
    until_level,
    until_small_change,
)
from reference.regression.descent.feature_scaling import as_given, standardised
from reference.regression.descent.run import Run, Steps, record, starting_point
from reference.regression.model import cost_of, gradient_of


def batch_steps(X: Matrix, y: Vector, theta: Vector, rate: Number) -> Steps:
    """Yield θ, J and ∇J at the start and after each step, for ever."""
    m = len(X)
    while True:
        r = y - X @ theta
        J, nabla_J = cost_of(r), gradient_of(X, r)
        yield theta, J, nabla_J
        alpha = rate or line_search(X, nabla_J)
        # eq: batch-step
        theta = theta - alpha / m * nabla_J


def line_search(X: Matrix, nabla_J: Vector) -> float:
    """Return the rate that goes 90% of the way to the lowest point ahead."""
    m, X_nabla_J = len(X), X @ nabla_J
    if not any(X_nabla_J):  # θ is at the minimum
        return 0.0
    # eq: line-search
    return 0.9 * m * (nabla_J.norm() / X_nabla_J.norm()) ** 2


def batch_gradient_descent(
    X: MatrixLike,
    y: VectorLike,
    alpha: Number | None = None,
    *,
    start: VectorLike | None = None,
    iterations: int | None = None,
    epsilon: Number | None = None,
) -> Run:
    """Walk downhill from `start`, or from zero, to the least-squares θ.

    By default it standardises the features, chooses each rate, and ends at
    the minimum or raises an error. With `alpha` or `iterations` it walks on
    X as it is, at one rate. Give `iterations` to take exactly that many
    steps, or `epsilon` to stop when the cost changes by less than that.

    >>> print(batch_gradient_descent([[1, 1000], [1, 3000]], [5, 9]).theta)
    [3, 0.002]
    """
    X, y, theta, alpha = starting_point(X, y, start, alpha)
    if iterations is not None:
        if epsilon is not None:
            raise DomainError("give iterations or epsilon, but not both")
        steps = batch_steps(X, y, theta, alpha or stable_rate(X))
        return record(counted(steps, iterations), y, theta)

    X, y, theta = floats(X, y, theta)
    Z, beta, unscale = as_given(X, theta) if alpha else standardised(X, theta)
    steps = batch_steps(Z, y, beta, alpha)
    if epsilon is not None:
        return record(until_small_change(steps, epsilon), y, theta, unscale)
    run = record(until_level(steps, Z, y), y, theta, unscale)
    return require_minimum(run, X, y, own_rates=not alpha)
