"""Likelihood times prior for one parameter, and the search for its peak."""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TypeAlias

from reference.errors import DomainError
from reference.linalg import EPSILON
from reference.numerics import maximise
from reference.numerics.functions import Function, as_range, checked
from reference.numerics.logspace import as_real
from reference.numerics.maximiser import CELLS, Peak, find_peaks
from reference.numerics.stretches import least_step
from reference.probability import Continuous

Prior: TypeAlias = Continuous | Function  # a function is a log density

ROUNDING = 16 * EPSILON  # log heights that agree to this share are level,
LEVEL = 1e-12  # and so are those that differ by less than this
STILL_MOVING = 1e-3  # a log that changes so much beside an end has no bound
REMEMBERED = 2**14


@dataclass(frozen=True)
class Joint:
    """The function θ ↦ log p(D | θ) + log p(θ), on a range cut at hints."""

    log_likelihood: Function
    log_prior: Function
    edges: tuple[float, ...]  # the ends, and the hints between them
    scale: float  # the width of the prior, very roughly

    @staticmethod
    def of(
        log_likelihood: Function,
        prior: Prior,
        low: float,
        high: float,
        hints: Iterable[float],
    ) -> Joint:
        """Check the parts, and narrow the range to the prior's support."""
        hints = as_points(hints, "hints")
        if not callable(log_likelihood):
            raise DomainError("log_likelihood must be a function of θ")
        (low, high), scale = as_range(low, high), 1.0
        if isinstance(prior, Continuous):
            low, high = _overlap(prior, low, high)
            centre, scale = map(float, prior.bulk)
            prior, hints = prior.log_pdf, {centre, *hints}
        elif callable(prior) and not isinstance(prior, type):
            prior = checked(prior)
        else:
            raise DomainError(
                "the prior must be a continuous distribution, or a function "
                f"that gives its log density, not {prior!r}"
            )
        edges = low, *sorted(x for x in hints if low < x < high), high
        scale = min(scale, high - low)
        return Joint(checked(log_likelihood), prior, edges, scale)

    def __call__(self, theta: float) -> float:
        """Return the sum, or its limit at an end where it has no value."""
        if theta != self.edges[0] and theta != self.edges[-1]:
            return self._sum(theta)
        with suppress(ArithmeticError, ValueError):  # log 0, or ∞ − ∞
            return as_real(self._sum(theta), "the log density")
        d = least_step(theta) * (1 if theta == self.edges[0] else -1)
        near, far = self._sum(theta + d), self._sum(theta + 2 * d)
        if abs(near - far) > STILL_MOVING:
            return math.copysign(math.inf, near - far)
        return near

    @cached_property
    def _sum(self) -> Function:
        """Remember the values, as every integral asks for much the same."""

        @lru_cache(maxsize=REMEMBERED)
        def log_joint(theta: float) -> float:
            # eq: map
            return self.log_likelihood(theta) + self.log_prior(theta)

        return log_joint

    @cached_property
    def peaks(self) -> list[Peak]:
        """The local maxima of every piece, the highest first."""
        f, pieces = checked(self), pairwise(self.edges)
        peaks = [peak for a, b in pieces for peak in find_peaks(f, a, b)]
        if not peaks:
            raise DomainError(
                "the prior or the likelihood is zero at every θ that was "
                "tried; give a θ at which neither is among the hints"
            )
        return sorted(peaks, key=lambda peak: -peak.top.value)

    def highest(self) -> float:
        """Return the place of the highest peak, if there is just one."""
        f, (x, top) = checked(self), self.peaks[0].top
        level = [peak for peak in self.peaks if _level(peak.top.value, top)]
        for _, (rival, _), _ in level:
            if not _level(f(x / 2 + rival / 2), top):
                raise DomainError(
                    f"the MAP is not unique: the posterior is as high at "
                    f"{rival:.6g} as at {x:.6g}; use its mean, or narrow "
                    "the range to one peak"
                )
        reach = max(abs(point.x - x) for peak in level for point in peak)
        low, high = self.edges[0], self.edges[-1]
        reach = max(reach, self.scale / CELLS)  # a piece may be very short
        # eq: map
        best = maximise(f, max(x - reach, low), min(x + reach, high), cells=4)

        return best.x if best.value > top or _level(best.value, top) else x


def as_points(points: Iterable[float], name: str) -> set[float]:
    """Check a list of values of θ, which may be empty."""
    if not isinstance(points, Iterable):
        raise DomainError(f"{name} must be a list, not {points!r}")
    return {as_real(x, f"one of the {name}") for x in points}


def _level(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=ROUNDING, abs_tol=LEVEL)


def _overlap(
    prior: Continuous, low: float, high: float
) -> tuple[float, float]:
    a, b = map(float, prior.support)
    if not max(a, low) < min(b, high):
        raise DomainError(
            f"{prior} gives no weight to the range from {low} to {high}; "
            "choose a prior that does"
        )
    return max(a, low), min(b, high)
