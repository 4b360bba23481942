"""The checks on a function of one variable, and on its range."""

from collections.abc import Callable
from typing import TypeAlias

from reference.errors import DomainError, MathError
from reference.numerics.logspace import as_real

Function: TypeAlias = Callable[[float], float]


def as_range(low: object, high: object) -> tuple[float, float]:
    """Return the ends of a range as floats. Either may be infinite."""
    a, b = as_real(low, "low"), as_real(high, "high")
    if not a < b:
        raise DomainError(f"low must be below high, but {a} ≥ {b}")
    return a, b


def checked(f: Function) -> Function:
    """Return f, changed to say where it fails or gives no number."""
    if not callable(f):
        raise DomainError(f"f must be a function of one number, not {f!r}")

    def checked_f(x: float) -> float:
        try:
            y = f(x)
        except MathError:
            raise
        except (ArithmeticError, ValueError) as error:
            raise DomainError(
                f"f({x}) failed ({error}); narrow the range, or return the "
                "limit there, which for the logarithm of 0 is -math.inf"
            ) from error
        return y if type(y) is float and y == y else as_real(y, f"f({x})")

    return checked_f
