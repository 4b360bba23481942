"""Functions of one number that serve floats, fractions and decimals alike."""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, cast

from reference.linalg.checks import GIVEN, own_context
from reference.linalg.kernels import EPSILON, Number
from reference.linalg.precision import KEPT, LostDigits, rounded
from reference.linalg.promotion import each, to_decimal


def negligible(x: Number, beside: Number) -> bool:
    """Say whether x, left from terms as large as `beside`, may be rounding.

    That is so if more than half of the working digits have cancelled. In
    fractions, only zero is negligible.

    >>> negligible(0.1 + 0.2 - 0.3, beside=0.3)
    True
    """
    if isinstance(x, Decimal):
        return abs(x).scaleb(decimal.getcontext().prec // 2) <= abs(beside)
    share = math.sqrt(EPSILON) if isinstance(x, float) else 0
    return abs(x) <= share * abs(beside)


def zero_if_negligible(x: Number, beside: Number) -> Number:
    """Return x, or exactly 0 if it is only what rounding left of a sum."""
    return x - x if negligible(x, beside) else x


def allow_for(cancellation: Number) -> None:
    """Ask for more digits, if terms may exceed their sum by this factor."""
    if negligible(1 / cancellation, beside=1):
        raise LostDigits("the numbers differ too much in size; rescale them")


def epsilon_of(x: Any) -> Number:
    """Return the share of a datum like x that may be rounding: ε, or none.

    Fractions are exact. Decimals may well have been saved from floats.
    """
    return cast("Number", 0 if type(x) is Fraction else type(x)(EPSILON))


def rounded_up(x: Number) -> Number:
    """Raise a formula's lower bound, so that it still holds when rounded."""
    near: Any = Decimal(rounded(x)) if isinstance(x, Decimal) else x
    if near < x and not negligible(x - near, beside=x):
        near = (
            own_context(KEPT).next_plus(near)
            if GIVEN.get() is Decimal
            else Decimal(math.nextafter(near, math.inf))
        )
    return cast("Number", near)


def sqrt(x: Number) -> Number:
    """Return √x: a decimal for a decimal, and otherwise a float."""
    return _of_any_kind(math.sqrt, Decimal.sqrt, x)


def log(x: Number) -> Number:
    """Return log x: a decimal for a decimal, and otherwise a float."""
    return _of_any_kind(math.log, Decimal.ln, x)


def _of_any_kind(
    in_floats: Callable[[float], float],
    in_decimals: Callable[[Decimal], Any],
    x: Any,
) -> Number:
    if type(x) is Fraction:  # it may lie far outside the range of floats
        with decimal.localcontext(own_context(KEPT)):
            return cast("Number", each(float, in_decimals(to_decimal(x))))
    return cast(
        "Number", in_decimals(x) if type(x) is Decimal else in_floats(x)
    )
