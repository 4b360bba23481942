"""Which columns depend on which: the rank factorisation A = CF."""

from collections.abc import Sequence

from reference.errors import SingularMatrixError
from reference.linalg.deferred import DeferredMatrix
from reference.linalg.elimination import inverse, solve
from reference.linalg.factorisations.rank import (
    RANK_TOLERANCE,
    independent_columns,
)
from reference.linalg.kernels import Number, dot
from reference.linalg.matrix import Matrix
from reference.linalg.precision import precise
from reference.linalg.promotion import is_exact, promote


def require_independent(X: Matrix, names: Sequence[str] = ()) -> None:
    """Refuse a promoted X whose columns are dependent, and name one.

    >>> require_independent(Matrix([[1.0, 2.0], [2.0, 4.0]]))
    Traceback (most recent call last):
    reference.errors.SingularMatrixError: ... multiple of column 0 ...
    """
    if cause := dependence_in(X, names):
        raise SingularMatrixError(
            f"θ is not unique: {cause}. Drop a column, or use minimum_norm "
            "for the shortest θ. If the columns are powers of some x, or lie "
            "far from zero, centre x first"
        )


def dependence_in(X: Matrix, names: Sequence[str] = ()) -> str:
    """Say how the columns of a promoted X are dependent, if they are."""
    m, n = X.shape
    if m < n:
        return f"X has more columns ({n}) than rows ({m})"
    if not (columns := first_dependence(X)):
        return ""
    *others, last = (repr(names[j] if names else j) for j in columns)
    if not others:
        return f"column {last} of X is all zeros"
    how = "combination of columns" if others[1:] else "multiple of column"
    return (
        f"column {last} of X is, to within rounding, a {how} "
        f"{', '.join(others)}{'' if names else ' (counting from 0)'}"
    )


def first_dependence(A: Matrix) -> list[int]:
    """Return columns of which the last is a combination of the others.

    The list is empty if the columns of the promoted A are independent.
    """
    chosen = independent_columns(A)
    others = [j for j in range(A.shape[1]) if j not in chosen]
    if not (chosen and others):
        return others[:1]
    F = rank_factors(A, chosen)[1].columns
    groups = [{j, *(k for k, w in zip(chosen, F[j]) if w)} for j in others]
    return sorted(min(groups, key=max))


def independent_part(A: Matrix) -> Matrix | None:
    """Return columns of a promoted A that span it, or None if it is zero."""
    chosen = independent_columns(A)
    return columns_of(A, chosen) if chosen else None


@precise
def rank_factors(A: Matrix, chosen: Sequence[int]) -> tuple[Matrix, Matrix]:
    """Return C, the `chosen` independent columns of A, and F with A = CF."""
    (A,) = promote(A)
    C = columns_of(A, chosen)
    # eq: rank-factors
    H = inverse(C.T @ C)
    F = H @ (C.T @ A)

    return C, Matrix(_fewest_weights(w, C.T @ C, H) for w in F.columns).T


def columns_of(A: Matrix, chosen: Sequence[int]) -> Matrix:
    """Return the matrix of the chosen columns of a promoted A."""
    if list(chosen) == list(range(A.shape[1])):
        return A
    if isinstance(A, DeferredMatrix):
        integers, source = (
            columns_of(B, chosen) for B in (A.integers, A.source)
        )
        return DeferredMatrix(integers, A.unit, source)
    return Matrix.trusted(tuple(A.columns[j] for j in chosen)).T


def _fewest_weights(w: Sequence[Number], G: Matrix, H: Matrix) -> list[Number]:
    """Drop from a combination Cw the weights that only explain rounding.

    If a column is a thousandth of another, rounded, its best fit also gives
    weight to the rest. Leaving out column k moves the fit by wₖ/√Hₖₖ.
    """
    n, fewer = len(w), [0 * w_k for w_k in w]
    if is_exact(G):
        return list(w)
    terms = sum(w[k] ** 2 * G[k][k] for k in range(n))
    rounding = terms / round(RANK_TOLERANCE**-2)
    kept = [k for k in range(n) if w[k] ** 2 / H[k][k] > rounding]
    if 0 < len(kept) < n:
        block = [[G[i][j] for j in kept] for i in kept]
        for k, w_k in zip(kept, solve(block, [dot(G[i], w) for i in kept])):
            fewer[k] = w_k
        moved = {k: a - b for k, (a, b) in enumerate(zip(w, fewer))}
        if (
            sum(d * dot(G[k], moved.values()) for k, d in moved.items())
            <= n * rounding
        ):
            return fewer
    return list(w)
