import math
import random
import re
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from reference.data import load
from reference.errors import (
    DomainError,
    IllConditionedError,
    MathError,
    SingularMatrixError,
)
from reference.linalg import EPSILON, Matrix, Vector, kernels, refinement
from reference.linalg.basis import float_basis
from reference.linalg.kernels import (
    exactly_rounded_dot,
    exactly_summed_dot,
    halves,
)
from reference.linalg.refinement import Wide, corrections, refinements
from reference.regression import add_intercept, least_squares, minimum_norm
from tests import oracle
from tests.strategies import (
    conditioned_matrix,
    exact_problems,
    line,
    seeds,
    units,
)

signed = st.builds(math.copysign, units, st.sampled_from([1, -1]))


def hard_problem(seed, power, residual, wild=False):
    """Return X of this condition, and y with this residual beside its fit."""
    rng = random.Random(seed)
    n = rng.randint(2, 4)
    X = conditioned_matrix(seed, rng.randint(n + 1, 9), n, 10**power)
    noise = [Fraction(rng.gauss(0, 1)) for _ in X]
    r = Vector(noise) - Matrix(oracle.exact(X)) @ oracle.least_squares(
        X, noise
    )
    y = X @ [rng.gauss(0, 1) for _ in range(n)] + residual * r
    sizes = [10 ** rng.uniform(-30, 30) if wild else 1 for _ in range(n + 1)]
    return X @ Matrix.diagonal(sizes[:n]), sizes[n] * y


@pytest.mark.equation("refinement", "refinement-defects", "wide-sum")
@given(
    seeds, st.floats(0, 12), st.sampled_from([0, 1e-8, 1, 1e8]), st.booleans()
)
def test_14_digits_are_right_up_to_condition_1e12(seed, power, residual, wild):
    X, y = hard_problem(seed, power, residual, wild)
    assert oracle.digits(least_squares(X, y), oracle.least_squares(X, y)) >= 14


@pytest.mark.equation("refinement", "exact-dot", "wide-sum")
@pytest.mark.parametrize("residual", [0, 1, 1e8])
@pytest.mark.parametrize("exact_dot", [kernels.exact_dot, exactly_rounded_dot])
def test_either_kernel_keeps_14_digits_at_the_limit(
    residual, exact_dot, monkeypatch
):
    monkeypatch.setattr(refinement, "exact_dot", exact_dot)
    X, y = hard_problem(5, 12, residual, wild=True)
    assert oracle.digits(least_squares(X, y), oracle.least_squares(X, y)) >= 14


@pytest.mark.equation("refinement")
@given(seeds, st.floats(12, 17))
@example(1159, 14.22325696539402)  # one correction is tiny by chance
def test_past_the_limit_it_is_right_or_it_refuses(seed, power):
    X, y = hard_problem(seed, power, residual=1)
    try:
        theta = least_squares(X, y)
    except MathError:
        assert power > 13
    else:
        assert oracle.digits(theta, oracle.least_squares(X, y)) >= 14


@pytest.mark.equation("refinement")
@given(exact_problems())
def test_fractions_are_exact_and_floats_agree_with_them(problem):
    X, y = 12 * problem[0], 12 * problem[1]  # whole, so floats hold them
    theta = Vector(oracle.least_squares(X, y))
    assert least_squares(X, y) == theta
    for solver in least_squares, minimum_norm:
        assert oracle.digits(solver(1.0 * X, y), theta) >= 15


@pytest.mark.equation("refinement", "refinement-defects")
def test_two_steps_mend_a_first_answer_that_has_no_right_digit():
    X, y = hard_problem(1, 9, residual=1)
    basis = float_basis(X)
    expected = oracle.least_squares(list(zip(*basis.Z)), y)
    steps = islice(refinements(basis, list(y)), 4)
    digits = [oracle.digits(x, expected) for x, _, _ in steps]
    # Plain QR errs by κ²ε, and each step leaves about κε = 2e-7 of that.
    assert digits[0] < 1 < 10 < digits[2]
    assert digits[3] > 15


@pytest.mark.equation("refinement-corrections")
def test_the_corrections_solve_both_equations():
    basis = float_basis(1.0 * Matrix([[1, 4], [2, 5], [2, 2]]))
    Z, f, g = Matrix(basis.Z).T, [1, -2, 4], [3, 5]
    dr, dx = corrections(basis, f, g)
    # The terms are as large as dx, and about 20 roundings touch each.
    tolerance = 20 * EPSILON * Vector(dx).norm()
    assert (Z @ dx + dr - f).norm() <= tolerance
    assert (Z.T @ dr - g).norm() <= tolerance


@pytest.mark.equation("split")
@given(signed)
def test_a_float_splits_exactly_into_two_of_26_bits(a):
    high, low = halves(a)
    assert Fraction(high) + Fraction(low) == a
    for half in high, low:
        assert (math.frexp(half)[0] * 2**26).is_integer()


@pytest.mark.equation("split")
def test_the_high_half_is_the_float_rounded_to_26_bits():
    assert halves(2.0**26 - 1) == (2**26 - 1, 0)
    assert halves(2**26 - 0.75) == (2**26 - 1, 0.25)
    assert halves(2**26 - 0.25) == (2**26, -0.25)


@pytest.mark.equation("exact-dot")
@given(st.lists(st.tuples(signed, signed), min_size=1, max_size=4))
def test_an_exact_dot_product_is_rounded_only_once(pairs):
    # The last term cancels all of the sum but its rounding.
    u, v = zip(*pairs, (-1.0, exactly_summed_dot(*zip(*pairs))))
    expected = oracle.dot(*oracle.exact([u, v]))
    assert exactly_rounded_dot(u, v) == float(expected)


def test_an_exactly_summed_dot_product_loses_no_small_term():
    assert exactly_summed_dot([1e20, 3, -1e20], [2, 5, 2]) == 15


@pytest.mark.equation("wide-sum")
def test_a_wide_vector_keeps_the_digits_that_a_float_drops():
    tiny = 2.0**-70
    x = Wide(([1.0],)).plus([tiny]).plus([2 * tiny])
    assert x.parts == ([1], [3 * tiny])
    assert Wide(([1.0],)).plus([0.5]).parts == ([1.5], [0])


@pytest.mark.equation("refinement")
@pytest.mark.parametrize(
    ("X", "y", "theta"),
    [
        (
            line(1.8e12 + 1000 * i for i in range(4)),
            [1, 3, 5, 7],
            [-3599999999, 0.002],
        ),
        (line([1e15, 2e15, 3e15]), [5, 4, 3], [6, -1e-15]),
        (line(range(5)), [0, 2, 4, 6, 8], [0, 2]),
        (line([-1, 0, 1]), [1, -2, 1], [0, 0]),
        (line([1, 2, 3]), [0, 0, 0], [0, 0]),
        ([[4]], [2], [0.5]),
        ([[1.5e308], [1.5e308]], [1.5e308, 1.5e308], [1]),
        ([[5e-324], [5e-324]], [1e-323, 2e-323], [3]),
        ([[1e-40], [1]], [1, 0], [1e-40]),  # y is all but normal to X
    ],
)
def test_awkward_data_give_the_nearest_floats(X, y, theta):
    assert least_squares(X, y).tolist() == theta


@pytest.mark.equation("refinement")
def test_a_cubic_in_raw_years_predicts_the_next():
    *X, later = [[x**k for k in range(4)] for x in range(2020, 2026)]
    assert least_squares(X, [-8, -1, 0, 1, 8]) @ later == 27


@pytest.mark.equation("refinement")
def test_longley_is_solved_to_the_last_digit():
    data = load("longley")
    X = add_intercept(data.X)
    expected = map(float, oracle.least_squares(X, data.y))
    assert least_squares(X, data.y) == Vector(expected)


@pytest.mark.equation("numerical-rank")
@pytest.mark.parametrize("number", [float, Fraction])
@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[1, 2], [2, 4], [3, 6]], "column 1 .* multiple of column 0 "),
        ([[1, 0, 1], [1, 0, 2], [1, 0, 4]], "column 1 of X is all zeros"),
        ([[1, x, 7] for x in range(4)], "column 2 .* multiple of column 0 "),
        (
            [[1, i * i, i % 2, 1 - i % 2] for i in range(6)],
            "column 3 .* combination of columns 0, 2 ",
        ),
        ([[1, 2, 3]], re.escape("more columns (3) than rows (1)")),
    ],
)
def test_a_refusal_names_the_column_and_minimum_norm(X, cause, number):
    with pytest.raises(SingularMatrixError, match=f"{cause}.*minimum_norm"):
        least_squares(number(1) * Matrix(X), range(len(X)))


@pytest.mark.equation("numerical-rank")
def test_a_quintic_in_raw_years_is_refused_until_they_are_centred():
    def quintic(years):
        return [[x**k for k in range(6)] for x in years]

    y = [x**5 for x in range(-4, 5)]
    with pytest.raises(SingularMatrixError, match=r"column 5 .* centre x"):
        least_squares(quintic(range(2018, 2027)), y)
    assert least_squares(quintic(range(-4, 5)), y) == Vector([0] * 5 + [1])


@pytest.mark.parametrize("x", [1e-200, 1e200])
def test_a_weight_that_floats_cannot_hold_is_refused(x):
    with pytest.raises(DomainError, match="range of floats"):
        least_squares([[x]], [1 / x])


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([], [], "X is empty"),
        ([[1, 2], [3]], [1, 2], "X[1] has length 1"),
        ([[1], [2]], [1], "X has 2 rows, but y has length 1"),
        ([[1], ["2"]], [1, 2], "X[1][0] is '2'"),
        ([[1], [2]], [1, math.nan], "y[1] is nan"),
        ([[1], [2]], [[1], [2]], "y[0] must be one number"),
    ],
)
def test_bad_data_are_refused_with_their_place(X, y, message):
    with pytest.raises(MathError, match=re.escape(message)):
        least_squares(X, y)


@pytest.mark.equation("split")
@pytest.mark.parametrize(
    ("a", "high"), [(2**25 + 0.5, 2**25), (2**25 + 1.5, 2**25 + 2)]
)
def test_a_float_of_27_bits_is_a_tie_and_rounds_to_even(a, high):
    assert halves(a) == (high, a - high)


@pytest.mark.equation("refinement")
def test_refinement_that_runs_out_of_steps_is_refused(monkeypatch):
    monkeypatch.setattr(refinement, "MOST_STEPS", 1)
    with pytest.raises(IllConditionedError, match="does not settle"):
        least_squares(*hard_problem(5, 12, residual=1))


@pytest.mark.equation("numerical-rank")
def test_in_fractions_only_an_exact_dependence_is_named():
    x = 1 + Fraction(1, 10**30)
    with pytest.raises(SingularMatrixError, match=r"column 2 .* of column 1 "):
        least_squares([[1, 1, 2], [1, x, 2 * x], [1, 1, 2]], [1, 2, 3])


@pytest.mark.equation("numerical-rank")
def test_of_two_dependences_the_one_that_ends_first_is_named():
    # Column 4 is column 1 less column 0, and column 3 is twice column 2.
    X = [[1, 1 + x, x * x, 2 * x * x, x] for x in (-2, -1, 0, 1, 2, 0, 0, 0)]
    with pytest.raises(SingularMatrixError, match=r"column 3 .* of column 2 "):
        least_squares(X, range(8))


def test_a_weight_may_underflow_only_if_it_is_rounding():
    big, small = 2.0**511, 2.0**-511
    assert least_squares([[big]], [small]) == Vector([2.0**-1022])
    # The second column explains a share ε of y, or twice that.
    X = [[1, 0], [0, big]]
    assert least_squares(X, [small, EPSILON * small]) == Vector(
        [small, 5e-324]
    )
    with pytest.raises(DomainError, match="range of floats"):
        least_squares(X, [small, 2 * EPSILON * small])
