"""Coordinate ascent on the bound, with q a product of independent factors."""

import math
from collections.abc import Iterator

from reference.bayes.ascent import Ascent, ascend, highest
from reference.bayes.conditionals import standard_conditional, standard_form
from reference.bayes.conjugate_spread import NormalGamma, normal_gamma
from reference.bayes.counts import require_family
from reference.bayes.linear import LinearPosterior, linear_posterior
from reference.linalg import (
    EPSILON,
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_vector,
    floats,
)
from reference.linalg.kernels import exact_dot
from reference.numerics.gamma import digamma_gap
from reference.probability import (
    Gamma,
    MultivariateNormal,
    Normal,
    kl_divergence,
)
from reference.probability.checks import a_scale, finite, of_length
from reference.regression.model import training_set

STILL = 64 * EPSILON  # a relative change below this is rounding

RegressionQ = tuple[LinearPosterior, Gamma]


def mean_field_normal(
    prior: NormalGamma, data: VectorLike, *, limit: int = 5000
) -> Ascent[tuple[Normal, Gamma]]:
    """Fit q(μ) q(τ) to the posterior of the mean and precision of the data.

    >>> prior = NormalGamma(mu=10, kappa=1, a=1, b=4)
    >>> print(*mean_field_normal(prior, [12, 15, 15]).q)
    Normal(mean=13, sd=1.14018) Gamma(shape=3, rate=15.6)
    """
    x = as_vector(data, "data")
    p, m = normal_gamma(prior, x), len(x)
    mu_m, kappa_m, a_m, b_m = floats(p.mu, p.kappa, p.a, p.b)
    kappa, a, b = floats(prior.kappa, prior.a, prior.b)

    def steps() -> Iterator[tuple[tuple[Normal, Gamma], float, float]]:
        q_tau = p_tau = Gamma(shape=a, rate=b)
        distance = math.inf
        while True:
            # eq: mean-field-mean
            q_mu = Normal(mean=mu_m, sd=_sd(q_tau) / math.sqrt(kappa_m))

            # eq: mean-field-normal-bound
            squares = 2 * (b_m - b) + kappa_m * q_mu.variance
            logs = (m + 1) * (q_tau.mean_log - math.log(math.tau))
            fit = (logs + math.log(kappa) - q_tau.mean * squares) / 2
            bound = fit + q_mu.entropy - kl_divergence(q_tau, p_tau)

            yield (q_mu, q_tau), finite(bound), distance
            old = q_tau
            # eq: mean-field-precision
            q_tau = Gamma(shape=a_m + 1 / 2, rate=b + squares / 2)

            distance = _change(old, q_tau)

    return ascend(steps(), limit)


def mean_field_regression(
    X: MatrixLike,
    y: VectorLike,
    *,
    prior_sd: Number,
    precision_prior: Gamma,
    limit: int = 1000,
) -> Ascent[RegressionQ]:
    """Fit q(θ) q(τ) to a regression whose noise has unknown precision τ.

    Each weight has a normal prior about zero. It climbs from the most noise
    that is possible and from the least, and keeps the higher bound.

    >>> X, y, tau = [[1], [1], [1]], [4, 5, 6], Gamma(shape=1, rate=1)
    >>> fit = mean_field_regression(X, y, prior_sd=1e6, precision_prior=tau)
    >>> print(fit.theta)
    [5, 1]
    """
    X, y = floats(*training_set(X, y))
    (s,), (m, n) = floats(a_scale(prior_sd, "prior_sd")), X.shape
    p_tau = require_family(precision_prior, Gamma)
    a, b = floats(p_tau.shape, p_tau.rate)

    def steps(squares: float) -> Iterator[tuple[RegressionQ, float, float]]:
        old, change, distance = None, math.inf, math.inf
        while True:
            # eq: mean-field-regression
            q_tau = Gamma(shape=a + m / 2, rate=b + finite(squares) / 2)
            sigma = _sd(q_tau)
            q_theta = linear_posterior(X, y, noise_sd=sigma, prior_sd=s)

            # eq: mean-field-regression-bound
            doubt = m / 2 * digamma_gap(q_tau.shape)
            bound = q_theta.log_evidence - doubt - kl_divergence(q_tau, p_tau)

            if old:
                change, before = _change(old, q_tau), change
                distance = _distance_left(change, before)
            yield (q_theta, q_tau), bound, distance
            old, r = q_tau, _residuals(X, y, q_theta.mean)
            # eq: expected-squares
            gamma = n - (q_theta.sd / s).norm() ** 2
            squares = r @ r + gamma * sigma * sigma

    spread = s * Vector(X.entries())
    most = y @ y + spread @ spread
    return highest(ascend(steps(squares), limit) for squares in (most, 0.0))


def mean_field_correlated(
    target: MultivariateNormal,
    *,
    start: VectorLike | None = None,
    limit: int = 20_000,
) -> Ascent[tuple[Normal, ...]]:
    """Fit independent normals to a correlated one, from zero by default.

    The target has an area of 1, so the bound is −KL(q‖target).

    >>> pair = MultivariateNormal([1, 2], [[25, 15], [15, 25]])
    >>> print(*mean_field_correlated(pair).q)
    Normal(mean=1, sd=4) Normal(mean=2, sd=4)
    """
    mu, s, P = standard_form(target)
    n = len(mu)
    first = Vector.zeros(n) if start is None else of_length(start, n, "start")
    z = (floats(first)[0] - mu).over(s).tolist()
    sd = [s[j] * standard_conditional(P, z, j)[1] for j in range(n)]
    # eq: mean-field-gap
    gap = sum(math.log(target.factor.rows[j][j] / sd[j]) for j in range(n))

    def steps() -> Iterator[tuple[tuple[Normal, ...], float, float]]:
        while True:
            u = Vector.computed(z)
            q = [Normal(mean=m, sd=d) for m, d in zip(mu + s.times(u), sd)]
            # eq: mean-field-gap
            squares = u @ (P @ u)
            yield tuple(q), -gap - squares / 2, math.sqrt(abs(squares))

            # eq: mean-field-sweep
            for j in range(n):
                z[j], _ = standard_conditional(P, z, j)

    return ascend(steps(), limit)


def _sd(q_tau: Gamma) -> float:
    """Return the sd of noise whose precision is the mean of q(τ)."""
    return math.sqrt(q_tau.rate) / math.sqrt(q_tau.shape)


def _change(old: Gamma, new: Gamma) -> float:
    """Return the relative change in the mean precision."""
    return abs(new.mean / old.mean - 1)


def _distance_left(change: float, before: float) -> float:
    """Sum the changes to come, if each shrinks as this one did."""
    if change <= STILL:
        return 0.0
    # eq: geometric-remainder
    return change / (1 - change / before) if change < before else math.inf


def _residuals(X: Matrix, y: Vector, mu: Vector) -> Vector:
    """Return y − Xμ, with each entry rounded only once."""
    weights = (1.0, *-mu)
    return Vector.computed(
        exact_dot((y_i, *x), weights) for x, y_i in zip(X.rows, y)
    )
