"""The checks on a table of numbers, before it becomes a `Matrix`."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from reference.errors import ShapeError
from reference.linalg.kernels import Number
from reference.linalg.scalars import as_items, as_numbers, plain_numbers

Rows = tuple[tuple[Number, ...], ...]

LAZY = (list, Iterator)  # rows that a generator may change as it goes on


def as_rows(value: Any, name: str) -> Rows:
    """Copy the rows, or say which row or entry is wrong."""
    if isinstance(value, Iterator):  # read each row before the next is made
        value = [list(r) if isinstance(r, LAZY) else r for r in value]
    rows = as_items(value, name)
    if _plainly_valid(rows):
        return tuple(map(tuple, rows))
    rows = tuple(as_numbers(r, f"{name}[{i}]") for i, r in enumerate(rows))
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ShapeError(
                f"{name} is ragged: {name}[{i}] has length {len(row)}, "
                f"but {name}[0] has length {len(rows[0])}"
            )
    return rows


def _plainly_valid(rows: Rows) -> bool:
    """Pass the usual input quickly, without naming each row in turn."""
    return (
        {list, tuple}.issuperset(map(type, rows))
        and len(set(map(len, rows))) == 1
        and len(rows[0]) > 0
        and plain_numbers(list(chain.from_iterable(rows)))
    )
