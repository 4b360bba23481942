"""Bundled data sets, and a reader for tables of your own."""

from reference.data.bundled import CREDITS, Dataset, load
from reference.data.sheet import Sheet, read_csv

__all__ = ["CREDITS", "Dataset", "Sheet", "load", "read_csv"]
