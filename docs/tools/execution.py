"""Run the Python of a page, and show its results as a notebook would."""

import ast
import io
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from html import escape

from docs.tools.book import Page, PageError


def run(page: Page, code: str, line: int) -> str:
    """Return, as HTML, what the code prints and what it evaluates to."""
    with redirect_stdout(io.StringIO()) as printed, _blaming(page):
        shown = display(_execute(page, code, line))
    return display(printed.getvalue()) + shown


def run_to_error(page: Page, code: str, line: int) -> str:
    """Return, as HTML, what the code prints and the error that ends it."""
    # Imported late, because serving reloads the package for each build.
    from reference.errors import MathError

    with redirect_stdout(io.StringIO()) as printed, _blaming(page):
        try:
            _execute(page, code, line)
        except MathError as error:
            message = escape(f"{type(error).__name__}: {error}")
            raised = f'<pre class="output raised">{message}</pre>'
            return display(printed.getvalue()) + raised
    raise PageError("this fence must raise a MathError, but raised nothing")


def evaluate(page: Page, field: str) -> str:
    """Return `expression:format` as an f-string would give it."""
    with _blaming(page):
        return str(eval(f"f'''{{ {field}}}'''", page.namespace))


def display(value: object) -> str:
    """Return the value's own HTML if it has any, or else its text."""
    if hasattr(value, "_repr_html_") and not isinstance(value, type):
        return f'<div class="result">{value._repr_html_()}</div>'
    text = "" if value is None else str(value).rstrip()
    return text and f'<pre class="output">\n{escape(text)}</pre>'


def _execute(page: Page, code: str, line: int) -> object:
    """Run code that starts at this line, and return its last expression."""
    module = ast.parse("\n" * (line - 1) + code, page.path)
    last = ast.Expression(ast.Constant(None, lineno=line, col_offset=0))
    if module.body and isinstance(module.body[-1], ast.Expr):
        last = ast.Expression(module.body.pop().value)
    exec(compile(module, page.path, "exec"), page.namespace)
    return eval(compile(last, page.path, "eval"), page.namespace)


@contextmanager
def _blaming(page: Page) -> Iterator[None]:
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
