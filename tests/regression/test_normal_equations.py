from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import DomainError, MathError, SingularMatrixError
from reference.linalg import Matrix, Vector, pinv
from reference.regression import (
    cost,
    minimum_norm,
    normal_equations,
    residuals,
)
from tests import oracle
from tests.strategies import (
    any_rank_matrices,
    conditioned_matrix,
    exact_problems,
    line,
    seeds,
    units,
    vectors,
)


@pytest.mark.equation("normal-equations", "residual")
@given(exact_problems())
def test_the_residual_is_normal_to_every_column(problem):
    X, y = problem
    r = residuals(X, y, normal_equations(X, y))
    assert not any(X.T @ r)


@pytest.mark.equation("normal-equations", "cost")
@given(exact_problems(), st.data())
def test_any_step_d_from_the_solution_adds_half_Xd_squared(problem, data):
    X, y = problem
    theta, d = normal_equations(X, y), data.draw(vectors(X.shape[1]))
    assert cost(X, y, theta + d) == cost(X, y, theta) + (X @ d) @ (X @ d) / 2


@pytest.mark.equation("normal-equations", "minimum-norm")
@given(exact_problems())
def test_at_full_rank_the_pseudo_inverse_gives_the_same_theta(problem):
    X, y = problem
    theta = Vector(oracle.least_squares(X, y))
    assert normal_equations(X, y) == pinv(X) @ y == minimum_norm(X, y) == theta


@pytest.mark.equation("normal-equations")
@given(exact_problems(), st.data())
def test_the_order_of_the_rows_does_not_matter(problem, data):
    X, y = problem
    shuffled = zip(*data.draw(st.permutations(list(zip(X, y)))))
    assert normal_equations(*shuffled) == normal_equations(X, y)


@pytest.mark.equation("normal-equations")
@given(units, units, units)
def test_bad_scaling_alone_is_not_singularity(a, b, c):
    X = [[a, b * x] for x in (-1, 0, 2)]
    y = [c * y_i for y_i in (1, 2, 5)]
    # Scaled, XᵀX has a condition number under 2: only a few ε are lost.
    expected = pytest.approx([31 / 14 * c / a, 19 / 14 * c / b], 1e-14, 0)
    assert list(normal_equations(X, y)) == expected


@pytest.mark.equation("normal-equations")
@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_squares_beyond_the_range_of_floats_do_no_harm(size):
    theta = normal_equations([[size], [2 * size]], [3 * size, 6 * size])
    assert list(theta) == pytest.approx([3], rel=1e-15)


@pytest.mark.equation("normal-equations-error")
@given(seeds, st.floats(0, 10), st.sampled_from([0, 1e-6, 1]))
def test_about_four_digits_are_right_or_it_refuses(seed, power, noise):
    X = conditioned_matrix(seed, 8, 3, condition=10**power)
    y = X @ [1, 2, 3] + noise * Vector([1, -1, 0, 2, 0, 0, 1, -3])
    try:
        theta = normal_equations(X, y)
    except MathError:
        assert power > 5  # only where κ²ε is near 1e-4, or above
    else:
        assert oracle.digits(theta, oracle.least_squares(X, y)) > 3.9


@pytest.mark.equation("normal-equations-error")
@pytest.mark.parametrize(
    ("X", "y"),
    [
        (line(1.8e12 + 1000 * i for i in range(4)), [1, 3, 5, 7]),
        # Here the predictions would be right, but the intercept wrong.
        (
            line(1e5 + 0.7 * i for i in range(9)),
            [300001 + 2.1 * i + (-1) ** i / 1e6 for i in range(9)],
        ),
    ],
)
def test_a_refusal_names_least_squares(X, y):
    with pytest.raises(MathError, match="least_squares"):
        normal_equations(X, y)


@pytest.mark.equation("normal-equations")
@pytest.mark.parametrize("number", [float, Fraction])
def test_dependent_columns_are_sent_to_minimum_norm(number):
    with pytest.raises(SingularMatrixError, match="minimum_norm"):
        normal_equations([[number(1), 2], [2, 4]], [1, 2])


@pytest.mark.equation("minimum-norm")
@given(any_rank_matrices(), st.data())
def test_minimum_norm_fits_best_and_lies_in_the_row_space(X, data):
    y = data.draw(vectors(len(X)))
    theta = minimum_norm(X, y)
    assert not any(X.T @ (y - X @ theta))
    assert oracle.rank([*X, theta]) == oracle.rank(X)


@pytest.mark.equation("minimum-norm", "right-inverse")
@pytest.mark.parametrize(
    ("X", "y", "theta"),
    [
        ([[1, 2], [2, 4], [3, 6]], [5, 10, 15], [1, 2]),
        ([[1, 2, 2]], [9], [1, 2, 2]),
        ([[1, 0], [1, 0]], [1, 3], [2, 0]),
        ([[0, 0]], [1], [0, 0]),
        (
            [[1, 0, t, t, 5] for t in range(18 * 10**11, 10**13, 1000)[:4]],
            [1, 1, -1, -1],
            [1440000001.2 / 26, 0, -4e-4, -4e-4, 1440000001.2 * 5 / 26],
        ),
        (
            [[1, x, 2 * x] for x in (1e15, 2e15, 3e15)],
            [5, 4, 3],
            [6, -2e-16, -4e-16],
        ),
    ],
)
def test_minimum_norm_is_shortest_in_the_original_units(X, y, theta):
    assert list(minimum_norm(X, y)) == pytest.approx(theta, rel=1e-14, abs=0)


@pytest.mark.equation("minimum-norm")
def test_a_rounded_copy_of_a_column_does_not_spoil_the_fit():
    times = [1.8e12 + 1001 * i for i in range(4)]
    X = Matrix([1, t, t / 1000] for t in times)
    # Terms of size 4e9 cancel in each prediction, so it is off by 4e9 ε.
    expected = pytest.approx([1, 3, 5, 7], abs=4e-6)
    assert list(X @ minimum_norm(X, [1, 3, 5, 7])) == expected


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_a_weight_outside_the_range_of_floats_is_refused(unit):
    with pytest.raises(DomainError, match="outside the range of floats"):
        normal_equations([[unit], [2 * unit]], [1 / unit, 2 / unit])


def test_the_smallest_units_cancel_between_x_and_y():
    tiny = 2.0**-1060
    assert normal_equations([[tiny], [tiny]], [tiny, 5 * tiny]) == Vector([3])
