from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.linalg import EPSILON, Matrix, inverse, pinv, rank
from reference.linalg.basis import float_basis, row_reduce
from reference.linalg.dependence import rank_factors, recipes
from reference.linalg.pseudoinverse import left_inverse
from tests import oracle
from tests.strategies import (
    any_rank_matrices,
    conditioned_matrix,
    exact_problems,
    seeds,
    units,
)


@pytest.mark.equation("pseudo-inverse", "left-inverse")
@given(any_rank_matrices())
def test_the_four_penrose_conditions_hold_exactly(A):
    P = pinv(A)
    assert A @ P @ A == A
    assert P @ A @ P == P
    assert (A @ P).T == A @ P
    assert (P @ A).T == P @ A


@pytest.mark.equation("pseudo-inverse", "pseudo-inverse-svd")
@given(any_rank_matrices())
def test_the_svd_in_floats_agrees_with_the_formula_in_fractions(A):
    expected = pinv(A)
    kappa = max(A.norm() * expected.norm(), 1)
    error = (pinv(1.0 * A) - expected).norm()
    # A⁺ magnifies the SVD's rounding, 10 nε, by κ.
    assert error <= 10 * max(A.shape) * EPSILON * kappa * expected.norm()


@pytest.mark.equation("row-reduction")
@given(any_rank_matrices().filter(lambda A: any(A.entries())))
def test_the_rank_factors_rebuild_A(A):
    chosen, C, F = rank_factors(A)
    assert C @ F == A
    assert F.tolist() == oracle.reduced(A)
    assert chosen == row_reduce(A)[0]
    assert rank(A) == rank(A.T) == len(chosen) == oracle.rank(C)


@pytest.mark.equation("left-inverse")
@given(exact_problems())
def test_independent_columns_have_a_left_inverse(problem):
    C, _ = problem
    assert left_inverse(C) @ C == Matrix.identity(C.shape[1])


@pytest.mark.equation("pseudo-inverse")
def test_the_pseudo_inverse_of_an_invertible_matrix_is_its_inverse():
    A = Matrix([[Fraction(2), 1], [5, 3]])
    assert pinv(A) == inverse(A) == Matrix([[3, -1], [-5, 2]])


@pytest.mark.equation("pseudo-inverse", "pseudo-inverse-svd")
@pytest.mark.parametrize("unit", [1, 2.0**-900, 2.0**900])
def test_a_zero_column_gives_a_zero_row(unit):
    A = Matrix([[1, 2, 0], [2, 4, 0]])
    expected = pytest.approx(list((A.T / 25).entries()), 30 * EPSILON, 0)
    assert list((unit * pinv(unit * A)).entries()) == expected
    assert pinv(0 * A) == 0 * A.T


@pytest.mark.equation("pseudo-inverse-svd")
def test_a_short_column_is_not_taken_for_rounding():
    P = pinv([[1, 1e-30], [1, 3e-30]])
    expected = pytest.approx([1.5, -0.5, -5e29, 5e29], rel=100 * EPSILON)
    assert list(P.entries()) == expected


@pytest.mark.equation("numerical-rank", "column-scaling")
@given(any_rank_matrices(), st.lists(units, min_size=4, max_size=4))
def test_neither_rounding_nor_units_change_the_rank(A, sizes):
    assert rank(A @ Matrix.diagonal(sizes[: A.shape[1]])) == oracle.rank(A)


@pytest.mark.equation("numerical-rank")
@given(seeds, st.floats(0, 13))
def test_up_to_condition_1e13_the_rank_is_full(seed, power):
    assert rank(conditioned_matrix(seed, 7, 4, 10**power)) == 4


@pytest.mark.equation("numerical-rank")
@pytest.mark.parametrize(("gap", "expected"), [(1.4e-14, 1), (1.5e-14, 2)])
def test_the_line_lies_where_each_column_must_move_by_1e_14(gap, expected):
    # Each column moves half of the gap: a share gap / √2 in all.
    assert rank([[1.5, 3], [0, 3 * gap]]) == expected


@pytest.mark.equation("numerical-rank")
def test_the_least_share_estimates_the_condition_number():
    # (3, 4) is 2 (1.5, 0) + (0, 4), from terms of lengths 3 and 5.
    basis = float_basis(Matrix([[1.5, 3.0], [0.0, 4.0]]))
    assert basis.condition == pytest.approx(34**0.5 / 4, rel=8 * EPSILON)


@pytest.mark.equation("numerical-rank")
def test_a_small_difference_of_long_columns_is_dependent():
    start = [1.8e9 + 1000.1 * i for i in range(5)]
    duration = [0.1, 0.7, 0.3, 0.9, 0.2]
    assert rank([[s, s + d, d] for s, d in zip(start, duration)]) == 2


@pytest.mark.equation("numerical-rank")
def test_the_column_with_most_left_is_chosen_next():
    # After column 0, the others keep lengths 4, 15, 1 and 0.75. As shares of
    # their own lengths, those are 0.8, 0.38, 1 and 0.6.
    A = 1.0 * Matrix(
        [
            [64, 3, 36, 0, 1],
            [0, 4, 0, 0, 0],
            [0, 0, 15, 0, 0],
            [0, 0, 0, 1, 0],
            [0, 0, 0, 0, 0.75],
        ]
    )
    assert float_basis(A).chosen == [0, 3, 1, 4, 2]
    assert float_basis(A, prefer_long=True).chosen == [0, 2, 1, 3, 4]


@pytest.mark.equation("numerical-rank")
def test_R_is_triangular_and_keeps_the_products_of_the_columns():
    basis = float_basis(Matrix([[1.0, 1.0], [0.0, 1.0]]))
    assert basis.R == [[-1, -1], [0, -1]]


@pytest.mark.equation("pseudo-inverse")
def test_in_floats_short_columns_are_made_from_long_ones():
    A = Matrix([[1.0, 8.0], [2.0, 16.0]])
    assert rank_factors(A) == ([1], Matrix([[8], [16]]), Matrix([[1 / 8, 1]]))
    B = Matrix([[1.0, 8.0], [2.0, 3.0]])
    assert rank_factors(B)[1:] == (B, Matrix.identity(2))


@pytest.mark.equation("pseudo-inverse")
def test_a_weight_that_only_explains_rounding_is_left_out():
    # The last column is the sum of the first two, but for 2⁻⁶⁰ of the third.
    A = 1.0 * Matrix([[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 2.0**-60]])
    assert recipes(A, float_basis(A))[3] == {0: 1, 1: 1}
