"""One-vs-one: a discriminant for each pair of classes, and a vote."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, TypeAlias

from reference.classification.classes import TIE, argmax
from reference.classification.linear.discriminant import (
    Learner,
    Reduction,
    labelled_set,
    learn,
    refuse_lost_features,
)
from reference.linalg import Matrix, MatrixLike, Number, Vector
from reference.linalg.labels import column_labels
from reference.regression import minimum_norm

Totals: TypeAlias = list[Number]  # one for each class


@dataclass(frozen=True)
class OneVsOne(Reduction):
    """Each pair of classes holds a contest, and the most votes win.

    >>> X = [[1, 0], [1, 5], [1, 10]]
    >>> model = OneVsOne.fit(X, ["a", "b", "c"])
    >>> model.votes([[1, 4]]), model.predict([[1, 4]])
    (Matrix([[1, 2, 0]]), ['b'])
    """

    @classmethod
    def fit(
        cls, X: MatrixLike, y: Iterable[Any], learner: Learner | None = None
    ) -> OneVsOne:
        """Fit each pair to its own rows. `learner` is as for `OneVsRest`."""
        features, tie = column_labels(X), 0 if learner else TIE
        X, classes, y = labelled_set(X, y)
        theta = []
        for k, l in combinations(range(len(classes)), 2):
            rows = [i for i, y_i in enumerate(y) if y_i in (k, l)]
            X_kl = Matrix.computed(X.rows[i] for i in rows)
            t_kl = Vector([1 if y[i] == k else -1 for i in rows])
            if learner:
                theta_kl = learn(learner, X_kl, t_kl)
            else:
                refuse_lost_features(X_kl)
                # eq: one-vs-one
                theta_kl = minimum_norm(X_kl, t_kl)
            theta.append(theta_kl)
        return cls(classes, tuple(theta), X.shape[1], tie, features=features)

    def predict(self, X: MatrixLike) -> list[Any]:
        """Return, for each row, the class that wins the vote."""
        return [self._winner(v, S) for v, S in self._contests(X)]

    def _contests(self, X: MatrixLike) -> Iterator[tuple[Totals, Totals]]:
        """Yield, for each row, the votes and the summed scores."""
        c, tie = len(self.classes), self.tie
        for scores in self._scores(X):
            g: list[list[Number]] = [[0] * c for _ in range(c)]
            for (k, l), g_kl in zip(combinations(range(c), 2), scores):
                g[k][l], g[l][k] = g_kl, -g_kl
            # eq: votes
            v: Totals = [sum([g_kl > tie for g_kl in g_k]) for g_k in g]
            S = [sum(g_k) for g_k in g]

            yield v, S

    def _winner(self, v: Totals, S: Totals) -> Any:
        # eq: one-vs-one-decision
        leaders = [k for k, v_k in enumerate(v) if v_k == max(v)]
        k = leaders[argmax([S[k] for k in leaders], self.tie)]
        return self.classes[k]

    @property
    def pairs(self) -> list[tuple[Any, Any]]:
        """The two classes of each discriminant, the positive one first."""
        return list(combinations(self.classes, 2))

    def votes(self, X: MatrixLike) -> Matrix:
        """Return the number of contests that each class wins, row by row."""
        return Matrix(v for v, _ in self._contests(X))

    def margins(self, X: MatrixLike) -> Matrix:
        """Return each class's summed score, row by row."""
        return Matrix(S for _, S in self._contests(X))

    def undisputed(self, X: MatrixLike) -> list[Any]:
        """Return the class that beats every other, or else None."""
        rivals = len(self.classes) - 1
        return [
            self.classes[v.index(rivals)] if rivals in v else None
            for v, _ in self._contests(X)
        ]
