"""Maximum likelihood for yes-or-no, categorical and normal data."""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

from reference.bayes.counts import as_counts, observed, two_counts
from reference.errors import DomainError
from reference.linalg import (
    Number,
    Vector,
    VectorLike,
    as_vector,
    floats,
    is_exact,
    promote,
    whole_number,
)
from reference.linalg.rational import Whole, root_of
from reference.numerics.logspace import as_real


class NormalEstimate(NamedTuple):
    """The mean and the variance of a sample. The variance may be zero."""

    mean: Number
    variance: Number

    @property
    def sd(self) -> float:
        """The standard deviation."""
        return root_of(self.variance)


def bernoulli_log_likelihood(
    successes: Number, failures: Number
) -> Callable[[float], float]:
    """Return the function θ ↦ log p(D | θ), for trials in a given order.

    It is −inf where θ makes the data impossible, and outside [0, 1].

    >>> round(math.exp(bernoulli_log_likelihood(2, 1)(0.5)), 12)
    0.125
    """
    s, f = floats(*two_counts(successes, failures))

    def log_likelihood(theta: float) -> float:
        theta = as_real(theta, "theta")
        if 0 < theta < 1:
            # eq: bernoulli-likelihood
            return s * math.log(theta) + f * math.log1p(-theta)
        certain = (theta == 0 and s == 0) or (theta == 1 and f == 0)
        return 0.0 if certain else -math.inf

    return log_likelihood


def bernoulli_mle(successes: Number, failures: Number) -> Number:
    """Return the chance of success that makes the counts most likely.

    >>> bernoulli_mle(7, 3)
    0.7
    """
    s, f = observed(Vector(two_counts(successes, failures)))
    # eq: bernoulli-mle
    return s / (s + f)


def categorical_mle(counts: VectorLike) -> Vector:
    """Return the probabilities that make the counts most likely.

    >>> categorical_mle([5, 3, 2, 0])
    Vector([0.5, 0.3, 0.2, 0.0])
    """
    n = observed(as_counts(counts))
    # eq: categorical-mle
    return n / sum(n)


def normal_mle(data: VectorLike, *, ddof: int = 0) -> NormalEstimate:
    """Return the most likely mean and variance of normal data.

    The variance divides by m − ddof: 0 gives the MLE, and 1 the unbiased
    estimate. Equal values have variance 0.

    >>> normal_mle([1, 2, 6])
    NormalEstimate(mean=3.0, variance=4.66666666666666...)
    """
    (x,) = promote(as_vector(data, "data"))
    m, ddof = len(x), whole_number(ddof, "ddof")
    if m <= ddof:
        raise DomainError(
            f"a variance with ddof={ddof} needs more than {ddof} values, "
            f"but there are {m}; lower ddof"
        )
    x_bar, S = mean_and_scatter(x)
    # eq: normal-mle
    mean, variance = x_bar, S / (m - ddof)

    if not is_exact(x) and 0 < variance < sys.float_info.min:
        raise DomainError(
            "the variance is below the smallest float, about 1e-308; "
            "use smaller units, or fractions"
        )
    return NormalEstimate(*promote(mean, variance, x[0])[:2])


def mean_and_scatter(data: Vector) -> tuple[Number, Number]:
    """Return the mean and S = Σ(xᵢ − mean)², as exact fractions."""
    x, m = Whole.of(data), len(data)
    # eq: scatter
    x_bar = x.mean()
    S = x @ x - m * x_bar**2

    return x_bar, S
