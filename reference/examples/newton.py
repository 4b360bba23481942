"""Newton's method: the ridge cost by many small steps, and by one."""

from collections.abc import Iterator
from fractions import Fraction

from reference.data import load
from reference.errors import MathError
from reference.examples import Item, Table
from reference.examples.ridge import X, diabetes, y
from reference.linalg import Matrix, Vector
from reference.linalg.rational import exactly
from reference.plot import MUTED, Arrow, Contours, Line, Plot
from reference.regression import (
    add_intercept,
    cost,
    newton,
    ridge_descent,
)

VALLEY_X = Matrix([[3, 2], [1, 2], [2, 2]])
VALLEY_y = Vector([5, 3, 4])


def two_routes(*, lam: float = 0.5, steps: int = 25) -> Plot:
    """Draw the steps of descent and Newton's one, from the same start."""
    X, y, start = VALLEY_X, VALLEY_y, (-1.5, 1.5)
    walk = ridge_descent(X, y, lam, start=start, iterations=steps)
    a, b = best = newton(X, y, lam, start=start).theta
    return Plot(
        Contours(
            lambda a, b: cost(X, y, [a, b]) + lam * (a * a + b * b) / 2,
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
    walk = ridge_descent(X, y, 1, exactly(Fraction(1, 2)), iterations=3)
    jump = newton(X, y, 1)
    rows = [[f"descent, step {k}", *t] for k, t in enumerate(walk.path)]
    return Table(
        "Three points, with λ = 1 and α = 1/2",
        ["method", "θ₀", "θ₁"],
        [*rows[1:], ["Newton, step 1", *jump.theta]],
    )


def step_counts() -> Table:
    """Count the steps that each method needs on real data."""
    longley = load("longley")
    problems = [
        ("diabetes, standardised", *diabetes(), 30),
        ("diabetes, standardised", *diabetes(), 300),
        ("diabetes, standardised", *diabetes(), 3000),
        ("Longley, raw", add_intercept(longley.X), longley.y, 30),
    ]
    rows = []
    for name, A, b, lam in problems:
        try:
            steps = str(ridge_descent(A, b, lam).iterations)
        except MathError:
            steps = "refused"
        rows.append([name, lam, steps, newton(A, b, lam).iterations])
    return Table(
        "Steps to the minimum of the ridge cost",
        ["data", "λ", "descent", "Newton"],
        rows,
    )


def run() -> Iterator[Item]:
    """Yield the whole example."""
    yield two_routes()
    yield by_hand()
    yield step_counts()
