"""One-vs-rest: a discriminant for each class, against all the others."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from reference.classification.classes import TIE, argmax
from reference.classification.linear.discriminant import (
    Learner,
    Reduction,
    labelled_set,
    learn,
    refuse_lost_features,
)
from reference.linalg import Matrix, MatrixLike, Vector, pinv, precise, promote
from reference.linalg.labels import column_labels


@dataclass(frozen=True)
class OneVsRest(Reduction):
    """Each class has a score, and the highest wins.

    >>> X = [[1, 0, 0], [1, 4, 0], [1, 0, 4]]
    >>> OneVsRest.fit(X, ["a", "b", "c"]).predict([[1, 1, 1], [1, 3, 1]])
    ['a', 'b']
    """

    @classmethod
    def fit(
        cls, X: MatrixLike, y: Iterable[Any], learner: Learner | None = None
    ) -> OneVsRest:
        """Fit a design matrix, by least squares unless given a learner.

        `learner(X, t)` gets targets of ±1. It returns θ, a record with
        `.theta`, or a function that scores one row.
        """
        features, tie = column_labels(X), 0 if learner else TIE
        X, classes, y = labelled_set(X, y)
        c, n = len(classes), X.shape[1]
        # eq: one-vs-rest
        t = [Vector([1 if y_i == k else -1 for y_i in y]) for k in range(c)]

        if learner:
            theta = [learn(learner, X, t_k) for t_k in t]
        else:
            refuse_lost_features(X)
            theta = least_squares_discriminants(X, *t)
        return cls(classes, tuple(theta), n, tie, features=features)

    def predict(self, X: MatrixLike) -> list[Any]:
        """Return, for each row, the class with the highest score."""
        g, tie = self._scores(X), self.tie
        # eq: one-vs-rest-decision
        y_hat = [argmax(g_x, tie) for g_x in g]

        return [self.classes[k] for k in y_hat]

    def scores(self, X: MatrixLike) -> Matrix:
        """Return gₖ(x), with a row for each x and a column for each class."""
        return Matrix(self._scores(X))

    def undisputed(self, X: MatrixLike) -> list[Any]:
        """Return the only class with a positive score, or else None."""
        claims = (
            [k for k, g_k in zip(self.classes, g) if g_k > self.tie]
            for g in self._scores(X)
        )
        return [ks[0] if len(ks) == 1 else None for ks in claims]


@precise
def least_squares_discriminants(X: Matrix, *targets: Vector) -> list[Any]:
    """Return the weights for each vector of targets, finding X⁺ only once."""
    X, *t = promote(X, *targets)
    # eq: least-squares-discriminant
    # eq: one-vs-rest
    X_plus = pinv(X)
    return [X_plus @ t_k for t_k in t]
