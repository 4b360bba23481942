import math
import statistics
from fractions import Fraction

import pytest

from reference.classification import NaiveBayes
from reference.errors import DomainError, ShapeError
from reference.linalg import EPSILON

AABB = list("AABB")


def chance_of_first(model, *x):
    return model.predict_proba([x])[0][0]


def column(*xs):
    return [[x] for x in xs]


def logistic(log_odds):
    # Each log odds below is a sum of a few terms of modest size.
    return pytest.approx(1 / (1 + math.exp(-log_odds)), rel=1e-13)


@pytest.mark.parametrize(
    ("unit", "offset"), [(1e-8, 0), (1e-200, 0), (1000, 1.8e12)]
)
def test_tiny_units_and_timestamps(unit, offset):
    X = column(*(offset + unit * x for x in (1, 3, 5, 7)))
    assert chance_of_first(NaiveBayes.fit(X, AABB), *X[1]) == logistic(4)


def test_only_a_variance_that_is_no_variance_is_floored():
    X = column(0.3, 0.1 + 0.2, 0, 2e-12, 5)
    model = NaiveBayes.fit(X, list("AABBC"), ddof=1)
    floor = math.sqrt(1e-9) * statistics.pstdev(x for (x,) in X)
    expected = pytest.approx([floor, 2**0.5 * 1e-12, floor], 1e-14, 0)
    assert [normal.sd for normal in model.columns[0].normals] == expected


def test_what_carries_no_information_is_skipped():
    colours = ["red", "red", "blue", "blue"]
    X = [[c, 0.7, None, i] for i, c in enumerate(colours)]
    model = NaiveBayes.fit(X, list("AAAB"))
    query = ["green", 1e9, 4, None]
    assert chance_of_first(model, *query) == logistic(math.log(3))
    assert [f for _, f in model.explain(query).factors] == [None] * 4


def test_a_column_may_be_missing_for_a_whole_class():
    X = [["p", 1], ["q", 3], ["p", 5], ["p", 7], [None, None]]
    model = NaiveBayes.fit(X, list("AABBC"), alpha=Fraction(0))
    assert model.columns[0].factors("q") == (0.5, 0, 0.5)
    normal = model.columns[1].normals[2]
    assert (normal.mean, normal.sd) == (4, math.sqrt(5))


@pytest.mark.parametrize("alpha", [0, Fraction(0)])
@pytest.mark.parametrize("x", [None, 1e6])
def test_a_query_that_every_class_rules_out_points_to_smoothing(alpha, x):
    model = NaiveBayes.fit([["p", "p", 0], ["q", "q", 1]], [0, 1], alpha=alpha)
    assert chance_of_first(model, "q", "q", x and -x) == 0
    for method in (model.predict, model.predict_proba):
        with pytest.raises(DomainError, match="alpha > 0"):
            method([["p", "q", x]])


def test_a_product_too_small_for_floats_does_no_harm():
    model = NaiveBayes.fit([["p"] * 1201, ["q"] * 1201], ["A", "B"])
    found = model.explain(["p"] * 601 + ["q"] * 600)
    assert found.products == (0, 0)
    assert found.posterior[0] == pytest.approx(2 / 3, rel=1000 * EPSILON)


def test_a_huge_term_that_classes_share_does_not_drown_the_others():
    X = [[0, 1, "p"], [2, 3, "p"], [0, 5, "p"], [2, 7, "q"]]
    model = NaiveBayes.fit(X, AABB)
    assert chance_of_first(model, 1e11, 3, "p") == logistic(4 + math.log(1.5))


def test_a_nearer_class_that_is_ruled_out_has_no_say():
    X = [[0, "p", 9], [2, "p", 11], [0, "p", 9], [2, "q", 11], [0, "q", 0]]
    model = NaiveBayes.fit([*X, [9, "q", 20]], list("AABBCC"), alpha=0)
    assert chance_of_first(model, 1e11, "p", 10) == logistic(math.log(2))


@pytest.mark.parametrize("y", [AABB, AABB[::-1]])
@pytest.mark.parametrize("offset", [0, 100])
def test_the_midpoint_goes_to_the_first_class_but_no_other_point(y, offset):
    X = column(*(offset + x for x in (0.1, 0.3, 0.5, 0.7)))
    near = column(*(offset + 0.4 + d for d in (-1e-11, 0, 1e-11)))
    assert NaiveBayes.fit(X, y).predict(near) == [y[0], "A", y[-1]]


def test_equal_products_of_different_factors_tie():
    for a in range(2, 9):
        # Both joints are 1 / (a + 1): a large prior meets a small chance.
        X = column("p", "p", *"q" * (a - 1))
        for one, many in ("AB", "BA"):
            model = NaiveBayes.fit(X, [one, *many * a], alpha=0)
            assert model.predict([["p"]]) == ["A"]


def test_a_column_of_true_and_false_is_counted():
    X = column(True, False, True, None)
    model = NaiveBayes.fit(X, list("ABBB"), alpha=Fraction(1))
    # The joints are 1/4 · 2/3 and 3/4 · 2/4.
    assert model.predict_proba([[True]])[0][0] == Fraction(4, 13)


def test_the_factors_print_as_a_table():
    X = [["红", 1], ["红", 3], ["绿", 5], ["红", 7]]
    model = NaiveBayes.fit(X, list("是是否否"), alpha=Fraction(1))
    assert str(
        model.explain(["红", None], names=["色", "w"])
    ).splitlines() == [
        "                否       是",
        "prior          1/2      1/2",
        "色 = 红        1/2      3/4",
        "w = None   skipped  skipped",
        "product        1/4      3/8",
        "posterior      2/5      3/5",
    ]
    with pytest.raises(ShapeError, match="2 columns, but 1 names"):
        model.explain(["红", None], names=["色"])


@pytest.mark.parametrize(
    ("X", "options", "error", "words"),
    [
        (column(1.5, "n/a"), {}, DomainError, r"0 of X\[1\] is 'n/a'"),
        (column(1.5, math.nan), {}, DomainError, "None for a missing"),
        (column("p", math.nan), {}, DomainError, "column 0 of X holds NaN"),
        (column(1.5, math.inf), {}, DomainError, "finite"),
        (column(1, 10**400), {}, DomainError, "largest float"),
        (column(1e308, 1.5e308), {}, DomainError, "largest float"),
        (column(1, math.nan), {"categorical": [0]}, DomainError, "NaN"),
        (column([1], [2]), {"categorical": [0]}, DomainError, "a list where"),
        (column(1, 2), {"categorical": [1]}, ShapeError, "0 to 0"),
        (column(1, 2), {"categorical": 0}, ShapeError, "must be a list"),
        (column(1, 2), {"categorical": [False]}, ShapeError, "numbers"),
        (column(1, 2), {"alpha": -1}, DomainError, "alpha"),
        (column(1, 2), {"prior_alpha": -1}, DomainError, "prior_alpha"),
        (column(1, 2), {"ddof": 0.5}, DomainError, "ddof"),
        (column(1, 2), {"categorical": [-1]}, ShapeError, "0 to 0"),
        (["pq", "qp"], {}, ShapeError, r"X\[0\] must be a list"),
        ([], {}, ShapeError, "X is empty"),
    ],
)
def test_bad_input_is_refused(X, options, error, words):
    with pytest.raises(error, match=words):
        NaiveBayes.fit(X, [0, 1], **options)


def test_a_query_is_checked_as_the_training_rows_were():
    model = NaiveBayes.fit([["p", 1], ["q", 2]], [0, 1])
    with pytest.raises(DomainError, match=r"column 1 of X\[0\] is 'q'"):
        model.predict([["p", "q"]])
    with pytest.raises(DomainError, match="column 0 of X holds NaN"):
        model.predict([[math.nan, 1]])
    with pytest.raises(ShapeError, match="names must be a list"):
        model.explain(["p", 1], names="ab")


def test_far_from_every_class_the_nearer_wins_until_no_digit_is_left():
    model = NaiveBayes.fit(column(1, 3, 5, 7), AABB)
    assert model.predict(column(1e4, 1e12, -1e12)) == ["B", "B", "A"]
    for x in 1e13, 1e300:
        with pytest.raises(DomainError, match="standard deviations out"):
            model.predict([[x]])


@pytest.mark.parametrize(
    "texts",
    [
        ["1.1", "1.2", "9.1", "9.2"],
        ["1", "", "-2e3", " .5"],
        ["1,5", "2,5", "NA", None],
        ["$1,200", "12%", "12%", "?"],
    ],
)
def test_numbers_held_as_text_are_refused_unless_listed(texts):
    with pytest.raises(DomainError, match=r"as text.*categorical=\[0\]"):
        NaiveBayes.fit(column(*texts), AABB)
    model = NaiveBayes.fit(column(*texts), AABB, categorical=[0])
    assert model.predict([texts[:1]]) == ["A"]


def test_words_with_digits_among_them_are_categories():
    X = column("10-19", "2", "3", "4th")
    assert NaiveBayes.fit(X, AABB).predict(X) == AABB


@pytest.mark.parametrize(("fitted", "new"), [(int, str), (str, float)])
def test_a_code_is_not_unseen_just_because_it_is_text(fitted, new):
    model = NaiveBayes.fit(column(fitted(1), fitted(2)), [0, 1], [0])
    assert model.predict([[fitted(3)]]) == [0]
    with pytest.raises(DomainError, match="both as text, or neither"):
        model.predict([[new(2)]])


def test_a_row_of_a_data_frame_is_explained_by_its_names():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"a": ["p", "q"], "b": [1.5, 2.5]})
    model = NaiveBayes.fit(frame, [0, 1])
    assert model.explain(frame.iloc[0]).rows()[1][0] == "a = p"
    with pytest.raises(ShapeError, match="in that order"):
        model.explain(frame.iloc[0][::-1])


def test_a_gap_may_lie_among_any_kind_of_number():
    X, y = [[Fraction(1)], [None], [2], [7], [9]], [0, 0, 0, 1, 1]
    plain = NaiveBayes.fit([[1.0], *X[1:]], y)
    assert NaiveBayes.fit(X, y).predict_proba(X) == plain.predict_proba(X)
