"""Public names, gathered for the package."""

from reference.regression.choice import Choice, choose, choose_penalty
from reference.regression.features import polynomial_features, polynomial_names
from reference.regression.hat import leverage
from reference.regression.local import (
    LocalModel,
    local_weights,
    locally_weighted,
)
from reference.regression.omission import leave_one_out
from reference.regression.polynomial import PolynomialModel
from reference.regression.predictors import StandardizedModel, standardized
from reference.regression.tradeoff import Decomposition, bias_variance
from reference.regression.validation import Validation, cross_validate, k_folds
from reference.regression.weighted import weighted_least_squares

__all__ = [
    "Choice",
    "Decomposition",
    "LocalModel",
    "PolynomialModel",
    "StandardizedModel",
    "Validation",
    "bias_variance",
    "choose",
    "choose_penalty",
    "cross_validate",
    "k_folds",
    "leave_one_out",
    "leverage",
    "local_weights",
    "locally_weighted",
    "polynomial_features",
    "polynomial_names",
    "standardized",
    "weighted_least_squares",
]
