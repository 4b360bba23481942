"""Cross-validation: judge a way of fitting by rows that it has not seen."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, NamedTuple

from reference.errors import DomainError, ShapeError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_items,
    as_vector,
    positive,
    precise,
    promote,
    show,
    sqrt,
    whole_number,
)
from reference.linalg.labels import require_same_rows
from reference.numerics.splitmix import SplitMix64, as_generator
from reference.regression.flexible.pipeline import (
    Fit,
    predictions,
    require_function,
)
from reference.regression.model import intercept_column, training_set
from reference.regression.ols.least_squares import least_squares

Folds = tuple[tuple[int, ...], ...]
Seed = int | SplitMix64 | None


def cross_validate(
    X: MatrixLike,
    y: VectorLike,
    fit: Fit = least_squares,
    *,
    folds: int = 5,
    seed: Seed = 0,
) -> Validation:
    """Predict each fold from a fit to the others, and measure the errors.

    `fit(X, y)` returns θ, a record with `.theta`, or a model with `.predict`.
    It sees only the training rows, so any scaling belongs inside it.

    >>> X, y = [[1], [1], [1], [1]], [1, 3, 5, 7]
    >>> cross_validate(X, y, folds=2, seed=None).residuals
    Vector([-5.0, -3.0, 3.0, 5.0])
    """
    X, y = training_set(X, y)
    return validate(X, y, fit, k_folds(len(y), folds, seed))


def validate(X: Matrix, y: Vector, fit: Fit, folds: Folds) -> Validation:
    """Score a way of fitting by its residuals on these folds."""
    misses = []
    for y_j, h_j in held_out(X, y, fit, folds):
        y_j, h_j = promote(y_j, as_vector(h_j, "the predictions"))
        # eq: held-out-residual
        r_j = y_j - h_j

        misses.append(r_j)
    return Validation.of(folds, misses)


def held_out(X: Any, y: Any, fit: Fit, folds: Folds) -> Iterator[Any]:
    """Yield each fold's targets, and what a fit to the others predicts."""
    require_function(fit)
    for fold in folds:
        X_train, X_test, y_train, y_test = hold_out(X, y, fold)
        h = predictions(fit(X_train, y_train), X_test)
        if len(h := as_items(h, "the predictions")) != len(fold):
            raise ShapeError(f"{len(h)} predictions for {len(fold)} rows")
        yield y_test, h


@precise
def mean_loss(L: Vector, folds: Folds) -> tuple[Number, float]:
    """Return CV and its standard error, from each fold's total loss L."""
    (L,), sizes = promote(L), list(map(len, folds))
    m, k = sum(sizes), len(folds)
    # eq: cross-validation
    CV = sum(L) / m

    # eq: cross-validation-error
    V = sum(m_j * (L_j / m_j - CV) ** 2 for L_j, m_j in zip(L, sizes)) / m
    SE = sqrt(V / (k - 1))

    return CV, SE


@dataclass(frozen=True)
class Validation:
    """How far each prediction fell short, when its row was held out."""

    residuals: Vector
    folds: Folds
    mean_squared_error: Number
    standard_error: float

    @classmethod
    def of(cls, folds: Folds, misses: Sequence[Vector]) -> Validation:
        """Summarise the held-out residuals, given fold by fold."""
        CV, SE = mean_loss(Vector([r @ r for r in misses]), folds)
        residuals = Vector.trusted(in_row_order(misses, folds))
        if CV == 0 and any(residuals):
            raise DomainError(
                "the squared errors are below the smallest float; measure y "
                "in smaller units"
            )
        return cls(residuals, folds, CV, SE)

    def __repr__(self) -> str:
        return (
            f"Validation(mean_squared_error={show(self.mean_squared_error)}, "
            f"standard_error={show(self.standard_error)}, "
            f"{len(self.folds)} folds of {len(self.residuals)} rows)"
        )


def cross_validate_classifier(
    X: Iterable[Any],
    y: Iterable[Any],
    fit: Fit,
    *,
    folds: int = 5,
    seed: Seed = 0,
) -> ErrorRate:
    """Label each fold by a fit to the others, and count the mistakes.

    `fit(X, y)` returns a model with `.predict`. Rows and labels may be text.
    """
    X, labels = paired(X, y)
    y, held = as_items(labels, "y"), k_folds(len(labels), folds, seed)
    L, given = [], []
    for y_j, h_j in held_out(X, y, fit, held):
        # eq: error-rate
        L_j = sum(h_i != y_i for h_i, y_i in zip(h_j, y_j))

        L.append(L_j)
        given.append(h_j)
    CV, SE = mean_loss(Vector(L), held)
    return ErrorRate(in_row_order(given, held), held, CV, SE)


@dataclass(frozen=True)
class ErrorRate:
    """The label that each row was given when held out, and the share wrong."""

    predictions: tuple[Any, ...]
    folds: Folds
    error_rate: float
    standard_error: float

    def __repr__(self) -> str:
        return (
            f"ErrorRate(error_rate={show(self.error_rate)}, "
            f"standard_error={show(self.standard_error)}, "
            f"{len(self.folds)} folds of {len(self.predictions)} rows)"
        )


def in_row_order(parts: Iterable[Any], folds: Folds) -> tuple[Any, ...]:
    """Put results that come fold by fold back in the order of the rows."""
    results = dict(zip(chain(*folds), chain(*parts)))
    return tuple(results[i] for i in range(len(results)))


class Split(NamedTuple):
    """The rows to fit to, and the rows that are held out."""

    X_train: Any
    X_test: Any
    y_train: Any
    y_test: Any


def train_test_split(
    X: Any, y: Any, *, test_share: Number = 0.25, seed: Seed = 0
) -> Split:
    """Shuffle the rows, and hold out the last of them as a test set.

    Its size is rounded to the nearest row, and a half goes up. Rows and
    targets may hold text. With `seed=None` there is no shuffle.

    >>> train_test_split([[1], [2], [3]], ["a", "b", "a"], seed=None)
    Split(X_train=[[1], [2]], X_test=[[3]], y_train=['a', 'b'], y_test=['a'])
    """
    X, y = paired(X, y)
    m, s = len(X), positive(test_share, "test_share")
    m_test = math.floor(min(s, 1) * m + 1 / 2)
    if not 0 < m_test < m:
        raise DomainError(
            f"a test_share of {s} holds out {m_test} of {m} rows, but both "
            "sets need a row; give a share between 0 and 1, such as 0.25"
        )
    return hold_out(X, y, shuffled(m, seed)[m - m_test :])


def k_folds(m: int, folds: int, seed: Seed = 0) -> Folds:
    """Shuffle the rows 0, …, m − 1 and cut them into folds, longest first.

    With `seed=None` they are not shuffled.

    >>> k_folds(11, 4, seed=None)
    ((0, 1, 2), (3, 4, 5), (6, 7, 8), (9, 10))
    """
    m, k = whole_number(m, "m"), whole_number(folds, "folds", minimum=2)
    if k > m:
        raise DomainError(
            f"there are more folds ({k}) than rows ({m}); every fold needs "
            "a row, so use fewer folds"
        )
    order = shuffled(m, seed)
    q, r = divmod(m, k)
    # eq: folds
    c = [j * q + min(j, r) for j in range(k + 1)]

    return tuple(tuple(order[start:stop]) for start, stop in pairwise(c))


def shuffled(m: int, seed: Seed) -> Sequence[int]:
    """Return the numbers of m rows, in a random order if there is a seed."""
    return range(m) if seed is None else as_generator(seed).permutation(m)


def hold_out(X: Any, y: Any, test: Sequence[int]) -> Split:
    """Set some rows aside. The others keep their order."""
    train = sorted(set(range(len(X))).difference(test))
    return Split(take(X, train), take(X, test), take(y, train), take(y, test))


def take(data: Any, rows: Sequence[int]) -> Any:
    """Return some rows of a data frame, matrix, vector or list, as another."""
    if hasattr(data, "iloc"):
        return data.iloc[list(rows)]
    if isinstance(data, Matrix):
        part = Matrix.trusted(tuple(take(data.rows, rows)))
        vars(part)["_intercept"] = intercept_column(data)
        return part
    if isinstance(data, Vector):
        return Vector.trusted(tuple(take(data.tolist(), rows)))
    return [data[i] for i in rows]


def paired(X: Any, y: Any) -> tuple[Any, Any]:
    """Check that each row has a target, whatever the two of them hold."""
    require_same_rows(X, y)
    X, y = (
        data
        if isinstance(data, Matrix | Vector) or hasattr(data, "iloc")
        else as_items(data, name)
        for data, name in [(X, "X"), (y, "y")]
    )
    if len(X) != len(y):
        raise ShapeError(f"X has {len(X)} rows, but y has length {len(y)}")
    return X, y
