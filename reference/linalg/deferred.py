"""The data of a `precise` formula, as decimals that are made only if read.

This file changes no answer. It is here for speed: the usual formula reads its
data only through products, such as XᵀX, and those are quicker to sum in
integers. A table of floats is a table of integers times one power of two.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal, getcontext
from functools import cached_property, reduce
from itertools import repeat
from typing import Any

from reference.linalg.checks import own_context
from reference.linalg.kernels import Number, Rows, dot
from reference.linalg.matrix import Matrix
from reference.linalg.vector import Vector

EXACT = own_context(10_000)  # more digits than any formula is given


def deferred(value: Any, binary: bool = False) -> Any:
    """Hold a vector or matrix of decimals, or `binary` floats, in integers."""
    if isinstance(value, (DeferredVector, DeferredMatrix)):
        return value
    if isinstance(value, Vector):
        return DeferredVector(*_integers(value.tolist(), binary))
    integers, unit = _integers(list(value.entries()), binary)
    rows = tuple(zip(*[iter(integers)] * value.shape[1]))
    return DeferredMatrix(Matrix.trusted(rows), unit, value)


class DeferredVector(Vector):
    """Integers times a unit."""

    def __init__(self, integers: Iterable[Number], unit: Any) -> None:
        self.integers, self.unit = Vector.trusted(tuple(integers)), unit

    @cached_property
    def _entries(self) -> tuple[Number, ...]:  # type: ignore[override]
        return tuple(map(self.unit.__mul__, self.integers))

    def __len__(self) -> int:
        return len(self.integers)

    def __matmul__(self, other: Any) -> Any:
        u = self.integers._entries
        if type(other) is DeferredVector and len(other) == len(u):
            return dot(u, other.integers._entries) * _unit(self, other)
        if type(other) is not Matrix or len(other) != len(u):
            return super().__matmul__(other)
        if not (C := vars(other).get("_deferred")):  # each row may meet it
            C = vars(other)["_deferred"] = deferred(other)
        products = [dot(u, c) for c in C.integers.columns]
        return DeferredVector(products, _unit(self, C))


class DeferredMatrix(Matrix):
    """A matrix of integers times a unit, which equals its `source`.

    It remembers its products with other data, so a formula may write XᵀX
    as often as it likes.
    """

    def __init__(self, integers: Matrix, unit: Any, source: Matrix) -> None:
        self.integers, self.unit, self.source = integers, unit, source
        self._products: dict[int, tuple[object, Any]] = {}

    @cached_property
    def rows(self) -> Rows:
        return tuple(map(tuple, self))

    @cached_property
    def T(self) -> DeferredMatrix:
        transpose = DeferredMatrix(self.integers.T, self.unit, self.source.T)
        transpose.T = self
        return transpose

    @property
    def shape(self) -> tuple[int, int]:
        return self.integers.shape

    def __iter__(self) -> Iterator[Vector]:
        return map(DeferredVector, self.integers.rows, repeat(self.unit))

    def __getitem__(self, i: Any) -> Any:
        if isinstance(i, int):
            return DeferredVector(self.integers.rows[i], self.unit)
        return super().__getitem__(i)

    def __matmul__(self, other: Any) -> Any:
        if not isinstance(other, (Vector, Matrix)):
            return super().__matmul__(other)
        if id(other) in self._products:
            return self._products[id(other)][1]
        B = deferred(other)
        product = (self.integers @ B.integers) * _unit(self, B)
        if B is other:
            self._products[id(other)] = other, product
        return product

    def __rmatmul__(self, other: Any) -> Any:
        if type(other) is Matrix and other.shape[1] == len(self):
            return DeferredProduct(other, self)
        return NotImplemented if isinstance(other, Matrix) else self.T @ other


class DeferredProduct(Matrix):
    """A product with the data on its right, so that (AXᵀ)y runs as A(Xᵀy)."""

    def __init__(self, left: Matrix, data: Matrix) -> None:
        self.left, self.data = left, data

    @cached_property
    def rows(self) -> Rows:
        return (self.data.T @ self.left.T).columns

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.left), self.data.shape[1]

    def __matmul__(self, other: Any) -> Any:
        return self.left @ (self.data @ other)

    def __rmatmul__(self, other: Any) -> Any:
        return other @ self.left @ self.data


def _unit(a: Any, b: Any) -> Any:
    """Return the unit of a product."""
    return EXACT.multiply(a.unit, b.unit)


def _integers(xs: list[Any], binary: bool) -> tuple[list[int], Decimal]:
    """Return integers, and the power of two or ten that turns them into xs."""
    if binary:
        least = min(map(abs, filter(None, xs)), default=1)
        with suppress(OverflowError):  # the range is too wide for floats
            shift = 53 - math.frexp(least)[1]  # so that the least is whole
            whole = map(math.trunc, map(math.ldexp, xs, repeat(shift)))
            return list(whole), EXACT.power(2, -shift)
        floats = Vector.computed(map(float, xs))
        xs = list(map(getcontext().create_decimal, floats))
    total = reduce(EXACT.add, map(EXACT.abs, xs))  # ends at the finest digit
    last = int(total.as_tuple().exponent)
    whole = map(int, map(EXACT.scaleb, xs, repeat(-last)))
    return list(whole), EXACT.scaleb(1, last)
