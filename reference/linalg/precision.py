"""`precise`: run a formula as it is written, in decimals, and round once."""

import copy
import dataclasses
import decimal
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial, wraps
from typing import Any

from reference.errors import SingularMatrixError
from reference.linalg.checks import GIVEN, own_context, unrolled
from reference.linalg.matrix import Matrix
from reference.linalg.promotion import each
from reference.linalg.vector import P, T, Vector

DIGITS = (57, 114, 228, 456, 912, 1824)  # decimals come in words of 19 digits
KEPT = 28  # digits, in an answer that stays a decimal
TINY = 1e-28  # anything smaller may be what rounding left of a zero


class LostDigits(SingularMatrixError):
    """More than half of the working digits cancelled."""


def precise(formula: Callable[P, T]) -> Callable[P, T]:
    """Run a formula in decimals, with more digits until enough are left.

    The formula must begin by passing its arguments to `promote`. Floats in
    give floats out, decimals give decimals, and fractions stay exact.

    >>> from reference.linalg import promote
    >>> @precise
    ... def difference_of_squares(a, b):
    ...     a, b = promote(a, b)
    ...     return a * a - b * b
    >>> difference_of_squares(1e15 + 1, 1e15)
    2000000000000001.0
    """

    @wraps(formula)
    def run(*args: Any, **options: Any) -> Any:
        if GIVEN.get():  # a step of a larger formula, which will round
            return formula(*args, **options)
        args = tuple(map(unrolled, args))  # they may be read more than once
        options = {name: unrolled(value) for name, value in options.items()}
        call, earlier = partial(formula, *args, **options), list[float]()
        for digits in DIGITS[:-1]:
            with suppress(LostDigits):
                answer, sizes = _attempt(call, digits, earlier)
                in_doubt = min(filter(None, sizes), default=1) < TINY
                if not in_doubt or len(sizes) == len(earlier):
                    return answer
                earlier = sizes
        return _attempt(call, DIGITS[-1], [])[0]

    return run


def _attempt(
    formula: Callable[[], Any], digits: int, earlier: list[float]
) -> tuple[Any, list[float]]:
    """Return the rounded answer, and the size of each number in it.

    A tiny number is a zero if it was 0, or far larger, with fewer digits.
    """
    outside, sizes, before = GIVEN.set(int), [], iter(earlier)

    def round_off(x: Any) -> Any:
        sizes.append(size := abs(float(near := rounded(x))))
        was = next(before, 0)
        noise = earlier and 0 < size < TINY * min(was or 1, 1)
        return rounded(Decimal()) if noise else near

    try:
        with decimal.localcontext(own_context(digits)):
            answer, exact = formula(), GIVEN.get() is Fraction
            return answer if exact else _throughout(round_off, answer), sizes
    finally:
        GIVEN.reset(outside)


def rounded(x: Any) -> Any:
    """Round a number to the kind that the running formula was given."""
    if GIVEN.get() is Decimal:
        return _shortened(x)
    return float(x) + 0.0  # a decimal zero may carry a minus sign


def _throughout(convert: Callable[[Any], Any], answer: Any) -> Any:
    """Convert every decimal in an answer, however deep it lies in a record.

    A field whose name starts with an underscore keeps its digits.
    """
    if answer is None or type(answer) in (int, float):
        return answer
    if isinstance(answer, (Decimal, Vector, Matrix)):
        return each(convert, answer)
    if isinstance(answer, (list, tuple)):
        rebuild = getattr(answer, "_make", type(answer))
        return rebuild(_throughout(convert, item) for item in answer)
    if isinstance(answer, dict):
        return {key: _throughout(convert, v) for key, v in answer.items()}
    if dataclasses.is_dataclass(answer):
        answer = copy.copy(answer)
        for name, value in vars(answer).items():
            if not name.startswith("_"):
                vars(answer)[name] = _throughout(convert, value)
    return answer


_shortened = own_context(KEPT).plus
