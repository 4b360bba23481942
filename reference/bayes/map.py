"""The MAP: the peak of the log-likelihood plus the log prior."""

import math
from collections.abc import Iterable

from reference.bayes.mle import bernoulli_log_likelihood, two_counts
from reference.bayes.model import Prior, argmax, read_model, read_prior
from reference.linalg import (
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    positive,
    precise,
)
from reference.numerics.functions import Function
from reference.probability import Beta
from reference.regression import lasso, ridge
from reference.regression.model import training_set


def map_estimate(
    log_likelihood: Function,
    prior: Prior,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    hints: Iterable[float] = (),
) -> float:
    """Return the θ from `low` to `high` at which the posterior is highest.

    The prior is a distribution, or a function that gives its log density.
    A spike that nothing slopes towards must be among the `hints`. A tie is
    refused.

    >>> round(map_estimate(lambda t: -((t - 3) ** 2), lambda t: -abs(t)), 9)
    2.5
    """
    ell, log_p, edges = read_model(log_likelihood, prior, low, high, hints)
    # eq: map
    return argmax(lambda theta: ell(theta) + log_p(theta), edges)


def bernoulli_map(
    successes: Number,
    failures: Number,
    prior: Prior,
    *,
    hints: Iterable[float] = (),
) -> Number:
    """Return the most probable chance of success. A `Beta` needs no search.

    The ball example has 7 white, 3 black, and a prior near a half.

    >>> from reference.probability import Normal
    >>> round(bernoulli_map(7, 3, Normal(mean=0.5, sd=0.1)), 3)
    0.558
    """
    if isinstance(prior, Beta):
        s, f = two_counts(successes, failures)
        return Beta(prior.a + s, prior.b + f).mode
    ell = bernoulli_log_likelihood(successes, failures)
    log_p, edges = read_prior(prior, 0, 1, hints)
    # eq: map
    return argmax(lambda theta: ell(theta) + log_p(theta), edges)


@precise
def normal_prior_map(
    X: MatrixLike, y: VectorLike, *, noise_sd: Number, prior_sd: Number
) -> Vector:
    """Return the MAP weights under a normal prior. An intercept's is flat.

    >>> print(normal_prior_map([[1], [2]], [1, 2], noise_sd=1, prior_sd=1))
    [0.833333]
    """
    sigma, s = positive(noise_sd, "noise_sd"), positive(prior_sd, "prior_sd")
    X, y, sigma, s = training_set(X, y, sigma, s)
    # eq: ridge-is-map
    return ridge(X, y, lam=sigma**2 / s**2)


@precise
def laplace_prior_map(
    X: MatrixLike, y: VectorLike, *, noise_sd: Number, prior_scale: Number
) -> Vector:
    """Return the MAP weights under a Laplace prior. An intercept's is flat.

    >>> print(laplace_prior_map([[1], [2]], [1, 2], noise_sd=1, prior_scale=1))
    [0.8]
    """
    sigma = positive(noise_sd, "noise_sd")
    b = positive(prior_scale, "prior_scale")
    X, y, sigma, b = training_set(X, y, sigma, b)
    # eq: lasso-is-map
    return lasso(X, y, lam=sigma**2 / b).theta
