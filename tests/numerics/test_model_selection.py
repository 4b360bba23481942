"""Cross-validation and leverage on hard input."""

import math
import pickle
from decimal import Decimal
from fractions import Fraction
from functools import partial
from types import SimpleNamespace

import pytest

from reference.classification import NaiveBayes
from reference.errors import MathError, ShapeError
from reference.linalg import EPSILON, Vector
from reference.numerics import SplitMix64
from reference.regression import (
    Choice,
    LocalModel,
    PolynomialModel,
    Validation,
    bias_variance,
    choose,
    choose_penalty,
    cross_validate,
    cross_validate_classifier,
    k_folds,
    lasso,
    lasso_path,
    least_squares,
    leave_one_out,
    ridge,
    ridge_path,
    standardized,
    train_test_split,
)
from tests import oracle
from tests.closeness import close
from tests.strategies import line

XS = [0, 1, 2, 3, 5, 6, 7, 9, 10, 12, 13]
YS = [3, 1, 4, 1, 5, 9, 2, 6, 5, 13, 15]
RAW, LINE = [[x] for x in XS], line(XS)


@pytest.mark.parametrize("offset", [0, 1e12])
@pytest.mark.parametrize(
    "xs",
    [[1.8e12 + x for x in (0, 1, 3, 7)], [0, 1, 2, 1e12], [0, 1, 2, 1e30]],
)
def test_offsets_and_leverage_near_one_cost_no_digits(xs, offset):
    X, y = line(xs), [offset + y_i for y_i in (0, 1, 1, 3)]
    r = oracle.held_out(X, y, k_folds(4, 4))
    assert list(leave_one_out(X, y).residuals) == close(r, EPSILON)


def test_leave_one_out_takes_any_rank_and_any_kind_of_number():
    X = [[1, Decimal(x), 2 * x] for x in range(4)]
    assert leave_one_out(X, [0, 1, 1, 3]).mean_squared_error == close(
        655 / 882
    )
    assert leave_one_out([[1e30], [1]], [1e30, 3]).residuals[0] == -2e30
    assert leave_one_out([[0], [0]], [1, 3]).mean_squared_error == 5
    X = oracle.exact(LINE)
    assert leave_one_out(X, YS) == cross_validate(X, YS, folds=11, seed=None)


@pytest.mark.parametrize(
    ("X", "fit"),
    [
        (LINE, partial(lasso, lam=0)),
        (LINE, standardized(least_squares)),
        (LINE, partial(LocalModel.fit, tau=1e12)),
        (RAW, partial(PolynomialModel.fit, degree=1)),
    ],
)
def test_any_kind_of_fitting_function_can_be_validated(X, fit):
    r = oracle.held_out(LINE, YS, k_folds(11, 5, seed=0))
    assert oracle.digits(cross_validate(X, YS, fit).residuals, r) > 13


def test_a_classifier_of_text_gives_its_labels_in_the_order_of_the_rows():
    X, y = [["sun"], ["rain"]] * 5, ["out", "in"] * 4 + ["out", "out"]
    score = cross_validate_classifier(X, y, NaiveBayes.fit, folds=10)
    assert score.predictions == ("out", "in") * 5
    assert repr(score) == (
        "ErrorRate(error_rate=0.1, standard_error=0.1, 10 folds of 10 rows)"
    )


@pytest.mark.parametrize("seed", [{}, {"seed": 3}, {"seed": None}])
def test_one_seed_shuffles_the_rows_alike_everywhere(seed):
    folds = k_folds(11, 5, seed.get("seed", 0))
    assert folds == k_folds(11, 5, **seed)
    assert folds == choose_penalty(RAW, YS, lams=[1], **seed).score.folds
    fit = partial(LocalModel.fit, tau=9)
    assert folds == cross_validate_classifier(LINE, YS, fit, **seed).folds
    split = train_test_split(XS, range(11), test_share=0.2, **seed)
    assert tuple(split.y_test) == folds[-1]


@pytest.mark.parametrize(("share", "size"), [(0.1, 3), (0.25, 8), (0.04, 1)])
def test_a_test_set_is_rounded_to_the_nearest_row(share, size):
    split = train_test_split(range(30), range(30), test_share=share, seed=None)
    assert split.y_test == list(range(30 - size, 30))


def test_data_frames_stay_frames_and_a_chosen_model_knows_their_columns():
    pandas = pytest.importorskip("pandas")
    X, y = pandas.DataFrame({"a": XS, "b": YS[::-1]}), pandas.Series(YS)
    split = train_test_split(X, y)
    assert list(split.X_test.index) == list(split.y_test.index)
    with pytest.raises(ShapeError, match="another order"):
        train_test_split(X, y[::-1])
    for choice in choose(X, y, PolynomialModel.fit, [1]), choose_penalty(X, y):
        with pytest.raises(ShapeError, match="in that order"):
            choice.model.predict(X[["b", "a"]])


def test_every_degree_is_scored_on_the_same_folds_or_set_aside():
    choice = choose(
        RAW, YS, PolynomialModel.fit, [0, 2, 9], seed=SplitMix64(1)
    )
    assert [s.folds for s in choice.scores] == [k_folds(11, 5, seed=1)] * 2
    assert choice.values == (0, 2)
    assert "9  refused: the polynomial of degree 9" in str(choice)


def test_no_penalty_is_set_aside_where_columns_are_dependent():
    choice = choose_penalty([[x, x] for x in XS], YS, lams=[1, 0], folds=2)
    assert (choice.values, choice.refused[0][0]) == ((1,), 0)
    assert repr(pickle.loads(pickle.dumps(choice))).isascii()


@pytest.mark.parametrize("fit", [ridge, lasso, standardized(ridge)])
@pytest.mark.parametrize("one", [1, Fraction(1)])
def test_a_column_that_is_all_ones_in_one_fold_is_not_the_intercept(fit, one):
    X = [[one * (x > 0), x, 1] for x in XS]
    fit, ones_first = partial(fit, lam=2.5), [[1, x, x > 0] for x in XS]
    want = cross_validate(ones_first, YS, fit).residuals
    assert list(cross_validate(X, YS, fit).residuals) == close(want)


def test_nor_is_it_one_where_the_table_has_none():
    fit = partial(ridge, lam=2)
    score = cross_validate([[2], [1], [1]], [0, 6, 2], fit, folds=3)
    assert score.residuals[0] == -2 * 8 / (2 + 2)


@pytest.mark.parametrize("path", [ridge_path, lasso_path])
@pytest.mark.parametrize(
    "column",
    [
        [x * x for x in XS],
        [2 * x + 1 for x in XS],
        [1.8e12 + 1000 * (x % 3) for x in XS],
        [1e200 * (x % 3) for x in XS],
        [1e-200 * (x % 3) for x in XS],
        [0.3, 0.1 + 0.2] * 5 + [0.3],
        [0] * 10 + [1],
        [*YS[1:], 1e30],
    ],
)
def test_summing_each_fold_once_scores_as_its_rows_do(path, column):
    X, y = list(zip(XS, column)) * 2, YS + YS[::-1]
    quick = choose_penalty(X, y, path, [30, 1], folds=3)
    by_rows = choose_penalty(X, y, partial(path), [30, 1], folds=3)
    for a, b in zip(quick.scores, by_rows.scores, strict=True):
        assert oracle.digits(a.residuals, b.residuals) > 12
    assert oracle.digits(quick.model.predict(X), by_rows.model.predict(X)) > 12


def test_the_grid_falls_from_a_penalty_that_flattens_the_fit():
    told = []
    choice = choose_penalty(RAW, YS, lasso_path, folds=2, progress=told.append)
    assert told == ["20 penalties, fold 1 of 2", "20 penalties, fold 2 of 2"]
    assert choice.values[0] == close(
        lasso_path(choice.model.expansion.transform(RAW), YS).lams[0]
    )


@pytest.mark.parametrize("path", [ridge_path, lasso_path])
@pytest.mark.parametrize("noise", [1e-6, 1e-11])
def test_the_grid_is_extended_until_the_error_is_only_noise(path, noise):
    y = [x + noise * (-1) ** i for i, x in enumerate(XS)]
    choice = choose_penalty(RAW, y, path)
    least = cross_validate(LINE, y).mean_squared_error
    assert choice.score.mean_squared_error < 1.01 * least
    assert list(choice.values) == sorted(choice.values, reverse=True)


@pytest.mark.parametrize(
    ("y", "powers"),
    [
        ([1, -1] * 5 + [1], range(10, -3, -1)),  # the slope is only noise
        ([x + (-1) ** x / 1e3 for x in XS], range(0, -13, -1)),
    ],
)
def test_the_grid_grows_at_the_end_that_falls_until_it_levels(y, powers):
    def path(Z, y, lams=(1, 10**-0.5, 0.1), points=None):
        return ridge_path(Z, y, lams)

    lams = choose_penalty(RAW, y, path).values
    assert lams == close([10 ** (k / 2) for k in powers])


def test_a_choice_and_a_score_print_their_numbers():
    a, b = (Validation(Vector([0, 0]), ((0,), (1,)), e, 5) for e in (9, 4))
    choice = Choice((1, 2), (a, b), ((3, "too high"),))
    assert choice.simplest == 1  # exactly one standard error away
    assert repr(a) == (
        "Validation(mean_squared_error=9, standard_error=5, 2 folds of 2 rows)"
    )
    assert repr(choice).splitlines() == [
        "       value  mean squared error  standard error",
        "           1                   9               5",
        "           2                   4               5  best",
        "           3  refused: too high",
    ]


def predicting(h, folds=5):
    model = SimpleNamespace(predict=lambda X: h)
    return cross_validate(LINE, YS, lambda X, y: model, folds=folds)


# The third column is the second and 0.1, rounded, but for a slip in row 0.
SLIP = [[1, x, x + 0.1 + (x == 1000) / 10] for x in range(1000, 1100, 10)]
REFUSALS = {
    r"more folds \(12\) than rows \(11\)": lambda: k_folds(11, 12),
    "2 or more": lambda: k_folds(11, 1),
    "11 rows, but y has length 2": lambda: train_test_split(RAW, [1, 2]),
    "holds out 0 of 11": lambda: train_test_split(RAW, YS, test_share=0.04),
    "holds out 11 of 11": lambda: train_test_split(RAW, YS, test_share=25),
    "smaller units": lambda: cross_validate(LINE, 1e-200 * Vector(YS)),
    "larger units": lambda: cross_validate(LINE, 1e200 * Vector(YS)),
    r"predictions\[0\] is nan": lambda: predicting([math.nan], folds=11),
    "1 predictions for 3 rows": lambda: predicting([0]),
    "every value was refused.*degree 9": lambda: choose(
        RAW, YS, PolynomialModel.fit, [9, 10]
    ),
    "^lam must not be negative": lambda: choose(LINE, YS, ridge, [1, -1]),
    "must not be negative": lambda: choose_penalty(RAW, YS, lams=[1, -1]),
    "such as ridge_path, not a list": lambda: choose_penalty(RAW, YS, [1, 2]),
    "two rows": lambda: leave_one_out([[1]], [1]),
    "row 3 .* leverage 1": lambda: leave_one_out(
        line([1, 1, 1, Fraction(4)]), [1, 2, 3, 9]
    ),
    "row 0 .* leverage 1": lambda: leave_one_out(SLIP, YS[:10]),
    "truth has length 2": lambda: bias_variance(RAW, [1, 2], noise_sd=1),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_bad_input_is_refused_with_its_cause(message):
    with pytest.raises(MathError, match=message):
        REFUSALS[message]()


@pytest.mark.parametrize("unit", [1, 1e-40])  # the second needs more digits
def test_a_feature_constant_but_for_rounding_gets_no_weight(unit):
    X = [[i, 0.3 if i % 3 else 0.1 + 0.2] for i in range(30)]
    y = [unit * (i + i % 3) for i in range(30)]
    _, slope, weight = choose_penalty(X, y, lams=[30]).model.theta
    # Least squares has the slope 1 + 20/2247.5, and λ = m halves it.
    assert slope / unit == pytest.approx((1 + 20 / 2247.5) / 2, rel=1e-12)
    assert weight == 0


@pytest.mark.parametrize("unit", [1e-9, 0.1, 1e9 / 7])
def test_of_degrees_that_fit_but_for_rounding_the_lowest_is_chosen(unit):
    y = [unit * (x * x + 1) / 3 for x in XS]
    assert choose(RAW, y, PolynomialModel.fit, range(6)).best == 2
