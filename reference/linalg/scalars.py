"""The checks on single numbers, and on rows of them."""

import math
import numbers
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from decimal import MAX_EMAX, MIN_EMIN, Context
from fractions import Fraction
from typing import Any, cast

from reference.errors import DomainError, ShapeError
from reference.linalg.kernels import Number

NUMBER_TYPES = frozenset({float, int, Fraction})

READABLE = 10**100  # a fraction with a longer part is shown as a decimal

OVERFLOW = (
    "a value passes the largest float, about 1.8e308; "
    "use larger units, or fractions"
)


def as_number(value: object, name: str) -> Number:
    """Return a finite int, float or fraction, or say what is wrong.

    >>> as_number("3", "x")
    Traceback (most recent call last):
    reference.errors.DomainError: x is '3', not an int, float or Fraction
    """
    if type(value) not in NUMBER_TYPES:
        value = _built_in(value)
    if isinstance(value, float):
        if not math.isfinite(value):
            raise DomainError(f"{name} is {value}, not a finite number")
        return value
    if isinstance(value, int | Fraction):
        return cast("Number", value)
    raise DomainError(
        f"{name} is {reprlib.repr(value)}, not an int, float or Fraction"
    )


def positive(value: object, name: str) -> Number:
    """Return the number if it is above zero."""
    number = as_number(value, name)
    if number <= 0:
        raise DomainError(f"{name} must be positive, not {_text(number)}")
    return number


def non_negative(value: object, name: str) -> Number:
    """Return the number if it is zero or more."""
    number = as_number(value, name)
    if number < 0:
        raise DomainError(
            f"{name} must not be negative, but is {_text(number)}"
        )
    return number


def whole_number(value: object, name: str, minimum: int = 0) -> int:
    """Return the number as an int if it is whole and at least `minimum`."""
    number = as_number(value, name)
    if number != int(number) or number < minimum:
        raise DomainError(
            f"{name} must be a whole number, {minimum} or more, "
            f"not {_text(number)}"
        )
    return int(number)


def as_items(value: object, name: str) -> tuple[Any, ...]:
    """Return the items of a non-empty list, array or other sequence."""
    if not isinstance(value, (list, tuple)):
        value = _built_in(value)
        unordered = isinstance(value, str | bytes | Mapping | Set)
        if unordered or not isinstance(value, Iterable):
            raise ShapeError(
                f"{name} must be a list, but is {reprlib.repr(value)}"
            )
    items = tuple(value)
    if not items:
        raise ShapeError(f"{name} is empty")
    return items


def as_numbers(value: object, name: str) -> tuple[Number, ...]:
    """Return a flat sequence's numbers, or say which one is wrong."""
    items = as_items(value, name)
    if plain_numbers(items):
        return items
    items = tuple(map(_built_in, items))
    for i, item in enumerate(items):
        if is_nested(item):
            raise ShapeError(f"{name}[{i}] must be one number, not a list")
    return tuple(as_number(x, f"{name}[{i}]") for i, x in enumerate(items))


def is_nested(item: object) -> bool:
    """Say whether an item of a list is a list in its turn."""
    item = _built_in(item)
    return isinstance(item, Iterable) and not isinstance(item, str | bytes)


def plain_numbers(items: Sequence[Any]) -> bool:
    """Say whether all are finite ints, floats or fractions as they stand."""
    return NUMBER_TYPES.issuperset(map(type, items)) and all_finite(items)


def all_finite(items: Sequence[Number]) -> bool:
    """Say whether no number is infinite or NaN.

    One such term spoils a sum, which is the quickest way to look at floats.
    Fractions are slow to add, and are always finite.
    """
    try:
        if items and type(items[-1]) is float and math.isfinite(sum(items)):
            return True
    except OverflowError:  # an int past 1e308 met a float
        pass
    return all(math.isfinite(x) for x in items if isinstance(x, float))


def finite(f: Callable[..., Number], *vectors: Iterable[Number]) -> Number:
    """Return f(*vectors), such as a sum or a length, unless it overflows."""
    try:
        value = f(*vectors)
        if not isinstance(value, float) or math.isfinite(value):
            return value
    except OverflowError:
        pass
    raise DomainError(OVERFLOW)


def show(x: Number) -> str:
    """Return a number as a textbook would print it.

    >>> show(2 / 3), show(Fraction(2, 3)), show(Fraction(2, 3) ** 1000)
    ('0.666667', '2/3', '≈8.10477e-177')
    """
    return f"{x:.6g}" if isinstance(x, float) else _text(x)


def _text(x: Number) -> str:
    """Return every digit, unless an exact number has too many to read."""
    if isinstance(x, int | Fraction):
        top, bottom = x.as_integer_ratio()
        if max(abs(top), bottom) >= READABLE:
            six_digits = Context(prec=6, Emin=MIN_EMIN, Emax=MAX_EMAX)
            return f"≈{six_digits.divide(top, bottom):g}"
    return str(x)


def _built_in(value: Any) -> Any:
    """Turn a NumPy array or scalar, or a bool, into Python's own types."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    elif hasattr(value, "to_numpy"):  # a data frame iterates over its labels
        value = value.to_numpy().tolist()
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real) and not isinstance(value, Fraction):
        return float(value)
    return value
