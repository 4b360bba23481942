"""The F test of nested models, and the intervals of a fit."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    as_number,
    precise,
    rank,
)
from reference.linalg.promotion import linear_system
from reference.linalg.scalars import epsilon_of
from reference.probability import FisherF, StudentT
from reference.regression.diagnostics.influence import leverage
from reference.regression.model import training_set
from reference.regression.ols.normal_equations import normal_equations


@precise
def f_test(X_0: MatrixLike, X: MatrixLike, y: VectorLike) -> FTest:
    """Test whether the design X fits y better than the smaller design X₀.

    Each column of X₀ must be a column of X, or a combination of them.

    >>> print(f_test([[1], [1], [1]], [[1, 0], [1, 1], [1, 2]], [1, 2, 2]))
    F = 3 on 1 and 1 degrees of freedom, p = 0.333
    """
    X, y, X_0 = training_set(X, y, as_matrix(X_0, "X_0"))
    linear_system(X_0, y, names=("X_0", "y"))
    (m, n), n_0 = X.shape, X_0.shape[1]
    r_0, r = (y - A @ normal_equations(A, y) for A in (X_0, X))
    if n_0 >= n or rank(Matrix([*X.columns, *X_0.columns]).T) > n:
        raise DomainError(
            "the models are not nested: give the smaller design first, and "
            "keep all of its columns in the larger"
        )
    RSS_0, RSS, k, nu = r_0 @ r_0, r @ r, n - n_0, m - n
    if RSS <= rounding_floor(y, leverage(X)):
        raise DomainError(
            "the larger model fits perfectly, so there is no noise to compare "
            "with; use more rows, or fewer columns"
        )
    return FTest(f_statistic(RSS_0, RSS, k, nu), (k, nu))


def f_statistic(RSS_0: Number, RSS: Number, k: int, nu: int) -> Number:
    """Return F, for k more columns that take RSS₀ down to RSS."""
    # eq: f-test
    return ((RSS_0 - RSS) / k) / (RSS / nu)


@dataclass(frozen=True)
class FTest:
    """F, with the degrees of freedom of the extra columns and of the noise."""

    statistic: Number
    degrees_of_freedom: tuple[int, int]

    @property
    def p_value(self) -> float:
        """The chance of so large an F, if the smaller model is true."""
        F, (k, nu) = self.statistic, self.degrees_of_freedom
        # eq: f-test
        return FisherF(k, nu).sf(F)

    def __str__(self) -> str:
        k, nu = self.degrees_of_freedom
        return (
            f"F = {float(self.statistic):.4g} on {k} and {nu} degrees of "
            f"freedom, p = {self.p_value:.3g}"
        )


def rounding_floor(y: Vector, h: Vector) -> Number:
    """Return the sum of squares that the rounding of y could leave.

    Rounding moves yᵢ by up to εyᵢ, and the share 1 − hᵢ of the square of
    that reaches RSS. A further share ε covers our own arithmetic.
    """
    eps = epsilon_of(y[0])
    return eps**2 * sum((1 - h_i + eps) * y_i**2 for y_i, h_i in zip(y, h))


class Interval(NamedTuple):
    """The values from `low` to `high`."""

    low: float
    high: float


def plus_minus(centre: Number, reach: Number) -> Interval:
    """Return the interval centre ± reach."""
    return Interval(*Vector.computed([centre - reach, centre + reach]))


def critical_t(nu: int, level: Number) -> float:
    """Return the t* such that ±t* holds this share of Student's t.

    >>> round(critical_t(1, 0.5), 12)
    1.0
    """
    if not 0 < (level := as_number(level, "level")) < 1:
        raise DomainError(
            f"level must lie between 0 and 1, like 0.95, but is {level}"
        )
    return -_quantile(nu, (1 - level) / 2) if nu else math.inf


@lru_cache(maxsize=64)  # a quantile costs far more than the interval
def _quantile(nu: int, p: Number) -> float:
    return StudentT(nu).quantile(p)
