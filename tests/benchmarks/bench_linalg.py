"""Every rival starts from the same nested lists, and pays to convert them."""

import matrixa
import numpy as np
from mpmath import fp

from reference.linalg import Matrix, solve, svd
from tests.benchmarks.harness import benchmark, normal_rows


@benchmark("product, n × n", sizes=(4, 20, 60, 150), time=3)
def product(n):
    A, B = normal_rows(n, n), normal_rows(n, n, seed=1)
    return {
        "ours": lambda: Matrix(A) @ Matrix(B),
        "matrixa": lambda: matrixa.Matrix(A) @ matrixa.Matrix(B),
        "mpmath": lambda: fp.matrix(A) * fp.matrix(B),
        "numpy": lambda: np.array(A) @ np.array(B),
    }


@benchmark("solve, n × n", sizes=(4, 20, 60, 150), time=3)
def square_system(n):
    A, (b,) = normal_rows(n, n), normal_rows(1, n, seed=1)
    column = [[b_i] for b_i in b]
    return {
        "ours": lambda: solve(A, b),
        "matrixa": lambda: matrixa.Matrix(A).solve(matrixa.Matrix(column)),
        "mpmath": lambda: fp.lu_solve(fp.matrix(A), fp.matrix(b)),
        "numpy": lambda: np.linalg.solve(A, b),
    }


def _svd(A):
    return {
        "ours": lambda: svd(A),
        "mpmath": lambda: fp.svd_r(fp.matrix(A)),
        "numpy": lambda: np.linalg.svd(A, full_matrices=False),
    }


@benchmark("svd, n × n", sizes=(4, 20, 60), time=3)
def square_svd(n):
    return _svd(normal_rows(n, n))


@benchmark("svd, m × 10", sizes=(50, 1000), time=1)
def tall_svd(m):
    return _svd(normal_rows(m, 10))
