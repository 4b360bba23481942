"""Every rival starts from the same nested lists, and pays to convert them.

mpmath has no pseudo-inverse, so there its time is that of the SVD alone.
"""

from functools import partial

import matrixa
import numpy as np
from mpmath import fp

from reference import linalg, regression
from reference.linalg import Matrix, solve, svd
from tests.benchmarks.goals import NUMPY
from tests.benchmarks.harness import benchmark, normal_rows


@benchmark("product, n × n", sizes=(4, 20, 60, 150), time=3, memory=2)
def product(n):
    A, B = normal_rows(n, n), normal_rows(n, n, seed=1)
    return {
        "ours": lambda: Matrix(A) @ Matrix(B),
        "matrixa": lambda: matrixa.Matrix(A) @ matrixa.Matrix(B),
        "numpy": lambda: np.array(A) @ np.array(B),
        NUMPY: partial(np.matmul, np.array(A), np.array(B)),
    }


@benchmark("solve, n × n", sizes=(4, 20, 60, 150), time=3, memory=2, large=250)
def square_system(n):
    A, (b,) = normal_rows(n, n), normal_rows(1, n, seed=1)
    column = [[b_i] for b_i in b]
    return {
        "ours": lambda: solve(A, b),
        "matrixa": lambda: matrixa.Matrix(A).solve(matrixa.Matrix(column)),
        "numpy": lambda: np.linalg.solve(A, b),
        NUMPY: partial(np.linalg.solve, np.array(A), np.array(b)),
    }


def _svd(A):
    return {
        "ours": lambda: svd(A),
        "mpmath": lambda: fp.svd_r(fp.matrix(A)),
        "numpy": lambda: np.linalg.svd(A, full_matrices=False),
    }


def _svd_with_arrays(A):
    thin = partial(np.linalg.svd, np.array(A), full_matrices=False)
    return _svd(A) | {NUMPY: thin}


@benchmark("svd, n × n", sizes=(4, 20, 60), time=3, memory=2)
def square_svd(n):
    return _svd_with_arrays(normal_rows(n, n))


@benchmark("svd, m × 10", sizes=(50, 1000), time=1, large=5000)
def tall_svd(m):
    return _svd_with_arrays(normal_rows(m, 10))


@benchmark("inverse, n × n", sizes=(4, 20, 60), time=3, memory=2, large=150)
def inverse(n):
    A = normal_rows(n, n)
    return {
        "ours": lambda: linalg.inverse(A),
        "matrixa": lambda: matrixa.Matrix(A).inverse(),
        "mpmath": lambda: fp.inverse(fp.matrix(A)),
    }


@benchmark(
    "determinant, n × n", sizes=(4, 20, 60), time=3, memory=2, large=250
)
def determinant(n):
    A = normal_rows(n, n)
    return {
        "ours": lambda: linalg.determinant(A),
        "matrixa": lambda: matrixa.Matrix(A).determinant(),
        "mpmath": lambda: fp.det(fp.matrix(A)),
    }


@benchmark("cholesky, n × n", sizes=(4, 20, 60), time=3, memory=2, large=250)
def cholesky(n):
    B = Matrix(normal_rows(2 * n, n))
    A = (B.T @ B).tolist()
    return {
        "ours": lambda: linalg.cholesky(A),
        "mpmath": lambda: fp.cholesky(fp.matrix(A)),
        "numpy": lambda: np.linalg.cholesky(A),
    }


@benchmark("qr, m × 10", sizes=(20, 500), time=1, large=3000)
def qr(m):
    A = normal_rows(m, 10)
    return {
        "ours": lambda: linalg.qr(A),
        "numpy": lambda: np.linalg.qr(A),
    }


def _with_a_dependent_column(m):
    return [[*row, row[0] + row[1]] for row in normal_rows(m, 9)]


@benchmark("rank, m × 10 of rank 9", sizes=(20, 500), time=1, large=3000)
def rank(m):
    A = _with_a_dependent_column(m)
    return {
        "ours": lambda: linalg.rank(A),
        "matrixa": lambda: matrixa.Matrix(A).rank(),
        "numpy": lambda: np.linalg.matrix_rank(A),
    }


@benchmark("pinv, m × 10 of rank 9", sizes=(20, 500), time=1, large=3000)
def pinv(m):
    A = _with_a_dependent_column(m)
    return _svd(A) | {
        "ours": lambda: linalg.pinv(A),
        "numpy": lambda: np.linalg.pinv(A),
    }


@benchmark(
    "minimum norm, m × 10 of rank 9", sizes=(20, 500), time=1, large=3000
)
def minimum_norm(m):
    X, (y,) = _with_a_dependent_column(m), normal_rows(1, m, seed=1)
    return _svd(X) | {
        "ours": lambda: regression.minimum_norm(X, y),
        "numpy": lambda: np.linalg.lstsq(X, y),
    }


@benchmark("lu, n × n", sizes=(4, 20, 60), time=3, memory=2, large=250)
def lu(n):
    A = normal_rows(n, n)
    return {
        "ours": lambda: linalg.lu(A),
        "mpmath": lambda: fp.LU_decomp(fp.matrix(A)),
    }


@benchmark("condition number, m × 10", (20, 1000), time=1, large=5000)
def condition_number(m):
    A = normal_rows(m, 10)
    return {
        "ours": lambda: linalg.condition_number(A),
        "numpy": lambda: np.linalg.cond(A),
    }


@benchmark("outer product, n × n", sizes=(4, 200), time=2, memory=2)
def outer(n):
    u, v = normal_rows(2, n)
    return {
        "ours": lambda: linalg.outer(u, v),
        "bare loop": lambda: [[a * b for b in v] for a in u],
    }


@benchmark("vector sum and dot product, n", sizes=(4, 10_000), time=1)
def vectors(n):
    u, v = normal_rows(2, n)
    return {
        "ours": lambda: (linalg.Vector(u) + v) @ v,
        "bare loop": lambda: sum((a + b) * b for a, b in zip(u, v)),
    }
