import math
import pickle
import random
import statistics
from fractions import Fraction

import pytest
from hypothesis import assume, given
from pytest import approx  # noqa: PT013

from reference.data import load
from reference.errors import DomainError, ShapeError, SingularMatrixError
from reference.linalg import Matrix, Vector
from reference.regression import add_intercept, least_squares, summarize
from tests import oracle
from tests.strategies import conditioned_matrix, exact_problems, line

# Sums in Q may cancel a hundredfold before they are made exact.
ROUNDING = 1e-13
X3, Y3 = line([0, 1, 2]), [1, 2, 2]
X4, Y4 = line([0, 1, 2, 3]), [0, 1, 1, 3]
TIMES = line(1.8e12 + 1000 * i for i in range(4))


def close(want):
    return approx(want, rel=ROUNDING, abs=0)


def exact_errors(X, y):
    """Return r, s and the standard errors of these very numbers."""
    X, theta = oracle.exact(X), oracle.least_squares(X, y)
    r = [Fraction(y_i) - oracle.dot(x, theta) for x, y_i in zip(X, y)]
    columns, n = list(zip(*X)), len(theta)
    gram = [[oracle.dot(u, v) for v in columns] for u in columns]
    s2 = oracle.dot(r, r) / (len(X) - n)
    C = [oracle.solve(gram, e)[j] for j, e in enumerate(Matrix.identity(n))]
    return r, math.sqrt(s2), [math.sqrt(s2 * c) for c in C]


@pytest.mark.equation("residual-sd", "standard-error", "spread")
@given(exact_problems())
def test_standard_errors_are_s_times_the_roots_of_the_diagonal(problem):
    X, y = problem
    r, s, errors = exact_errors(X, y)
    assume(any(r))
    for fit in summarize(X, y), summarize(1.0 * X, 1.0 * y):
        # Rounding the fractions themselves moves the answer by κε.
        assert fit.sigma == approx(s, rel=1e-9)
        assert list(fit.standard_errors) == approx(errors, rel=1e-9)


@pytest.mark.equation("straightening", "clean-residual", "spread")
@pytest.mark.parametrize("condition", [1, 50, 1e3, 1e6, 1e9, 1e12])
def test_conditioning_costs_no_digits(condition):
    X = conditioned_matrix(1, 8, 3, condition)
    y = [math.sin(i) for i in range(8)]
    fit, (r, s, errors) = summarize(X, y), exact_errors(X, y)
    assert fit.theta == least_squares(X, y)
    assert oracle.digits(fit.residuals, r) > 13
    assert [fit.sigma, *fit.standard_errors] == close([s, *errors])


@pytest.mark.equation("standard-error", "r-squared", "f-test")
def test_longley_meets_the_certified_values():
    data = load("longley")
    fit = summarize(add_intercept(data.X), data.y)
    assert fit.standard_errors[0] == close(890420.383607373)
    assert fit.standard_errors[6] == close(455.478499142212)
    assert fit.sigma == close(304.854073561965)
    assert fit.r_squared == close(0.995479004577296)
    assert fit.f_statistic == close(330.285339234588)


@pytest.mark.equation("t-test", "confidence-interval")
def test_one_degree_of_freedom_gives_cauchys_distribution():
    fit = summarize(X3, Y3)  # s² = 1/6, and the slope's error is 1/√12
    assert fit.t_values[1] == close(math.sqrt(3))
    assert fit.p_values[1] == close(1 / 3)
    assert summarize(X3, Y3[::-1]).p_values[1] == close(1 / 3)
    half = 1 / math.sqrt(12)  # the quartiles of Cauchy's are ±1
    assert fit.confidence_intervals(0.5)[1] == close((0.5 - half, 0.5 + half))


@pytest.mark.equation("mean-interval", "prediction-interval")
@pytest.mark.parametrize("X", [X4, oracle.exact(X4), TIMES])
def test_intervals_for_a_line_follow_the_textbook_formula(X):
    fit, x = summarize(X, Y4), [1, X[0][1] + 5 * (X[1][1] - X[0][1])]
    t_star = 0.95 * math.sqrt(2 / (1 - 0.95**2))  # closed form at ν = 2
    h = 1 / 4 + 3.5**2 / 5
    assert fit.predict(x) == close(4.4)
    for got, v in (
        (fit.mean_interval(x), h),
        (fit.prediction_interval(x), 1 + h),
    ):
        half = t_star * math.sqrt(0.35 * v)
        assert got == close((4.4 - half, 4.4 + half))


@pytest.mark.equation(
    "confidence-interval", "mean-interval", "prediction-interval"
)
def test_intervals_cover_at_their_stated_rate():
    rng, trials, level, hits = random.Random(1), 200, 0.7, []
    for _ in range(trials):
        fit = summarize(X4, [1 + 2 * x + rng.gauss(0, 3) for _, x in X4])
        cases = [
            (fit.confidence_intervals(level)[1], 2),
            (fit.mean_interval([1, 2], level), 5),
            (fit.prediction_interval([1, 2], level), 5 + rng.gauss(0, 3)),
        ]
        hits.append([low <= truth <= high for (low, high), truth in cases])
    error = math.sqrt(level * (1 - level) / trials)
    rates = list(map(statistics.fmean, zip(*hits)))
    assert rates == approx([level] * 3, abs=3 * error)


@pytest.mark.equation(
    "sums-of-squares", "r-squared", "adjusted-r-squared", "f-test"
)
@given(exact_problems())
def test_r_squared_and_f_compare_the_fit_with_the_mean(problem):
    X, y = problem
    (m, n), fit, r = X.shape, summarize(X, y), exact_errors(X, y)[0]
    RSS, TSS = oracle.dot(r, r), m * statistics.pvariance(y)
    assume(RSS and n > 1)
    assert fit.r_squared == 1 - RSS / TSS
    assert fit.adjusted_r_squared == 1 - (RSS / (m - n)) / (TSS / (m - 1))
    assert fit.f_statistic == (TSS - RSS) / (n - 1) / (RSS / (m - n))


@pytest.mark.equation("f-test", "t-test")
def test_with_one_feature_f_is_t_squared():
    fit = summarize(X4, Y4)
    assert fit.f_statistic == close(fit.t_values[1] ** 2)
    assert fit.f_p_value == close(fit.p_values[1])


@pytest.mark.equation("sums-of-squares", "r-squared")
def test_without_an_intercept_r_squared_is_uncentred():
    fit = summarize([[Fraction(1)], [2], [3]], [11, 10, 12])
    assert fit.r_squared == Fraction(4489, 5110)
    assert "R-squared (uncentred): 0.878474" in str(fit)


@pytest.mark.equation("residual-sd", "clean-residual")
@pytest.mark.parametrize(
    ("x_unit", "y_unit", "offset"),
    [(1e300, 1e300, 0), (1e-300, 1e-300, 0), (1e-200, 1, 0), (1, 1, 1e14)],
)
def test_units_and_offsets_change_no_test(x_unit, y_unit, offset):
    X = line(x_unit * x for x in range(4))
    fit = summarize(X, [offset + y_unit * y for y in Y4])
    assert fit.sigma == close(y_unit * math.sqrt(0.35))
    assert fit.r_squared == close(81 / 95)
    assert fit.t_values[1] == close(0.9 / math.sqrt(0.07))


def test_fractions_whose_squares_pass_the_floats_are_summarised():
    fit = summarize(X4, [Fraction(y, 10**200) for y in Y4])
    assert fit.sigma == close(1e-200 * math.sqrt(0.35))


@pytest.mark.parametrize("number", [float, Fraction])
@pytest.mark.parametrize(
    ("X", "y", "name", "reason"),
    [
        (line([0, 1]), [1, 3], "sigma", "no degrees of freedom"),
        ([[1]], [5], "standard_errors", "no degrees of freedom"),
        (X3, [0.7, 0.7, 0.7], "r_squared", "constant"),
        ([[2], [3]], [0, 0], "r_squared", "constant"),
        (TIMES, [1, 3, 5, 7], "t_values", "perfect"),
        ([[1], [1], [1]], [0.1, 0.2, 0.7], "f_statistic", "only an intercept"),
    ],
)
def test_what_is_undefined_is_none_with_a_reason(X, y, name, reason, number):
    fit = summarize(X, map(number, y))
    assert getattr(fit, name) is None
    assert reason in fit.undefined[name]
    for field, value in vars(fit).items():
        gap = value is None or (type(value) is tuple and None in value)
        assert gap == (field in fit.undefined)
    assert "leverage" not in str(fit)
    assert reason in " ".join(str(fit).split())
    assert "nan" not in str(fit)


def test_differences_of_rounding_alone_are_not_noise():
    assert summarize(X3, [0.3, 0.1 + 0.2, 0.3]).r_squared is None
    fit = summarize(X4, [0.3, 0.4, 0.5, 0.6])
    assert (fit.sigma, fit.r_squared, fit.p_values) == (0, 1, None)


def test_a_huge_value_that_is_fitted_exactly_hides_no_noise():
    fit = summarize(line([0, 0, 0, 1]), [1, 2, 3, 1e20])
    assert fit.sigma == close(1)


def test_no_degrees_of_freedom_give_no_intervals():
    fit = summarize(line([0, 1]), [1, 3])
    assert fit.predict([1, 2]) == close(5)
    assert fit.confidence_intervals() is None
    assert fit.mean_interval([1, 2]) is fit.prediction_interval([1, 2]) is None


def test_the_table_lines_up_with_chinese_names():
    header, *rows = str(summarize(X4, Y4, names=["截距", "面积 m2"])).split(
        "\n"
    )[2:5]
    assert rows[1].split()[2:6] == ["0.9", "0.264575", "3.402", "0.0766"]
    assert [len(row) + 2 for row in rows] == [len(header)] * 2


def test_a_summary_is_a_value():
    fit = summarize(iter(X4), iter(Y4), names=iter(["x1"]))
    assert fit == summarize(X4, Y4) == pickle.loads(pickle.dumps(fit))
    assert fit.fitted + fit.residuals == Vector(Y4)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: summarize(X3, Y3, names="ab"), ShapeError, "must be a list"),
        (lambda: summarize(X3, Y3, names=[]), ShapeError, "names has 0"),
        (
            lambda: summarize(line([5, 5]), [1, 2]),
            SingularMatrixError,
            "'x1' is, to within rounding",
        ),
        (
            lambda: summarize([[1e300], [0]], [0, 1e-10]),
            DomainError,
            "a spread lies outside",
        ),
        (lambda: summarize([[1, 2]], [1]), SingularMatrixError, "more col"),
        (
            lambda: summarize(line([5, 5, 5]), Y3, names=["dose"]),
            SingularMatrixError,
            "'dose' is, to within rounding, determined by 'intercept'",
        ),
        (
            lambda: summarize(line([0, 0, Fraction(0)]), Y3),
            SingularMatrixError,
            "'x1' is all zeros",
        ),
        (
            lambda: summarize(oracle.exact(X3), Y3).mean_interval(
                [1, 10**400]
            ),
            DomainError,
            "units",
        ),
        (lambda: summarize(X3, Y3).predict([2]), ShapeError, "intercept"),
        (
            lambda: summarize(X3, Y3).confidence_intervals(95),
            DomainError,
            "like 0.95",
        ),
        (
            lambda: summarize([[1e300], [2e300]], [1e-300, 1e-300]),
            DomainError,
            "units",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.equation("r-squared")
def test_r_squared_of_a_fit_that_explains_half_or_all():
    half = summarize([[1], [0]], [Fraction(1), 1])
    assert half.r_squared == Fraction(1, 2)
    assert "r_squared" not in half.undefined
    assert summarize(X3, [Fraction(1), 3, 5]).r_squared == 1


def test_fractions_tell_apart_values_that_floats_would_not():
    y = [1 + Fraction(k, 10**30) for k in range(3)]
    assert summarize(X3, y).r_squared == 1


@pytest.mark.equation("sums-of-squares")
def test_an_intercept_alone_explains_exactly_nothing():
    assert summarize([[1]] * 5, [0.3, 0.1, 0.9, 0.7, 0.2]).r_squared == 0


def test_an_f_past_1e290_is_refused():
    # ESS = 1, and RSS is the square of the second target.
    fit = summarize([[1], [0]], [1, Fraction(1, 10**145)])
    assert fit.f_statistic == 10**290
    with pytest.raises(DomainError, match="change the units"):
        summarize([[1], [0]], [1, Fraction(1, 2 * 10**145)])


@pytest.mark.parametrize("level", [0, 1, 1.5])
def test_a_level_lies_strictly_between_zero_and_one(level):
    with pytest.raises(DomainError, match="level must lie between 0 and 1"):
        summarize(X3, Y3).confidence_intervals(level)


@pytest.mark.parametrize(
    ("t", "shown"), [(9999, "9999.000"), (10_000, "10000"), (1e9, "1e+09")]
)
def test_a_large_t_is_shown_without_decimals(t, shown):
    # θ = t, and its standard error is 1.
    row = str(summarize([[1], [0]], [t, 1])).splitlines()[3]
    assert row.split()[3] == shown


def test_a_p_value_that_underflows_is_shown_as_a_bound():
    fit = summarize([[1]] + [[0]] * 4, [Fraction(10**100), 1, 1, 1, 1])
    assert "p-value: <1e-300" in str(fit)


def test_a_long_note_is_wrapped_to_79_columns_and_indented():
    text = str(summarize(line([0, 1]), [1, 3]))
    first, *rest = text.split("\n\n")[-1].splitlines()
    assert first.endswith("so no degrees of freedom:")
    assert all(len(row) <= 79 and row.startswith("  ") for row in rest)


@pytest.mark.equation("clean-residual")
def test_as_many_weights_as_rows_leave_no_residual_at_all():
    X = conditioned_matrix(1, 3, 3, 1e3)
    assert not any(summarize(X, [0.3, 1.9, 0.7]).residuals)
