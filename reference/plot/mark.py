"""What all marks have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, cast

from reference.errors import DomainError, ShapeError
from reference.plot.canvas import Canvas
from reference.plot.checks import (
    Frozen,
    Number,
    Numbers,
    column,
    finite,
    interval,
)
from reference.plot.style import INK, MUTED, Colour, Pen

# The sample of a mark in the legend is drawn about the origin.
SAMPLE_LINE = "M-11 0H11"
SAMPLE_AREA = "M-11-6H11V6H-11z"


class Extent(NamedTuple):
    """The values that the axes must reach.

    An axis also reaches each flush value that its scale can show, and may
    end on one with no padding.
    """

    xs: Iterable[float]
    ys: Iterable[float]
    flush_xs: Iterable[float] = ()
    flush_ys: Iterable[float] = ()


@dataclass(frozen=True, kw_only=True, repr=False)
class Mark(Frozen, ABC):
    """Something drawn on a plot. Later marks cover earlier ones.

    A `label` gives it an entry in the legend. Its `colour` is an index into
    the palette, `INK` or `MUTED`; by default, the next index not in use.
    """

    label: str = ""
    colour: Colour | None = None

    takes_next_colour: ClassVar[bool] = True

    def __post_init__(self) -> None:
        colour = self.colour
        is_index = isinstance(colour, int) and colour >= 0
        if not is_index and colour not in (None, INK, MUTED):
            raise DomainError(
                f"colour must be an index from 0 up, {INK!r} or {MUTED!r}; "
                f"got {colour!r}"
            )
        self._set(label=str(self.label))
        self._prepare()

    def __repr__(self) -> str:
        label = f" {self.label!r}" if self.label else ""
        return f"<{type(self).__name__}{label}>"

    @abstractmethod
    def _prepare(self) -> None:
        """Check the data and freeze them as floats."""

    @abstractmethod
    def extent(self) -> Extent:
        """Return what the axes must reach."""

    @abstractmethod
    def draw(self, canvas: Canvas, pen: Pen) -> str:
        """Return the mark as SVG."""

    def sample(self, pen: Pen) -> str:
        """Return the SVG that stands for the mark in the legend."""
        return pen.stroke(SAMPLE_LINE)

    def legend(self, pen: Pen) -> list[tuple[str, str]]:
        """Return the mark's entries, as (label, sample)."""
        return [(self.label, self.sample(pen))] if self.label else []

    def _name(self, field: str) -> str:
        return f"{type(self).__name__} {field}"

    def _set_numbers(self, **fields: Number) -> None:
        self._set(**{k: finite(v, self._name(k)) for k, v in fields.items()})

    def _set_intervals(self, **fields: Numbers) -> None:
        self._set(**{k: interval(v, self._name(k)) for k, v in fields.items()})

    def _set_columns(self, **fields: Numbers) -> None:
        columns = {k: column(v, self._name(k)) for k, v in fields.items()}
        if len(set(map(len, columns.values()))) > 1:
            sizes = ", ".join(f"{len(v)} {k}" for k, v in columns.items())
            raise ShapeError(
                f"{type(self).__name__} has {sizes}; give as many of each"
            )
        self._set(**columns)


def floats(field: Numbers) -> Sequence[float]:
    """Tell the type checker that a field has been frozen as floats."""
    return cast(Sequence[float], field)
