"""The highest point of a function of one variable."""

import math
from typing import NamedTuple

from reference.errors import DivergenceError, DomainError
from reference.linalg import EPSILON, whole_number
from reference.numerics.functions import Function, as_range, checked

CELLS = 200
MOST_CELLS = 1_000_000
GOLDEN = (3 - math.sqrt(5)) / 2  # 0.382, the shorter part of the golden cut
ROUNDING = 8 * EPSILON  # heights closer than this share cannot be told apart
CLEAR_DROP = 1e-10  # of the height: far above rounding, yet still a parabola
TIE = 1e-12  # of a peak's rise above the grid points beside it


class Point(NamedTuple):
    """A place, and the value of the function there."""

    x: float
    value: float


class Peak(NamedTuple):
    """A local maximum, and the grid points on either side of it."""

    left: Point
    top: Point
    right: Point


def maximise(
    f: Function, low: float, high: float, *, cells: int = CELLS
) -> Point:
    """Return the highest point of f from `low` to `high`, ends included.

    A single peak is found however narrow it is, provided that f slopes
    towards it, as a log density does. Of several peaks, each is found if f
    falls away from it for two cells on either side. A tie is refused.

    >>> round(maximise(lambda x: x**7 * (1 - x) ** 3, 0, 1).x, 9)
    0.7
    """
    f, (low, high) = checked(f), as_range(low, high)
    peaks = find_peaks(f, low, high, cells)
    if not peaks:
        raise DomainError(
            f"f is -inf at every point tried from {low} to {high}; narrow "
            "the range to where it is finite"
        )
    best = max(peaks, key=lambda peak: peak.top.value)
    _require_unique(f, best, peaks)
    return _polished(f, best, low, high)


def find_peaks(
    f: Function, low: float, high: float, cells: int = CELLS
) -> list[Peak]:
    """Climb from every grid point that stands above its neighbours."""
    points = [Point(x, f(x)) for x in grid(low, high, cells)]
    if low == -math.inf:
        points = _extended(f, points[::-1])[::-1]
    if high == math.inf:
        points = _extended(f, points)
    lefts, rights = [points[0], *points], [*points[1:], points[-1]]
    # eq: grid-peaks
    return [
        Peak(a, golden_section(f, a, m, b), b)
        for a, m, b in zip(lefts, points, rights)
        if (a is m or a.value < m.value) and -math.inf < m.value >= b.value
    ]


def grid(low: float, high: float, cells: int) -> list[float]:
    """Return evenly spaced points, or ever wider ones towards infinity."""
    if whole_number(cells, "cells", minimum=4) > MOST_CELLS:
        raise DomainError(f"cells must be at most {MOST_CELLS}, not {cells}")
    shares = [i / cells for i in range(int(cells))]
    if low == -math.inf and high == math.inf:
        points = [1 / (1 - t) - 1 / t for t in shares[1:]]
    elif high == math.inf:
        points = [low + max(1, abs(low)) * t / (1 - t) for t in shares]
    elif low == -math.inf:
        points = [-x for x in grid(-high, math.inf, cells)]
    else:
        points = [high, *((1 - t) * low + t * high for t in shares)]
    return sorted({x for x in points if low <= x <= high})


def _extended(f: Function, points: list[Point]) -> list[Point]:
    """Go on towards infinity, in growing strides, until f falls."""
    a, b = points[-2:]
    while a.value <= b.value > -math.inf:
        x = b.x + 2 * (b.x - a.x)
        if math.isinf(x) or b.value == math.inf:
            raise DivergenceError(
                f"f does not fall on the way to {b.x:.3g}, so it has no "
                "peak there; give a finite range"
            )
        a, b = b, Point(x, f(x))
        points = [*points, b]
    return points


def golden_section(f: Function, a: Point, m: Point, b: Point) -> Point:
    """Shrink a bracket whose middle point m is at least as high as a and b."""
    start = m
    while _above(m, a) or _above(m, b):
        # eq: golden-section
        if abs(b.x - m.x) < abs(a.x - m.x):
            a, b = b, a
        x = m.x + GOLDEN * (b.x - m.x)
        if x == m.x:
            break
        new = Point(x, f(x))
        a, m, b = (m, new, b) if new.value > m.value else (a, m, new)

    return m if _above(m, start) else start


def _above(p: Point, q: Point, margin: float = 0) -> bool:
    """Say whether p is higher than q by more than rounding can explain."""
    if math.isinf(p.value):
        return p.value > q.value
    return p.value - q.value > ROUNDING * abs(p.value) + margin


def _require_unique(f: Function, best: Peak, peaks: list[Peak]) -> None:
    left, top, right = best
    rises = [top.value - side.value for side in (left, right)]
    margin = TIE * max(filter(math.isfinite, rises), default=0)
    rivals = [peak.top for peak in peaks if peak is not best]
    reach = (right.x - left.x) / 4
    for x in top.x - reach, top.x + reach:
        if left.x <= x <= right.x and x != top.x:
            rivals.append(Point(x, f(x)))
    for rival in rivals:
        if not _above(top, rival, margin):
            raise DomainError(
                f"the maximum is not unique: f is as high at {rival.x:.6g} "
                f"as at {top.x:.6g}, to within rounding; narrow the range "
                "to one peak, or remove a large constant from f"
            )


def _polished(f: Function, peak: Peak, low: float, high: float) -> Point:
    """Move to the vertex of a parabola wide enough to rise above rounding."""
    left, top, right = peak
    h = max(math.ulp(top.x), EPSILON * (right.x - left.x))
    while h < min(right.x - left.x, (top.x - low) / 2, (high - top.x) / 2):
        near = _to_vertex(f, top, h)
        if near is not None and (far := _to_vertex(f, top, 2 * h)) is not None:
            # eq: parabola-vertex
            x = top.x + (4 * near - far) / 3

            new = Point(x, f(x))
            return top if _above(top, new) else new
        h *= 2
    return top


def _to_vertex(f: Function, top: Point, h: float) -> float | None:
    """Return the step to the vertex, if f falls clearly on both sides."""
    u, v = top.value - f(top.x - h), top.value - f(top.x + h)
    if not (CLEAR_DROP * abs(top.value) < u + v < math.inf and min(u, v) > 0):
        return None
    # eq: parabola-vertex
    return h / 2 * (u - v) / (u + v)
