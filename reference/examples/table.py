"""A small table that prints as text and shows as HTML."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape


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
        columns = []
        for j, column in enumerate(zip(*self.cells(), strict=True)):
            width = max(map(_width, column))
            pad = str.ljust if self.is_text(j) else str.rjust
            columns.append(
                [
                    pad(cell, width + len(cell) - _width(cell))
                    for cell in column
                ]
            )
        lines = ["  " + "  ".join(row).rstrip() for row in zip(*columns)]
        return "\n".join([self.title, *lines])

    def _repr_html_(self) -> str:
        sides = [
            "left" if self.is_text(j) else "right"
            for j in range(len(self.header))
        ]

        def line(tag: str, row: list[str]) -> str:
            cells = "".join(
                f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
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


def _width(text: str) -> int:
    """Return the number of terminal columns that the text takes."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if not unicodedata.combining(letter)
    )
