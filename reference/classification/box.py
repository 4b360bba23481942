"""The box around the samples, which gives each column a natural unit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from reference.classification.labels import require_width
from reference.linalg import (
    EPSILON,
    Matrix,
    MatrixLike,
    Number,
    Vector,
    as_matrix,
    is_exact,
    promote,
)
from reference.regression.model import has_intercept


@dataclass(frozen=True)
class Box:
    """The change of units that makes each column span −1 to 1.

    Without an intercept the origin must stay, so columns are only scaled.
    """

    centres: Vector
    radii: Vector

    @classmethod
    def around(cls, X: Matrix) -> Box:
        """Measure the columns of a promoted X."""
        centred = has_intercept(X)
        spans = [
            _span(column) if centred and j > 0 else (0, max(map(abs, column)))
            for j, column in enumerate(X.columns)
        ]
        return cls(*map(Vector, zip(*spans)))

    def transform(self, X: MatrixLike) -> Matrix:
        """Return X in the new units. A column with no span becomes zeros."""
        X = as_matrix(X, "X")
        require_width(X.shape[1], len(self.radii))
        X, centres, radii = promote(X, self.centres, self.radii)
        # eq: box-units
        return Matrix.computed(
            [(x - mu) / r if r else r for x in column]
            for column, mu, r in zip(X.columns, centres, radii)
        ).T

    def unscale(self, theta: Vector) -> Vector:
        """Return the weights that give the same scores in the old units."""
        # eq: box-units
        w = Vector.computed(
            t / r if r else r for t, r in zip(theta, self.radii)
        )
        return Vector.computed([w[0] - w @ self.centres, *w[1:]])


def _span(column: Sequence[Number]) -> tuple[Number, Number]:
    """Return the middle and half the range, which rounding alone is not."""
    low, high = min(column) / 2, max(column) / 2
    if not is_exact(high) and high - low <= 4 * EPSILON * abs(high):
        return column[0], 0.0
    # eq: box-units
    return high + low, high - low
