"""An immutable table of numbers."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import add
from typing import overload

from reference.errors import ShapeError
from reference.linalg.checks import (
    as_entry,
    as_items,
    as_numbers,
    as_rows,
    is_nested,
    refusal,
    show,
    whole_number,
)
from reference.linalg.kernels import Number, Rows, dot, gram
from reference.linalg.labels import column_labels, row_labels
from reference.linalg.vector import Vector, VectorLike, finite

MatrixLike = Iterable[VectorLike]


class Matrix(Sequence[Vector]):
    """A sequence of rows of equal length, with `+`, `-`, `*`, `/` and `@`.

    >>> A = Matrix([[1, 2], [3, 4]])
    >>> A @ Vector([1, 1])
    Vector([3, 7])
    >>> print(A.T @ A)
    [10  14]
    [14  20]
    """

    def __init__(self, rows: MatrixLike, name: str = "matrix") -> None:
        self._rows = as_rows(rows, name)
        self._row_labels = row_labels(rows)
        self._column_labels = column_labels(rows)

    @property
    def rows(self) -> Rows:
        """The rows, as plain tuples."""
        return self._rows

    @cached_property
    def columns(self) -> Rows:
        """The columns, as plain tuples."""
        A = self.rows
        # eq: transpose
        return tuple(zip(*A))

    @property
    def T(self) -> Matrix:
        """The transpose."""
        return Matrix.trusted(rows=self.columns, columns=self.rows)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return len(self.rows), len(self.rows[0])

    def __add__(self, other: MatrixLike) -> Matrix:
        other = as_matrix(other, "matrix")
        if self.shape != other.shape:
            raise ShapeError(
                f"cannot add or subtract shapes {self.shape} and {other.shape}"
            )
        pairs = zip(self.rows, other.rows)
        return Matrix.computed(map(add, a, b) for a, b in pairs)

    def __sub__(self, other: MatrixLike) -> Matrix:
        return self + -as_matrix(other, "matrix")

    def __neg__(self) -> Matrix:
        return Matrix.computed(-row for row in self)

    def __mul__(self, c: Number) -> Matrix:
        c = as_entry(c, "the factor")
        return Matrix.computed([c * a for a in row] for row in self.rows)

    __rmul__ = __mul__

    def __truediv__(self, c: Number) -> Matrix:
        return Matrix.computed(row / c for row in self)

    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: VectorLike) -> Vector: ...
    def __matmul__(self, other: Matrix | VectorLike) -> Matrix | Vector:
        if not isinstance(other, (Vector, Matrix)):
            items = as_items(other, "the right side of @")
            other = Matrix(items) if is_nested(items[0]) else Vector(items)
        if self.shape[1] != len(other):
            raise ShapeError(
                f"cannot multiply: {self.shape[1]} columns on the left, "
                f"but {len(other)} rows on the right"
            )
        if isinstance(other, Vector):
            A, x = self.rows, other.tolist()
            # eq: matrix-vector-product
            return Vector.computed(dot(A_i, x) for A_i in A)

        A, B = self.rows, other.columns
        if A is B:  # AAᵀ is symmetric, which halves the work
            return Matrix.computed(gram(A))
        # eq: matrix-product
        return Matrix.computed([dot(A_i, b_j) for b_j in B] for A_i in A)

    def __rmatmul__(self, other: VectorLike) -> Vector:
        return self.T @ other

    @finite
    def trace(self) -> Number:
        """Return the sum of the diagonal."""
        A, n = self.rows, self.require_square("the trace")
        # eq: trace
        return sum(A[i][i] for i in range(n))

    @finite
    def norm(self) -> float:
        """Return the Frobenius norm: the length of all the entries."""
        A = self
        # eq: frobenius-norm
        return math.hypot(*A.entries())

    @staticmethod
    def diagonal(entries: VectorLike) -> Matrix:
        """Return the square matrix with this diagonal and zeros elsewhere."""
        d = as_numbers(entries, "the diagonal")
        zeros = (0,) * len(d)
        rows = [(*zeros[:i], d[i], *zeros[i + 1 :]) for i in range(len(d))]
        return Matrix.trusted(tuple(rows))

    @staticmethod
    def identity(n: int) -> Matrix:
        """Return the n × n identity matrix."""
        return Matrix.diagonal([1] * whole_number(n, "n", minimum=1))

    @staticmethod
    def computed(rows: Iterable[Iterable[Number]]) -> Matrix:
        """Wrap the results of arithmetic, checking only for overflow."""
        try:
            table = tuple(map(tuple, rows))
        except (OverflowError, TypeError) as error:
            raise refusal(error) from None
        Vector.computed(chain.from_iterable(table))
        return Matrix.trusted(table)

    @staticmethod
    def trusted(rows: Rows, columns: Rows | None = None) -> Matrix:
        """Wrap numbers that have been checked already."""
        A = object.__new__(Matrix)
        A._rows = rows
        if columns:
            A.columns = columns
        return A

    def require_square(self, purpose: str) -> int:
        """Return the side of a square matrix, and refuse any other."""
        m, n = self.shape
        if m != n:
            raise ShapeError(f"{purpose} needs a square matrix, not {m} × {n}")
        return n

    def entries(self) -> Iterator[Number]:
        """Yield every entry, row by row."""
        return chain.from_iterable(self.rows)

    def tolist(self) -> list[list[Number]]:
        """Return the rows as new lists."""
        return [list(row) for row in self.rows]

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Vector]:
        return map(Vector.trusted, self.rows)

    @overload
    def __getitem__(self, index: int) -> Vector: ...
    @overload
    def __getitem__(self, index: slice) -> Matrix: ...
    def __getitem__(self, index: int | slice) -> Vector | Matrix:
        if isinstance(index, slice):
            return Matrix(self.rows[index], "the slice")
        if isinstance(index, tuple):
            raise ShapeError("write A[i][j] for an entry, A.T[j] for a column")
        return Vector.trusted(self.rows[index])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Matrix):
            return NotImplemented
        return self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)

    def __repr__(self) -> str:
        return f"Matrix({self.tolist()})"

    def __str__(self) -> str:
        cells = [list(map(show, row)) for row in self.rows]
        widths = [max(map(len, column)) for column in zip(*cells)]
        lines = ("  ".join(map(str.rjust, row, widths)) for row in cells)
        return "\n".join(f"[{line}]" for line in lines)


def as_matrix(value: MatrixLike, name: str) -> Matrix:
    """Return the value as a `Matrix`. An error calls it by this name."""
    return value if isinstance(value, Matrix) else Matrix(value, name)


def outer(u: VectorLike, v: VectorLike) -> Matrix:
    """Return the matrix uvᵀ."""
    u, v = Vector(u, "u"), Vector(v, "v")
    return Matrix.computed(u_i * v for u_i in u)
