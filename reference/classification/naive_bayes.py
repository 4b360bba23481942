"""Naive Bayes: Bayes' rule, with one factor for each column of a row."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain
from operator import sub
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
    Number,
    Vector,
    floats,
    non_negative,
    promote,
    whole_number,
)
from reference.linalg.labels import column_labels, require_columns
from reference.numerics import ln
from reference.probability import Normal
from reference.regression.descent.feature_scaling import mean_and_sd
from reference.regression.flexible.categorical import (
    Table,
    categorical_columns,
    columns_in,
)

FAR = -1e4  # a log joint below this has lost digits to its size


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
        y: Iterable[Any],
        categorical: Iterable[int] = (),
        alpha: Number | Fraction = 1,
        prior_alpha: Number | Fraction = 0,
        ddof: int = 0,
    ) -> NaiveBayes:
        """Fit raw rows, with no intercept. None is a missing value.

        Columns of words or of True and False are counted, as are those listed
        in `categorical`. The others are Gaussian. `alpha` is added to each
        count of a value and `prior_alpha` to that of each class.
        """
        table, d = columns_in(X), whole_number(ddof, "ddof")
        classes, y = numbered(y, X, len(table[0]))
        alpha = non_negative(alpha, "alpha")
        alpha, beta = promote(alpha, non_negative(prior_alpha, "prior_alpha"))
        counted = categorical_columns(table, categorical)
        columns = tuple(
            CategoricalColumn.fit(by_class(categories(x, j), y), alpha)
            if j in counted
            else GaussianColumn.fit(by_class(measurements(x, j), y), d)
            for j, x in enumerate(table)
        )
        prior = class_prior(y, beta)
        return cls(classes, prior, columns, features=column_labels(X))

    def predict(self, X: Table) -> list[Any]:
        """Return, for each row, the class of greatest posterior."""
        log_joints = map(self._log_joint, self._rows(X))
        # eq: map-decision
        return [self.classes[argmax(L)] for L in log_joints]

    def _log_joint(self, x: Row) -> list[float]:
        logs = [column.logs(x_j) for column, x_j in zip(self.columns, x)]
        terms = list(zip(self._log_prior, *filter(None, logs)))  # by class
        # eq: log-joint
        L = [log_P_k + math.fsum(log_p_k) for log_P_k, *log_p_k in terms]

        if max(L) < FAR:  # let huge terms that classes share cancel first
            best = terms[argmax(possible(L))]
            return [math.fsum(map(sub, terms_k, best)) for terms_k in terms]
        return L

    def _factors(self, x: Row) -> list[Factors]:
        return [column.factors(x_j) for column, x_j in zip(self.columns, x)]

    def _rows(self, X: Table) -> Iterable[Row]:
        table = columns_in(X)
        require_columns(X, len(table), len(self.columns), self.features)
        checked = (
            categories(x, j, like=column.chances)
            if isinstance(column, CategoricalColumn)
            else measurements(x, j)
            for j, (x, column) in enumerate(zip(table, self.columns))
        )
        return zip(*checked)


@dataclass(frozen=True)
class CategoricalColumn:
    """For each value that training saw, its chance within each class."""

    chances: dict[Any, tuple[Number, ...]]

    @classmethod
    def fit(cls, groups: list[list[Any]], alpha: Number) -> CategoricalColumn:
        """Count each class's values. One with none has equal chances."""
        values = list(dict.fromkeys(chain(*groups)))
        K, P = len(values), []
        for group in groups:
            N_k = Counter(group or values)
            m_k = N_k.total()
            # eq: category-chance
            P.append([(N_k[v] + alpha) / (m_k + K * alpha) for v in values])
        return cls(dict(zip(values, zip(*P))))

    def factors(self, x: Any) -> Factors:
        """Return P(x | k) for each class, or None if x was never seen."""
        return self.chances.get(x)

    def logs(self, x: Any) -> Factors:
        """Return the logarithms of the factors."""
        return self._logs.get(x)

    @cached_property
    def _logs(self) -> dict[Any, list[float]]:
        return {v: list(map(ln, P)) for v, P in self.chances.items()}


@dataclass(frozen=True)
class GaussianColumn:
    """A normal distribution for each class, or none if nothing varies."""

    normals: tuple[Normal, ...]

    @classmethod
    def fit(cls, groups: list[list[float]], d: int) -> GaussianColumn:
        """Measure each class's values. One with none takes the column's."""
        column, normals = list(chain(*groups)), []
        if not column or not (s := mean_and_sd(column)[1]):
            return cls(())
        # eq: variance-floor
        sigma_min = math.sqrt(1e-9) * s

        for x in (group or column for group in groups):
            N, (mu, s_k) = len(x), mean_and_sd(x)
            # eq: class-normal
            sigma = s_k * math.sqrt(N / (N - d)) if d < N else 0

            normals.append(Normal(mean=mu, sd=sigma or sigma_min))
        return cls(tuple(normals))

    def factors(self, x: float | None) -> Factors:
        """Return p(x | k) for each class, or None if there is none."""
        logs = self.logs(x)
        return tuple(map(math.exp, logs)) if logs else None

    def logs(self, x: float | None) -> Factors:
        """Return the logarithms of the factors."""
        return None if x is None else [p.log_pdf(x) for p in self.normals]


def categories(column: Row, j: int, like: Collection[Any] = ()) -> Row:
    """Check that column j holds categories, text only if those `like` do."""
    try:
        new = set(column).difference(like, [None])
        countable = all(v == v for v in new)
    except TypeError:  # from a list, or from the NA of pandas
        countable = False
    if not countable:
        raise DomainError(
            f"column {j} of X holds NaN, or a list where one value belongs; "
            "write None for a missing value"
        )
    for v in new if like else ():
        if all(isinstance(v, str) != isinstance(u, str) for u in like):
            raise DomainError(
                f"column {j} of X holds {v!r}, but was fitted to values like "
                f"{next(iter(like))!r}; give both as text, or neither"
            )
    return column


def measurements(column: Row, j: int) -> Row:
    """Return column j as floats, keeping each None."""
    try:
        filled = [0 if v is None else v for v in column]
        (x,) = floats(Vector(filled, f"column {j} of X"))
    except DomainError as error:
        raise DomainError(
            f"{error}. Write None for a missing value, or fit with column {j} "
            "listed in categorical"
        ) from None
    return [None if v is None else x_i for v, x_i in zip(column, x)]
