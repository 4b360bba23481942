"""A discriminant tells two classes apart by the sign of a score g(x)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from reference.classification.classes import Classifier, Labels, numbered
from reference.errors import DomainError, IllConditionedError
from reference.linalg import (
    EPSILON,
    Matrix,
    MatrixLike,
    Number,
    Vector,
    as_matrix,
    promote,
    rank,
)
from reference.regression.model import has_intercept, new_rows, weights_for

# The weights θ of g(x) = θᵀx, or else g itself.
Discriminant: TypeAlias = Vector | Callable[[Vector], Number]

# Takes X and targets of ±1. Gives a discriminant, or a record with `.theta`.
Learner: TypeAlias = Callable[[Matrix, Vector], Any]


def score(g: Discriminant, X: Matrix) -> Vector:
    """Return g(x) for each row of X."""
    if callable(g):
        return Vector(map(g, X), "the learner's scores")
    X, theta = promote(X, g)
    # eq: discriminant
    return X @ theta


def learn(learner: Learner, X: Matrix, t: Vector) -> Discriminant:
    """Run the user's learner, and check what it returns."""
    if not callable(learner):
        raise DomainError("learner must be a function of X and t")
    fit = learner(*promote(X, t))
    g: Any = getattr(fit, "theta", fit)
    return g if callable(g) else weights_for(X, g, "the learner's θ")


@dataclass(frozen=True)
class Reduction(Classifier):
    """Many classes, told apart by discriminants on rows of n entries.

    Scores within `tie` are equal. It is 0 for a learner other than least
    squares, since the size of its scores is unknown.
    """

    discriminants: tuple[Discriminant, ...]
    n: int = field(repr=False)
    tie: float = field(default=0, repr=False)

    def _scores(self, X: MatrixLike) -> list[list[Number]]:
        """Return, for each row, the score of each discriminant."""
        X = new_rows(X, self.n, self.features)
        columns = [score(g, X) for g in self.discriminants]
        return [g for _, *g in zip(X.rows, *columns)]


def labelled_set(
    X: MatrixLike, y: Iterable[Any]
) -> tuple[Matrix, Labels, list[int]]:
    """Check and promote a matrix, and number the labels of its rows."""
    (rows,) = promote(as_matrix(X, "X"))
    return rows, *numbered(y, X, len(rows))


def refuse_lost_features(X: Matrix) -> None:
    """Refuse a feature that the pseudo-inverse would take for a constant."""
    for j, x in enumerate(X.columns):
        narrow = 4 * EPSILON * abs(x[0]) < max(x) - min(x) < 1e-6 * abs(x[0])
        if narrow and has_intercept(X) and rank([1, v] for v in x) == 1:
            raise IllConditionedError(
                f"column {j} of X varies only in its last digits, so least "
                "squares cannot tell it from the intercept; centre it first"
            )
