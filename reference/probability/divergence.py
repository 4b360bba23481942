"""The Kullback–Leibler divergence of one distribution from another."""

import math
from collections.abc import Sequence
from typing import Any

from reference.errors import DivergenceError, DomainError
from reference.linalg import forward_substitution
from reference.numerics.gamma import deviance, digamma_gap, stirling_error
from reference.numerics.logspace import log_ratio
from reference.probability.base import Continuous, Distribution
from reference.probability.beta import Beta
from reference.probability.binomial import Binomial
from reference.probability.categorical import Categorical
from reference.probability.checks import a_scale, finite, of_length
from reference.probability.dirichlet import Dirichlet
from reference.probability.discrete import Discrete
from reference.probability.gamma import Gamma
from reference.probability.multivariate_normal import MultivariateNormal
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
            return _dirichlet([q.a, q.b], [p.a, p.b])
        case Dirichlet(), Dirichlet():
            return _dirichlet(q.alpha, of_length(p.alpha, len(q.alpha), "p"))
        case Binomial(), Binomial() if q.n == p.n > 0:
            chances = [map(float, [d.p, 1 - d.p]) for d in (q, p)]
            return q.n * sum(map(deviance, *chances))
        case Categorical(), Categorical():
            of_length(p.p, len(q.p), "p")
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
    beyond = p.tails(q.support[1]).upper  # the terms where q has ended
    terms = [_term(q.log_pdf(k), p.log_pdf(k)) for k in q.outcomes]
    return math.fsum(terms) + beyond


def _term(log_q: float, log_p: float) -> float:
    """Return q ln(q/p) + p − q, even where q or p would underflow."""
    if -math.inf in (log_q, log_p):
        return math.exp(log_p) if log_q == -math.inf else math.inf
    q, d = math.exp(log_q), log_p - log_q
    if d > 1:  # eᵈ may overflow
        return math.exp(log_p) - q * (1 + d)
    # eq: kl-discrete
    return q * (math.expm1(d) - d)


def _normal(q: Normal, p: Normal) -> float:
    # eq: kl-normal
    z = float(q.mean - p.mean) / p.sd
    return z * z / 2 + _of_spreads(float(q.sd), float(p.sd))


def _of_spreads(s: float, t: float) -> float:
    """Return V(s, t), the divergence of normals that differ only in sd."""
    # eq: kl-normal
    return (s - t) / t * ((s + t) / t) / 2 - log_ratio(s, t)


def _multivariate_normal(
    q: MultivariateNormal, p: MultivariateNormal
) -> float:
    of_length(p.mean, len(q.mean), "p")
    L_q, L_p, z = q.factor, p.factor, p.whiten(q.mean)
    # eq: kl-multivariate-normal
    M = [forward_substitution(L_p.rows, column) for column in L_q.columns]
    below = sum(m * m for j, column in enumerate(M) for m in column[j + 1 :])
    V = [_of_spreads(L_q.rows[j][j], L_p.rows[j][j]) for j in range(len(z))]
    return (z @ z + below) / 2 + sum(V)


def _gamma(q: Gamma, p: Gamma) -> float:
    a, r, c, s = map(float, [q.shape, q.rate, p.shape, p.rate])
    a_scale(s / r, "the ratio of the rates")
    # eq: kl-gamma
    return deviance(c, a * (s / r)) + _of_shapes(a, c)


def _of_shapes(a: float, c: float) -> float:
    """Return S(a, c), the divergence of gammas that have the same mean."""
    # eq: kl-gamma
    errors = stirling_error(c) - stirling_error(a)
    return log_ratio(a, c) / 2 + errors - (a - c) * digamma_gap(a)


def _dirichlet(alpha: Sequence[float], beta: Sequence[float]) -> float:
    alpha, beta = list(map(float, alpha)), list(map(float, beta))
    A, B = sum(alpha), sum(beta)
    # eq: kl-dirichlet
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
