"""A small table that prints as text and shows as HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from textwrap import indent

from reference.text import grid


@dataclass(frozen=True)
class Table:
    """Rows under a header. Floats show `digits` significant digits.

    >>> print(Table("Thirds", ["k", "k/3"], [["one", 1 / 3]], digits=3))
    Thirds
      k      k/3
      one  0.333
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    digits: int = 6

    def cells(self) -> list[list[str]]:
        """Return the header and the rows, as text."""
        return [
            [
                f"{cell:.{self.digits}g}"
                if isinstance(cell, float)
                else str(cell)
                for cell in row
            ]
            for row in [self.header, *self.rows]
        ]

    def is_text(self, j: int) -> bool:
        """Say whether column j holds words alone, and so aligns left."""
        return all(isinstance(row[j], str) for row in self.rows)

    def __str__(self) -> str:
        left = list(filter(self.is_text, range(len(self.header))))
        return self.title + "\n" + indent(grid(self.cells(), left), "  ")

    def _repr_html_(self) -> str:
        sides = [
            "left" if self.is_text(j) else "right"
            for j in range(len(self.header))
        ]

        def line(tag: str, row: list[str]) -> str:
            cells = "".join(
                f'<{tag} style="{_style(side, cell)}">{escape(cell)}</{tag}>'
                for side, cell in zip(sides, row)
            )
            return f"<tr>{cells}</tr>"

        header, *rows = self.cells()
        return (
            f"<table><caption>{escape(self.title)}</caption>"
            f"<thead>{line('th', header)}</thead>"
            f"<tbody>{''.join(line('td', row) for row in rows)}</tbody>"
            "</table>"
        )


def _style(side: str, cell: str) -> str:
    """Align a cell, and keep 5e-17 from breaking at its hyphen."""
    return f"text-align:{side}" + ";white-space:nowrap" * (" " not in cell)
