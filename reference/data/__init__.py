"""Bundled data sets."""

from reference.data.bundled import CREDITS, Dataset, load

__all__ = ["CREDITS", "Dataset", "load"]
