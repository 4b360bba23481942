"""The Kullback–Leibler divergence of one distribution from another."""

import math
from collections.abc import Sequence
from typing import Any

from reference.errors import DivergenceError, DomainError, ShapeError
from reference.linalg import floats
from reference.linalg.triangular import forward_substitution
from reference.numerics.gamma import deviance, digamma_gap, stirling_error
from reference.probability.base import Continuous, Distribution
from reference.probability.beta import Beta, Dirichlet
from reference.probability.binomial import Binomial
from reference.probability.checks import exp, finite
from reference.probability.discrete import Categorical, Discrete
from reference.probability.gamma import Gamma
from reference.probability.multivariate import MultivariateNormal
from reference.probability.normal import Normal


def kl_divergence(q: Distribution[Any], p: Distribution[Any]) -> float:
    """Return KL(q‖p), the mean under q of ln q − ln p, in nats.

    It is never negative, and infinite if q allows what p rules out.

    >>> kl_divergence(Normal(mean=0, sd=1), Normal(mean=3, sd=1))
    4.5
    """
    return max(_divergence(q, p), 0.0)  # rounding may take it just below


def _divergence(q: Distribution[Any], p: Distribution[Any]) -> float:
    match q, p:
        case Normal(), Normal():
            return finite(_normal(q, p))
        case MultivariateNormal(), MultivariateNormal():
            return finite(_multivariate_normal(q, p))
        case Gamma(), Gamma():
            return finite(_gamma(q, p))
        case Beta(), Beta():
            return _dirichlet(floats(q.a, q.b), floats(p.a, p.b))
        case Dirichlet(), Dirichlet():
            return _dirichlet(*floats(q.alpha, p.alpha))
        case Binomial(), Binomial() if q.n == p.n > 0:
            chances = floats(q.p, 1 - q.p), floats(p.p, 1 - p.p)
            return q.n * sum(map(deviance, *chances))
        case Categorical(), Categorical():
            _require_same_size(q.p, p.p)
            return _discrete(q, p)
        case Discrete(), Discrete():
            return _discrete(q, p)
        case Continuous(), Continuous():
            return _by_quadrature(q, p)
    raise DomainError(
        f"cannot compare {type(q).__name__} with {type(p).__name__}; give two "
        "densities, two counts, two Dirichlets or two multivariate normals"
    )


def _discrete(q: Discrete, p: Discrete) -> float:
    logs = [(q.log_pdf(k), p.log_pdf(k)) for k in q.outcomes]
    beyond = p.tails(q.support[1]).upper
    # eq: kl-discrete
    return math.fsum(_deviance_of_logs(u, v) for u, v in logs) + beyond


def _deviance_of_logs(u: float, v: float) -> float:
    """Return D(eᵘ, eᵛ), even where either would underflow."""
    if u == -math.inf:
        return math.exp(v)
    if v == -math.inf:
        return math.inf
    # eq: kl-discrete
    if v - u > 1:
        return exp(v) - math.exp(u) * (1 + v - u)
    return math.exp(u) * (math.expm1(v - u) - (v - u))


def _normal(q: Normal, p: Normal) -> float:
    # eq: kl-normal
    z = float(q.mean - p.mean) / p.sd
    return z * z / 2 + _of_spreads(*floats(q.sd, p.sd))


def _of_spreads(s: float, t: float) -> float:
    """Return the divergence of normals with one mean and these two sds."""
    # eq: kl-normal
    r = s / t
    if r < 0.5:
        return (r * r - 1) / 2 + math.log(t) - math.log(s)
    return deviance(1, r * r) / 2


def _multivariate_normal(
    q: MultivariateNormal, p: MultivariateNormal
) -> float:
    _require_same_size(q.mean, p.mean)
    L_q, L_p = q.factor.rows, p.factor.rows
    # eq: kl-multivariate-normal
    z = p.whiten(q.mean)
    M = [forward_substitution(L_p, column) for column in q.factor.columns]
    below = sum(m * m for j, column in enumerate(M) for m in column[j + 1 :])
    diagonal = sum(_of_spreads(L_q[i][i], L_p[i][i]) for i in range(len(z)))
    return (z @ z + below) / 2 + diagonal


def _gamma(q: Gamma, p: Gamma) -> float:
    a, r, c, s = floats(q.shape, q.rate, p.shape, p.rate)
    # eq: kl-gamma
    log_ratio = math.log(a / c) + (math.log(s) - math.log(r))
    return c * _deviance_of_logs(0, log_ratio) + _of_shapes(a, c)


def _of_shapes(a: float, c: float) -> float:
    """Return the divergence of gammas with one mean and these two shapes."""
    # eq: kl-gamma
    errors = stirling_error(c) - stirling_error(a)
    return math.log(a / c) / 2 + errors - (a - c) * digamma_gap(a)


def _dirichlet(alpha: Sequence[float], beta: Sequence[float]) -> float:
    _require_same_size(alpha, beta)
    # eq: kl-dirichlet
    A, B = sum(alpha), sum(beta)
    parts = [
        deviance(b, a * (B / A)) + _of_shapes(a, b)
        for a, b in zip(alpha, beta)
    ]
    return math.fsum(parts) - _of_shapes(A, B)


def _by_quadrature(q: Continuous, p: Continuous) -> float:
    if q.support[0] < p.support[0] or q.support[1] > p.support[1]:
        return math.inf
    if q == p:
        return 0.0
    try:
        # eq: kl-divergence
        return -q.entropy - q.expect(p.log_pdf, breaks=[p.bulk[0]])
    except DivergenceError:  # the tails of q are too heavy for those of p
        return math.inf


def _require_same_size(u: Sequence[float], v: Sequence[float]) -> None:
    if len(u) != len(v):
        raise ShapeError(f"q has {len(u)} entries, but p has {len(v)}")
