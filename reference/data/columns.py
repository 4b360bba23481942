"""One column of a table, and its cells as numbers."""

import math
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from reference.data import numerals
from reference.data.numerals import MARKS, NUMERAL
from reference.data.records import quoted
from reference.errors import DomainError
from reference.linalg import Vector

NOT_ZERO = re.compile(r"[^eE]*[1-9]")


@dataclass(frozen=True, repr=False)
class Column:
    """Cells of text. `number` counts from 1, and `heading` may be empty."""

    number: int
    heading: str
    cells: Sequence[str]
    lines: Sequence[int]

    @property
    def name(self) -> str:
        """The heading, or the place of a column that has none."""
        return self.heading or f"column {self.number}"

    @cached_property
    def marks(self) -> list[str]:
        """The decimal marks under which every cell is a number."""
        return numerals.possible_marks(self._bare)

    @property
    def why_not_a_feature(self) -> str | None:
        """What the column is, if it is plainly no measurement."""
        if not any(self.cells):
            return "is empty"
        if not (self.marks or numerals.is_numeric(self.cells)):
            return "holds text"
        if not self.heading and self.number == 1 and self._counts_up():
            return "has no name and numbers the rows"
        return None

    def numbers(
        self, decimal: str | None, settle: Callable[[str], str | None]
    ) -> Vector:
        """Read every cell. `settle(cell)` gives the mark of one like 1,234."""
        marks = [mark for mark in self.marks if decimal in (mark, None)]
        if not marks:
            raise self._unreadable(decimal)
        found = numerals.values(self._bare, self._one_of(marks, settle))
        for i, x in enumerate(found):
            tiny = abs(x) < sys.float_info.min
            if math.isinf(x) or (tiny and NOT_ZERO.match(self.cells[i])):
                raise self._error(
                    i, "is outside 1e-308 to 1e308; change the units"
                )
        return Vector(found)

    @cached_property
    def _bare(self) -> Sequence[str]:
        return numerals.bare(self.cells)

    def _counts_up(self) -> bool:
        if not all(cell.isdecimal() for cell in self.cells):
            return False
        return all(a < b for a, b in pairwise(map(float, self.cells)))

    def _one_of(
        self, marks: list[str], settle: Callable[[str], str | None]
    ) -> str:
        for i, cell in enumerate(self._bare if marks[1:] else ()):
            if "." in cell or "," in cell:
                if mark := settle(cell):
                    return mark
                a, b = (numerals.values([cell], m)[0] for m in marks)
                raise self._error(
                    i,
                    f"may mean {a:g} or {b:g}, and no other cell settles it; "
                    f"give --decimal point for {a:g}, or comma for {b:g}",
                )
        return marks[0]

    def _unreadable(self, decimal: str | None) -> DomainError:
        """Name the first bad cell, under the mark that suits the most."""
        cells = list(enumerate(self._bare))
        bad = {
            mark: [i for i, c in cells if not NUMERAL[mark].fullmatch(c)]
            for mark in decimal or MARKS
        }
        mark = min(bad, key=lambda mark: len(bad[mark]))
        i, *others = bad[mark]
        if numerals.possible_marks([self._bare[i]]):
            source = "--decimal asks for" if decimal else "its column has"
            fault = f"does not suit the decimal {MARKS[mark]} that {source}"
        elif numerals.is_quantity(self.cells[i]):
            fault = "is not a plain number, like -12.5"
        else:
            fault = "is not a number" if self.cells[i] else "is empty"
        more = f" (and {len(others)} more below)" if others else ""
        return self._error(
            i,
            f"{fault}{more}; correct it, delete the row, or leave the column "
            "out",
        )

    def _error(self, i: int, fault: str) -> DomainError:
        heading = f" ({quoted(self.heading)})" if self.heading else ""
        cell = quoted(self.cells[i]) if self.cells[i] else "the cell"
        return DomainError(
            f"line {self.lines[i]}, column {self.number}{heading}: "
            f"{cell} {fault}"
        )
