"""Run one worked example, and save its figures if asked."""

import argparse
import difflib
import textwrap
from pathlib import Path

from reference.errors import DomainError
from reference.examples import NAMES, Item, example
from reference.plot import Figure


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("name", nargs="?", help="leave it out for the list")
    parser.add_argument(
        "--figures",
        type=Path,
        metavar="FOLDER",
        help="save the figures there, as NAME-1.svg, NAME-2.svg, ...",
    )


def run(arguments: argparse.Namespace) -> int:
    """Print the example, or the list of examples."""
    if arguments.name is None:
        width = max(map(len, NAMES))
        for name in NAMES:
            print(f"{name:{width}}  {example(name).__doc__}")
        return 0
    name = arguments.name.lower().replace("_", "-")
    if name not in NAMES:
        near = difflib.get_close_matches(name, NAMES) or NAMES
        raise DomainError(f"no example {name!r}; try {', '.join(near)}")
    print(example(name).__doc__)
    figures = 0
    for item in example(name).run():
        if isinstance(item, Figure):
            figures += 1
            item = _save(item, arguments.figures, f"{name}-{figures}.svg")
        print(f"\n{as_text(item)}")
    if figures and arguments.figures is None:
        print("\nAdd --figures FOLDER to save the figures.")
    return 0


def as_text(item: Item) -> str:
    """Wrap a paragraph. A table, or text with its own lines, stays as is."""
    text = str(item)
    return text if "\n" in text else textwrap.fill(text, 79)


def _save(figure: Figure, folder: Path | None, file_name: str) -> str:
    """Save the figure if there is a folder, and describe it."""
    caption = figure.caption or figure.title
    if folder is None:
        return f"[Figure] {caption}"
    folder.mkdir(parents=True, exist_ok=True)
    figure.save(folder / file_name)
    return f"[{folder / file_name}] {caption}"
