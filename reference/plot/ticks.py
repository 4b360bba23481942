"""Round numbers along an axis, worked out in decimal to avoid float noise."""

import math
from decimal import Context, Decimal, localcontext
from typing import NamedTuple

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
MOST_DIGITS = 6


class Ticks(NamedTuple):
    """Labelled values, and an offset that is to be added to every label."""

    labels: list[tuple[float, str]]
    offset: str = ""


def linear_ticks(low: float, high: float, most: int) -> Ticks:
    """Tick at 1, 2 or 5 times a power of ten, in at most `most` steps.

    >>> linear_ticks(-0.1, 0.2, 4).labels
    [(-0.1, '−0.1'), (0.0, '0.0'), (0.1, '0.1'), (0.2, '0.2')]
    >>> linear_ticks(1.8e12, 1.8e12 + 3000, 3).offset
    '+1.8×10¹²'
    """
    with localcontext(Context(prec=40)):
        start, end = Decimal(repr(low)), Decimal(repr(high))
        step = _round_step((end - start) / most)
        first, last = math.ceil(start / step), math.floor(end / step)
        values = [k * step for k in range(first, last + 1)]
        offset = _offset(values, step)
        labels = _labels([value - offset for value in values], step)
        return Ticks(
            list(zip(map(float, values), labels)),
            "+" * (offset > 0) + _shortest(offset) if offset else "",
        )


def log_ticks(low: float, high: float, most: int) -> Ticks:
    """Tick at powers of ten, and between them if there are few.

    >>> [label for _, label in log_ticks(1, 10, 6).labels]
    ['1', '2', '5', '10']
    >>> [label for _, label in log_ticks(1e-300, 1, 3).labels]
    ['10⁻³⁰⁰', '10⁻²⁰⁰', '10⁻¹⁰⁰', '1']
    """
    start, end = math.log10(low), math.log10(high)
    if end - start < 0.99:
        return linear_ticks(low, high, most)
    stride = max(1, int(_round_step(Decimal(repr((end - start) / most)))))
    crowded = 3 * (end - start) > most + 1 and end - start >= 2
    candidates = (
        Decimal(f"{digit}e{power}")
        for power in range(math.floor(start), math.ceil(end) + 1)
        if power % stride == 0
        for digit in ((1,) if crowded else (1, 2, 5))
    )
    values = [value for value in candidates if low <= float(value) <= high]
    plain = all(-3 <= value.adjusted() <= 4 for value in values)
    write = _plain if plain else _scientific
    return Ticks([(float(value), write(value)) for value in values])


def _round_step(least: Decimal) -> Decimal:
    steps = (Decimal(f"{k}e{least.adjusted()}") for k in (1, 2, 5, 10))
    return next(step for step in steps if step >= least).normalize()


def _offset(values: list[Decimal], step: Decimal) -> Decimal:
    """Return a round number near the values, if they are long to write."""
    if all(abs(value / step) < 10 ** (MOST_DIGITS - 1) for value in values):
        return Decimal(0)
    unit = Decimal(1).scaleb(step.adjusted() + 2)
    nearest = min(values, key=abs)
    return round(nearest / unit) * unit


def _labels(values: list[Decimal], step: Decimal) -> list[str]:
    largest = max(map(abs, values), default=step) or step
    if -4 <= largest.adjusted() < MOST_DIGITS:
        return [_plain(value, max(0, -step.adjusted())) for value in values]
    return [_scientific(value) for value in values]


def _shortest(value: Decimal) -> str:
    return min(_plain(value.normalize()), _scientific(value), key=len)


def _plain(value: Decimal, places: int | None = None) -> str:
    written = f"{value:f}" if places is None else f"{value:.{places}f}"
    return written.replace("-", "−")


def _scientific(value: Decimal) -> str:
    if not value:
        return "0"
    sign, digits, _ = value.as_tuple()
    first, *rest = map(str, digits)
    mantissa = f"{first}.{''.join(rest)}".rstrip("0").rstrip(".")
    if value.adjusted() == 0:
        return "−" * sign + mantissa
    power = "10" + str(value.adjusted()).translate(SUPERSCRIPTS)
    return "−" * sign + (power if mantissa == "1" else f"{mantissa}×{power}")
