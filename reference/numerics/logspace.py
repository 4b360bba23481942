"""Sums and differences of numbers that are known by their logarithms."""

import math
import sys
from collections.abc import Iterable
from decimal import Decimal

from reference.errors import DomainError
from reference.linalg import Number, as_number, floats, log, positive
from reference.linalg.checks import as_items, built_in, show

TINY = sys.float_info.min  # a float below this has lost digits
LN_2 = math.log(2)
LN_SQRT_2PI = math.log(2 * math.pi) / 2


def as_real(value: object, name: str) -> float:
    """Return a float that may be infinite, but is not NaN."""
    if type(value) is float and value == value:
        return value
    value = built_in(value)
    if isinstance(value, (float, Decimal)) and value in (-math.inf, math.inf):
        return float(value)
    return floats(as_number(value, name))[0]


def between(value: object, name: str, low: float, high: float) -> Number:
    """Return the number if it lies in this range, ends included."""
    if (type(value) is float or type(value) is int) and low <= value <= high:
        return value
    x = positive(value, name) if low > 0 else as_number(value, name)
    if not low <= x <= high:
        raise DomainError(
            f"{name} must lie between {low} and {high}, not {show(x)}"
        )
    return x


def as_probability(value: object, name: str) -> Number:
    """Return the number if it lies between 0 and 1."""
    return between(value, name, 0, 1)


def ln(x: Number) -> float:
    """Return the natural logarithm, which is −∞ at zero.

    A fraction keeps its digits, even close to 1 or far beyond the floats.

    >>> from fractions import Fraction
    >>> round(ln(Fraction(10) ** -400), 6)
    -921.034037
    """
    if type(x) is float and x > 0:
        return math.log(x)
    if x in (0, math.inf):
        return math.inf if x else -math.inf
    if (x := as_number(x, "x")) < 0:
        raise DomainError(f"{x} has no logarithm: it must be 0 or more")
    return math.log1p(x - 1) if 0.5 < x < 2 else float(log(x))


def log_ratio(a: float, b: float) -> float:
    """Return ln(a/b), with all its digits however near or far a is from b."""
    if b / 2 < a < 2 * b:
        return math.log1p((a - b) / b)
    return math.log(a / b) if b and TINY < a / b < math.inf else ln(a) - ln(b)


def log_sum_exp(values: Iterable[float]) -> float:
    """Return ln Σ exp(vᵢ), even where each exp(vᵢ) would underflow.

    >>> log_sum_exp([-1000, -1000]) == -1000 + math.log(2)
    True
    """
    *rest, M = sorted(_as_logs(values))
    if math.isinf(M):
        return M
    # eq: log-sum-exp
    return M + math.log1p(math.fsum(math.exp(v - M) for v in rest))


def softmax(values: Iterable[float]) -> list[float]:
    """Return the shares exp(vᵢ) / Σ exp(vⱼ).

    >>> softmax([-1000, -1000, -math.inf])
    [0.5, 0.5, 0.0]
    """
    logs = _as_logs(values)
    M = max(logs)
    if math.isinf(M):
        raise DomainError(f"there are no shares: the largest log is {M}")
    weights = [math.exp(v - M) for v in logs]
    total = math.fsum(weights)
    return [weight / total for weight in weights]


def log_complement(v: float) -> float:
    """Return ln(1 − p), given v = ln p, without forming a number near 1."""
    return ln(-math.expm1(v)) if v > -LN_2 else math.log1p(-math.exp(v))


def softplus(v: float) -> float:
    """Return ln(1 + exp(v))."""
    return max(v, 0) + math.log1p(math.exp(-abs(v)))


def _as_logs(values: Iterable[float]) -> list[float]:
    return [as_real(v, "a logarithm") for v in as_items(values, "values")]
