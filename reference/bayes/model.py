"""A log-likelihood and a prior, checked and made ready for a search.

The *edges* are the ends of the range and, between them, the places where a
term may peak. A spike of one term can hide on the slope of the other.
"""

import math
from collections.abc import Iterable
from statistics import median_high
from typing import Any, TypeAlias

from reference.errors import DomainError
from reference.numerics.functions import (
    Function,
    as_edges,
    as_points,
    extended,
    height,
)
from reference.numerics.maximiser import grid, maximise, with_peaks
from reference.probability import Continuous

Prior: TypeAlias = Continuous | Function  # a function is a log density


def argmax(f: Function, edges: list[float]) -> float:
    """Return the place at which f is highest."""
    return maximise(f, edges[0], edges[-1], hints=edges).x


def read_prior(
    prior: Prior, low: float, high: float, hints: Iterable[float]
) -> tuple[Function, list[float]]:
    """Return the log prior, and the edges within its support."""
    low, *hints, high = edges = as_edges(low, high, hints, "hints")
    if isinstance(prior, Continuous):
        a, b = max(low, prior.support[0]), min(high, prior.support[1])
        if not a < b:
            raise DomainError(f"{prior} gives no weight to {low} < θ < {high}")
        return prior.log_pdf, as_edges(a, b, [prior.bulk[0], *hints], "hints")
    if not callable(prior) or isinstance(prior, type):
        raise DomainError(
            "the prior must be a continuous distribution, or a function "
            f"that gives its log density, not {prior!r}"
        )
    log_p = extended(prior, edges, "prior")
    return log_p, with_peaks(log_p, edges)


def read_model(
    log_likelihood: Function,
    prior: Prior,
    low: float,
    high: float,
    hints: Iterable[float],
) -> tuple[Function, Function, list[float]]:
    """Return the log-likelihood, the log prior, and the edges of both."""
    hints = as_points(hints, "hints")
    log_p, edges = read_prior(prior, low, high, hints)
    ell = extended(log_likelihood, edges, "log_likelihood")
    if not hints and _level(ell, edges) and _reads_theta(log_likelihood):
        raise DomainError(
            "the log-likelihood is level over most of the range, where a "
            "search may miss its peaks; pass the places where it may peak, "
            "such as the data, as hints. With no data, any hint will do"
        )
    return ell, log_p, with_peaks(ell, edges)


def _level(f: Function, edges: list[float]) -> bool:
    """Say whether f lies at its least value over most of the range."""
    near = [height(f, x) for x in grid(edges[0], edges[-1], cells=20)]
    far = [
        height(f, math.copysign(x, end))
        for end in filter(math.isinf, edges)
        for x in (1e50, 1e60, 1e70)
    ]
    return -math.inf < min(near + far) == median_high(far or near)


def _reads_theta(f: Any) -> bool:
    """Say whether f needs its argument. No heights can prove f constant."""
    try:
        f(None)
    except Exception:
        return True
    return False
