"""Bayesian linear regression: a normal belief about the weights."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    cholesky,
    floats,
    inverse,
    log,
    lu,
    outer,
    positive,
    precise,
    promote,
    solve,
    sqrt,
    whole_number,
)
from reference.linalg.labels import Labels, column_labels
from reference.linalg.scalars import allow_for
from reference.numerics import SplitMix64, as_generator
from reference.probability import Normal
from reference.regression.model import new_row, new_rows, training_set

MOST_COLUMNS = 400  # the time grows like n³

Moments = tuple[Vector, Matrix, Number, Number]


@precise
def linear_posterior(
    X: MatrixLike, y: VectorLike, *, noise_sd: Number, prior_sd: Number
) -> LinearPosterior:
    """Return the posterior of θ, if y is Xθ plus normal noise of known sd.

    The prior gives every weight, the intercept too, a normal distribution
    about zero. X may have any rank, and up to 400 columns.

    >>> X, y = [[1, -1], [1, 0], [1, 1]], [1, 2, 5]
    >>> print(linear_posterior(X, y, noise_sd=2, prior_sd=1))
    mean          [1.14286, 0.666667]
    sd            [0.755929, 0.816497]
    log evidence  -7.59261
    """
    labels = column_labels(X)
    sigma, s = positive(noise_sd, "noise_sd"), positive(prior_sd, "prior_sd")
    X, y, sigma, s = training_set(X, y, sigma, s)
    m, n = X.shape
    if n > MOST_COLUMNS:
        raise DomainError(
            f"X may have at most {MOST_COLUMNS} columns, but has {n}; drop "
            "some, or use ridge, which gives the posterior mean"
        )
    form = dual if n > 1.5 * m else primal  # whichever is quicker
    return _belief(*form(X, y, sigma, s), sigma, labels)


def primal(X: Matrix, y: Vector, sigma: Number, s: Number) -> Moments:
    """Return μ, Σ, tr P and the log evidence, by an n × n inverse."""
    (m, n), pi = X.shape, type(s)(math.pi)
    I = Matrix.identity(n)
    # eq: linear-covariance
    P = X.T @ X / sigma**2 + I / s**2
    Sigma = inverse(P)

    # eq: linear-mean
    mu = Sigma @ X.T @ y / sigma**2

    # eq: linear-evidence
    r = y - X @ mu
    fit = -(m * log(2 * pi * sigma**2) + r @ r / sigma**2) / 2
    occam = -(log_det(s**2 * P) + mu @ mu / s**2) / 2
    log_evidence = fit + occam

    return mu, Sigma, P.trace(), log_evidence


def dual(X: Matrix, y: Vector, sigma: Number, s: Number) -> Moments:
    """Return the same as `primal`, by an m × m inverse."""
    (m, n), pi = X.shape, type(s)(math.pi)
    I_m, I_n = Matrix.identity(m), Matrix.identity(n)
    tr_P = (X @ X.T).trace() / sigma**2 + n / s**2
    allow_for(cancellation=(s**2 * tr_P) ** 2)  # for the subtraction in Σ
    # eq: linear-dual
    K = s**2 * (X @ X.T) + sigma**2 * I_m
    G = s**2 * X.T @ inverse(K)
    mu, Sigma = G @ y, s**2 * (I_n - G @ X)
    log_evidence = -(log_det(2 * pi * K) + y @ solve(K, y)) / 2

    return mu, Sigma, tr_P, log_evidence


@dataclass(frozen=True)
class LinearPosterior:
    """The normal posterior of the weights, and the evidence for the model.

    Its methods use μ and Σ with the digits that `precise` gave them.
    """

    mean: Vector
    covariance: Matrix
    sd: Vector  # of each weight
    log_evidence: float
    noise_sd: Number
    # μ, Σ, and the trace of Σ⁻¹, which tells how many digits they need
    _kept: tuple[Vector, Matrix, Number] = field(repr=False, compare=False)
    _labels: Labels = field(repr=False, compare=False)

    @precise
    def update(self, X: MatrixLike, y: VectorLike) -> LinearPosterior:
        """Return the posterior after more rows, with the evidence of all.

        >>> first = linear_posterior([[1]], [4], noise_sd=1, prior_sd=1)
        >>> first.mean, first.update([[1]], [5]).mean
        (Vector([2.0]), Vector([3.0]))
        """
        X = new_rows(X, len(self.mean), self._labels)
        X, y, sigma = training_set(X, y, self.noise_sd)
        mu, Sigma, tr_P = self._moments(X, sigma)
        ell, pi = map(type(sigma), (self.log_evidence, math.pi))
        for x, y_i in zip(X, y):
            # eq: linear-update
            k = Sigma @ x
            v = x @ k + sigma**2
            r = y_i - x @ mu
            mu = mu + k * r / v
            Sigma = Sigma - outer(k, k / v)

            # eq: evidence-chain
            ell = ell - (log(2 * pi * v) + r**2 / v) / 2
        return _belief(mu, Sigma, tr_P, ell, sigma, self._labels)

    @precise
    def hypothesis(self, x: VectorLike) -> tuple[Number, Number]:
        """Return the mean and variance of θᵀx, which has no noise in it.

        >>> fit = linear_posterior([[1]], [4], noise_sd=1, prior_sd=1)
        >>> fit.hypothesis([3])
        (6.0, 4.5)
        """
        x = new_row(x, len(self.mean), self._labels)
        x, sigma = promote(x, self.noise_sd)
        mu, Sigma, _ = self._moments([x], sigma)
        # eq: linear-hypothesis
        mean, variance = x @ mu, x @ (Sigma @ x)

        return mean, variance

    @precise
    def predictive(self, x: VectorLike) -> Normal:
        """Return the distribution of a new target at the design row x."""
        x_mu, x_Sigma_x = self.hypothesis(x)
        (sigma,) = promote(self.noise_sd)
        # eq: linear-predictive
        mean, variance = x_mu, x_Sigma_x + sigma**2

        return Normal(mean=float(mean), sd=float(sqrt(variance)))

    def samples(self, count: int, seed: int | SplitMix64) -> list[Vector]:
        """Return `count` draws of θ, made one after another."""
        count, rng = whole_number(count, "count"), as_generator(seed)
        (mu, L), standard = self._factored(), Normal(mean=0, sd=1)
        zs = (standard.samples(len(mu), rng) for _ in range(count))
        # eq: linear-draw
        return [mu + L @ z for z in zs]

    @precise
    def _factored(self) -> tuple[Vector, Matrix]:
        mu, Sigma, _ = self._moments([], *promote(1.0))  # draws are floats
        return mu, cholesky(Sigma)

    def _moments(self, rows: Any, sigma: Number) -> tuple[Any, ...]:
        """Return μ, Σ and tr P, with digits enough to take these rows in."""
        mu, Sigma, tr_P = promote(*self._kept)
        tr_P += sum(x @ x / sigma**2 for x in rows)
        allow_for(cancellation=tr_P * Sigma.trace())  # at least κ(Σ)
        return mu, Sigma, tr_P

    def __str__(self) -> str:
        return (
            f"mean          {self.mean}\n"
            f"sd            {self.sd}\n"
            f"log evidence  {self.log_evidence:.6g}"
        )


def _belief(
    mu: Vector,
    Sigma: Matrix,
    tr_P: Number,
    log_evidence: Number,
    sigma: Number,
    labels: Labels,
) -> LinearPosterior:
    sd = Vector(sqrt(Sigma[j][j]) for j in range(len(mu)))
    kept = mu, Sigma, tr_P
    return LinearPosterior(
        mu, Sigma, sd, *floats(log_evidence), sigma, kept, labels
    )


def log_det(A: Matrix) -> Number:
    """Return log det A, even if det A, which is positive, fits no float."""
    U = lu(A).U
    return log(abs(math.prod(U[k][k] for k in range(len(U)))))
