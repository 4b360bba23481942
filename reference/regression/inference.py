"""How far a fit can be trusted: standard errors, tests and intervals."""

import math
import sys
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from reference.errors import DomainError
from reference.linalg import (
    EPSILON,
    Matrix,
    Number,
    Vector,
    VectorLike,
    as_number,
    as_vector,
    floats,
    is_exact,
)
from reference.linalg.promotion import as_fractions
from reference.linalg.scaling import scale_of
from reference.probability import FisherF, StudentT
from reference.regression.moments import deviations
from reference.regression.projection import OUT_OF_RANGE, Projection, root


class Interval(NamedTuple):
    """The values from `low` to `high`."""

    low: float
    high: float


def residual_sd(r: Vector, nu: int) -> float:
    """Return s, the estimate of σ, with ν = m − n degrees of freedom.

    >>> residual_sd(Vector([3.0, -4.0, 0.0, 0.0, 0.0]), 4)
    2.5
    """
    if is_exact(r):
        return root(r @ r / nu)
    unit = scale_of(r)
    r = r / unit
    # eq: residual-sd
    s = math.sqrt(r @ r / nu)

    return (unit * Vector([s]))[0]


def standard_errors(projection: Projection, s: float, n: int) -> Vector:
    """Return the estimated standard deviation of each of the n weights."""
    # eq: standard-error
    errors = s * Vector(map(projection.spread, Matrix.identity(n)))

    if s and min(errors) < sys.float_info.min:
        raise DomainError(OUT_OF_RANGE)
    return errors


def t_test(theta: Vector, errors: Vector, nu: int) -> tuple[Vector, Vector]:
    """Return t and the two-sided p value for each claim θⱼ = 0."""
    (theta,) = floats(theta)
    # eq: t-test
    t = theta.over(errors)
    p = Vector(2 * StudentT(nu).sf(abs(t_j)) for t_j in t)

    return t, p


def t_interval(
    centre: Number, error: float, nu: int, level: Number
) -> Interval:
    """Return the interval about an estimate that has this standard error."""
    (centre,) = floats(centre)
    # eq: confidence-interval
    t_star = critical_t(nu, level)
    ends = centre - t_star * error, centre + t_star * error

    return Interval(*Vector.computed(ends))


@lru_cache(maxsize=64)  # a quantile costs far more than the interval
def critical_t(nu: int, level: Number) -> float:
    """Return the t* such that ±t* holds this share of Student's t."""
    # eq: confidence-interval
    return -StudentT(nu).quantile((1 - level) / 2)


def confidence_level(level: object) -> Number:
    """Return the level if it is a probability, strictly between 0 and 1."""
    share = as_number(level, "level")
    if not 0 < share < 1:
        raise DomainError(
            f"level must lie between 0 and 1, like 0.95, but is {share}"
        )
    return share


def sums_of_squares(
    y: Vector, r: Vector, n: int, *, centred: bool
) -> tuple[Number, Number]:
    """Return ESS and RSS, in a unit in which neither overflows."""
    unit = 1 if is_exact(y) else scale_of(y)
    noisy, y, r = any(r), y / unit, r / unit
    # eq: sums-of-squares
    explained = (deviations(y) if centred else y) - r
    ESS, RSS = explained @ explained, r @ r

    if noisy and RSS * 10**290 < ESS:  # F would pass the largest float
        raise DomainError(OUT_OF_RANGE)
    flat = centred and (n == 1 or (not noisy and is_constant(y)))
    return (0 * ESS if flat else ESS), RSS


def r_squared(
    ESS: Number, RSS: Number, k: int, nu: int
) -> tuple[Number, Number | None]:
    """Return R², and R² adjusted for k features if ν is not zero."""
    # eq: r-squared
    R2 = ESS / (ESS + RSS)

    if nu == 0:
        return R2, None
    # eq: adjusted-r-squared
    return R2, 1 - (1 - R2) * (k + nu) / nu


def f_test(ESS: Number, RSS: Number, k: int, nu: int) -> tuple[Number, float]:
    """Return F and its p value, for the claim that k weights are all 0."""
    # eq: f-test
    F = (ESS / k) / (RSS / nu)
    return F, FisherF(k, nu).sf(F)


def correlation(x: VectorLike, y: VectorLike) -> float:
    """Return Pearson's correlation: the cosine between centred x and y.

    >>> round(correlation([1, 2, 3], [1, 3, 2]), 12)
    0.5
    """
    x, y = as_vector(x, "x"), as_vector(y, "y")
    # eq: correlation
    rho = direction(x, "x") @ direction(y, "y")

    return max(-1.0, min(1.0, rho))


def direction(x: Vector, name: str) -> Vector:
    """Return x − x̄ at unit length, in floats. A constant x is refused."""
    if Fraction in set(map(type, x)):  # centre while no digit is lost
        x = deviations(as_fractions(x))
        x = x / (x.norm_max() or 1)
    (x,) = floats(x)
    x = x / scale_of(x)
    if is_constant(x):
        raise DomainError(
            f"there is no spread in {name}; give at least two different values"
        )
    d = deviations(x)
    return d / d.norm()


def is_constant(y: Vector) -> bool:
    """Say whether at most rounding tells the values apart."""
    d = deviations(y)
    return not any(d) if is_exact(y) else d.norm() <= EPSILON * y.norm()
