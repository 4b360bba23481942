"""Ridge and the lasso, as peaks of a posterior."""

from reference.bayes.linear import noisy_set
from reference.linalg import MatrixLike, Number, Vector, VectorLike, positive
from reference.probability.checks import finite
from reference.regression import lasso, ridge


def normal_prior_map(
    X: MatrixLike, y: VectorLike, *, noise_sd: Number, prior_sd: Number
) -> Vector:
    """Return the MAP weights under a normal prior. An intercept's is flat.

    >>> print(normal_prior_map([[1], [2]], [1, 2], noise_sd=1, prior_sd=1))
    [0.833333]
    """
    X, y, sigma, s = noisy_set(X, y, noise_sd, positive(prior_sd, "prior_sd"))
    # eq: ridge-is-map
    return ridge(X, y, lam=finite((sigma / s) * (sigma / s)))


def laplace_prior_map(
    X: MatrixLike, y: VectorLike, *, noise_sd: Number, prior_scale: Number
) -> Vector:
    """Return the MAP weights under a Laplace prior. An intercept's is flat.

    >>> print(laplace_prior_map([[1], [2]], [1, 2], noise_sd=1, prior_scale=1))
    [0.8]
    """
    b = positive(prior_scale, "prior_scale")
    X, y, sigma, b = noisy_set(X, y, noise_sd, b)
    # eq: lasso-is-map
    return lasso(X, y, lam=finite(sigma * (sigma / b))).theta
