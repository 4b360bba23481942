"""Feature scaling: standardise the columns, and map θ back to their units."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from reference.errors import ShapeError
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
from reference.linalg.labels import Labels, column_labels, keep_labels
from reference.linalg.vector import finite
from reference.regression.model import intercept_column, new_rows

Unscale = Callable[[Vector], Vector]  # from a β to its θ


@finite
def mean_and_sd(x: Sequence[float]) -> tuple[float, float]:
    """Return the mean and the standard deviation, dividing by m.

    Values that differ by rounding alone, like 0.3 and 0.1 + 0.2, have none.
    """
    m = len(x)
    # eq: mean-and-sd
    mu = math.fsum(x) / m
    d = Vector.computed([x_i - mu for x_i in x])
    sigma = d.norm() / math.sqrt(m)

    varies = max(x) - min(x) > 4 * EPSILON * abs(mu)
    return (mu, sigma) if varies else (x[0], 0.0)


def z_scores(x: Sequence[Number], mu: Number, sigma: Number) -> list[Number]:
    """Standardise one column. A constant one becomes zeros."""
    if sigma == 0:
        return [sigma] * len(x)
    # eq: standardise
    return [(x_i - mu) / sigma for x_i in x]


def unscale(beta: Vector, mu: Vector, sigma: Vector, e: Vector) -> Vector:
    """Return the θ with Xθ = Zβ. The vector e is 1 at the intercept."""
    pairs = zip(beta, sigma)
    # eq: unscale
    w = Vector(beta_j / sigma_j if sigma_j else 0 for beta_j, sigma_j in pairs)
    return w - (mu @ w) * e


def standardised(
    X: Matrix, theta: Vector, lam: Number = 0
) -> tuple[Matrix, Vector, Unscale]:
    """Return Z, the β with Zβ = Xθ, and the map from any β back to its θ.

    A feature is centred only if an intercept can take up its mean. Each σ is
    the root mean square about μ, to which a ridge penalty λ adds its share.
    """
    j_0, (m, n) = intercept_column(X), X.shape
    e = Vector(j == j_0 for j in range(n))
    means, sds = map(Vector, zip(*map(mean_and_sd, X.columns)))
    mu = means - e if any(e) else 0 * means  # the ones get μ = 0
    priced = [math.sqrt(lam / m) * (1 - e_j) for e_j in e]
    sigma = Vector(map(math.hypot, sds, means - mu, priced))
    Z = Matrix.computed(map(z_scores, X.columns, mu, sigma)).T
    beta = sigma.times(theta) + (mu @ theta) * e
    return Z, beta, partial(unscale, mu=mu, sigma=sigma, e=e)


def as_given(X: Matrix, theta: Vector) -> tuple[Matrix, Vector, Unscale]:
    """Keep the units, for a rate that is meant for X as it is."""
    return X, theta, lambda beta: beta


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
        X = new_rows(X, self.intercept + len(self.means), self.labels)
        mu, sigma = self._units() if self.intercept else (self.means, self.sds)
        Z = map(z_scores, floats(X)[0].columns, mu, sigma)
        return keep_labels(Matrix.computed(Z).T, X)

    def unscale(self, theta: VectorLike) -> Vector:
        """Map weights for the standardised features to the original units.

        If X had no column of ones, the intercept comes first.
        """
        (beta,), n = floats(as_vector(theta, "theta")), 1 + len(self.means)
        if len(beta) != n:
            raise ShapeError(
                f"theta must have length {n}, not {len(beta)}: centring needs "
                "an intercept, and a weight for each feature; see "
                "add_intercept"
            )
        e = Vector(j == self.position for j in range(n))
        return unscale(beta, *self._units(), e)

    def _units(self) -> tuple[Vector, Vector]:
        """Return μ and σ, with the 0 and 1 that leave the ones as they are."""
        j, means, sds = self.position, self.means, self.sds
        mu, sigma = [*means[:j], 0, *means[j:]], [*sds[:j], 1, *sds[j:]]
        return Vector(mu), Vector(sigma)
