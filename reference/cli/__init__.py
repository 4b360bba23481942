"""The commands behind `python -m reference`."""

from reference.cli.dispatch import main

__all__ = ["main"]
