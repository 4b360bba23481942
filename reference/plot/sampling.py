"""Where to evaluate a function so that its graph looks smooth."""

import math
from collections.abc import Callable

from reference.plot.checks import Number, finite
from reference.plot.geometry import Point, between

STEPS = 128
HALVINGS = 5
# The share of the graph's height by which a chord may miss it.
TOLERANCE = 0.001


def sample_curve(
    f: Callable[[float], Number], low: float, high: float
) -> list[Point]:
    """Return points of the graph of f, closer together where it bends."""
    graph = {x: _height(f, x) for x in _first_samples(low, high)}
    for _ in range(HALVINGS):
        midpoints = _beside_bends(sorted(graph.items()))
        if not midpoints:
            break
        graph |= {x: _height(f, x) for x in sorted(midpoints)}
    return sorted(graph.items())


def _height(f: Callable[[float], Number], x: float) -> float:
    y = f(x)
    if y in (math.inf, -math.inf):
        return float(y)
    return finite(y, f"Curve f({x:g})")


def _first_samples(low: float, high: float) -> list[float]:
    """Space xs evenly, and by equal ratios too if the axis may be a log."""
    shares = [k / STEPS for k in range(STEPS + 1)]
    xs = [between(low, high, share) for share in shares]
    if low > 0 and high > 10 * low:
        logs = math.log(low), math.log(high)
        xs += [math.exp(between(*logs, share)) for share in shares[1:-1]]
    return xs


def _beside_bends(points: list[Point]) -> set[float]:
    """Return the midpoints on either side of each point off its chord."""
    ys = [y for _, y in points if math.isfinite(y)] or [0]
    rounding = 8 * math.ulp(max(map(abs, ys)))
    allowed = TOLERANCE * (max(ys) - min(ys)) + rounding
    midpoints = set()
    for (x0, y0), (x1, y1), (x2, y2) in zip(points, points[1:], points[2:]):
        chord = y0 + (y2 - y0) * ((x1 - x0) / (x2 - x0))
        # Halving towards a pole would only stretch the axis.
        if math.isfinite(y0 + y1 + y2) and abs(y1 - chord) > allowed:
            midpoints |= {between(x0, x1, 0.5), between(x1, x2, 0.5)}
    return midpoints
