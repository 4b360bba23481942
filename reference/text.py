"""Rows of text in straight columns, whatever their script."""

import re
import unicodedata
from collections.abc import Container, Iterable
from itertools import starmap

# Controls, line separators, overrides of direction, and what XML forbids.
UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def grid(rows: Iterable[Iterable[object]], left: Container[int] = (0,)) -> str:
    """Align the columns listed in `left` to the left, and the rest right."""
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells)]

    def padded(j: int, cell: str) -> str:
        gap = " " * (widths[j] - width(cell))
        return cell + gap if j in left else gap + cell

    lines = ("  ".join(starmap(padded, enumerate(row))) for row in cells)
    return "\n".join(line.rstrip() for line in lines)


def width(text: str) -> int:
    """Return the number of terminal columns that the text takes.

    >>> width("ab"), width("是否")
    (2, 4)
    """
    if text.isascii():
        return len(text)
    spacing = [c for c in text if not unicodedata.combining(c)]
    wide = [c for c in spacing if unicodedata.east_asian_width(c) in "WF"]
    return len(spacing) + len(wide)


def printable(text: str) -> str:
    """Return the text on one line, with a stand-in for each control."""
    return UNPRINTABLE.sub(
        lambda match: " " if match[0].isspace() else "\ufffd", text
    )
