"""Leave-one-out cross-validation of least squares, from a single fit."""

from reference.errors import ShapeError, SingularMatrixError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Vector,
    VectorLike,
    negligible,
    precise,
    promote,
    rank,
)
from reference.linalg.factorisations.dependence import independent_part
from reference.linalg.precision import LostDigits
from reference.regression.diagnostics.influence import leverage
from reference.regression.model import training_set
from reference.regression.ols.normal_equations import normal_equations
from reference.regression.selection.cross_validation import Validation, k_folds

HIGH_LEVERAGE = 0.999  # hardly more than n rows can pass it


def leave_one_out(X: MatrixLike, y: VectorLike) -> Validation:
    """Predict each row from the least-squares fit to all the others.

    X may have any rank. A row of leverage 1 is refused, as the others say
    nothing about it.

    >>> from fractions import Fraction
    >>> X = [[1, Fraction(x)] for x in range(4)]
    >>> leave_one_out(X, [0, 1, 1, 3]).mean_squared_error
    Fraction(655, 882)
    """
    (r,) = promote(deleted_residuals(X, y))
    folds = k_folds(len(r), len(r), seed=None)
    return Validation.of(folds, [r[i : i + 1] for (i,) in folds])


@precise
def deleted_residuals(X: MatrixLike, y: VectorLike) -> Vector:
    """Return the residual that each row has when it alone is held out."""
    X, y = training_set(X, y)
    if len(X) < 2:
        raise ShapeError("leaving one row out needs two rows or more")
    if (Z := independent_part(X)) is None:
        return y
    r, h = y - Z @ normal_equations(Z, y), leverage(Z)
    require_leverage_below_one(Z, h)
    # eq: leave-one-out
    return Vector(r_i / (1 - h_i) for r_i, h_i in zip(r, h))


def require_leverage_below_one(X: Matrix, h: Vector) -> None:
    """Refuse a row without which the independent columns of X are not so."""
    for i in (i for i, h_i in enumerate(h) if h_i > HIGH_LEVERAGE):
        if rank(X.rows[:i] + X.rows[i + 1 :]) < X.shape[1]:
            raise SingularMatrixError(
                f"row {i} (counting from 0) has leverage 1: the other rows do "
                "not determine a prediction for it. Drop that row, or the "
                "column that only it determines"
            )
        if negligible(1 - h[i], beside=1):
            raise LostDigits(f"row {i} has a leverage too near to 1")
