"""The rank factorisation A = CF: independent columns, and the recipes."""

from collections.abc import Sequence
from typing import NamedTuple

from reference.linalg.basis import (
    RANK_TOLERANCE,
    Basis,
    float_basis,
    row_reduce,
)
from reference.linalg.kernels import length
from reference.linalg.matrix import Matrix
from reference.linalg.promotion import is_exact
from reference.linalg.refinement import refined_solution
from reference.linalg.triangular import forward_substitution
from reference.linalg.vector import Vector


class RankFactors(NamedTuple):
    """A = CF, where C holds the columns of A that are `chosen`.

    Column j of F says how to make column j of A from them.
    """

    chosen: Sequence[int]
    C: Matrix
    F: Matrix


def rank_factors(A: Matrix) -> RankFactors:
    """Factor a promoted matrix that is not all zeros."""
    if is_exact(A):
        chosen, rows = row_reduce(A)
        return RankFactors(chosen, columns_of(A, chosen), Matrix(rows))
    basis = float_basis(A)
    if len(basis.chosen) == A.shape[1]:
        F = Matrix.identity(A.shape[1])
        return RankFactors(range(A.shape[1]), A, F)
    # Making short columns from long ones keeps the entries of F modest.
    long_first = float_basis(A, prefer_long=True)
    if len(long_first.chosen) == len(basis.chosen):
        basis = long_first
    found = recipes(A, basis)
    F = Matrix([[w.get(j, 0.0) for w in found] for j in basis.chosen])
    return RankFactors(basis.chosen, columns_of(A, basis.chosen), F)


def columns_of(A: Matrix, chosen: Sequence[int]) -> Matrix:
    """Return the matrix of the chosen columns."""
    return Matrix.computed(A.columns[j] for j in chosen).T


def recipes(A: Matrix, basis: Basis) -> list[dict[int, float]]:
    """Write each column of A as a combination of the chosen columns."""
    gaps = _gaps(basis)
    return [
        {j: 1.0} if j in basis.chosen else _recipe(A, a, basis, gaps)
        for j, a in enumerate(A.T)
    ]


def _recipe(
    A: Matrix, a: Vector, basis: Basis, gaps: dict[int, float]
) -> dict[int, float]:
    """Write a in the fewest chosen columns.

    If a is a thousandth of some column, rounded, the best fit also gives the
    other columns weights that only explain the rounding. Those must be zero.
    """
    if not any(a):
        return {}
    weights = refined_solution(basis, a)
    rounding = RANK_TOLERANCE * a.norm()
    needed = [j for j, w in weights.items() if abs(w) * gaps[j] > rounding]
    if 0 < len(needed) < sum(w != 0 for w in weights.values()):
        C = columns_of(A, needed)
        with_a = Matrix.computed([*C.columns, a]).T
        if len(float_basis(with_a).chosen) == len(needed):
            refit = refined_solution(float_basis(C), a)
            weights = {needed[k]: w for k, w in refit.items()}
    return {j: w for j, w in weights.items() if w != 0}


def _gaps(basis: Basis) -> dict[int, float]:
    """Return each chosen column's distance from the span of the others."""
    R_transposed = list(zip(*basis.R))
    gaps = {}
    for k, (j, scale) in enumerate(zip(basis.chosen, basis.scales)):
        e = [float(i == k) for i in range(len(basis.R))]
        gaps[j] = scale / length(forward_substitution(R_transposed, e))
    return gaps
