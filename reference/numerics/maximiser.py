"""The highest point of a function: a grid, golden section and a parabola."""

import math
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from reference.errors import DivergenceError, DomainError, MathError
from reference.linalg import EPSILON, whole_number
from reference.numerics.functions import (
    Function,
    as_edges,
    extended,
    height,
    least_step,
)

CELLS = 200
FAR = (4, 7, 10, 12, 14, 20, 40, 80, 160, 295)  # powers of ten, past the grid
ROUNDING = 8 * EPSILON  # heights closer than this share cannot be told apart


class Point(NamedTuple):
    """A place, and the value of the function there."""

    x: float
    value: float


class Peak(NamedTuple):
    """A local maximum, and the distance at which f has just begun to fall."""

    x: float
    value: float
    width: float


def maximise(
    f: Function,
    low: float,
    high: float,
    *,
    cells: int = CELLS,
    hints: Iterable[float] = (),
) -> Point:
    """Return the highest point of f from `low` to `high`, ends included.

    A peak is found at any scale and however narrow, provided that f slopes
    towards it. Of several, each must fall away for two cells on either side,
    or for half the way to a peak that is found, or lie at one of the `hints`.
    A tie is refused.

    >>> round(maximise(lambda x: x**7 * (1 - x) ** 3, 0, 1).x, 9)
    0.7
    """
    edges = as_edges(low, high, hints, "hints")
    f = extended(f, edges)
    (m, _, width), *others = find_peaks(f, edges, cells)
    x = polished(partial(height, f), m, width)
    _refuse_a_tie(f, x, width, others)
    return Point(x, f(x))


def find_peaks(
    f: Function, edges: list[float], cells: int = CELLS
) -> list[Peak]:
    """Return the peaks of an `extended` function, the highest first.

    Climb every new hill on the grid, add points around the highest peak that
    has had no closer look, and repeat. A hill that those points reveal is
    left if it is a mere ripple, beside the `spread` of the heights.
    """
    heights = _first_look(f, edges, cells)
    finite = list(filter(math.isfinite, heights.values())) or [0]
    spread = min(1, max(finite) - min(finite))
    f = partial(height, f)
    peaks: list[Peak] = []
    looked_at: list[Peak] = []
    while len(looked_at) < 24:
        for a, m, b in brackets(heights):
            ripple = f(m) - min(f(a), f(b)) < 1e-3 * spread
            if looked_at and ripple and f(m) <= peaks[0].value:
                continue
            if all(abs(m - x) > w or above(f(m), y) for x, y, w in peaks):
                top = golden_section(f, a, m, b)
                peaks.append(Peak(top, f(top), _width(f, top, b - a, spread)))
                heights[top] = f(top)
        peaks.sort(key=lambda peak: -peak.value)
        if not (waiting := [peak for peak in peaks if peak not in looked_at]):
            break
        looked_at.append(waiting[0])
        heights |= {x: f(x) for x in closer_look(waiting[0], sorted(heights))}
    return peaks


def brackets(f: dict[float, float]) -> Iterator[tuple[float, float, float]]:
    """Yield each point that stands above its neighbours, between them."""
    xs, f_a = sorted(f), -math.inf  # the first point has no a
    for a, m, b in zip([xs[0], *xs], xs, [*xs[1:], xs[-1]]):
        f_m, f_b = f[m], f[b]
        # eq: grid-peaks
        if f_a < f_m >= f_b:
            yield a, m, b

        f_a = f_m


def golden_section(f: Function, a: float, m: float, b: float) -> float:
    """Shrink a bracket whose middle point m is at least as high as a and b."""
    f, start = cache(f), m
    # eq: golden-section
    w = (3 - math.sqrt(5)) / 2

    while above(f(m), min(f(a), f(b))):
        if abs(b - m) < abs(a - m):  # so that b ends the longer side
            a, b = b, a
        # eq: golden-section
        x = m + w * (b - m)

        if abs(x - m) < least_step(m):
            break
        a, m, b = (m, x, b) if f(x) > f(m) else (a, m, x)
    return m if above(f(m), f(start)) else start


def polished(f: Function, m: float, h: float) -> float:
    """Move from m to the vertex of a parabola, unless f is lower there."""

    # eq: parabola-vertex
    def d(h: float) -> float:
        u, v = f(m) - f(m - h), f(m) - f(m + h)
        return h / 2 * (u - v) / (u + v) if u + v > 0 else math.nan

    # eq: parabola-vertex
    x = m + (4 * d(h) - d(2 * h)) / 3

    return m if math.isnan(x) or above(f(m), f(x)) else x


def with_peaks(f: Function, edges: list[float]) -> list[float]:
    """Add any peaks of f to the edges, as hints for a sum that holds f."""
    try:
        return sorted({*edges, *(peak.x for peak in find_peaks(f, edges))})
    except MathError:  # the sum may well have a peak all the same
        return edges


def grid(low: float, high: float, cells: int) -> list[float]:
    """Return evenly spaced points, or ever wider ones towards infinity."""
    shares = [i / cells for i in range(cells)]
    if low == -math.inf and high == math.inf:
        return [1 / (1 - t) - 1 / t for t in shares[1:]]
    if low == -math.inf:
        return [-x for x in grid(-high, math.inf, cells)]
    if high == math.inf:
        return [low + max(1, abs(low)) * t / (1 - t) for t in shares]
    return [(1 - t) * low + t * high for t in [*shares, 1]]


def closer_look(peak: Peak, known: list[float]) -> Iterator[float]:
    """Yield points at growing distances, where those known lie too thinly."""
    low, high = known[0], known[-1]
    for k in range(120):  # out to 1e18 widths
        if (d := peak.width * 2 ** (k / 2)) > high - low:
            return
        for x in peak.x - d, peak.x + d:
            i = bisect(known, x)
            if low <= x < high and known[i] - known[i - 1] > d / 4:
                yield x


def above(y: float, z: float) -> bool:
    """Say whether y is higher than z by more than rounding can explain."""
    return y > z if math.isinf(y) else y - z > ROUNDING * abs(y)


def jitter(f: Function, x: float, h: float) -> float:
    """Return how far f strays from a parabola, over tiny steps h from x."""
    h = x + h - x  # so that each step is a whole number of floats
    y = [height(f, x + i * h) for i in range(7)]
    strays = (
        a - 3 * (b - c) - d for a, b, c, d in zip(y, y[1:], y[2:], y[3:])
    )
    return max(filter(math.isfinite, map(abs, strays)), default=0.0)


def _first_look(
    f: Function, edges: list[float], cells: int
) -> dict[float, float]:
    """Return the heights on the grid, at the edges, and far beyond it."""
    if (cells := whole_number(cells, "cells", minimum=4)) > 10**6:
        raise DomainError(f"cells must be at most a million, not {cells}")
    middles = [a / 2 + b / 2 for a, b in pairwise(edges)]
    near = [*grid(edges[0], edges[-1], cells), *edges, *middles]
    safe = 200 + 2 * max(filter(math.isfinite, [0, *map(abs, edges)]))
    heights = {  # further out, f may well overflow
        x: f(x) if abs(x) <= safe else height(f, x)
        for x in filter(math.isfinite, near)
    }
    for end in (ends := list(filter(math.isinf, edges))):
        far = (math.copysign(math.pi * 10.0**k, end) for k in FAR)
        for x in takewhile(lambda x: not _noisy(f, x), far):
            if edges[0] < x < edges[-1]:
                heights[x] = height(f, x)
    if (top := max(heights.values())) == -math.inf:
        raise DomainError(
            f"f is -inf at every point tried from {edges[0]} to {edges[-1]}; "
            "narrow the range, or give a point at which it is finite"
        )
    for end in ends:
        if not above(top, heights[max(heights) if end > 0 else min(heights)]):
            raise DivergenceError(
                f"f does not fall on the way to {end}, so it has no highest "
                "point; give a finite range"
            )
    return heights


def _width(f: Function, x: float, bracket: float, spread: float) -> float:
    """Return a distance at which f has changed on both sides, but not much."""
    if f(x) == math.inf:
        return max(1e-16 * bracket, math.ulp(x))

    def changed(h: float) -> bool:
        least = min(abs(f(x - h) - f(x)), abs(f(x + h) - f(x)))
        return least > 1e-6 * spread + 1e-10 * abs(f(x))

    h = max(min(bracket, 1e300) / math.e, math.ulp(x))
    while not changed(h):
        h *= 16
    while h < math.inf and changed(h / 2):
        h /= 2
    return h


def _noisy(f: Function, x: float) -> bool:
    """Say whether f jumps about near x, as when its large terms cancel."""
    return jitter(f, x, 1e-9 * x) > 1e-4 + 1e-8 * abs(height(f, x))


def _refuse_a_tie(f: Function, x: float, h: float, peaks: list[Peak]) -> None:
    """Refuse a flat top of width h at x, or another peak of its height."""
    fall = f(x) - max(height(f, x - h), height(f, x + h))
    rivals = [peak.x for peak in peaks if abs(peak.x - x) > h]
    for rival in x - h / 4, x + h / 4, *rivals:
        if rival != x and not above(f(x) - min(1e-6 * fall, 1e-10), f(rival)):
            raise DomainError(
                f"the maximum is not unique: f is as high at {rival:.6g} as "
                f"at {x:.6g}, to within rounding; narrow the range to one "
                "peak, or remove a large constant from f"
            )
