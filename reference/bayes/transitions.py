"""Metropolis–Hastings on a few states, where every chance can be listed."""

from reference.errors import DomainError, ShapeError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    VectorLike,
    as_matrix,
    as_vector,
    non_negative,
    promote,
)
from reference.probability.checks import probabilities


def metropolis_matrix(target: VectorLike, proposal: MatrixLike) -> Matrix:
    """Return T, whose row i holds the chances of each next state from i.

    `target` holds weights, and row i of `proposal` the chances of what is
    proposed from i. Exact in fractions.

    >>> metropolis_matrix([1, 4], [[0.5, 0.5], [0.5, 0.5]])
    Matrix([[0.5, 0.5], [0.125, 0.875]])
    """
    p, G = as_vector(target, "target"), as_matrix(proposal, "proposal")
    non_negative(min(p), "a weight in target")
    p, G = promote(p, G)
    if G.shape != (len(p), len(p)):
        raise ShapeError(f"proposal must be {len(p)} × {len(p)}, as target is")
    if not any(p):
        raise DomainError("target is all zero; give some state a weight")
    g = [probabilities(row, f"proposal[{i}]") for i, row in enumerate(G)]
    states = range(len(p))

    # eq: acceptance-probability
    def alpha(i: int, j: int) -> Number:
        forward, back = p[i] * g[i][j], p[j] * g[j][i]
        return back / forward if back < forward else 1

    # eq: transition-matrix
    T = [[g[i][j] * alpha(i, j) for j in states] for i in states]
    for i in states:
        T[i][i] += sum(g[i][j] - T[i][j] for j in states)

    return Matrix(T)
