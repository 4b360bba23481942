"""The classifiers agree with scikit-learn, where the conventions are one."""

import numpy as np
import pytest
from sklearn import metrics, multiclass, naive_bayes
from sklearn.linear_model import Perceptron, RidgeClassifier

from reference.classification import (
    MultinomialNaiveBayes,
    NaiveBayes,
    OneVsOne,
    OneVsRest,
    accuracy,
    confusion_matrix,
    perceptron,
)
from reference.data import load
from reference.regression import add_intercept


@pytest.fixture(scope="module")
def iris():
    data = load("iris")
    return np.array(data.X.tolist()), np.array(data.y)


def assert_same_posteriors(ours, theirs, X):
    # A log joint is up to 1000 in size, and both sides round it.
    found = ours.predict_proba(X).tolist()
    np.testing.assert_allclose(found, theirs.predict_proba(X), rtol=1e-11)
    assert ours.predict(X) == theirs.predict(X).tolist()


def test_gaussian_naive_bayes(iris):
    X, y = iris
    theirs = naive_bayes.GaussianNB(var_smoothing=0).fit(X, y)
    assert_same_posteriors(NaiveBayes.fit(X, y), theirs, X)


def test_categorical_naive_bayes(iris):
    X, y = (iris[0] - iris[0].min(axis=0)).astype(int), iris[1]
    ours = NaiveBayes.fit(X, y, categorical=np.arange(4), alpha=0.5)
    theirs = naive_bayes.CategoricalNB(alpha=0.5).fit(X, y)
    assert_same_posteriors(ours, theirs, X)


def test_multinomial_naive_bayes(iris):
    X, y = iris[0][20:], iris[1][20:]
    theirs = naive_bayes.MultinomialNB().fit(X, y)
    assert_same_posteriors(MultinomialNaiveBayes.fit(X, y), theirs, X)


def test_one_vs_rest(iris):
    X, y = iris
    ours = OneVsRest.fit(add_intercept(X), y).scores(add_intercept(X))
    theirs = RidgeClassifier(alpha=0).fit(X, y).decision_function(X)
    # They solve the normal equations, whose condition number is about 200.
    np.testing.assert_allclose(ours.tolist(), theirs, atol=1e-12)


def test_one_vs_one_where_votes_tie_too(iris):
    X, y = iris
    queries = np.random.default_rng(0).uniform(-10, 20, (2000, 4))
    ours = OneVsOne.fit(add_intercept(X), y)
    theirs = multiclass.OneVsOneClassifier(RidgeClassifier(alpha=0)).fit(X, y)
    assert None in ours.undisputed(add_intercept(queries))
    expected = theirs.predict(queries).tolist()
    assert ours.predict(add_intercept(queries)) == expected


def test_the_perceptron(iris):
    X, t = np.round(10 * iris[0]), np.where(iris[1] == "setosa", 1, -1)
    theirs = Perceptron(shuffle=False, tol=None, max_iter=50).fit(X, t)
    expected = [*theirs.intercept_, *theirs.coef_[0]]
    assert perceptron(add_intercept(X), t).theta.tolist() == expected


def test_the_measures(iris):
    y, predicted = iris[1], np.roll(iris[1], 7)
    assert accuracy(y, predicted) == metrics.accuracy_score(y, predicted)
    expected = metrics.confusion_matrix(y, predicted)
    assert np.array_equal(confusion_matrix(y, predicted).counts, expected)
