"""Fit a table of your own, and print the result or save it as a page."""

import argparse
import json
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from reference.cli.fit_models import (
    Penalty,
    check_size,
    choose_lambda,
    fit_least_squares,
    fit_penalised,
)
from reference.cli.fit_report import as_page, reserved
from reference.cli.fit_result import Problem, as_json, as_text
from reference.data import Sheet, read_csv

DECIMALS = {"point": ".", "comma": ",", ".": ".", ",": ","}
SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " "}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("file", type=Path, help="a CSV or TSV table")
    model = parser.add_argument_group("the model")
    model.add_argument(
        "--target", required=True, metavar="NAME", help="the column to predict"
    )
    for flag, meaning in (
        ("--features", "the columns to use (default: all that hold numbers)"),
        ("--ignore", "columns to leave out"),
    ):
        model.add_argument(
            flag, nargs="+", action="extend", metavar="NAME", help=meaning
        )
    for flag, default, meaning in (
        ("--degree", 1, "use products of up to N features"),
        ("--folds", 5, "folds for cross-validation"),
        ("--seed", 0, "the seed that shuffles rows into folds"),
    ):
        meaning += f" (default: {default})"
        model.add_argument(
            flag, type=int, default=default, metavar="N", help=meaning
        )
    penalty = model.add_mutually_exclusive_group()
    for kind in ("ridge", "lasso"):
        penalty.add_argument(
            f"--{kind}",
            type=_strength,
            metavar="LAMBDA",
            help=f"a {kind} penalty: a number, or cv to cross-validate",
        )
    output = parser.add_argument_group("the output")
    output.add_argument("--json", action="store_true", help="print JSON")
    output.add_argument(
        "--report", type=Path, metavar="FILE.html", help="save a page of plots"
    )
    reading = parser.add_argument_group("the file, if it is not understood")
    reading.add_argument(
        "--encoding", default="utf-8", help="such as cp1252, gb18030, utf-16"
    )
    reading.add_argument("--separator", help="one character, tab or space")
    reading.add_argument(
        "--decimal", choices=DECIMALS, metavar="MARK", help="point or comma"
    )
    reading.add_argument(
        "--header-line",
        type=int,
        metavar="N",
        help="the line of the names; 0 calls the columns x1, x2, ...",
    )


def run(arguments: argparse.Namespace) -> int:
    """Read, fit, and write what was asked for."""
    file, report = arguments.file, arguments.report
    with reserved(report, file) if report else nullcontext() as page:
        with _stage("Reading the table"):
            problem = _problem(arguments)
        penalty = _penalty(problem, arguments)
        with _stage(f"Fitting {len(problem.lines):,} rows"):
            if penalty:
                result = fit_penalised(problem, penalty)
            else:
                result = fit_least_squares(problem)
        if page:
            with _stage("Drawing the report"):
                page.write(as_page(result, file.name))
    if arguments.json:
        print(json.dumps(as_json(result), indent=2, allow_nan=False))
    else:
        print(as_text(result))
    return 0


def _problem(arguments: argparse.Namespace) -> Problem:
    sheet = read_csv(
        arguments.file,
        encoding=arguments.encoding,
        separator=SEPARATORS.get(arguments.separator, arguments.separator),
        decimal=DECIMALS.get(arguments.decimal),
        header_line=arguments.header_line,
    )
    features = _names(sheet, arguments.features) or None
    ignore = _names(sheet, arguments.ignore)
    data = sheet.dataset(arguments.target, features, ignore=ignore)
    check_size(data, arguments.degree)
    unused = {} if features else sheet.not_features
    notes = [
        f"Left out {name!r}, which {why}."
        for name, why in unused.items()
        if name != data.target
    ]
    return Problem(data, arguments.degree, sheet.lines, (*sheet.notes, *notes))


def _names(sheet: Sheet, words: list[str] | None) -> list[str]:
    """Split `a,b` into two names, unless a column has such a name."""
    whole = {name.casefold() for name in sheet.names}
    return [
        name
        for word in words or ()
        for name in ([word] if word.casefold() in whole else word.split(","))
        if name or not word
    ]


def _penalty(
    problem: Problem, arguments: argparse.Namespace
) -> Penalty | None:
    kind = "ridge" if arguments.ridge else "lasso"
    strength = getattr(arguments, kind)
    if strength != "cv":
        return Penalty(kind, strength) if strength else None
    with _stage(f"Choosing λ on {arguments.folds} folds"):
        return choose_lambda(problem, kind, arguments.folds, arguments.seed)


def _strength(word: str) -> float | str:
    if word.lower() == "cv":
        return "cv"
    try:
        if 0 <= float(word) < math.inf:
            return float(word)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        f"give a number that is 0 or more, like 0.5, or cv; not {word!r}"
    )


@contextmanager
def _stage(doing: str) -> Iterator[None]:
    """Say on a terminal what is being done, and erase it afterwards."""

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(text, end="\r", file=sys.stderr, flush=True)

    show(message := f"{doing}...")
    try:
        yield
    finally:
        show(" " * len(message))
