"""Linear regression: the model, and the ways to fit and examine it."""

from reference.regression.descent.batch import batch_gradient_descent
from reference.regression.descent.convergence import (
    stability_bound,
    stable_rate,
)
from reference.regression.descent.feature_scaling import Standardizer
from reference.regression.descent.run import Run
from reference.regression.descent.schedules import constant, cooling, harmonic
from reference.regression.descent.stochastic import (
    lms_step,
    stochastic_gradient_descent,
)
from reference.regression.diagnostics.charts import (
    Histogram,
    Pareto,
    histogram,
    pareto,
)
from reference.regression.diagnostics.correlation import correlation
from reference.regression.diagnostics.inference import FTest, Interval, f_test
from reference.regression.diagnostics.influence import leverage
from reference.regression.diagnostics.normality import (
    NormalityTest,
    Pairs,
    anderson_darling,
    plotting_positions,
    pp_points,
    qq_points,
    standard_scores,
)
from reference.regression.diagnostics.summary import Summary, summarize
from reference.regression.flexible.categorical import DummyCoder
from reference.regression.flexible.local import (
    LocalModel,
    local_weights,
    locally_weighted,
)
from reference.regression.flexible.pipeline import (
    StandardizedModel,
    standardized,
)
from reference.regression.flexible.polynomial import (
    polynomial_features,
    polynomial_names,
)
from reference.regression.flexible.polynomial_model import (
    Expansion,
    PolynomialModel,
)
from reference.regression.flexible.weighted import weighted_least_squares
from reference.regression.model import (
    add_intercept,
    cost,
    gradient,
    has_intercept,
    predict,
    residuals,
)
from reference.regression.ols.least_squares import least_squares
from reference.regression.ols.likelihood import (
    estimator_covariance,
    log_likelihood,
    noise_variance,
)
from reference.regression.ols.normal_equations import (
    minimum_norm,
    normal_equations,
)
from reference.regression.regularised.coordinate_descent import (
    coordinate_descent,
)
from reference.regression.regularised.lasso import (
    lasso,
    soft_threshold,
)
from reference.regression.regularised.newton import newton
from reference.regression.regularised.paths import (
    PenaltyPath,
    lambda_max,
    lasso_lambda,
    lasso_path,
    ridge_lambda,
    ridge_path,
)
from reference.regression.regularised.penalty import penalty_matrix
from reference.regression.regularised.ridge import (
    effective_degrees_of_freedom,
    ridge,
    ridge_cost,
    ridge_dual,
    ridge_gradient,
)
from reference.regression.regularised.ridge_descent import ridge_descent
from reference.regression.regularised.stagewise import forward_stagewise
from reference.regression.selection.bias_variance import (
    Decomposition,
    bias_variance,
)
from reference.regression.selection.choice import (
    Choice,
    choose,
    choose_penalty,
)
from reference.regression.selection.cross_validation import (
    ErrorRate,
    Split,
    Validation,
    cross_validate,
    cross_validate_classifier,
    k_folds,
    train_test_split,
)
from reference.regression.selection.leave_one_out import leave_one_out

__all__ = [
    "Choice",
    "Decomposition",
    "DummyCoder",
    "ErrorRate",
    "Expansion",
    "FTest",
    "Histogram",
    "Interval",
    "LocalModel",
    "NormalityTest",
    "Pairs",
    "Pareto",
    "PenaltyPath",
    "PolynomialModel",
    "Run",
    "Split",
    "StandardizedModel",
    "Standardizer",
    "Summary",
    "Validation",
    "add_intercept",
    "anderson_darling",
    "batch_gradient_descent",
    "bias_variance",
    "choose",
    "choose_penalty",
    "constant",
    "cooling",
    "coordinate_descent",
    "correlation",
    "cost",
    "cross_validate",
    "cross_validate_classifier",
    "effective_degrees_of_freedom",
    "estimator_covariance",
    "f_test",
    "forward_stagewise",
    "gradient",
    "harmonic",
    "has_intercept",
    "histogram",
    "k_folds",
    "lambda_max",
    "lasso",
    "lasso_lambda",
    "lasso_path",
    "least_squares",
    "leave_one_out",
    "leverage",
    "lms_step",
    "local_weights",
    "locally_weighted",
    "log_likelihood",
    "minimum_norm",
    "newton",
    "noise_variance",
    "normal_equations",
    "pareto",
    "penalty_matrix",
    "plotting_positions",
    "polynomial_features",
    "polynomial_names",
    "pp_points",
    "predict",
    "qq_points",
    "residuals",
    "ridge",
    "ridge_cost",
    "ridge_descent",
    "ridge_dual",
    "ridge_gradient",
    "ridge_lambda",
    "ridge_path",
    "soft_threshold",
    "stability_bound",
    "stable_rate",
    "standard_scores",
    "standardized",
    "stochastic_gradient_descent",
    "summarize",
    "train_test_split",
    "weighted_least_squares",
]
