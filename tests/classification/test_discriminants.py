import sys
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given

from reference.classification import (
    OneVsOne,
    OneVsRest,
    discriminant,
    perceptron,
)
from reference.classification.discriminant import Scorer
from reference.errors import DomainError, IllConditionedError, ShapeError
from reference.linalg import EPSILON, Vector
from tests import oracle
from tests.classification.labelled import in_floats, labelled_sets
from tests.strategies import line, units

both = pytest.mark.parametrize("kind", [OneVsRest, OneVsOne])


def is_shortest_best_fit(X, t, theta):
    errors = [oracle.dot(x, theta) - t_i for x, t_i in zip(X, t)]
    stationary = not any(oracle.dot(column, errors) for column in zip(*X))
    return stationary and oracle.rank([*X, theta]) == oracle.rank(X)


def contests(ab, ac, bc):
    """A model whose three discriminants have these values at x = 1."""
    scorers = tuple(Scorer(Vector([g]), [0]) for g in (ab, ac, bc))
    return OneVsOne(tuple("ABC"), scorers, 1)


@pytest.mark.equation("least-squares-discriminant", "one-vs-rest")
@given(labelled_sets())
def test_each_class_is_fitted_to_plus_one_and_the_rest_to_minus_one(data):
    X, y = data
    model = OneVsRest.fit(X, y)
    for k, theta in zip(range(3), model.discriminants, strict=True):
        assert is_shortest_best_fit(X, [2 * (i == k) - 1 for i in y], theta)


@pytest.mark.equation("one-vs-one")
@given(labelled_sets(c=4))
def test_each_pair_is_fitted_to_its_own_rows_alone(data):
    model = OneVsOne.fit(*data)
    assert model.pairs == list(combinations(range(4), 2))
    for (k, l), theta in zip(model.pairs, model.discriminants, strict=True):
        X, y = zip(*[(x, i) for x, i in zip(*data) if i in (k, l)])
        assert is_shortest_best_fit(X, [2 * (i == k) - 1 for i in y], theta)


@pytest.mark.equation("discriminant", "one-vs-rest-decision")
@given(labelled_sets())
def test_the_scores_sum_to_two_minus_c_and_the_first_highest_wins(data):
    X, y = data
    model = OneVsRest.fit(X, y)
    for g, answer in zip(model.scores(X).tolist(), model.predict(X)):
        assert sum(g) == 2 - 3
        assert answer == g.index(max(g))


@pytest.mark.equation("one-vs-rest-decision", "one-vs-one-decision")
@given(labelled_sets(c=2))
def test_with_two_classes_the_reductions_agree(data):
    X, y = data
    assert OneVsRest.fit(X, y).predict(X) == OneVsOne.fit(X, y).predict(X)


@pytest.mark.equation("score-slack", "first-best")
@both
@given(labelled_sets())
def test_floats_settle_ties_as_fractions_do(kind, data):
    X, y = data
    exact, rounded = kind.fit(X, y), kind.fit(in_floats(X), y)
    assert rounded.predict(in_floats(X)) == exact.predict(X)
    assert rounded.undisputed(in_floats(X)) == exact.undisputed(X)


@pytest.mark.equation("score-slack")
@both
@pytest.mark.parametrize("y", [["a", "b"], ["b", "a"]])
def test_the_midpoint_goes_to_the_first_class_but_no_other_point(kind, y):
    model = kind.fit(line([0.1, 0.7]), y)
    near = line([0.4 - 1e-14, 0.4, 0.4 + 1e-14])
    assert model.predict(near) == [y[0], "a", y[1]]


@pytest.mark.equation("score-slack")
def test_the_slack_is_eight_epsilon_of_the_unsigned_terms():
    scorer = Scorer(Vector([-2, 3]), [1, 4])
    found = discriminant.evaluate([scorer], [[5, -7]], 2)
    assert found == ([[-31]], [[8 * EPSILON * (31 + 5 + 28)]])


@pytest.mark.equation("score-slack")
def test_the_floor_of_a_weight_is_one_over_half_its_columns_range():
    X = [[1, 10, 7], [1, 18, 7]]
    assert OneVsRest.fit(X, list("ab")).scorers[0].floors == (1, 0.25, 0)
    by_learner = OneVsRest.fit(X, list("ab"), learner=lambda X, t: [1, 2, 3])
    assert by_learner.scorers[0].floors == (0, 0, 0)


@pytest.mark.equation("score-slack")
def test_a_floor_is_left_out_only_below_the_normal_floats():
    least = sys.float_info.min
    model = OneVsRest.fit([[1, least, least / 2], [-1, 0, 0]], list("ab"))
    assert model.scorers[0].floors == (1, 2.0**1022, 0)


@pytest.mark.equation("score-slack")
@pytest.mark.parametrize(
    ("score", "slack"), [(-3.0, 24 * EPSILON), (Fraction(-3), 0)]
)
def test_a_function_has_a_slack_of_eight_epsilon_of_its_score(score, slack):
    scorer = Scorer(lambda x: score, [0])
    assert discriminant.evaluate([scorer], [[1]], 1) == ([[-3]], [[slack]])


@pytest.mark.equation("score-slack")
@both
def test_in_fractions_there_is_no_slack_and_no_lost_feature(kind):
    offset, tiny = Fraction(10**15), Fraction(1, 10**30)
    model = kind.fit(line([offset - 1, offset + 1]), ["a", "b"])
    assert model.predict(line([offset, offset + tiny])) == ["a", "b"]
    assert model.scorers[0].floors == (0, 0)


@pytest.mark.equation("votes", "score-slack")
def test_a_summed_margin_has_the_sum_of_its_slacks():
    (tally,) = contests(ab=1.0, ac=-2.0, bc=4.0)._tallies([[1]])
    assert tally.slacks == [8 * EPSILON * size for size in (3, 5, 6)]


@pytest.mark.equation("score-slack")
@both
@pytest.mark.parametrize("offset", [0, 7, 1000])
@pytest.mark.parametrize(
    ("tenths", "y"),
    [
        ([4, 0, -3, -1, -3, 2], "baacbc"),
        ([-1, 2, -3, 0, -1], "cbbaa"),
        ([1, -1, 1, 3], "bcba"),
        ([-2, 3, 0, -1, -2], "cacab"),
    ],
)
def test_a_weight_that_is_only_rounding_breaks_no_tie(kind, offset, tenths, y):
    X = line([offset + Fraction(x, 10) for x in [*tenths, 0]])
    exact = kind.fit(X[:-1], list(y))
    rounded = kind.fit(in_floats(X[:-1]), list(y))
    assert rounded.predict(in_floats(X)) == exact.predict(X)


@pytest.mark.equation("one-vs-rest", "one-vs-one")
@both
@given(units, units)
def test_units_and_column_order_do_not_matter(kind, a, b):
    points = [(0, 0), (1, 2), (9, 1), (8, 0), (1, 9), (2, 7)]
    y = list("aabbcc")
    X = [[b * v, 1, a * u] for u, v in points]
    assert kind.fit(X, y).predict(X) == y


@pytest.mark.equation("least-squares-discriminant")
@both
def test_zero_and_repeated_columns_and_timestamps_are_fitted(kind):
    X = [[1, 0, t, t, 5] for t in (1.8e12 + 1000 * i for i in range(4))]
    assert kind.fit(X, list("bbaa")).predict(X) == list("bbaa")
    shortest = [1440000001.2 / 26, 0, -4e-4, -4e-4, 1440000001.2 * 5 / 26]
    theta = kind.fit(X, list("aabb")).discriminants[0]
    assert list(theta) == pytest.approx(shortest, rel=1e-15, abs=0)
    assert kind.fit([[0], [0]], list("ba")).predict([[3]]) == ["a"]


@both
def test_a_feature_lost_in_its_offset_is_refused_not_dropped(kind):
    with pytest.raises(IllConditionedError, match=r"column 1 .* centre"):
        kind.fit(line(1e14 + i for i in range(4)), list("aabb"))


def test_only_a_range_within_four_epsilon_is_a_true_constant():
    constant = OneVsRest.fit(line([1, 1 - 4 * EPSILON]), list("ba"))
    assert constant.predict(line([1])) == ["a"]
    with pytest.raises(IllConditionedError, match="last digits"):
        OneVsRest.fit(line([1, 1 - 4.5 * EPSILON]), list("ba"))


def test_a_model_prints_its_classes_and_weights():
    assert repr(contests(1, 2, 3)) == (
        "OneVsOne(classes=('A', 'B', 'C'), "
        "discriminants=(Vector([1]), Vector([2]), Vector([3])))"
    )


def test_one_vs_rest_factors_once(monkeypatch):
    factored, factor = [], discriminant.shortest_solver
    monkeypatch.setattr(
        discriminant,
        "shortest_solver",
        lambda X: factored.append(X) or factor(X),
    )
    OneVsRest.fit(line(range(5)), range(5))
    assert len(factored) == 1


@pytest.mark.equation("one-vs-rest-decision", "one-vs-one-decision")
def test_a_middle_class_is_masked_by_the_rest_but_not_by_pairs():
    X, y = line([0, 1, 2, 10, 11, 20, 21, 22]), list("aaabbccc")
    assert "b" not in OneVsRest.fit(X, y).predict(X)
    assert OneVsOne.fit(X, y).predict(X) == y


@pytest.mark.equation("votes", "one-vs-one-decision")
def test_tied_votes_go_to_the_greatest_summed_margin():
    model = contests(ab=1, ac=-5, bc=1)
    assert model.votes([[1]]).tolist() == [[1, 1, 1]]
    assert model.margins([[1]]).tolist() == [[-4, 0, 4]]
    assert model.predict([[1]]) == ["C"]
    assert model.undisputed([[1]]) == [None]


@pytest.mark.equation("votes", "one-vs-one-decision")
@pytest.mark.parametrize(
    ("scores", "votes", "winner"),
    [
        ((1, 1, 100), [2, 1, 0], "A"),  # votes come before margins
        ((0, 1, 2), [1, 1, 0], "B"),  # a draw is no vote
        ((-2, 2, -2), [1, 1, 1], "A"),  # order comes last
        ((0.3, -(0.1 + 0.2), 0.3), [1, 1, 1], "A"),  # even after rounding
        ((0.3, -0.3, 0.1 + 0.2), [1, 1, 1], "A"),
        ((-1, -1, 0), [0, 1, 1], "B"),
    ],
)
def test_votes_then_margins_then_order(scores, votes, winner):
    assert contests(*scores).votes([[1]]).tolist() == [votes]
    assert contests(*scores).predict([[1]]) == [winner]


def test_a_point_is_disputed_unless_exactly_one_class_claims_it():
    scorers = tuple(Scorer(Vector(g), [0, 0]) for g in ([1, 0], [0, 1]))
    model = OneVsRest(("a", "b"), scorers, 2)
    X = [[1, -1], [0, 1], [1, 1], [-1, -1]]
    assert model.undisputed(X) == ["a", "b", None, None]
    assert contests(-1, 1, 1).undisputed([[1]]) == ["B"]


def nearest_neighbour(X, t):
    return lambda x: min(zip(X, t), key=lambda s: (s[0] - x).norm())[1]


@both
@pytest.mark.parametrize(
    "learner", [oracle.least_squares, perceptron, nearest_neighbour]
)
def test_a_learner_may_give_weights_a_record_or_a_function(kind, learner):
    points = [(0, 0), (0, 1), (4, 0), (5, 1), (0, 4), (1, 5)]
    X, y = [[Fraction(1), *p] for p in points], list("aabbcc")
    assert kind.fit(X, y, learner).predict(X) == y


@both
def test_what_is_no_learner_is_refused(kind):
    with pytest.raises(DomainError, match="function of X and t"):
        kind.fit(line([0, 1]), [0, 1], "ridge")
    with pytest.raises(ShapeError, match="the learner's θ has length 1"):
        kind.fit(line([0, 1]), [0, 1], lambda X, t: [1])
    model = kind.fit(line([0, 1]), [0, 1], lambda X, t: lambda x: None)
    with pytest.raises(DomainError, match="the learner's scores"):
        model.predict(line([0]))


def test_margins_that_overflow_are_refused():
    with pytest.raises(DomainError, match="largest float"):
        contests(1e308, 1e308, 1).predict([[1]])
