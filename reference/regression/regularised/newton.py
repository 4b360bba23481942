"""Newton's method on the ridge cost."""

from fractions import Fraction

from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    VectorLike,
    non_negative,
    precise,
    promote,
    require_independent,
    solve,
)
from reference.linalg.scalars import allow_for
from reference.regression.descent.run import Run, starting_point
from reference.regression.regularised.penalty import (
    penalty_diagonal,
    penalty_matrix,
)
from reference.regression.regularised.ridge import (
    ridge_cost_of,
    ridge_gradient_of,
)


@precise
def newton(
    X: MatrixLike,
    y: VectorLike,
    lam: Number,
    *,
    start: VectorLike | None = None,
) -> Run:
    """Minimise the ridge cost by Newton's method, which needs one step.

    >>> newton([[1, -1], [1, 1]], [1, 5], 2)
    Run(theta=[3, 1], iterations=1, cost=2)
    """
    lam = non_negative(lam, "lam")
    X, y, theta, _, lam = starting_point(X, y, start, None, lam)
    if lam == 0:
        require_independent(X)
    D, H = penalty_diagonal(X), hessian(X, lam)
    g = ridge_gradient_of(X, y - X @ theta, lam, D, theta)
    # eq: newton-step
    theta_new = theta - solve(H, g)

    # A distant start cancels, so it calls for more working digits.
    (tiny,) = promote(Fraction(1, 10**330))  # less than any float
    allow_for(1 + theta.norm_max() / (tiny + min(map(abs, theta_new))))
    path = theta, theta_new
    return Run(path, tuple(ridge_cost_of(y - X @ t, lam, D, t) for t in path))


def hessian(X: Matrix, lam: Number) -> Matrix:
    """Return the second derivatives of the ridge cost, the same for any θ."""
    D = penalty_matrix(X)
    # eq: ridge-hessian
    return X.T @ X + lam * D
