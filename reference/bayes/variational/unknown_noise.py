"""Mean field for a regression whose noise is not known."""

import math
from collections.abc import Iterator
from dataclasses import replace

from reference.bayes.conjugate.checks import require_family
from reference.bayes.linear import LinearPosterior, linear_posterior
from reference.bayes.variational.elbo import Ascent, ascend, highest
from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    floats,
    positive,
    precise,
    promote,
)
from reference.linalg.factorisations.cholesky import gram_root
from reference.linalg.labels import keep_labels
from reference.probability import Gamma, kl_divergence
from reference.regression.model import residuals, training_set

MOST_WORK = 125**3  # of a sweep, n² min(m, n): a second or two

Factors = tuple[LinearPosterior, Gamma]


def mean_field_regression(
    X: MatrixLike,
    y: VectorLike,
    *,
    prior_sd: Number,
    precision_prior: Gamma,
    limit: int = 1000,
) -> Ascent[Factors]:
    """Fit q(θ) q(τ) to a regression whose noise has unknown precision τ.

    Each weight has a normal prior about zero. It climbs from the most noise
    that is possible and from the least, and keeps the higher bound. X may
    have any rank, and up to 125 columns, or more if it has few rows.

    >>> X, y, tau = [[1], [1], [1]], [4, 5, 6], Gamma(shape=1, rate=1)
    >>> fit = mean_field_regression(X, y, prior_sd=1e6, precision_prior=tau)
    >>> print(fit.theta)
    [5, 1]
    """
    p_tau = require_family(precision_prior, Gamma)
    a, b, s = floats(p_tau.shape, p_tau.rate, positive(prior_sd, "prior_sd"))
    X, y, m, n = fewest_rows(X, y)
    A = a + m / 2

    def sweeps(rate: float) -> Iterator[tuple[Factors, float, float]]:
        q_tau, change, before = Gamma(shape=A, rate=rate), math.inf, math.inf
        while True:
            E_tau, E_log_tau = q_tau.mean, q_tau.mean_log
            # eq: mean-field-weights
            sigma = 1 / math.sqrt(E_tau)

            q_theta, r = known_noise(X, y, m, sigma, s)
            log_p_y = q_theta.log_evidence
            # eq: mean-field-regression-bound
            L = log_p_y - kl_divergence(q_tau, p_tau)
            L += m / 2 * (E_log_tau - math.log(E_tau))

            yield (q_theta, q_tau), L, distance_left(change, before)
            Sigma, old_rate = q_theta.covariance, q_tau.rate
            # eq: mean-field-noise
            gamma = n - Sigma.trace() / s**2
            q_tau = Gamma(shape=A, rate=b + (r @ r + gamma * sigma**2) / 2)

            if (gamma := min(gamma, m)) > A:  # only rounding takes it past m
                # eq: mean-field-stride
                w = (2 * b + r @ r) / (2 * a + (m - gamma))
                q_tau = Gamma(shape=A, rate=A * sigma * math.sqrt(w))

            change, before = abs(old_rate / q_tau.rate - 1), change

    greatest = b + (y @ y + s * s * (X.T @ X).trace()) / 2
    return highest(ascend(sweeps(rate), limit) for rate in (greatest, b))


@precise
def known_noise(
    X: Matrix, y: Vector, m: int, sigma: float, s: float
) -> tuple[LinearPosterior, Vector]:
    """Return q(θ) and its residuals, as if rows of zeros made X up to m."""
    # eq: mean-field-weights
    q_theta = linear_posterior(X, y, noise_sd=sigma, prior_sd=s)

    of_zeros = -(m - len(X)) / 2 * math.log(2 * math.pi * sigma**2)
    q_theta = replace(q_theta, log_evidence=q_theta.log_evidence + of_zeros)
    return q_theta, residuals(X, y, q_theta.mean)


def distance_left(change: float, before: float) -> float:
    """Sum the changes to come, if each shrinks as this one did."""
    if change < 1e-14:  # which is rounding
        return 0.0
    return change / (1 - change / before) if change < before else math.inf


def fewest_rows(
    X: MatrixLike, y: VectorLike
) -> tuple[Matrix, Vector, int, int]:
    """Return at most n + 1 rows with the same XᵀX, Xᵀy and yᵀy; m; and n."""
    rows, y = floats(*training_set(X, y))
    m, n = rows.shape
    if n * n * min(m, n) > MOST_WORK:
        raise DomainError(
            f"{m} rows of {n} columns would take minutes; use at most 125 "
            "columns, or give the noise to linear_posterior"
        )
    if m > n + 1:
        R = shortened(Matrix.computed([*rows.columns, y]).T)
        rows, y = R.T[:n].T, R.T[n]
    return keep_labels(Matrix.trusted(rows.rows), X), y, m, n


@precise
def shortened(Z: Matrix) -> Matrix:
    """Return a square R with RᵀR = ZᵀZ."""
    (Z,) = promote(Z)
    return gram_root(Z.T @ Z)
