"""Find independent columns. Every verdict on rank comes from here."""

from typing import NamedTuple

from reference.linalg.householder import Floats, mirror, reflect
from reference.linalg.kernels import Number, length
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.promotion import is_exact, promote
from reference.linalg.scaling import scale_columns
from reference.linalg.triangular import back_substitution
from reference.linalg.vector import Vector

# Columns are dependent if changing each by this share of its length can
# make them exactly so. It is 45 ε: above the rounding of QR and of data
# saved with 15 digits, and clear of condition numbers up to 1e13.
RANK_TOLERANCE = 1e-14


class Basis(NamedTuple):
    """Independent columns of a float matrix, scaled and factored.

    Column `chosen[k]` of A is `scales[k]` times `Z[k]`. The matrix with
    those columns is QR, where Q is the product of the `mirrors`.
    """

    chosen: list[int]
    scales: list[float]
    Z: list[Floats]
    mirrors: list[Floats]
    R: list[list[float]]


def rank(A: MatrixLike) -> int:
    """Return the number of independent columns. Units do not change it.

    >>> rank([[1, 2], [2, 4]]), rank([[1, 1e15], [1, 2e15]])
    (1, 2)
    """
    (A,) = promote(as_matrix(A, "A"))
    return len(row_reduce(A)[0] if is_exact(A) else float_basis(A).chosen)


def row_reduce(A: Matrix) -> tuple[list[int], list[Vector]]:
    """Return the pivot columns and the non-zero reduced rows, in fractions."""
    pivots: list[int] = []
    done: list[Vector] = []
    rest = list(A)
    for j in range(A.shape[1]):
        i = next((i for i, row in enumerate(rest) if row[j] != 0), None)
        if i is not None:
            found = rest.pop(i)
            # eq: row-reduction
            unit = found / found[j]
            rest = [row - row[j] * unit for row in rest]
            done = [row - row[j] * unit for row in done] + [unit]

            pivots.append(j)
    return pivots, done


def float_basis(A: Matrix, *, prefer_long: bool = False) -> Basis:
    """Run Householder QR, always taking the most independent column next.

    That is the one with the largest share of its length left, which is free
    of units; or, with `prefer_long`, the one with the most length left.
    """
    scaled, scales = scale_columns(A)
    Z = scaled.columns
    lengths = [length(z) for z in Z]
    waiting: dict[int, Floats] = {j: z for j, z in enumerate(Z) if any(z)}
    basis = Basis([], [], [], [], [])

    def merit(j: int) -> Number:
        left = length(waiting[j][len(basis.chosen) :])
        return left * scales[j] if prefer_long else left / lengths[j]

    while waiting and (k := len(basis.chosen)) < len(A):
        j = max(waiting, key=merit)
        a = waiting.pop(j)
        if _is_dependent(a, basis.R, [lengths[i] for i in [*basis.chosen, j]]):
            continue
        v = mirror(a, k)
        waiting = {i: reflect(v, z) for i, z in waiting.items()}
        basis.R.append([0.0] * k)
        for row, entry in zip(basis.R, reflect(v, a)):
            row.append(entry)
        basis.chosen.append(j)
        basis.scales.append(scales[j])
        basis.Z.append(Z[j])
        basis.mirrors.append(v)
    return basis


def _is_dependent(a: Floats, R: list[list[float]], lengths: Floats) -> bool:
    """Say whether the chosen columns give this one, to within rounding.

    `a` is the column after the reflections so far, and its own length is the
    last of the `lengths`.
    """
    k = len(R)
    # eq: numerical-rank
    w = back_substitution(R, a[:k])
    terms = [w_j * size for w_j, size in zip([*w, 1], lengths)]
    return length(a[k:]) <= RANK_TOLERANCE * length(terms)
