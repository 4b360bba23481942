"""Linear regression: the model, and the ways to fit and examine it."""

from reference.regression.descent import (
    batch_gradient_descent,
    stability_bound,
    stable_rate,
)
from reference.regression.likelihood import (
    estimator_covariance,
    log_likelihood,
    noise_variance,
)
from reference.regression.model import (
    add_intercept,
    cost,
    gradient,
    has_intercept,
    predict,
    residuals,
)
from reference.regression.normal import normal_equations
from reference.regression.run import Run
from reference.regression.solvers import least_squares, minimum_norm
from reference.regression.standardizer import Standardizer
from reference.regression.stochastic import (
    constant,
    cooling,
    harmonic,
    lms_step,
    stochastic_gradient_descent,
)

__all__ = [
    "Run",
    "Standardizer",
    "add_intercept",
    "batch_gradient_descent",
    "constant",
    "cooling",
    "cost",
    "estimator_covariance",
    "gradient",
    "harmonic",
    "has_intercept",
    "least_squares",
    "lms_step",
    "log_likelihood",
    "minimum_norm",
    "noise_variance",
    "normal_equations",
    "predict",
    "residuals",
    "stability_bound",
    "stable_rate",
    "stochastic_gradient_descent",
]

# isort: split
from reference.regression import _diagnostics, _penalties, _selection
from reference.regression._diagnostics import *  # noqa: F403
from reference.regression._penalties import *  # noqa: F403
from reference.regression._selection import *  # noqa: F403

__all__ += _diagnostics.__all__
__all__ += _penalties.__all__
__all__ += _selection.__all__
