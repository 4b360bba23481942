"""Nodes for means under a beta distribution, laid on the log odds.

A point is z, the log odds of θ less those of the mean μ. There the density
is one smooth hill, exp(au + bv), with u = ln(θ/μ) and v = ln((1 − θ)/(1 − μ)).
These keep their digits even where θ would round to 0, to 1 or to μ.
"""

import math
from functools import cache
from itertools import pairwise

from reference.errors import IllConditionedError
from reference.linalg import EPSILON, Vector, floats
from reference.numerics.functions import Function
from reference.numerics.logspace import softplus
from reference.numerics.panels import nodes, panel, refined
from reference.numerics.quadrature import TOLERANCE
from reference.probability import Beta


def beta_nodes(q: Beta, h: Function, edges: list[float]) -> list[Vector]:
    """Return weights of sum 1, and ln θ, ln(1 − θ), u, v and h at nodes."""
    a, b = floats(q.a, q.b)
    if not 1e-10 <= min(a, b) <= 1e24:
        raise IllConditionedError(
            f"floats cannot follow the density of {q}; use a less extreme "
            "prior or start"
        )
    mu, nu = a / (a + b), b / (a + b)

    @cache
    def at(z: float) -> tuple[float, ...]:
        """Return the density, up to a factor, and those five values."""
        u, v = -_log_mixture(mu, nu, -z), -_log_mixture(nu, mu, z)
        T_1, T_2 = u - math.log1p(b / a), v - math.log1p(a / b)
        theta = min(max(mu * math.exp(u), 1e-300), 1 - EPSILON)
        p = math.exp(a * u + b * v)
        return p, T_1, T_2, u, v, h(theta) if p else 0.0

    def doublings(z: float) -> list[float]:
        return [z, *doublings(2 * z)] if at(z)[0] > 1e-20 else [z]

    def g(z: float) -> float:
        """Weigh h, raised so that the density counts even where h is 0."""
        return at(z)[0] * (at(z)[-1] + 1 + 2 * abs(at(0)[-1]))

    width = 3 * min(math.sqrt(1 / a + 1 / b), 1)  # of the hill
    zs = [math.log(t / mu) - math.log((1 - t) / nu) for t in edges[1:-1]]
    cuts = [*doublings(-width), 0, *doublings(width)]
    cuts += [z for z in zs if min(cuts) < z < max(cuts)]
    panels = [panel(g, *ends) for ends in pairwise(sorted(set(cuts)))]
    rounding = 16 * EPSILON * mu / math.sqrt(q.variance)  # of θ, in sds
    rule = nodes(refined(panels, max(TOLERANCE, rounding)))
    w, p, *values = map(Vector.computed, zip(*((w, *at(z)) for z, w in rule)))
    return [w.times(p) / (w @ p), *values]


def _log_mixture(p: float, r: float, z: float) -> float:
    """Return ln(p + r eᶻ), for p + r = 1."""
    if abs(z) < 700 and (change := r * math.expm1(z)) > -0.5:
        return math.log1p(change)
    return math.log(p) + softplus(math.log(r / p) + z)
