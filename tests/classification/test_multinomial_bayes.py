import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.classification import MultinomialNaiveBayes
from reference.errors import DomainError
from reference.linalg import EPSILON

fit = MultinomialNaiveBayes.fit


@st.composite
def corpora(draw):
    """Documents and a query, as lists of the words 0, 1 and 2, and labels."""
    rng = draw(st.randoms(use_true_random=True))
    y = rng.choices("ABC", k=rng.randint(1, 5))
    texts = [rng.choices(range(3), k=rng.randint(0, 4)) for _ in [*y, "query"]]
    return texts[:-1], y, texts[-1]


def counts(text):
    return [text.count(word) for word in range(3)]


def joints_word_by_word(texts, y, query, alpha):
    joints = []
    for k in sorted(set(y)):
        bag = [word for text, i in zip(texts, y) if i == k for word in text]
        rolls = [
            (bag.count(w) + alpha) / (len(bag) + 3 * alpha) for w in query
        ]
        joints.append(Fraction(y.count(k), len(y)) * math.prod(rolls))
    return joints


@pytest.mark.equation("multinomial-likelihood", "word-chance")
@given(corpora(), st.sampled_from([Fraction(1, 2), Fraction(3)]))
def test_in_fractions_each_word_gives_one_factor(corpus, alpha):
    texts, y, query = corpus
    found = fit(map(counts, texts), y, alpha).explain(counts(query))
    joints = joints_word_by_word(*corpus, alpha)
    assert list(found.products) == joints
    assert list(found.posterior) == [p / sum(joints) for p in joints]


@pytest.mark.equation("multinomial-score", "multinomial-slack")
@given(corpora())
def test_logarithms_agree_with_the_literal_product(corpus):
    texts, y, query = corpus
    model, x = fit(map(counts, texts), y), counts(query)
    joints = joints_word_by_word(*corpus, Fraction(1))
    # Five logarithms, each under 4 in size, are off by a few ε each.
    expected = pytest.approx([p / sum(joints) for p in joints], rel=2e-14)
    assert list(model.predict_proba([x])[0]) == expected
    assert model.predict([x]) == [model.classes[joints.index(max(joints))]]


@pytest.mark.equation("multinomial-score")
@pytest.mark.parametrize("alpha", [1, Fraction(1)])
@pytest.mark.parametrize("length", [800, 10**8])
def test_a_long_document_keeps_its_odds(alpha, length):
    model = fit([[1, 0], [0, 1]], ["A", "B"], alpha)
    # Each score is about 1.5 times the length, and is rounded.
    expected = pytest.approx([2 / 3, 1 / 3], rel=4 * length * EPSILON)
    assert list(model.predict_proba([[length + 1, length]])[0]) == expected


@pytest.mark.equation("multinomial-score", "multinomial-likelihood")
@pytest.mark.parametrize("alpha", [0, Fraction(0)])
def test_a_chance_of_zero_matters_only_if_the_word_occurs(alpha):
    model = fit([[2, 0, 0], [1, 1, 0]], ["A", "B"], alpha)
    absent, present = model.predict_proba([[2, 0, 0], [2, 1, 0]])
    assert list(absent) == pytest.approx([4 / 5, 1 / 5], rel=1e-15)
    assert list(present) == [0, 1]
    assert model.predict([[2, 1, 0]]) == ["B"]
    with pytest.raises(DomainError, match="alpha > 0"):
        model.predict([[0, 0, 1]])


@pytest.mark.equation("multinomial-score")
def test_counts_need_not_be_whole():
    model = fit([[3, 0], [0, 3]], ["A", "B"], Fraction(1))
    (found,) = model.predict_proba([[Fraction(1, 2), 0]])
    assert list(found) == pytest.approx([2 / 3, 1 / 3], rel=1e-15)


@pytest.mark.equation("word-chance", "class-prior")
def test_a_class_with_no_words_has_equal_chances():
    model = fit([[0, 0], [3, 0], [0, 1]], list("ABB"), alpha=0, prior_alpha=1)
    assert model.theta.tolist() == [[0.5, 0.5], [0.75, 0.25]]
    assert model.prior.tolist() == [0.4, 0.6]


@pytest.mark.equation("multinomial-slack")
@pytest.mark.parametrize("y", [["A", "B"], ["B", "A"]])
def test_equal_products_of_different_factors_tie(y):
    model = fit([[1, 6, 4], [2, 3, 6]], y, alpha=0)  # 1 × 6 = 2 × 3
    queries = [[k, k, 0] for k in (*range(1, 20), 10**8)]
    assert set(model.predict(queries)) == {"A"}
    assert model.predict([[10**8, 10**8 + 1, 0]]) == [y[0]]


@pytest.mark.equation("multinomial-slack")
def test_the_slack_grows_with_the_score_and_the_length():
    (slack,) = fit([[1, 1]], ["A"])._logs([3, 4]).slacks
    expected = pytest.approx(1 + 7 * math.log(2) + 7, rel=1e-14)
    assert slack / (4 * EPSILON) == expected


def test_a_long_fraction_is_shown_as_a_decimal():
    found = fit([[0, 8]], ["A"], Fraction(1)).explain([5000, 0])
    assert found.rows()[-2:] == [["product", "1e-5000"], ["posterior", "1"]]


@pytest.mark.parametrize(
    ("alpha", "length", "cell"),
    [
        (Fraction(1), 8, "1/100000000"),
        (Fraction(1), 9, "1e-9"),
        (1, 2, "0.01"),
    ],
)
def test_a_fraction_is_shown_whole_up_to_nine_digits(alpha, length, cell):
    found = fit([[0, 8]], ["A"], alpha).explain([length, 0])
    assert found.rows()[-2] == ["product", cell]


def test_what_is_not_a_count_is_refused():
    with pytest.raises(DomainError, match="never negative"):
        fit([[1, -1]], ["A"])
    with pytest.raises(DomainError, match="largest float"):
        fit([[1e308], [1e308]], ["A", "A"])
    for query in ([10**9, 1], [10**400, 0.5]):
        with pytest.raises(DomainError, match="split the document"):
            fit([[1, 1]], ["A"]).predict([query])


@pytest.mark.equation("multinomial-likelihood")
@pytest.mark.parametrize(
    ("x", "kind"),
    [
        ([10**4, 0], Fraction),
        ([10**4, 1], float),
        ([2.0, 0], float),
        ([Fraction(1, 2), 0], float),
        ([10**9, 0], float),
    ],
)
def test_only_a_short_query_of_whole_counts_stays_exact(x, kind):
    found = fit([[1, 1]], ["A"], Fraction(1)).explain(x)
    assert type(found.posterior[0]) is kind
    for (_, (factor,)), x_j in zip(found.factors, x, strict=True):
        assert type(factor) is kind
        assert float(factor) == pytest.approx(0.5**x_j, rel=EPSILON, abs=0)
