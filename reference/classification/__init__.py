"""Naive Bayes, reductions to two classes, and the linear machine.

The files:

    labels, metrics        classes and ties; accuracy, confusion_matrix
    naive, multinomial     NaiveBayes; MultinomialNaiveBayes
    decision               Bayes' rule, which they share
    conditionals, records  one column within a class; the checks on rows
    reductions             OneVsRest, OneVsOne
    discriminant           the score that tells two classes apart
    construction           kesler
    correction             perceptron, error_correction
    machine, box           LinearMachine; the units that it learns in
"""

from reference.classification.construction import kesler
from reference.classification.correction import (
    Corrections,
    error_correction,
    mistake_bound,
    perceptron,
)
from reference.classification.decision import Explanation
from reference.classification.machine import LinearMachine
from reference.classification.metrics import (
    ConfusionMatrix,
    accuracy,
    confusion_matrix,
)
from reference.classification.multinomial import MultinomialNaiveBayes
from reference.classification.naive import NaiveBayes
from reference.classification.reductions import OneVsOne, OneVsRest

__all__ = [
    "ConfusionMatrix",
    "Corrections",
    "Explanation",
    "LinearMachine",
    "MultinomialNaiveBayes",
    "NaiveBayes",
    "OneVsOne",
    "OneVsRest",
    "accuracy",
    "confusion_matrix",
    "error_correction",
    "kesler",
    "mistake_bound",
    "perceptron",
]
