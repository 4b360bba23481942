"""The MkDocs hooks: the work that no single page can do.

They order the chapters, add the generated files, tell the extension which
page comes next, and fail the build. With `extra.preview`, a list of pages,
only those are built and the problems are left in `extra.book`.
"""

import importlib
import logging
import sys
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page as MkDocsPage

from docs.tools import contents, mathjax, runtime
from docs.tools.book import Book, Page
from docs.tools.extension import BookExtension
from docs.tools.links import broken_links

log = logging.getLogger("mkdocs.book")
extension = BookExtension()
serving = False


def on_startup(command: str, dirty: bool) -> None:
    global serving
    serving = command == "serve"
    if serving:
        # Writing bytecode into a watched folder would start another build.
        sys.dont_write_bytecode = True


def on_config(config: MkDocsConfig) -> None:
    if serving:
        _forget_the_package()
    root = Path(config.config_file_path).resolve().parent
    chapters = contents.chapters(root, config.nav)
    api = list(contents.api_pages(root))
    config.nav = contents.completed(config.nav, chapters, api)
    config.extra["book"] = Book(root, chapters)
    config.extra["unbuilt"] = set()
    config.markdown_extensions.append(extension)


def on_files(files: Files, config: MkDocsConfig) -> None:
    book = config.extra["book"]
    pages = contents.api_pages(book.root) | contents.source_pages(book)
    assets = mathjax.files() | runtime.files(book.root)
    for uri, content in (pages | assets).items():
        files.append(File.generated(config, uri, content=content))
    if chosen := config.extra.get("preview"):
        config.nav = chosen
        for file in files.documentation_pages():
            if file.src_uri not in chosen:
                files.remove(file)
                config.extra["unbuilt"].add(file.src_uri)


def on_page_markdown(
    markdown: str, page: MkDocsPage, config: MkDocsConfig, files: Files
) -> None:
    front_matter = page.file.content_string.count("\n") - markdown.count("\n")
    book = config.extra["book"]
    extension.page = Page(book, page.file.src_uri, front_matter + 1)


def on_post_build(config: MkDocsConfig) -> None:
    problems = config.extra["book"].problems
    problems += broken_links(Path(config.site_dir), config.extra["unbuilt"])
    if problems and not config.extra.get("preview"):
        for problem in problems:
            log.error(problem)
        if not serving:
            raise PluginError(f"Problems in the book: {len(problems)}")


def _forget_the_package() -> None:
    """Make the next import read reference/ afresh."""
    for name in list(sys.modules):
        if name.partition(".")[0] == "reference":
            del sys.modules[name]
    importlib.invalidate_caches()
