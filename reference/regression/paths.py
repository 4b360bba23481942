"""Ridge and the lasso as λ varies: their paths, and the λ for a budget."""

import math

from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    floats,
    inverse,
    is_exact,
    non_negative,
    positive,
    promote,
    rank,
    svd,
)
from reference.linalg.kernels import length
from reference.linalg.rational import exactly
from reference.regression.model import training_set
from reference.regression.moments import Moments, deviations
from reference.regression.penalty import (
    PenaltyPath,
    frees_intercept,
    geometric_grid,
    least_penalty,
    path_set,
)
from reference.regression.shrinkage import ridge_solver, shifted, smaller_gram
from reference.regression.solvers import least_squares
from reference.regression.sparsity import (
    centred_moments,
    largest_useful_penalty,
    lasso_steps,
)
from reference.regression.standardizer import mean_and_sd

DEPTH = 1e-4  # a default path ends this far below where the weights start


def ridge_path(
    X: MatrixLike,
    y: VectorLike,
    lams: VectorLike | None = None,
    *,
    points: int = 50,
    penalise_intercept: bool = False,
) -> PenaltyPath:
    """Fit ridge for each λ, with one pass over the rows.

    By default λ falls from where θ is near 0 to where it hardly shrinks.

    >>> ridge_path([[1], [-1]], [2, -2], [2, 6]).thetas
    (Vector([1.0]), Vector([0.5]))
    """
    if lams is None:
        X = as_matrix(X, "X")
        lams = _ridge_grid(X, points, frees_intercept(X, penalise_intercept))
    X, y, lams = path_set(X, y, lams)
    solver = ridge_solver(X, y, penalise_intercept)
    thetas = [solver(lam) if lam else least_squares(X, y) for lam in lams]
    return PenaltyPath(tuple(lams), tuple(thetas))


def lasso_path(
    X: MatrixLike,
    y: VectorLike,
    lams: VectorLike | None = None,
    *,
    points: int = 50,
) -> PenaltyPath:
    """Fit the lasso for each λ, with one pass over the rows.

    Each fit starts from that for the next larger λ. By default λ falls from
    `lambda_max` to where θ hardly shrinks.

    >>> lasso_path([[1], [-1]], [2, -2], [4, 1]).thetas
    (Vector([0.0]), Vector([1.5]))
    """
    if lams is None:
        moments = centred_moments(*floats(*training_set(X, y)))
        lams = _lasso_grid(moments, points)
    else:
        X, y, lams = path_set(X, y, lams)
        moments = centred_moments(X, y)
    theta, found = 0 * moments.precise.c, {}
    for lam in sorted(set(lams), reverse=True):
        # eq: warm-start
        theta = lasso_steps(moments, lam, start=theta)[-1]

        found[lam] = moments.precise.with_intercept(theta)
    return PenaltyPath(tuple(lams), tuple(found[lam] for lam in lams))


def ridge_lambda(X: MatrixLike, y: VectorLike, budget: Number) -> float:
    """Return the least λ whose ridge fit has ‖Dθ‖² ≤ budget.

    >>> round(ridge_lambda([[1], [-1]], [2, -2], 1), 12)
    2.0
    """
    X, y, t = floats(*training_set(X, y), positive(budget, "budget"))
    theta, free, radius = ridge_solver(X, y), frees_intercept(X), math.sqrt(t)
    # eq: ridge-budget
    return least_penalty(lambda lam: length([*theta(lam)][free:]) <= radius)


def lasso_lambda(X: MatrixLike, y: VectorLike, budget: Number) -> float:
    """Return the least λ whose lasso fit has ‖Dθ‖₁ ≤ budget.

    >>> round(lasso_lambda([[1], [-1]], [2, -2], 1.5), 12)
    1.0
    """
    t = exactly(non_negative(budget, "budget"))
    moments = centred_moments(*floats(*training_set(X, y)))
    theta = 0 * moments.precise.c

    def within_budget(lam: float) -> bool:
        nonlocal theta
        # eq: lasso-budget
        theta = lasso_steps(moments, lam, start=theta)[-1]
        return theta.norm_1() <= t

    return least_penalty(within_budget)


def effective_degrees_of_freedom(
    X: MatrixLike, lam: Number, *, penalise_intercept: bool = False
) -> Number:
    """Return how many weights a ridge fit is worth. An intercept counts.

    >>> round(effective_degrees_of_freedom([[1, -1], [1, 1]], 2), 12)
    1.5
    """
    X, lam = promote(as_matrix(X, "X"), non_negative(lam, "lam"))
    if lam == 0:
        return rank(X) + lam
    free = frees_intercept(X, penalise_intercept)
    if is_exact(X):
        G = smaller_gram(Moments(X, X.T[0], centre=free))  # any y will do
        # eq: effective-df
        return free + (inverse(shifted(G, lam)) @ Matrix(G)).trace()

    Z = Matrix(map(deviations, X.T)).T if free else X
    sigma = svd(Z).sigma[: rank(X) - free]
    # eq: effective-df
    shares = [(s / math.hypot(s, math.sqrt(lam))) ** 2 for s in sigma]
    return free + math.fsum(shares)


def _ridge_grid(X: Matrix, points: int, centre: bool) -> Vector:
    (X,) = floats(X)
    lengths = [
        mean_and_sd(x)[1] * math.sqrt(len(x)) if centre else math.hypot(*x)
        for x in X.columns
    ]
    squares = [size * size for size in lengths if size] or [1.0]
    high, low = 100 * sum(squares), DEPTH * min(squares)
    if low == 0 or high == math.inf:
        raise DomainError(
            "the values of λ that suit these columns lie outside the range "
            "of floats; change their units, or give lams"
        )
    return geometric_grid(high, low, points)


def _lasso_grid(moments: Moments, points: int) -> Vector:
    high = largest_useful_penalty(moments)
    squares = [moments.squares[j] for j in moments.varying] or [1]
    low = DEPTH * high * math.sqrt(min(squares) / max(squares))
    return geometric_grid(high, low, points)
