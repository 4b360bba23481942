"""The MAP and the posterior of one parameter, under any prior."""

import math
from collections.abc import Iterable

from reference.bayes.conjugate_counts import beta_binomial
from reference.bayes.counts import two_counts
from reference.bayes.joint import Joint, Prior
from reference.bayes.posterior import Posterior
from reference.linalg import Number
from reference.numerics import log_beta
from reference.numerics.functions import Function
from reference.probability import Beta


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
    One peak is found however narrow it is. Of several, each must fall away
    for 1% of the range on both sides, or be among the `hints`. A tie is
    refused.

    >>> round(map_estimate(lambda t: -((t - 3) ** 2), lambda t: -abs(t)), 9)
    2.5
    """
    return Joint.of(log_likelihood, prior, low, high, hints).highest()


def quadrature_posterior(
    log_likelihood: Function,
    prior: Prior,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    hints: Iterable[float] = (),
) -> Posterior:
    """Return the whole posterior. The arguments are as for `map_estimate`.

    The prior is cut off at `low` and `high`, and scaled to an area of 1.

    >>> posterior = quadrature_posterior(math.log, lambda t: 0, 0, 1)
    >>> round(posterior.mean, 9), round(math.exp(posterior.log_evidence), 9)
    (0.666666667, 0.5)
    """
    return Posterior(Joint.of(log_likelihood, prior, low, high, hints))


def bernoulli_map(
    successes: Number,
    failures: Number,
    prior: Prior,
    *,
    hints: Iterable[float] = (),
) -> Number:
    """Return the most probable chance of success. A `Beta` needs no search.

    >>> from reference.probability import Normal
    >>> round(bernoulli_map(7, 3, Normal(mean=0.5, sd=0.1)), 3)
    0.558
    """
    if isinstance(prior, Beta):
        return beta_binomial(prior, successes, failures).mode
    shape = _likelihood_shape(successes, failures)
    return map_estimate(shape.log_pdf, prior, 0, 1, hints=hints)


def bernoulli_posterior(
    successes: Number,
    failures: Number,
    prior: Prior,
    *,
    hints: Iterable[float] = (),
) -> Posterior:
    """Return the posterior of the chance of success, by quadrature.

    Its evidence is that of the trials in a given order.

    >>> round(bernoulli_posterior(7, 3, Beta(1, 1)).mean * 12, 9)
    8.0
    """
    shape = _likelihood_shape(successes, failures)
    joint = Joint.of(shape.log_pdf, prior, 0, 1, hints)
    return Posterior(joint, log_constant=log_beta(shape.a, shape.b))


def _likelihood_shape(successes: Number, failures: Number) -> Beta:
    """Scale the likelihood to area 1, so that its logarithm stays small."""
    s, f = two_counts(successes, failures)
    # eq: likelihood-shape
    return Beta(s + 1, f + 1)
