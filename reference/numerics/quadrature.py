"""Integrals of a function of one variable."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from reference.errors import DomainError, IllConditionedError
from reference.linalg import EPSILON, floats, positive
from reference.numerics.functions import Function, as_range, checked
from reference.numerics.incomplete import LOG_TINY
from reference.numerics.logspace import as_real
from reference.numerics.maximiser import Point, find_peaks
from reference.numerics.panels import Panel, refined
from reference.numerics.stretches import Stretch, least_step

TOLERANCE = 1e-10
NARROWEST = 16  # floats; edges closer together than this count as one
INSET = 1e-30  # of a piece: how far inside its ends the search for peaks stays
NEGLIGIBLE = 750  # a peak this far below the highest has underflowed
NOISE = 8 * EPSILON  # of a logarithm: the error that its rounding may hold


def integrate(
    f: Function,
    low: float,
    high: float,
    *,
    breaks: Iterable[float] = (),
    scale: float = 1.0,
    tolerance: float = TOLERANCE,
) -> float:
    """Return ∫ f from `low` to `high`, to within `tolerance` times ∫ |f|.

    The ends may be infinite, and f is never called at an end or a break.
    Give a break wherever f is infinite or has a narrow spike: a spike that
    no node touches is missed. `log_integrate` finds spikes by itself. On an
    infinite range, `scale` is the width of f, to within a factor of 1e20.

    >>> round(integrate(lambda x: x**-0.5, 0, 1), 12)
    2.0
    """
    f, breaks = checked(f), _as_breaks(breaks)
    edges = _edges(low, high, breaks)
    scale, tolerance = _as_scale(scale), positive(tolerance, "tolerance")
    panels: list[Panel] = []
    unfinished = []
    for a, b in pairwise(edges):
        for stretch in _stretches(f, a, b, scale):
            laid, cut_short = stretch.panels()
            panels += laid
            unfinished += [stretch] if cut_short else []
    size = sum(panel.size for panel in panels)
    if size == 0 and not breaks:
        raise DomainError(
            "f is 0 at every node, which may all have missed a narrow spike; "
            "give a break at the spike (anywhere, if f is truly 0)"
        )
    remainders = [stretch.remainder(size) for stretch in unfinished]
    values = [panel.value for panel in refined(panels, tolerance)]
    return math.fsum(values + remainders)


def log_integrate(
    log_f: Function,
    low: float,
    high: float,
    *,
    breaks: Iterable[float] = (),
    scale: float = 1.0,
    tolerance: float = TOLERANCE,
) -> float:
    """Return ln ∫ exp(log_f), however narrow, high or low its peaks are.

    It finds the peaks as `maximise` does, and breaks the range at each.

    >>> round(log_integrate(lambda x: -5000 - 1e9 * x, 0, 1) + 5000, 6)
    -20.723266
    """
    log_f, scale = checked(log_f), _as_scale(scale)
    edges = _edges(low, high, _as_breaks(breaks))
    peaks = [p for a, b in pairwise(edges) for p in _peaks(log_f, a, b, scale)]
    top = max((peak.value for peak in peaks), default=-math.inf)
    if math.isinf(top):
        raise DomainError(
            f"the highest value of log_f that was found is {top}; give the "
            "points at which it becomes infinite as ends or as breaks"
        )
    tolerance = max(positive(tolerance, "tolerance"), NOISE * abs(top))

    # eq: log-integral
    def f(x: float) -> float:
        return _below_peak(log_f(x) - top, x)

    area = integrate(
        f,
        low,
        high,
        breaks=edges + [x for x, value in peaks if value > top - NEGLIGIBLE],
        scale=scale,
        tolerance=tolerance,
    )
    if area == 0:
        raise IllConditionedError(
            "the peak is narrower than the gap between floats; change the "
            "variable to put it at 0"
        )
    # eq: log-integral
    return top + math.log(area)


def _below_peak(v: float, x: float) -> float:
    if v > -LOG_TINY:
        raise IllConditionedError(
            f"log_f({x}) is far above the highest peak found; give a break "
            "there, or a scale and a range nearer to the width of the peak"
        )
    return math.exp(v)


def _as_scale(scale: float) -> float:
    (scale,) = floats(positive(scale, "scale"))
    if not _apart(0, scale):
        raise IllConditionedError(f"a scale of {scale} needs smaller units")
    return scale


def _as_breaks(breaks: Iterable[float]) -> list[float]:
    if not isinstance(breaks, Iterable):
        raise DomainError(f"breaks must be a list of numbers, not {breaks!r}")
    return sorted(as_real(x, "a break") for x in breaks)


def _edges(low: float, high: float, breaks: list[float]) -> list[float]:
    """Return the ends, and the breaks between them, in order."""
    low, high = as_range(low, high)
    if not _apart(low, high):
        raise IllConditionedError(
            f"too few floats lie between {low} and {high}; shift the range "
            "to 0, or use smaller units"
        )
    edges = [low]
    for x in breaks:
        if _apart(edges[-1], x) and _apart(x, high):
            edges.append(x)
    return [*edges, high]


def _apart(a: float, b: float) -> bool:
    ends = filter(math.isfinite, (a, b))
    return b - a > NARROWEST * max(map(least_step, ends), default=0)


def _stretches(
    f: Function, a: float, b: float, scale: float
) -> Iterator[Stretch]:
    """Cover a piece with stretches that lead to its two ends."""
    if math.isfinite(a) and math.isfinite(b):
        yield Stretch(f, a, b / 2 - a / 2)
        yield Stretch(f, b, a / 2 - b / 2)
    elif math.isinf(a) and math.isinf(b):
        yield from _stretches(f, a, 0.0, scale)
        yield from _stretches(f, 0.0, b, scale)
    else:
        end, sign = (a, 1) if math.isfinite(a) else (b, -1)
        reach = sign * max(scale, NARROWEST * least_step(end))
        yield Stretch(f, end, reach)
        yield Stretch(f, end, reach, outward=True)


def _peaks(log_f: Function, a: float, b: float, scale: float) -> list[Point]:
    """Return the peaks of a piece. One at an end is credited to that end."""
    inset = INSET * (b / 2 - a / 2 if math.isfinite(b - a) else scale)
    low = a + max(inset, least_step(a)) if math.isfinite(a) else a
    high = b - max(inset, least_step(b)) if math.isfinite(b) else b
    ends = {low: a, high: b}
    tops = [peak.top for peak in find_peaks(log_f, low, high)]
    return [Point(ends.get(x, x), value) for x, value in tops]
