"""The linear model: its predictions, its cost and the cost's gradient."""

from collections.abc import Iterator

from reference.data import load
from reference.examples import Item, Table
from reference.linalg import Matrix, Vector
from reference.plot import MUTED, Arrow, Contours, Line, Plot, Points
from reference.regression import (
    add_intercept,
    cost,
    gradient,
    least_squares,
    predict,
    residuals,
)

X, y = add_intercept([[0], [1], [2]]), Vector([1, 2, 2])
GUESS = Vector([0, 2])


def picture(*, intercept: float = -10, slope: float = 0.5) -> Plot:
    """Draw a guessed line through real data, with its residuals."""
    data = load("stackloss")
    xs, theta = data.column("air_flow"), [intercept, slope]
    X = add_intercept([x] for x in xs)
    fitted = predict(X, theta)
    gaps = [
        Line([x, x], [y_i, h], colour=MUTED, dashed=True)
        for x, y_i, h in zip(xs, data.y, fitted)
    ]
    least = cost(X, data.y, least_squares(X, data.y))
    return Plot(
        *gaps,
        Line(xs, fitted, label="a guess", colour=0),
        Points(xs, data.y, label="days", colour=1),
        x_label="air flow",
        y_label="stack loss",
        caption=f"The line with intercept {intercept:g} and slope {slope:g} "
        f"has the cost {cost(X, data.y, theta):.0f}. The best line has "
        f"{least:.0f}.",
    )


def by_hand() -> Table:
    """Try one line on three points."""
    return Table(
        f"θ = {GUESS}: J = {cost(X, y, GUESS)}, ∇J = {gradient(X, y, GUESS)}",
        ["x", "y", "prediction", "residual"],
        list(zip(X.T[1], y, predict(X, GUESS), residuals(X, y, GUESS))),
    )


def bowl(*, intercept: float = 0, slope: float = 2) -> Plot:
    """Draw the contours of J, and the gradient at one θ."""
    theta = Vector([intercept, slope])
    g, J = gradient(X, y, theta), cost(X, y, theta)
    return Plot(
        Contours(
            lambda a, b: cost(X, y, [a, b]),
            (-2, 4),
            (-2, 3.5),
            levels=[0.25, 1, J, 5, 9, 14],
            colour=MUTED,
        ),
        Arrow(*theta, *(theta + g / 4), label="∇J / 4", colour=0),
        Points([intercept], [slope], label="θ", colour=0),
        Points(*zip(least_squares(X, y)), label="minimum", colour=1),
        x_label="θ₀",
        y_label="θ₁",
        equal=True,
        caption=f"At θ = {theta} the cost is {J:.3g}. The gradient {g} "
        "points uphill, straight across the contour.",
    )


def finite_differences() -> Table:
    """Check the gradient on real data, by nudging each weight in turn."""
    data = load("stackloss")
    X, theta, h = add_intercept(data.X), Vector([-40, 1, 1, 0]), 0.001
    slopes = [
        (cost(X, data.y, theta + d) - cost(X, data.y, theta - d)) / (2 * h)
        for d in h * Matrix.identity(4)
    ]
    names = ["intercept", *data.features]
    return Table(
        f"The gradient for stack loss at θ = {theta}",
        ["column", "Xᵀ(Xθ − y)", "central difference"],
        list(zip(names, gradient(X, data.y, theta), slopes)),
        digits=9,
    )


def one_outlier() -> Table:
    """Mistype one target, and watch the best line follow it."""
    X = add_intercept([x] for x in range(5))
    return Table(
        "Five points on y = x, and the same with a slip of the pen",
        ["y", "best θ"],
        [
            [str(y), str(least_squares(X, y))]
            for y in ([0, 1, 2, 3, 4], [0, 1, 2, 3, 40])
        ],
    )


def run() -> Iterator[Item]:
    """Yield the whole example."""
    yield picture()
    yield by_hand()
    yield bowl()
    yield finite_differences()
    yield one_outlier()
