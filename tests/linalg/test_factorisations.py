import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import DomainError
from reference.linalg import EPSILON, Matrix, Vector, cholesky, qr
from reference.linalg.householder import mirror, reflect
from tests.linalg.measures import skew, unit_matrices
from tests.strategies import any_rank_matrices, units


@pytest.mark.equation("cholesky")
def test_cholesky_finds_the_factor_that_made_the_matrix():
    L = Matrix([[2, 0, 0], [3, 4, 0], [-1, 5, 7]])
    assert cholesky(L @ L.T) == L


@pytest.mark.equation("cholesky")
@given(any_rank_matrices(), st.lists(units, min_size=4, max_size=4))
def test_L_times_its_transpose_rebuilds_A_in_any_units(B, sizes):
    n = len(B)
    D = Matrix.diagonal(sizes[:n])
    A = D @ (B @ B.T + Matrix.identity(n)) @ D
    L = cholesky(A)
    for i, row in enumerate(L @ L.T - A):
        assert L[i][i] > 0
        assert not any(L[i][i + 1 :])
        for j, error in enumerate(row):
            # n + 1 roundings to factor, and as many to multiply back.
            size = math.sqrt(A[i][i] * A[j][j])
            assert abs(error) <= 2 * (n + 1) * EPSILON * size


@pytest.mark.equation("cholesky")
@pytest.mark.parametrize(
    ("A", "message"),
    [
        ([[1, 2], [2, 1]], "pivot of row 1 is -3"),
        ([[1, 1], [1, 1]], "pivot of row 1 is 0"),
        ([[1, 1], [1, 1 + 2 * EPSILON]], "not positive definite"),
        ([[-1]], "pivot of row 0"),
        ([[0]], "pivot of row 0"),
        ([[1e-300, 1e300], [1e300, 1]], "not positive definite"),
        ([[2, 1], [0, 2]], "not symmetric"),
        ([[2e-20, 1e-20], [0, 2e-20]], "not symmetric"),
    ],
)
def test_cholesky_refuses_what_is_not_symmetric_positive_definite(A, message):
    with pytest.raises(DomainError, match=message):
        cholesky(A)


@pytest.mark.equation("cholesky")
def test_a_pivot_just_above_rounding_is_accepted():
    assert cholesky([[1, 1], [1, 1 + 4 * EPSILON]])[1][1] == 2**-25


@pytest.mark.equation("householder-reflection")
def test_a_reflection_flips_the_normal_and_keeps_the_mirror():
    v, in_mirror, x = [0.5] * 4, [1, -1, 3, -3], [1, 2, 3, 4]
    assert reflect(v, v) == [-0.5] * 4
    assert reflect(v, in_mirror) == in_mirror
    assert reflect(v, x) == [-4, -3, -2, -1]
    assert reflect(v, reflect(v, x)) == x


@pytest.mark.equation("householder-vector", "householder-reflection")
@pytest.mark.parametrize(
    ("a", "k", "image"),
    [
        ([3, 4], 0, [-5, 0]),
        ([-3, 4], 0, [5, 0]),
        ([7, 1, -2, 2], 1, [7, -3, 0, 0]),
        ([1, 1e-9], 0, [-1, 0]),  # the other sign would cancel here
        ([7, 0, 0], 1, [7, 0, 0]),
    ],
)
def test_the_mirror_clears_a_column_below_entry_k(a, k, image):
    error = Vector(reflect(mirror(a, k), a)) - image
    assert error.norm() <= 4 * EPSILON * Vector(a).norm()


@pytest.mark.equation("qr")
@given(unit_matrices())
def test_QR_rebuilds_each_column_at_any_shape_rank_and_units(A):
    (m, n), (Q, R) = A.shape, qr(A)
    assert (Q.shape, R.shape) == ((m, min(m, n)), (min(m, n), n))
    assert not any(any(row[:i]) for i, row in enumerate(R))
    # A column meets n reflections, and each rounds by under (m + 6) ε.
    tolerance = n * (m + 6) * EPSILON
    assert skew(Q) <= tolerance
    for error, a in zip((Q @ R - A).T, A.T):
        assert error.norm() <= tolerance * a.norm()


@pytest.mark.equation("qr")
def test_R_of_a_small_example():
    _, R = qr([[1, -4], [2, 2], [2, 3]])
    assert (R - Matrix([[-3, -2], [0, -5]])).norm() <= 18 * EPSILON * 6


@pytest.mark.equation("qr")
@pytest.mark.parametrize(
    "A",
    [
        [[1, 1, 1], [1e-9, 0, 0], [0, 1e-9, 0], [0, 0, 1e-9]],
        [[1, 1], [0, 5e-324], [0, 5e-324]],
        [[0, 0], [0, 0]],
    ],
)
def test_Q_stays_orthonormal_when_the_columns_all_but_coincide(A):
    assert skew(qr(A).Q) <= 30 * EPSILON


@pytest.mark.equation("cholesky")
@pytest.mark.parametrize("unit", [2.0**-40, 1, 2.0**40])
def test_asymmetry_up_to_1e_8_of_the_diagonal_is_taken_for_rounding(unit):
    # The diagonal entries 4 and 25 have the geometric mean 10.
    L = cholesky(unit**2 * Matrix([[4, 6 + 0.99e-7], [6, 25]]))
    assert L == unit * Matrix([[2, 0], [3, 4]])
    with pytest.raises(DomainError, match="not symmetric"):
        cholesky(unit**2 * Matrix([[4, 6 + 1.01e-7], [6, 25]]))


@pytest.mark.equation("qr")
def test_a_column_past_the_last_mirror_is_only_reflected():
    assert qr([[2, 3]]) == (Matrix([[-1]]), Matrix([[-2, -3]]))
