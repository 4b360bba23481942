"""The conjugate update for the mean and the precision of normal data."""

import math
from dataclasses import dataclass

from reference.bayes.conjugate_mean import Batch, as_batch
from reference.bayes.counts import require_family
from reference.errors import DomainError
from reference.linalg import Number, Vector, VectorLike, floats, promote
from reference.linalg.rational import exactly, root_of
from reference.numerics import SplitMix64, ln
from reference.numerics.gamma import log_rising
from reference.probability import Distribution, Gamma, Normal, StudentT
from reference.probability.checks import (
    a_location,
    a_scale,
    a_shape,
    finite,
    keep,
    of_length,
)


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

    def __post_init__(self) -> None:
        keep(self, mu=a_location, kappa=a_scale, a=a_shape, b=a_scale)

    @property
    def precision_marginal(self) -> Gamma:
        """The distribution of τ."""
        # eq: normal-gamma-prior
        return Gamma(shape=self.a, rate=self.b)

    def mean_given(self, tau: Number) -> Normal:
        """Return the distribution of μ, if the precision is τ."""
        kappa, tau = exactly(self.kappa), exactly(a_scale(tau, "tau"))
        # eq: normal-gamma-prior
        return Normal(mean=self.mu, sd=root_of(1 / (kappa * tau)))

    @property
    def mean_marginal(self) -> StudentT:
        """The distribution of μ, whatever τ may be."""
        _, kappa, a, b = _fractions(self)
        # eq: normal-gamma-marginal
        scale = root_of(b / (a * kappa))
        return StudentT(2 * self.a, location=self.mu, scale=scale)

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
        a, b = promote(self.a, self.b)
        return Vector([self.mu, finite((2 * a - 1) / b / 2)])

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


def normal_gamma(prior: NormalGamma, data: VectorLike) -> NormalGamma:
    """Return the posterior of the mean and precision. Exact in fractions.

    >>> prior = NormalGamma(mu=10, kappa=1, a=1, b=4)
    >>> normal_gamma(prior, [12, 15, 15])
    NormalGamma(mu=13.0, kappa=4.0, a=2.5, b=13.0)
    """
    batch = _batch(prior, data)
    found = _update(prior, batch)
    mu, kappa, a, b = found if batch.exact else floats(*found)
    return NormalGamma(mu=mu, kappa=kappa, a=a, b=b)


def normal_gamma_log_evidence(prior: NormalGamma, data: VectorLike) -> float:
    """Return the log density of the data, with μ and τ integrated out.

    >>> prior = NormalGamma(mu=0, kappa=1, a=1, b=1)
    >>> round(math.exp(normal_gamma_log_evidence(prior, [0])), 12)
    0.25
    """
    batch = _batch(prior, data)
    m, (_, kappa, a, b) = batch.m, _fractions(prior)
    _, kappa_m, _, b_m = _update(prior, batch)
    # eq: normal-gamma-evidence
    return finite(
        log_rising(float(a), m / 2)
        + a * ln(b / b_m)
        - m / 2 * ln(b_m)
        + ln(kappa / kappa_m) / 2
        - m / 2 * math.log(2 * math.pi)
    )


def normal_gamma_predictive(belief: NormalGamma) -> StudentT:
    """Return the distribution of the next value.

    >>> print(normal_gamma_predictive(NormalGamma(mu=3, kappa=1, a=1, b=8)))
    StudentT(df=2, location=3, scale=4)
    """
    _, kappa, a, b = _fractions(require_family(belief, NormalGamma))
    # eq: normal-gamma-predictive
    scale = root_of(b * (kappa + 1) / (a * kappa))
    return StudentT(2 * belief.a, location=belief.mu, scale=scale)


def _update(prior: NormalGamma, batch: Batch) -> tuple[Number, ...]:
    (mu_0, kappa, a, b), (m, x_bar, S, _) = _fractions(prior), batch
    # eq: normal-gamma-update
    kappa_m = kappa + m
    mu_m = (kappa * mu_0 + m * x_bar) / kappa_m
    a_m = (2 * a + m) / 2
    b_m = b + S / 2 + kappa * m / (2 * kappa_m) * (x_bar - mu_0) ** 2

    return mu_m, kappa_m, a_m, b_m


def _batch(prior: NormalGamma, data: VectorLike) -> Batch:
    p = require_family(prior, NormalGamma)
    return as_batch(data, p.mu, p.kappa, p.a, p.b)


def _fractions(p: NormalGamma) -> tuple[Number, ...]:
    return tuple(map(exactly, (p.mu, p.kappa, p.a, p.b)))
