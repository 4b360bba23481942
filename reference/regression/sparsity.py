"""The lasso: least squares with a price on the absolute weights."""

import math
from collections.abc import Iterable
from itertools import islice

from reference.errors import ConvergenceError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    floats,
    is_exact,
)
from reference.linalg.kernels import dot
from reference.regression.active_set import (
    active_set_steps,
    has_independent_columns,
)
from reference.regression.coordinates import coordinate_sweeps, violation
from reference.regression.model import has_intercept, training_set
from reference.regression.moments import Moments, exactly
from reference.regression.penalty import penalised_set, step_count
from reference.regression.run import Run
from reference.regression.stopping import require_moderate_sizes

MOST_SWEEPS = 50  # before the active set takes over
NEAR = 1e-4  # of ‖xⱼ‖‖y‖; with no larger violation it takes over at once
MOST_STEPS = 100  # of the active set, for each column


def lasso(X: MatrixLike, y: VectorLike, lam: Number) -> Run:
    """Minimise ½‖Xθ − y‖² + λ‖Dθ‖₁. Weights that should be 0 are exactly 0.

    Exact in fractions. Where the minimum is not unique, the answer is one
    that uses independent columns.

    >>> X = [[1, -1, 5], [1, 0, 5], [1, 1, 5]]
    >>> print(lasso(X, [98, 100, 102], 1).theta)
    [100, 1.5, 0]
    """
    X, y, lam = penalised_set(X, y, lam)
    moments = centred_moments(X, y)
    start = 0 * moments.c
    return lasso_run(moments, lam, [start, *lasso_steps(moments, lam, start)])


def coordinate_descent(
    X: MatrixLike, y: VectorLike, lam: Number, sweeps: int
) -> Run:
    """Take exactly this many sweeps from zero down the lasso's cost.

    This is the first half of `lasso`, to be watched. It may stop far short.

    >>> print(coordinate_descent([[1, -1], [1, 1]], [1, 5], 1, 1).theta)
    [3, 1.5]
    """
    X, y, lam = penalised_set(X, y, lam)
    sweeps, moments = step_count(sweeps, "sweeps"), centred_moments(X, y)
    start = 0 * moments.working.c
    thetas = islice(coordinate_sweeps(moments, lam, start), sweeps)
    return lasso_run(moments, lam, [start, *thetas])


def lambda_max(X: MatrixLike, y: VectorLike) -> Number:
    """Return the least λ at which the lasso's penalised weights are all 0.

    >>> lambda_max([[1, -1], [1, 0], [1, 1]], [98, 100, 102])
    4.0
    """
    return largest_useful_penalty(centred_moments(*training_set(X, y)))


def largest_useful_penalty(moments: Moments) -> Number:
    """Return λ_max, rounded up so that it still silences every weight."""
    # eq: lambda-max
    largest = moments.c.norm_max()

    lam = moments.working.c.norm_max()
    return lam if lam >= largest else math.nextafter(lam, math.inf)


def centred_moments(X: Matrix, y: Vector) -> Moments:
    """Pass once over a promoted training set, centring if it can be."""
    if not is_exact(X):
        require_moderate_sizes(X, y)
    return Moments.of(X, y, centre=has_intercept(X))


def lasso_steps(moments: Moments, lam: Number, start: Vector) -> list[Vector]:
    """Go to the minimum from zero, or from the minimum for another λ."""
    sweeps = [] if moments.exact else _approach(moments, lam, start)
    while sweeps and not has_independent_columns(moments, sweeps[-1]):
        sweeps = sweeps[: len(sweeps) // 2]
    finish = active_set_steps(moments, lam, sweeps[-1] if sweeps else start)
    steps = [*sweeps, *islice(finish, MOST_STEPS * len(start))]
    if next(finish, None) is not None:
        raise ConvergenceError(
            "the lasso's active set does not settle; drop columns that are "
            "nearly dependent, or use fractions",
            lasso_run(moments, lam, [start, *steps]),
        )
    return steps


def lasso_run(moments: Moments, lam: Number, thetas: Iterable[Vector]) -> Run:
    """Record weights for the centred columns, with intercepts and costs."""
    path = [Vector(map(exactly, theta)) for theta in thetas]
    # eq: lasso-cost
    costs = Vector(moments.cost(t) + exactly(lam) * t.norm_1() for t in path)

    costs = costs if moments.exact else floats(costs)[0]
    return Run(tuple(map(moments.answer, path)), tuple(costs))


def _approach(moments: Moments, lam: float, start: Vector) -> list[Vector]:
    """Sweep in floats until the conditions nearly hold, or time is up."""
    G, c, yy = moments.working.G.rows, moments.working.c, moments.working.yy
    limits = {j: NEAR * math.sqrt(G[j][j] * yy) for j in moments.varying}
    sweeps = []
    for theta in coordinate_sweeps(moments, lam, *floats(start)):
        sweeps.append(theta)
        if len(sweeps) == MOST_SWEEPS or all(
            violation(c[j] - dot(G[j], theta), theta[j], lam) <= limit
            for j, limit in limits.items()
        ):
            break
    return sweeps
