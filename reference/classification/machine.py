"""The linear machine: a score for each class, and the highest wins."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from operator import ne

from reference.classification.box import Box
from reference.classification.correction import (
    DRAW,
    PASSES,
    Corrections,
    error_correction,
)
from reference.classification.labels import (
    Label,
    Labels,
    first_best,
    labelled_set,
)
from reference.errors import ConvergenceError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    is_exact,
    promote,
)


@dataclass(frozen=True, repr=False)
class LinearMachine:
    """Weights for each class, corrected until every sample is right.

    `theta` has a row for each class. It and `history` are in the units of
    `box`; `weights` is the same machine in the units of X.

    >>> X = [[1, 0], [1, 5], [1, 10]]
    >>> LinearMachine.fit(X, ["a", "b", "c"]).predict(X)
    ['a', 'b', 'c']
    """

    classes: Labels
    theta: Matrix
    box: Box
    history: Corrections

    @classmethod
    def fit(
        cls, X: MatrixLike, y: Iterable[Label], *, passes: int = PASSES
    ) -> LinearMachine:
        """Fit a design matrix, whatever the units of its columns.

        At the limit on passes it raises a `ConvergenceError`, whose `.run`
        is the machine that had the fewest errors at the end of a pass.
        """
        X, classes, y = labelled_set(X, y)
        box = Box.around(X)
        U, n = box.transform(X), X.shape[1]
        try:
            run = error_correction(U, y, passes=passes)
        except ConvergenceError as limit:
            theta, errors = _pocket(U, y, limit.run)
            raise ConvergenceError(
                f"{limit}, the best machine so far, which gets {errors} of "
                f"the {len(y)} samples wrong",
                cls(classes, theta, box, limit.run),
            ) from None
        return cls(classes, _unstack(run.theta, n), box, run)

    @property
    def weights(self) -> Matrix:
        """The weights in the units of X, a row for each class."""
        return Matrix(map(self.box.unscale, self.theta))

    def scores(self, X: MatrixLike) -> Matrix:
        """Return gₖ(x), with a row for each x and a column for each class."""
        U, theta = promote(self.box.transform(X), self.theta)
        return U @ theta.T

    def predict(self, X: MatrixLike) -> list[Label]:
        """Return, for each row, the class with the highest score."""
        U, theta = promote(self.box.transform(X), self.theta)
        return [self.classes[k] for k in _winners(U, theta, _slacks(U))]

    def __repr__(self) -> str:
        mistakes = self.history.mistakes
        return (
            f"LinearMachine(classes={self.classes}, "
            f"passes={len(mistakes)}, mistakes={sum(mistakes)})"
        )


def _winners(U: Matrix, theta: Matrix, slacks: list[Number]) -> list[int]:
    # eq: linear-machine
    scores = U @ theta.T
    return [first_best(g, [s] * len(g)) for g, s in zip(scores.rows, slacks)]


def _slacks(U: Matrix) -> list[Number]:
    """Return the scores that count as zero, as they did in training."""
    if is_exact(U):
        return [0] * len(U)
    return [DRAW * sum(map(abs, u)) for u in U.rows]


def _pocket(U: Matrix, y: list[int], run: Corrections) -> tuple[Matrix, int]:
    """Return the earliest weights with the fewest errors, and that number."""
    slacks = _slacks(U)
    path = [_unstack(a, U.shape[1]) for a in dict.fromkeys(run.path)]
    # eq: pocket
    errors = [sum(map(ne, _winners(U, theta, slacks), y)) for theta in path]
    return path[errors.index(min(errors))], min(errors)


def _unstack(a: Vector, n: int) -> Matrix:
    return Matrix(a[start : start + n] for start in range(0, len(a), n))
