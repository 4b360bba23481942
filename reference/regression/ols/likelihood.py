"""Least squares as a statement about noise."""

import math

from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    VectorLike,
    as_matrix,
    floats,
    non_negative,
    positive,
    precise,
    promote,
)
from reference.regression.model import residuals, training_set
from reference.regression.ols.normal_equations import normal_equations


def log_likelihood(
    X: MatrixLike, y: VectorLike, theta: VectorLike, *, noise_sd: Number
) -> float:
    """Return log p(y | X, θ), if y is Xθ plus independent normal noise.

    >>> round(log_likelihood([[1]], [0], [0], noise_sd=1), 6)  # −log √(2π)
    -0.918939
    """
    r, sigma = residuals(X, y, theta), positive(noise_sd, "noise_sd")
    r, sigma = floats(r, sigma)
    m, z = len(r), r / sigma
    # eq: log-likelihood
    return -m / 2 * math.log(2 * math.pi) - m * math.log(sigma) - z @ z / 2


@precise
def noise_variance(X: MatrixLike, y: VectorLike) -> Number:
    """Return the maximum-likelihood σ², the mean squared residual.

    >>> noise_variance([[1], [1]], [1, 5])
    4.0
    """
    X, y = training_set(X, y)
    m, r = len(X), y - X @ normal_equations(X, y)
    # eq: noise-variance
    return r @ r / m


@precise
def estimator_covariance(A: MatrixLike, *, noise_sd: Number) -> Matrix:
    """Return the covariance of the linear estimator θ = Ay.

    For least squares A is X⁺, and this is σ²(XᵀX)⁻¹.

    >>> estimator_covariance([[0.5, 0.5]], noise_sd=2)  # a mean of two
    Matrix([[2.0]])
    """
    A, sigma = promote(as_matrix(A, "A"), non_negative(noise_sd, "noise_sd"))
    # eq: estimator-covariance
    return sigma**2 * (A @ A.T)
