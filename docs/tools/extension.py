"""The Python-Markdown extension that gives pages their syntax."""

import re
import textwrap
from html import escape
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from docs.tools import fences
from docs.tools.book import Page, PageError
from docs.tools.inline import fill_prose
from tests.equations import FENCE

STRAY_FENCE = re.compile(r"^[-*>\d. ]*`{3,} *\w[^`\n]*$", re.MULTILINE)


class BookExtension(Extension):
    """Renders `page`, which the caller sets before each conversion."""

    page: Page | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        # Take the page, so that docstrings converted within it get none.
        page, self.page = self.page, None
        if page is not None:
            # After tabs are expanded (30), before ordinary fences (25).
            md.preprocessors.register(PageSyntax(md, page), "book", 27)
            # After headings get their ids (5), which so hold no number.
            md.treeprocessors.register(ChapterNumber(md, page), "book", 4)


class PageSyntax(Preprocessor):
    """Works through the prose and fences of a page, from top to bottom."""

    def __init__(self, md: Markdown, page: Page) -> None:
        super().__init__(md)
        self.page = page

    def run(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines)
        pieces, done = [], 0

        def line_at(position: int) -> int:
            return self.page.first_line + text.count("\n", 0, position)

        for fence in FENCE.finditer(text):
            pieces.append(self.fill(text[done : fence.start()], line_at(done)))
            pieces.append(self.replace(fence, line_at(fence.start())))
            done = fence.end()
        pieces.append(self.fill(text[done:], line_at(done)))
        return "".join(pieces).split("\n")

    def fill(self, prose: str, line: int) -> str:
        """Return the prose filled in, and report a fence left inside it."""
        for stray in STRAY_FENCE.finditer(prose):
            self.page.report(
                line + prose.count("\n", 0, stray.start()),
                "a fence must open and close on its own lines, at one indent",
            )
        return fill_prose(self.page, prose, line)

    def replace(self, fence: re.Match[str], line: int) -> str:
        """Return a placeholder for the fence's HTML, at the same indent."""
        body = textwrap.dedent(fence["body"])
        try:
            html = fences.render(self.page, fence["info"], body, line + 1)
        except PageError as error:
            self.page.report(line, str(error))
            html = f'<pre class="output raised">{escape(str(error))}</pre>'
        if html is None:
            return fence[0]
        return html and f"\n{fence['indent']}{self.md.htmlStash.store(html)}\n"


class ChapterNumber(Treeprocessor):
    """Puts a chapter's number in front of its title."""

    def __init__(self, md: Markdown, page: Page) -> None:
        super().__init__(md)
        self.number = page.book.chapters.get(page.uri)

    def run(self, root: Element) -> None:
        title = root.find("h1")
        if self.number and title is not None:
            number = Element("span", {"class": "chapter-number"})
            number.text, number.tail = f"{self.number}. ", title.text
            title.text = None
            title.insert(0, number)
