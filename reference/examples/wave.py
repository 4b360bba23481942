"""Noisy samples of a sine wave, which several chapters try to recover."""

import math
from collections.abc import Callable, Iterable
from statistics import NormalDist

from reference.linalg import Matrix, Vector
from reference.numerics import SplitMix64
from reference.plot import MUTED, Line, Mark, Plot, Points

NOISE_SD = 0.3


def truth(xs: Iterable[float]) -> Vector:
    """Return the wave itself, sin 2πx."""
    return Vector(math.sin(2 * math.pi * x) for x in xs)


def midpoints(m: int) -> Vector:
    """Return m evenly spaced values between 0 and 1."""
    return Vector((i + 0.5) / m for i in range(m))


def observe(xs: Vector, rng: SplitMix64) -> Vector:
    """Return the wave with fresh noise, drawn in the order of the xs."""
    noise = NormalDist(sigma=NOISE_SD)
    return truth(xs) + [noise.inv_cdf(rng.uniform()) for _ in xs]


def sample(m: int, seed: int = 12) -> tuple[Matrix, Vector]:
    """Return one raw feature, as a column, and its noisy targets."""
    xs = midpoints(m)
    return Matrix([xs]).T, observe(xs, SplitMix64(seed))


def curve(
    predict: Callable[[Matrix], Vector], label: str = "", points: int = 81
) -> Line:
    """Draw a model's predictions from x = 0 to 1."""
    xs = [i / (points - 1) for i in range(points)]
    return Line(xs, predict(Matrix([xs]).T), label=label, colour=0)


def plot(*marks: Mark, title: str = "", caption: str = "") -> Plot:
    """Draw marks over the wave, on axes that stay the same."""
    xs = [i / 80 for i in range(81)]
    return Plot(
        Line(xs, truth(xs), label="truth", colour=MUTED, dashed=True),
        *marks,
        title=title,
        x_label="x",
        y_label="y",
        y_range=(-2, 2),
        caption=caption,
    )


def dots(X: Matrix, y: Vector) -> Points:
    """Draw a sample."""
    return Points(X.T[0], y, label="data", colour=1, size=2.8)
