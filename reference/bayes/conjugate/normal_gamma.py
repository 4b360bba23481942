"""A normal–gamma prior on the mean and the precision of normal data."""

from __future__ import annotations

import math
from dataclasses import dataclass

from reference.bayes.conjugate.checks import require_family, summarised
from reference.bayes.conjugate.normalisers import log_Gamma
from reference.errors import DomainError
from reference.linalg import (
    Number,
    Vector,
    VectorLike,
    log,
    precise,
    promote,
    sqrt,
)
from reference.numerics import SplitMix64
from reference.numerics.gamma import a_shape
from reference.probability import Distribution, Gamma, Normal, StudentT
from reference.probability.checks import (
    a_location,
    a_scale,
    of_length,
)


def normal_gamma(prior: NormalGamma, data: VectorLike) -> NormalGamma:
    """Return the posterior of the mean and precision. Exact in fractions.

    >>> prior = NormalGamma(mu=10, kappa=1, a=1, b=4)
    >>> normal_gamma(prior, [12, 15, 15])
    NormalGamma(mu=13.0, kappa=4.0, a=2.5, b=13.0)
    """
    _, mu, kappa, a, b = updated(prior, data)
    return NormalGamma(mu=mu, kappa=kappa, a=a, b=b)


@precise
def updated(
    prior: NormalGamma, data: VectorLike
) -> tuple[int, Number, Number, Number, Number]:
    """Return the number of values, and the posterior's four parameters."""
    p = require_family(prior, NormalGamma)
    m, x_bar, S, mu_0, kappa, a, b = summarised(data, p.mu, p.kappa, p.a, p.b)
    # eq: normal-gamma-update
    kappa_m = kappa + m
    mu_m = (kappa * mu_0 + m * x_bar) / kappa_m
    a_m = (2 * a + m) / 2
    b_m = b + S / 2 + kappa * m / (2 * kappa_m) * (x_bar - mu_0) ** 2

    return m, mu_m, kappa_m, a_m, b_m


@precise
def normal_gamma_log_evidence(prior: NormalGamma, data: VectorLike) -> float:
    """Return the log density of the data, with μ and τ integrated out.

    >>> prior = NormalGamma(mu=0, kappa=1, a=1, b=1)
    >>> round(math.exp(normal_gamma_log_evidence(prior, [0])), 12)
    0.25
    """
    p = require_family(prior, NormalGamma)
    kappa, a, b, pi = promote(p.kappa, p.a, p.b, math.pi)
    m, _, kappa_m, a_m, b_m = updated(prior, data)
    # eq: normal-gamma-evidence
    return (
        (log_Gamma(a_m) - log_Gamma(a))
        + (a * log(b) - a_m * log(b_m))
        + (log(kappa / kappa_m) - m * log(2 * pi)) / 2
    )


def normal_gamma_predictive(belief: NormalGamma) -> StudentT:
    """Return the distribution of the next value.

    >>> print(normal_gamma_predictive(NormalGamma(mu=3, kappa=1, a=1, b=8)))
    StudentT(df=2, location=3, scale=4)
    """
    p = require_family(belief, NormalGamma)
    mu_0, kappa, a, b = p.mu, p.kappa, p.a, p.b
    # eq: normal-gamma-predictive
    scale = sqrt(b * (kappa + 1) / a / kappa)
    return StudentT(2 * a, location=mu_0, scale=scale)


@dataclass(frozen=True, kw_only=True)
class NormalGamma(Distribution[Vector]):
    """A belief about the pair (μ, τ): a mean, and a precision 1/σ².

    The guess `mu` is worth `kappa` values. τ has shape `a` and rate `b`.

    >>> NormalGamma(mu=10, kappa=1, a=1, b=4).precision_marginal.mean
    0.25
    """

    mu: Number
    kappa: Number
    a: Number
    b: Number

    def __init__(
        self, *, mu: Number, kappa: Number, a: Number, b: Number
    ) -> None:
        mu, kappa = a_location(mu, "mu"), a_scale(kappa, "kappa")
        a, b = a_shape(a, "a"), a_scale(b, "b")
        vars(self).update(mu=mu, kappa=kappa, a=a, b=b)

    @property
    def precision_marginal(self) -> Gamma:
        """The distribution of τ."""
        a, b = self.a, self.b
        # eq: normal-gamma-prior
        return Gamma(shape=a, rate=b)

    def mean_given(self, tau: Number) -> Normal:
        """Return the distribution of μ, if the precision is τ."""
        mu_0, kappa, tau = self.mu, self.kappa, a_scale(tau, "tau")
        # eq: normal-gamma-prior
        s = 1 / (sqrt(kappa) * sqrt(tau))
        return Normal(mean=mu_0, sd=s)

    @property
    def mean_marginal(self) -> StudentT:
        """The distribution of μ, whatever τ may be."""
        mu_0, kappa, a, b = self.mu, self.kappa, self.a, self.b
        # eq: normal-gamma-marginal
        return StudentT(2 * a, location=mu_0, scale=sqrt(b / a / kappa))

    @property
    def mean(self) -> Vector:
        """The means of μ and τ. That of μ exists only if a > ½."""
        return Vector([self.mean_marginal.mean, self.precision_marginal.mean])

    @property
    def mode(self) -> Vector:
        """The highest point (μ, τ), which after an update is the MAP."""
        if 2 * self.a <= 1:
            raise DomainError(
                "with a ≤ 1/2 the density is highest along τ = 0, so there "
                "is no single mode; observe some data first"
            )
        return Vector.computed([self.mu, (2 * self.a - 1) / (2 * self.b)])

    def log_pdf(self, x: VectorLike) -> float:
        """Return the logarithm of the density at x = (μ, τ), for τ > 0."""
        mu, tau = of_length(x, 2, "x")
        if tau <= 0:
            return -math.inf
        log_p_tau = self.precision_marginal.log_pdf(tau)
        return log_p_tau + self.mean_given(tau).log_pdf(mu)

    def _draw(self, rng: SplitMix64) -> Vector:
        tau = self.precision_marginal.sample(rng)
        return Vector([self.mean_given(tau).sample(rng), tau])
