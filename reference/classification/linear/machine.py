"""The linear machine: a score for each class, and the highest wins."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import ne
from typing import Any

from reference.classification.classes import Classifier, argmax
from reference.classification.linear.discriminant import labelled_set
from reference.classification.linear.kesler import multiclass_passes
from reference.classification.linear.perceptron import (
    Corrections,
    until_no_mistake,
)
from reference.errors import ConvergenceError
from reference.linalg import Matrix, MatrixLike, Number, Vector, promote
from reference.linalg.labels import Labels, column_labels
from reference.regression.descent.feature_scaling import (
    mean_and_sd,
    unscale,
    z_scores,
)
from reference.regression.model import intercept_column, new_rows


@dataclass(frozen=True)
class LinearMachine(Classifier):
    """Weights for each class, corrected until every sample is right.

    `theta` has a row for each class. It and `history` are in the units of
    `box`; `weights` is the same machine in the units of X.

    >>> X = [[1, 0], [1, 5], [1, 10]]
    >>> LinearMachine.fit(X, ["a", "b", "c"]).predict(X)
    ['a', 'b', 'c']
    """

    theta: Matrix = field(repr=False)
    box: Box = field(repr=False)
    history: Corrections

    @classmethod
    def fit(
        cls, X: MatrixLike, y: Iterable[Any], *, passes: int | None = None
    ) -> LinearMachine:
        """Separate the classes, whatever the units of the design matrix.

        At the limits of `perceptron` it raises a `ConvergenceError`, whose
        `.run` is the machine that `pocket` returns.
        """
        machine = cls.pocket(X, y, passes=passes)
        if machine.history.updates[-1]:
            hint = ". X has no intercept: see add_intercept"
            raise ConvergenceError(
                f"pass {len(machine.history.path)} still made mistakes. The "
                "classes overlap, or their margin is too thin for so few "
                "passes. Raise passes to go on, or call LinearMachine.pocket "
                "for the best machine so far"
                + ("" if any(machine.box.e) else hint),
                machine,
            )
        return machine

    @classmethod
    def pocket(
        cls, X: MatrixLike, y: Iterable[Any], *, passes: int | None = None
    ) -> LinearMachine:
        """Return the best machine found, even if it gets samples wrong."""
        features = column_labels(X)
        X, classes, y = labelled_set(X, y)
        box = Box.around(X)
        U = box.transform(X)
        run = until_no_mistake(multiclass_passes(U, y, len(classes)), passes)
        a = fewest_errors(U, y, run.path) if run.updates[-1] else run.theta
        return cls(classes, unstack(a, U), box, run, features=features)

    def predict(self, X: MatrixLike) -> list[Any]:
        """Return, for each row, the class with the highest score."""
        U = self.box.transform(X, self.features)
        return [self.classes[k] for k in winners(U, self.theta)]

    def scores(self, X: MatrixLike) -> Matrix:
        """Return gₖ(x), with a row for each x and a column for each class."""
        return self.box.transform(X, self.features) @ self.theta.T

    @property
    def weights(self) -> Matrix:
        """The weights in the units of X, a row for each class."""
        return Matrix(map(self.box.unscale, self.theta))


def winners(X: Matrix, theta: Matrix) -> list[int]:
    """Return the number of the class that wins each row."""
    # eq: linear-machine
    return [argmax(theta @ x) for x in X]


def fewest_errors(X: Matrix, y: list[int], path: Sequence[Vector]) -> Vector:
    """Return the earliest weights on a path that get the fewest rows wrong."""
    E = [sum(map(ne, winners(X, unstack(a, X)), y)) for a in path]
    # eq: pocket
    p_best = min(range(len(E)), key=lambda p: E[p])

    return path[p_best]


def unstack(a: Vector, X: Matrix) -> Matrix:
    """Cut weights for X that lie end to end into a row for each class."""
    n = X.shape[1]
    return Matrix(a[start : start + n] for start in range(0, len(a), n))


@dataclass(frozen=True)
class Box:
    """The change of units that makes each feature span −1 to 1.

    The vector `e` is 1 at the column of ones. With no such column the origin
    must stay, so features are only scaled.
    """

    centres: Vector
    radii: Vector
    e: Vector

    @classmethod
    def around(cls, X: Matrix) -> Box:
        """Measure the columns of a promoted X."""
        ones = intercept_column(X)
        e = Vector(j == ones for j in range(X.shape[1]))
        spans = (span(x, any(e) and not e_j) for x, e_j in zip(X.columns, e))
        centres, radii = map(Vector.computed, zip(*spans))
        return cls(centres, radii, e)

    def transform(self, X: MatrixLike, labels: Labels = None) -> Matrix:
        """Return X in the new units. A column with no span becomes zeros."""
        X = new_rows(X, len(self.radii), labels)
        X, mu, r = promote(X, self.centres, self.radii)
        return Matrix.computed(map(z_scores, X.columns, mu, r)).T

    def unscale(self, theta: Vector) -> Vector:
        """Return the weights that give the same scores in the old units."""
        return unscale(theta, self.centres, self.radii, self.e)


def span(x: Sequence[Number], centred: bool) -> tuple[Number, Number]:
    """Return a column's μ and r. A constant one, once centred, has r = 0."""
    # eq: box-units
    mu = (max(x) + min(x)) / 2 if centred else 0
    r = max(abs(x_i - mu) for x_i in x)

    return mu, (0 if centred and not mean_and_sd(x)[1] else r)
