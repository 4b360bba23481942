"""Bayes' rule over the classes, which both kinds of naive Bayes share."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from reference.classification.classes import Classifier, Labels
from reference.errors import DomainError, ShapeError
from reference.linalg import Matrix, Number, Vector, as_items, is_exact, show
from reference.linalg.labels import require_entries
from reference.numerics import ln
from reference.regression.flexible.categorical import Table
from reference.text import grid

Row: TypeAlias = Sequence[Any]

# A number for each class, or None for a column that is skipped.
Factors: TypeAlias = Sequence[Number] | None

IMPOSSIBLE = -1e24  # a log joint below this has lost nearly all its digits


@dataclass(frozen=True)
class BayesClassifier(Classifier, ABC):
    """A prior over the classes, and a factor for each column of a row."""

    prior: Vector

    def predict_proba(self, X: Table) -> Matrix:
        """Return P(k | x): a row for each x, and a column for each class.

        If `alpha` was a `Fraction` and no density takes part, it is exact.
        """
        return Matrix.computed(map(self._posterior, self._rows(X)))

    def explain(
        self, x: Iterable[Any], *, names: Iterable[str] | None = None
    ) -> Explanation:
        """Lay out the factors for one row, with names for its columns."""
        require_entries(self.features, x)
        (x,) = self._rows([x])
        if names is None:
            names = self.features or [f"column {j}" for j in range(len(x))]
        if len(names := as_items(names, "names")) != len(x):
            raise ShapeError(f"{len(x)} columns, but {len(names)} names")
        lines = [f"{name} = {x_j}" for name, x_j in zip(names, x)]
        factors = tuple(zip(lines, self._factors(x)))
        p, posterior = self._joint(x), Vector(self._posterior(x))
        return Explanation(self.classes, self.prior, factors, p, posterior)

    def _joint(self, x: Row) -> tuple[Number, ...]:
        P, p = self.prior, list(filter(None, self._factors(x)))
        c = len(P)
        # eq: naive-product
        # eq: multinomial-likelihood
        return tuple(P[k] * math.prod(p_j[k] for p_j in p) for k in range(c))

    def _posterior(self, x: Row) -> list[Number]:
        L = self._log_joint(x)
        # eq: log-shift
        M = max(L)
        p = [math.exp(L_k - M) for L_k in L]

        if is_exact(self.prior) and is_exact(sum(joint := self._joint(x))):
            p = list(joint)  # fractions cannot underflow, and logarithms round
        # eq: class-posterior
        p_x = sum(p)
        return [p_k / p_x for p_k in p]

    @cached_property
    def _log_prior(self) -> list[float]:
        return list(map(ln, self.prior))

    @abstractmethod
    def _rows(self, X: Table) -> Iterable[Row]:
        """Check the rows."""

    @abstractmethod
    def _factors(self, x: Row) -> list[Factors]:
        """Return the factors of each column."""

    @abstractmethod
    def _log_joint(self, x: Row) -> list[float]:
        """Return each log p(k, x), up to a term that all classes share."""


def class_prior(y: list[int], beta: Number) -> Vector:
    """Return P(k), for classes that are numbered from 0."""
    m, c = len(y), max(y) + 1
    sizes = map(y.count, range(c))
    # eq: class-prior
    return Vector.computed((m_k + beta) / (m + c * beta) for m_k in sizes)


def by_class(column: Row, y: list[int]) -> list[list[Any]]:
    """Sort a column's values into their classes, leaving out each None."""
    groups: list[list[Any]] = [[] for _ in set(y)]
    for x, k in zip(column, y):
        if x is not None:
            groups[k].append(x)
    return groups


def possible(L: list[float]) -> list[float]:
    """Return a row's log joints, unless they rule out every class."""
    if max(L) < IMPOSSIBLE:
        raise DomainError(
            "every class gives a row the probability zero. If each has never "
            "shown one of its values, smooth the counts with alpha > 0. If a "
            "measurement is 1e12 standard deviations out, write None for it"
        )
    return L


@dataclass(frozen=True, repr=False)
class Explanation:
    """The factors behind one decision. Print it to see them as a table.

    A column has a factor for each class, or None if it is skipped. In floats,
    `products` may leave their range; `posterior` does not use them.
    """

    classes: Labels
    prior: Vector
    factors: tuple[tuple[str, Sequence[Number] | None], ...]
    products: tuple[Number, ...]
    posterior: Vector

    def rows(self) -> list[list[str]]:
        """Return the lines of the table, each a name and a cell a class."""
        lines = [("prior", self.prior), *self.factors]
        lines += [("product", self.products), ("posterior", self.posterior)]
        skipped = ["skipped"] * len(self.classes)
        return [[name, *(map(show, f) if f else skipped)] for name, f in lines]

    def __repr__(self) -> str:
        return grid([["", *self.classes], *self.rows()])
