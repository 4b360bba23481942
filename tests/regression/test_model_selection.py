import itertools
import math
import statistics
from fractions import Fraction
from functools import partial
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.errors import (
    DomainError,
    MathError,
    ShapeError,
    SingularMatrixError,
)
from reference.linalg import EPSILON, Matrix, Vector, pinv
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
    k_folds,
    lasso,
    lasso_path,
    least_squares,
    leave_one_out,
    leverage,
    ridge,
    ridge_path,
    standardized,
)
from reference.regression.straightening import Straightener
from tests import oracle
from tests.strategies import (
    any_rank_matrices,
    conditioned_matrix,
    exact_problems,
    line,
    seeds,
)

XS = [0, 1, 2, 3, 5, 6, 7, 9, 10, 12, 13]
YS = [3, 1, 4, 1, 5, 9, 2, 6, 5, 13, 15]
RAW = [[x] for x in XS]


def hat(X):
    """The leverages of independent columns, from the oracle's fits."""
    X, span = oracle.exact(X), range(len(X))
    fits = (oracle.least_squares(X, [i == k for k in span]) for i in span)
    return list(map(oracle.dot, X, fits))


def refitted(X, y, folds):
    """The held-out residuals, from the oracle's fit for each fold."""
    X, found = oracle.exact(X), {}
    for fold in folds:
        rest = [pair for i, pair in enumerate(zip(X, y)) if i not in fold]
        theta = oracle.least_squares(*zip(*rest))
        found |= {i: y[i] - oracle.dot(X[i], theta) for i in fold}
    return [found[i] for i in range(len(X))]


def singly(m):
    return [[i] for i in range(m)]


@pytest.mark.equation("leverage")
@given(any_rank_matrices())
def test_leverages_are_the_diagonal_of_a_projection_of_any_rank(X):
    h, H = leverage(X), X @ pinv(X)
    assert list(h) == [H[i][i] for i in range(len(X))]
    assert all(0 <= h_i <= 1 for h_i in h)
    assert sum(h) == oracle.rank(X)


@pytest.mark.equation("leverage", "straightening")
@given(seeds, st.integers(0, 13))
def test_conditioning_costs_the_leverages_nothing(seed, power):
    X = conditioned_matrix(seed, 4, 3, 10.0**power)
    assert list(leverage(X)) == pytest.approx(hat(X), abs=16 * EPSILON)


@pytest.mark.equation("leverage", "straightening")
@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_a_lone_row_has_leverage_one_in_any_units(unit):
    X = [[1, unit * x, 0, 2 * unit * x] for x in (1, 1, 1, 4)]
    *others, last = leverage(X)
    assert others == pytest.approx([1 / 3] * 3, abs=4 * EPSILON)
    assert last == 1


@pytest.mark.equation("leave-one-out", "cross-validation")
def test_leaving_out_each_of_four_points():
    y = [0, 1, 1, 3]
    score = leave_one_out(oracle.exact(line(range(4))), y)
    assert score.mean_squared_error == Fraction(655, 882)
    rounded = leave_one_out(line(range(4)), y).mean_squared_error
    assert rounded == pytest.approx(655 / 882, rel=1e-14)


@pytest.mark.equation("leave-one-out", "leverage")
@given(exact_problems())
def test_one_fit_gives_the_residuals_of_m_refits(problem):
    X, y = problem
    if any(
        oracle.rank(X.rows[:i] + X.rows[i + 1 :]) < X.shape[1]
        for i in range(len(X))
    ):
        with pytest.raises(SingularMatrixError, match="leverage 1"):
            leave_one_out(X, y)
    else:
        e = leave_one_out(X, y).residuals
        assert list(e) == refitted(X, y, singly(len(X)))


@pytest.mark.equation("leave-one-out", "straightening")
@pytest.mark.parametrize(
    "xs",
    [
        [1.8e12 + x for x in (0, 1, 3, 7)],
        [0, 1, 2, 1e4],
        [0, 1, 2, 1e12],
    ],
)
def test_offsets_and_leverage_near_one_cost_no_digits(xs):
    X, y = line(xs), [0, 1, 1, 3]
    e = leave_one_out(X, y).residuals
    assert list(e) == pytest.approx(refitted(X, y, singly(4)), rel=1e-13)


@pytest.mark.parametrize("kind", [float, Fraction])
def test_a_row_of_leverage_one_cannot_be_left_out(kind):
    with pytest.raises(SingularMatrixError, match=r"row 3 .* leverage 1"):
        leave_one_out(line(map(kind, [1, 1, 1, 4])), [1, 2, 3, 9])


def test_leave_one_out_at_the_edges():
    doubled = leave_one_out([[1, x, 2 * x] for x in range(4)], [0, 1, 1, 3])
    assert doubled.mean_squared_error == pytest.approx(655 / 882, rel=1e-14)
    assert leave_one_out([[0], [0]], [1, 3]).mean_squared_error == 5
    with pytest.raises(ShapeError, match="two rows"):
        leave_one_out([[1]], [1])


@pytest.mark.equation("folds")
def test_eleven_rows_make_folds_of_three_three_three_and_two():
    order = SplitMix64(5).permutation(11)
    cut = [order[:3], order[3:6], order[6:9], order[9:]]
    assert list(map(list, k_folds(11, 4, seed=5))) == cut


@pytest.mark.equation("folds")
@given(st.integers(2, 9), st.integers(0, 20), seeds)
def test_folds_share_out_the_rows_evenly(k, extra, seed):
    folds = k_folds(k + extra, k, seed)
    assert sorted(itertools.chain(*folds)) == list(range(k + extra))
    assert len(folds) == k
    assert max(map(len, folds)) - min(map(len, folds)) <= 1


@pytest.mark.parametrize(
    ("folds", "message"),
    [(12, r"more folds \(12\) than rows \(11\)"), (1, "2 or more")],
)
def test_an_impossible_number_of_folds_is_refused(folds, message):
    with pytest.raises(DomainError, match=message):
        cross_validate(line(XS), YS, folds=folds)


@pytest.mark.equation(
    "held-out-residual", "cross-validation", "cross-validation-error"
)
def test_each_row_is_predicted_from_the_other_folds():
    score = cross_validate(oracle.exact(line(XS)), YS, folds=4, seed=3)
    assert score.folds == k_folds(11, 4, seed=3)
    e = refitted(line(XS), YS, score.folds)
    assert list(score.residuals) == e
    assert score.mean_squared_error == oracle.dot(e, e) / 11
    # Giving each row the error of its fold weights the folds by size.
    means = [
        statistics.mean(e[i] ** 2 for i in f) for f in score.folds for _ in f
    ]
    expected = math.sqrt(statistics.pvariance(means) / 3)
    assert score.standard_error == pytest.approx(expected, rel=1e-14)


@pytest.mark.equation("cross-validation-error", "leave-one-out")
def test_with_a_fold_for_each_row_the_standard_error_is_that_of_a_mean():
    X = oracle.exact(line(XS))
    score = cross_validate(X, YS, folds=11, seed=None)
    assert score == leave_one_out(X, YS)
    sd = statistics.stdev(e * e for e in score.residuals)
    assert score.standard_error == pytest.approx(sd / 11**0.5, rel=1e-14)


@pytest.mark.equation("held-out-residual")
@pytest.mark.parametrize(
    ("X", "fit"),
    [
        (line(XS), partial(lasso, lam=0)),
        (line(XS), standardized(least_squares)),
        (line(XS), partial(LocalModel.fit, tau=1e12)),
        (RAW, partial(PolynomialModel.fit, degree=1)),
    ],
)
def test_any_kind_of_fitting_function_can_be_validated(X, fit):
    score = cross_validate(X, YS, fit, folds=3)
    e = refitted(line(XS), YS, score.folds)
    assert oracle.digits(score.residuals, e) > 13


@pytest.mark.equation("held-out-residual")
def test_the_held_out_rows_have_no_part_in_the_scaling():
    # From x = 0, 2: z = ±1, and ridge halves the slope of y = x at λ = 2.
    fit = standardized(partial(ridge, lam=2))
    xs = [0, 2, 10, 30]
    score = cross_validate(line(xs), xs, fit, folds=2, seed=None)
    assert list(score.residuals) == pytest.approx([-10, -9, 4.5, 14.5])
    with pytest.raises(DomainError, match="add_intercept"):
        fit(RAW, YS)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_squared_errors_that_floats_cannot_hold_are_refused(unit):
    with pytest.raises(DomainError, match="units"):
        cross_validate(line(XS), [unit * y for y in YS])


def test_every_degree_is_scored_on_the_same_folds():
    choice = choose(
        RAW, YS, PolynomialModel.fit, [0, 2, 9], seed=SplitMix64(1)
    )
    folds = k_folds(11, 5, seed=1)
    for degree, score in zip([0, 2], choice.scores, strict=True):
        e = refitted(
            [[x**k for k in range(degree + 1)] for x in XS], YS, folds
        )
        assert oracle.digits(score.residuals, e) > 13
    assert choice.values == (0, 2)
    assert "9  refused: the polynomial of degree 9" in str(choice)


def test_a_choice_fails_if_no_value_fits_or_if_one_is_meaningless():
    with pytest.raises(
        SingularMatrixError, match=r"every value was refused.*degree 9"
    ):
        choose(RAW, YS, PolynomialModel.fit, [9, 10])
    with pytest.raises(DomainError, match="lam must not be negative"):
        choose(line(XS), YS, ridge, [1, -1])
    with pytest.raises(DomainError, match="lam must not be negative"):
        choose_penalty(RAW, YS, lams=[1, -1])


@pytest.mark.equation("one-standard-error")
def test_the_simplest_is_the_first_within_the_best_ones_standard_error():
    pairs = [(9, 50), (7, 0), (6, 0), (4, 2), (4, 0)]
    scores = [Validation(Vector([0]), (), *pair) for pair in pairs]
    choice = Choice(tuple("abcde"), tuple(scores), ())
    assert (choice.best, choice.simplest) == ("d", "c")


@pytest.mark.parametrize(
    ("path", "single"), [(ridge_path, ridge), (lasso_path, lasso)]
)
def test_one_path_for_each_fold_scores_as_separate_fits_do(path, single):
    def fit(X, y, lam):
        return PolynomialModel.fit(X, y, 2, partial(single, lam=lam))

    quick = choose_penalty(RAW, YS, path, [5, 0], degree=2, folds=2)
    plain = choose(RAW, YS, fit, [5, 0], folds=2)
    for a, b in zip(quick.scores, plain.scores, strict=True):
        assert oracle.digits(a.residuals, b.residuals) > 13


@pytest.mark.parametrize("path", [ridge_path, lasso_path])
@pytest.mark.parametrize(
    "column",
    [
        [x * x for x in XS],
        [1.8e12 + 1000 * (x % 3) for x in XS],
        [1e200 * (x % 3) for x in XS],
        [1e-200 * (x % 3) for x in XS],
        [0.7] * 11,
        [0.3, 0.1 + 0.2] * 5 + [0.3],
        [0] * 10 + [1],
        [*YS[1:], 1e15],
    ],
)
def test_summing_each_fold_once_scores_as_its_rows_do(path, column):
    X = list(zip(XS, column))
    quick = choose_penalty(X, YS, path, folds=3)
    by_rows = choose_penalty(X, YS, partial(path), folds=3)
    assert oracle.digits(quick.values, by_rows.values) > 13
    for a, b in zip(quick.scores, by_rows.scores, strict=True):
        assert oracle.digits(a.residuals, b.residuals) > 12


def test_the_default_penalties_fall_from_one_that_flattens_the_fit():
    choice = choose_penalty(RAW, XS, lasso_path, folds=2)
    assert len(choice.values) == 20
    assert choice.values[0] == pytest.approx(11 * statistics.pstdev(XS))
    assert choice.best == choice.values[-1] == min(choice.values)


def test_no_penalty_is_set_aside_where_columns_are_dependent():
    choice = choose_penalty([[x, x] for x in XS], YS, lams=[1, 0], folds=2)
    assert choice.values == (1,)
    assert [lam for lam, _ in choice.refused] == [0]


@pytest.mark.equation("bias-variance")
def test_the_three_parts_add_up_to_the_error_over_every_outcome():
    # Noise of ±3/2 on four rows: 16 training sets, and 16 sets to test on.
    X, sigma = Matrix(oracle.exact(line(range(4)))), Fraction(3, 2)
    f = Vector([0, 1, 4, 9])
    ys = [f + e for e in itertools.product([-sigma, sigma], repeat=4)]
    fits = [X @ oracle.least_squares(X, y) for y in ys]
    parts = bias_variance(fits, f, noise_sd=sigma)
    errors = [(y - h) @ (y - h) / 4 for y in ys for h in fits]
    assert parts.error == statistics.mean(errors)
    # The best line misses the parabola by ±1, and the variance is σ²n/m.
    assert parts[:3] == (1, sigma**2 * 2 / 4, sigma**2)
    with pytest.raises(ShapeError, match="truth has length 2"):
        bias_variance(fits, [1, 2], noise_sd=1)


@pytest.mark.equation("leave-one-out")
@pytest.mark.parametrize("last", [3, 3000])
def test_leave_one_out_ignores_an_offset_in_y(last):
    X, y = [[1, x] for x in (0, 1, 2, last)], [0, 1, 1, 3]
    want = leave_one_out(X, list(map(Fraction, y))).mean_squared_error
    got = leave_one_out(X, [1e12 + y_i for y_i in y]).mean_squared_error
    assert got == pytest.approx(want, rel=1e-13)


@pytest.mark.equation("folds")
def test_the_default_is_five_folds_shuffled_with_seed_zero():
    folds = k_folds(11, 5, seed=0)
    assert k_folds(11, 5) == folds
    assert cross_validate(line(XS), YS).folds == folds
    assert choose_penalty(RAW, YS, lams=[1]).score.folds == folds


@pytest.mark.parametrize(
    ("options", "lam"), [({}, 5), ({}, 0), ({"degree": 2}, 5)]
)
@pytest.mark.parametrize("y", [YS, [1e-9 * y for y in YS], [7] * 11])
def test_a_penalty_is_scored_at_its_degree_which_is_one_by_default(
    options, lam, y
):
    fit = partial(
        PolynomialModel.fit,
        degree=options.get("degree", 1),
        fit=partial(ridge, lam=lam),
    )
    want = cross_validate(RAW, y, fit, folds=2, seed=3)
    got = choose_penalty(RAW, y, lams=[lam], folds=2, seed=3, **options).score
    assert (got.residuals - want.residuals).norm_max() <= 1e-13 * max(y)


def test_a_path_of_ones_own_sees_the_training_rows_once_a_fold():
    seen = []

    def path(Z, y, lams):
        seen.append(list(y))
        return ridge_path(Z, y, lams)

    choose_penalty(RAW, YS, path, [2, 1], folds=2, seed=None)
    assert seen == [YS[6:], YS[:6]]


def test_a_standardized_fit_passes_its_other_arguments_on():
    # z = ±1, and ridge halves the slope of y = x at λ = 2.
    fit, X, y = standardized(ridge), line([0, 2]), [0, 2]
    for model in fit(X, y, 2), fit(X, y, lam=2):
        assert list(model.theta) == pytest.approx([0.5, 0.5], rel=1e-14)


def test_a_choice_and_a_score_print_their_numbers():
    a, b = (Validation(Vector([0, 0]), ((0,), (1,)), e, 0.5) for e in (9, 4))
    assert repr(a) == (
        "Validation(mean_squared_error=9, standard_error=0.5, "
        "2 folds of 2 rows)"
    )
    assert repr(Choice((1, 2), (a, b), ((3, "too high"),))).splitlines() == [
        "       value  mean squared error  standard error",
        "           1                   9             0.5",
        "           2                   4             0.5  best",
        "           3  refused: too high",
    ]


@pytest.mark.parametrize(
    ("fitted", "words"),
    [
        ([math.nan, 0], r"the fitted theta\[0\] is nan"),
        (SimpleNamespace(predict=lambda X: []), "^the predictions "),
    ],
)
def test_a_fitting_function_that_returns_nonsense_is_blamed(fitted, words):
    with pytest.raises(MathError, match=words):
        cross_validate(line(XS), YS, lambda X, y: fitted)


def test_a_path_that_is_no_function_is_refused_with_an_example():
    with pytest.raises(DomainError, match="such as ridge_path, not a list"):
        choose_penalty(RAW, YS, [1, 2])


def test_fractions_have_no_smallest_squared_error():
    tiny = Fraction(1, 10**200)
    score = cross_validate([[1], [1]], [0, tiny], folds=2)
    assert score.mean_squared_error == tiny**2


@pytest.mark.equation("straightening")
def test_straightened_columns_are_perpendicular_and_of_length_one():
    X = conditioned_matrix(0, 5, 3, 1e6)
    B = Straightener.of(X).transform(X.rows)
    # R is wrong by κε, and that much of a slant is left.
    assert oracle.digits((B.T @ B).entries(), Matrix.identity(3).entries()) > 9
