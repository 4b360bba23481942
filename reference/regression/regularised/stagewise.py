"""Forward stagewise regression: many small steps, one weight at a time."""

from collections.abc import Iterator
from itertools import islice

from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    positive,
)
from reference.regression.descent.convergence import require_moderate_size
from reference.regression.descent.run import Run
from reference.regression.model import cost_of, training_set
from reference.regression.regularised.penalty import centred, step_count


def forward_stagewise(
    X: MatrixLike, y: VectorLike, epsilon: Number, steps: int
) -> Run:
    """From zero, take the best move of one weight by ±ε, again and again.

    A move is made even if every move raises the cost. An intercept is not
    moved, but kept at its best value. ε means the same for every column, so
    standardise them first.

    >>> run = forward_stagewise([[1, 0], [0, 1]], [-2, 1], 1, steps=3)
    >>> print(*run.path)
    [0, 0] [-1, 0] [-2, 0] [-2, 1]
    """
    X, y, epsilon = training_set(X, y, positive(epsilon, "epsilon"))
    points = 1 + step_count(steps, "steps")
    Z, z, with_intercept = centred(X, y)
    require_moderate_size(Z)
    path, costs = zip(*islice(stagewise_steps(Z, z, epsilon), points))
    return Run(tuple(map(with_intercept, path)), costs)


def stagewise_steps(
    X: Matrix, y: Vector, epsilon: Number
) -> Iterator[tuple[Vector, Number]]:
    """Yield θ and its cost, at the start and after each step."""
    x, r, Delta = X.T, y, {}
    squared_norm = {j: x_j @ x_j for j, x_j in enumerate(x) if any(x_j)}
    N = [0] * len(x)  # counting moves keeps each weight a multiple of ε
    while True:
        yield Vector.computed([epsilon * N_j for N_j in N]), cost_of(r)
        if not squared_norm:  # no column varies, so there is no move
            continue
        # eq: stagewise-change
        rho = list(X.T @ r)
        for j in squared_norm:
            Delta[j] = epsilon * (epsilon * squared_norm[j] / 2 - abs(rho[j]))

        # eq: stagewise-step
        j = min(Delta, key=lambda k: Delta[k])
        s = 1 if rho[j] >= 0 else -1
        N[j] = N[j] + s

        # eq: stagewise-update
        r = r - s * epsilon * x[j]
