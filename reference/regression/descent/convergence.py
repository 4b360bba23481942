"""Which rates converge, when to stop, and whether the end is the minimum."""

import math
from itertools import islice, pairwise

from reference.errors import ConvergenceError, DivergenceError, DomainError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    as_matrix,
    floats,
    positive,
    promote,
    svd,
    whole_number,
)
from reference.regression.descent.feature_scaling import mean_and_sd
from reference.regression.descent.run import DIVERGED, Run, Steps
from reference.regression.ols.normal_equations import minimum_norm

MOST_ITERATIONS = 100_000  # to wait for a small change
PATIENCE = 1000  # steps in which the gradient must shrink by a tenth
ROUNDING = 1e-14  # the share of a sum of floats that may be noise
CLOSE = 1e-5  # an error of this many standard deviations of y is no error

FLAT_VALLEY = (
    "the cost is a long, flat valley, as some columns are strongly correlated "
    "or a few rows lie far from the rest. Solve directly with least_squares "
    "or ridge"
)
WRONG_RATE = (
    "the rate is too small or too large for these data. Leave alpha out, and "
    "any schedule, and the descent chooses its own units and rates"
)


def stability_bound(X: MatrixLike) -> float:
    """Return the rate below which descent converges from every start.

    >>> round(stability_bound([[1, -2], [1, 2]]), 12)
    0.5
    """
    (X,) = floats(as_matrix(X, "X"))
    require_moderate_size(X)
    m, sigma_max = len(X), svd(X).sigma[0]
    if sigma_max == 0:
        return math.inf
    # eq: stability-bound
    lambda_max = sigma_max**2 / m
    return 2 / lambda_max


def stable_rate(X: MatrixLike) -> Number:
    """Return a rate of at most half the bound, without any eigenvalues.

    >>> stable_rate([[1, -2], [1, 2]])
    0.25
    """
    (X,) = promote(as_matrix(X, "X"))
    return gershgorin_rate(X, X.T @ X)


def gershgorin_rate(X: Matrix, G: Matrix) -> Number:
    """Return a stable rate for a cost on X whose second derivatives are G."""
    require_moderate_size(X)
    if not any(G.entries()):  # the cost is level, so any rate will do
        return 1
    m = len(X)
    # eq: stable-rate
    # eq: ridge-rate
    return m / max(sum(abs(G_ij) for G_ij in G_i) for G_i in G)


def counted(steps: Steps, iterations: int) -> Steps:
    """Stop after exactly this many steps."""
    return islice(steps, 1 + whole_number(iterations, "iterations"))


def until_small_change(steps: Steps, epsilon: Number) -> Steps:
    """Stop at the first step that changes the cost by less than ε."""
    epsilon, J = positive(epsilon, "epsilon"), []
    for k, (theta, J_k, nabla_J) in enumerate(counted(steps, MOST_ITERATIONS)):
        yield theta, J_k, nabla_J
        J.append(J_k)
        # eq: small-change
        if k > 0 and abs(J[k] - J[k - 1]) < epsilon:
            return
    raise ConvergenceError(
        f"the cost still changes by more than {epsilon} after "
        f"{MOST_ITERATIONS} steps; raise epsilon, or leave alpha out"
    )


def until_level(
    steps: Steps, X: Matrix, y: Vector, patience: int = PATIENCE
) -> Steps:
    """Stop when the gradient is tiny, or has long ceased to shrink."""
    norm_X, s, smallest = X.norm(), spread(y), math.inf
    for k, (theta, J, nabla_J) in enumerate(steps):
        yield theta, J, nabla_J
        s = s or math.sqrt(2 * J)  # if y is constant, the first ‖r‖
        # eq: stopping-test
        if nabla_J.norm() <= 1e-12 * norm_X * s:
            return

        if nabla_J.norm() < 0.9 * smallest:
            smallest, deadline = nabla_J.norm(), k + patience
        elif k == deadline:
            return


def require_minimum(
    run: Run,
    X: Matrix,
    y: Vector,
    *,
    own_rates: bool,
    tolerance: float = CLOSE,
    minimum: Vector | None = None,
) -> Run:
    """The final check: return the run only if it ends at a minimum.

    Its cost must be within 1% of the least, and its predictions and each
    standardised weight right to `tolerance` standard deviations of y.
    """
    r, s = y - X @ run.theta, spread(y) or math.sqrt(2 * run.costs[0])
    d = remaining_step(X, r) if minimum is None else minimum - run.theta
    rounding = ROUNDING * run.theta.times(x.norm() for x in X.T).norm_1()
    fit_error = (X @ d).norm() - rounding
    weight_error = d.times(map(spread, X.T)).norm_max() - rounding
    near = max(fit_error, weight_error) <= tolerance * s
    if near and fit_error <= r.norm() / 10 + CLOSE * s:
        return run
    rises = sum(after > before for before, after in pairwise(run.costs[-101:]))
    if rises == 100:  # too slowly to have blown up yet
        raise DivergenceError(DIVERGED, run)
    raise ConvergenceError(
        f"after {run.iterations} iterations the descent is still short of "
        f"the minimum: {FLAT_VALLEY if own_rates else WRONG_RATE}",
        run,
    )


def remaining_step(X: Matrix, r: Vector) -> Vector:
    """Return the step to the minimum that is nearest in standard units."""
    units = [spread(x) or 1 for x in X.T]
    Z = Matrix.computed(x / unit for x, unit in zip(X.T, units)).T
    return minimum_norm(Z, r).over(units)


def spread(v: Vector) -> float:
    """Return ‖v − v̄‖, the length of v about its mean."""
    return mean_and_sd(v)[1] * math.sqrt(len(v))


def require_moderate_size(X: Matrix) -> None:
    """Refuse an X for which XᵀX would overflow or vanish."""
    if (size := X.norm()) and not 1e-100 < size < 1e100:
        raise DomainError(
            f"X must have a size from 1e-100 to 1e100, but has {size:.0e}; "
            "change its units"
        )
