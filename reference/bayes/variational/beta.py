"""A beta distribution fitted to the posterior of a chance of success."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from reference.bayes.mle import two_counts
from reference.bayes.model import Prior, read_prior
from reference.bayes.variational.elbo import Ascent, ascend, highest, level
from reference.bayes.variational.log_odds import beta_nodes
from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    Number,
    Vector,
    floats,
    inverse,
    precise,
    promote,
)
from reference.linalg.kernels import dot
from reference.numerics import ln, log_beta, log_integrate
from reference.numerics.functions import Function, extended
from reference.numerics.maximiser import find_peaks
from reference.probability import Beta


class Trial(NamedTuple):
    """A q, its bound, its natural gradient, and the length of that."""

    q: Beta
    L: float
    d: Vector
    slope: float


def variational_beta(
    successes: Number,
    failures: Number,
    prior: Prior,
    *,
    start: Beta | None = None,
    limit: int = 500,
) -> Ascent[Beta]:
    """Climb the bound over all Beta(a, b), by its natural gradient.

    The prior is cut off at 0 and 1 and scaled to an area of 1, as it is by
    `bernoulli_posterior`. With no `start`, it climbs from Beta(1, 1) and
    from the five highest peaks of the posterior, and keeps the best bound.

    >>> from reference.probability import Normal
    >>> print(variational_beta(7, 3, Normal(mean=0.5, sd=0.1)).q)
    Beta(a=18.9552, b=15.0258)
    """
    s, f, log_prior, edges = read_counts(successes, failures, prior)

    def trial(q: Beta) -> Trial:
        w, T_1, T_2, u, v, h = beta_nodes(q, log_prior, edges)
        E_q = partial(dot, w)
        # eq: beta-bound
        log_p = s * T_1 + f * T_2 + h
        # eq: beta-bound
        # eq: lower-bound
        L = E_q(log_p) + q.entropy

        T = Matrix.computed([deviations(u, w), deviations(v, w)]).T
        return Trial(q, L, *natural_gradient(s, f, q, T, deviations(h, w)))

    def steps(here: Trial | None) -> Iterator[tuple[Beta, float, float]]:
        while here:
            yield here.q, here.L, here.slope
            here = line_search(here, trial)

    if not isinstance(start, Beta | None):
        raise DomainError(f"start must be a Beta, not {start!r}")
    starts = [start or Beta(1, 1)]
    if not start and not isinstance(prior, Beta):  # whose bound has one peak
        starts += at_peaks(s, f, log_prior, edges)
    return highest(ascend(steps(trial(q)), limit) for q in starts)


@precise
def natural_gradient(
    s: Number, f: Number, q: Beta, T: Matrix, h: Vector
) -> tuple[Vector, float]:
    """Return F⁻¹∇L and its length, from the `deviations` of T and h."""
    T, h, s, f, a, b = promote(T, h, s, f, q.a, q.b)
    F, Cov_T_h = T.T @ T, T.T @ h
    # eq: natural-gradient
    c = inverse(F) @ Cov_T_h
    d = Vector([s + 1 - a, f + 1 - b]) + c

    # eq: natural-slope
    return d, math.sqrt(d @ F @ d)


def deviations(x: Vector, w: Vector) -> Vector:
    """Return √w (x − mean), so that a covariance is a dot product."""
    mean = w @ x
    return Vector.computed(math.sqrt(p) * (y - mean) for p, y in zip(w, x))


def line_search(here: Trial, trial: Callable[[Beta], Trial]) -> Trial | None:
    """Halve the step until it helps, and then for as long as halving does.

    If none helps, the slope is rounding if it is tiny. Otherwise return None.
    """
    (a, b), (d_a, d_b), best = floats(here.q.a, here.q.b), here.d, here
    for rho in (2**-k for k in range(64)):
        if min(a + rho * d_a, b + rho * d_b) > 0:
            # eq: natural-step
            new = trial(Beta(a + rho * d_a, b + rho * d_b))

            if better(new, best):
                best = new
            elif best is not here:
                return best
    return here._replace(slope=0.0) if here.slope <= 1e-6 else None


def better(new: Trial, old: Trial) -> bool:
    """Compare the bounds or, if they are level, the slopes."""
    return new.slope < old.slope if level(new.L, old.L) else new.L > old.L


def read_counts(
    successes: Number, failures: Number, prior: Prior
) -> tuple[float, float, Function, list[float]]:
    """Return s, f, the log prior h of area 1, and its edges."""
    s, f = two_counts(successes, failures)
    log_prior: Function
    if isinstance(prior, Beta):  # its powers join those of the likelihood
        s, f = s + prior.a - 1, f + prior.b - 1
        log_prior, edges = lambda _: 0.0, [0.0, 1.0]
        log_Z = log_beta(prior.a, prior.b)
    else:
        log_prior, edges = read_prior(prior, 0, 1, ())
        log_Z = log_integrate(log_prior, 0, 1, breaks=edges)
    if s + f > 1e13:
        raise DomainError("there are over 1e13 trials; use bernoulli_map")

    def h(theta: float) -> float:
        if math.isinf(value := log_prior(theta)) or edges[-1] - edges[0] < 1:
            raise DomainError(
                "a Beta allows every θ between 0 and 1, so the prior must "
                "too, with a finite density; use bernoulli_posterior"
            )
        return value - log_Z

    return *floats(s, f), h, edges


def at_peaks(
    s: float, f: float, h: Function, edges: list[float]
) -> list[Beta]:
    """Return a very narrow q at each of the posterior's five highest peaks."""
    log_joint = extended(lambda t: s * ln(t) + f * ln(1 - t) + h(t), edges)
    peaks = [
        t for t, *_ in find_peaks(log_joint, edges) if 1e-9 < t < 1 - 1e-9
    ]
    return [Beta(1e8 / (1 - t), 1e8 / t) for t in peaks[:5]]  # of mean t
