"""Dummy variables: a column of categories, as columns of zeros and ones."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from reference.errors import DomainError, ShapeError
from reference.linalg import Matrix, Vector, as_items
from reference.linalg.labels import Labels, column_labels, require_columns
from reference.regression.flexible.polynomial import (
    Column,
    feature_names,
    require_room,
)

Table = Iterable[Iterable[Any]]  # rows that may hold text

NUMERAL = re.compile(r"[\s$€£¥+−-]*\.?\d[\d.,\s]*([eE][+-]?\d+)?[\s%€]*")


@dataclass(frozen=True)
class DummyCoder:
    """The sorted levels of each column, or None for a column of numbers.

    >>> rows = [[5, "red"], [7, "blue"], [6, "green"]]
    >>> coder = DummyCoder.fit(rows, features=["size", "colour"])
    >>> coder.names()
    ['size', 'colour[green]', 'colour[red]']
    >>> print(coder.transform([[8, "red"], [9, "blue"]]))
    [8  0  1]
    [9  0  0]
    """

    levels: tuple[tuple[Any, ...] | None, ...]
    features: tuple[str, ...]
    labels: Labels = None  # of a data frame

    @classmethod
    def fit(
        cls,
        X: Table,
        *,
        categorical: Iterable[int] = (),
        features: Iterable[str] | None = None,
    ) -> DummyCoder:
        """Learn the levels of each column of text, or of True and False.

        `categorical` numbers further columns to code, counting from 0.
        `features` names the columns, as a data frame's labels do.
        """
        labels, x = column_labels(X), columns_in(X)
        n, coded = len(x), categorical_columns(x, categorical)
        names = feature_names(labels if features is None else features, n)
        levels = [levels_of(x[j], names[j], j in coded) for j in range(n)]
        return cls(tuple(levels), names, labels)

    def transform(self, X: Table) -> Matrix:
        """Code X, which may be new rows. No intercept is added."""
        columns = columns_in(X)
        require_columns(X, len(columns), len(self.levels), self.labels)
        require_room(len(columns[0]), len(self.names()), "merge some levels")
        coded = []
        for x, levels, name in zip(columns, self.levels, self.features):
            coded += dummies(x, levels, name) if levels else [Vector(x, name)]
        if not coded:
            raise ShapeError("each column has one level, so none is left")
        return Matrix.computed(coded).T

    def names(self) -> list[str]:
        """Name the columns that `transform` gives."""
        names = []
        for name, levels in zip(self.features, self.levels):
            names += [f"{name}[{c}]" for c in levels[1:]] if levels else [name]
        return names


def dummies(x: Column, c: Column, name: str) -> list[Vector]:
    """Return a column for each level in c but the first, the baseline."""
    for i, x_i in enumerate(x):
        if x_i not in c:
            raise DomainError(
                f"{name} is {reprlib.repr(x_i)} in row {i} (counting from 0), "
                f"but the training rows had only {reprlib.repr(list(c))}; "
                "mend its spelling, or merge rare levels and fit again"
            )
    # eq: dummy-coding
    return [Vector([1 if x_i == c_k else 0 for x_i in x]) for c_k in c[1:]]


def levels_of(x: Column, name: str, coded: bool) -> tuple[Any, ...] | None:
    """Check that a column is all text or all numbers, and sort any levels."""
    is_text = [isinstance(x_i, str) for x_i in x]
    if not any(is_text):
        Vector(x, name)
    elif not all(is_text):
        text, i = x[is_text.index(True)], is_text.index(False)
        raise DomainError(
            f"{name} holds text, such as {reprlib.repr(text)}, but is "
            f"{reprlib.repr(x[i])} in row {i} (counting from 0); make it "
            "all text or all numbers, with no gaps"
        )
    return tuple(sorted(set(x))) if coded else None


def categorical_columns(x: list[Column], listed: Iterable[int]) -> set[int]:
    """Return the columns that are listed, or hold only words or truths."""
    n, chosen = len(x), list(listed) if isinstance(listed, Iterable) else [-1]
    if any(is_word(j) or j not in range(n) for j in chosen):
        raise ShapeError(
            f"categorical must be a list of column numbers from 0 to {n - 1}, "
            f"not {listed!r}"
        )
    words = {j for j in range(n) if all(map(is_word, x[j]))}
    for j in words.difference(chosen):
        texts = [v for v in dict.fromkeys(x[j]) if isinstance(v, str)]
        numerals = list(filter(NUMERAL.fullmatch, texts))
        if 2 * len(numerals) > len(texts):  # the rest may mark gaps
            raise DomainError(
                f"column {j} of X holds numbers as text, such as "
                f"{numerals[0]!r}. Convert them with float, or if they are "
                f"codes, list the column: categorical=[{j}]"
            )
    return words.union(chosen)


def is_word(x: Any) -> bool:
    """Say whether x is text, a truth or a gap, of Python, NumPy or pandas."""
    other = type(x).__name__ in ("bool", "bool_", "NoneType", "NAType")
    return other or isinstance(x, str) or (isinstance(x, float) and x != x)


def columns_in(X: Table) -> list[Column]:
    """Check a table whose rows may hold text, and return its columns."""
    rows = [as_items(x, f"X[{i}]") for i, x in enumerate(as_items(X, "X"))]
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ShapeError(
                f"X is ragged: X[{i}] has {len(row)} values, but X[0] has "
                f"{len(rows[0])}"
            )
    return list(zip(*rows))
