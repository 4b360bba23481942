"""Vectors, matrices and their factorisations, in floats and in fractions."""

from reference.linalg.basis import rank
from reference.linalg.conditioning import condition_number
from reference.linalg.definite import cholesky
from reference.linalg.elimination import LU, lu
from reference.linalg.householder import QR, qr
from reference.linalg.jacobi import SVD, svd
from reference.linalg.kernels import EPSILON, Number
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix, outer
from reference.linalg.promotion import floats, is_exact, promote
from reference.linalg.pseudoinverse import pinv
from reference.linalg.scalars import (
    as_number,
    non_negative,
    positive,
    whole_number,
)
from reference.linalg.systems import determinant, inverse, solve
from reference.linalg.vector import Vector, VectorLike, as_vector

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
    "as_matrix",
    "as_number",
    "as_vector",
    "cholesky",
    "condition_number",
    "determinant",
    "floats",
    "inverse",
    "is_exact",
    "lu",
    "non_negative",
    "outer",
    "pinv",
    "positive",
    "promote",
    "qr",
    "rank",
    "solve",
    "svd",
    "whole_number",
]
