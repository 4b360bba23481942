"""What every classifier shares: its classes, and one rule for ties."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeAlias

from reference.errors import DomainError, ShapeError
from reference.linalg import Number, as_items
from reference.linalg.labels import require_same_rows

# A label is any value that can be hashed and sorted: 0, False, "setosa".
Labels: TypeAlias = tuple[Any, ...]

TIE = 1e-10  # scores of size 1 that differ by no more than this are equal


@dataclass(frozen=True)
class Classifier:
    """The sorted `classes`, and a data frame's names for its `features`."""

    classes: Labels
    features: Labels | None = field(default=None, repr=False, kw_only=True)


def argmax(scores: Sequence[Number], tie: float = TIE) -> int:
    """Return the place of the highest score, or of the first that ties it.

    >>> argmax([0.3, 0.1 + 0.2])
    0
    """
    top = max(scores)
    return [top - g <= tie for g in scores].index(True)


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
        classes = tuple(sorted(set(y)))
        # None and NaN are in no order, even with themselves.
        if all(a <= b for a, b in pairwise(classes + classes[-1:])):
            return classes
    distinct = list(dict.fromkeys(map(repr, y)))
    raise DomainError(
        f"labels such as {', '.join(distinct[:8])} cannot be sorted into "
        "classes. Give one value for each row, all numbers or all text, and "
        "drop the rows whose label is None or NaN"
    )
