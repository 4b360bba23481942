"""A fit with its standard errors, tests, intervals and diagnostics."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from reference.errors import ShapeError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    as_items,
    floats,
    inverse,
    precise,
    promote,
    require_independent,
    solve,
    sqrt,
)
from reference.linalg.labels import Labels, column_labels
from reference.linalg.scalars import zero_if_negligible
from reference.probability import StudentT
from reference.regression.diagnostics import report
from reference.regression.diagnostics.inference import (
    FTest,
    Interval,
    critical_t,
    f_statistic,
    plus_minus,
    rounding_floor,
)
from reference.regression.diagnostics.influence import (
    ByRow,
    hat_diagonal,
    influence,
)
from reference.regression.model import (
    intercept_column,
    new_row,
    new_rows,
    training_set,
)

Forecast = tuple[float, Interval | None, Interval | None]


@precise
def summarize(
    X: MatrixLike, y: VectorLike, *, names: Iterable[str] | None = None
) -> Summary:
    """Fit y by least squares, and say how far the fit can be trusted.

    `names` labels the columns of X, and may leave out the intercept.

    >>> print(summarize([[1, 0], [1, 1], [1, 2]], [1, 2, 2], names=["dose"]))
    Least squares on 3 rows
    <BLANKLINE>
               Estimate  Std. error  t value  Pr(>|t|)      2.5%    97.5%
    intercept   1.16667    0.372678    3.130     0.197  -3.56866  5.90199
    dose            0.5    0.288675    1.732     0.333  -3.16797  4.16797
    <BLANKLINE>
    Residual standard error: 0.408248 on 1 degree of freedom
    R-squared: 0.75, adjusted: 0.5
    F-statistic: 3 on 1 and 1 degrees of freedom, p-value: 0.333
    <BLANKLINE>
    Undefined because leaving a row out leaves no degrees of freedom:
      studentised_residuals.
    """
    labels = column_labels(X)
    X, y = training_set(X, y)
    names = column_names(X, names)
    require_independent(X, names)
    (m, n), centred = X.shape, intercept_column(X) is not None
    nu, k = m - n, n - centred

    C = inverse(X.T @ X)
    theta = solve(X.T @ X, X.T @ y)
    r = y - X @ theta
    h = hat_diagonal(X, C)
    floor = rounding_floor(y, h)
    if r @ r <= floor:  # a perfect fit
        r = 0 * r
    y_bar = sum(y) / m if centred else 0
    # eq: sums-of-squares
    RSS = r @ r
    TSS = sum((y_i - y_bar) ** 2 for y_i in y)

    s = se = t = F = R2 = R2_bar = None  # until a formula gives a value
    if nu:
        # eq: residual-sd
        s = sqrt(RSS / nu)
        # eq: standard-error
        se = Vector(s * sqrt(C[j][j]) for j in range(n))
    if se and RSS:
        # eq: t-test
        t = Vector.computed(theta[j] / se[j] for j in range(n))

        F = f_statistic(TSS, RSS, k, nu) if k else None
    if TSS > floor:
        # eq: r-squared
        R2 = 1 - RSS / TSS
        # eq: adjusted-r-squared
        R2_bar = 1 - (RSS / nu) / (TSS / (k + nu)) if nu else None
    e, studentised, D = influence(r, h, n, floor)

    return Summary(
        names=names,
        theta=theta,
        standard_errors=se,
        t_values=t,
        sigma=s,
        degrees_of_freedom=nu,
        centred=centred,
        r_squared=R2,
        adjusted_r_squared=R2_bar,
        f_statistic=F,
        fitted=y - r,
        residuals=r,
        leverage=h,
        standardised_residuals=e,
        studentised_residuals=studentised,
        cooks_distance=D,
        _theta=theta,
        _C=C,
        _labels=labels,
    )


@dataclass(frozen=True, repr=False)
class Summary:
    """What `summarize` finds. Print it to see the usual table.

    What is undefined is None, and `undefined` gives the reason.
    `centred` says whether R² and F compare the fit with ȳ, or with zero.
    """

    names: tuple[str, ...]
    theta: Vector
    standard_errors: Vector | None
    t_values: Vector | None
    sigma: Number | None
    degrees_of_freedom: int
    centred: bool
    r_squared: Number | None
    adjusted_r_squared: Number | None
    f_statistic: Number | None
    fitted: Vector
    residuals: Vector
    leverage: Vector
    standardised_residuals: ByRow
    studentised_residuals: ByRow
    cooks_distance: ByRow
    _theta: Vector  # this and (XᵀX)⁻¹ keep all their digits, for new rows
    _C: Matrix
    _labels: Labels = field(compare=False)

    @property
    def p_values(self) -> Vector | None:
        """The two-sided p value of each null hypothesis θⱼ = 0."""
        if self.t_values is None:
            return None
        (t,), T = floats(self.t_values), StudentT(self.degrees_of_freedom)
        # eq: t-test
        p = [2 * T.sf(abs(t_j)) for t_j in t]

        return Vector(p)

    @property
    def f_p_value(self) -> float | None:
        """The p value of the null hypothesis that no feature matters."""
        F, nu = self.f_statistic, self.degrees_of_freedom
        k = len(self.theta) - self.centred
        return None if F is None else FTest(F, (k, nu)).p_value

    @property
    def undefined(self) -> dict[str, str]:
        """The name of each part that is or holds None, with the reason."""
        return report.undefined(self)

    def predict(self, x: VectorLike) -> Number:
        """Return the fitted value at the design row x."""
        row = new_row(x, len(self.theta), self._labels)
        return self._at(Matrix([row]))[0][0]

    def confidence_intervals(
        self, level: Number = 0.95
    ) -> tuple[Interval, ...] | None:
        """Return an interval for each weight, or None if σ is undefined."""
        t_star = critical_t(self.degrees_of_freedom, level)
        if self.standard_errors is None:
            return None
        theta, se = floats(self.theta, self.standard_errors)
        # eq: confidence-interval
        return tuple(
            plus_minus(theta_j, t_star * se_j)
            for theta_j, se_j in zip(theta, se)
        )

    def mean_interval(
        self, x: VectorLike, level: Number = 0.95
    ) -> Interval | None:
        """Return a confidence interval for the mean of y at the row x."""
        return self.forecast(x, level)[1]

    def prediction_interval(
        self, x: VectorLike, level: Number = 0.95
    ) -> Interval | None:
        """Return an interval for one new y at the row x."""
        return self.forecast(x, level)[2]

    def forecast(self, x: VectorLike, level: Number = 0.95) -> Forecast:
        """Return the fitted value at x, and both of its intervals."""
        row = new_row(x, len(self.theta), self._labels)
        return self.forecasts([row], level)[0]

    def forecasts(self, X: MatrixLike, level: Number = 0.95) -> list[Forecast]:
        """Return the `forecast` at each design row of X."""
        t_star = critical_t(self.degrees_of_freedom, level)
        X = new_rows(X, len(self.theta), self._labels)
        values, leverages = floats(*self._at(X))
        if self.sigma is None:
            return [(y_hat, None, None) for y_hat in values]
        s, found = float(self.sigma), list[Forecast]()
        for y_hat, h in zip(values, leverages):
            # eq: mean-interval
            mean = plus_minus(y_hat, t_star * s * sqrt(h))
            # eq: prediction-interval
            new = plus_minus(y_hat, t_star * s * sqrt(1 + h))

            found.append((y_hat, mean, new))
        return found

    @precise
    def _at(self, X: Matrix) -> tuple[Vector, Vector]:
        """Return the fitted values and the leverages of new rows."""
        X, _ = promote(X, self.theta[0])  # the fit has a kind of number too
        theta, C = promote(self._theta, self._C)
        # eq: mean-interval
        y_hat = [x @ theta for x in X]
        h = [x @ C @ x for x in X]

        sizes = [x.times(theta).norm_1() for x in X]
        return Vector(map(zero_if_negligible, y_hat, sizes)), Vector(h)

    def __repr__(self) -> str:
        return report.as_text(self)


def column_names(X: Matrix, names: Iterable[str] | None) -> tuple[str, ...]:
    """Name each column of X. The names that are given may skip the ones."""
    n, ones = X.shape[1], intercept_column(X)
    if names is None:
        names = [f"x{j + 1}" for j in range(n - (ones is not None))]
    elif not isinstance(names, list | tuple):  # which may be empty
        names = as_items(names, "names")
    names = list(map(str, names))
    if ones is not None and len(names) == n - 1:
        names.insert(ones, "intercept")
    if len(names) != n:
        raise ShapeError(f"X has {n} columns, but names has {len(names)}")
    return tuple(names)
