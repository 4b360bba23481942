"""Factor X once, to measure both a fit and how far it can be trusted.

Everything rests on the map x ↦ Wᵀx, where the columns of Q = XW are
orthonormal. Then (XᵀX)⁻¹ = WWᵀ, and the hat matrix is QQᵀ.
"""

import math
import sys
from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from operator import neg
from typing import NamedTuple

from reference.errors import DomainError
from reference.linalg import (
    EPSILON,
    Matrix,
    Number,
    Vector,
    cholesky,
    floats,
    inverse,
    is_exact,
    rank,
)
from reference.linalg.basis import Basis, float_basis
from reference.linalg.householder import Floats
from reference.linalg.kernels import dot, exact_dot, length, stable_dot
from reference.linalg.refinement import refined_solution
from reference.linalg.scaling import scale_of
from reference.linalg.triangular import back_substitution

CANCELS = 100  # a longer column of W makes the sums in XW cancel
DOUBT = 1e-12  # a bound on the rounding in Q
OUT_OF_RANGE = "a spread lies outside the range of floats; change the units"


class Fit(NamedTuple):
    """θ and its residuals. `remainder` is what rounding θ lost, as QᵀXδθ."""

    theta: Vector
    residuals: Vector
    remainder: tuple[float, ...] = ()


class ExactProjection:
    """The formulas as they are written, for X in fractions.

    `leverages` holds h and 1 − h for each row.
    """

    def __init__(self, X: Matrix) -> None:
        self.X, self.C = X, inverse(X.T @ X)
        self.leverages = [(h := x @ (self.C @ x), 1 - h) for x in X]

    def fit(self, y: Vector) -> Fit:
        """Return the least-squares fit to y."""
        theta = self.C @ (self.X.T @ y)
        return Fit(theta, y - self.X @ theta)

    def predict(self, fit: Fit, x: Vector) -> Number:
        """Return θᵀx."""
        return fit.theta @ Vector(map(Fraction, x))

    def spread(self, x: Vector) -> float:
        """Return √(xᵀ(XᵀX)⁻¹x), the standard error of θᵀx when σ is 1."""
        x = Vector(map(Fraction, x))
        return root(x @ (self.C @ x))


class FloatProjection:
    """The same quantities in floats, without ever forming XᵀX."""

    def __init__(self, basis: Basis) -> None:
        self.basis = basis
        # eq: orthonormal-columns
        W = _inverse_columns(basis.R)
        Q = _times(basis.Z, W)

        self.factors = [W]
        if max(map(length, W)) > CANCELS:
            # eq: orthonormal-again
            L = cholesky([[stable_dot(u, v) for v in Q] for u in Q])
            V = _inverse_columns(L.T.rows)
            Q = _times(Q, V)

            self.factors.append(V)
        self.Q = Q
        self.leverages = self._leverages()

    def fit(self, y: Vector) -> Fit:
        """Return the fit. A residual within the rounding of y is zero."""
        basis, Q, unit = self.basis, self.Q, scale_of(y)
        theta, b = refined_solution(basis, y), y / unit
        weights = Vector.computed(theta[j] for j in sorted(theta))
        scaled = [
            _rescaled(theta[j], scale, unit)
            for j, scale in zip(basis.chosen, basis.scales)
        ]
        # eq: clean-residual
        signs = [1.0, *map(neg, scaled)]
        rough = [exact_dot(row, signs) for row in zip(b, *basis.Z)]
        c = [stable_dot(q, rough) for q in Q]
        r = Vector.computed(e - dot(q, c) for e, q in zip(rough, zip(*Q)))

        felt = (b_i * math.sqrt(g) for b_i, (_, g) in zip(b, self.leverages))
        if r.norm() <= EPSILON * length(felt) + DOUBT * length(rough):
            r = Vector([0.0] * len(r))
        return Fit(weights, unit * r, tuple(unit * c_k for c_k in c))

    def predict(self, fit: Fit, x: Vector) -> float:
        """Return θᵀx, as if θ had never been rounded."""
        rough = Vector(map(Fraction, fit.theta)) @ Vector(map(Fraction, x))
        (value,) = floats(rough + Fraction(self._whiten(x) @ fit.remainder))
        return value

    def spread(self, x: Vector) -> float:
        """Return √(xᵀ(XᵀX)⁻¹x), the standard error of θᵀx when σ is 1."""
        # eq: spread
        return self._whiten(x).norm()

    def _leverages(self) -> list[tuple[Number, Number]]:
        """Return h and 1 − h for each row, each to its own precision."""
        hs = (dot(q, q) for q in zip(*self.Q))
        return [
            (h, 1 - h) if h < 0.999 else self._near_one(i, h)
            for i, h in enumerate(hs)
        ]

    def _near_one(self, i: int, h: float) -> tuple[float, float]:
        """Find 1 − h without subtracting. It may be only rounding."""
        q_i = [column[i] for column in self.Q]
        # eq: leverage-gap
        others = [dot(q_i, q) for k, q in enumerate(zip(*self.Q)) if k != i]
        gap = length(others) ** 2 / h

        return (1 - gap, gap) if gap > DOUBT**2 else (1.0, 0.0)

    def _whiten(self, x: Vector) -> Vector:
        """Return Wᵀx, by the same steps that took a row of X to one of Q."""
        z = Vector([x[j] for j in self.basis.chosen]).over(self.basis.scales)
        unit = scale_of(z)
        columns: list[Floats] = [[z_j] for z_j in z / unit]
        for W in self.factors:
            columns = _times(columns, W)
        return unit * Vector([u for (u,) in columns])


Projection = ExactProjection | FloatProjection


def projection_onto(X: Matrix) -> Projection | None:
    """Factor a promoted X, or return None if its columns are dependent."""
    n = X.shape[1]
    if is_exact(X):
        return ExactProjection(X) if rank(X.T @ X) == n else None
    basis = float_basis(X)
    return FloatProjection(basis) if len(basis.chosen) == n else None


def root(square: Number) -> float:
    """Return a square root as a float, even if no float holds the square.

    >>> root(Fraction(9, 4) * 2**2000) == 1.5 * 2**1000
    True
    """
    if not is_exact(square):
        return math.sqrt(square)
    top, bottom = square.as_integer_ratio()
    k = (top.bit_length() - bottom.bit_length()) // 2
    if abs(k) > -sys.float_info.min_exp:
        raise DomainError(OUT_OF_RANGE)
    return math.ldexp(math.sqrt(square / Fraction(4) ** k), k)


def _inverse_columns(R: Sequence[Floats]) -> list[Floats]:
    """Return the columns of a triangular R⁻¹, down to the diagonal."""
    I = Matrix.identity(len(R))
    return [back_substitution(R, e)[: k + 1] for k, e in enumerate(I.rows)]


def _times(A: list[Floats], W: list[Floats]) -> list[Floats]:
    """Return the columns of AW, summed exactly where they would cancel."""
    product: list[Floats] = []
    for w in W:
        kernel = exact_dot if length(w) > CANCELS else dot
        product.append(list(map(kernel, zip(*A[: len(w)]), repeat(w))))
    return product


def _rescaled(x: float, times: float, over: float) -> float:
    """Return x · times / over, where the product alone might overflow."""
    return float(Fraction(x) * Fraction(times) / Fraction(over))
