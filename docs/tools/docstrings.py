"""Turn our plain-text docstrings into Markdown, for the API pages."""

import re
from typing import Any

import griffe

PIECE = re.compile(
    r"(?P<doctest>^>>> .*(?:\n.+)*)"
    r"|^ {4}.*|`[^`]+`"
    r"|(?P<markup>[*_\[\]|$]|<(?=\w))",
    re.MULTILINE,
)


def as_markdown(docstring: str) -> str:
    """Fence the doctests, and keep A[i][j] or a*b*c from being markup."""

    def convert(piece: re.Match[str]) -> str:
        if piece["doctest"]:
            return f"\n```pycon\n{piece[0]}\n```"
        return f"&#{ord(piece[0])};" if piece["markup"] else piece[0]

    return PIECE.sub(convert, docstring)


class PlainDocstrings(griffe.Extension):
    """Converts each docstring as mkdocstrings reads it."""

    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring:
            obj.docstring.value = as_markdown(obj.docstring.value)
