"""Dummy variables: a column of categories, as columns of zeros and ones."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from reference.errors import DomainError, ShapeError
from reference.linalg import Matrix, Vector, as_items, as_vector
from reference.linalg.labels import Labels, column_labels, require_columns
from reference.regression.flexible.polynomial import (
    feature_names,
    from_columns,
    require_room,
)

Table = Iterable[Iterable[Any]]  # rows that may hold text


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
        labels, columns = column_labels(X), columns_in(X)
        n = len(columns)
        named = set(categorical) if isinstance(categorical, Iterable) else {-1}
        names = feature_names(labels if features is None else features, n)
        if not named <= set(range(n)):
            raise ShapeError(f"categorical must list columns, 0 to {n - 1}")
        levels = map(levels_of, columns, names, (j in named for j in range(n)))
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
        return from_columns(coded)

    def names(self) -> list[str]:
        """Name the columns that `transform` gives."""
        names = []
        for name, levels in zip(self.features, self.levels):
            names += [f"{name}[{c}]" for c in levels[1:]] if levels else [name]
        return names


def dummies(x: Sequence[Any], c: Sequence[Any], name: str) -> list[Vector]:
    """Return a column for each level in c but the first, the baseline."""
    known = set(c)
    for i, x_i in enumerate(x):
        if x_i not in known:
            raise DomainError(
                f"{name} is {reprlib.repr(x_i)} in row {i} (counting from 0), "
                f"but the training rows had only {reprlib.repr(list(c))}; "
                "mend its spelling, or merge rare levels and fit again"
            )
    # eq: dummy-coding
    return [Vector([1 if x_i == c_k else 0 for x_i in x]) for c_k in c[1:]]


def levels_of(
    x: Sequence[Any], name: str, categorical: bool
) -> tuple[Any, ...] | None:
    """Return the sorted levels of a column, if it is one of categories."""
    kinds = set(map(type, x))
    if not any(issubclass(kind, str) for kind in kinds):
        as_vector(x, name)
        return tuple(sorted(set(x))) if categorical or bool in kinds else None
    for i, x_i in enumerate(x):
        if not isinstance(x_i, str):
            text = next(v for v in x if isinstance(v, str))
            raise DomainError(
                f"{name} holds text, such as {reprlib.repr(text)}, but is "
                f"{reprlib.repr(x_i)} in row {i} (counting from 0); make it "
                "all text or all numbers, with no gaps"
            )
    numerals = sorted(filter(is_numeral, set(x)))
    if not categorical and 2 * len(numerals) > len(set(x)):  # gaps aside
        raise DomainError(
            f"{name} holds numbers as text, such as {numerals[0]!r}; convert "
            "them, or list the column in categorical"
        )
    return tuple(sorted(set(x)))


def is_numeral(text: str) -> bool:
    """Say whether some text spells a number."""
    try:
        float(text)
    except ValueError:
        return False
    return True


def columns_in(X: Table) -> list[tuple[Any, ...]]:
    """Check a table whose rows may hold text, and return its columns."""
    rows = [as_items(x, f"X[{i}]") for i, x in enumerate(as_items(X, "X"))]
    if len(set(map(len, rows))) > 1:
        raise ShapeError("X is ragged: its rows differ in length")
    return list(zip(*rows))
