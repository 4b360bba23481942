import math
import sys
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from hypothesis import assume, given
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
    balancing,
    determinant,
    inverse,
    lu,
    solve,
)
from reference.linalg.balancing import estimated_error
from reference.linalg.scaling import scale_of
from reference.linalg.triangular import back_substitution, forward_substitution
from tests import oracle
from tests.strategies import conditioned_matrix, matrices, seeds, sides, units

square_pairs = sides.flatmap(lambda n: st.tuples(*[matrices(n, n)] * 2))
SINGULAR = [[3, 1, 4], [5, 7, 12], [7, 2, 9]]


def hilbert(n):
    return Matrix([Fraction(1, i + j + 1) for j in range(n)] for i in range(n))


def sum_over_permutations(A):
    """The determinant by its definition."""
    return sum(
        (-1) ** sum(i > j for i, j in combinations(order, 2))
        * math.prod(row[j] for row, j in zip(oracle.exact(A), order))
        for order in permutations(range(len(A)))
    )


@pytest.mark.equation("forward-substitution", "back-substitution")
def test_a_triangular_system_is_solved_one_unknown_at_a_time():
    L, x = Matrix([[2, 0, 0], [3, -4, 0], [1, 5, 8]]), [7, -2, 3]
    assert forward_substitution(L.rows, L @ x) == x
    assert back_substitution(L.T.rows, L.T @ x) == x


@pytest.mark.equation("elimination", "pivoting", "lu-solve", "inverse")
@given(square_pairs)
def test_in_fractions_the_factors_solution_and_inverse_are_exact(pair):
    A, (b, *_) = pair
    assume(oracle.rank(A) == len(A))
    order, L, U = factors = lu(A)
    assert Matrix(A[i] for i in order) == L @ U
    assert max(map(abs, L.entries())) == 1
    for i in range(len(A)):
        assert (L[i][i], any(L[i][i + 1 :]), any(U[i][:i])) == (1, 0, 0)
    assert A @ solve(A, b) == A @ factors.solve(b) == b
    assert A @ inverse(A) == inverse(A) @ A == Matrix.identity(len(A))


@pytest.mark.equation("pivoting")
def test_the_pivot_is_the_first_of_the_largest_candidates():
    assert lu([[1, 1, 0], [-2, 0, 0], [2, 0, 1]]).order == (1, 0, 2)


@pytest.mark.equation("pivoting")
@pytest.mark.parametrize(
    ("A", "b"), [([[0, 2], [3, 1]], [4, 5]), ([[1e-18, 2], [-3, 1]], [4, -1])]
)
def test_a_zero_or_tiny_first_entry_does_no_harm(A, b):
    assert solve(A, b) == Vector([1, 2])


@pytest.mark.equation("determinant")
@given(square_pairs)
def test_the_determinant_of_a_product_is_the_product_of_theirs(pair):
    A, B = pair
    assert determinant(A) == determinant(A.T) == sum_over_permutations(A)
    assert determinant(A @ B) == determinant(A) * determinant(B)


@pytest.mark.equation("inverse", "determinant")
def test_the_hilbert_matrix_has_its_known_inverse_and_determinant():
    assert inverse(hilbert(4))[3] == Vector([-140, 1680, -4200, 2800])
    assert determinant(hilbert(4)) == Fraction(1, 6048000)


@pytest.mark.equation("lu-solve", "inverse", "determinant", "elimination")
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
    assert (
        oracle.digits([determinant(A)], [sum_over_permutations(A)]) >= digits
    )


@pytest.mark.equation("column-scaling")
@pytest.mark.parametrize(
    ("v", "scale"),
    [([3, 4], 4), ([-8], 8), ([0.7], 0.5), ([0, 0], 1), ([5e-324], 5e-324)],
)
def test_the_scale_is_the_power_of_two_at_or_below_the_length(v, scale):
    assert scale_of(v) == scale


@pytest.mark.equation("column-scaling", "determinant")
@given(st.lists(units, min_size=3, max_size=3), st.booleans())
def test_the_units_of_rows_or_of_columns_cost_no_digits(sizes, of_rows):
    Z, D = Matrix([[2, 1, 1], [1, -3, 1], [1, 1, 4]]), Matrix.diagonal(sizes)
    A, b = (D @ Z, D @ [1, 2, 3]) if of_rows else (Z @ D, [1, 2, 3])
    # Units that are only slightly uneven are kept, at an error under 1e-11.
    assert oracle.digits(solve(A, b), oracle.solve(A, b)) >= 11
    assert oracle.digits([determinant(A)], [sum_over_permutations(A)]) >= 11


@pytest.mark.equation("column-scaling", "lu-solve")
@pytest.mark.parametrize("unit", [1e-14, 1e-30, 1e-200])
def test_the_rounding_in_a_short_column_does_not_swamp_the_answer(unit):
    Z = Matrix([[0.1, 0.7, 0.3], [0.9, 0.2, 0.6], [0.7, 0.5, 1.1]])
    A = Z @ Matrix.diagonal([1, 1, unit])
    for b in A.T[1], A.T[0] + A.T[1]:
        assert oracle.digits(solve(A, b), oracle.solve(A, b)) >= 4


@pytest.mark.equation("condition-estimate")
def test_the_error_estimate_of_a_small_example():
    # L = [[1, 0], [½, 1]] and U = [[4, 3], [0, 4]]. The signs are −1 and +1,
    # so w = (−1/4, 7/16) and v = (−15/32, 14/32).
    estimate = estimated_error(lu([[4, 3], [2, 5.5]]))
    expected = 5 * math.hypot(15, 14) / 32
    assert estimate / EPSILON == pytest.approx(expected, rel=4 * EPSILON)


@pytest.mark.equation("condition-estimate")
@given(seeds, st.floats(9, 18))
def test_about_four_digits_are_right_or_solve_refuses(seed, power):
    A, b = conditioned_matrix(seed, 4, 4, 10**power), [1, -2, 3, 5]
    try:
        x = solve(A, b)
    except (IllConditionedError, SingularMatrixError):
        assert power > 10.5  # only where nκε is near 1e-4, or above
    else:
        assert oracle.digits(x, oracle.solve(A, b)) > 3.5


@pytest.mark.equation("condition-estimate", "pivoting")
@pytest.mark.parametrize("number", [float, Fraction])
def test_a_singular_matrix_is_refused_even_if_rounding_hides_it(number):
    A = number(1) * Matrix(SINGULAR)
    for call in lambda: solve(A, [1, 0, 0]), lambda: inverse(A):
        with pytest.raises(SingularMatrixError, match="pinv"):
            call()
    assert determinant(A) == 0


@pytest.mark.equation("condition-estimate")
def test_too_few_digits_are_refused_but_fractions_keep_them_all():
    A, x = hilbert(10), Vector([1] * 10)
    with pytest.raises(IllConditionedError, match="fractions"):
        solve(1.0 * A, A @ x)
    assert solve(A, A @ x) == x


@pytest.mark.equation("condition-estimate")
def test_entries_that_double_at_every_step_are_noticed():
    n = 60
    A = [[-(j < i) + (j in (i, n - 1)) for j in range(n)] for i in range(n)]
    with pytest.raises((IllConditionedError, SingularMatrixError)):
        solve(A, [math.sin(i) for i in range(n)])


@pytest.mark.equation("determinant")
def test_a_determinant_that_rounding_would_spoil_is_found_exactly():
    assert determinant([[1e8 + 1, 1e8], [1e8, 1e8 - 1]]) == -1
    assert determinant([[1] * 40] * 40) == 0
    with pytest.raises(IllConditionedError, match="fractions"):
        determinant([[1] * 41] * 41)


@pytest.mark.equation("determinant")
def test_only_the_final_product_must_fit_in_a_float():
    large, small = 2.0**600, 2.0**-600
    assert determinant(Matrix.diagonal([large, large, small, -small])) == -1
    for size in large, small:
        with pytest.raises(DomainError, match="range of floats"):
            determinant(Matrix.diagonal([size, size]))


def test_a_solution_that_underflows_is_not_passed_off_as_zero():
    with pytest.raises(DomainError, match="range of floats"):
        solve([[1e200]], [1e-200])
    assert solve([[1e200]], [0]) == Vector([0])


def test_the_least_normal_float_is_still_a_solution():
    assert solve([[2.0**511]], [2.0**-511]) == Vector([2.0**-1022])


@pytest.mark.equation("column-scaling")
def test_other_units_are_tried_if_elimination_overflows():
    big = 2.0**1023
    assert solve([[big, big], [-big, big]], [big, 0]) == Vector([0.5, 0.5])


@pytest.mark.equation("condition-estimate")
def test_a_refusal_says_how_much_rounding_is_magnified():
    # ‖u₁‖ = 1 and v = (−2/δ, 2/δ), so the factor is 2√2 / δ = 2.8e13.
    with pytest.raises(IllConditionedError, match=r"magnified 3e\+13 times"):
        solve([[1, 1], [1, 1 + 1e-13]], [1, 2])


@pytest.mark.equation("lu-solve")
def test_corrections_that_run_out_end_in_a_refusal(monkeypatch):
    monkeypatch.setattr(balancing, "MOST_CORRECTIONS", 1)
    with pytest.raises(IllConditionedError, match="too far apart"):
        solve([[1, 1e-200], [1, -1e-200]], [1, 1])


@pytest.mark.equation("determinant")
@pytest.mark.parametrize("x", [sys.float_info.min, sys.float_info.max])
def test_a_determinant_may_lie_at_either_end_of_the_floats(x):
    assert determinant([[x]]) == x
