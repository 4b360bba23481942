"""The distribution of one column within each class, and its estimates."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from reference.bayes import categorical_mle, normal_mle
from reference.classification.decision import (
    ROUNDING,
    Factors,
    Logs,
    logs_of,
)
from reference.linalg import Number, Vector, non_negative
from reference.linalg.scaling import scale_of
from reference.probability import Normal

FLOOR = 1e-9  # a variance of zero becomes this share of the column's variance


def smoothed(counts: Sequence[Number], alpha: Number) -> Vector:
    """Return the chance of each outcome, under a Dirichlet(α, …, α) prior.

    α = 0 gives the MLE, or equal chances if nothing was counted.

    >>> smoothed([5, 1, 0, 0], 1)
    Vector([0.6, 0.2, 0.1, 0.1])
    """
    if not any(counts):
        alpha = type(alpha)(1)
    # eq: smoothing
    return categorical_mle([count + alpha for count in counts])


def class_prior(y: list[int], c: int, prior_alpha: Number) -> Vector:
    """Return P(k) for classes that are numbered from 0 to c − 1."""
    # eq: class-prior
    sizes = Counter(y)
    return smoothed([sizes[k] for k in range(c)], prior_alpha)


def pseudo_counts(alpha: object, prior_alpha: object) -> tuple[Number, Number]:
    """Check the two strengths of smoothing."""
    alpha = non_negative(alpha, "alpha")
    return alpha, non_negative(prior_alpha, "prior_alpha")


@dataclass(frozen=True)
class CategoricalColumn:
    """For each value that training saw, its chance within each class."""

    values: tuple[Any, ...]
    chances: tuple[tuple[Number, ...], ...]

    @classmethod
    def fit(cls, groups: list[list[Any]], alpha: Number) -> CategoricalColumn:
        """Count the values, which come in one group for each class."""
        values = tuple(dict.fromkeys(chain(*groups)))
        if not values:
            return cls((), ())
        # eq: category-chance
        counts = [[seen[v] for v in values] for seen in map(Counter, groups)]
        return cls(values, tuple(zip(*(smoothed(N, alpha) for N in counts))))

    def factors(self, x: Any) -> Factors:
        """Return P(x | k) for each class, or None if x was never seen."""
        return self.chances[self._places[x]] if x in self._places else None

    def logs(self, x: Any) -> Logs | None:
        """Return the logarithms of the factors."""
        return self._logs.get(x)

    @cached_property
    def _places(self) -> Mapping[Any, int]:
        return {value: i for i, value in enumerate(self.values)}

    @cached_property
    def _logs(self) -> Mapping[Any, Logs]:
        return dict(zip(self.values, map(logs_of, self.chances)))


@dataclass(frozen=True)
class GaussianColumn:
    """A normal distribution for each class, or none if nothing varies."""

    normals: tuple[Normal, ...]

    @classmethod
    def fit(cls, groups: list[list[float]], ddof: int) -> GaussianColumn:
        """Measure the values, which come in one group for each class."""
        pooled = list(chain(*groups))
        if not pooled or not (spread := _mean_and_sd(pooled, 0)[1]):
            return cls(())
        # eq: class-normal
        found = [_mean_and_sd(group or pooled, ddof) for group in groups]

        # eq: variance-floor
        floor = max(math.sqrt(FLOOR) * spread, math.ulp(0))
        return cls(tuple(Normal(mean=mu, sd=sd or floor) for mu, sd in found))

    def factors(self, x: float | None) -> Factors:
        """Return the density p(x | k) for each class, or None to skip."""
        if x is None or not self.normals:
            return None
        return tuple(normal.pdf(x) for normal in self.normals)

    def logs(self, x: float | None) -> Logs | None:
        """Return the logarithms of the factors."""
        if x is None or not self.normals:
            return None
        logs, slacks = [], []
        for mu, sigma, peak in self._bells:
            # eq: log-joint
            z = abs(x - mu) / sigma
            T = peak - z * z / 2

            logs.append(T)
            # eq: log-slack
            s = ROUNDING * (1 + abs(T) + z * (z + abs(mu) / sigma))
            slacks.append(s if s < math.inf else 0.0)
        return Logs(logs, slacks)

    @cached_property
    def _bells(self) -> list[tuple[float, float, float]]:
        """For each class: μ, σ, and the log density at μ."""
        return [(N.mean, N.sd, N.log_pdf(N.mean)) for N in self.normals]


def _mean_and_sd(xs: list[float], ddof: int) -> tuple[float, float]:
    """Estimate in units where no square overflows or vanishes.

    Too few values have no spread, nor do values that differ by rounding.
    """
    unit = scale_of(xs)
    enough = len(xs) > ddof
    # eq: class-normal
    found = normal_mle([x / unit for x in xs], ddof=ddof if enough else 0)

    varies = enough and found.sd > ROUNDING * abs(found.mean)
    return unit * found.mean, unit * found.sd if varies else 0.0
