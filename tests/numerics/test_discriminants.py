from fractions import Fraction

import pytest
from hypothesis import given

from reference.classification import OneVsOne, OneVsRest, perceptron
from reference.errors import DomainError, IllConditionedError, ShapeError
from reference.linalg import EPSILON, Matrix
from tests import oracle
from tests.strategies import labelled_sets, line

both = pytest.mark.parametrize("kind", [OneVsRest, OneVsOne])


@both
@given(labelled_sets())
def test_floats_settle_ties_as_fractions_do(kind, data):
    X, y = data
    exact, rounded = kind.fit(X, y), kind.fit(1.0 * Matrix(X), y)
    assert rounded.predict(1.0 * Matrix(X)) == exact.predict(X)
    assert rounded.undisputed(1.0 * Matrix(X)) == exact.undisputed(X)


@both
@pytest.mark.parametrize("y", [["a", "b"], ["b", "a"]])
def test_the_midpoint_goes_to_the_first_class_but_no_other_point(kind, y):
    model = kind.fit(line([0.1, 0.7]), y)
    near = line([0.4 - 1e-9, 0.4, 0.4 + 1e-9])
    assert model.predict(near) == [y[0], "a", y[1]]


@both
def test_in_fractions_no_offset_hides_a_feature(kind):
    X = line(Fraction(10**30) + i for i in range(4))
    assert kind.fit(X, list("aabb")).predict(X) == list("aabb")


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
    rounded = kind.fit(1.0 * Matrix(X[:-1]), list(y))
    assert rounded.predict(1.0 * Matrix(X)) == exact.predict(X)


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


@both
def test_the_tiny_scores_of_another_learner_do_not_tie(kind):
    X = [[-1e-9], [1e-9]]
    model = kind.fit(X, list("ab"), perceptron)
    assert model.predict(X) == model.undisputed(X) == ["a", "b"]


def test_a_point_is_disputed_unless_exactly_one_class_claims_it():
    model = OneVsRest.fit(
        [[1, 0], [0, 1]], list("ab"), lambda X, t: t + t.times(t)
    )
    X = [[1, -1], [0, 1], [1, 1], [-1, -1]]
    assert model.undisputed(X) == ["a", "b", None, None]


def test_a_learners_own_scores_break_a_tied_vote_however_small():
    scores = iter([1e-12, -1e-12, 2e-12])  # a beats b beats c beats a
    model = OneVsOne.fit([[1]] * 3, [*"abc"], lambda X, t: [next(scores)])
    assert model.predict([[1]]) == ["b"]
