"""The Clenshaw–Curtis rule, and the halving of panels where it fails."""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from reference.errors import ConvergenceError, DomainError
from reference.linalg.kernels import dot
from reference.numerics.functions import Function

ORDER = 32
MOST_HALVINGS = 2000


class Panel(NamedTuple):
    """The integral of g from a to b, its likely error, and that of |g|."""

    g: Any  # a function, or a stretch
    a: float
    b: float
    value: float
    error: float
    size: float
    y: list[float]  # the heights at the nodes, from b down to a


@cache
def clenshaw_curtis(n: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Return n + 1 nodes and their weights on [−1, 1], for an even n."""
    h = [1 / 2, *[1] * (n - 1), 1 / 2]

    # eq: clenshaw-curtis
    def w(j: int) -> float:
        terms = (
            h[k] * math.cos(k * j * math.pi / n) / (1 - k**2)
            for k in range(0, n + 1, 2)
        )
        return 4 * h[j] / n * math.fsum(terms)

    nodes = tuple(math.cos(j * math.pi / n) for j in range(n + 1))
    return nodes, tuple(map(w, range(n + 1)))


@cache
def cosine_weights(k: int, n: int = ORDER) -> list[float]:
    """Return the weights of the nodes that give the coefficient of cos kφ."""
    h = [1 / 2, *[1] * (n - 1), 1 / 2]
    return [2 / n * h[j] * math.cos(k * j * math.pi / n) for j in range(n + 1)]


def panel(g: Function, a: float, b: float) -> Panel:
    """Apply the rule, and compare it with the rule on every second node."""
    (t, w), (_, w_16) = clenshaw_curtis(ORDER), clenshaw_curtis(ORDER // 2)
    # eq: panel
    c, r = (a + b) / 2, (b - a) / 2
    y = [g(c + r * t_j) for t_j in t]
    I = r * dot(w, y)

    I_16, c_24 = r * dot(w_16, y[::2]), dot(cosine_weights(24), y)
    error = abs(I - I_16) + 2 * r * abs(c_24)
    size = r * dot(w, map(abs, y))
    if not math.isfinite(size):
        raise DomainError(
            "f is infinite, or the integral overflows; give such a point as "
            "a break, or use log_integrate"
        )
    return Panel(g, a, b, I, error, size, y)


def refined(panels: list[Panel], tau: float) -> list[Panel]:
    """Halve the worst panel until the errors are at most a share τ of ∫|g|."""
    for _halving in range(MOST_HALVINGS):
        E, S = [p.error for p in panels], [p.size for p in panels]
        # eq: adaptive-halving
        if sum(E) <= tau * sum(S):
            return panels

        g, a, b, *_ = panels.pop(E.index(max(E)))
        panels += panel(g, a, (a + b) / 2), panel(g, (a + b) / 2, b)
    raise ConvergenceError(
        f"the integral is still uncertain by {sum(E) / sum(S):.1g} of its "
        "size; give a break at each point where f is infinite, or a larger "
        "tolerance if f is noisy or oscillates"
    )


def thick_cuts(p: Panel) -> list[float]:
    """Cut a panel into parts whose nodes lie at most 1/g apart."""
    widest_gap = (p.b - p.a) * math.pi / (2 * ORDER)
    n = math.ceil(widest_gap * max(p.y))
    return [*(p.a + (p.b - p.a) * i / n for i in range(1, n)), p.b]


def nodes(panels: list[Panel]) -> Iterator[tuple[float, float]]:
    """Yield the nodes of all the panels, each with its weight."""
    for _, a, b, *_ in panels:
        for t, w in zip(*clenshaw_curtis(ORDER)):
            yield (a + b) / 2 + (b - a) / 2 * t, (b - a) / 2 * w
