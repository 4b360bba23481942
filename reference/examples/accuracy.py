"""Problems of a chosen condition number, and the digits kept on them."""

import math

from reference.linalg import Matrix, Vector, VectorLike, as_vector, qr
from reference.linalg.promotion import as_fractions
from reference.numerics import SplitMix64

ALL_DIGITS = 16


def digits(got: VectorLike, exact: Vector) -> float:
    """Count right digits, from 0 to 16, relative to the largest entry."""
    error = (as_fractions(as_vector(got, "got")) - exact).norm_max()
    share = max(error / exact.norm_max(), 10.0**-ALL_DIGITS)
    return max(0.0, -math.log10(share))


def conditioned(kappa: float, *, seed: int = 0) -> tuple[Matrix, Vector]:
    """Return a 10 × 4 matrix of this condition, and a unit normal to it."""
    rng = SplitMix64(seed)

    def orthonormal(m: int, n: int) -> Matrix:
        return qr([rng.uniform() - 0.5 for _ in range(n)] for _ in range(m)).Q

    *U, normal = orthonormal(10, 5).T
    sigma = Matrix.diagonal(kappa ** (-k / 3) for k in range(4))
    return Matrix(U).T @ sigma @ orthonormal(4, 4).T, normal
