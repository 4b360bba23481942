"""The posterior of one parameter under any prior, by quadrature."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from reference.bayes.joint import Joint, as_points
from reference.errors import DivergenceError, IllConditionedError
from reference.linalg.balancing import FOUR_DIGITS
from reference.numerics import (
    SplitMix64,
    Tails,
    find_root,
    integrate,
    ln,
    log_integrate,
)
from reference.numerics.functions import Function, checked
from reference.numerics.logspace import as_real
from reference.numerics.quadrature import NEGLIGIBLE, NOISE, TOLERANCE
from reference.numerics.stretches import least_step
from reference.probability import Continuous
from reference.probability.checks import finite

FAINT = 1e-280  # a tail below this is about to underflow


@dataclass(frozen=True, repr=False)
class Posterior(Continuous):
    """A distribution like any other, with the evidence for its model.

    `log_constant` is any term that was left out of the log-likelihood.
    """

    joint: Joint
    log_constant: float = 0.0
    log_area: float = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "log_area", _log_area(self.joint))

    @property
    def support(self) -> tuple[float, float]:
        """The range of the parameter."""
        return self.joint.edges[0], self.joint.edges[-1]

    @cached_property
    def log_evidence(self) -> float:
        """log p(D), with the prior scaled to an area of 1 on the range."""
        try:
            prior = replace(self.joint, log_likelihood=lambda theta: 0.0)
            # eq: evidence
            return self.log_constant + self.log_area - _log_area(prior)
        except DivergenceError:
            raise DivergenceError(
                "the prior's area is infinite, so there is no evidence; "
                "give a prior of finite area, or a narrower range"
            ) from None

    def log_pdf(self, x: float) -> float:
        """Return the logarithm of the posterior density."""
        theta, (low, high) = as_real(x, "x"), self.support
        if math.isinf(theta) or not low <= theta <= high:
            return -math.inf
        # eq: bayes-rule
        return self.joint(theta) - self.log_area

    def expect(self, g: Function, breaks: Iterable[float] = ()) -> float:
        """Return the posterior mean of g(θ), with breaks at g's kinks."""
        g, breaks = checked(g), as_points(breaks, "breaks")
        # eq: posterior-expectation
        return self._integral(g, *self.support, breaks) / self._total

    def log_predictive(self, log_likelihood: Function) -> float:
        """Return the log probability of new data, given their likelihood."""
        new = checked(log_likelihood)
        # eq: posterior-predictive
        both = replace(self.joint, log_likelihood=new, log_prior=self.joint)
        return _log_area(both) - self.log_area

    @cached_property
    def mode(self) -> float:
        """The MAP. It is refused if it is not unique."""
        return self.joint.highest()

    @cached_property
    def mean(self) -> float:
        """The estimate with the least expected squared error."""
        peak, _ = self.bulk
        # eq: posterior-moments
        return peak + self.expect(lambda theta: theta - peak)

    @cached_property
    def sd(self) -> float:
        """The standard deviation."""
        mean, (_, w) = self.mean, self.bulk
        # eq: posterior-moments
        return w * math.sqrt(self.expect(lambda t: ((t - mean) / w) ** 2))

    @property
    def variance(self) -> float:
        """The square of the standard deviation."""
        return finite(self.sd * self.sd)

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        return -self.expect(self.log_pdf)

    @cached_property
    def bulk(self) -> tuple[float, float]:
        """The highest peak, and the width of a box as high, of area 1."""
        x, top = self.joint.peaks[0].top
        width, rough = math.exp(self.log_area - top), self.joint.scale
        return x, width if width > 1e-100 * rough else rough  # an endless peak

    @cached_property
    def _total(self) -> float:
        """The area under the density: 1, but for the rounding of its log."""
        return self._mass(*self.support)

    def _integral(
        self, g: Function, a: float, b: float, breaks: Iterable[float] = ()
    ) -> float:
        # eq: posterior-expectation
        def integrand(theta: float) -> float:
            density = math.exp(self.joint(theta) - self.log_area)
            return density * g(theta) if density else 0.0

        floor = self.log_area - NEGLIGIBLE
        tops = [p.top.x for p in self.joint.peaks if p.top.value > floor]
        return integrate(
            integrand,
            a,
            b,
            breaks=[*self.joint.edges, *tops, *breaks],
            scale=self.bulk[1],
            tolerance=max(TOLERANCE, NOISE * abs(self.log_area)),
        )

    def _mass(self, a: float, b: float) -> float:
        if b - a < 64 * least_step(min(abs(a), abs(b))):  # too few floats
            return (b - a) * self.pdf(a / 2 + b / 2) if a < b else 0.0
        return self._integral(lambda theta: 1.0, a, b)

    def _log_share(self, a: float, b: float) -> float:
        """Return log P(a < θ < b), in log space if it would underflow."""
        share = self._mass(a, b) / self._total
        if share > FAINT or self.log_pdf(a) == self.log_pdf(b) == -math.inf:
            return ln(share)
        inside = [x for x in self.joint.edges if a < x < b]
        tail = replace(self.joint, edges=(a, *inside, b))
        try:
            return _log_area(tail) - self.log_area
        except IllConditionedError:  # beside so large a log, width is nothing
            return max(self.log_pdf(a), self.log_pdf(b))

    def _tails(self, x: float) -> Tails:
        low, high = self.support
        below = Tails.from_lower(self._log_share(low, x))
        if below.lower <= 0.5:
            return below
        return Tails.from_lower(self._log_share(x, high)).mirrored()

    def _quantile(self, lower: float, upper: float) -> float:
        (low, high), (centre, reach) = self.support, self.bulk

        def excess(x: float) -> float:
            if lower <= upper:
                return self._mass(low, x) / self._total - lower
            return upper - self._mass(x, high) / self._total

        a = b = centre
        while a == b or excess(a) > 0 or excess(b) < 0:
            a, b = max(centre - reach, low), min(centre + reach, high)
            reach *= 4
        return find_root(excess, a, b)

    def _draw(self, rng: SplitMix64) -> float:
        return self.quantile(rng.uniform())

    def __repr__(self) -> str:
        return "<Posterior on [{:g}, {:g}]>".format(*self.support)

    __str__ = __repr__


def _log_area(f: Joint) -> float:
    (low, *hints, high), (x, _) = f.edges, f.peaks[0].top
    _require_resolved(f)
    if math.isinf(high - low):  # say where to look, and in what units
        hints += x - f.scale, x, x + f.scale
    # eq: evidence
    return log_integrate(f, low, high, breaks=hints, scale=f.scale)


def _require_resolved(f: Joint) -> None:
    """Refuse a peak whose shape is lost to the rounding of f, or of θ."""
    x, top = f.peaks[0].top
    if math.isinf(top):
        return
    if NOISE * abs(top) > FOUR_DIGITS:
        raise IllConditionedError(
            f"the log density peaks at {top:.3g}, where rounding blurs its "
            "shape; drop a constant from it, or widen a prior that the data "
            "or the range contradict"
        )
    before, after = x - least_step(x), x + least_step(x)
    inside = f.edges[0] < before and after < f.edges[-1]
    if inside and top - max(f(before), f(after)) > FOUR_DIGITS:
        raise IllConditionedError(
            f"the peak at {x:.6g} is too narrow for the floats there to "
            "trace it; measure θ from that point, or in smaller units"
        )
