"""Run the Python of a page, and show its results as a notebook would."""

import io
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from html import escape

from docs.tools.book import Page, PageError
from docs.tools.notebook import display, execute


def run(page: Page, code: str, line: int) -> str:
    """Return, as HTML, what the code prints and what it evaluates to."""
    with redirect_stdout(io.StringIO()) as printed, blaming(page):
        shown = display(execute(code, page.path, page.namespace, line))
    return display(printed.getvalue()) + shown


def run_to_error(page: Page, code: str, line: int) -> str:
    """Return, as HTML, what the code prints and the error that ends it."""
    # Imported late, because serving reloads the package for each build.
    from reference.errors import MathError

    with redirect_stdout(io.StringIO()) as printed, blaming(page):
        try:
            execute(code, page.path, page.namespace, line)
        except MathError as error:
            message = escape(f"{type(error).__name__}: {error}")
            raised = f'<pre class="output raised">{message}</pre>'
            return display(printed.getvalue()) + raised
    raise PageError("this fence must raise a MathError, but raised nothing")


def evaluate(page: Page, field: str) -> str:
    """Return `expression:format` as an f-string would give it."""
    with blaming(page):
        return str(eval(f"f'''{{ {field}}}'''", page.namespace))


@contextmanager
def blaming(page: Page) -> Iterator[None]:
    """Turn any exception into a PageError that says where it came from."""
    try:
        yield
    except (Exception, SystemExit) as error:
        trail = "".join(
            f"\n    {frame.filename}:{frame.lineno}: {frame.line}"
            for frame in traceback.extract_tb(error.__traceback__)[-8:]
            if frame.filename == page.path or "reference" in frame.filename
        )
        raise PageError(f"{type(error).__name__}: {error}{trail}") from error
