"""Polynomial regression in any units: standardise, multiply, standardise."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from reference.errors import SingularMatrixError
from reference.linalg import (
    EPSILON,
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    as_vector,
    floats,
    negligible,
    precise,
    promote,
    show,
)
from reference.linalg.factorisations.dependence import dependence_in
from reference.linalg.labels import (
    Labels,
    column_labels,
    require_same_rows,
)
from reference.linalg.precision import keeps_decimals
from reference.regression.descent.feature_scaling import mean_and_sd
from reference.regression.flexible.pipeline import (
    Fit,
    require_function,
    theta_of,
)
from reference.regression.flexible.polynomial import (
    Term,
    feature_names,
    from_columns,
    polynomial_terms,
    products,
    term_name,
    without_repeats,
)
from reference.regression.model import new_rows, predict, weights_for
from reference.regression.ols.normal_equations import normal_equations

Scale = tuple[float, float]  # a mean and a standard deviation


@dataclass(frozen=True)
class PolynomialModel:
    """A polynomial in raw features, held as weights of standardised terms.

    >>> years = [[2020], [2021], [2022], [2023], [2024]]
    >>> cubic = PolynomialModel.fit(years, [-8, -1, 0, 1, 8], 3)
    >>> print(cubic.predict([[2025]]))
    [27]
    >>> print(PolynomialModel.fit([[0], [1], [2]], [1, 0, 3], 2))
    1 - 3*x1 + 2*x1^2
    """

    expansion: Expansion
    beta: Vector

    @classmethod
    def fit(
        cls,
        X: MatrixLike,
        y: VectorLike,
        degree: int,
        fit: Fit = normal_equations,
    ) -> PolynomialModel:
        """Standardise X, expand it, standardise the terms, and call `fit`.

        X holds raw features, with no intercept. One with only two values is
        not squared. For a penalty, pass `fit=partial(ridge, lam=0.1)`.
        """
        X, y = as_matrix(X, "X"), as_vector(y, "y")
        require_same_rows(X, y)
        require_function(fit)
        expansion = Expansion.fit(X, degree)
        Z = expansion.transform(X)
        try:
            beta = theta_of(fit(Z, y))
        except SingularMatrixError:
            if not (cause := dependence_in(floats(Z)[0], expansion.names())):
                raise
            raise SingularMatrixError(
                f"the polynomial of degree {degree} is not unique: {cause}. "
                "Lower the degree, drop a feature, or fit with a ridge penalty"
            ) from None
        return cls(expansion, weights_for(Z, beta, "the fitted theta"))

    def predict(self, X: MatrixLike) -> Vector:
        """Return the value of the polynomial at each row of raw features."""
        return predict(self.expansion.transform(X), self.beta)

    @property
    def degree(self) -> int:
        """The highest total power that a term may have."""
        return self.expansion.degree

    @property
    def theta(self) -> Vector:
        """The weights of the raw terms, in the order of `names`.

        They are for reading. Far from x = 0 their terms cancel, so use
        `predict` to evaluate the polynomial. A term that is only the rounding
        of the largest power is given as 0.
        """
        theta, terms = self.expansion.unscale(self.beta), self.expansion.terms
        x = [abs(mu) + sigma for mu, sigma in self.expansion.feature_scales]
        sizes = [
            math.prod((x[j] for j in t), start=abs(w))
            for w, t in zip(theta, terms)
        ]
        floor = 8 * EPSILON * max(sizes[1:], default=0)
        return Vector(0.0 if s < floor else w for w, s in zip(theta, sizes))

    def names(self, features: Iterable[str] | None = None) -> list[str]:
        """Name the entries of θ. The features are x1, x2, … unless named."""
        return self.expansion.names(features)

    def __str__(self) -> str:
        (constant, _), *rest = zip(self.theta, self.names())
        return show(constant) + "".join(
            f" {'-' if t < 0 else '+'} {show(abs(t))}*{name}"
            for t, name in rest
        )


@dataclass(frozen=True)
class Expansion:
    """The map from raw features to standardised polynomial terms.

    >>> expansion = Expansion.fit([[10, 0], [30, 0], [10, 1], [30, 1]], 2)
    >>> print(expansion.transform([[40, 0]]))  # 1, a, b and ab
    [1  2  -1  -2]
    """

    degree: int
    terms: tuple[Term, ...]
    feature_scales: tuple[Scale, ...]
    product_scales: tuple[Scale, ...] = ()  # for the terms of degree 2 or more
    labels: Labels = None  # of a data frame

    @classmethod
    def fit(cls, X: MatrixLike, degree: int) -> Expansion:
        """Learn the terms and their scales from raw features."""
        labels, (X,) = column_labels(X), floats(as_matrix(X, "X"))
        (m, n), scales = X.shape, tuple(map(mean_and_sd, X.columns))
        terms, product_scales = polynomial_terms(n, degree, m), []
        if degree > 1:
            terms = without_repeats(terms, X)
            Q = products(standardise(X, scales), terms)
            # The factors have size 1, so a tiny s is only rounding.
            for nu, s in map(mean_and_sd, floats(Q)[0].columns[1 + n :]):
                product_scales.append(
                    (nu, 0.0 if negligible(s, beside=1) else s)
                )
        return cls(
            int(degree), tuple(terms), scales, tuple(product_scales), labels
        )

    def transform(self, X: MatrixLike) -> Matrix:
        """Return the design matrix, with its intercept, for raw features."""
        X = new_rows(X, len(self.feature_scales), self.labels)
        # eq: centred-polynomial
        Z = standardise(X, self.feature_scales)
        Q = products(Z, self.terms)

        return standardise(Q, self.product_scales)

    @precise
    def unscale(self, beta: Vector) -> Vector:
        """Map weights of the standardised terms to those of raw powers."""
        beta, zero = promote(beta, 0.0)
        gamma = dict(zip(self.terms, beta))
        for t, scale in zip(self.terms[::-1], self.product_scales[::-1]):
            nu, s = promote(*scale)
            gamma[t] = gamma[t] / s if s else zero
            gamma[()] -= gamma[t] * nu
        theta = dict.fromkeys(self.terms, zero)
        for t, gamma_t in gamma.items():
            sums = [self._binomial(j, p) for j, p in Counter(t).items()]
            for picked in product(*sums):
                raw = tuple(j for factors, _ in picked for j in factors)
                theta[raw] += gamma_t * math.prod(c_k for _, c_k in picked)
        return Vector(theta.values())

    def _binomial(self, j: int, p: int) -> list[tuple[Term, Number]]:
        """Return the raw terms of zⱼᵖ, each with its coefficient.

        The last stands apart, as decimals refuse 0 ** 0.
        """
        mu, sigma = promote(*self.feature_scales[j])
        if not sigma:
            return []
        # eq: raw-coefficients
        c = [math.comb(p, k) * (-mu) ** (p - k) / sigma**p for k in range(p)]
        c.append(1 / sigma**p)

        return [((j,) * k, c_k) for k, c_k in enumerate(c)]

    def names(self, features: Iterable[str] | None = None) -> list[str]:
        """Name the terms. The features are x1, x2, … unless named."""
        names = feature_names(features, len(self.feature_scales))
        return [term_name(t, names) for t in self.terms]


@keeps_decimals
def standardise(X: Matrix, scales: Sequence[Scale]) -> Matrix:
    """Standardise the last columns, one for each scale. A constant gives 0."""
    columns = list(X.T)
    for j, scale in enumerate(scales, start=-len(scales)):
        x_j, mu, sigma = promote(columns[j], *scale)
        # eq: centred-polynomial
        z_j = [(x - mu) / sigma for x in x_j] if sigma else 0 * x_j

        columns[j] = Vector.computed(z_j)
    return from_columns(columns)
