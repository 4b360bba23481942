"""A finished drawing, wrapped as a file or as part of a web page."""

from typing import NamedTuple

from reference.plot import svg

WIDEST = 600
# Any narrower, and a panel's text would fall below 10 px.
NARROWEST = 345
PANEL_GAP = 12

# An SVG is the root only in a file of its own, so this never styles a page.
FILE_STYLE = (
    "<style>svg:root{color:#1f2328;background:#fff}"
    "@media(prefers-color-scheme:dark){"
    "svg:root{color:#e2e4e9;background:#1e2129}}</style>"
)


class Drawing(NamedTuple):
    """SVG markup, its size in pixels, and its name for a screen reader."""

    markup: str
    width: int
    height: int
    name: str


def as_file(drawing: Drawing) -> str:
    """Return an SVG document with its own light and dark backgrounds."""
    return _root(drawing, FILE_STYLE, "max-width:100%;height:auto")


def as_html(drawings: list[Drawing], columns: int, caption: str) -> str:
    """Return a <figure> whose drawings stack when the page is narrow."""
    style = f"display:block;width:100%;max-width:{WIDEST}px;height:auto"
    share = f"(100% - {PANEL_GAP * columns}px)/{columns}"
    least = f"min(100%,max({NARROWEST}px,{share}))"
    grid = svg.element(
        "div",
        "".join(_root(drawing, "", style) for drawing in drawings),
        style=f"display:grid;gap:{PANEL_GAP}px;justify-items:center;"
        f"grid-template-columns:repeat(auto-fit,minmax({least},1fr))",
    )
    if caption:
        grid += svg.element("figcaption", svg.escape(caption))
    return svg.element(
        "figure",
        grid,
        style="display:block;width:100%;margin:1em auto;"
        f"max-width:{WIDEST * columns}px",
    )


def _root(drawing: Drawing, head: str, style: str) -> str:
    markup, width, height, name = drawing
    # On a group, these are out of reach of a page's rules for <svg>.
    body = svg.element(
        "g",
        markup,
        fill="none",
        stroke_linecap="round",
        stroke_linejoin="round",
        font_family="Helvetica,Arial,sans-serif",
        font_size=svg.FONT_SIZE,
    )
    return svg.element(
        "svg",
        head + body,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        aria_label=name,
        style=style,
    )
