"""Choosing a degree, a penalty or a bandwidth by cross-validation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from reference.errors import (
    IllConditionedError,
    IterationError,
    MathError,
    SingularMatrixError,
)
from reference.linalg import Matrix, MatrixLike, Vector, VectorLike
from reference.linalg.scalars import as_items, show
from reference.regression.model import training_set
from reference.regression.predictors import Fit, checked_fit
from reference.regression.validation import (
    Seed,
    Split,
    Validation,
    k_folds,
    miss,
    splits,
)

# These say that a value does not suit the data, not that the call is wrong.
REFUSALS = (SingularMatrixError, IllConditionedError, IterationError)

Trial = Callable[[Any], Vector]  # from a value to its held-out residuals


@dataclass(frozen=True, repr=False)
class Choice:
    """The values that were tried, with their scores or reasons for refusal."""

    values: tuple[Any, ...]
    scores: tuple[Validation, ...]
    refused: tuple[tuple[Any, str], ...]

    @property
    def score(self) -> Validation:
        """The score with the least mean squared error; the first, if tied."""
        return min(self.scores, key=lambda score: score.mean_squared_error)

    @property
    def best(self) -> Any:
        """The value with that score."""
        return self.values[self.scores.index(self.score)]

    @property
    def simplest(self) -> Any:
        """The first value that is within one standard error of the best.

        The values must have been listed from the simplest model onwards.
        """
        best, tried = self.score, zip(self.values, self.scores)
        # eq: one-standard-error
        least, margin = best.mean_squared_error, best.standard_error
        near = (v for v, s in tried if s.mean_squared_error - least <= margin)
        return next(near)

    def __repr__(self) -> str:
        best = self.score
        lines = [f"{'value':>12}  mean squared error  standard error"]
        lines += [
            f"{show(value):>12}  {show(s.mean_squared_error):>18}  "
            f"{show(s.standard_error):>14}{'  best' if s is best else ''}"
            for value, s in zip(self.values, self.scores)
        ]
        lines += [f"{show(v):>12}  refused: {why}" for v, why in self.refused]
        return "\n".join(lines)


def choose(
    X: MatrixLike,
    y: VectorLike,
    fit: Fit,
    values: Iterable[Any],
    *,
    folds: int = 5,
    seed: Seed = 0,
) -> Choice:
    """Cross-validate `fit(X, y, value)` for each value, on the same folds.

    `fit` may be `PolynomialModel.fit`, `standardized(ridge)`,
    `LocalModel.fit` or a function of your own. A value that some fold cannot
    be fitted with is set aside, and listed in `.refused`.

    >>> from reference.regression import PolynomialModel
    >>> X = [[x] for x in range(10)]
    >>> y = [1, 0, 5, 8, 17, 24, 37, 48, 65, 80]
    >>> choose(X, y, PolynomialModel.fit, range(5)).best
    2
    """
    X, y = training_set(X, y)
    checked_fit(fit)

    def trial(split: Split, value: Any) -> Vector:
        return miss(fit(split.X, split.y, value), split)

    return compare(X, y, lambda s: partial(trial, s), values, folds, seed)


def compare(
    X: Matrix,
    y: Vector,
    prepare: Callable[[Split], Trial],
    values: Iterable[Any],
    folds: int,
    seed: Seed,
) -> Choice:
    """Try every value on every fold. `prepare` does a fold's shared work."""
    values = as_items(values, "values")
    held = k_folds(len(X), folds, seed)
    misses: dict[int, list[Vector]] = {i: [] for i in range(len(values))}
    refused: dict[int, MathError] = {}
    for trial in map(prepare, splits(X, y, held)):
        for i in list(misses):
            try:
                misses[i].append(trial(values[i]))
            except REFUSALS as error:
                refused[i] = error
                del misses[i]
    if not misses:
        refused[0].args = (
            f"every value was refused; the first: {refused[0]}",
        )
        raise refused[0]
    return Choice(
        tuple(values[i] for i in misses),
        tuple(Validation.of(held, found) for found in misses.values()),
        tuple((values[i], str(refused[i])) for i in sorted(refused)),
    )
