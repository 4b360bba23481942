"""List the stages and their operations, or print some cases."""

import argparse
import json
import textwrap
from itertools import groupby

from reference.cli.selection import configure_selection, selected
from reference.conformance.cases import FOLDER, Case


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    configure_selection(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print cases if an operation or an id is named, and else the list."""
    cases = selected(arguments)
    if arguments.operation or arguments.id:
        print("\n\n".join(map(_shown, cases)))
        return 0
    for stage, group in groupby(cases, key=lambda case: case.stage):
        names = [case.operation for case in group]
        listed = ", ".join(dict.fromkeys(names))
        line = f"stage {stage}, {len(names)} cases: {listed}"
        print(textwrap.fill(line, 79, subsequent_indent="  "))
    print(
        f"\nAdd --operation NAME to see its cases. The files are in\n{FOLDER}"
    )
    return 0


def _shown(case: Case) -> str:
    answer = {"error": case.error} if case.error else {"result": case.expected}
    shown = case.input | answer | ({"trap": case.trap} if case.trap else {})
    lines = (f"  {k}: {json.dumps(v)}" for k, v in shown.items())
    return "\n".join([case.id, *lines])
