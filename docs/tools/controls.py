"""The controls that a `python live` fence can give to an argument.

A control lists every value that it can take, so that the page has nothing
to compute: it picks a Python literal by its position.
"""

import ast
import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

RUNGS = (1, 1.5, 2, 3, 5, 7)


@dataclass(frozen=True)
class Slider:
    """A choice among numbers. It starts at the argument's default, or here."""

    label: str
    values: Iterable[float]
    start: float | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(self.values))

    def html(self, name: str, start: float) -> str:
        """Return the label, the slider and its reading."""
        readings = [f"{value:g}".replace("-", "−") for value in self.values]
        position = self.values.index(start)
        return (
            f'<label class="slider"><span>{escape(self.label)}</span>'
            f'<input type="range" {_attributes(self, name)} min="0" '
            f'max="{len(readings) - 1}" value="{position}" '
            f'aria-valuetext="{readings[position]}" '
            f'data-readings="{escape(json.dumps(readings))}">'
            f'<b aria-hidden="true">{readings[position]}</b></label>'
        )


@dataclass(frozen=True)
class Switch:
    """A choice between False and True."""

    label: str
    start: bool | None = None
    values = (False, True)

    def html(self, name: str, start: bool) -> str:
        """Return the label and its checkbox."""
        return (
            f'<label class="switch"><span>{escape(self.label)}</span>'
            f'<input type="checkbox" {_attributes(self, name)}'
            f"{' checked' * start}></label>"
        )


Control = Slider | Switch


def ladder(low: float, high: float) -> list[float]:
    """Return round numbers from low to high, six to each power of ten."""
    powers = range(math.floor(math.log10(low)), int(math.log10(high)) + 1)
    rungs = (float(f"{rung}e{power}") for power in powers for rung in RUNGS)
    return [rung for rung in rungs if low <= rung <= high]


def literal(value: object) -> str:
    """Return Python source from which the browser can rebuild the value."""
    try:
        ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        raise ValueError(f"{value!r} is not a Python literal") from None
    return repr(value)


def _attributes(control: Control, name: str) -> str:
    literals = escape(json.dumps(list(map(literal, control.values))))
    return (
        f'name="{name}" aria-label="{escape(control.label)}" '
        f'data-literals="{literals}" autocomplete="off" disabled'
    )
