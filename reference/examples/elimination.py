"""Gaussian elimination: solving n equations in n unknowns."""

import math
from collections.abc import Iterator

from reference.data import load
from reference.errors import MathError
from reference.examples import Item, Table
from reference.examples.accuracy import digits
from reference.linalg import EPSILON, Matrix, Vector, lu, solve
from reference.linalg.balancing import estimated_error
from reference.linalg.promotion import as_fractions
from reference.plot import INK, Curve, HLine, Line, Plot, Points
from reference.regression import add_intercept

A = Matrix(map(as_fractions, [[2, 1, 1], [4, 4, 0], [2, 5, 4]]))
b = Vector([7, 12, 24])


def picture(*, slope: float = -1) -> Plot:
    """Draw two equations as lines, and their solution as the crossing."""
    x = solve([[-2, 1], [-slope, 1]], [0, 3])
    return Plot(
        Curve(lambda t: 2 * t, 0, 2.5, label="−2x₀ + x₁ = 0"),
        Curve(lambda t: 3 + slope * t, 0, 2.5, label="the second equation"),
        Points([x[0]], [x[1]], label="solution", colour=INK),
        x_label="x₀",
        y_label="x₁",
        caption=f"Each equation is a line. With slopes 2 and {slope:g}, "
        f"they cross at x = {x}.",
    )


def by_hand() -> Table:
    """Factor the small system in fractions, and solve it."""
    order, L, U = lu(A)
    return Table(
        f"PA = LU, and x = {solve(A, b)}",
        ["row of A", "L", "U"],
        [[i, str(l), str(u)] for i, l, u in zip(order, L, U)],
    )


def tiny_pivots() -> Table:
    """Solve δx₀ + 2x₁ = 4 and −3x₀ + x₁ = −1, with and without a swap."""
    rows = []
    for delta in 1e-6, 1e-12, 1e-15, 1e-18:
        multiplier = -3 / delta
        x_1 = (-1 - multiplier * 4) / (1 - multiplier * 2)
        x_0 = (4 - 2 * x_1) / delta
        rows.append([delta, x_0, solve([[delta, 2], [-3, 1]], [4, -1])[0]])
    return Table(
        "x₀, which tends to 1 as δ shrinks",
        ["δ", "δ as the pivot", "−3 as the pivot"],
        rows,
        digits=8,
    )


def four_days() -> Table:
    """Pass a linear formula exactly through four days of stack loss."""
    data, days = load("stackloss"), (0, 5, 10, 15)
    X = add_intercept(data.X[i] for i in days)
    y = [data.y[i] for i in days]
    exact = solve(map(as_fractions, X), as_fractions(y))
    return Table(
        "Stack loss on days 1, 6, 11 and 16",
        ["weight of", "in fractions", "in floats"],
        list(zip(["intercept", *data.features], exact, solve(X, y))),
        digits=16,
    )


def hilbert(*, largest: int = 12) -> Plot:
    """Solve Hilbert systems in floats, and count the digits that survive."""
    sizes, kept, foreseen, refused = range(2, largest + 1), [], [], []
    for n in sizes:
        H = Matrix([1 / (i + j + 1) for j in range(n)] for i in range(n))
        b, factors = [1] * n, lu(H)
        kept.append(digits(factors.solve(b), solve(map(as_fractions, H), b)))
        foreseen.append(-math.log10(max(estimated_error(factors), EPSILON)))
        try:
            solve(H, b)
        except MathError:
            refused.append(n)
    verdict = f"from n = {refused[0]}" if refused else "none of them"
    return Plot(
        Line(sizes, kept, label="right digits", markers=True),
        Line(sizes, foreseen, label="foreseen by the estimate", dashed=True),
        HLine(4, label="limit"),
        x_label="n",
        y_label="digits",
        caption="Each new row costs more than a digit, on average. Having "
        f"tried other units too, solve refuses {verdict}.",
    )


def run() -> Iterator[Item]:
    """Yield the whole example."""
    yield picture()
    yield by_hand()
    yield tiny_pivots()
    yield four_days()
    yield hilbert()
