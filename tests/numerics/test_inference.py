import decimal
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest

from reference.errors import DomainError, ShapeError, SingularMatrixError
from reference.linalg import Matrix, floats
from reference.regression import add_intercept, correlation, f_test, summarize
from tests import oracle
from tests.closeness import close
from tests.strategies import conditioned_matrix, line, real_problem

X3, Y3 = line([0, 1, 2]), [1, 2, 2]
X4, Y4 = line([0, 1, 2, 3]), [0, 1, 1, 3]
TIMES = line(1.8e12 + 1000 * i for i in range(4))
ONES, FIT = [[1]] * 4, summarize(X3, Y3)
MAY_BE_UNDEFINED = (
    "sigma standard_errors t_values p_values r_squared adjusted_r_squared "
    "f_statistic f_p_value standardised_residuals studentised_residuals "
    "cooks_distance"
)


@pytest.mark.parametrize("condition", [1, 1e3, 1e6, 1e9, 1e12])
def test_conditioning_costs_no_digits(condition):
    X = conditioned_matrix(1, 8, 3, condition)
    y = list(map(math.sin, range(8)))
    r, A = oracle.residuals(X, y), Matrix(oracle.exact(X))
    C = [oracle.solve(A.T @ A, e)[j] for j, e in enumerate(Matrix.identity(3))]
    fit, s2 = summarize(X, y), oracle.dot(r, r) / 5
    assert oracle.digits(fit.theta, oracle.least_squares(X, y)) > 15
    assert oracle.digits(fit.residuals, r) > 15
    assert list(fit.standard_errors) == close([(s2 * c) ** 0.5 for c in C])


@pytest.mark.parametrize(
    ("x_unit", "y_unit", "offset"),
    [
        (1e300, 1e300, 0),
        (1e-300, 1e-300, 0),
        (1e-200, 1, 0),
        (1, 1, 1e14),
        (1, Fraction(1, 10**200), 0),
        (1, Fraction(1, 10**30), 1),
    ],
)
def test_units_and_offsets_change_no_test(x_unit, y_unit, offset):
    X = line(x_unit * x for x in range(4))
    fit = summarize(X, [offset + y_unit * y for y in Y4])
    assert fit.sigma == close(y_unit * math.sqrt(0.35))
    assert float(fit.r_squared) == close(81 / 95)
    assert fit.t_values[1] == close(0.9 / math.sqrt(0.07))


@pytest.mark.parametrize("number", [float, Fraction, Decimal])
def test_a_new_row_among_timestamps_keeps_its_digits_and_its_kind(number):
    fit, x = summarize(line(number(t) for _, t in TIMES), Y4), 18 * 10**11
    y, reach = fit.predict([1, x + 5000]), math.sqrt(2 / 3 * 0.35 * 2.7)
    assert (type(y), float(y)) == (number, 4.4)
    want = close((4.4 - reach, 4.4 + reach))
    assert fit.mean_interval([1, x + 5000], 0.5) == want


def test_decimals_are_taken_as_written_whatever_the_users_context():
    X = line(Decimal("1000000000.1") + Decimal("0.1") * i for i in range(4))
    want = summarize(X4, Y4)
    with decimal.localcontext(prec=2):
        fit = summarize(X, Y4)
        assert (fit.theta[1], fit.p_values[1]) == (9, want.p_values[1])
        assert floats(fit.leverage) == (want.leverage,)
        assert str(fit).splitlines()[-6:] == str(want).splitlines()[-6:]


@pytest.mark.parametrize("number", [float, Fraction, Decimal])
@pytest.mark.parametrize(
    ("X", "y", "name", "reason"),
    [
        (line([0, 1]), [1, 3], "sigma", "as many weights as rows"),
        ([[1]], [5], "intervals", "as many weights as rows"),
        (conditioned_matrix(1, 3, 3, 1e12), Y3, "f_p_value", "as many"),
        (X3, [0.7, 0.7, 0.7], "r_squared", "constant"),
        (X3, [1e-7, 1e-7, 1e-7], "r_squared", "constant"),
        ([[2], [3]], [0, 0], "r_squared", "constant"),
        (TIMES, [1, 3, 5, 7], "t_values", "perfect"),
        (line([1, 1, 1, 4]), [0, 0, 0, 0.9], "t_values", "perfect"),
        (ONES, [0.1, 0.2, 0.7, 0.9], "f_statistic", "only an intercept"),
    ],
)
def test_what_is_undefined_is_none_with_a_reason(X, y, name, reason, number):
    fit = summarize(X, map(number, y))
    assert reason in fit.undefined[name]
    for field in MAY_BE_UNDEFINED.split():
        value = getattr(fit, field)
        gap = value is None or (type(value) is tuple and None in value)
        assert gap == (field in fit.undefined)
    assert reason in " ".join(str(fit).split())
    assert "leverage" not in str(fit)


def test_differences_of_rounding_alone_are_not_noise():
    assert summarize(X3, [0.3, 0.1 + 0.2, 0.3]).r_squared is None
    fit = summarize(X4, [0.3, 0.4, 0.5, 0.6])
    assert (fit.sigma, fit.r_squared, fit.p_values) == (0, 1, None)
    assert set(map(str, [*fit.residuals, *fit.standard_errors])) == {"0.0"}


def test_noise_just_above_the_rounding_of_y_is_noise():
    assert summarize(ONES, [1, 1, 1 + 2**-51, 1 + 2**-51]).sigma > 0
    assert summarize(line([0, 0, 0, 1]), [1, 2, 3, 1e20]).sigma == close(1)


def test_columns_that_explain_nothing_give_exactly_zero():
    y = [0.1, 0.7, 0.7, 0.1]
    assert summarize([[1]] * 3, y[:3]).r_squared == 0
    assert summarize(X4, y).f_statistic == f_test(ONES, X4, y).statistic == 0
    X, y = line([-0.3, 0, 0.3]), [0.1, 0.7, 0.1]
    assert summarize(X, y).f_statistic == 0
    assert f_test([[1]] * 3, X, y).statistic == 0


def test_no_degrees_of_freedom_give_a_prediction_but_no_intervals():
    fit = summarize(line([0, 1]), [1, 3])
    assert (fit.predict([1, 2]), fit.confidence_intervals()) == (5, None)
    assert fit.mean_interval([1, 2]) is fit.prediction_interval([1, 2]) is None


def test_a_summary_is_a_value():
    fit = summarize(iter(X4), iter(Y4), names=iter(["x1"]))
    copy = pickle.loads(pickle.dumps(fit))
    assert {fit} == {summarize(X4, Y4)} == {copy}
    assert list(fit.fitted) == [-0.1, 0.8, 1.7, 2.6]
    x = [1, 2]
    want = 1.7, copy.mean_interval(x), copy.prediction_interval(x)
    assert fit.forecast(x) == fit.forecast(x, 0.95) == want
    assert fit.forecasts([[1, 0], x]) == [fit.forecast([1, 0]), want]


def test_a_smaller_model_may_tie_weights_together():
    X, y = real_problem("stackloss")
    tied = [[1, x[1] + x[2], x[3]] for x in X]
    t = summarize([[*z, x[2]] for z, x in zip(tied, X)], y).t_values[3]
    assert f_test(tied, X, y).statistic == close(t**2)


def test_the_table_lines_up_with_chinese_names():
    text = str(summarize(X4, Y4, names=["截距", "面积\nm2"]))
    header, *rows = text.splitlines()[2:5]
    assert rows[1].split()[2:6] == ["0.9", "0.264575", "3.402", "0.0766"]
    assert [len(row) + 2 for row in rows] == [len(header)] * 2


@pytest.mark.parametrize(
    ("X", "y", "shown"),
    [
        ([[1], [0]], [9999, 1], " 9999.000 "),
        ([[1], [0]], [10_000, 1], " 1    10000 "),
        ([[1], [2], [3]], [11, 10, 12], "R-squared (uncentred): 0.878474"),
        ([[1]] + [[0]] * 4, [Fraction(10**100), 1, 1, 1, 1], "value: <1e-300"),
        (line([0, 1]), [1, 3], "so no degrees of freedom:\n  sigma,"),
    ],
)
def test_the_table_shows_extreme_values_plainly(X, y, shown):
    assert shown in str(summarize(X, y))


@pytest.mark.parametrize(
    ("X", "words"),
    [
        (line([5, 5, 5]), "'x1' .* multiple of column 'intercept'\\."),
        ([[x, 0.1 * x] for x in (1, 3, 7)], "'x2' .* of column 'x1'"),
        (line([0, 0, Fraction(0)]), "'x1' of X is all zeros"),
        ([[1, 2, 3, 4]] * 3, "more columns"),
    ],
)
def test_a_dependent_column_is_refused_by_name(X, words):
    with pytest.raises(SingularMatrixError, match=words):
        summarize(X, Y3)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: summarize(X3, Y3, names="ab"), ShapeError, "must be a list"),
        (lambda: summarize(X3, Y3, names=[]), ShapeError, "names has 0"),
        (lambda: summarize([[2]], [1], names=[]), ShapeError, "names has 0"),
        (lambda: summarize([[1e300]], [1e-300]), DomainError, "units"),
        (lambda: FIT.predict([2]), ShapeError, "intercept"),
        (lambda: FIT.mean_interval([1, 10**400]), DomainError, "units"),
        (lambda: FIT.confidence_intervals(95), DomainError, "like 0.95"),
        (lambda: FIT.mean_interval([1, 1], 0), DomainError, "between 0 and 1"),
        (lambda: FIT.mean_interval([1, 1], 1), DomainError, "between 0 and 1"),
        (lambda: f_test(X4, ONES, Y4), DomainError, "smaller design first"),
        (lambda: f_test(X4, X4, Y4), DomainError, "not nested"),
        (lambda: f_test(zip([0, 1, 4, 9]), X4, Y4), DomainError, "not nested"),
        (lambda: f_test(ONES, X4, range(4)), DomainError, "perfectly"),
        (lambda: f_test(ONES, X4, [0] * 4), DomainError, "perfectly"),
        (lambda: f_test(ONES, X3, Y3), ShapeError, "X_0 has 4 rows"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_summary_of_a_frame_takes_rows_in_the_order_of_its_columns():
    pandas = pytest.importorskip("pandas")
    X, y = pandas.DataFrame(X4, columns=["one", "x"]), pandas.Series(Y4)
    fit = summarize(X, y, names=X.columns)
    assert (fit.names, fit.predict(X.iloc[2])) == (("one", "x"), 1.7)
    for call in fit.predict, fit.forecast:
        with pytest.raises(ShapeError, match="in that order"):
            call(X.iloc[2][::-1])
    with pytest.raises(ShapeError, match="in that order"):
        fit.forecasts(X[["x", "one"]])
    with pytest.raises(ShapeError, match="another order"):
        correlation(X["x"], y[::-1])


def test_the_labels_of_a_frame_outlive_adding_an_intercept():
    pandas = pytest.importorskip("pandas")
    raw = pandas.DataFrame({"a": [0, 1, 2, 3], "b": [1, 0, 0, 2]})
    fit = summarize(add_intercept(raw), Y4)
    with pytest.raises(ShapeError, match=r"'a', 'b'.*'b', 'a'"):
        fit.forecasts(add_intercept(raw[["b", "a"]]))
    with pytest.raises(ShapeError, match="another order"):
        summarize(add_intercept(raw), pandas.Series(Y4)[::-1])


def test_a_fit_of_one_column_predicts():
    assert summarize(ONES, Y4).predict([1]) == 5 / 4
