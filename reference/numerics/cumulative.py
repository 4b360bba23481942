"""The area up to a point, and its inverse, from the panels of one integral.

The heights in a panel fix its series of cosines, whose area up to any angle
has a formula. So neither direction calls the integrand again.
"""

import math
from bisect import bisect, bisect_left
from functools import cache
from itertools import accumulate

from reference.errors import IllConditionedError
from reference.linalg.kernels import dot
from reference.numerics.panels import ORDER, Panel, cosine_weights
from reference.numerics.roots import find_root


class Cumulative:
    """The shares of the whole area, each to within the panels' tolerance."""

    def __init__(self, panels: list[Panel]) -> None:
        self.panels = sorted(panels, key=_span)
        self.lefts, self.rights = zip(*map(_span, self.panels))
        values = (p.value for p in self.panels)
        *self.areas, self.total = accumulate(values, initial=0.0)
        self.edges = sorted({*self.lefts, *self.rights})
        self.series = cache(lambda i: _series(self.panels[i].y))

    def share(self, x: float) -> float:
        """Return the share of the area that lies to the left of x."""
        if (i := bisect_left(self.lefts, x) - 1) < 0:
            return 0.0
        g, a, b, area, *_ = self.panels[i]
        if b == math.inf:  # no nodes say where its area lies
            area *= x >= self.rights[i] or self.rights[i] == math.inf
        elif x < self.rights[i]:
            s, r = abs(math.log((x - g.end) / g.reach)), (b - a) / 2
            phi = math.acos(min(max((s - a) / r - 1, -1), 1))
            terms = [1 - math.cos(k * phi) for k in range(1, ORDER + 2)]
            beyond = r * dot(self.series(i), terms)  # from s to b
            area = area - beyond if g.outward == (g.reach > 0) else beyond
        return (self.areas[i] + area) / self.total

    def point(self, share: float) -> float:
        """Return the x that has this share of the area to its left."""
        i = bisect(self.edges, share, key=self.share)
        a, b = self.edges[i - 1], self.edges[i]
        if math.isinf(b - a):
            raise IllConditionedError("that point lies too far out in a tail")
        return find_root(lambda x: self.share(x) - share, a, b)


def _span(p: Panel) -> list[float]:
    """Return the least and the greatest x of a panel on a stretch."""
    return sorted(map(p.g.place, (p.a, p.b)))


def _series(y: list[float]) -> list[float]:
    """Return the weights of 1 − cos kφ in the area, from those of cos kφ."""
    c = [dot(cosine_weights(k), y) for k in range(ORDER + 1)]
    c[ORDER:] = c[ORDER] / 2, 0, 0
    return [(c[k - 1] - c[k + 1]) / (2 * k) for k in range(1, ORDER + 2)]
