"""An integral near an end, taken over the logarithm of the distance to it.

That opens out a spike of any width, and turns a singularity or a slow tail
into an exponential decay.
"""

import math
from dataclasses import dataclass
from itertools import chain, repeat

from reference.errors import DivergenceError, DomainError, IllConditionedError
from reference.linalg import EPSILON
from reference.numerics.functions import Function
from reference.numerics.logspace import LN_2
from reference.numerics.panels import Panel, panel

FIRST_WIDTHS, WIDTH = (2, 2, 2, 4, 8), 16  # of panels, in s
NEAREST = 1e-300  # the least distance from an end at which f is called
FURTHEST = 1e40  # the greatest, in units of the scale
BLUR = 1e-12  # the share by which rounding may change a distance unnoticed
SLOWEST = 1e-6  # a rate of decay below this is taken for none
GENTLE = 0.01  # a sharper bend in log f between floats is a corner or a zero
DOUBT = 1e-8  # the share of the integral that a remainder may get wrong


@dataclass(frozen=True)
class Stretch:
    """The points end + reach·e⁻ˢ for s ≥ 0, or end + reach·eˢ if outward."""

    f: Function
    end: float
    reach: float
    outward: bool = False

    def g(self, s: float) -> float:
        """Return the integrand in s."""
        # eq: log-distance
        d = self.reach * math.exp(s if self.outward else -s)
        return self.at_distance(d) * abs(d)

    def at_distance(self, d: float) -> float:
        """Return f(end + d), even where end + d lies between two floats."""
        x = self.end + d
        rounding = d - (x - self.end)
        if abs(rounding) <= BLUR * abs(d):
            return self._finite(x)
        xs = [x, math.nextafter(x, rounding * math.inf)]
        if xs[1] == self.end:
            return self._finite(x)
        outer = max(xs) if d > 0 else min(xs)
        xs.append(math.nextafter(outer, d * math.inf))
        distances = [x - self.end for x in xs]
        return _interpolate(d, distances, list(map(self._finite, xs)))

    @property
    def depth(self) -> float:
        """The largest s at which f is called."""
        if self.outward:
            return math.log(min(FURTHEST, 1e307 / abs(self.reach)))
        return math.log(abs(self.reach)) - math.log(least_step(self.end))

    def panels(self) -> tuple[list[Panel], bool]:
        """Lay panels until one adds nothing; say if the depth came first."""
        panels: list[Panel] = []
        s, size, depth = 0.0, 0.0, self.depth
        widths = chain(FIRST_WIDTHS, repeat(WIDTH))
        while s < depth:
            last = panel(self.g, s, min(s + next(widths), depth))
            panels.append(last)
            s, size = last.b, size + last.size
            if last.size < EPSILON * size:
                return panels, False
        return panels, True

    def remainder(self, size: float) -> float:
        """Return the integral beyond the depth, if g decays steadily there."""
        g = [self.g(self.depth - i * LN_2) for i in range(4)]
        if abs(g[0]) <= EPSILON * size:
            return 0.0
        if not all(g_i / g[0] > 0 for g_i in g):
            return g[0]
        # eq: power-remainder
        r = [math.log2(g[i + 1] / g[i]) for i in range(3)]
        p, c = 2 * r[0] - r[1], (r[0] - r[1]) * LN_2
        if p < SLOWEST:
            raise self._divergence() if r[0] < SLOWEST else self._doubt()
        remainder = g[0] / p * (1 + c / (p + 1) * (1 + c / (p + 2)))

        drift = max(abs(p - (2 * r[1] - r[2])) - BLUR, 0) / LN_2
        if abs(remainder) * (drift / p**2 + abs(c) ** 3) > DOUBT * size:
            raise self._doubt()
        return remainder

    def _doubt(self) -> IllConditionedError:
        return IllConditionedError(
            f"too much of the integral lies {self._place()} for floats to "
            "follow f; change the variable to put that point at 0"
        )

    def _divergence(self) -> DivergenceError:
        return DivergenceError(
            f"the integral seems to be infinite {self._place()}; if it is "
            "not, measure x in units of the width of f, from its centre"
        )

    def _place(self) -> str:
        return "far out" if self.outward else f"close to {self.end}"

    def _finite(self, x: float) -> float:
        y = self.f(x)
        if math.isinf(y):
            raise DomainError(
                f"f({x}) is {y}; if the integral is finite all the same, "
                "give that point as a break"
            )
        return y


def _interpolate(d: float, ds: list[float], fs: list[float]) -> float:
    """Follow f = C dᵏ exp(−λd) through three neighbouring floats."""
    (d_0, d_1, d_2), (f_0, f_1, f_2) = ds, fs
    if not (f_0 and 0 < f_1 / f_0 < 1e300 and 0 < f_2 / f_0 < 1e300):
        return f_0

    # eq: between-floats
    def t(d: float) -> float:
        return math.log1p((d - d_0) / d_0) / math.log1p((d_1 - d_0) / d_0)

    # eq: between-floats
    def b(d: float) -> float:
        return (d - d_0) - t(d) * (d_1 - d_0)

    # eq: between-floats
    miss = math.log(f_2 / f_0) - t(d_2) * math.log(f_1 / f_0)
    bend = miss * b(d) / b(d_2) if abs(miss) < GENTLE else 0.0
    return f_0 * math.pow(f_1 / f_0, t(d)) * math.exp(bend)


def least_step(end: float) -> float:
    """Return the least distance from the end at which f is called."""
    return max(math.ulp(end), NEAREST)
