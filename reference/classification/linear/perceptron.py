"""The perceptron: add each sample that is on the wrong side to the weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from reference.classification.classes import TIE
from reference.errors import ConvergenceError, DomainError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    precise,
    promote,
    whole_number,
)
from reference.linalg.kernels import dot
from reference.regression.model import training_set, weights_for

PASSES, UPDATES = 1000, 25_000  # the limits, unless `passes` is given

# For each pass: the weights after it, and the places of its mistakes.
Passes: TypeAlias = Iterator[tuple[Vector, tuple[int, ...]]]


def perceptron(
    X: MatrixLike, t: VectorLike | None = None, *, passes: int | None = None
) -> Corrections:
    """Seek a θ with tᵢθᵀxᵢ > 0 in every row. Each tᵢ is ±1, by default 1.

    It gives up after `passes`, or by default after 1000 passes or 25,000
    updates. A `ConvergenceError` then carries the run.

    >>> perceptron([[1, -1], [1, 1]], [-1, 1])
    Corrections(theta=[0, 2], passes=2, mistakes=2)
    """
    X = as_matrix(X, "X")
    X, t = training_set(X, [1] * len(X) if t is None else t)
    if not set(t) <= {1, -1}:
        raise DomainError("each target must be 1 or -1; recode the labels")
    # eq: reflection
    Z = Matrix.computed(t_i * x_i for t_i, x_i in zip(t, X))

    return converged(until_no_mistake(perceptron_passes(Z), passes))


def perceptron_passes(Z: Matrix) -> Passes:
    """Visit the rows of Z in order, for ever."""
    a: Sequence[Number] = [0] * Z.shape[1]
    samples = list(zip(Z.rows, ties(Z)))
    while True:
        mistakes = []
        for place, (z, tie) in enumerate(samples):
            # eq: perceptron
            if dot(a, z) <= tie:
                a = [a_j + z_j for a_j, z_j in zip(a, z)]

                mistakes.append(place)
        yield Vector.computed(a), tuple(mistakes)


def until_no_mistake(rule: Passes, passes: int | None) -> Corrections:
    """Follow a rule to its first clean pass, or to the limit."""
    limit = PASSES if passes is None else whole_number(passes, "passes", 1)
    history, u = [], 0
    for a, mistakes in islice(rule, limit):
        history.append((a, mistakes))
        u += len(mistakes)
        if not mistakes or (passes is None and u > UPDATES):
            break
    return Corrections(*zip(*history))


def converged(run: Corrections) -> Corrections:
    """Return a run, unless its last pass made a mistake."""
    if run.mistakes[-1]:
        u = sum(run.mistakes)
        raise ConvergenceError(
            f"pass {len(run.path)} still made mistakes, after {u:,} updates. "
            "The classes overlap, or their margin is too thin for so few "
            f"passes: under {run.theta.norm() / u:.2g}. Raise passes to go "
            "on, or use the error's .run",
            run,
        )
    return run


def ties(Z: Matrix) -> Vector:
    """Return the products that count as zero, beside an update's gain ‖z‖²."""
    return TIE * Vector.computed(dot(z, z) for z in Z.rows)


@precise
def mistake_bound(Z: MatrixLike, a: VectorLike) -> Number:
    """Return (R/γ)², given any a whose products with Z's rows are positive.

    The perceptron makes no more updates than this on the rows of Z.

    >>> mistake_bound([[-1, 1], [1, 1]], [0, 1])
    2.0
    """
    Z = as_matrix(Z, "Z")
    Z, a_star = promote(Z, weights_for(Z, a, "a"))
    if min(Z @ a_star) <= 0:
        raise DomainError(
            "a does not separate the rows, so it gives no bound; "
            "its product with every row of Z must be positive"
        )
    # eq: mistake-bound
    R_squared = max(z_i @ z_i for z_i in Z)
    gamma_squared = min(a_star @ z_i for z_i in Z) ** 2 / (a_star @ a_star)
    return R_squared / gamma_squared


@dataclass(frozen=True, repr=False)
class Corrections:
    """The weights after each pass, and where in that pass they changed.

    With many classes, the weights are those of each class, end to end, and
    a place is the number of a row of `kesler(X, y)`.
    """

    path: tuple[Vector, ...]
    updates: tuple[tuple[int, ...], ...]

    @property
    def theta(self) -> Vector:
        """The last weights."""
        return self.path[-1]

    @property
    def mistakes(self) -> tuple[int, ...]:
        """The number of updates in each pass."""
        return tuple(map(len, self.updates))

    def __repr__(self) -> str:
        return (
            f"Corrections(theta={self.theta}, passes={len(self.path)}, "
            f"mistakes={sum(self.mistakes)})"
        )
