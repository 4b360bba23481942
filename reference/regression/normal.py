"""The normal equations, solved just as they are written."""

from collections.abc import Iterator
from contextlib import contextmanager

from reference.errors import IllConditionedError, SingularMatrixError
from reference.linalg import (
    Matrix,
    MatrixLike,
    Vector,
    VectorLike,
    is_exact,
    solve,
)
from reference.linalg.balancing import FOUR_DIGITS
from reference.linalg.scaling import scale_columns, scale_of, unscaled
from reference.regression.model import training_set

NOISE = 1e-12  # of y; a term that is off by less is as right as floats allow


def normal_equations(X: MatrixLike, y: VectorLike) -> Vector:
    """Return the θ at which the gradient of the cost vanishes.

    Exact in fractions. In floats it refuses when rounding would leave fewer
    than about four digits; `least_squares` keeps them all.

    >>> normal_equations([[1, 0], [1, 1], [1, 2]], [1, 3, 5]).tolist()
    [1.0, 2.0]
    """
    X, y = training_set(X, y)
    with _pointing_to_better_methods():
        if is_exact(X):
            return solve_normal_equations(X, y)
        return _solve_in_floats(X, y)


def solve_normal_equations(X: Matrix, y: Vector) -> Vector:
    """Apply the formula, with no check on what forming XᵀX rounds away."""
    # eq: normal-equations
    return solve(X.T @ X, X.T @ y)


def _solve_in_floats(X: Matrix, y: Vector) -> Vector:
    """Work in units where no square overflows, and measure the damage."""
    X, scales = scale_columns(X)
    unit = scale_of(y)
    y = y / unit
    theta = solve_normal_equations(X, y)
    # eq: normal-equations-error
    error = solve_normal_equations(X, y - X @ theta)

    as_given = [min(scales) / s for s in scales]  # but for a common factor
    if error.norm_max() > NOISE and (
        _spoils(error, theta)
        or _spoils(error.times(as_given), theta.times(as_given))
    ):
        raise IllConditionedError("fewer than four digits are right")
    return Vector(unscaled(t, unit, s) for t, s in zip(theta, scales))


def _spoils(error: Vector, theta: Vector) -> bool:
    return error.norm_max() > FOUR_DIGITS * theta.norm_max()


@contextmanager
def _pointing_to_better_methods() -> Iterator[None]:
    try:
        yield
    except SingularMatrixError as error:
        raise SingularMatrixError(
            "XᵀX is singular, at least to within rounding; use least_squares,"
            " which does not square X, or minimum_norm if the columns of X "
            "are dependent"
        ) from error
    except IllConditionedError as error:
        raise IllConditionedError(
            "forming XᵀX squares the condition number, and rounding would "
            "leave fewer than four digits; use least_squares"
        ) from error
