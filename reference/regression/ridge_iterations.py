"""The ridge cost, minimised by gradient descent and by Newton's method."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from reference.errors import ConvergenceError, SingularMatrixError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    as_vector,
    floats,
    is_exact,
    non_negative,
    positive,
    promote,
    rank,
    solve,
)
from reference.regression.descent import (
    batch_steps,
    condensed_cost,
    starting_point,
)
from reference.regression.driver import StoppingRule, after, descend
from reference.regression.model import (
    Point,
    evaluate,
    training_set,
    weights_for,
)
from reference.regression.moments import Moments, exactly
from reference.regression.penalty import penalty_matrix
from reference.regression.precise import precise_solve
from reference.regression.run import Run
from reference.regression.shrinkage import ridge, stacked
from reference.regression.solvers import describe_dependence
from reference.regression.stopping import STANDARDISE, Alignment

SIX_DIGITS = 1e-6
CANCELLED = 10**20  # a step that shrinks θ more than this is followed up
VANISHED = exactly(5e-324) ** 4  # no float θ and column have a smaller square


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

    By default the rate is a stable one, and the run ends at the minimum or
    raises an error. Give `iterations` to take exactly that many steps.

    >>> print(ridge_descent([[1, -1], [1, 1]], [1, 5], 2).theta)
    [3, 1]
    """
    counted = iterations is not None
    rate = 1 if alpha is None else positive(alpha, "alpha")
    X, y, lam, theta, rate = _problem(X, y, lam, start, rate)
    X, y, theta = starting_point(X, y, theta, exact=counted)
    _, lam, rate = promote(theta, lam, rate)
    D = penalty_matrix(X)
    alpha = _stable_rate(X, lam, D) if alpha is None else rate
    plain = partial(evaluate, X, y) if counted else condensed_cost(X, y)
    stop = (
        _at_minimum(X, y, lam, theta)
        if iterations is None
        else after(iterations)
    )
    # eq: ridge-step
    J = partial(penalised, plain, lam, D)
    return descend(batch_steps(J, theta, alpha, len(X)), stop, y @ y)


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
    X, y, lam, theta, _ = _problem(X, y, lam, start)
    if lam == 0 and rank(X) < X.shape[1]:
        raise SingularMatrixError(
            f"the Hessian is singular: {describe_dependence(X)}. Drop a "
            "column, or make lam positive"
        )
    moments = Moments.of(X, y, centre=False)
    steps = _newton_on(moments, exactly(lam), penalty_matrix(X), theta)
    run = descend(steps, partial(_has_landed, moments), moments.yy)
    if is_exact(X):
        return run
    return Run(floats(*run.path), floats(*run.costs))


def penalised(
    J: Callable[[Vector], Point], lam: Number, D: Matrix, theta: Vector
) -> Point:
    """Add the ridge penalty to a cost J and to its gradient."""
    here, w = J(theta), D @ theta
    # eq: ridge-cost
    cost = here.cost + lam * (w @ w) / 2

    # eq: ridge-gradient
    gradient = here.gradient + lam * w

    return Point(theta, cost, gradient)


def newton_steps(
    J: Callable[[Vector], Point],
    solve_H: Callable[[Vector], Vector],
    theta: Vector,
) -> Iterator[Point]:
    """Yield the start, and then the point after each Newton step."""
    while True:
        here = J(theta)
        yield here
        # eq: newton-step
        theta = theta - solve_H(here.gradient)


def _problem(
    X: MatrixLike,
    y: VectorLike,
    lam: Number,
    start: VectorLike | None,
    alpha: Number = 1,
) -> tuple[Matrix, Vector, Number, Vector, Number]:
    """Check the arguments of an iteration, and promote them together."""
    X, y, lam = as_matrix(X, "X"), as_vector(y, "y"), non_negative(lam, "lam")
    start = weights_for(
        X, [0] * X.shape[1] if start is None else start, "start"
    )
    X, y, lam, start, alpha = promote(X, y, lam, start, alpha)
    return *training_set(X, y), lam, start, alpha


def _newton_on(
    moments: Moments, lam: Number, D: Matrix, start: Vector
) -> Iterator[Point]:
    """Take the steps with a gradient and a Hessian that are not rounded."""

    def J(theta: Vector) -> Point:
        return Point(theta, moments.cost(theta), -moments.correlations(theta))

    # eq: ridge-hessian
    H = moments.G + lam * D

    solve_H = partial(solve if moments.exact else precise_solve, H.rows)
    theta = Vector(map(exactly, start))
    return newton_steps(partial(penalised, J, lam, D), solve_H, theta)


def _has_landed(moments: Moments, points: Sequence[Point]) -> bool:
    """Stop after a step, unless it cancelled most of the digits it had."""
    if len(points) < 2:
        return False
    old, new = points[-2].theta, points[-1].theta
    before, now = (t.times(t) @ moments.squares for t in (old, new))
    return moments.exact or before <= CANCELLED**2 * now or now < VANISHED


def _stable_rate(X: Matrix, lam: Number, D: Matrix) -> Number:
    """Return at most half the rate past which the descent can diverge."""
    # eq: ridge-rate
    largest_row_sum = max(row.norm_1() for row in X.T @ X + lam * D)
    return len(X) / largest_row_sum if largest_row_sum > 0 else 1


def _at_minimum(
    X: Matrix, y: Vector, lam: float, start: Vector
) -> StoppingRule:
    """Return the rule of plain descent, with the penalty as extra rows."""
    test = Alignment.of(X, y, start=start)
    if lam == 0:
        return test.reached
    X_tall, y_tall = stacked(X, y, lam, penalty_matrix(X))
    test = replace(test, X=X_tall, y=y_tall)

    def stop(points: Sequence[Point]) -> bool:
        if not test.reached(points):
            return False
        # Where only a small λ slopes the valley, its floor looks level.
        best = ridge(X, y, lam)
        error = (points[-1].theta - best).times(test.sizes).norm()
        if error > SIX_DIGITS * best.times(test.sizes).norm() + test.exact:
            raise ConvergenceError(
                "the descent has slowed to a halt short of the minimum. "
                f"{STANDARDISE}, or ridge"
            )
        return True

    return stop
