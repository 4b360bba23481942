"""The fit command for a target of numbers: least squares, ridge, the lasso."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median_low
from typing import Any

from reference.cli.fit_result import STATISTICS, Prediction, Progress, Result
from reference.cli.fit_table import Table
from reference.data.records import MOST_CELLS, listed, quoted
from reference.errors import DomainError, ShapeError, SingularMatrixError
from reference.linalg import (
    Matrix,
    Vector,
    floats,
    inverse,
    precise,
    sqrt,
    whole_number,
)
from reference.linalg.factorisations.dependence import first_dependence
from reference.regression import (
    Choice,
    DummyCoder,
    Expansion,
    PolynomialModel,
    Summary,
    add_intercept,
    choose_penalty,
    lasso_path,
    ridge_path,
    summarize,
)
from reference.regression.diagnostics.report import (
    measures,
    six_digits,
    weight_cells,
)
from reference.regression.flexible.polynomial import (
    Term,
    term_name,
    useful_terms,
)
from reference.regression.model import training_set

MOST_WEIGHTS = 200
PATHS = {"ridge": ridge_path, "lasso": lasso_path}
SHRUNK = "the classical formulas do not hold for penalised weights"
ROWS = re.compile(r"row(s?) ([\d, ]*\d)( and \d+ more)? \(counting from 0\)")


def fit_least_squares(table: Table, degree: int, intercept: bool) -> Result:
    """Fit the decimals as written, and give the classical summary."""
    X, y, terms, names = _design(table, degree)
    expand: Callable[[Matrix], Matrix] = add_intercept
    unscale: Callable[[Vector], Vector] = Vector
    if not intercept:
        expand, names = Matrix, names[1:]
    elif degree > 1:
        # Raw powers of a year are all but dependent. Those of x − c are not,
        # and if c is one of the values of x then they are still exact.
        centres = tuple((median_low(x), 1) for x in X.columns)
        shift = Expansion(degree, terms, centres)
        expand, unscale = precise(shift.transform), shift.unscale
    Z = expand(X)
    try:
        fit = _summary(Z, y, names, unscale)
    except SingularMatrixError:
        raise SingularMatrixError(
            f"the fit is not unique: {_dependence(Z, names)}. Use "
            f"{'a lower --degree, ' * (degree > 1)}--ignore to leave "
            "a column out, or a penalty such as --ridge cv"
        ) from None

    def predict(new: Table) -> Iterator[Prediction]:
        for line, found in zip(new.lines, fit.forecasts(expand(_coded(new)))):
            yield Prediction(line, *found)

    fields = {name: getattr(fit, name, None) for name in STATISTICS}
    fields["intervals"] = fit.confidence_intervals()
    fields |= {"degree": degree, "lambda": 0.0, "names": names}
    return Result(
        "least squares",
        table,
        weight_cells(fit),
        measures(fit),
        fields | {"theta": fit.theta},
        predict,
        fit.fitted.tolist(),
        _baselines(table),
        {k: _by_line(why, table) for k, why in fit.undefined.items()},
        fit.residuals,
        summary=fit,
    )


@precise
def _summary(
    Z: Matrix, y: Vector, names: list[str], unscale: Callable[[Vector], Vector]
) -> Summary:
    """Fit Z, and report the raw weights Uθ. New rows stay like those of Z."""
    Z, y, _ = training_set(Z, y, 0.0)  # the float asks for answers in floats
    fit = summarize(Z, y, names=names)
    U = Matrix(map(unscale, Matrix.identity(len(names)))).T
    theta, C, s = U @ fit.theta, inverse(Z.T @ Z), fit.sigma or 0
    se = Vector(s * sqrt(u @ C @ u) for u in U)
    return replace(
        fit,
        theta=theta,
        standard_errors=fit.standard_errors and se,
        t_values=fit.t_values and theta.over(se),
    )


def fit_penalised(
    table: Table,
    degree: int,
    kind: str,
    lam: Any,
    folds: int,
    seed: int,
    progress: Progress,
) -> Result:
    """Fit standardised terms at λ, or "cv", and give θ in the file's units."""
    X, y, _, names = _design(table, degree)
    (X, y), path, choice = floats(X, y), PATHS[kind], None
    if lam == "cv":
        options: Any = {"degree": degree, "folds": folds, "seed": seed}
        choice = choose_penalty(X, y, path, **options, progress=progress)
        lam, model = choice.best, choice.model
    else:
        model = PolynomialModel.fit(
            X, y, degree, lambda Z, y: path(Z, y, [lam]).thetas[0]
        )
    theta, h = model.theta, model.predict(X)
    r, mean = y - h, math.fsum(y) / len(y)

    R2, undefined = None, {n: SHRUNK for n in STATISTICS if n != "r_squared"}
    if min(y) < max(y):
        R2 = 1 - (r.norm() / math.dist(y, [mean] * len(y))) ** 2
    else:
        undefined["r_squared"] = f"{quoted(table.target)} is constant"
    fields = {"degree": degree, "lambda": lam, "names": names, "theta": theta}
    scores = _scores(choice) if choice else None
    rows = zip(names, map(six_digits, theta), map(six_digits, model.beta))
    return Result(
        kind,
        table,
        [("", "Estimate", "Standardised"), *rows],
        _penalised_measures(lam, r, R2, choice),
        fields | {"r_squared": R2, "cross_validation": scores},
        lambda new: map(
            Prediction, new.lines, model.predict(*floats(_coded(new)))
        ),
        h.tolist(),
        [*_baselines(table), *_penalised_notes(model, names)],
        undefined,
        r,
        choice=choice,
    )


def _penalised_measures(
    lam: float, r: Vector, R2: float | None, choice: Choice | None
) -> list[str]:
    lines = [
        f"λ: {six_digits(lam)}, on standardised features",
        f"R-squared: {six_digits(R2)}",
        f"Root mean squared error: {six_digits(r.norm() / math.sqrt(len(r)))}",
    ]
    if choice:
        held_out = six_digits(math.sqrt(choice.score.mean_squared_error))
        folds = len(choice.score.folds)
        lines[0] += f", chosen by {folds}-fold cross-validation"
        lines[2] += f", and {held_out} on held-out rows"
    return lines


def _penalised_notes(
    model: PolynomialModel, names: list[str]
) -> Iterator[str]:
    for name, (_, sd) in zip(names[1:], model.expansion.feature_scales):
        if not sd:
            yield f"{quoted(name)} is constant, and takes no part in the fit."
    _, *weights = zip(names, model.theta, model.beta)
    if odd := [name for name, theta, beta in weights if theta and not beta]:
        yield (
            f"The penalty dropped {listed(odd)}, yet the estimate is not 0. "
            "The products that were kept are of centred features, and "
            "multiplying out (a − ā)(b − b̄) gives terms in a and in b."
        )


def _scores(choice: Choice) -> dict[str, Any]:
    return {
        "folds": len(choice.score.folds),
        "lambdas": choice.values,
        "mean_squared_errors": [s.mean_squared_error for s in choice.scores],
        "standard_errors": [s.standard_error for s in choice.scores],
    }


def _design(
    table: Table, degree: int
) -> tuple[Matrix, Vector, tuple[Term, ...], list[str]]:
    """Return the coded features, the target, the terms and their names."""
    features, m = _coder(table).names(), len(table.lines)
    for name, levels in table.levels.items():
        if len(levels) == 1:
            raise DomainError(
                f"{quoted(name)} is {listed(levels)} throughout; leave it out"
            )
    _check_size(1 + len(features), m)
    X, y = _coded(table), Vector(table.columns[table.target])
    terms = useful_terms(X, whole_number(degree, "--degree", 1))
    _check_size(len(terms), m)
    names = ["intercept", *(term_name(t, features) for t in terms[1:])]
    return X, y, terms, names


def _check_size(count: int, m: int) -> None:
    if count > (most := min(MOST_WEIGHTS, MOST_CELLS // m)):
        raise ShapeError(
            f"the model has {count:,} weights, and the limit for {m:,} rows "
            f"is {most}; use fewer --features or levels, or lower --degree"
        )


def _coder(table: Table) -> DummyCoder:
    levels = tuple(map(table.levels.get, table.features))
    return DummyCoder(levels, table.features)


def _coded(table: Table) -> Matrix:
    rows = list(zip(*(table.columns[name] for name in table.features)))
    return _coder(table).transform(rows) if table.levels else Matrix(rows)


def _baselines(table: Table) -> list[str]:
    return [
        f"Each level of {quoted(name)} is compared with {quoted(first)}."
        for name, (first, *_) in table.levels.items()
    ]


def _dependence(Z: Matrix, names: list[str]) -> str:
    if len(Z) < len(names):
        return f"it has {len(names)} weights, but only {len(Z)} rows"
    *others, last = first_dependence(*floats(Z))
    if causes := [names[j] for j in others if names[j] != "intercept"]:
        return f"{quoted(names[last])} is determined by {listed(causes)}"
    return f"{quoted(names[last])} is constant"


def _by_line(reason: str, table: Table) -> str:
    """Replace the library's row numbers by lines of the file."""

    def lines(match: re.Match[str]) -> str:
        found = (str(table.lines[int(i)]) for i in match[2].split(","))
        return f"line{match[1]} {', '.join(found)}{match[3] or ''}"

    return ROWS.sub(lines, reason)
