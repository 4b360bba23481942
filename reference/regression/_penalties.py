"""Public names, gathered for the package."""

from reference.regression.coordinates import soft_threshold
from reference.regression.paths import (
    effective_degrees_of_freedom,
    lasso_lambda,
    lasso_path,
    ridge_lambda,
    ridge_path,
)
from reference.regression.penalty import PenaltyPath
from reference.regression.shrinkage import ridge
from reference.regression.sparsity import lambda_max, lasso

__all__ = [
    "PenaltyPath",
    "effective_degrees_of_freedom",
    "lambda_max",
    "lasso",
    "lasso_lambda",
    "lasso_path",
    "ridge",
    "ridge_lambda",
    "ridge_path",
    "soft_threshold",
]
