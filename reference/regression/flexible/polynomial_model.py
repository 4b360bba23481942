"""Polynomial regression in any units: standardise, multiply, standardise."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from reference.errors import SingularMatrixError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_matrix,
    as_vector,
    floats,
    precise,
    promote,
    show,
    solve,
)
from reference.linalg.factorisations.dependence import dependence_in
from reference.linalg.labels import Labels, column_labels, require_same_rows
from reference.linalg.scalars import zero_if_negligible
from reference.regression.descent.feature_scaling import mean_and_sd, z_scores
from reference.regression.flexible.pipeline import (
    Fit,
    require_function,
    theta_of,
)
from reference.regression.flexible.polynomial import (
    Term,
    feature_names,
    products,
    term_name,
    useful_terms,
)
from reference.regression.model import (
    new_rows,
    predict,
    training_set,
    weights_for,
)
from reference.regression.ols.least_squares import least_squares
from reference.regression.ols.normal_equations import normal_equations

Scale = tuple[float, float]  # a mean and a standard deviation
Polynomial = dict[Term, Number]  # the coefficient of each term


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
    _beta = None  # β before rounding; not a field, so `replace` drops it

    @classmethod
    def fit(
        cls,
        X: MatrixLike,
        y: VectorLike,
        degree: int,
        fit: Fit = least_squares,
    ) -> PolynomialModel:
        """Standardise X, expand it, standardise the terms, and call `fit`.

        X holds raw features, with no intercept. One with only two values is
        not squared. For a penalty, pass `fit=partial(ridge, lam=0.1)`.
        """
        require_function(fit)
        X, y = as_matrix(X, "X"), as_vector(y, "y")
        require_same_rows(X, y)
        expansion = Expansion.fit(X, degree)
        Z = expansion.transform(X)
        if fit not in (least_squares, normal_equations):
            beta = weights_for(Z, theta_of(fit(Z, y)), "the fitted theta")
            return cls(expansion, beta)
        if cause := dependence_in(Z, expansion.names()):
            raise SingularMatrixError(
                f"the polynomial of degree {degree} is not unique: {cause}. "
                "Lower the degree, drop a feature, or fit with a ridge penalty"
            )
        return least_squares_polynomial(expansion, X, y)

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
        `predict` to evaluate the polynomial.
        """
        return self.expansion.unscale(self._beta or self.beta)

    def names(self, features: Iterable[str] | None = None) -> list[str]:
        """Name the entries of θ. The features are x1, x2, … unless named."""
        return self.expansion.names(features)

    def __str__(self) -> str:
        (constant, _), *rest = zip(self.theta, self.names())
        return show(constant) + "".join(
            f" {'-' if t < 0 else '+'} {show(abs(t))}*{name}"
            for t, name in rest
        )


@precise
def least_squares_polynomial(
    expansion: Expansion, X: Matrix, y: Vector
) -> PolynomialModel:
    """Expand and solve with no rounding between, so θ keeps every digit."""
    X, y, _ = training_set(X, y, 0.0)  # the scales are floats
    Z = expansion.transform(X)
    beta = solve(Z.T @ Z, Z.T @ y)
    model = PolynomialModel(expansion, beta)
    vars(model).update(_beta=beta)
    return model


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
        terms = useful_terms(X, degree)
        inner, outer = tuple(map(mean_and_sd, X.columns)), []
        if degree > 1:
            z = [z_scores(x, *scale) for x, scale in zip(X.columns, inner)]
            for nu, s in map(mean_and_sd, products(z, terms)[1 + len(z) :]):
                # The factors have size 1, so a tiny s is only rounding.
                outer.append((nu, zero_if_negligible(s, beside=1)))
        return cls(int(degree), terms, inner, tuple(outer), labels)

    def transform(self, X: MatrixLike) -> Matrix:
        """Return the design matrix, with its intercept, for raw features."""
        scales, n = self.feature_scales, len(self.feature_scales)
        (X,) = promote(new_rows(X, n, self.labels))
        # eq: centred-polynomial
        z = [z_scores(x, *promote(*scale)) for x, scale in zip(X.T, scales)]
        q = products(z, self.terms)

        for k, scale in enumerate(self.product_scales, start=1 + n):
            q[k] = z_scores(q[k], *promote(*scale))
        return Matrix.computed(q).T

    @precise
    def unscale(self, beta: Vector) -> Vector:
        """Map weights of the standardised terms to those of raw powers."""
        beta, zero = promote(beta, 0.0)
        theta, largest = dict.fromkeys(self.terms, zero), beta.norm_max()
        scales = dict(zip(self.terms[::-1], self.product_scales[::-1]))
        for t, beta_t in zip(self.terms, beta):
            nu, s = promote(*scales.get(t, (0, 1)))
            gamma = zero_if_negligible(beta_t, largest) / s if s else zero
            c: Polynomial = {(): gamma}
            for j in t:
                c = times_z(c, j, *promote(*self.feature_scales[j]))
            c[()] -= gamma * nu
            for u, c_u in c.items():
                theta[u] = zero_if_negligible(theta[u] + c_u, beside=c_u)
        return Vector(theta.values())

    def names(self, features: Iterable[str] | None = None) -> list[str]:
        """Name the terms. The features are x1, x2, … unless named."""
        names = feature_names(features, len(self.feature_scales))
        return [term_name(t, names) for t in self.terms]


def times_z(c: Polynomial, j: int, mu: Number, sigma: Number) -> Polynomial:
    """Multiply a polynomial in x by zⱼ, which is axⱼ + b."""
    # eq: raw-coefficients
    a, b = (1 / sigma, -mu / sigma) if sigma else (0, 0)

    product: Polynomial = defaultdict(int)
    for u, c_u in c.items():
        product[*u, j] += a * c_u
        product[u] += b * c_u
    return product
