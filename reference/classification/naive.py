"""Naive Bayes, for rows that mix categories and measurements."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from reference.classification.conditionals import (
    CategoricalColumn,
    GaussianColumn,
    class_prior,
    pseudo_counts,
)
from reference.classification.decision import (
    BayesClassifier,
    Factors,
    Logs,
    Row,
    Table,
    logs_of,
)
from reference.classification.labels import Label, numbered, require_width
from reference.classification.records import (
    categorical_columns,
    categories,
    measurements,
    raw_columns,
)
from reference.linalg import Number, is_exact, promote, whole_number
from reference.probability import Normal

FAR = 10**6  # below −FAR, rounding reaches the tenth decimal of a logarithm


@dataclass(frozen=True)
class NaiveBayes(BayesClassifier):
    """Each column is modelled alone, within each class.

    >>> X = [["red", 7.0], ["red", 8.0], ["green", 4.0], ["red", 5.0]]
    >>> model = NaiveBayes.fit(X, ["ripe", "ripe", "hard", "hard"])
    >>> model.predict([["green", 7.5], [None, 4.5]])
    ['ripe', 'hard']
    >>> print(model.predict_proba([["red", None]]))
    [0.4  0.6]
    """

    columns: tuple[CategoricalColumn | GaussianColumn, ...]

    @classmethod
    def fit(
        cls,
        X: Table,
        y: Iterable[Label],
        categorical: Iterable[int] = (),
        alpha: Number | Fraction = 1,
        prior_alpha: Number | Fraction = 0,
        ddof: int = 0,
    ) -> NaiveBayes:
        """Fit raw rows, with no intercept. None is a missing value.

        Columns of text or of True and False are counted, as are those listed
        in `categorical`. The others are Gaussian. `alpha` is added to each
        count of a value and `prior_alpha` to that of each class; give a
        `Fraction` to keep them exact. A variance divides by the number of
        values less `ddof`.
        """
        raw = raw_columns(X)
        classes, y = numbered(y, len(raw[0]))
        counted, c = categorical_columns(raw, categorical), len(classes)
        alpha, prior_alpha = promote(*pseudo_counts(alpha, prior_alpha))
        ddof = whole_number(ddof, "ddof")
        columns = tuple(
            CategoricalColumn.fit(_by_class(categories(x, j), y, c), alpha)
            if j in counted
            else GaussianColumn.fit(_by_class(measurements(x, j), y, c), ddof)
            for j, x in enumerate(raw)
        )
        return cls(classes, class_prior(y, c, prior_alpha), columns)

    def _queries(self, X: Table) -> Sequence[Row]:
        raw = raw_columns(X)
        require_width(len(raw), len(self.columns))
        checks = [
            measurements if type(column) is GaussianColumn else categories
            for column in self.columns
        ]
        return list(zip(*(checks[j](x, j) for j, x in enumerate(raw))))

    def _is_exact(self, x: Row) -> bool:
        return is_exact(self.prior) and not self._measured(x)

    def _factors(self, x: Row) -> list[Factors]:
        return [column.factors(x_j) for column, x_j in zip(self.columns, x)]

    def _logs(self, x: Row) -> Logs:
        L = self._sum_of_logs(x)
        if max(L.values) < -FAR and self._measured(x):
            return self._logs_far_away(x)
        return L

    def _sum_of_logs(self, x: Row) -> Logs:
        found = (column.logs(x_j) for column, x_j in zip(self.columns, x))
        terms, slacks = zip(self._log_prior, *filter(None, found))
        try:
            # eq: log-joint
            L = [math.fsum(terms_k) for terms_k in zip(*terms)]
        except OverflowError:  # so far away that only fractions will do
            L = [-math.inf] * len(self.classes)
        return Logs(L, [sum(slacks_k) for slacks_k in zip(*slacks)])

    def _logs_far_away(self, x: Row) -> Logs:
        """Compare huge squared distances exactly, before rounding them."""
        columns, classes = self._measured(x), range(len(self.classes))
        normals = [
            {j: g.normals[k] for j, g in columns.items()} for k in classes
        ]
        # At a class's own means every z is zero, and only C is left.
        at_means = [self._sum_of_logs(_centred(x, own)) for own in normals]
        C = [at_means[k].values[k] for k in classes]
        # eq: far-query
        Q = [
            sum(_z(x[j], N) ** 2 / 2 for j, N in own.items())
            for own in normals
        ]
        least = min((Q[k] for k in classes if C[k] > -math.inf), default=0)
        L = [C[k] - _clipped(Q[k] - least) for k in classes]

        return Logs(L, [at_means[k].slacks[k] for k in classes])

    def _measured(self, x: Row) -> dict[int, GaussianColumn]:
        """Return the Gaussian columns that have a say about this row."""
        return {
            j: column
            for j, column in enumerate(self.columns)
            if type(column) is GaussianColumn
            and column.normals
            and x[j] is not None
        }

    @cached_property
    def _log_prior(self) -> Logs:
        return logs_of(self.prior)


def _z(x: float, normal: Normal) -> Fraction:
    return (Fraction(x) - Fraction(normal.mean)) / Fraction(normal.sd)


def _centred(x: Row, normals: dict[int, Normal]) -> Row:
    return [normals[j].mean if j in normals else v for j, v in enumerate(x)]


def _clipped(excess: Fraction | int) -> float:
    """Round to a float. Past 1e300 in size, the digits no longer matter."""
    return float(max(-(10**300), min(excess, 10**300)))


def _by_class(column: Row, y: list[int], c: int) -> list[list[Any]]:
    """Sort a column's values into their classes, leaving out each None."""
    groups: list[list[Any]] = [[] for _ in range(c)]
    for x, k in zip(column, y):
        if x is not None:
            groups[k].append(x)
    return groups
