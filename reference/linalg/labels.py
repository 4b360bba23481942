"""The labels of a data frame. We use rows and columns by their position, so
labels that say otherwise are refused.
"""

import reprlib
from collections import Counter
from collections.abc import Hashable
from typing import TypeVar

from reference.errors import ShapeError

T = TypeVar("T")
Labels = tuple[Hashable, ...] | None


def row_labels(data: object) -> Labels:
    """Return the index of a frame or series, or of a matrix made from one."""
    if hasattr(data, "iloc") and hasattr(data, "index"):
        return tuple(data.index)
    return getattr(data, "_row_labels", None)


def column_labels(data: object) -> Labels:
    """Return the column names of a frame, or of a matrix made from one."""
    if hasattr(data, "to_numpy") and hasattr(data, "columns"):
        return tuple(data.columns)
    return getattr(data, "_column_labels", None)


def keep_labels(made: T, source: object) -> T:
    """Give a matrix the labels of the table that it was made from."""
    vars(made)["_row_labels"] = row_labels(source)
    vars(made)["_column_labels"] = column_labels(source)
    return made


def require_same_rows(X: object, y: object) -> None:
    """Refuse targets whose index is that of X in another order."""
    rows, targets = row_labels(X), row_labels(y)
    if rows != targets and Counter(rows) == Counter(targets):
        raise ShapeError(
            "the index of the targets is in another order than that of the "
            "rows; align them with y.loc[X.index], or pass y.to_numpy()"
        )


def require_columns(X: object, found: int, n: int, fitted: Labels) -> None:
    """Refuse a table whose columns are not the n that a model was fit to."""
    if found != n:
        raise ShapeError(
            f"X has {found} columns, but the fitted data had {n}; give the "
            "same ones, with the 1 of an intercept only if they had it"
        )
    if fitted and (given := column_labels(X)) and given != fitted:
        raise ShapeError(
            f"the model was fitted to the columns {reprlib.repr(fitted)}, but "
            f"these are {reprlib.repr(given)}; select them in that order"
        )


def require_entries(fitted: Labels, x: object) -> None:
    """Refuse one row that has the labels of the columns in another order."""
    given = row_labels(x)
    if given != fitted and Counter(given) == Counter(fitted):
        raise ShapeError(
            f"the model was fitted to the columns {reprlib.repr(fitted)}, but "
            f"this row has {reprlib.repr(given)}; select them in that order"
        )
