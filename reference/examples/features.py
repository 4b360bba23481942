"""Polynomial features: curves from a linear model."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from reference.data import load
from reference.errors import MathError
from reference.examples import Item, Table, wave
from reference.linalg import Matrix, Vector, condition_number
from reference.linalg.scaling import scale_columns
from reference.plot import MUTED, Line, Panels, Plot
from reference.regression import (
    PolynomialModel,
    least_squares,
    polynomial_features,
    polynomial_names,
    predict,
    ridge,
)

# Four points that bend upwards, in fractions.
X = Matrix([Fraction(x)] for x in (-1, 0, 1, 2))
y = Vector(map(Fraction, [2, 0, 1, 4]))


def picture() -> Panels:
    """Fit a line and a cubic to the same noisy wave."""
    X, y = wave.sample(20)
    plots = [
        wave.plot(
            wave.curve(PolynomialModel.fit(X, y, degree).predict, "fit"),
            wave.dots(X, y),
            title=title,
        )
        for degree, title in [(1, "Columns 1, x"), (3, "Columns 1, x, x², x³")]
    ]
    return Panels(*plots, caption="One solver, given two design matrices.")


def by_hand() -> Table:
    """Fit a parabola to the four points, exactly."""
    P = polynomial_features(X, 2)
    theta = least_squares(P, y)
    fitted = P @ theta
    return Table(
        f"A parabola for four points: θ = {theta}",
        ["x", "y", "fitted", "residual"],
        list(zip(X.T[0], y, fitted, y - fitted)),
    )


def parallel_powers() -> Panels:
    """Draw the powers of some years, raw and then centred."""
    years = [2018 + i / 5 for i in range(41)]

    def powers(xs: list[float], title: str, letter: str) -> Plot:
        _, *columns = polynomial_features(Matrix([xs]).T, 3).T
        lines = [
            Line(years, c / c.norm_max(), label=letter + power)
            for c, power in zip(columns, ["", "²", "³"])
        ]
        return Plot(
            *lines,
            title=title,
            x_label="year",
            y_label="column ÷ its largest entry",
            y_range=(-1.1, 1.1),
        )

    return Panels(
        powers(years, "Raw years", "x"),
        powers([x - 2022 for x in years], "Centred years", "z"),
        caption="The raw powers are almost one column. The centred ones "
        "have shapes of their own.",
    )


def conditioning() -> Table:
    """Measure how near to dependent the powers of nine years are."""
    years = Matrix([x] for x in range(2018, 2027))
    y = [0, 1, 4, 2, 5, 3, 6, 9, 7]
    rows = []
    for degree in range(1, 6):
        P = polynomial_features(years, degree)
        Z = PolynomialModel.fit(years, y, degree).expansion.transform(years)
        try:
            least_squares(P, y)
            raw = f"{condition_number(scale_columns(P)[0]):.0e}"
        except MathError:
            raw = "refused"
        rows.append([degree, raw, condition_number(Z)])
    return Table(
        "Condition numbers for the years 2018 to 2026",
        ["degree", "raw powers", "standardised"],
        rows,
        digits=2,
    )


def units_and_penalty() -> Table:
    """Penalise one cubic, with x given in three different units."""
    X, y = wave.sample(20)
    rows = []
    for unit in (1, 10, 1000):
        query = [[0.25 * unit]]
        theta = ridge(polynomial_features(unit * X, 3), y, 0.01)
        raw = predict(polynomial_features(query, 3), theta)
        model = PolynomialModel.fit(unit * X, y, 3, partial(ridge, lam=0.01))
        rows.append([f"{unit}·x", raw[0], model.predict(query)[0]])
    return Table(
        "A cubic with λ = 0.01, predicting at the crest of the wave",
        ["feature", "raw powers", "PolynomialModel"],
        rows,
        digits=4,
    )


def stack_loss() -> Table:
    """Fit a quadratic surface to two features of real data."""
    data = load("stackloss")
    model = PolynomialModel.fit([x[:2] for x in data.X], data.y, 2)
    return Table(
        "Stack loss as a quadratic in air flow and water temperature",
        ["term", "β, standardised", "θ, raw units"],
        list(
            zip(polynomial_names(["air", "water"], 2), model.beta, model.theta)
        ),
        digits=4,
    )


def extrapolation(*, degree: int = 5) -> Plot:
    """Follow a fitted polynomial beyond its data."""
    X, y = wave.sample(20)
    model = PolynomialModel.fit(X, y, degree)
    xs = [i / 50 for i in range(-25, 76)]
    h = model.predict([x] for x in xs)
    return Plot(
        Line(xs, wave.truth(xs), label="truth", colour=MUTED, dashed=True),
        Line(xs, h, label="fit", colour=0),
        wave.dots(X, y),
        x_label="x",
        y_label="y",
        y_range=(-4, 4),
        caption=f"Degree {degree}. At x = 1.5 the wave is 0, and the "
        f"polynomial is {h[-1]:.3g}.",
    )


def run() -> Iterator[Item]:
    """Yield the whole example."""
    yield picture()
    yield by_hand()
    yield parallel_powers()
    yield conditioning()
    yield units_and_penalty()
    yield stack_loss()
    yield extrapolation()
