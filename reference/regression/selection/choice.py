"""Model selection: choose a degree, λ or τ by cross-validation."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from reference.errors import (
    IllConditionedError,
    IterationError,
    MathError,
    SingularMatrixError,
)
from reference.linalg import (
    MatrixLike,
    Vector,
    VectorLike,
    as_items,
    as_vector,
    floats,
    is_exact,
    show,
)
from reference.linalg.labels import column_labels, keep_labels
from reference.regression.descent.convergence import ROUNDING
from reference.regression.flexible.pipeline import Fit, require_function
from reference.regression.flexible.polynomial_model import PolynomialModel
from reference.regression.model import training_set
from reference.regression.regularised.paths import PenaltyPath, ridge_path
from reference.regression.selection.cross_validation import (
    Seed,
    Validation,
    k_folds,
    take,
    validate,
)
from reference.regression.selection.pooling import training_sets

# These say that a value does not suit the data, not that the call is wrong.
REFUSALS = (SingularMatrixError, IllConditionedError, IterationError)
MOST_EXTENSIONS = 3  # of the grid of λ
LEVEL = 1e-4  # a score that falls by a smaller share has levelled off

Trial = tuple[Any, Validation | MathError]  # a value, and how it fared


def choose(
    X: MatrixLike,
    y: VectorLike,
    fit: Fit,
    values: Iterable[Any],
    *,
    folds: int = 5,
    seed: Seed = 0,
) -> Choice:
    """Cross-validate `fit(X, y, value)` for each value, and refit the best.

    `fit` may be `PolynomialModel.fit`, `standardized(ridge)`,
    `LocalModel.fit` or a function of your own. A value that some fold cannot
    be fitted with is set aside, and listed in `.refused`.

    >>> from reference.regression import PolynomialModel
    >>> X = [[x] for x in range(10)]
    >>> y = [1, 0, 5, 8, 17, 24, 37, 48, 65, 80]
    >>> choice = choose(X, y, PolynomialModel.fit, range(5))
    >>> choice.best, choice.model.degree
    (2, 2)
    """
    rows, y = training_set(X, y)
    require_function(fit)
    held = k_folds(len(y), folds, seed)

    def trial(value: Any) -> Trial:
        try:
            score = validate(rows, y, lambda X, y: fit(X, y, value), held)
        except REFUSALS as error:
            return value, error
        return value, score

    trials = [trial(value) for value in as_items(values, "values")]
    return compare(trials, lambda v: fit(keep_labels(rows, X), y, v), y)


def compare(
    trials: list[Trial], refit: Callable[[Any], Any], y: Vector
) -> Choice:
    """Set the refused values aside, and refit the best and the simplest."""
    scored = [(v, s) for v, s in trials if isinstance(s, Validation)]
    refused = [(v, e) for v, e in trials if isinstance(e, MathError)]
    if not scored:
        _, error = refused[0]
        error.args = (f"every value was refused; the first: {error}",)
        raise error
    values, scores = zip(*scored)
    reasons = tuple((v, str(e)) for v, e in refused)
    noise = 0 if is_exact(y) else ROUNDING * y.norm_max()
    choice = Choice(values, scores, reasons, tie=noise * noise)
    model, simplest = refit(choice.best), choice.simplest
    simpler = model if simplest is choice.best else refit(simplest)
    return replace(choice, model=model, simplest_model=simpler)


@dataclass(frozen=True, repr=False)
class Choice:
    """The values that were tried, with their scores or reasons for refusal.

    `model` is the fit to all the rows at `best`, and `simplest_model` is that
    at `simplest`.
    """

    values: tuple[Any, ...]
    scores: tuple[Validation, ...]
    refused: tuple[tuple[Any, str], ...]
    model: Any = None
    simplest_model: Any = None
    tie: float = 0  # a mean squared error this small is only rounding

    @property
    def score(self) -> Validation:
        """The score with the least mean squared error; the first, if tied."""
        return min(
            self.scores, key=lambda s: max(s.mean_squared_error, self.tie)
        )

    @property
    def best(self) -> Any:
        """The value with that score."""
        return self.values[self.scores.index(self.score)]

    @property
    def simplest(self) -> Any:
        """The first value that is within one standard error of the best.

        The values must have been listed from the simplest model onwards.
        """
        CV = [score.mean_squared_error for score in self.scores]
        CV_best, SE = self.score.mean_squared_error, self.score.standard_error
        # eq: one-standard-error
        near = [CV_v - CV_best <= SE for CV_v in CV]

        return self.values[near.index(True)]

    def __repr__(self) -> str:
        best = self.score
        lines = [f"{'value':>12}  mean squared error  standard error"]
        lines += [
            f"{show(value):>12}  {show(s.mean_squared_error):>18}  "
            f"{show(s.standard_error):>14}{'  best' if s is best else ''}"
            for value, s in zip(self.values, self.scores)
        ]
        lines += [f"{show(v):>12}  refused: {why}" for v, why in self.refused]
        text = "\n".join(lines).replace("θ", "theta")
        return text.encode("ascii", "backslashreplace").decode()


def choose_penalty(
    X: MatrixLike,
    y: VectorLike,
    path: Callable[..., PenaltyPath] = ridge_path,
    lams: VectorLike | None = None,
    *,
    degree: int = 1,
    folds: int = 5,
    seed: Seed = 0,
    progress: Callable[[str], object] | None = None,
) -> Choice:
    """Choose λ for a `PolynomialModel`, and refit it to all the rows.

    X holds raw features, and `path` is `ridge_path` or `lasso_path`. Unless
    `lams` are given, it tries the path's own, and goes on past either end
    while the score still falls there. `progress`, such as `print`, is told
    of each fold. λ is a price on the standardised terms, so use the `.model`.

    >>> X, y = [[x] for x in range(6)], [1, 3, 5, 7, 9, 11]
    >>> choice = choose_penalty(X, y, lams=[10, 1, 0], folds=3)
    >>> print(choice.best, choice.model.predict([[10]]))
    0.0 [21]
    """
    labels, (X, y) = column_labels(X), floats(*training_set(X, y))
    require_function(path, "path", like="ridge_path")
    held = k_folds(len(X), folds, seed)
    without = training_sets(X, y, held, degree, path)

    def trials_of(lams: Sequence[float]) -> list[Trial]:
        misses = []
        for j, fold in enumerate(held, 1):
            if progress:
                progress(f"{len(lams)} penalties, fold {j} of {len(held)}")
            expansion, Z, y_train = without(fold)
            try:
                betas = path(Z, y_train, lams).thetas
            except REFUSALS as error:  # perhaps only for λ = 0, so try each
                alone = (trials_of([lam])[0] for lam in lams)
                return list(alone) if len(lams) > 1 else [(lams[0], error)]
            Z_test, y_test = expansion.transform(take(X, fold)), take(y, fold)
            misses.append([y_test - Z_test @ beta for beta in betas])
        return [(v, Validation.of(held, r)) for v, *r in zip(lams, *misses)]

    def refit(lam: float) -> PolynomialModel:
        (beta,) = path(Z, y_all, [lam]).thetas
        return PolynomialModel(replace(expansion, labels=labels), beta)

    expansion, Z, y_all = without(())
    if lams is not None:
        return compare(trials_of(*floats(as_vector(lams, "lams"))), refit, y)
    trials = trials_of(path(Z, y_all, points=20).lams)
    for _ in range(MOST_EXTENSIONS):
        if more := beyond(trials):
            trials = sorted(trials + trials_of(more), key=lambda t: -t[0])
    return compare(trials, refit, y)


def beyond(trials: list[Trial]) -> list[float]:
    """Return ten more values of λ, if the score is still falling at an end."""
    CV = [getattr(s, "mean_squared_error", math.inf) for _, s in trials]
    for end, inner, step in (0, 1, 10**0.5), (-1, -2, 10**-0.5):
        if CV[end] == min(CV) < (1 - LEVEL) * CV[inner]:
            return [trials[end][0] * step**k for k in range(1, 11)]
    return []
