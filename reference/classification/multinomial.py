"""Naive Bayes for rows of counts, such as the words of a document."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress

from reference.classification.conditionals import (
    class_prior,
    pseudo_counts,
    smoothed,
)
from reference.classification.decision import (
    ROUNDING,
    BayesClassifier,
    Factors,
    Logs,
    Row,
    Table,
    logs_of,
    slack_of,
)
from reference.classification.labels import Label, numbered, require_width
from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    Number,
    Vector,
    as_matrix,
    is_exact,
    promote,
)
from reference.linalg.kernels import stable_dot

MOST_WORDS = 10**9  # in a query; beyond this, rounding spoils the posterior
MOST_EXACT_WORDS = 10**4  # a longer query is answered in floats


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
        y: Iterable[Label],
        alpha: Number | Fraction = 1,
        *,
        prior_alpha: Number | Fraction = 0,
    ) -> MultinomialNaiveBayes:
        """Fit counts: a row for each document, and a column for each word.

        `alpha` is added to each word's total in each class, and
        `prior_alpha` to the number of documents in each class.
        """
        X, alpha, prior_alpha = promote(
            _as_counts(X), *pseudo_counts(alpha, prior_alpha)
        )
        classes, y = numbered(y, len(X))
        theta = []
        for k in range(len(classes)):
            # eq: word-chance
            documents = [x for x, y_i in zip(X.rows, y) if y_i == k]
            N = Vector.computed(map(sum, zip(*documents)))
            theta.append(smoothed(N, alpha))
        prior = class_prior(y, len(classes), prior_alpha)
        return cls(classes, prior, Matrix(theta))

    def _queries(self, X: Table) -> Sequence[Row]:
        X = _as_counts(X)
        require_width(X.shape[1], self.theta.shape[1])
        if any(max(x) > MOST_WORDS or sum(x) > MOST_WORDS for x in X.rows):
            raise DomainError(
                f"a row of X counts more than {MOST_WORDS:,} words, and "
                "rounding would spoil its posterior; split the document"
            )
        return X.rows

    def _is_exact(self, x: Row) -> bool:
        return (
            is_exact(self.theta)
            and all(type(x_j) is not float and x_j % 1 == 0 for x_j in x)
            and sum(x) <= MOST_EXACT_WORDS
        )

    def _factors(self, x: Row) -> list[Factors]:
        powers = x if self._is_exact(x) else map(float, x)
        # eq: multinomial-likelihood
        return [
            tuple(theta_kj**x_j for theta_kj in theta_j)
            for theta_j, x_j in zip(self.theta.columns, powers)
        ]

    def _logs(self, x: Row) -> Logs:
        # eq: multinomial-score
        counts = [x_j for x_j in x if x_j > 0]
        L = [b + stable_dot(counts, compress(w, x)) for b, w in self._weights]

        # eq: multinomial-slack
        return Logs(L, [slack_of(L_k) + ROUNDING * sum(counts) for L_k in L])

    @cached_property
    def _weights(self) -> list[tuple[float, Sequence[float]]]:
        """For each class, log P(k), and log θ for each word."""
        w = [logs_of(theta_k).values for theta_k in self.theta.rows]
        return list(zip(logs_of(self.prior).values, w))


def _as_counts(X: Table) -> Matrix:
    X = as_matrix(X, "X")
    for i, x in enumerate(X.rows):
        if min(x) < 0:
            raise DomainError(
                f"X[{i}] holds {min(x)}, but a count is never negative; "
                "use NaiveBayes for measurements"
            )
    return X
