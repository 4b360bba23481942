"""Square systems: solve, inverse and determinant."""

import math
import sys
from fractions import Fraction
from typing import cast

from reference.errors import (
    DomainError,
    IllConditionedError,
    SingularMatrixError,
)
from reference.linalg.balancing import trusted_factors
from reference.linalg.kernels import Number
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.promotion import (
    as_fractions,
    is_exact,
    linear_system,
    promote,
)
from reference.linalg.vector import Vector, VectorLike

LARGEST_EXACT_DETERMINANT = 40  # rows; past this, fractions take too long


def solve(A: MatrixLike, b: VectorLike) -> Vector:
    """Return the x with Ax = b, by Gaussian elimination.

    Refuses a singular A, and one that would leave fewer than about four
    digits. Bad scaling alone is not singularity.

    >>> solve([[0, 2], [3, 1]], [4, 5])
    Vector([1.0, 2.0])
    """
    A, b = linear_system(A, b)
    A.require_square("solve")
    return trusted_factors(A).solve(b)


def inverse(A: MatrixLike) -> Matrix:
    """Return A⁻¹. To compute A⁻¹b, `solve` is faster and more accurate.

    >>> inverse([[2, 1], [0, 4]])
    Matrix([[0.5, -0.125], [0.0, 0.25]])
    """
    (A,) = promote(as_matrix(A, "A"))
    I, _ = promote(Matrix.identity(A.require_square("the inverse")), A)
    factors = trusted_factors(A)
    # eq: inverse
    return Matrix.computed(factors.solve(e) for e in I.columns).T


def determinant(A: MatrixLike) -> Number:
    """Return det A, the signed product of the pivots.

    Where rounding would spoil the pivots, it is computed in fractions.

    >>> determinant([[1, 4], [2, 2]])
    -6.0
    """
    (A,) = promote(as_matrix(A, "A"))
    n = A.require_square("the determinant")
    if is_exact(A):
        try:
            return _product_of_pivots(A)
        except SingularMatrixError:
            return 0 * A[0][0]
    try:
        return _nearest_float(_product_of_pivots(A))
    except (SingularMatrixError, IllConditionedError) as error:
        if n > LARGEST_EXACT_DETERMINANT:
            raise IllConditionedError(
                "the matrix is so near singular that rounding decides its "
                "determinant; give it in fractions"
            ) from error
    return _nearest_float(determinant(map(as_fractions, A)))


def _product_of_pivots(A: Matrix) -> Number:
    """Multiply in fractions, so that no partial product overflows."""
    balanced = trusted_factors(A)
    factors = balanced.factors
    scales = [*balanced.row_scales, *balanced.column_scales]
    # eq: determinant
    pivots = [u[i] for i, u in enumerate(factors.U.rows)]
    return _exact_product([factors.sign(), *pivots, *scales])


def _exact_product(numbers: list[Number]) -> Number:
    tops, bottoms = zip(*(x.as_integer_ratio() for x in numbers))
    return cast("Number", Fraction(math.prod(tops), math.prod(bottoms)))


def _nearest_float(value: Number) -> float:
    if value and not sys.float_info.min <= abs(value) <= sys.float_info.max:
        raise DomainError(
            "the determinant lies outside the range of floats; "
            "rescale the matrix, or give it in fractions"
        )
    return float(value)
