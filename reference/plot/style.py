"""Colours, dashes and marker shapes."""

from dataclasses import dataclass
from typing import Final, Literal

from reference.plot import svg
from reference.plot.geometry import Point

INK: Final = "ink"
"""The colour of the surrounding text."""

MUTED: Final = "muted"
"""A grey for what should stay in the background."""

Colour = int | Literal["ink", "muted"]

# Okabe and Ito's hues for colour-blind readers, at lightnesses that show on
# both white and near-black: blue, vermilion, green, purple, amber, sky.
PALETTE = ("#2b7fd6", "#d95711", "#009e78", "#cc74b0", "#d9a000", "#56b4e9")
GREY = "#8a8f98"

# Each marker as path data from its centre, and the lengths in it, in radii.
SHAPES = {
    "circle": "m-{a} 0a{a} {a} 0 0 0 {A} 0a{a} {a} 0 0 0-{A} 0",
    "square": "m-{a}-{a}h{A}v{A}h-{A}z",
    "triangle": "m0-{b}l{b} {c}h-{B}z",
    "diamond": "m0-{b}l{b} {b}-{b} {b}-{b}-{b}z",
    "cross": "m-{a}-{a}l{A} {A}m0-{A}l-{A} {A}",
    "plus": "m-{b} 0h{B}m-{b}-{b}v{B}",
}
LENGTHS = {"a": 0.8, "A": 1.6, "b": 1.1, "B": 2.2, "c": 1.9}


@dataclass(frozen=True)
class Pen:
    """How one series looks.

    Each lap of the palette has its own dashes, marker filling and shade,
    so that series stay distinct after the hues run out.
    """

    colour: Colour

    @property
    def hue(self) -> str:
        if isinstance(self.colour, int):
            return PALETTE[self.colour % len(PALETTE)]
        return "currentColor" if self.colour == INK else GREY

    @property
    def index(self) -> int:
        return self.colour if isinstance(self.colour, int) else 0

    @property
    def lap(self) -> int:
        return self.index // len(PALETTE) % 3

    def stroke(self, data: str, dashed: bool = False, width: float = 2) -> str:
        """Draw a path as a line."""
        dashes = ("6 5", "12 5", "3 8") if dashed else (None, "1 4", "9 4 1 4")
        return svg.path(
            data,
            stroke=self.hue,
            stroke_width=width,
            stroke_dasharray=dashes[self.lap],
        )

    def fill(self, data: str, opacity: float) -> str:
        """Draw a path as an area."""
        shade = round(opacity * (1, 0.45, 0.7)[self.lap], 2)
        return svg.path(data, fill=self.hue, fill_opacity=shade)

    def markers(
        self, points: list[Point], shape: str | None, radius: float
    ) -> str:
        """Draw a marker at each point. Each hue has a shape by default."""
        shape = shape or list(SHAPES)[(self.index + self.lap) % len(SHAPES)]
        hollow = self.lap == 1
        if shape == "circle" and not hollow:
            # A line of no length with round caps is the shortest disc.
            outline, width = "h0", 2 * radius
        else:
            outline, width = _outline(shape, radius), 1.5
        return svg.path(
            "".join(svg.through([[point]]) + outline for point in points),
            stroke=self.hue,
            stroke_width=width,
            fill=None if hollow else self.hue,
            opacity=0.85,
        )


def _outline(shape: str, radius: float) -> str:
    lengths = {name: f"{k * radius:.3g}" for name, k in LENGTHS.items()}
    return SHAPES[shape].format_map(lengths)
