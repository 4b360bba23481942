"""Stochastic gradient descent: the LMS rule, one sample at a time."""

import math
from collections.abc import Iterator, Sequence

from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_number,
    as_vector,
    floats,
    negligible,
    promote,
    svd,
    whole_number,
)
from reference.linalg.kernels import dot
from reference.numerics import SplitMix64, as_generator
from reference.regression.descent.convergence import (
    counted,
    require_minimum,
    require_moderate_size,
    until_level,
)
from reference.regression.descent.feature_scaling import as_given, standardised
from reference.regression.descent.run import Run, Steps, record, starting_point
from reference.regression.descent.schedules import (
    Schedule,
    cooling,
    require_schedule,
)
from reference.regression.model import cost_of, gradient_of, weights_for

USUAL_UPDATES, MOST_UPDATES = 200_000, 5_000_000
USUAL_PASSES, MOST_PASSES = 20_000, 100_000


def lms(
    theta: Sequence[Number], x: Sequence[Number], y: Number, alpha: Number
) -> list[Number]:
    """Return θ after one sample."""
    # eq: lms
    r = y - dot(theta, x)
    return [theta_j + alpha * r * x_j for theta_j, x_j in zip(theta, x)]


def lms_passes(
    X: Matrix,
    targets: Vector,
    theta: Sequence[Number],
    rates: Iterator[Number],
    rng: SplitMix64,
) -> Steps:
    """Yield θ, J and ∇J at the start and after each pass, for ever."""
    x, y = X.rows, targets.tolist()
    while True:
        theta = Vector.computed(theta)
        r = targets - X @ theta
        yield theta, cost_of(r), gradient_of(X, r)
        # eq: stochastic-pass
        for i, alpha_t in zip(rng.permutation(len(X)), rates):
            theta = lms(theta, x[i], y[i], alpha_t)


def stochastic_gradient_descent(
    X: MatrixLike,
    y: VectorLike,
    alpha: Number | None = None,
    seed: int | SplitMix64 = 0,
    *,
    start: VectorLike | None = None,
    iterations: int | None = None,
    schedule: Schedule = cooling,
) -> Run:
    """Apply the LMS rule to each row in turn, shuffled anew for each pass.

    By default it standardises the features, and ends with a cost within 1%
    of the least and each standardised weight within 0.03 sd of y, or raises
    an error. With `alpha`, the first rate, or `iterations` it walks on X as
    it is. Give `iterations` to make exactly that many passes, with no test.

    >>> X, y = [[1, 1000], [1, 3000]], [5, 9]
    >>> print(stochastic_gradient_descent(X, y).theta)
    [3, 0.002]
    """
    X, y, theta, alpha = floats(*starting_point(X, y, start, alpha))
    require_schedule(schedule)
    given = alpha or iterations is not None
    Z, beta, unscale = as_given(X, theta) if given else standardised(X, theta)
    rate = alpha or safe_rate(Z)
    passes = passes_for(Z, rate) if iterations is None else iterations
    T = whole_number(passes, "iterations") * len(X)
    rates = (rate * schedule(t, T) for t in range(T))
    steps = counted(lms_passes(Z, y, beta, rates, as_generator(seed)), passes)
    if iterations is not None:
        return record(steps, y, theta)
    run = record(until_level(steps, Z, y, patience=passes), y, theta, unscale)
    own_rates = not alpha and schedule is cooling
    return require_minimum(run, X, y, own_rates=own_rates, tolerance=0.03)


def lms_step(
    theta: VectorLike, x: VectorLike, y: Number, alpha: Number
) -> Vector:
    """Return θ after one sample: the Widrow–Hoff rule.

    >>> lms_step([0, 0], [1, 2], 10, 0.1)
    Vector([1.0, 2.0])
    """
    x, y = as_vector(x, "x"), as_number(y, "y")
    theta, alpha = weights_for(Matrix([x]), theta), as_number(alpha, "alpha")
    return Vector.computed(lms(*promote(theta, x, y, alpha)))


def safe_rate(X: Matrix) -> float:
    """Return the largest rate at which no update overshoots its own row."""
    require_moderate_size(X)
    if not any(X.entries()):  # the cost is level, so any rate will do
        return 1
    # eq: safe-stochastic-rate
    return 1 / max(x @ x for x in X)


def passes_for(X: Matrix, alpha: float) -> int:
    """Return the usual number of passes, or more if more will do.

    Cooling shrinks the slowest part of the error by exp(−α λ_min T / 4).
    That is exp(−6) if T = 24 / (α λ_min).
    """
    m, n = X.shape
    lambdas = svd((X.T @ X if m >= n else X @ X.T) / m).sigma
    curved = [lam for lam in lambdas if not negligible(lam, max(lambdas))]
    needed = 24 / alpha / min(curved, default=math.inf) / m
    usual = max(5, min(USUAL_UPDATES / m, USUAL_PASSES))
    within_reach = needed <= min(MOST_UPDATES / m, MOST_PASSES)
    return math.ceil(max(usual, needed) if within_reach else usual)
