"""How an iteration starts, and the record that it returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from reference.errors import DivergenceError, DomainError, IterationError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    positive,
    show,
)
from reference.linalg.promotion import Values
from reference.regression.descent.feature_scaling import Unscale
from reference.regression.model import training_set, weights_for

BLOW_UP = 10**6  # a cost has diverged once it has grown by this factor
DIVERGED = (
    "the descent diverges: each step overshoots, so the cost grows. Lower "
    "alpha, or leave it to be chosen for you"
)


@dataclass(frozen=True, repr=False)
class Run:
    """Every θ that an iteration visited, from its start, and the cost there.

    To resume it, pass its `theta` as the `start` of another run.
    """

    path: tuple[Vector, ...]
    costs: tuple[Number, ...]

    @property
    def theta(self) -> Vector:
        """The last θ."""
        return self.path[-1]

    @property
    def iterations(self) -> int:
        """The number of steps that were taken."""
        return len(self.path) - 1

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}(theta={self.theta}, "
            f"iterations={self.iterations}, cost={show(self.costs[-1])})"
        )


# θ, the cost and its gradient: at the start, and then after each step.
Steps: TypeAlias = Iterator[tuple[Vector, Number, Vector]]


def starting_point(
    X: MatrixLike,
    y: VectorLike,
    start: VectorLike | None,
    alpha: Number | None,
    *others: *Values,
) -> tuple[Matrix, Vector, Vector, Number, *Values]:
    """Check and promote the data, the first θ, and the rate: 0 if none."""
    X = as_matrix(X, "X")
    zeros = Vector.zeros(X.shape[1])
    theta = zeros if start is None else weights_for(X, start, "start")
    rate = 0 if alpha is None else positive(alpha, "alpha")
    return training_set(X, y, theta, rate, *others)


def record(
    steps: Steps, y: Vector, start: Vector, unscale: Unscale = lambda b: b
) -> Run:
    """Follow the steps to their end. An error carries the run so far."""
    _, J, _ = next(steps)
    path, costs, ceiling = [start], [J], BLOW_UP * max(J, y @ y)
    try:
        for beta, J, _ in steps:
            path.append(unscale(beta))
            costs.append(J)
            if J > ceiling:
                raise DivergenceError(DIVERGED)
    except DomainError as overflow:
        run = Run(tuple(path), tuple(costs))
        raise DivergenceError(DIVERGED, run) from overflow
    except IterationError as error:
        error.run = Run(tuple(path), tuple(costs))
        raise
    return Run(tuple(path), tuple(costs))
