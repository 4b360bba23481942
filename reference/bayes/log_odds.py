"""Means under a beta distribution, by quadrature on the log-odds.

A point is z, the log-odds of θ less those of the mean μ. From z come
u = ln(θ/μ) and v = ln((1 − θ)/(1 − μ)) with all their digits, even where θ
itself would round to 0, to 1 or to μ.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from reference.linalg import EPSILON, Vector, floats
from reference.numerics.logspace import softplus
from reference.numerics.panels import ORDER, clenshaw_curtis, panel, refined
from reference.numerics.quadrature import TOLERANCE
from reference.probability import Beta

DEPTH = 45  # the range ends where the log density has fallen this far
ROUNDING = 16 * EPSILON


class Nodes(NamedTuple):
    """Weights that sum to 1, and the values of u, v and h at their nodes."""

    w: Vector
    u: Vector
    v: Vector
    h: Vector
    error: float  # of the mean of h

    def centred(self, x: Vector) -> Vector:
        """Return x less its mean."""
        mean = self.w @ x
        return Vector.computed([x_i - mean for x_i in x])

    def covariance(self, x: Vector, y: Vector) -> float:
        """Return the covariance of two functions of θ."""
        return self.w @ self.centred(x).times(self.centred(y))


def resolution(q: Beta) -> float:
    """Return the rounding of θ, as a share of its sd under q."""
    return min(ROUNDING * (1 + q.mean / math.sqrt(q.variance)), 1)


def beta_nodes(
    q: Beta, h: Callable[[float, float], float], corners: Iterable[float]
) -> Nodes:
    """Lay nodes for the mean of h(u, v) under q, with edges at its corners."""
    a, b = floats(q.a, q.b)
    mu, nu = a / (a + b), b / (a + b)

    @cache
    def at(z: float) -> tuple[float, float, float, float]:
        # eq: log-odds-density
        u, v = -_log_mixture(mu, nu, -z), -_log_mixture(nu, mu, z)
        density = math.exp(a * u + b * v)

        return density, u, v, h(u, v) if density else 0.0

    def edges(z: float) -> list[float]:
        return [z, *edges(2 * z)] if at(z)[0] > math.exp(-DEPTH) else [z]

    first, lift = min(3 * math.sqrt(1 / a + 1 / b), 3), 1 + 2 * abs(h(0, 0))
    cuts = [*edges(-first), 0, *edges(first)]
    zs = [math.log(t / mu) - math.log((1 - t) / nu) for t in corners]
    cuts += [z for z in zs if min(cuts) < z < max(cuts)]
    panels = [
        panel(lambda z: at(z)[0] * (at(z)[3] + lift), low, high)
        for low, high in pairwise(sorted(set(cuts)))
    ]
    panels = refined(panels, max(TOLERANCE, resolution(q)))
    weights, points = zip(
        *(
            ((p.b - p.a) / 2 * w, at((p.a + p.b) / 2 + (p.b - p.a) / 2 * t))
            for p in panels
            for t, w in zip(*clenshaw_curtis(ORDER))
        )
    )
    density, u, v, values = map(Vector.computed, zip(*points))
    area, error = density @ weights, sum(p.error for p in panels)
    return Nodes(density.times(weights) / area, u, v, values, error / area)


def _log_mixture(p: float, r: float, z: float) -> float:
    """Return ln(p + r eᶻ), for p + r = 1."""
    if abs(z) < 700 and (change := r * math.expm1(z)) > -0.5:
        return math.log1p(change)
    return math.log(p) + softplus(math.log(r / p) + z)
