"""The multivariate normal distribution."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from reference.errors import DomainError, ShapeError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    as_number,
    as_vector,
    cholesky,
    floats,
    forward_substitution,
    inverse,
    precise,
    promote,
    whole_number,
)
from reference.linalg.checks import as_items
from reference.linalg.promotion import each
from reference.numerics import SplitMix64
from reference.numerics.logspace import LN_SQRT_2PI
from reference.probability.base import Distribution
from reference.probability.checks import of_length
from reference.probability.draws import standard_normal
from reference.probability.normal import Normal


@dataclass(frozen=True)
class MultivariateNormal(Distribution[Vector]):
    """Several normal numbers that vary together. `factor` is Cholesky's L.

    >>> pair = MultivariateNormal([0, 0], [[4, 2], [2, 2]])
    >>> print(pair.conditional({1: 3}))
    MultivariateNormal(mean=[3], covariance=[[2]])
    """

    mean: Vector
    covariance: Matrix
    factor: Matrix = field(init=False, repr=False, compare=False)

    def __init__(self, mean: VectorLike, covariance: MatrixLike) -> None:
        S = as_matrix(covariance, "covariance")
        mu = of_length(mean, S.require_square("the covariance"), "mean")
        mu, S = (each(lambda x: as_number(x, "an entry"), v) for v in (mu, S))
        vars(self).update(mean=mu, covariance=S, factor=cholesky(S))

    @property
    def variance(self) -> Vector:
        """The variance of each coordinate."""
        return Vector(row[i] for i, row in enumerate(self.covariance.rows))

    @property
    def mode(self) -> Vector:
        """The highest point, which is the mean."""
        return self.mean

    @property
    def entropy(self) -> float:
        """The mean of −log_pdf."""
        return len(self.mean) / 2 - self.log_pdf(self.mean)

    def whiten(self, x: VectorLike) -> Vector:
        """Return z = L⁻¹(x − μ), whose entries are standard normal."""
        x, mu = floats(of_length(x, len(self.mean), "x"), self.mean)
        L = self.factor.rows
        # eq: mvn-density
        return Vector.computed(forward_substitution(L, x - mu))

    def log_pdf(self, x: VectorLike) -> float:
        """Return the logarithm of the density at x."""
        z, L = self.whiten(x), self.factor.rows
        # eq: mvn-density
        return -math.fsum(
            z_i * z_i / 2 + math.log(L[i][i]) + LN_SQRT_2PI
            for i, z_i in enumerate(z)
        )

    def component(self, i: int) -> Normal:
        """Return the distribution of coordinate i, counted from 0."""
        (i,) = self._indices([i])
        return Normal(mean=self.mean[i], sd=math.sqrt(self.variance[i]))

    def marginal(self, indices: Iterable[int]) -> MultivariateNormal:
        """Return the distribution of these coordinates, in this order."""
        a, mu, Sigma = self._indices(indices), self.mean, self.covariance
        # eq: mvn-marginal
        return MultivariateNormal(_part(mu, a), _block(Sigma, a, a))

    def conditional(self, known: Mapping[int, Number]) -> MultivariateNormal:
        """Return the distribution of the rest, given {index: value}."""
        if not isinstance(known, Mapping):
            raise ShapeError("known must be a dict, such as {0: 1.5}")
        if not known:
            return self
        b = self._indices(list(known))
        a = [i for i in range(len(self.mean)) if i not in b]
        if not a:
            raise ShapeError("every coordinate is known; leave one out")
        x_b = as_vector(list(known.values()), "the known values")
        mu, Sigma = condition(self.mean, self.covariance, a, b, x_b)
        return MultivariateNormal(mu, Sigma)

    def joint(
        self, A: MatrixLike, noise: MultivariateNormal
    ) -> MultivariateNormal:
        """Return the distribution of x and then y = Ax + independent noise."""
        A = as_matrix(A, "A")
        if not isinstance(noise, MultivariateNormal):
            raise DomainError("noise must be a MultivariateNormal")
        if A.shape != (shape := (len(noise.mean), len(self.mean))):
            raise ShapeError(f"A must have shape {shape}, not {A.shape}")
        A, mu, Sigma, b, R = promote(
            A, self.mean, self.covariance, noise.mean, noise.covariance
        )
        # eq: mvn-joint
        mu_y = A @ mu + b
        Sigma_yx = A @ Sigma
        Sigma_yy = Sigma_yx @ A.T + R

        rows = [*zip(Sigma, Sigma_yx.T), *zip(Sigma_yx, _symmetric(Sigma_yy))]
        return MultivariateNormal([*mu, *mu_y], [[*u, *v] for u, v in rows])

    def _indices(self, indices: Iterable[int]) -> list[int]:
        n, items = len(self.mean), as_items(indices, "indices")
        chosen = [whole_number(i, "an index") for i in items]
        if max(chosen) >= n or len(set(chosen)) < len(chosen):
            raise ShapeError(
                f"indices must differ and be from 0 to {n - 1}, not {chosen}"
            )
        return chosen

    def _draw(self, rng: SplitMix64) -> Vector:
        mu, L = self.mean, self.factor
        # eq: mvn-draw
        z = Vector.computed([standard_normal(rng) for _ in mu])
        return mu + L @ z


@precise
def condition(
    mu: Vector, Sigma: Matrix, a: list[int], b: list[int], x_b: Vector
) -> tuple[Vector, Matrix]:
    """Return the mean and covariance of the coordinates a, given those b."""
    mu, Sigma, x_b = promote(mu, Sigma, x_b)
    mu_a, Sigma_aa = _part(mu, a), _block(Sigma, a, a)
    mu_b, Sigma_bb = _part(mu, b), _block(Sigma, b, b)
    Sigma_ab = _block(Sigma, a, b)
    # eq: mvn-conditional
    K = Sigma_ab @ inverse(Sigma_bb)
    mean = mu_a + K @ (x_b - mu_b)
    covariance = Sigma_aa - K @ Sigma_ab.T

    return mean, _symmetric(covariance)


def _part(v: Vector, indices: list[int]) -> Vector:
    return Vector.computed(v[i] for i in indices)


def _block(S: Matrix, rows: list[int], columns: list[int]) -> Matrix:
    return Matrix.computed([S.rows[i][j] for j in columns] for i in rows)


def _symmetric(S: Matrix) -> Matrix:
    """Remove the slight asymmetry that rounding leaves."""
    return (S + S.T) / 2
