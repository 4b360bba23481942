import math
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import (
    DomainError,
    IllConditionedError,
    SingularMatrixError,
)
from reference.linalg import (
    EPSILON,
    Matrix,
    Vector,
    determinant,
    inverse,
    lu,
    precise,
    promote,
    solve,
)
from tests import oracle
from tests.strategies import conditioned_matrix, seeds, units

SINGULAR = [[3, 1, 4], [5, 7, 12], [7, 2, 9]]


def hilbert(n):
    return Matrix([Fraction(1, i + j + 1) for j in range(n)] for i in range(n))


def test_the_pivot_is_the_first_of_the_largest_candidates():
    assert lu([[1, 1, 0], [-2, 0, 0], [2, 0, 1]]).order == (1, 0, 2)


@pytest.mark.parametrize(
    ("A", "b"), [([[0, 2], [3, 1]], [4, 5]), ([[1e-18, 2], [-3, 1]], [4, -1])]
)
def test_a_zero_or_tiny_first_entry_does_no_harm(A, b):
    assert solve(A, b) == Vector([1, 2])


def test_the_hilbert_matrix_has_its_known_inverse_and_determinant():
    assert inverse(hilbert(4))[3] == Vector([-140, 1680, -4200, 2800])
    assert determinant(hilbert(4)) == Fraction(1, 6048000)


@given(seeds, st.floats(0, 10))
def test_in_floats_the_error_is_a_few_kappa_epsilon(seed, power):
    A, b = conditioned_matrix(seed, 4, 4, 10**power), [1, -2, 3, 5]
    # Each of the 3n roundings behind an entry is magnified at most κ times.
    digits = -math.log10(12 * 10**power * EPSILON)
    x, expected = solve(A, b), oracle.solve(A, b)
    assert (A @ x - b).norm() <= 12 * EPSILON * x.norm()
    assert oracle.digits(x, expected) >= digits
    assert oracle.digits(inverse(A).T[0], oracle.solve(A, [1, 0, 0, 0])) >= (
        digits - math.log10(inverse(A).norm() / inverse(A).T[0].norm())
    )
    assert oracle.digits([determinant(A)], [oracle.determinant(A)]) >= digits


@given(st.lists(units, min_size=3, max_size=3), st.booleans())
def test_the_units_of_rows_or_of_columns_cost_no_digits(sizes, of_rows):
    Z, D = Matrix([[2, 1, 1], [1, -3, 1], [1, 1, 4]]), Matrix.diagonal(sizes)
    A, b = (D @ Z, D @ [1, 2, 3]) if of_rows else (Z @ D, [1, 2, 3])
    assert oracle.digits(solve(A, b), oracle.solve(A, b)) >= 11
    assert oracle.digits([determinant(A)], [oracle.determinant(A)]) >= 11


@pytest.mark.parametrize("unit", [1e-14, 1e-30, 1e-200])
def test_the_rounding_in_a_short_column_does_not_swamp_the_answer(unit):
    Z = Matrix([[0.1, 0.7, 0.3], [0.9, 0.2, 0.6], [0.7, 0.5, 1.1]])
    A = Z @ Matrix.diagonal([1, 1, unit])
    for b in A.T[1], A.T[0] + A.T[1]:
        assert oracle.digits(solve(A, b), oracle.solve(A, b)) >= 14


@pytest.mark.parametrize("number", [float, Fraction])
def test_a_singular_matrix_is_refused_even_if_rounding_hides_it(number):
    A = number(1) * Matrix(SINGULAR)
    for call in lambda: solve(A, [1, 0, 0]), lambda: inverse(A):
        with pytest.raises(SingularMatrixError, match="pinv"):
            call()
    assert determinant(A) == 0


def test_a_zero_pivot_in_fractions_is_a_verdict_and_no_loss_of_digits():
    with pytest.raises(SingularMatrixError) as refusal:
        lu(Fraction(1) * Matrix(SINGULAR))
    assert refusal.type is SingularMatrixError


def test_only_the_final_product_must_fit_in_a_float():
    large, small = 2.0**600, 2.0**-600
    assert determinant(Matrix.diagonal([large, large, small, -small])) == -1
    for size in large, small:
        with pytest.raises(DomainError, match=r"determinant .* range"):
            determinant(Matrix.diagonal([size, size]))


def test_a_solution_that_underflows_is_not_passed_off_as_zero():
    with pytest.raises(DomainError, match="range of floats"):
        solve([[1e200]], [1e-200])
    assert solve([[1e200]], [0]) == Vector([0])


def test_the_least_normal_float_is_still_a_solution():
    assert solve([[2.0**511]], [2.0**-511]) == Vector([2.0**-1022])


def test_an_elimination_that_overflows_is_refused():
    big = 2.0**1023
    with pytest.raises(DomainError, match="largest float"):
        solve([[big, big], [-big, big]], [big, 0])


@pytest.mark.parametrize("corner", [1e-40, 1e-300, 0.0])
def test_a_determinant_inside_a_formula_is_zero_only_if_it_is(corner):
    formula = precise(lambda A: determinant(*promote(A)))
    assert formula(Matrix([[1, 0], [0, corner]])) == corner
    assert formula(Matrix(SINGULAR)) == 0


@pytest.mark.parametrize("x", [sys.float_info.min, sys.float_info.max])
def test_a_determinant_may_lie_at_either_end_of_the_floats(x):
    assert determinant([[x]]) == x


@given(seeds, st.floats(6, 18))
def test_half_of_the_digits_are_right_or_the_matrix_is_singular(seed, power):
    A, b = conditioned_matrix(seed, 4, 4, 10**power), [1, -2, 3, 5]
    try:
        x = solve(A, b)
    except SingularMatrixError:
        assert power > 13
    else:  # less one digit, as the condition number is only estimated
        assert oracle.digits(x, oracle.solve(A, b)) > 7


def test_tenths_that_are_dependent_but_for_their_rounding_are_refused():
    with pytest.raises(SingularMatrixError, match="to within rounding"):
        solve([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]], [1, 0, 0])


def ones_and_minus_ones(n, last):
    return Matrix(
        [(j in (i, last)) - (j < i) for j in range(n)] for i in range(n)
    )


@pytest.mark.parametrize(
    "A",
    [
        1.0 * hilbert(10),
        ones_and_minus_ones(40, last=39),  # the last column doubles each step
        (L := ones_and_minus_ones(18, None)) @ L.T / 3,  # no pivot is small
        [[1, 1e20], [1, 1]],
        [[2e-30, 3e10], [5e-50, -7e-10]],
    ],
)
def test_what_floats_would_spoil_is_solved_again_in_decimals(A):
    for b in (
        [math.sin(i + 1) for i in range(len(A))],
        Matrix(A) @ ([1] * len(A)),
    ):
        assert oracle.digits(solve(A, b), oracle.solve(A, b)) >= 15


def test_a_determinant_that_rounding_would_spoil_is_found_in_decimals():
    assert determinant([[1e8 + 1, 1e8], [1e8, 1e8 - 1]]) == -1
    assert determinant([[1] * 100] * 100) == 0
    with pytest.raises(IllConditionedError, match="fractions"):
        determinant([[1] * 101] * 101)


def test_a_solution_that_overflows_is_refused():
    with pytest.raises(DomainError, match=r"weight .* range of floats"):
        solve([[1e-200]], [1e200])


def test_an_entry_that_underflows_is_refused_only_if_it_matters():
    A = Matrix([[1, 0, 0], [-1e-160, 1, 0], [0, -1e-160, 1]])
    assert solve(A, [1, 0, 0]) == Vector([1, 1e-160, 1e-320])
    with pytest.raises(DomainError, match=r"weight .* range of floats"):
        solve([[1, 0], [0, 1e200]], [1e-200, 1e-200])


def test_the_factors_solve_for_any_right_side():
    factors = lu([[0, 2], [3, 1]])
    assert [factors.solve([4, 5]), factors.solve([2, 1])] == [[1, 2], [0, 1]]
