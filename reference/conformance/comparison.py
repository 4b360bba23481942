"""Decide whether a result is the expected one, and say where it is not."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from reference.conformance.values import NOT_FINITE, is_fraction


class Tolerance(NamedTuple):
    """A number may be off by `absolute` + `relative` × |expected|."""

    name: str
    relative: float
    absolute: float
    reason: str

    def admits(self, expected: float, got: float) -> bool:
        """Say whether two numbers are close enough."""
        allowed = self.absolute + self.relative * abs(expected)
        try:
            return abs(got - expected) <= allowed
        except OverflowError:  # an integer with hundreds of digits
            return False


class Difference(NamedTuple):
    """A place in a result, such as `result.theta[2]`, and what is wrong."""

    path: str
    expected: Any
    got: Any
    problem: str


def differences(
    expected: Any, got: Any, tolerance: Tolerance, path: str = "result"
) -> Iterator[Difference]:
    """Yield each place where two pieces of JSON data disagree.

    Fields that were not asked for are ignored.

    >>> loose = Tolerance("loose", 0.1, 0, "an example")
    >>> found = differences({"x": [1, 2]}, {"x": [1.05, 3], "y": 0}, loose)
    >>> [difference.path for difference in found]
    ['result.x[1]']
    """
    if isinstance(expected, dict) and isinstance(got, dict):
        for key, item in expected.items():
            inner = f"{path}.{key}"
            if key in got:
                yield from differences(item, got[key], tolerance, inner)
            else:
                yield Difference(inner, item, None, "the field is missing")
    elif isinstance(expected, list) and isinstance(got, list):
        if len(expected) != len(got):
            problem = f"the length is {len(got)}, not {len(expected)}"
            yield Difference(path, expected, got, problem)
            return
        for i, (item, other) in enumerate(zip(expected, got)):
            yield from differences(item, other, tolerance, f"{path}[{i}]")
    elif wrong := _problem(expected, got, tolerance):
        yield Difference(path, expected, got, wrong)


def _problem(expected: Any, got: Any, tolerance: Tolerance) -> str | None:
    if _kind(expected) == _kind(got) == "a number":
        close = tolerance.admits(expected, got)
        return None if close else "the number is outside the tolerance"
    if _is_rational(expected) and _is_rational(got):
        same = Fraction(expected) == Fraction(got)
        return None if same else "the fractions differ"
    if got == "NaN" and expected != "NaN":
        return "the value is NaN; look for 0/0, 0 × ∞ or ∞ − ∞"
    if got in NOT_FINITE and _kind(expected) == "a number":
        return "the value must be finite; look for an overflow, or log 0"
    if expected in NOT_FINITE and expected != got:
        return f'this must be the string "{expected}"'
    if _kind(expected) != _kind(got):
        return f"this must be {_kind(expected)}, not {_kind(got)}"
    return None if expected == got else "the values differ"


def _is_rational(data: Any) -> bool:
    return type(data) is int or is_fraction(data)


def _kind(data: Any) -> str:
    kinds = {
        int: "a number",
        float: "a number",
        bool: "true or false",
        str: "a string",
        list: "a list",
        dict: "an object",
    }
    return "a fraction" if is_fraction(data) else kinds.get(type(data), "null")
