"""Integrals of a function of one variable."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from reference.errors import DomainError, IllConditionedError
from reference.linalg import floats, positive
from reference.numerics.functions import (
    Function,
    as_edges,
    as_points,
    checked,
    extended,
    least_step,
)
from reference.numerics.maximiser import ROUNDING, Peak, find_peaks, jitter
from reference.numerics.panels import Panel, refined, thick_cuts
from reference.numerics.stretches import stretches

TOLERANCE = 1e-10
ROUGHEST = 1e-6  # the tolerance that a noisy function can bring it to
UNDERFLOW, OVERFLOW = 750, 705  # exp(−750) is 0, and exp(705) nearly inf


def integrate(
    f: Function,
    low: float,
    high: float,
    *,
    breaks: Iterable[float] = (),
    scale: float = 1.0,
    tolerance: float = TOLERANCE,
    nodes_per_unit: Function | None = None,
) -> float:
    """Return ∫ f from `low` to `high`, to within `tolerance` times ∫ |f|.

    The ends may be infinite, and f is never called at an end or a break.
    Give a break wherever f is infinite or has a narrow spike: a spike that
    no node touches is missed, unless `nodes_per_unit(x)` asks for enough
    nodes near x. `log_integrate` finds spikes by itself. On an infinite
    range, `scale` is the width of f, to within a factor of 1e20.

    >>> round(integrate(lambda x: x**-0.5, 0, 1), 12)
    2.0
    """
    breaks = as_points(breaks, "breaks")
    edges = as_edges(low, high, breaks, "breaks")
    panels = subdivide(checked(f), edges, scale, tolerance, nodes_per_unit)
    if not breaks and not any(p.size for p in panels):
        raise DomainError(
            "f is 0 at every node, which may all have missed a narrow spike; "
            "give a break at the spike (anywhere, if f is truly 0)"
        )
    return math.fsum(p.value for p in panels)


def subdivide(
    f: Function,
    edges: list[float],
    scale: float,
    tolerance: float,
    nodes_per_unit: Function | None = None,
) -> list[Panel]:
    """Return panels whose values add up to the integral.

    The area beyond the last float of a stretch is a panel with no nodes.
    """
    panels: list[Panel] = []
    for g in stretches(f, edges, *floats(positive(scale, "scale"))):
        wanted = (
            replace(g, f=nodes_per_unit).panels() if nodes_per_unit else []
        )
        panels += g.panels([s for p in wanted for s in thick_cuts(p)])
    size = sum(p.size for p in panels)
    for g, s in [(p.g, p.b) for p in panels if p.b == p.g.depth]:
        rest = g.remainder(size)
        panels.append(Panel(g, s, math.inf, rest, 0, abs(rest), []))
    return refined(panels, positive(tolerance, "tolerance"))


def log_integrate(
    log_f: Function,
    low: float,
    high: float,
    *,
    breaks: Iterable[float] = (),
    hints: Iterable[float] = (),
    scale: float | None = None,
    tolerance: float = TOLERANCE,
) -> float:
    """Return ln ∫ exp(log_f), however narrow, high or low its peaks are.

    It finds the peaks as `maximise` does, and breaks the range at each, and
    at any `hints`. The `scale` comes from their widths unless it is given.
    The `tolerance` is raised to the rounding of log_f, if that is larger.

    >>> round(log_integrate(lambda x: -5000 - 1e9 * x, 0, 1) + 5000, 6)
    -20.723266
    """
    points = as_points(breaks, "breaks") + as_points(hints, "hints")
    edges = as_edges(low, high, points, "breaks")
    return LogIntegral(log_f, edges, scale, tolerance).value


class LogIntegral:
    """ln ∫ exp(log_f), with a break at each peak that has any area."""

    def __init__(
        self,
        log_f: Function,
        edges: list[float],
        scale: float | None = None,
        tolerance: float = TOLERANCE,
    ) -> None:
        self.log_f = log_f = extended(log_f, edges)
        self.peak, *_ = peaks = find_peaks(log_f, edges)
        self.top = M = max(  # beside a peak, if that is infinite
            y if y < math.inf else max(log_f(x - width), log_f(x + width))
            for x, y, width in peaks
        )
        if math.isinf(M):
            raise DomainError(f"log_f is {M} beside its peak at {self.peak.x}")
        peaks = [peak for peak in peaks if peak.value >= M - UNDERFLOW]
        breaks = [x for x in edges if log_f(x) >= M - UNDERFLOW]
        new = [x for x, _, w in peaks if all(abs(x - e) >= w for e in breaks)]
        self.edges = as_edges(edges[0], edges[-1], breaks + new, "breaks")
        widest = min(1000 * max(peak.width for peak in peaks), 1e300)
        self.scale = widest if scale is None else scale
        self.noise = ROUNDING * abs(M)  # of log_f, which no integral can beat
        least = max(self.noise, min(_jitter_near(log_f, self.peak), ROUGHEST))
        self.tolerance = max(positive(tolerance, "tolerance"), least)

    @cached_property
    def value(self) -> float:
        """The logarithm of the area. Finding it lays the `panels`."""
        M, integral = self.top, self._integral
        ceiling = min(self.peak.value + 1, M + OVERFLOW) + self.noise

        def ell(x: float) -> float:
            if (y := self.log_f(x)) > ceiling:
                raise IllConditionedError(
                    f"the curve is higher at {x} than at the highest peak "
                    "that was found; give that point as a hint, or leave it "
                    "out of the range if the height there is due to rounding"
                )
            return y

        # eq: log-integral
        return M + math.log(integral(lambda x: math.exp(ell(x) - M)))

    def _integral(self, f: Function) -> float:
        """Return ∫ f, and keep its panels. Refuse a peak of too few floats."""
        x, step = self.peak.x, least_step(self.peak.x)
        fall = self.top - max(self.log_f(x - step), self.log_f(x + step))
        inside = self.edges[0] < x < self.edges[-1]
        if not (inside and fall > 1e-4 + self.noise):
            self.panels = subdivide(f, self.edges, self.scale, self.tolerance)
            if area := math.fsum(p.value for p in self.panels):
                return area
        raise IllConditionedError(
            f"the peak at {x:.6g} is too narrow for the gap between floats "
            "there; widen it, or change the variable to put it at 0"
        )


def _jitter_near(log_f: Function, peak: Peak) -> float:
    """Measure the rounding of log_f, which is large if its terms cancel.

    Steps of one length may keep time with the rounding, so try four.
    """
    if peak.value == math.inf:  # so steep a curve would pass for rounding
        return 0.0
    distances = (peak.width * (-1.3) ** k for k in range(4))
    return max(jitter(log_f, peak.x + d, d / 1e4) for d in distances)
