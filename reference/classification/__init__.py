"""Naive Bayes, reductions to two classes, and the linear machine."""

from reference.classification.construction import kesler
from reference.classification.correction import (
    Corrections,
    error_correction,
    mistake_bound,
    perceptron,
)
from reference.classification.machine import LinearMachine
from reference.classification.metrics import (
    ConfusionMatrix,
    accuracy,
    confusion_matrix,
)
from reference.classification.reductions import OneVsOne, OneVsRest

__all__ = [
    "ConfusionMatrix",
    "Corrections",
    "LinearMachine",
    "OneVsOne",
    "OneVsRest",
    "accuracy",
    "confusion_matrix",
    "error_correction",
    "kesler",
    "mistake_bound",
    "perceptron",
]
