"""How far a matrix can magnify a relative error."""

import math

from reference.linalg.basis import rank
from reference.linalg.jacobi import svd
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.pseudoinverse import pinv
from reference.linalg.vector import Vector

RESOLVED = 1e-8  # of the largest singular value; this one has eight digits


def condition_number(A: MatrixLike) -> float:
    """Return the largest singular value over the smallest.

    It is infinite if A does not have full rank.

    >>> condition_number([[100, 0], [0, 2]])
    50.0
    """
    A = as_matrix(A, "A")
    if rank(A) < min(A.shape):
        return math.inf
    sigma = svd(A).sigma
    if sigma[-1] <= RESOLVED * sigma[0]:
        return _from_the_pseudo_inverse(A, sigma)
    # eq: condition-number
    return sigma[0] / sigma[-1]


def _from_the_pseudo_inverse(A: Matrix, sigma: Vector) -> float:
    """Rounding may hide the smallest σ of A, but not the largest of A⁺."""
    return (sigma[0] * svd(pinv(A)).sigma)[0]
