"""Rows of text in straight columns, whatever their script."""

import unicodedata
from collections.abc import Iterable


def grid(rows: Iterable[Iterable[object]]) -> str:
    """Align the first column to the left, and the others to the right."""
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells)]
    lines = []
    for row in cells:
        gaps = [" " * (w - width(cell)) for cell, w in zip(row, widths)]
        rest = map(str.__add__, gaps[1:], row[1:])
        lines.append("  ".join([row[0] + gaps[0], *rest]))
    return "\n".join(lines)


def width(text: str) -> int:
    """Return the number of terminal columns that the text takes.

    >>> width("ab"), width("是否")
    (2, 4)
    """
    spacing = [c for c in text if not unicodedata.combining(c)]
    wide = [c for c in spacing if unicodedata.east_asian_width(c) in "WF"]
    return len(spacing) + len(wide)
