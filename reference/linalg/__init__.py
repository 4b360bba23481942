"""Vectors, matrices and their factorisations, in floats and in fractions.

The types, and the checks on input:

    vector, matrix         Vector and Matrix
    scalars, tables        what counts as a number, a row or a table
    promotion              one kind of number for a whole call
    rational               exact sums, and roots of fractions
    kernels, scaling       the inner loops; units that round nothing

Square systems:

    systems                solve, inverse, determinant
    elimination, definite  lu; cholesky
    triangular, balancing  substitution; when floats can be trusted

Any shape and rank:

    householder, jacobi    qr; svd
    basis, dependence      rank; which columns depend on which
    fitting, refinement    least squares, to the last digit
    pseudoinverse          pinv
    conditioning           condition_number
"""

from reference.linalg.basis import rank
from reference.linalg.conditioning import condition_number
from reference.linalg.definite import cholesky
from reference.linalg.elimination import LU, lu
from reference.linalg.householder import QR, qr
from reference.linalg.jacobi import SVD, svd
from reference.linalg.kernels import EPSILON, Number
from reference.linalg.matrix import Matrix, MatrixLike, outer
from reference.linalg.matrix import as_matrix as as_matrix
from reference.linalg.promotion import floats as floats
from reference.linalg.promotion import is_exact as is_exact
from reference.linalg.promotion import promote as promote
from reference.linalg.pseudoinverse import pinv
from reference.linalg.scalars import as_number as as_number
from reference.linalg.scalars import non_negative as non_negative
from reference.linalg.scalars import positive as positive
from reference.linalg.scalars import whole_number as whole_number
from reference.linalg.systems import determinant, inverse, solve
from reference.linalg.vector import Vector, VectorLike
from reference.linalg.vector import as_vector as as_vector

# The checks and conversions that are imported as themselves serve the other
# packages, and are no part of the API.
__all__ = [
    "EPSILON",
    "LU",
    "QR",
    "SVD",
    "Matrix",
    "MatrixLike",
    "Number",
    "Vector",
    "VectorLike",
    "cholesky",
    "condition_number",
    "determinant",
    "inverse",
    "lu",
    "outer",
    "pinv",
    "qr",
    "rank",
    "solve",
    "svd",
]
