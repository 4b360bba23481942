"""Learning from mistakes: the perceptron, and its form for many classes.

A rule is a generator that makes one pass over the data at each step.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias

from reference.classification.construction import rivals
from reference.classification.labels import Label, labelled_set
from reference.errors import ConvergenceError, DomainError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    is_exact,
    promote,
    whole_number,
)
from reference.linalg.kernels import add_scaled, dot
from reference.linalg.scaling import scale_of
from reference.regression.model import training_set, weights_for

PASSES = 1000
DRAW = 1e-10  # a lead this small, beside that of one update, is no lead

# The weights after a pass, and the places of the mistakes made in it.
Pass: TypeAlias = tuple[Iterable[Number], list[int]]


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


def perceptron(
    X: MatrixLike, t: VectorLike | None = None, *, passes: int = PASSES
) -> Corrections:
    """Seek a θ with tᵢθᵀxᵢ > 0 in every row. Each tᵢ is ±1, by default 1.

    At the limit on passes, a `ConvergenceError` carries the run.

    >>> perceptron([[1, -1], [1, 1]], [-1, 1])
    Corrections(theta=[0, 2], passes=2, mistakes=2)
    """
    X = as_matrix(X, "X")
    X, t = training_set(X, [1] * len(X) if t is None else t)
    if not set(t) <= {1, -1}:
        raise DomainError("each target must be 1 or -1; recode the labels")
    # eq: reflection
    Z = Matrix.computed(t_i * x for t_i, x in zip(t, X))

    Z, unit = _near_one(Z)
    return _until_no_mistake(_perceptron_passes(Z), passes, unit)


def error_correction(
    X: MatrixLike, y: Iterable[Label], *, passes: int = PASSES
) -> Corrections:
    """Run the rule for many classes on X as it is given.

    `LinearMachine.fit` is the one to use: units do not slow it down.

    >>> error_correction([[1, -1], [1, 1]], ["a", "b"])
    Corrections(theta=[0, -2, 0, 2], passes=2, mistakes=2)
    """
    X, classes, y = labelled_set(X, y)
    X, unit = _near_one(X)
    return _until_no_mistake(_machine_passes(X, y, len(classes)), passes, unit)


def mistake_bound(Z: MatrixLike, a: VectorLike) -> Number:
    """Return (R/γ)², given any a whose products with Z's rows are positive.

    The perceptron makes no more updates than this on the rows of Z.

    >>> mistake_bound([[-1, 1], [1, 1]], [0, 1])
    2.0
    """
    Z = as_matrix(Z, "Z")
    Z, a = promote(Z, weights_for(Z, a, "a"))
    Z, a = _near_one(Z)[0], _near_one(Matrix([a]))[0][0]
    if min(Z @ a) <= 0:
        raise DomainError(
            "a does not separate the rows, so it gives no bound; "
            "its product with every row of Z must be positive"
        )
    # eq: mistake-bound
    R_squared, least = max(z @ z for z in Z), min(Z @ a)
    bound = R_squared * (a @ a) / least / least

    return Vector.computed([bound])[0]


def _perceptron_passes(Z: Matrix) -> Iterator[Pass]:
    a: Sequence[Number] = [0] * Z.shape[1]
    samples = list(zip(Z.rows, _draws(Z)))
    while True:
        mistakes = []
        for place, (z, draw) in enumerate(samples):
            # eq: perceptron
            if dot(a, z) <= draw:
                a = add_scaled(a, 1, z)
                mistakes.append(place)
        yield a, mistakes


def _machine_passes(X: Matrix, y: list[int], c: int) -> Iterator[Pass]:
    theta: list[Sequence[Number]] = [[0] * X.shape[1]] * c
    samples = zip(X.rows, y, _draws(X))
    contests = [(x, k, l, d) for x, k, d in samples for l in rivals(k, c)]
    while True:
        mistakes = []
        for place, (x, k, l, draw) in enumerate(contests):
            # eq: error-correction
            if dot(theta[k], x) - dot(theta[l], x) <= 2 * draw:
                theta[k] = add_scaled(theta[k], 1, x)
                theta[l] = add_scaled(theta[l], -1, x)
                mistakes.append(place)
        yield chain(*theta), mistakes


def _draws(X: Matrix) -> list[Number]:
    """Return, for each row, the score that counts as zero."""
    if is_exact(X):
        return [0] * len(X)
    # eq: draw
    reach = [max(map(abs, column)) for column in X.columns]
    return [DRAW * dot(reach, map(abs, x)) for x in X.rows]


def _near_one(X: Matrix) -> tuple[Matrix, Number]:
    """Divide all of X by one power of two, so that no product overflows."""
    if is_exact(X):
        return X, 1
    unit = scale_of(X.entries())
    return X / unit, unit


def _until_no_mistake(
    rule: Iterator[Pass], passes: int, unit: Number
) -> Corrections:
    passes = whole_number(passes, "passes", minimum=1)
    path, updates = [], []
    for _, (theta, mistakes) in zip(range(passes), rule):
        path.append(unit * Vector.computed(theta))
        updates.append(tuple(mistakes))
        if not mistakes:
            return Corrections(tuple(path), tuple(updates))
    raise ConvergenceError(
        f"the limit was reached: pass {passes} still made mistakes. The "
        "classes may overlap, or the gap between them may be too thin for "
        "so few passes. Raise passes, or use the error's .run",
        Corrections(tuple(path), tuple(updates)),
    )
