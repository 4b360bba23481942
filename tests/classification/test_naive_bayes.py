import math
import statistics
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.bayes import dirichlet_multinomial, dirichlet_predictive
from reference.classification import NaiveBayes
from reference.classification.conditionals import GaussianColumn, smoothed
from reference.classification.decision import logs_of
from reference.errors import DomainError, ShapeError
from reference.linalg import EPSILON
from reference.probability import Dirichlet, Normal
from tests.strategies import units

AABB = list("AABB")
alphas = st.sampled_from([Fraction(1, 2), Fraction(1), Fraction(2)])


@st.composite
def tables(draw):
    """Rows of three letters, some missing, with labels and a query."""
    rng = draw(st.randoms(use_true_random=True))
    y = rng.choices("ABC", k=rng.randint(1, 6))
    X = [rng.choices(["p", "q", "r", None], k=3) for _ in y]
    return X, y, rng.choices(["p", "q", "r", None], k=3)


def counted_joints(X, y, query, alpha, prior_alpha):
    """Return P(k, x) by counting rows."""
    joints = []
    for k in sorted(set(y)):
        p = (y.count(k) + prior_alpha) / (len(y) + len(set(y)) * prior_alpha)
        for column, x in zip(zip(*X), query):
            values = set(column) - {None}
            own = [v for v, i in zip(column, y) if i == k and v is not None]
            if x in values:
                p *= (own.count(x) + alpha) / (len(own) + len(values) * alpha)
        joints.append(p)
    return joints


def chance_of_first(model, *x):
    return model.predict_proba([x])[0][0]


def column(*xs):
    return [[x] for x in xs]


def logistic(log_odds):
    # Each log odds below is a sum of a few terms of modest size.
    return pytest.approx(1 / (1 + math.exp(-log_odds)), rel=1e-13)


@pytest.mark.equation(
    "naive-product", "class-posterior", "class-prior", "category-chance"
)
@given(tables(), alphas, alphas)
def test_in_fractions_the_posterior_is_bayes_rule(table, alpha, prior_alpha):
    X, y, x = table
    model = NaiveBayes.fit(X, y, alpha=alpha, prior_alpha=prior_alpha)
    joints = counted_joints(X, y, x, alpha, prior_alpha)
    assert list(model.explain(x).products) == joints
    assert list(model.predict_proba([x])[0]) == [
        p / sum(joints) for p in joints
    ]
    assert model.predict([x]) == [model.classes[joints.index(max(joints))]]


@pytest.mark.equation("log-joint", "log-shift", "map-decision")
@given(tables())
def test_logarithms_agree_with_the_literal_product(table):
    X, y, x = table
    model = NaiveBayes.fit(X, y)
    joints = counted_joints(X, y, x, Fraction(1), Fraction(0))
    # Four logarithms, each under 3 in size, are off by a few ε each.
    expected = pytest.approx([p / sum(joints) for p in joints], rel=1e-14)
    assert list(model.predict_proba([x])[0]) == expected
    assert model.predict([x]) == [model.classes[joints.index(max(joints))]]


@pytest.mark.equation("smoothing")
@given(st.lists(st.integers(0, 9), min_size=2, max_size=4), alphas)
def test_smoothing_is_the_predictive_of_a_dirichlet_prior(counts, alpha):
    prior = Dirichlet([alpha] * len(counts))
    posterior = dirichlet_multinomial(prior, counts)
    assert smoothed(counts, alpha) == dirichlet_predictive(posterior).p


@pytest.mark.equation("class-normal")
@pytest.mark.parametrize(
    ("ddof", "sd"), [(0, statistics.pstdev), (1, statistics.stdev)]
)
def test_categories_and_densities_share_one_product(ddof, sd):
    a, b = [1, 2, 6], [4, 9]
    X = [[1, 1], [1, 2], [2, 6], [2, 4], [1, 9], [2, None]]
    model = NaiveBayes.fit(X, list("AAABBB"), categorical=[0], ddof=ddof)
    p, q = (
        statistics.NormalDist(sum(v) / len(v), sd(v)).pdf(5) for v in (a, b)
    )
    joints = [1 / 2 * 3 / 5 * p, 1 / 2 * 2 / 5 * q]
    assert model.explain([1, 5]).products == pytest.approx(joints, rel=1e-14)
    assert chance_of_first(model, 1, 5) == logistic(math.log(3 * p / (2 * q)))


@pytest.mark.equation("class-normal", "log-joint")
@given(units | st.sampled_from([1e-8, 1e-300, 1e300]), st.booleans())
def test_units_and_column_order_do_not_matter(unit, swapped):
    order = -1 if swapped else 1
    X = [[unit * x, v][::order] for x, v in zip([1, 3, 5, 7], "ppqp")]
    model = NaiveBayes.fit(X, AABB)
    # The logarithm of σ reaches 700 in size, and is rounded.
    expected = pytest.approx(
        1 / (1 + 2 / 3 * math.exp(-4)), rel=1400 * EPSILON
    )
    assert chance_of_first(model, *[3 * unit, "p"][::order]) == expected


@pytest.mark.equation("class-normal")
@pytest.mark.parametrize(("unit", "offset"), [(1e-8, 0), (1000, 1.8e12)])
def test_tiny_units_and_timestamps(unit, offset):
    X = column(*(offset + unit * x for x in (1, 3, 5, 7)))
    assert chance_of_first(NaiveBayes.fit(X, AABB), *X[1]) == logistic(4)


@pytest.mark.equation("variance-floor")
@pytest.mark.parametrize("unit", [1, 1e-30, 1e30])
def test_a_zero_variance_is_floored_in_the_units_of_its_column(unit):
    model = NaiveBayes.fit(column(*(unit * x for x in (2, 2, 5, 7))), AABB)
    assert model.predict(column(2 * unit, 3 * unit)) == ["A", "B"]
    sds = [normal.sd / unit for normal in model.columns[0].normals]
    assert sds == pytest.approx([math.sqrt(4.5e-9), 1], rel=1e-14)
    assert list(model.predict_proba([[3 * unit]])[0]) == [0, 1]


@pytest.mark.equation("variance-floor")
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


@pytest.mark.equation("class-normal", "smoothing")
def test_a_column_may_be_missing_for_a_whole_class():
    X = [["p", 1], ["q", 3], ["p", 5], ["p", 7], [None, None]]
    model = NaiveBayes.fit(X, list("AABBC"), alpha=Fraction(0))
    assert model.columns[0].factors("q") == (0.5, 0, 0.5)
    normal = model.columns[1].normals[2]
    assert (normal.mean, normal.sd) == (4, math.sqrt(5))


@pytest.mark.parametrize("alpha", [0, Fraction(0)])
@pytest.mark.parametrize("x", [None, 1e9])
def test_a_query_that_every_class_rules_out_points_to_smoothing(alpha, x):
    model = NaiveBayes.fit([["p", "p", 0], ["q", "q", 1]], [0, 1], alpha=alpha)
    assert chance_of_first(model, "q", "q", x and -x) == 0
    for method in (model.predict, model.predict_proba):
        with pytest.raises(DomainError, match="alpha > 0"):
            method([["p", "q", x]])


@pytest.mark.equation("log-shift")
def test_a_product_too_small_for_floats_does_no_harm():
    model = NaiveBayes.fit([["p"] * 1201, ["q"] * 1201], ["A", "B"])
    found = model.explain(["p"] * 601 + ["q"] * 600)
    assert found.products == (0, 0)
    assert found.posterior[0] == pytest.approx(2 / 3, rel=1000 * EPSILON)


@pytest.mark.equation("far-query")
@pytest.mark.parametrize("x", [1e4, 1e17, 1e154, 1e308])
def test_far_from_every_class_the_nearer_one_wins(x):
    model = NaiveBayes.fit([[v] * 4 for v in (1, 3, 5, 7)], AABB)
    assert model.predict([[x] * 4, [-x] * 4]) == ["B", "A"]
    assert model.predict_proba([[x] * 4]).tolist() == [[0, 1]]


@pytest.mark.equation("far-query")
def test_a_huge_term_that_classes_share_does_not_drown_the_others():
    X = [[0, 1, "p"], [2, 3, "p"], [0, 5, "p"], [2, 7, "q"]]
    model = NaiveBayes.fit(X, AABB)
    assert chance_of_first(model, 1e30, 3, "p") == logistic(4 + math.log(1.5))


@pytest.mark.equation("far-query")
def test_far_away_the_odds_are_still_those_of_the_squared_distances():
    model = NaiveBayes.fit(column(-1, 1, -1 + 2**-30, 1 + 2**-30), AABB)
    assert chance_of_first(model, -(2**30)) == logistic(1 + 2**-61)


@pytest.mark.equation("far-query")
def test_a_nearer_class_that_is_ruled_out_has_no_say():
    X = [[0, "p", 9], [2, "p", 11], [0, "p", 9], [2, "q", 11], [0, "q", 0]]
    model = NaiveBayes.fit([*X, [9, "q", 20]], list("AABBCC"), alpha=0)
    assert chance_of_first(model, 1e200, "p", 10) == logistic(math.log(2))


@pytest.mark.equation("log-slack", "map-decision")
@pytest.mark.parametrize("y", [AABB, AABB[::-1]])
@pytest.mark.parametrize("offset", [0, 100])
def test_the_midpoint_goes_to_the_first_class_but_no_other_point(y, offset):
    X = column(*(offset + x for x in (0.1, 0.3, 0.5, 0.7)))
    near = column(*(offset + 0.4 + d for d in (-1e-12, 0, 1e-12)))
    assert NaiveBayes.fit(X, y).predict(near) == [y[0], "A", y[-1]]


@pytest.mark.equation("log-slack", "map-decision")
def test_equal_products_of_different_factors_tie():
    for a in range(2, 9):
        # Both joints are 1 / (a + 1): a large prior meets a small chance.
        X = column("p", "p", *"q" * (a - 1))
        for one, many in ("AB", "BA"):
            model = NaiveBayes.fit(X, [one, *many * a], alpha=0)
            assert model.predict([["p"]]) == ["A"]


@pytest.mark.equation("log-slack")
def test_the_slack_of_a_gaussian_term():
    (T,), (slack,) = GaussianColumn((Normal(mean=-10, sd=2),)).logs(-4)
    assert slack / (4 * EPSILON) == pytest.approx(1 - T + 9 + 15, rel=1e-14)


@pytest.mark.equation("log-slack")
def test_a_term_of_minus_infinity_has_no_slack():
    nothing = [-math.inf], [0]
    assert logs_of([0]) == nothing
    assert GaussianColumn((Normal(mean=0, sd=1),)).logs(1e200) == nothing


@pytest.mark.equation("far-query")
def test_far_away_each_distance_is_in_the_sds_of_its_own_class():
    model = NaiveBayes.fit(column(-1, 1, -4, 4), AABB)
    assert model.predict(column(0, 1e9)) == ["A", "B"]


@pytest.mark.equation("far-query")
def test_far_away_a_tall_peak_does_not_outweigh_a_greater_distance():
    # Ten narrow columns favour A by 4605, and the last favours B by 4e9.
    narrow = zip([-1e-200, 1e-200, -1, 1], [1, 3, 5, 7])
    model = NaiveBayes.fit([[u] * 10 + [v] for u, v in narrow], AABB)
    assert model.predict([[0] * 10 + [1e9]]) == ["B"]


@pytest.mark.equation("naive-product")
def test_a_zero_factor_wins_over_a_product_that_has_overflowed():
    X = [[x, x, v] for x, v in zip([-1e-200, 1e-200] * 2, "ppqq")]
    found = NaiveBayes.fit(X, AABB, alpha=0).explain([0, 0, "p"])
    assert found.products == (math.inf, 0)
    assert list(found.posterior) == [1, 0]


def test_a_column_of_true_and_false_is_counted():
    X = column(True, False, True, None)
    model = NaiveBayes.fit(X, list("ABBB"), alpha=Fraction(1))
    # The joints are 1/4 · 2/3 and 3/4 · 2/4.
    assert model.predict_proba([[True]])[0][0] == Fraction(4, 13)


@pytest.mark.equation("variance-floor")
def test_the_floor_does_not_underflow_to_zero():
    X = column(1e-320, 1e-320, 3e-320, 3e-320)
    assert NaiveBayes.fit(X, AABB).predict(X) == AABB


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
        (column(1.5, "n/a"), {}, DomainError, r"X\[1\]\[0\] is 'n/a'"),
        (column(1.5, math.nan), {}, DomainError, "None for a missing"),
        (column("p", math.nan), {}, DomainError, "column 0 of X holds NaN"),
        (column(1.5, math.inf), {}, DomainError, "finite"),
        (column(1, 10**400), {}, DomainError, "largest float"),
        (column(1, math.nan), {"categorical": [0]}, DomainError, "NaN"),
        (column([1], [2]), {"categorical": [0]}, DomainError, "hashed"),
        (column(1, 2), {"categorical": [1]}, ShapeError, "0 to 0"),
        (column(1, 2), {"categorical": 0}, ShapeError, "must be a list"),
        (column(1, 2), {"categorical": [False]}, DomainError, "not True"),
        (column(1, 2), {"alpha": -1}, DomainError, "alpha"),
        (column(1, 2), {"prior_alpha": -1}, DomainError, "prior_alpha"),
        (column(1, 2), {"ddof": 0.5}, DomainError, "ddof"),
        (column(1, 2), {"categorical": [-1]}, DomainError, "in categorical"),
        (["pq", "qp"], {}, ShapeError, r"X\[0\] must be a list"),
        ([], {}, ShapeError, "X is empty"),
    ],
)
def test_bad_input_is_refused(X, options, error, words):
    with pytest.raises(error, match=words):
        NaiveBayes.fit(X, [0, 1], **options)


def test_a_query_is_checked_as_the_training_rows_were():
    model = NaiveBayes.fit([["p", 1], ["q", 2]], [0, 1])
    with pytest.raises(DomainError, match=r"X\[0\]\[1\] is 'q'"):
        model.predict([["p", "q"]])
    with pytest.raises(DomainError, match="column 0 of X holds NaN"):
        model.predict([[math.nan, 1]])
    with pytest.raises(ShapeError, match="names must be a list"):
        model.explain(["p", 1], names="ab")
