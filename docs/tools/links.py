"""Check every link in the built pages, in raw and generated HTML too."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from docs.tools.book import Problem

ARTICLE = re.compile(r"<article\b.*</article>", re.DOTALL)
LINK = re.compile(r"""<(?:a|img)\b[^>]*?\s(?:href|src)=["']([^"']*)""")
ID = re.compile(r"""\sid=["']([^"']*)""")


def broken_links(site: Path, unbuilt: set[str]) -> Iterator[Problem]:
    """Yield the links to a missing file or anchor, bar those to `unbuilt`."""

    @cache
    def anchors(path: str) -> set[str]:
        return set(ID.findall((site / path).read_text("utf-8", "replace")))

    for file in sorted(site.rglob("*.html")):
        here = file.relative_to(site).as_posix()
        where = f"docs/{here.removesuffix('.html')}.md"
        article = "".join(ARTICLE.findall(file.read_text("utf-8")))
        for link in dict.fromkeys(LINK.findall(article)):
            url = urlsplit(unescape(link))
            path = posixpath.join(posixpath.dirname(here), unquote(url.path))
            path = posixpath.normpath(path) if url.path else here
            skipped = posixpath.splitext(path)[0] + ".md" in unbuilt
            if url.scheme or url.netloc or skipped:
                continue
            if path.startswith(("/", "..")) or not (site / path).is_file():
                yield Problem(where, f"broken link {link}", loose_end=True)
            elif url.fragment and unquote(url.fragment) not in anchors(path):
                yield Problem(where, f"no such anchor: {link}")
