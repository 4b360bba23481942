"""An integral near an end, taken over the logarithm of the distance to it.

That opens out a spike of any width, and turns a singularity or a slow tail
into an exponential decay. Where the floats run out, f is taken to be a power
of the distance d times an exponential, C dᵏ exp(−λd).
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from reference.errors import DivergenceError, DomainError, IllConditionedError
from reference.linalg import EPSILON
from reference.numerics.functions import Function, least_step
from reference.numerics.panels import Panel, panel

CUTS = (2, 4, 8, 16, 36, 72, 144, 288, 576, 700)  # in s; e⁻³⁶ is about ε
NARROWEST = 16  # floats; edges closer together than this count as one
UNNOTICED = 1e-12  # the share of an area that rounding may change


@dataclass
class Stretch:
    """The integrand g for s ≥ 0, at end + reach·e⁻ˢ, or eˢ if outward."""

    f: Function
    end: float
    reach: float
    outward: bool = False
    size: float = 0.0  # ∫|g| over the panels that have been laid

    def __call__(self, s: float) -> float:
        """Return g(s), even if its place lies between two floats."""
        f, e, R = self.f, self.end, self.reach
        # eq: log-distance
        d = R * math.exp(s if self.outward else -s)
        g = f(e + d) * abs(d)

        rounding = abs((e + d - e) / d - 1)
        if rounding > UNNOTICED and rounding * abs(g) > UNNOTICED * self.size:
            return g * _correction(f, e, d)
        return g

    def place(self, s: float) -> float:
        """Return the x that s stands for."""
        return self.end + self.reach * math.exp(s if self.outward else -s)

    @property
    def depth(self) -> float:
        """The largest s at which f is called."""
        if self.outward:
            return math.log(min(1e40, 1e307 / abs(self.reach)))
        return math.log(min(1e300, abs(self.reach) / least_step(self.end)))

    def panels(self, cuts: Sequence[float] = ()) -> Iterator[Panel]:
        """Lay panels to the depth or, outward, until one adds nothing."""
        a, last_cut, depth, faded = 0.0, max([0, *cuts]), self.depth, False
        ahead = sorted({min(s, depth) for s in (*cuts, *CUTS)})
        while ahead and not (self.outward and faded and a >= last_cut):
            try:
                yield (new := panel(self, a, ahead[0]))
            except DomainError:  # f may overflow where it has become 0
                if faded or (self.size == 0 and a >= 16):
                    return
                if ahead[0] - a < 0.1:
                    raise
                ahead.insert(0, (a + ahead[0]) / 2)
            else:
                a, self.size = ahead.pop(0), self.size + new.size
                faded = new.size < EPSILON * self.size

    def remainder(self, size: float) -> float:
        """Return the integral beyond the depth, if g decays steadily there.

        The ratios of g at doubling distances are rᵢ = p − 2ⁱc / log 2, where
        p = k + 1 and c = λd. Two give p and c, and a third checks them.
        """
        g = [self(self.depth - i * math.log(2)) for i in range(4)]
        if abs(g[0]) <= EPSILON * size or min(y / g[0] for y in g) <= 0:
            return g[0]
        r = [math.log2(g[i + 1] / g[i]) for i in range(3)]
        p, c = 2 * r[0] - r[1], (r[0] - r[1]) * math.log(2)
        drift = max(abs(p - (2 * r[1] - r[2])) - UNNOTICED, 0) / math.log(2)
        place = "far out" if self.outward else f"close to {self.end}"
        if max(p, r[0]) < 1e-6:
            raise DivergenceError(
                f"the integral seems to be infinite {place}; if it is not, "
                "measure x in units of the width of f, from its centre"
            )
        if p >= 1e-6:
            area = g[0] / p * (1 + c / (p + 1) * (1 + c / (p + 2)))
            if abs(area) * (drift / p**2 + abs(c) ** 3) <= 1e-8 * size:
                return area
        raise IllConditionedError(
            f"too much of the integral lies {place} for floats to follow f; "
            "change the variable to put that point at 0"
        )


def stretches(
    f: Function, edges: list[float], scale: float
) -> Iterator[Stretch]:
    """Cover each piece between edges with stretches that lead to its ends."""
    kept = edges[:1]
    for x in [0.0, math.inf] if edges == [-math.inf, math.inf] else edges[1:]:
        if x - kept[-1] > NARROWEST * least_step(min(abs(x), abs(kept[-1]))):
            kept.append(x)
    if len(kept) == 1:
        raise IllConditionedError(
            f"too few floats lie between {edges[0]} and {edges[-1]}; shift "
            "the range to 0, or use smaller units"
        )
    for a, b in pairwise([*kept[:-1], edges[-1]]):
        if math.isfinite(a) and math.isfinite(b):
            yield Stretch(f, a, b / 2 - a / 2)
            yield Stretch(f, b, a / 2 - b / 2)
        else:
            end, sign = (a, 1) if math.isfinite(a) else (b, -1)
            reach = sign * max(scale, NARROWEST * least_step(end))
            yield Stretch(f, end, reach)
            yield Stretch(f, end, reach, outward=True)


def _correction(f: Function, end: float, d: float) -> float:
    """Return the true f(end + d), over f at the float x nearest to that.

    If a step from x adds a share v to the distance, then on C dᵏ exp(−λd)
    the change in log f, over v, is a straight line in t = log(1 + v) / v.
    The next two floats fix that line.
    """
    x = end + d
    x_1 = math.nextafter(x, d * math.inf)
    x_2 = math.nextafter(x_1, d * math.inf)
    r_1, r_2 = f(x_1) / f(x), f(x_2) / f(x)
    if not (0.01 < r_1 < 100 and 0.01 < r_2 < 100):  # a jump or a zero
        return 1.0
    v, v_1, v_2 = (h / (x - end) for h in (d - (x - end), x_1 - x, x_2 - x))
    t, t_1, t_2 = (math.log1p(share) / share for share in (v, v_1, v_2))
    y_1, y_2 = math.log(r_1) / v_1, math.log(r_2) / v_2
    return math.exp(v * (y_1 + (y_2 - y_1) * (t - t_1) / (t_2 - t_1)))
