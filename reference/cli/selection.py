"""The options that choose cases, which two commands share."""

import argparse
import re

from reference.conformance.cases import TIERS, Case, load, select


def configure_selection(parser: argparse.ArgumentParser) -> None:
    """Declare the options. Each may be repeated."""
    group = parser.add_argument_group(
        "choosing cases",
        "Repeat an option to allow more. A case must meet every option used.",
    )
    group.add_argument(
        "--stage",
        action="extend",
        type=_stages,
        default=[],
        metavar="N",
        help="a stage such as 2, or a range such as 0-4",
    )
    group.add_argument(
        "--operation",
        action="append",
        default=[],
        metavar="NAME",
        help="an operation such as solve",
    )
    group.add_argument(
        "--id",
        action="append",
        default=[],
        help="a case such as solve/zero-pivot",
    )
    group.add_argument(
        "--tier",
        action="append",
        default=[],
        choices=[*TIERS, "all"],
        help="by default, required",
    )


def selected(arguments: argparse.Namespace) -> list[Case]:
    """Return the cases that the options choose."""
    return select(
        load(),
        stages=arguments.stage,
        operations=arguments.operation,
        ids=arguments.id,
        tiers=TIERS if "all" in arguments.tier else arguments.tier,
    )


def _stages(text: str) -> range:
    found = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", text)
    if found and (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
        return span
    raise argparse.ArgumentTypeError(
        f"{text!r} is neither a stage nor a rising range such as 0-4"
    )
