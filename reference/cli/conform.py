"""Check a port, or a file of Python functions, against the vectors."""

import argparse
import ast
import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reference.cli.selection import configure_selection, selected
from reference.conformance.cases import Case
from reference.conformance.report import as_json, as_text
from reference.conformance.runner import TIMEOUT, conform
from reference.errors import DomainError
from reference.linalg import positive

ADAPTER = sys.executable, "-m", "reference", "adapter"


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "command",
        nargs="*",
        metavar="COMMAND",
        help="after --, the words that start your port; no shell reads them",
    )
    parser.add_argument(
        "--functions",
        type=Path,
        metavar="FILE",
        help="instead, check the operations that this Python file defines",
    )
    parser.add_argument(
        "--timeout",
        type=float,
        default=TIMEOUT,
        metavar="SECONDS",
        help="the wait for each reply (default %(default)g)",
    )
    parser.add_argument(
        "--json", action="store_true", help="print the report as JSON"
    )
    parser.add_argument(
        "--log",
        action="store_true",
        help="show the port's standard error as it comes",
    )
    configure_selection(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the report. The status is 0 only if every chosen case passed."""
    command, file = arguments.command, arguments.functions
    if bool(command) == bool(file):
        raise DomainError(
            "give either a command, as in conform -- node port.js, or a "
            "Python file, as in conform --functions mine.py"
        )
    cases = selected(arguments)
    timeout = positive(arguments.timeout, "--timeout")
    if file:
        command = [*ADAPTER, "--", str(file)]
        if not (arguments.stage or arguments.operation or arguments.id):
            cases = _defined_in(file, cases)
    with _tidy_exits():
        report = conform(
            command, cases, timeout=timeout, show_log=arguments.log
        )
    print(
        json.dumps(as_json(report), indent=1)
        if arguments.json
        else as_text(report)
    )
    return 0 if report.ok else 1


def _defined_in(file: Path, cases: list[Case]) -> list[Case]:
    """Keep the cases whose operation has a `def`, without running the file."""
    try:
        module = ast.parse(file.read_bytes(), file)
    except (SyntaxError, ValueError) as error:
        raise DomainError(f"{file} is not valid Python: {error}") from error
    names = {f.name for f in module.body if isinstance(f, ast.FunctionDef)}
    if found := [case for case in cases if case.operation in names]:
        return found
    raise DomainError(
        f"no function in {file} is named after an operation of that tier; "
        "python -m reference vectors lists them"
    )


@contextmanager
def _tidy_exits() -> Iterator[None]:
    """Make a request to end act like Ctrl-C, so that the port ends too."""
    names = "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"
    numbers = [
        getattr(signal, name) for name in names if hasattr(signal, name)
    ]
    before = {
        number: signal.signal(number, lambda n, _: sys.exit(128 + n))
        for number in numbers
        if signal.getsignal(number) == signal.SIG_DFL
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
