import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.linalg import (
    EPSILON,
    Matrix,
    Vector,
    as_matrix,
    as_vector,
    floats,
    is_exact,
    outer,
    promote,
)
from reference.linalg.kernels import plain_dot
from tests import oracle
from tests.strategies import fractions, matrices, sides, vectors

A = Matrix([[1, 2, 3], [4, 5, 6]])
vector_pairs = sides.flatmap(lambda n: st.tuples(vectors(n), vectors(n)))


@st.composite
def there_and_back(draw):
    """An m × n matrix and an n × m one, so that both products exist."""
    m, n = draw(sides), draw(sides)
    return draw(matrices(m, n)), draw(matrices(n, m))


@pytest.mark.equation("vector-arithmetic")
def test_vectors_add_and_scale_entry_by_entry():
    u, v = Vector([1, -2]), Vector([4, 8])
    assert u + v == Vector([5, 6])
    assert u - v == Vector([-3, -10])
    assert 3 * u == u * 3 == Vector([3, -6])
    assert -u == Vector([-1, 2])
    assert v / 4 == Vector([1, 2])
    assert u.times(v) == Vector([4, -16])
    assert v.over(u) == Vector([4, -4])


@pytest.mark.equation("vector-arithmetic")
def test_matrices_add_and_scale_entry_by_entry():
    assert (A + A).tolist() == (2 * A).tolist() == [[2, 4, 6], [8, 10, 12]]
    assert A - 3 * A == -A / 0.5


@pytest.mark.equation("dot-product", "vector-arithmetic")
@given(vector_pairs, fractions)
def test_the_dot_product_is_symmetric_and_linear(pair, c):
    u, v = pair
    assert u @ v == v @ u == plain_dot(u, v) == oracle.dot(u, v)
    assert (u + c * v) @ v == u @ v + c * (v @ v)


@pytest.mark.equation("euclidean-norm", "other-norms", "frobenius-norm")
def test_the_norms_of_small_examples():
    v = Vector([3, -12, 4])
    assert (v.norm_1(), v.norm(), v.norm_max()) == (19, 13, 12)
    assert Matrix([[1, -2], [2, 4]]).norm() == 5


@pytest.mark.equation("euclidean-norm", "other-norms", "dot-product")
@given(vector_pairs)
def test_the_norms_are_ordered_and_bound_the_dot_product(pair):
    u, v = pair
    assert u.norm_max() ** 2 <= u @ u <= u.norm_1() ** 2
    assert (u @ v) ** 2 <= (u @ u) * (v @ v)
    # The entries, the length and the root each round once.
    assert u.norm() == pytest.approx(math.sqrt(u @ u), rel=3 * EPSILON)


@pytest.mark.equation("euclidean-norm")
@pytest.mark.parametrize("unit", [2.0**-1000, 2.0**1000])
def test_a_length_survives_squares_that_floats_cannot_hold(unit):
    assert (unit * Vector([3, 4])).norm() == 5 * unit


@pytest.mark.equation("matrix-vector-product", "matrix-product", "transpose")
def test_products_take_rows_with_columns():
    assert A.T.tolist() == [[1, 4], [2, 5], [3, 6]]
    assert A @ [1, 0, -2] == Vector([-5, -8])
    assert Vector([1, -1]) @ A == [1, -1] @ A == Vector([-3, -3, -3])
    B = Matrix([[1, 0], [0, 1], [2, -1]])
    assert (A @ B).tolist() == [[7, -1], [16, -1]]
    assert (A.T @ A).tolist() == [[17, 22, 27], [22, 29, 36], [27, 36, 45]]
    assert (A @ A.T).tolist() == [[14, 32], [32, 77]]
    assert outer([1, 2], [3, 4, 5]).tolist() == [[3, 4, 5], [6, 8, 10]]


@pytest.mark.equation("matrix-product", "matrix-vector-product")
@given(there_and_back())
def test_a_product_applies_one_matrix_after_the_other(pair):
    A, B = pair
    x = B[0]
    assert (A @ B) @ x == A @ (B @ x)
    assert (A @ B) @ A == A @ (B @ A)
    assert Matrix.identity(len(A)) @ A == A @ Matrix.identity(len(B)) == A


@pytest.mark.equation("transpose", "matrix-product")
@given(there_and_back())
def test_the_transpose_of_AB_is_B_transposed_times_A_transposed(pair):
    A, B = pair
    assert (A @ B).T == B.T @ A.T
    assert A.T.T == A


@pytest.mark.equation("trace", "frobenius-norm")
@given(there_and_back())
def test_AB_and_BA_have_one_trace(pair):
    A, B = pair
    assert (A @ B).trace() == (B @ A).trace()
    root = math.sqrt((A.T @ A).trace())
    assert A.norm() == pytest.approx(root, rel=3 * EPSILON)


@pytest.mark.equation("trace")
def test_the_trace_is_the_sum_of_the_diagonal():
    assert Matrix([[1, 20], [300, 4000]]).trace() == 4001


@pytest.mark.equation("matrix-product", "dot-product")
def test_in_floats_a_product_errs_by_at_most_n_epsilon_of_its_terms():
    A = Matrix([math.sin(7 * i + j) for j in range(6)] for i in range(4))
    B = Matrix([math.cos(5 * i - j) for j in range(3)] for i in range(6))
    for a, row in zip(oracle.exact(A), oracle.exact(A @ B)):
        for b, entry in zip(oracle.exact(B.T), row):
            terms = oracle.dot(map(abs, a), map(abs, b))
            assert abs(entry - oracle.dot(a, b)) <= 6 * EPSILON * terms


def test_editing_a_list_never_changes_a_matrix():
    rows = [[1, 2], [3, 4]]
    A, v = Matrix(rows), Vector(rows[0])
    rows[0][0] = A.tolist()[1][1] = v.tolist()[1] = 99
    assert (A.tolist(), v.tolist()) == ([[1, 2], [3, 4]], [1, 2])


def test_rows_slices_and_hashes_behave_as_in_a_tuple():
    assert (A[1], A[1][1:]) == (Vector([4, 5, 6]), Vector([5, 6]))
    assert (A[:1].shape, A.shape, len(A)) == ((1, 3), (2, 3), 2)
    assert len({A, 1.0 * A, A[0], 1.0 * A[0]}) == 2
    assert len({hash(A), hash(-A), hash(A[0]), hash(A[1])}) == 4


@pytest.mark.parametrize(
    ("entries", "number", "kind"),
    [
        ([1, 2], 3, float),
        ([1, Fraction(1, 2)], 3, Fraction),
        ([1, 2], Fraction(1, 2), Fraction),
        ([1, Fraction(1, 2)], 3.0, float),
    ],
)
def test_a_call_is_exact_with_a_fraction_and_no_float(entries, number, kind):
    v, A, c = promote(Vector(entries), Matrix([entries]), number)
    assert {*map(type, [*v, *A.entries(), c])} == {kind}
    assert {*map(type, *floats(v))} == {float}


@pytest.mark.parametrize("x", [Fraction(1, 2), 0.5])
def test_a_number_vector_or_matrix_is_exact_if_it_holds_fractions(x):
    for value in x, Vector([x]), Matrix([[x]]):
        assert is_exact(value) == isinstance(x, Fraction)


def test_what_needs_no_conversion_is_not_copied():
    exact = Fraction(1) * A
    assert as_matrix(A, "A") is A
    assert as_vector(v := A[0], "v") is v
    assert promote(exact, 1)[0] is exact
    assert A.T.T.rows is A.rows
