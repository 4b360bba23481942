"""Fits as λ varies: the path of the weights, and the λ that meets a budget."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_number,
    as_vector,
    floats,
    non_negative,
    positive,
    precise,
    promote,
    show,
)
from reference.linalg.scalars import rounded_up, zero_if_negligible
from reference.numerics import find_root
from reference.regression.model import training_set
from reference.regression.regularised.lasso import Gram, active_set_steps
from reference.regression.regularised.penalty import (
    centred,
    penalty_diagonal,
    step_count,
)
from reference.regression.regularised.ridge import ridge

DEPTH = 1e-4  # a default path ends this far below where the weights start


@dataclass(frozen=True, repr=False)
class PenaltyPath:
    """The best θ for each of several values of λ."""

    lams: tuple[Number, ...]
    thetas: tuple[Vector, ...]

    def __repr__(self) -> str:
        first, last = show(self.lams[0]), show(self.lams[-1])
        return f"PenaltyPath({len(self.lams)} lams, {first} to {last})"


@precise
def ridge_path(
    X: MatrixLike,
    y: VectorLike,
    lams: VectorLike | None = None,
    *,
    points: int = 50,
    penalise_intercept: bool = False,
) -> PenaltyPath:
    """Fit ridge for each λ, with one pass over the rows.

    By default λ falls by a constant factor, from 100 times the sum of the
    columns' squared lengths, where θ is near 0, to 1e-4 of the least of them.

    >>> ridge_path([[1], [-1]], [2, -2], [2, 6]).thetas
    (Vector([1.0]), Vector([0.5]))
    """
    if lams is None:
        X, y, _ = training_set(X, y, 0.0)
        squares = [s * s for s in lengths(X, y, not penalise_intercept)]
        lams = geometric_grid(100 * sum(squares), DEPTH * min(squares), points)
    X, y, lams = training_set(X, y, as_vector(lams, "lams"))
    thetas = [
        ridge(X, y, lam, penalise_intercept=penalise_intercept) for lam in lams
    ]
    return PenaltyPath(tuple(lams), tuple(thetas))


@precise
def ridge_lambda(X: MatrixLike, y: VectorLike, budget: Number) -> float:
    """Return the least λ whose ridge fit has ‖Dθ‖² ≤ budget.

    >>> round(ridge_lambda([[1], [-1]], [2, -2], 1), 12)
    2.0
    """
    X, y, t, _ = training_set(X, y, positive(budget, "budget"), 0.0)
    D, theta_hat = penalty_diagonal(X), partial(ridge, X, y)
    high = float(y @ y / t)
    # eq: ridge-budget
    return least_penalty(
        lambda lam: sum(w**2 for w in D @ theta_hat(lam)), t, high
    )


@precise
def lambda_max(X: MatrixLike, y: VectorLike) -> Number:
    """Return the least λ at which the lasso's penalised weights are all 0.

    >>> lambda_max([[1, -1], [1, 0], [1, 1]], [98, 100, 102])
    4.0
    """
    G = Gram(*training_set(X, y))
    theta = G.solve(G.active(0 * G.c), G.c)  # only the intercept
    rho = map(zero_if_negligible, G.c - G @ theta, G.c)
    # eq: lambda-max
    lam_max = max(abs(rho_j) for rho_j in rho)

    return rounded_up(lam_max)


@precise
def lasso_path(
    X: MatrixLike,
    y: VectorLike,
    lams: VectorLike | None = None,
    *,
    points: int = 50,
) -> PenaltyPath:
    """Fit the lasso for each λ, starting from the fit for the next larger.

    By default λ falls by a constant factor, from `lambda_max` to 1e-4 of it
    times the length of the shortest column over that of the longest.

    >>> lasso_path([[1], [-1]], [2, -2], [4, 1]).thetas
    (Vector([0.0]), Vector([1.5]))
    """
    if lams is None:
        X, y, _ = training_set(X, y, 0.0)
        high, sizes = float(lambda_max(X, y)) or 1, lengths(X, y, centre=True)
        low = DEPTH * high * min(sizes) / max(sizes)
        lams = geometric_grid(high, low, points)
    X, y, lams = training_set(X, y, as_vector(lams, "lams"))
    non_negative(min(lams), "lam")
    theta_hat = warm_lasso(X, y)
    found = {lam: theta_hat(lam) for lam in sorted(lams, reverse=True)}
    return PenaltyPath(tuple(lams), tuple(found[lam] for lam in lams))


@precise
def lasso_lambda(X: MatrixLike, y: VectorLike, budget: Number) -> float:
    """Return the least λ whose lasso fit has ‖Dθ‖₁ ≤ budget.

    >>> lasso_lambda([[1], [-1]], [2, -2], 1.5)
    1.0
    """
    X, y, t, _ = training_set(X, y, non_negative(budget, "budget"), 0.0)
    D, theta_hat = penalty_diagonal(X), warm_lasso(X, y)
    high = float(lambda_max(X, y))
    # eq: lasso-budget
    return least_penalty(lambda lam: (D @ theta_hat(lam)).norm_1(), t, high)


def warm_lasso(X: Matrix, y: Vector) -> Callable[[Number], Vector]:
    """Return the lasso's θ as a function of λ. A fit starts from the last."""
    G = Gram(X, y)
    theta = 0 * G.c

    def theta_hat(lam: Number) -> Vector:
        nonlocal theta
        *_, (theta, _) = active_set_steps(G, *promote(lam), theta)
        return theta

    return theta_hat


def least_penalty(
    size: Callable[[float], Number], t: Number, high: float
) -> float:
    """Return the least λ with size(λ) ≤ t, given a `high` one that will do."""

    def excess(lam: float) -> float:
        return float(zero_if_negligible(size(lam) - t, beside=t))

    if excess(low := sys.float_info.min) <= 0:
        return 0.0
    return find_root(excess, low, as_number(high, "the λ for this budget"))


def lengths(X: Matrix, y: Vector, centre: bool) -> list[float]:
    """Return the lengths of the columns that vary, or else just 1."""
    X, y = floats(X, y)
    Z = centred(X, y)[0] if centre else X
    return [z.norm() for z in Z.T if any(z)] or [1.0]


def geometric_grid(high: float, low: float, points: int) -> Vector:
    """Return values of λ that fall from high to low by a constant factor.

    >>> print(geometric_grid(100, 1, 3))
    [100, 10, 1]
    """
    points = step_count(points, "points", minimum=1)
    if high == math.inf or low == 0:
        raise DomainError(
            "the values of λ that suit these columns lie outside the range "
            "of floats; change their units, or give lams"
        )
    shares = [k / max(points - 1, 1) for k in range(points)]
    return Vector.computed(high ** (1 - s) * low**s for s in shares)
