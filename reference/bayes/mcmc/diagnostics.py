"""What a series of dependent draws is worth, and whether to trust it."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, chain, pairwise, takewhile
from statistics import NormalDist, fmean, median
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

FEWEST = 50  # effective draws; fewer cannot measure their own error
AGREEMENT = 1.1  # the largest R̂, or drift, at which an error is given
LAGS = 32  # a memory longer than this is measured on the means of pairs

Series = Sequence[float]


class Estimate(NamedTuple):
    """The mean of some draws, and the evidence for trusting it.

    `mc_error` is infinite if the draws are too few, or have not settled.
    """

    mean: float
    sd: float
    ess: float
    mc_error: float
    r_hat: float


def chain_estimate(chains: MatrixLike) -> Estimate:
    """Sum up one quantity, given one series of its draws from each chain."""
    xs = _as_series(chains)
    x, (zs, s) = _joined(xs), _standardised(xs)
    # eq: chain-average
    x_bar = math.fsum(x) / len(x)

    ess, r_hat = _effective_size(_joined(zs)), _r_hat(zs)
    # eq: monte-carlo-error
    error = s / math.sqrt(ess)

    if ess < FEWEST or max(r_hat, rank_r_hat(xs), drift(xs)) > AGREEMENT:
        error = math.inf
    return Estimate(x_bar, s, ess, error, r_hat)


def autocorrelation(series: VectorLike, lags: int) -> Vector:
    """Return the correlation of draws that are 0, 1, …, `lags` steps apart.

    >>> autocorrelation([1, 2, 3, 4], lags=2)
    Vector([1.0, 0.25, -0.3])
    """
    (d,), s = _standardised(_as_series([as_vector(series, "series")]))
    if (lags := whole_number(lags, "lags")) >= len(d):
        raise ShapeError(f"lags must be below the number of draws, {len(d)}")
    if s == 0:
        raise DomainError(
            "a constant series has no autocorrelation; the chain is stuck"
        )
    gamma = Vector(_autocovariance(d, k) for k in range(lags + 1))
    return gamma / gamma[0]


def effective_sample_size(series: VectorLike) -> float:
    """Return how many independent draws would give as good a mean.

    >>> effective_sample_size([0.3] * 1000)
    1.0
    """
    (d,), _ = _standardised(_as_series([as_vector(series, "series")]))
    return _effective_size(d)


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
    return _r_hat(_standardised(_as_series(chains))[0])


def rank_r_hat(chains: MatrixLike) -> float:
    """Return the rank-normalised, folded R̂, which also compares spreads.

    >>> narrow, wide = [1, -1, 2, -2] * 2, [8, -8, 9, -9] * 2
    >>> split_r_hat([narrow, wide]) < 1 < 1.1 < rank_r_hat([narrow, wide])
    True
    """
    xs = _as_series(chains)
    n = len(xs[0]) // 2
    xs = [[*x[:n], *x[-n:]] for x in xs]  # a middle draw is in neither half
    centre = median(_joined(xs))
    folded = [[abs(x_t - centre) for x_t in x] for x in xs]
    R_bulk = _r_hat(_normal_scores(xs))
    if len(set(_joined(folded))) == 1:  # there are no spreads to compare
        return R_bulk
    R_tail = _r_hat(_normal_scores(folded))
    # eq: rank-r-hat
    return max(R_bulk, R_tail)


def drift(chains: MatrixLike) -> float:
    """Return the sd of all the draws, over that without their first tenth.

    >>> round(drift([[9, 9] + [1, -1] * 9]) ** 2, 9)
    8.19
    """
    xs = _as_series(chains)
    s, s_late = _sd(_joined(xs)), _sd(_joined([x[len(x) // 10 :] for x in xs]))
    # eq: drift
    return s / s_late if s_late else math.inf


def _autocovariance(d: Series, k: int) -> float:
    """Return the estimate of γₖ, given the deviations from the mean."""
    if k >= (N := len(d)):
        return 0.0
    # eq: autocovariance
    d_t, d_t_plus_k = d[: N - k], d[k:]
    return dot(d_t, d_t_plus_k) / N


def _long_run_variance(d: Series) -> float:
    """Return N times the variance of the mean, by Geyer's initial sequence."""
    gamma = partial(_autocovariance, d)
    running_min, most = partial(accumulate, func=min), LAGS // 2
    # eq: initial-sequence
    G = running_min(gamma(2 * i) + gamma(2 * i + 1) for i in range(most))
    first_J = list(takewhile(lambda G_j: G_j > 0, G))
    V = -gamma(0) + 2 * sum(first_J)

    if len(first_J) < most:
        return V
    pairs = [(u + v) / 2 for u, v in zip(d[::2], d[1::2])]
    return 2 * _long_run_variance(pairs)


def _effective_size(d: Series) -> float:
    """Return the ESS, which long runs of equal draws may lower."""
    N, gamma_0, V = len(d), _autocovariance(d, 0), _long_run_variance(d)
    if gamma_0 == 0:
        return 1.0
    # eq: effective-sample-size
    ess = N * (gamma_0 / max(V, gamma_0))

    moves = [t for t in range(1, N) if d[t] != d[t - 1]]
    h = [end - start for start, end in pairwise([0, *moves, N])]
    K = N**2 / dot(h, h)
    return min(ess, K) if K < FEWEST else ess


def _r_hat(xs: Sequence[Series]) -> float:
    """Split each series in two, and compare all the halves."""
    if (n := len(xs[0]) // 2) < 2:
        return math.inf
    halves = [half for x in xs for half in (x[:n], x[-n:])]
    W = fmean(_variance(x) for x in halves)
    B = n * _variance([fmean(x) for x in halves])
    # eq: split-r-hat
    return math.sqrt(((n - 1) / n * W + B / n) / W) if W else math.inf


def _normal_scores(xs: Sequence[Series]) -> list[Series]:
    """Replace each draw by the normal quantile of its rank among them all."""
    counts, Phi_inv = Counter(sorted(_joined(xs))), NormalDist().inv_cdf
    S, below, z = counts.total(), 0, {}
    for value, ties in counts.items():
        r = below + (ties + 1) / 2
        # eq: normal-scores
        z[value] = Phi_inv((r - 3 / 8) / (S + 1 / 4))

        below += ties
    return [[z[x_t] for x_t in x] for x in xs]


def _joined(xs: Sequence[Series]) -> list[float]:
    return list(chain.from_iterable(xs))


def _variance(x: Series) -> float:
    return _sd(x) ** 2 * len(x) / (len(x) - 1)


def _sd(x: Series) -> float:
    """Return the root mean square distance from the mean."""
    if x.count(x[0]) == len(x):  # their mean may round to another number
        return 0.0
    return math.dist(x, [fmean(x)] * len(x)) / math.sqrt(len(x))


def _standardised(xs: Sequence[Series]) -> tuple[list[Series], float]:
    """Return the draws less their mean and over their sd, and that sd."""
    first = xs[0][0]  # measured from it, draws far from 0 keep their digits
    d = [x_t - first for x_t in _joined(xs)]
    mean, s = fmean(d), _sd(d)
    return [[(x_t - first - mean) / (s or 1) for x_t in x] for x in xs], s


def _as_series(chains: MatrixLike) -> Sequence[Series]:
    return floats(as_matrix(chains, "chains"))[0].rows
