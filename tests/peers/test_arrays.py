"""NumPy arrays go in and come out, and the factorisations agree with it."""

import re

import numpy as np
import pytest

from reference import linalg
from reference.errors import MathError
from reference.linalg import EPSILON, Matrix, Vector
from reference.regression import least_squares


@pytest.mark.parametrize("dtype", [float, np.float32, int, np.uint8, object])
def test_an_array_of_any_real_type_is_read_and_left_alone(dtype):
    X = np.array([[1, 0], [1, 1], [1, 2]], dtype)
    y, before = np.array([1, 3, 5], dtype), X.copy()
    assert least_squares(X, y) == least_squares(list(X), list(y))
    assert least_squares(X, y) == Vector([1, 2])
    assert (X == before).all()


def test_numpy_scalars_become_plain_numbers():
    v = Vector([np.int64(2**62), np.float32(0.5), np.True_, np.array(2.0)])
    assert list(map(type, v)) == [int, float, int, float]
    assert (v * np.int64(4))[0] == 2**64
    assert {*map(type, v / np.float32(2))} == {float}


def test_editing_an_array_never_changes_a_matrix():
    array = np.eye(2)
    A = Matrix(array)
    array[0, 0] = 9
    assert A == Matrix.identity(2)


def test_vectors_and_matrices_turn_into_arrays():
    A = Matrix([[1, 2], [3, 4]])
    assert np.array(A).tolist() == A.tolist()
    assert np.array(A @ np.array([1, 1])).tolist() == [3, 7]


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.zeros((0, 2)), "A is empty"),
        (np.zeros(2), "A[0] must be a list"),
        (np.zeros((2, 2, 2)), "A[0][0] must be one number"),
        (np.array([[1, np.nan]]), "A[0][1] is nan"),
        (np.array([[1j]]), "A[0][0] is 1j"),
        (np.array([["1"]]), "A[0][0] is '1'"),
        (np.ma.masked_equal([[1, -9]], -9), "A[0][1] is None"),
    ],
)
def test_a_bad_array_is_refused_with_its_place(array, message):
    with pytest.raises(MathError, match=re.escape(message)):
        linalg.rank(array)


@pytest.mark.parametrize("shape", [(8, 8), (30, 4), (4, 9)])
def test_the_factorisations_agree_with_numpy(shape):
    A = np.random.default_rng(0).normal(size=shape)
    gram = A.T @ A + np.eye(shape[1])
    # Both sides err by at most about mn κ ε.
    tolerance = A.size * np.linalg.cond(gram) * EPSILON
    for ours, theirs in [
        (linalg.svd(A).sigma, np.linalg.svd(A).S),
        (np.abs(linalg.qr(A).R), np.abs(np.linalg.qr(A).R)),
        (linalg.pinv(A), np.linalg.pinv(A)),
        (linalg.condition_number(A), np.linalg.cond(A)),
        (linalg.cholesky(gram), np.linalg.cholesky(gram)),
        (linalg.inverse(gram), np.linalg.inv(gram)),
        (linalg.determinant(gram), np.linalg.det(gram)),
    ]:
        error = np.linalg.norm(np.array(ours) - theirs)
        assert error <= tolerance * np.linalg.norm(theirs)
