"""Naive Bayes, linear discriminants, the perceptron and the linear machine."""

from reference.classification.bayes_rule import Explanation
from reference.classification.linear.kesler import error_correction, kesler
from reference.classification.linear.machine import LinearMachine
from reference.classification.linear.one_vs_one import OneVsOne
from reference.classification.linear.one_vs_rest import OneVsRest
from reference.classification.linear.perceptron import (
    Corrections,
    mistake_bound,
    perceptron,
)
from reference.classification.metrics import (
    ConfusionMatrix,
    accuracy,
    confusion_matrix,
)
from reference.classification.multinomial_bayes import MultinomialNaiveBayes
from reference.classification.naive_bayes import NaiveBayes
from reference.classification.vocabulary import Vocabulary

__all__ = [
    "ConfusionMatrix",
    "Corrections",
    "Explanation",
    "LinearMachine",
    "MultinomialNaiveBayes",
    "NaiveBayes",
    "OneVsOne",
    "OneVsRest",
    "Vocabulary",
    "accuracy",
    "confusion_matrix",
    "error_correction",
    "kesler",
    "mistake_bound",
    "perceptron",
]
