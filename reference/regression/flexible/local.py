"""Locally weighted regression: a fresh weighted fit for every query."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import compress

from reference.errors import SingularMatrixError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    as_vector,
    floats,
    positive,
    precise,
    promote,
    rank,
    show,
)
from reference.linalg.factorisations.dependence import columns_of
from reference.linalg.factorisations.rank import independent_columns
from reference.linalg.labels import Labels, column_labels, require_entries
from reference.regression.flexible.weighted import weighted_normal_equations
from reference.regression.model import new_rows, training_set, weights_for

FURTHEST = 1000  # bandwidths; further off, rounding spoils the weights
LIGHTEST = 1e-300  # a smaller weight is too near underflow to rely on


def locally_weighted(
    X: MatrixLike, y: VectorLike, x: VectorLike, tau: Number
) -> float:
    """Predict at the design row x, from a fit that favours rows near it.

    The bandwidth τ is a distance, in the units of X. If it leaves too few
    rows to fix the prediction, the call is refused.

    >>> X = [[1, 0], [1, 1], [1, 2], [1, 3]]
    >>> locally_weighted(X, [0, 1, 4, 9], [1, 1.5], tau=0.01)
    2.5
    """
    X, x = as_matrix(X, "X"), as_vector(x, "x")
    w = local_weights(X, x, tau)
    X, y, x = floats(*training_set(X, y, x))
    return weighted_prediction(*reduced_problem(X, y, w, x, tau))


@precise
def weighted_prediction(X: Matrix, y: Vector, w: Vector, x: Vector) -> float:
    """Fit with the weights w, and predict at x."""
    X, y, w, x = promote(X, y, w, x)
    # eq: local-prediction
    theta = weighted_normal_equations(X, y, w)
    return theta @ x


def local_weights(X: MatrixLike, x: VectorLike, tau: Number) -> Vector:
    """Return the weight of each row at x, with 1 for the nearest.

    >>> print(local_weights([[0], [1], [2]], [0], tau=1))
    [1, 0.606531, 0.135335]
    """
    X, tau = as_matrix(X, "X"), bandwidth(tau)
    require_entries(column_labels(X), x)
    X, query = floats(X, weights_for(X, x, "x"))
    x = tuple(query)
    # eq: local-weights
    d = [math.dist(x_i, x) / tau for x_i in X.rows]
    d_min = min(d)
    w = [math.exp(-(d_i * d_i - d_min * d_min) / 2) for d_i in d]

    if d_min > FURTHEST:
        raise too_few_rows(query, tau)
    return Vector(w)


def reduced_problem(
    X: Matrix, y: Vector, w: Vector, x: Vector, tau: Number
) -> tuple[Matrix, Vector, Vector, Vector]:
    """Drop the rows of weight 0, and then any dependent columns.

    That leaves the prediction as it is, if x is a combination of near rows.
    """
    near = [x_i for x_i, w_i in zip(X.rows, w) if w_i > LIGHTEST]
    X = Matrix.trusted(tuple(compress(X.rows, w)))
    if (k := rank(near)) < len(x):
        beside_one_row = len(set(near)) == 1 and tuple(x) not in near
        if k == 0 or beside_one_row or rank([*near, x]) > k:
            raise too_few_rows(x, tau)
        kept = independent_columns(X)
        X, x = columns_of(X, kept), Vector(x[j] for j in kept)
    return X, Vector(compress(y, w)), Vector(compress(w, w)), x


def too_few_rows(x: Vector, tau: Number) -> SingularMatrixError:
    """Say that the prediction at x is not unique."""
    return SingularMatrixError(
        f"τ = {show(tau)} leaves too few distinct rows near x = {x} to fix "
        "the prediction; use a larger tau. If none helps, the columns of X "
        "are dependent and x does not follow them: drop one"
    )


def bandwidth(tau: Number) -> float:
    """Check τ, and return it as a float."""
    return positive(*floats(positive(tau, "tau")), "tau as a float")


@dataclass(frozen=True)
class LocalModel:
    """A training set and a bandwidth. All the work is left to `predict`.

    >>> model = LocalModel.fit([[1, 0], [1, 1], [1, 2]], [1, 3, 5], tau=0.5)
    >>> print(model.predict([[1, 0.5], [1, 3]]))
    [2, 7]
    """

    X: Matrix
    y: Vector
    tau: float
    labels: Labels = None  # of a data frame

    @classmethod
    def fit(cls, X: MatrixLike, y: VectorLike, tau: Number) -> LocalModel:
        """Check the data and keep them."""
        labels, (X, y) = column_labels(X), floats(*training_set(X, y))
        return cls(X, y, bandwidth(tau), labels)

    def predict(self, X: MatrixLike) -> Vector:
        """Return the local prediction at each design row of X."""
        X = new_rows(X, self.X.shape[1], self.labels)
        return Vector(locally_weighted(self.X, self.y, x, self.tau) for x in X)

    def __repr__(self) -> str:
        return f"LocalModel(tau={show(self.tau)}, {len(self.X)} rows)"
