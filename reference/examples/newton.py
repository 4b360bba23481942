"""Newton's method: the ridge cost by many small steps, and by one."""

from collections.abc import Iterator
from fractions import Fraction
from typing import cast

from reference.examples import Item, Table
from reference.examples.ridge import X, diabetes, y
from reference.linalg import Matrix, Vector
from reference.plot import MUTED, Arrow, Contours, Line, Plot
from reference.regression import (
    newton,
    ridge_cost,
    ridge_descent,
)
from reference.regression.descent.convergence import gershgorin_rate
from reference.regression.regularised.newton import hessian

VALLEY_X = Matrix([[3, 2], [1, 2], [2, 2]])
VALLEY_y = Vector([5, 3, 4])


def two_routes(*, lam: float = 0.5, steps: int = 25) -> Plot:
    """Draw the steps of descent and Newton's one, from the same start."""
    X, y, start = VALLEY_X, VALLEY_y, (-1.5, 1.5)
    walk = ridge_descent(X, y, lam, start=start, iterations=steps)
    a, b = best = newton(X, y, lam, start=start).theta
    return Plot(
        Contours(
            lambda a, b: ridge_cost(X, y, [a, b], lam),
            (-2, 2.5),
            (-0.3, 3),
            colour=MUTED,
        ),
        Line(*zip(*walk.path), markers=True, label="descent", colour=0),
        Arrow(*start, a, b, label="Newton", colour=1),
        x_label="θ₁",
        y_label="θ₂",
        equal=True,
        caption=(
            f"The ridge cost with λ = {lam:g}. After {steps} steps, descent "
            f"is {(walk.theta - best).norm():.2f} from the minimum. Newton's "
            "method lands on it in one."
        ),
    )


def by_hand() -> Table:
    """Take three steps of descent on three points, in fractions."""
    alpha = cast("float", Fraction(1, 2))
    walk = ridge_descent(X, y, 1, alpha, iterations=3)
    jump = newton(X, y, 1)
    rows = [[f"descent, step {k}", *t] for k, t in enumerate(walk.path)]
    return Table(
        "Three points, with λ = 1 and α = 1/2",
        ["method", "θ₀", "θ₁"],
        [*rows[1:], ["Newton, step 1", *jump.theta]],
    )


def step_counts() -> Table:
    """Count the steps that each method needs on real data."""
    Z, y = diabetes()
    lams = 100, 1000, 10_000
    rates = [gershgorin_rate(Z, hessian(Z, lam)) for lam in lams]
    return Table(
        "Steps to the minimum, on the standardised diabetes data",
        ["λ", "descent, at one rate", "descent, by default", "Newton"],
        [
            [
                lam,
                ridge_descent(Z, y, lam, rate).iterations,
                ridge_descent(Z, y, lam).iterations,
                newton(Z, y, lam).iterations,
            ]
            for lam, rate in zip(lams, rates)
        ],
    )


def run() -> Iterator[Item]:
    """Yield the whole example."""
    yield two_routes()
    yield by_hand()
    yield step_counts()
