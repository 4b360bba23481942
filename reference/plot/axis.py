"""One axis: its limits, and where a value falls between them."""

import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Self

from reference.errors import DomainError, ShapeError
from reference.plot.checks import Number, Numbers, finite, interval
from reference.plot.ticks import Ticks, linear_ticks, log_ticks

GivenTicks = Iterable[tuple[Number, object]]

PADDING = 0.04
LARGEST = sys.float_info.max
SMALLEST = math.ulp(0.0)
# In lengths of the axis: far enough to be off any page, yet safe to subtract.
FAR = 1e300


@dataclass(frozen=True)
class Axis:
    """The values from `low` to `high`, on a linear or a log scale.

    >>> Axis(1, 100, log=True).shares([1, 10, 1000])
    [0.0, 0.5, 1.5]
    """

    low: float
    high: float
    log: bool = False
    label: str = ""
    given_ticks: tuple[tuple[float, str], ...] | None = None

    @property
    def half_length(self) -> float:
        """Half the length, in units or decades. The whole may overflow."""
        if self.log:
            return (math.log10(self.high) - math.log10(self.low)) / 2
        length = self.high - self.low
        return (
            length / 2 if length < math.inf else self.high / 2 - self.low / 2
        )

    def shares(self, values: Iterable[float]) -> list[float]:
        """Return each value's place, from 0 at `low` to 1 at `high`."""
        low, half = self.low, self.half_length
        if self.log:
            low, values = math.log10(low), map(math.log10, values)
        shares = [(value / 2 - low / 2) / half for value in values]
        return [s if -FAR < s < FAR else math.copysign(FAR, s) for s in shares]

    def widened(self, below: float, above: float) -> Self:
        """Return the axis with more units, or decades, at each end."""
        if self.log:
            low = max(self.low / 10 ** min(below, 300), SMALLEST)
            high = self.high * 10 ** min(above, 300)
        else:
            low, high = max(self.low - below, -LARGEST), self.high + above
        return replace(self, low=low, high=min(high, LARGEST))

    def opened(self) -> Self:
        """Return the axis, widened if its ends differ only by rounding."""
        size = max(abs(self.low), abs(self.high))
        if self.log:
            narrow, room = self.half_length < 1e-12, 0.5
        else:
            narrow = self.half_length <= 4 * math.ulp(size)
            room = size / 10 if size > sys.float_info.min else 1
        return self.widened(room, room) if narrow else self

    def padded(self, flush: Iterable[float]) -> Self:
        """Return the axis with room at each end that is not to be flush."""
        room, ends = 2 * PADDING * self.half_length, set(flush)
        return self.widened(
            0 if self.low in ends else room, 0 if self.high in ends else room
        )

    def ticks(self, most: int) -> Ticks:
        """Return the given ticks in range, or else round ones."""
        if self.given_ticks is None:
            choose = log_ticks if self.log else linear_ticks
            # One tick alone would not give the scale.
            tries = (choose(self.low, self.high, n) for n in count(most))
            return next(ticks for ticks in tries if len(ticks.labels) > 1)
        inside = [t for t in self.given_ticks if self.low <= t[0] <= self.high]
        return Ticks(sorted(inside))


def fitted(
    name: str,
    data: Iterable[Iterable[float]],
    flush: Iterable[Iterable[float]],
    given_range: Numbers | None,
    log: bool,
    label: str,
    given_ticks: GivenTicks | None,
) -> Axis:
    """Return an axis over the given range, or else around all the data."""
    ends = [end for end in chain(*flush) if end > 0 or not log]
    values = [*chain(*data), *ends] or [1.0]
    low, high = min(values), max(values)
    least = low
    if given_range is not None:
        low, high = interval(given_range, f"{name}_range")
    if log and min(least, low) <= 0:
        raise DomainError(
            f"the {name} axis is logarithmic and cannot show "
            f"{min(least, low):g}; keep to positive values, or drop {name}_log"
        )
    ticks = None if given_ticks is None else _pairs(given_ticks, name)
    axis = Axis(low, high, log, str(label), ticks).opened()
    return axis.padded(ends) if given_range is None else axis


def balanced(axis: Axis, other: Axis) -> Axis:
    """Return the axis, widened to at least half the length of the other."""
    room = max(0, other.half_length / 2 - axis.half_length)
    return axis.widened(room, room)


def _pairs(ticks: GivenTicks, name: str) -> tuple[tuple[float, str], ...]:
    try:
        pairs = [(value, str(label)) for value, label in ticks]
    except (TypeError, ValueError):
        raise ShapeError(
            f"{name}_ticks must be (value, label) pairs"
        ) from None
    return tuple((finite(v, f"{name} tick {s!r}"), s) for v, s in pairs)
