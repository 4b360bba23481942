"""The checks on what is given to a plot."""

import math
from collections.abc import Collection, Iterable
from typing import SupportsFloat

from reference.errors import DomainError, ShapeError

Number = SupportsFloat
Numbers = Iterable[Number]
Interval = tuple[float, float]


def finite(value: Number, name: str) -> float:
    """Return the value as a float, if it has a place on an axis."""
    try:
        result = math.nan if isinstance(value, str | bytes) else float(value)
    except OverflowError:
        raise DomainError(f"{name} is too large to plot; rescale it") from None
    except (TypeError, ValueError):
        result = math.nan
    if not math.isfinite(result):
        raise DomainError(
            f"{name} is {value!r}; only finite numbers can be plotted"
        )
    return result


def positive(value: Number, name: str) -> float:
    """Return the value as a float, if it can be a length."""
    result = finite(value, name)
    if result <= 0:
        raise DomainError(f"{name} must be positive, not {value}")
    return result


def column(values: Numbers, name: str) -> tuple[float, ...]:
    """Return one or more finite floats."""
    if not isinstance(values, Iterable):
        raise ShapeError(f"{name} must be several numbers, not {values!r}")
    result = tuple(
        value
        if type(value) is float and math.isfinite(value)
        else finite(value, f"{name}[{i}]")
        for i, value in enumerate(values)
    )
    if not result:
        raise ShapeError(f"{name} is empty, so there is nothing to plot")
    return result


def interval(ends: Numbers, name: str) -> Interval:
    """Return a pair (low, high) with low < high."""
    pair = column(ends, name)
    if len(pair) != 2:
        raise ShapeError(f"{name} must be a pair (low, high)")
    low, high = pair
    if low >= high:
        raise DomainError(f"{name} must have low < high, not {pair}")
    return low, high


def one_of(value: str, choices: Collection[str], name: str) -> None:
    """Refuse a word that is not among the choices."""
    if value not in choices:
        raise DomainError(
            f"{name} must be one of {', '.join(choices)}; got {value!r}"
        )


class Frozen:
    """A frozen dataclass that stores its fields once they are checked."""

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)
