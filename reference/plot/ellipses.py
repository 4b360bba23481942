"""Level sets of a quadratic on the unit square, in closed form.

A least-squares cost on unscaled data has ellipses far thinner than any
grid, which marching squares would break into beads.
"""

import math
from dataclasses import dataclass
from itertools import product
from typing import Self

from reference.plot.geometry import Box, Point, between, clip_line
from reference.plot.marching import Surface

UNIT_SQUARE = Box(0, 0, 1, 1)
PROBES = (0, 0.13, 0.29, 0.41, 0.5, 0.62, 0.77, 0.91, 1)
STEPS = 64


@dataclass(frozen=True)
class Bowl:
    """The surface base + scale · (au² + buv + cv² + du + ev).

    The quadratic part is positive definite. A negative scale makes a dome.
    """

    base: float
    scale: float
    coefficients: tuple[float, float, float, float, float]

    @classmethod
    def fit(cls, f: Surface) -> Self | None:
        """Return the bowl that f is, to within rounding, if it is one."""
        z = {point: f(*point) for point in product(PROBES, repeat=2)}
        base = z[0, 0]
        a = 2 * (z[1, 0] - 2 * z[0.5, 0] + base)
        c = 2 * (z[0, 1] - 2 * z[0, 0.5] + base)
        b = z[1, 1] - z[1, 0] - z[0, 1] + base
        d, e = z[1, 0] - base - a, z[0, 1] - base - c
        scale, spread = a + c, max(z.values()) - min(z.values())
        if abs(scale) <= 1e-6 * spread:
            return None
        a, b, c, d, e = (k / scale for k in (a, b, c, d, e))
        bowl = cls(base, scale, (a, b, c, d, e))
        fits = all(abs(bowl(*p) - z[p]) <= 1e-9 * spread for p in z)
        return bowl if fits and 4 * a * c - b * b > 1e-12 else None

    def __call__(self, u: float, v: float) -> float:
        a, b, c, d, e = self.coefficients
        rise = a * u * u + b * u * v + c * v * v + d * u + e * v
        return self.base + self.scale * rise

    @property
    def centre(self) -> Point:
        a, b, c, d, e = self.coefficients
        det = 4 * a * c - b * b
        return (b * e - 2 * c * d) / det, (b * d - 2 * a * e) / det

    def levels(self, count: int) -> list[float]:
        """Return the levels of evenly spaced ellipses across the square."""
        points = [*product(PROBES, repeat=2), UNIT_SQUARE.nearest(self.centre)]
        floor = self(*self.centre)
        radii = [math.sqrt(abs(self(*point) - floor)) for point in points]
        shares = [(k + 0.5) / (count + 0.5) for k in range(count)]
        chosen = [between(min(radii), max(radii), share) for share in shares]
        return [floor + math.copysign(r * r, self.scale) for r in chosen]

    def ellipse(self, level: float) -> list[list[Point]]:
        """Return the pieces of one level set that lie in the square."""
        a, b, c, _, e = self.coefficients
        middle, _ = self.centre
        # In each column u, the surface is a parabola in v. Its least value
        # is itself a parabola in u, with this leading coefficient.
        curvature = a - b * b / (4 * c)
        depth = (level - self(*self.centre)) / self.scale
        reach = math.sqrt(max(depth, 0) / curvature)
        # Past the sides of the square, so that the cut ends are clipped off.
        left, right = max(middle - reach, -0.01), min(middle + reach, 1.01)
        if left >= right:
            return []
        upper, lower = [], []
        for k in range(STEPS + 1):
            u = between(left, right, (1 - math.cos(math.pi * k / STEPS)) / 2)
            valley = -(b * u + e) / (2 * c)
            half = math.sqrt(max(depth - curvature * (u - middle) ** 2, 0) / c)
            upper.append((u, valley + half))
            lower.append((u, valley - half))
        return clip_line(upper + lower[::-1] + upper[:1], UNIT_SQUARE)
