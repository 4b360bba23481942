"""Naive Bayes for rows of counts, such as the words of a document."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import compress
from typing import Any

from reference.classification.bayes_rule import (
    BayesClassifier,
    Factors,
    Row,
    by_class,
    class_prior,
    possible,
)
from reference.classification.classes import argmax, numbered
from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    Number,
    Vector,
    as_matrix,
    floats,
    non_negative,
    promote,
)
from reference.linalg.kernels import stable_dot
from reference.linalg.labels import column_labels
from reference.numerics import ln
from reference.regression.flexible.categorical import Table
from reference.regression.model import new_rows

MOST_WORDS = 10**9  # in a row; beyond this, rounding spoils the posterior
MOST_EXACT_WORDS = 10**4  # a longer row is answered in floats


@dataclass(frozen=True)
class MultinomialNaiveBayes(BayesClassifier):
    """Each class draws words independently. `theta[k][j]` is P(word j | k).

    >>> model = MultinomialNaiveBayes.fit([[1, 0], [0, 1]], ["a", "b"])
    >>> print(model.predict_proba([[801, 800]]))
    [0.666667  0.333333]
    """

    theta: Matrix

    @classmethod
    def fit(
        cls,
        X: Table,
        y: Iterable[Any],
        alpha: Number | Fraction = 1,
        *,
        prior_alpha: Number | Fraction = 0,
    ) -> MultinomialNaiveBayes:
        """Fit counts: a row for each document, and a column for each word.

        `alpha` is added to each word's total in each class, and
        `prior_alpha` to the number of documents in each class.
        """
        rows = as_counts(X).rows
        classes, y = numbered(y, X, len(rows))
        N = Matrix.computed(map(sum, zip(*X_k)) for X_k in by_class(rows, y))
        beta = non_negative(prior_alpha, "prior_alpha")
        N, alpha, beta = promote(N, non_negative(alpha, "alpha"), beta)
        theta = Matrix(word_chances(N_k, alpha) for N_k in N.rows)
        prior = class_prior(y, beta)
        return cls(classes, prior, theta, features=column_labels(X))

    def predict(self, X: Table) -> list[Any]:
        """Return, for each row, the class of greatest posterior."""
        log_joints = map(self._log_joint, self._rows(X))
        return [self.classes[argmax(L)] for L in log_joints]

    def _log_joint(self, x: Row) -> list[float]:
        logs = zip(self._log_prior, self._log_theta)
        # eq: multinomial-score
        L = [log_P_k + dot(x, log_theta_k) for log_P_k, log_theta_k in logs]

        return possible(L)

    def _factors(self, x: Row) -> list[Factors]:
        if sum(x) > MOST_EXACT_WORDS:
            x = list(map(float, x))
        # eq: multinomial-likelihood
        return [
            tuple(theta_kj**x_j for theta_kj in theta_j)
            for theta_j, x_j in zip(self.theta.columns, x)
        ]

    def _rows(self, X: Table) -> Iterable[Row]:
        counts = as_counts(new_rows(X, self.theta.shape[1], self.features))
        if max(Vector.computed(map(sum, counts.rows))) > MOST_WORDS:
            raise DomainError(
                f"a row of X counts more than {MOST_WORDS:,} words, and "
                "rounding would spoil its posterior; split the document"
            )
        return counts.rows

    @cached_property
    def _log_theta(self) -> list[list[float]]:
        return [list(map(ln, theta_k)) for theta_k in self.theta.rows]


def word_chances(N_k: Row, alpha: Number) -> list[Number]:
    """Return θₖ, from a class's totals. With no words, all chances are 1/n."""
    N_k = N_k if any(N_k) else [1] * len(N_k)
    n, T_k = len(N_k), Vector(N_k).norm_1()
    # eq: word-chance
    return [(N_kj + alpha) / (T_k + n * alpha) for N_kj in N_k]


def dot(x: Row, logs: Row) -> float:
    """Return Σ xⱼ logsⱼ over the words that occur, so that 0 log 0 is 0."""
    return stable_dot(compress(x, x), compress(logs, x))


def as_counts(X: Table) -> Matrix:
    """Check a table of counts. Whole ones stay ints, which take no room."""
    X = as_matrix(X, "X")
    for i, x in enumerate(X.rows):
        if min(x) < 0:
            raise DomainError(
                f"X[{i}] holds {min(x)}, but a count is never negative; "
                "use NaiveBayes for measurements"
            )
    return floats(X)[0] if Decimal in set(map(type, X.entries())) else X
