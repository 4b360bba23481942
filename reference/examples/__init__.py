"""One worked example a chapter, shared by the book and the command line.

An example is a module with a one-line title as its docstring, and a `run`
that yields text, tables and figures.
"""

import importlib
import pkgutil
from collections.abc import Iterator
from types import ModuleType

from reference.examples.table import Table
from reference.plot import Figure

Item = str | Table | Figure

__all__ = ["Item", "Table", "examples"]


def examples() -> Iterator[tuple[str, ModuleType]]:
    """Yield each example's name and module."""
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if hasattr(module, "run"):
            yield found.name.replace("_", "-"), module
