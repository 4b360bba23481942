"""SVG elements and text, written as strings."""

import html
import unicodedata
from collections.abc import Iterable

from reference.plot.geometry import Point
from reference.text import printable

FONT_SIZE = 14
LINE_HEIGHT = 18


def escape(text: str) -> str:
    """Return text that stays text, in an element or in an attribute.

    >>> escape("a < b")
    'a &lt; b'
    """
    return html.escape(printable(text))


def number(value: float) -> str:
    """Return a length in pixels, to a tenth."""
    return f"{value:.1f}".removesuffix(".0")


def element(name: str, markup: str = "", **attributes: object) -> str:
    """Return an element, leaving out the attributes that are None.

    >>> element("path", stroke_width=2, fill=None)
    '<path stroke-width="2"></path>'
    """
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{markup}</{name}>"


def path(data: str, **attributes: object) -> str:
    """Return a path, or nothing if it has no data."""
    return element("path", "", d=data, **attributes) if data else ""


def through(lines: Iterable[Iterable[Point]]) -> str:
    """Return the path data of some polylines.

    >>> through([[(0, 0), (1.26, 2)]])
    'M0 0 1.3 2'
    """
    return "".join(
        "M" + " ".join(f"{number(x)} {number(y)}" for x, y in line)
        for line in lines
    )


def text(
    words: str,
    at: Point,
    anchor: str = "middle",
    angle: int = 0,
    fill: str = "currentColor",
    bold: bool = False,
) -> str:
    """Return one line of text, whose middle is level with the point."""
    x, y = map(number, at)
    return element(
        "text",
        escape(words),
        x=x,
        y=y,
        dy=".35em",
        text_anchor=anchor,
        fill=fill,
        font_weight=600 if bold else None,
        transform=f"rotate({angle} {x} {y})" if angle else None,
    )


def text_width(words: str) -> float:
    """Estimate, on the generous side, the width of a line of text."""
    return FONT_SIZE * sum(map(_ems, words))


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0.0
    wide = unicodedata.east_asian_width(character) in ("W", "F")
    if wide or character in "mwMW%@—…":
        return 1.0
    if character in " .,:;'!|()[]fijlrtI⁰¹²³⁴⁵⁶⁷⁸⁹":
        return 0.38
    return 0.78 if character.isupper() or character in "+−×=<>&" else 0.62


def shorten(words: str, width: float) -> str:
    """Return the text, cut with an ellipsis if it is wider than `width`."""
    if text_width(words) <= width:
        return words
    return words[: _fitting(words, width - text_width("…"))] + "…"


def wrap(words: str, width: float, most: int = 3) -> list[str]:
    """Break text into lines that fit, at spaces where it has them.

    >>> wrap("sum of squared errors", 120)
    ['sum of squared', 'errors']
    """
    lines: list[str] = []
    rest = printable(words).strip()
    while text_width(rest) > width and len(lines) < most - 1:
        end = _fitting(rest, width)
        space = rest.rfind(" ", 0, end + 1)
        end = space if space > 0 else end
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, shorten(rest, width)] if rest else lines


def _fitting(words: str, width: float) -> int:
    """Count the leading characters that fit; one always does."""
    for count, character in enumerate(words):
        width -= text_width(character)
        if width < 0:
            return max(count, 1)
    return len(words)
