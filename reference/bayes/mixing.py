"""What a series of dependent draws is worth: its size, error and R̂."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from reference.errors import DomainError, ShapeError
from reference.linalg import (
    MatrixLike,
    Vector,
    VectorLike,
    as_matrix,
    as_vector,
    floats,
    whole_number,
)
from reference.linalg.kernels import dot
from reference.linalg.scaling import scale_of

LAGS = 32  # a memory longer than this is measured on the means of pairs
FEWEST = 50  # effective draws; fewer cannot measure their own error
AGREEMENT = 1.1  # the largest R̂ at which an error is given


class Estimate(NamedTuple):
    """The mean of some draws, and the evidence for trusting it.

    `mc_error` is infinite if the draws are too few, or too stuck, to tell.
    """

    mean: float
    sd: float
    ess: float
    mc_error: float
    r_hat: float


def autocorrelation(series: VectorLike, lags: int) -> Vector:
    """Return the correlation of draws that are 0, 1, …, `lags` steps apart.

    >>> autocorrelation([1, 2, 3, 4], lags=2)
    Vector([1.0, 0.25, -0.3])
    """
    d, _, _ = _deviations(as_vector(series, "series"))
    if whole_number(lags, "lags") >= len(d):
        raise ShapeError(f"lags must be below the number of draws, {len(d)}")
    if not any(d):
        raise DomainError(
            "a constant series has no autocorrelation; the chain is stuck"
        )
    # eq: autocovariance
    gamma = Vector(_autocovariance(d, k) for k in range(int(lags) + 1))
    return gamma / gamma[0]


def effective_sample_size(series: VectorLike) -> float:
    """Return how many independent draws would give as good a mean.

    >>> effective_sample_size([0.3] * 1000)
    1.0
    """
    return chain_estimate([as_vector(series, "series")]).ess


def monte_carlo_error(series: VectorLike) -> float:
    """Return the standard error of the mean, or infinity if it is unknown.

    >>> monte_carlo_error([0.3] * 1000)
    inf
    """
    return chain_estimate([as_vector(series, "series")]).mc_error


def split_r_hat(chains: MatrixLike) -> float:
    """Return R̂, which is near 1 if all halves of all the series agree.

    >>> split_r_hat([[0, 2, 0, 2], [3, 5, 3, 5]]) ** 2
    2.0...
    """
    return chain_estimate(chains).r_hat


def chain_estimate(chains: MatrixLike) -> Estimate:
    """Sum up one quantity, given one series of its draws from each chain."""
    series = as_matrix(chains, "chains")
    d, mean, unit = _deviations(Vector.trusted(tuple(series.entries())))
    N, length = len(d), series.shape[1]
    sd, ess = unit * math.sqrt(_autocovariance(d, 0)), _effective_size(d)
    r_hat = _r_hat([d[i : i + length] for i in range(0, N, length)])
    # eq: monte-carlo-error
    trusted = ess >= FEWEST and r_hat <= AGREEMENT
    mc_error = sd / math.sqrt(ess) if trusted else math.inf

    return Estimate(mean, sd, ess, mc_error, r_hat)


def _autocovariance(d: Sequence[float], k: int) -> float:
    N = len(d)
    # eq: autocovariance
    return dot(d[: N - k], d[k:]) / N if k < N else 0.0


def _long_run_variance(d: tuple[float, ...]) -> float:
    """Return N times the variance of the mean, by Geyer's initial sequence."""
    # eq: initial-sequence
    V, pair = -_autocovariance(d, 0), math.inf
    for k in range(0, LAGS, 2):
        pair = min(pair, _autocovariance(d, k) + _autocovariance(d, k + 1))
        if pair <= 0:
            return V
        V += 2 * pair

    # eq: means-of-pairs
    means = tuple((u + v) / 2 for u, v in zip(d[::2], d[1::2]))
    return 2 * _long_run_variance(means)


def _effective_size(d: tuple[float, ...]) -> float:
    N, gamma_0, V = len(d), _autocovariance(d, 0), _long_run_variance(d)
    # eq: effective-sample-size
    ess = N * gamma_0 / V if V > gamma_0 else float(N)

    # eq: stays
    stays = [len(list(stay)) for _, stay in groupby(d)]
    K = N * N / dot(stays, stays)
    return min(ess, K) if K < FEWEST else ess


def _r_hat(chains: list[tuple[float, ...]]) -> float:
    n = len(chains[0]) // 2
    halves = [half for x in chains for half in (x[:n], x[-n:])]
    if n < 2:
        return math.inf
    # eq: split-r-hat
    means, variances = zip(*map(_mean_and_variance, halves))
    W, (_, B) = sum(variances) / len(halves), _mean_and_variance(means)
    return math.sqrt((n - 1) / n + B / W) if W else math.inf


def _mean_and_variance(x: Sequence[float]) -> tuple[float, float]:
    d, mean = _centred(x)
    return mean, dot(d, d) / (len(x) - 1)


def _deviations(x: Vector) -> tuple[tuple[float, ...], float, float]:
    """Return x less its mean, in a unit in which squares are safe."""
    (x,) = floats(x)
    unit = scale_of(x)
    d, mean = _centred(x / unit)
    return d, mean * unit, unit


def _centred(x: Sequence[float]) -> tuple[tuple[float, ...], float]:
    """Measure from the first draw, so that equal draws give exact zeros."""
    first = x[0]
    shifted = [x_t - first for x_t in x]
    shift = math.fsum(shifted) / len(x)
    return tuple([x_t - shift for x_t in shifted]), first + shift
