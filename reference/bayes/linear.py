"""Bayesian linear regression, as least squares with the prior as rows."""

import math
from dataclasses import dataclass, field, replace

from reference.bayes.whitening import Whitened
from reference.errors import (
    IllConditionedError,
    ShapeError,
    SingularMatrixError,
)
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_vector,
    floats,
    positive,
    promote,
)
from reference.linalg.promotion import as_fractions
from reference.linalg.rational import exactly, root_of
from reference.numerics import ln
from reference.probability import Normal
from reference.regression import least_squares
from reference.regression.model import training_set

MOST_EXACT_COLUMNS = 20  # past this, falling back on fractions is too slow


@dataclass(frozen=True)
class LinearPosterior:
    """The normal posterior of the weights, and the evidence for the model."""

    mean: Vector
    covariance: Matrix
    sd: Vector  # of each weight
    log_evidence: float
    noise_sd: Number
    _fit: Whitened = field(repr=False, compare=False)

    def hypothesis(self, x: VectorLike) -> tuple[Number, Number]:
        """Return the mean and variance of θᵀx, which has no noise in it.

        >>> fit = linear_posterior([[1]], [4], noise_sd=1, prior_sd=1)
        >>> [round(moment, 12) for moment in fit.hypothesis([3])]
        [6.0, 4.5]
        """
        mean, q = self._at(x)
        (variance,) = self.noise_sd * Vector([self.noise_sd * q])
        return mean, variance

    def predictive(self, x: VectorLike) -> Normal:
        """Return the distribution of a new target at the design row x."""
        mean, q, sigma = floats(*self._at(x), self.noise_sd)
        # eq: linear-predictive
        return Normal(mean=mean, sd=sigma * math.sqrt(1 + q))

    def _at(self, x: VectorLike) -> tuple[Number, Number]:
        x, n = as_vector(x, "x"), len(self.mean)
        if len(x) != n:
            raise ShapeError(
                f"x has length {len(x)}, but there are {n} weights; give a "
                "design row, with its 1 if there is an intercept"
            )
        return promote(*self._fit.at(x), x, self.mean)[:2]

    def __str__(self) -> str:
        return (
            f"mean          {self.mean}\n"
            f"sd            {self.sd}\n"
            f"log evidence  {self.log_evidence:.6g}"
        )


def linear_posterior(
    X: MatrixLike, y: VectorLike, *, noise_sd: Number, prior_sd: Number
) -> LinearPosterior:
    """Return the posterior of θ, if y is Xθ plus normal noise of known sd.

    The prior gives every weight, the intercept too, a normal distribution
    about zero. The mean and covariance are exact in fractions.

    >>> X, y = [[1, -1], [1, 0], [1, 1]], [1, 2, 5]
    >>> print(linear_posterior(X, y, noise_sd=2, prior_sd=1))
    mean          [1.14286, 0.666667]
    sd            [0.755929, 0.816497]
    log evidence  -7.59261
    """
    X, y, sigma, s = noisy_set(X, y, noise_sd, positive(prior_sd, "prior_sd"))
    try:
        return _posterior(X, y, sigma, s)
    except (SingularMatrixError, IllConditionedError):
        return _through_fractions(X, y, sigma, s)


def noisy_set(
    X: MatrixLike, y: VectorLike, noise_sd: Number, spread: Number
) -> tuple[Matrix, Vector, Number, Number]:
    """Check data and their noise, and promote them with a prior's spread."""
    return training_set(X, y, positive(noise_sd, "noise_sd"), spread)


def _posterior(
    X: Matrix, y: Vector, sigma: Number, s: Number
) -> LinearPosterior:
    m, n = X.shape
    I = Matrix.identity(n)
    # eq: prior-as-rows
    A = Matrix.computed([*X.rows, *(sigma * I / s).rows])
    b = Vector.computed([*y, *[0 * sigma] * n])

    # eq: linear-mean
    mu = least_squares(A, b)

    fit = Whitened.of(A, b, mu)
    # eq: linear-covariance
    sigma_W = sigma * fit.times_W(I)
    Sigma = sigma_W @ fit.G_inverse @ sigma_W.T

    (z,) = floats(fit.residual / sigma)
    # eq: linear-evidence
    misfit = m * (math.log(2 * math.pi) / 2 + ln(sigma)) + z @ z / 2
    occam = fit.log_det / 2 - n * (ln(sigma) - ln(s))
    log_evidence = -misfit - occam

    symmetric = Sigma / 2 + Sigma.T / 2
    sd = Vector(_root_of_form(fit.G_inverse, w) for w in sigma_W)
    return LinearPosterior(mu, symmetric, sd, log_evidence, sigma, fit)


def _root_of_form(M: Matrix, w: Vector) -> float:
    """Return √(wᵀMw), even where wᵀMw would underflow."""
    unit = w.norm_max()
    if unit == 0:
        return 0.0
    return root_of(exactly(unit) ** 2 * exactly((w / unit) @ (M @ (w / unit))))


def _through_fractions(
    X: Matrix, y: Vector, sigma: Number, s: Number
) -> LinearPosterior:
    """Fit exactly and then round, as the prior's rows were lost in floats."""
    if X.shape[1] > MOST_EXACT_COLUMNS:
        raise IllConditionedError(
            "the columns of X are dependent to within rounding, and the prior"
            " is too wide to tell them apart; centre or standardise the "
            "features, lower prior_sd, or give fractions"
        ) from None
    X, y = Matrix(map(as_fractions, X)), as_fractions(y)
    exact = _posterior(X, y, exactly(sigma), exactly(s))
    mu, Sigma = floats(exact.mean, exact.covariance)
    return replace(exact, mean=mu, covariance=Sigma, noise_sd=sigma)
