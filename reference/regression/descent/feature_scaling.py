"""Feature scaling: standardise the columns, and map θ back to their units."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from operator import mul
from typing import TypeVar

from reference.errors import DomainError, ShapeError
from reference.linalg import (
    EPSILON,
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    as_vector,
    floats,
)
from reference.linalg.checks import OVERFLOW
from reference.linalg.kernels import dot
from reference.linalg.labels import (
    Labels,
    column_labels,
    keep_labels,
)
from reference.regression.descent.run import Steps
from reference.regression.model import intercept_column, new_rows

T = TypeVar("T")


@dataclass(frozen=True)
class Standardizer:
    """The mean and standard deviation of each feature, learnt by `fit`.

    The column of ones is not a feature. If there is an `intercept`, it stays
    as it is, at its `position`. A constant feature becomes zeros.

    >>> scaler = Standardizer.fit([[1, 10], [1, 30]])
    >>> scaler.transform([[1, 10], [1, 40]])
    Matrix([[1.0, -1.0], [1.0, 2.0]])
    >>> scaler.unscale([7, 5])
    Vector([-3.0, 0.5])
    """

    means: tuple[float, ...]
    sds: tuple[float, ...]
    intercept: bool
    position: int = 0
    labels: Labels = field(default=None, repr=False)  # of a data frame

    @classmethod
    def fit(cls, X: MatrixLike) -> Standardizer:
        """Measure the columns of X."""
        X = as_matrix(X, "X")
        ones, columns = intercept_column(X), floats(X)[0].columns
        found = [mean_and_sd(x) for j, x in enumerate(columns) if j != ones]
        means, sds = zip(*found) if found else ((), ())
        return cls(means, sds, ones is not None, ones or 0, column_labels(X))

    def transform(self, X: MatrixLike) -> Matrix:
        """Standardise X, which may be new data, with the learnt values."""
        n = self.intercept + len(self.means)
        X = new_rows(X, n, self.labels)
        Z: list[Sequence[float]] = list(floats(X)[0].columns)
        features = self.without_intercept(range(n))
        for j, mu, sigma in zip(features, self.means, self.sds):
            x, z = Z[j], [0.0] * len(X)
            if sigma:
                # eq: standardise
                z = [(x_i - mu) / sigma for x_i in x]
            Z[j] = z
        return keep_labels(Matrix.computed(Z).T, X)

    def unscale(self, theta: VectorLike) -> Vector:
        """Map weights for the standardised features to the original units.

        If X had no column of ones, the intercept comes first. It may be left
        out only if every mean is zero.
        """
        beta = floats(as_vector(theta, "theta"))[0].tolist()
        mu, sigma = self.means, self.sds
        if len(beta) == len(mu) and not (self.intercept or any(mu)):
            return self.unscale([0.0, *beta])[1:]
        if len(beta) != 1 + len(mu):
            raise ShapeError(
                f"theta must have length {1 + len(mu)}, not {len(beta)}: "
                "centring needs an intercept, and a weight for each "
                "feature; see add_intercept"
            )
        beta_0, features = beta.pop(self.position), range(len(mu))
        # eq: unscale
        theta = [beta[j] / sigma[j] if sigma[j] else 0.0 for j in features]
        theta_0 = beta_0 - sum(theta[j] * mu[j] for j in features)

        theta.insert(self.position, theta_0)
        return Vector.computed(theta)

    def scale(self, theta: Vector) -> Vector:
        """Map weights for X to the β for which Zβ = Xθ, undoing `unscale`."""
        slopes = self.without_intercept(theta)
        beta_0 = theta[self.position] + dot(slopes, self.means)
        return self.with_intercept(beta_0, map(mul, slopes, self.sds))

    def without_intercept(self, entries: Iterable[T]) -> list[T]:
        """Given an entry for each column, return those of the features."""
        ones = self.position if self.intercept else None
        return [entry for j, entry in enumerate(entries) if j != ones]

    def with_intercept(self, first: float, rest: Iterable[float]) -> Vector:
        """Put the intercept's entry, if it has one, among the features'."""
        entries = list(rest)
        if self.intercept:
            entries.insert(self.position, first)
        return Vector.computed(entries)


def mean_and_sd(x: Sequence[float]) -> tuple[float, float]:
    """Return the mean and the standard deviation, dividing by m.

    Values that differ by rounding alone, like 0.3 and 0.1 + 0.2, have none.
    """
    m, low, high = len(x), min(x), max(x)
    if high - low <= 4 * EPSILON * abs(high):
        return x[0], 0.0
    if not math.isfinite(m * (abs(low) + abs(high))):
        raise DomainError(OVERFLOW)
    # eq: mean-and-sd
    mu = math.fsum(x) / m
    d = Vector.computed([x_i - mu for x_i in x])
    sigma = d.norm() / math.sqrt(m)

    return mu, sigma


def scaler_for(
    X: Matrix, alpha: Number | None, lam: Number = 0
) -> Standardizer:
    """Return the units for a descent: standard ones, unless a rate is given.

    With no intercept to take up the means, a feature is only divided by its
    root mean square. A ridge penalty λ counts towards each feature's spread.
    """
    scaler = Standardizer.fit(X)
    means, sds, n = scaler.means, scaler.sds, len(scaler.sds)
    if alpha is not None:
        return replace(scaler, means=(0.0,) * n, sds=(1.0,) * n)
    if not scaler.intercept:
        means, sds = (0.0,) * n, tuple(map(math.hypot, means, sds))
    sds = tuple(math.hypot(sd, math.sqrt(lam / len(X))) for sd in sds)
    return replace(scaler, means=means, sds=sds)


def unscaled(steps: Steps, scaler: Standardizer, start: Vector) -> Steps:
    """Report each θ of a walk in the original units, from the given start."""
    for k, (beta, J, gradient) in enumerate(steps):
        yield scaler.unscale(beta) if k else floats(start)[0], J, gradient
