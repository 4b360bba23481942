"""The checks on input: numbers, and rows and tables of them."""

import decimal
import math
import numbers
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any, cast

from reference.errors import DomainError, ShapeError
from reference.linalg.kernels import Number, Rows

# The kind of number that the caller gave to the `precise` formula that is
# running: `int` until `promote` has seen it, and None outside any formula.
GIVEN: ContextVar[type | None] = ContextVar("given", default=None)

READABLE = 10**100  # a fraction with a longer part is shown as a decimal

OVERFLOW = (
    "a value passes the largest float, about 1.8e308; "
    "use larger units, or fractions"
)


def as_entry(value: object, name: str) -> Number:
    """Return a finite int, float, fraction or decimal, or say what is wrong.

    >>> as_entry("3", "x")
    Traceback (most recent call last):
    reference.errors.DomainError: x is '3', not a number
    """
    value = value if type(value) in (float, int) else built_in(value)
    if not isinstance(value, (float, int, Decimal, Fraction)):
        raise DomainError(f"{name} is {reprlib.repr(value)}, not a number")
    if not all_finite([value]):
        raise DomainError(f"{name} is {value}, not a finite number")
    return cast("Number", value)


def as_number(value: object, name: str) -> Number:
    """Check one number. Outside `precise`, a decimal is read as a float."""
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return value
    number = as_entry(value, name)
    if isinstance(value, Decimal) and not GIVEN.get():
        return as_entry(float(number), name)
    return number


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
        value = unrolled(built_in(value))
        unordered = isinstance(value, str | bytes | Mapping | Set)
        if unordered or not isinstance(value, Iterable):
            raise ShapeError(
                f"{name} must be a list, but is {reprlib.repr(value)}"
            )
    if not (items := tuple(value)):
        raise ShapeError(f"{name} is empty")
    return items


def as_numbers(value: object, name: str) -> tuple[Number, ...]:
    """Return a flat sequence's numbers, or say which one is wrong."""
    items = as_items(value, name)
    if _plain_numbers(items):
        return items
    for i, item in enumerate(items):
        if is_nested(item):
            raise ShapeError(f"{name}[{i}] must be one number, not a list")
    return tuple(as_entry(x, f"{name}[{i}]") for i, x in enumerate(items))


def as_rows(value: object, name: str) -> Rows:
    """Copy the rows of a table, or say which row or entry is wrong."""
    rows = as_items(value, name)
    plain = {list, tuple}.issuperset(map(type, rows))
    if not (plain and _plain_numbers(list(chain.from_iterable(rows)))):
        rows = tuple(as_numbers(r, f"{name}[{i}]") for i, r in enumerate(rows))
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        raise ShapeError(
            f"{name} is ragged: {name}[{i}] has length {len(rows[i])}, "
            f"but {name}[0] has length {len(rows[0])}"
        )
    return tuple(map(tuple, rows))


def unrolled(value: Any) -> Any:
    """Return a generator, or a list of them, as lists. Leave all else."""
    first = value[0] if type(value) in (list, tuple) and value else value
    if not hasattr(first, "__next__"):
        return value
    # A generator may change a row after yielding it, so copy each at once.
    return [list(x) if isinstance(x, (list, Iterator)) else x for x in value]


def is_nested(item: object) -> bool:
    """Say whether an item of a list is a list in its turn."""
    item = built_in(item)
    return isinstance(item, Iterable) and not isinstance(item, str | bytes)


def refusal(error: Exception) -> Exception:
    """Explain why Python would not do some arithmetic."""
    if isinstance(error, OverflowError):  # an int past 1e308 met a float
        return DomainError(OVERFLOW)
    if "operand" in str(error) and "Decimal" in str(error):
        return DomainError(
            "an operator cannot mix decimals with floats or fractions; "
            "convert both sides first, with u, v = promote(u, v)"
        )
    return error


def all_finite(items: Sequence[Any]) -> bool:
    """Say whether no number is infinite or NaN."""
    try:  # one such term spoils a sum, which is the quickest look at floats
        if float in map(type, items) and math.isfinite(sum(items)):
            return True
    except (ArithmeticError, TypeError):  # a huge int or a decimal among them
        pass
    return all(
        x.is_finite() if type(x) is Decimal else math.isfinite(x)
        for x in items
        if isinstance(x, (float, Decimal))
    )


def own_context(digits: int) -> decimal.Context:
    """Return a context that owes nothing to the user's own settings."""
    return decimal.Context(
        digits,
        decimal.ROUND_HALF_EVEN,
        decimal.MIN_EMIN,
        decimal.MAX_EMAX,
        traps=[decimal.InvalidOperation, decimal.DivisionByZero],
    )


def show(x: Number) -> str:
    """Return a number as a textbook would print it.

    >>> show(2 / 3), show(Fraction(2, 3)), show(Fraction(2, 3) ** 1000)
    ('0.666667', '2/3', '~8.10477e-177')
    """
    return f"{float(x):.6g}" if isinstance(x, (float, Decimal)) else _text(x)


def _text(x: Number) -> str:
    """Return every digit, unless an exact number has too many to read."""
    if isinstance(x, int | Fraction):
        top, bottom = x.as_integer_ratio()
        if max(abs(top), bottom) >= READABLE:
            return f"~{own_context(6).divide(top, bottom):g}"
    return str(x)


def _plain_numbers(items: Sequence[Any]) -> bool:
    """Pass the usual input quickly, without naming each entry in turn."""
    kinds = set(map(type, items))
    known = kinds <= {float, int, Fraction, Decimal}
    return bool(kinds) and known and all_finite(items)


def built_in(value: Any) -> Any:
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
