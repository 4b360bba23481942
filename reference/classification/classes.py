"""What every classifier shares: its classes, and one rule for ties."""

import reprlib
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeAlias

from reference.errors import DomainError, ShapeError
from reference.linalg import Number, as_items
from reference.linalg.labels import require_columns, require_same_rows
from reference.linalg.scalars import epsilon_of

# A label is any value that can be hashed and sorted: 0, False, "setosa".
Labels: TypeAlias = tuple[Any, ...]

TIE = 1e-10  # scores of size 1 that differ by no more than this are equal


def argmax(scores: Sequence[Number], tie: float = TIE) -> int:
    """Return the place of the highest score, or of the first that ties it.

    >>> argmax([0.3, 0.1 + 0.2])
    0
    """
    gap = tolerance(top := max(scores), tie)
    return [top - g <= gap for g in scores].index(True)


def tolerance(score: Number, tie: float = TIE) -> Number:
    """Return the gap at which such scores tie. Fractions need none."""
    return tie if epsilon_of(score) else 0


@dataclass(frozen=True)
class Classifier:
    """The sorted `classes`, and a data frame's names for its `features`."""

    classes: Labels
    features: Labels | None = field(default=None, repr=False, kw_only=True)

    def _require_columns(self, X: object, found: int, n: int) -> None:
        """Refuse rows whose columns are not the n of the training data."""
        require_columns(X, found, n, self.features)


def numbered(y: Iterable[Any], X: object, m: int) -> tuple[Labels, list[int]]:
    """Return the classes, and the class number of each of the m rows of X."""
    require_same_rows(X, y)
    if len(y := as_items(y, "y")) != m:
        raise ShapeError(f"X has {m} rows, but y has {len(y)} labels")
    classes = sorted_classes(y)
    return classes, [bisect_left(classes, label) for label in y]


def sorted_classes(y: Labels) -> Labels:
    """Return the distinct labels in order. Equal labels are one class."""
    with suppress(TypeError):
        if missing := list(filter(is_missing, set(y))):
            raise DomainError(
                f"a label is {missing[0]}, which names no class; "
                "drop the rows that have no label"
            )
        classes = tuple(sorted(set(y)))
        if all(a < b for a, b in pairwise(classes)):
            return classes
    raise DomainError(
        f"the labels {reprlib.repr(y)} cannot be sorted into classes; "
        "give one value for each row, all numbers or all text"
    )


def is_missing(label: Any) -> bool:
    """Say whether this is None, or a NaN, which does not equal itself."""
    try:
        return label is None or bool(label != label)
    except TypeError:  # the NA of pandas is neither equal nor unequal
        return True
