"""Maximum likelihood for yes-or-no, categorical and normal data."""

import math
import sys
from functools import partial
from typing import NamedTuple

from reference.errors import DomainError
from reference.linalg import (
    Number,
    Vector,
    VectorLike,
    as_vector,
    floats,
    non_negative,
    precise,
    promote,
    sqrt,
    whole_number,
)
from reference.linalg.kernels import dot
from reference.numerics.functions import Function
from reference.numerics.logspace import as_real
from reference.probability.checks import all_checked

NO_DATA = "with no data there is no MLE; observe something, or use a prior"


def bernoulli_log_likelihood(successes: Number, failures: Number) -> Function:
    """Return the function θ ↦ log p(D | θ), for trials in a given order.

    It is −inf where θ makes the data impossible, and outside [0, 1].

    >>> round(math.exp(bernoulli_log_likelihood(2, 1)(0.5)), 12)
    0.125
    """
    s, f = floats(*two_counts(successes, failures))
    return partial(_log_likelihood, s, f)


def _log_likelihood(s: float, f: float, theta: float) -> float:
    theta = as_real(theta, "theta")
    if 0 < theta < 1:
        # eq: bernoulli-likelihood
        return s * math.log(theta) + f * math.log1p(-theta)
    certain = (theta == 0 and s == 0) or (theta == 1 and f == 0)
    return 0.0 if certain else -math.inf


@precise
def bernoulli_mle(successes: Number, failures: Number) -> Number:
    """Return the chance of success that makes the counts most likely.

    >>> bernoulli_mle(7, 3)
    0.7
    """
    s, f = promote(*two_counts(successes, failures))
    if s + f == 0:
        raise DomainError(NO_DATA)
    # eq: bernoulli-mle
    return s / (s + f)


@precise
def categorical_mle(counts: VectorLike) -> Vector:
    """Return the probabilities that make the counts most likely.

    >>> categorical_mle([5, 3, 2, 0])
    Vector([0.5, 0.3, 0.2, 0.0])
    """
    (n,) = promote(all_checked(counts, "counts", non_negative))
    if sum(n) == 0:
        raise DomainError(NO_DATA)
    # eq: categorical-mle
    return n / sum(n)


class NormalEstimate(NamedTuple):
    """The mean and the variance of a sample. The variance may be zero."""

    mean: Number
    variance: Number

    @property
    def sd(self) -> float:
        """The standard deviation."""
        return sqrt(self.variance)


@precise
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
        raise DomainError(f"ddof={ddof} needs more than {m} values; lower it")
    x_bar, S = mean_and_scatter(x)
    if 0 < S / m < sys.float_info.min:
        raise DomainError("the variance is below 1e-308; use smaller units")
    # eq: normal-mle
    return NormalEstimate(mean=x_bar, variance=S / (m - ddof))


def mean_and_scatter(data: Vector) -> tuple[Number, Number]:
    """Return the mean and the scatter of promoted data, inside `precise`."""
    x, m = list(data), len(data)
    if x.count(x[0]) == m:  # their rounded mean may differ from them
        return x[0], 0 * x[0]
    # eq: scatter
    x_bar = sum(x) / m
    d = [x_i - x_bar for x_i in x]
    S = dot(d, d)

    return x_bar, S


def two_counts(successes: Number, failures: Number) -> tuple[Number, Number]:
    """Check the counts of a yes-or-no trial, and keep their kind."""
    s = non_negative(successes, "successes")
    return s, non_negative(failures, "failures")
