"""A discriminant tells two classes apart by the sign of a score g(x)."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from reference.classification.box import Box
from reference.classification.labels import require_width
from reference.errors import DomainError, IllConditionedError
from reference.linalg import (
    EPSILON,
    Matrix,
    MatrixLike,
    Number,
    Vector,
    as_matrix,
    is_exact,
    promote,
    rank,
)
from reference.linalg.fitting import Solver, shortest_solver
from reference.linalg.kernels import dot
from reference.regression.model import has_intercept, weights_for

# The weights θ of g(x) = θᵀx, or else g itself.
Discriminant: TypeAlias = Vector | Callable[[Vector], Number]

# Takes X and targets of ±1. Gives a discriminant, or a record with `.theta`.
Learner: TypeAlias = Callable[[Matrix, Vector], Any]

ROUNDING = 8 * EPSILON  # of the terms of a score, added without their signs


class Scorer(NamedTuple):
    """A discriminant, and the size of error that its fit leaves in a weight.

    Rounding moves θⱼ by a few ε times |θⱼ| + floors[j], even if θⱼ is 0.
    """

    g: Discriminant
    floors: Sequence[Number]


def teacher(
    X: Matrix, learner: Learner | None
) -> Callable[[Iterable[bool]], Scorer]:
    """Return the map from "is this row positive?" to a discriminant.

    With no learner it is least squares, and X is factored here, once.
    """
    one = type(X.rows[0][0])(1)
    floors = _floors(X) if learner is None else (0,) * X.shape[1]
    fit = _pseudo_inverse(X) if learner is None else _checked(learner, X)

    def teach(sides: Iterable[bool]) -> Scorer:
        # eq: least-squares-discriminant
        t = Vector([one if positive else -one for positive in sides])
        theta = fit(t)

        return Scorer(theta, floors)

    return teach


def evaluate(
    scorers: Iterable[Scorer], X: MatrixLike, n: int
) -> tuple[list[list[Number]], list[list[Number]]]:
    """Return each row's scores, and how far rounding may have moved them."""
    X = as_matrix(X, "X")
    require_width(X.shape[1], n)
    found = [_scores(scorer, X) for scorer in scorers]
    rows = range(len(X))
    return (
        [[scores[i] for scores, _ in found] for i in rows],
        [[slacks[i] for _, slacks in found] for i in rows],
    )


def sign(score: Number, slack: Number) -> int:
    """Return 1 or −1, or 0 if the score is zero but for rounding."""
    return (score > slack) - (score < -slack)


def _scores(scorer: Scorer, X: Matrix) -> tuple[list[Number], list[Number]]:
    g, floors = scorer
    if callable(g):
        (found,) = promote(Vector(map(g, X), "the learner's scores"))
        unit = 0 if is_exact(found) else ROUNDING
        return found.tolist(), [unit and unit * abs(s) for s in found]
    X, theta = promote(X, g)
    # eq: discriminant
    scores = X @ theta

    return scores.tolist(), _slacks(X, theta, floors)


def _slacks(
    X: Matrix, theta: Vector, floors: Sequence[Number]
) -> list[Number]:
    if is_exact(X):
        return [0] * len(X)
    # eq: score-slack
    sizes = [ROUNDING * (abs(t) + f) for t, f in zip(theta, floors)]
    return [dot(sizes, map(abs, x)) for x in X.rows]


def _floors(X: Matrix) -> tuple[Number, ...]:
    """Return the weight with which each column alone would reach ±1."""
    if is_exact(X):
        return (0,) * X.shape[1]
    radii, least = Box.around(X).radii, sys.float_info.min
    # eq: score-slack
    return tuple(1 / r if r >= least else 0 for r in radii)


def _pseudo_inverse(X: Matrix) -> Solver:
    """Return t ↦ X⁺t."""
    if not is_exact(X):
        _refuse_lost_columns(X)
    return shortest_solver(X)


def _refuse_lost_columns(X: Matrix) -> None:
    """Refuse a feature that the pseudo-inverse would take for a constant."""
    if not has_intercept(X):
        return
    for j, x in enumerate(X.columns):
        narrow = 4 * EPSILON * abs(x[0]) < max(x) - min(x) < 1e-6 * abs(x[0])
        if narrow and rank(zip(X.columns[0], x)) == 1:
            raise IllConditionedError(
                f"column {j} of X varies only in its last digits, so least "
                "squares cannot tell it from the intercept; centre it first"
            )


def _checked(learner: Learner, X: Matrix) -> Callable[[Vector], Discriminant]:
    if not callable(learner):
        raise DomainError(
            f"learner must be a function of X and t, not {learner!r}"
        )

    def fit(t: Vector) -> Discriminant:
        found = learner(X, t)
        g: Discriminant = found.theta if hasattr(found, "theta") else found
        return g if callable(g) else weights_for(X, g, "the learner's θ")

    return fit
