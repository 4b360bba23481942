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
from reference.regression.ridge_iterations import newton, ridge_descent
from reference.regression.shrinkage import ridge
from reference.regression.sparsity import coordinate_descent, lambda_max, lasso
from reference.regression.stagewise import forward_stagewise

__all__ = [
    "PenaltyPath",
    "coordinate_descent",
    "effective_degrees_of_freedom",
    "forward_stagewise",
    "lambda_max",
    "lasso",
    "lasso_lambda",
    "lasso_path",
    "newton",
    "ridge",
    "ridge_descent",
    "ridge_lambda",
    "ridge_path",
    "soft_threshold",
]
