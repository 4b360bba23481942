"""The one test of rank: which columns are independent, by Gram–Schmidt."""

from contextlib import suppress

from reference.errors import DomainError
from reference.linalg.deferred import DeferredMatrix
from reference.linalg.factorisations.cholesky import cholesky
from reference.linalg.kernels import Number, add_scaled, dot, stable_dot
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.promotion import floats, is_exact, promote
from reference.linalg.triangular import back_substitution

# Columns are dependent if changing each by this share of its length can make
# them exactly so. It is 45 ε: above the rounding of the test and of data
# saved with 15 digits, and clear of condition numbers up to 1e13.
RANK_TOLERANCE = 1e-14


def rank(A: MatrixLike) -> int:
    """Return the number of independent columns. Units do not change it.

    >>> rank([[1, 2], [2, 4]]), rank([[1, 1e15], [1, 2e15]])
    (1, 2)
    """
    (A,) = promote(as_matrix(A, "A"))
    return len(independent_columns(A))


def independent_columns(A: Matrix) -> list[int]:
    """Return the numbers of columns of a promoted A that span all the rest.

    The next column to be chosen is that with the largest share of its length
    left, once its parts along those before it are taken away.
    """
    if _plainly_independent(A):
        return list(range(A.shape[1]))
    product, tolerance = dot, 0.0
    if not is_exact(A):
        (A,), product, tolerance = floats(A), stable_dot, RANK_TOLERANCE
    rest = {j: list(a / a.norm_max()) for j, a in enumerate(A.T) if any(a)}
    squares = {j: product(a, a) for j, a in rest.items()}
    parts: dict[int, list[Number]] = {j: [] for j in rest}
    chosen: list[int] = []
    R: list[list[Number]] = []
    while rest and len(chosen) < len(A):
        j = max(rest, key=lambda i: dot(rest[i], rest[i]) / squares[i])
        q = rest.pop(j)
        # eq: numerical-rank
        w = back_substitution(R, parts[j])
        terms = squares[j] + sum(
            w_k**2 * squares[k] for k, w_k in zip(chosen, w)
        )
        independent = (qq := product(q, q)) / terms > tolerance**2

        if independent:
            for i, a in rest.items():
                # eq: gram-schmidt
                r = product(q, a) / qq
                rest[i] = add_scaled(a, -r, q)

                parts[i].append(r)
            R = [[*row, r] for row, r in zip(R, parts[j])]
            R.append([*[0] * len(chosen), 1])
            chosen.append(j)
    return sorted(chosen)


def _plainly_independent(A: Matrix) -> bool:
    """Spare the data of a `precise` formula the test, as it needs AᵀA anyway.

    If AᵀA is still positive definite with its diagonal 1e-24 smaller, the
    columns are 1e-12 of their lengths away from dependence.
    """
    with suppress(DomainError):
        if isinstance(A, DeferredMatrix) and len(A) >= A.shape[1]:
            G = (A.T @ A).tolist()
            for j in range(len(G)):
                G[j][j] -= G[j][j] / 10**24
            return bool(cholesky(Matrix.computed(G)))
    return False
