"""Fill in `<<values>>` and `[](eq:ID)` links, outside code spans."""

import re

from docs.tools.book import Page, PageError
from docs.tools.execution import evaluate

IN_PARAGRAPH = r"(?:[^\n]|\n(?! *\n))"
CODE_SPAN = rf"(?<!`)(?P<ticks>`+)(?!`){IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)"
VALUE = re.compile(rf"<<(?P<field>[^\s<]{IN_PARAGRAPH}*?)>>")
PROSE = re.compile(
    rf"\\[\\`$]|{CODE_SPAN}"
    rf"|(?P<tex>\$\${IN_PARAGRAPH}+?\$\$|\$(?!\s)[^$`]+?(?<!\s)\$)"
    rf"|{VALUE.pattern}"
    r"|(?P<untitled>\[)?\]\(eq:(?P<id>[^)]*)\)"
)
# TeX reads brackets here as an option, and MathJax drops them in silence.
SWALLOWED = re.compile(r"\\begin\s*\{(?:gathered|aligned)\}(?:\s|%.*\n)*\[")


def fill_prose(page: Page, text: str, line: int) -> str:
    """Return Markdown that starts at this line, with its blanks filled."""

    def fill(match: re.Match[str]) -> str:
        here = line + text.count("\n", 0, match.start())
        if match["tex"]:
            return fill_tex(page, match["tex"], here)
        if match["field"]:
            return _value(page, match["field"], here)
        if match["id"] is not None:
            return _link(page, match["id"], bool(match["untitled"]), here)
        return match[0]

    return PROSE.sub(fill, text)


def fill_tex(page: Page, tex: str, line: int) -> str:
    """Return TeX that starts at this line, with its values filled in."""

    def fill(match: re.Match[str]) -> str:
        before = tex[: match.start()]
        value = _value(page, match["field"], line + before.count("\n"))
        in_text = re.search(r"\\text\w*\{[^}]*$", before)
        return value if in_text else _number_as_tex(value)

    filled = VALUE.sub(fill, tex)
    for found in SWALLOWED.finditer(filled):
        page.report(
            line + filled.count("\n", 0, found.end()),
            "a [ just after \\begin{…} vanishes with its contents; write {}[",
        )
    return filled


def _number_as_tex(text: str) -> str:
    """Rewrite what TeX would misread in 1.5e-08, 12% or 1,000."""
    if power := re.fullmatch(r"([-+]?[\d.]+)e([-+]\d+)", text):
        return rf"{power[1]} \times 10^{{{int(power[2])}}}"
    if re.fullmatch(r"[-+]?[\d.,]+%?", text):
        return text.replace("%", r"\%").replace(",", "{,}")
    return text


def _value(page: Page, field: str, line: int) -> str:
    try:
        return evaluate(page, field)
    except PageError as error:
        page.report(line, f"<<{field}>>: {error}")
        return "??"


def _link(page: Page, id: str, untitled: bool, line: int) -> str:
    """Return the end of a Markdown link, or all of it if it had no text."""
    equation = page.book.equations.get(id)
    if equation is None:
        page.report(line, f"link to unknown equation '{id}'", loose_end=True)
        return "[(??)](#)" if untitled else "](#)"
    path = page.href(equation.uri).removesuffix(".html") + ".md"
    text = f"[({equation.number})" if untitled else ""
    return f"{text}]({path}#eq-{id})"
