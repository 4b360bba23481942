"""What ridge and the lasso share: their checks, the matrix D, centring."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import sub

from reference.errors import DomainError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    non_negative,
    whole_number,
)
from reference.linalg.promotion import Values
from reference.linalg.scalars import epsilon_of
from reference.regression.model import intercept_column, training_set

MOST_COLUMNS = 1000
LONGEST_PATH = 100_000  # every θ on a path is kept


def penalised_set(
    X: MatrixLike, y: VectorLike, lam: Number, *others: *Values
) -> tuple[Matrix, Vector, Number, *Values]:
    """Check a training set and its λ, and promote them together."""
    return training_set(X, y, non_negative(lam, "lam"), *others)


def penalty_matrix(X: MatrixLike, penalise_intercept: bool = False) -> Matrix:
    """Return D: the identity, with a zero for an intercept that is free.

    >>> print(penalty_matrix([[1, 5], [1, 7]]))
    [0  0]
    [0  1]
    """
    X = as_matrix(X, "X")
    if (n := X.shape[1]) > MOST_COLUMNS:
        raise DomainError(
            f"this method forms n × n matrices, so n must be at most "
            f"{MOST_COLUMNS}, but is {n}; drop columns, or use ridge if "
            "they outnumber the rows"
        )
    return Matrix.diagonal(penalty_diagonal(X, penalise_intercept).entries)


@dataclass(frozen=True)
class Diagonal:
    """A diagonal matrix, kept as its n entries and not as n × n."""

    entries: Vector

    def __matmul__(self, v: Vector) -> Vector:
        return self.entries.times(v)


def penalty_diagonal(X: Matrix, penalise_intercept: bool = False) -> Diagonal:
    """Return D, for a formula that only multiplies by it."""
    n, j_0 = X.shape[1], None if penalise_intercept else intercept_column(X)
    # eq: penalty-matrix
    return Diagonal(Vector(0 if j == j_0 else 1 for j in range(n)))


def centred(
    X: Matrix, y: Vector
) -> tuple[Matrix, Vector, Callable[[Vector], Vector]]:
    """Return X and y less their means, and the way to put θ₀ back in a fit.

    If X has no intercept, nothing changes.

    >>> Z, z, with_intercept = centred(Matrix([[1, 0], [1, 2]]), [1, 5])
    >>> print(*Z, z, with_intercept(Vector([0, 2])))
    [0, -1] [0, 1] [-2, 2] [1, 2]
    """
    if (j_0 := intercept_column(X)) is None:
        return X, y, Vector
    (y_bar, z), (x_bar, Z) = centre(y), zip(*map(centre, X.columns))
    e = Vector(j == j_0 for j in range(len(Z)))  # 1 at the intercept
    return Matrix.computed(Z).T, z, lambda w: w + (y_bar - w @ x_bar) * e


def centre(x: Sequence[Number]) -> tuple[Number, Vector]:
    """Return x̄ and x − x̄, which is 0 if x is constant but for rounding."""
    x_bar = x[0] + sum(map(sub, x, repeat(x[0]))) / len(x)
    varies = max(x) - min(x) > 4 * epsilon_of(x_bar) * abs(x_bar)
    return x_bar, Vector.computed(map(sub, x, repeat(x_bar) if varies else x))


def step_count(value: int, name: str, minimum: int = 0) -> int:
    """Check the length of a path."""
    count = whole_number(value, name, minimum)
    if count > LONGEST_PATH:
        raise DomainError(
            f"{name} must be at most {LONGEST_PATH}, as the whole path is "
            f"kept, but is {count}; ask for fewer"
        )
    return count
