"""What each row does to a fit, found without leaving any row out."""

from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    as_matrix,
    inverse,
    negligible,
    precise,
    promote,
    sqrt,
)
from reference.linalg.factorisations.dependence import independent_part

ByRow = tuple[Number | None, ...]  # None where a measure is undefined


@precise
def leverage(X: MatrixLike) -> Vector:
    """Return hᵢ, the share that each yᵢ has in its own fitted value.

    X may have any rank, and the leverages sum to it.

    >>> print(leverage([[1, 1], [1, 1], [1, 1], [1, 4]]))
    [0.333333, 0.333333, 0.333333, 1]
    """
    (X,) = promote(as_matrix(X, "X"))
    if (independent := independent_part(X)) is None:
        return X.T[0]  # all zeros
    X = independent
    # eq: leverage
    C = inverse(X.T @ X)

    return hat_diagonal(X, C)


def hat_diagonal(X: Matrix, C: Matrix) -> Vector:
    """Return the leverages, given C = (XᵀX)⁻¹."""
    # eq: leverage
    return Vector(x_i @ C @ x_i for x_i in X)


def influence(r: Vector, h: Vector, n: int, floor: Number) -> list[ByRow]:
    """Return the standardised and studentised residuals, and Cook's distance.

    The fit has n weights. A sum of squares up to `floor` is only rounding.
    """
    RSS, nu = r @ r, len(r) - n
    if RSS == 0:
        return [(None,) * len(r)] * 3
    s2, s, rows = RSS / nu, sqrt(RSS / nu), []
    for r_i, h_i in zip(r, h):
        e_i = t_i = D_i = None
        if not negligible(1 - h_i, beside=1):
            # eq: standardised-residual
            e_i = r_i / (s * sqrt(1 - h_i))
            # eq: cooks-distance
            D_i = h_i * r_i**2 / (n * s2 * (1 - h_i) ** 2)
            # eq: deleted-sum
            RSS_i = RSS - r_i**2 / (1 - h_i)

            if nu > 1 and RSS_i > floor:
                # eq: studentised-residual
                s_i = sqrt(RSS_i / (nu - 1))
                t_i = e_i * s / s_i
        rows.append((e_i, t_i, D_i))
    return list(zip(*rows))
