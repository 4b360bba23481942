"""The Clenshaw–Curtis rule, and the halving of panels where it fails."""

import math
from functools import cache
from typing import NamedTuple

from reference.errors import ConvergenceError, DomainError
from reference.linalg.kernels import dot
from reference.numerics.functions import Function

ORDER = 32
WITNESS = 24  # the cosine whose coefficient shows that a curve is not smooth
MOST_HALVINGS = 2000


@cache
def clenshaw_curtis(n: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Return n + 1 nodes and their weights on [−1, 1], for an even n."""

    # eq: clenshaw-curtis
    def weight(j: int) -> float:
        terms = (
            _share(k, n) * math.cos(k * j * math.pi / n) / (1 - k * k)
            for k in range(0, n + 1, 2)
        )
        return 4 / n * _share(j, n) * math.fsum(terms)

    nodes = tuple(math.cos(j * math.pi / n) for j in range(n + 1))
    return nodes, tuple(map(weight, range(n + 1)))


@cache
def _cosine_weights(k: int, n: int) -> tuple[float, ...]:
    """Return the weights of the nodes that give the coefficient of cos kφ."""
    return tuple(
        2 / n * _share(j, n) * math.cos(k * j * math.pi / n)
        for j in range(n + 1)
    )


def _share(i: int, n: int) -> float:
    return 0.5 if i in (0, n) else 1.0


class Panel(NamedTuple):
    """The integral of g from a to b, its likely error, and that of |g|."""

    g: Function
    a: float
    b: float
    value: float
    error: float
    size: float


def panel(g: Function, a: float, b: float) -> Panel:
    """Apply the rule, and compare it with the rule on every second node."""
    nodes, weights = clenshaw_curtis(ORDER)
    _, coarse_weights = clenshaw_curtis(ORDER // 2)
    # eq: panel
    centre, radius = (a + b) / 2, (b - a) / 2
    y = [g(centre + radius * t) for t in nodes]
    value = radius * dot(weights, y)
    coarse = radius * dot(coarse_weights, y[::2])
    c_24 = dot(_cosine_weights(WITNESS, ORDER), y)
    error = abs(value - coarse) + 2 * radius * abs(c_24)
    size = radius * dot(weights, map(abs, y))

    if not math.isfinite(size):
        raise DomainError("the integral overflows; use log_integrate")
    return Panel(g, a, b, value, error, size)


def refined(panels: list[Panel], tolerance: float) -> list[Panel]:
    """Halve the worst panel until the errors are a small share of ∫|g|."""
    for _halving in range(MOST_HALVINGS):
        # eq: adaptive-halving
        *_, errors, sizes = zip(*panels)
        if sum(errors) <= tolerance * sum(sizes):
            return panels
        g, a, b, *_ = panels.pop(errors.index(max(errors)))
        panels += panel(g, a, (a + b) / 2), panel(g, (a + b) / 2, b)

    raise ConvergenceError(
        f"the integral is still uncertain by {sum(errors) / sum(sizes):.1g} "
        "of its size; give a break at each point where f is infinite, or a "
        "larger tolerance if f is noisy or oscillates"
    )
