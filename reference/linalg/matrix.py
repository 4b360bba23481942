"""An immutable table of numbers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import overload

from reference.errors import DomainError, ShapeError
from reference.linalg.kernels import Number, dot, length
from reference.linalg.scalars import (
    OVERFLOW,
    all_finite,
    as_items,
    as_numbers,
    finite,
    is_nested,
    show,
    whole_number,
)
from reference.linalg.tables import Rows, as_rows
from reference.linalg.vector import Vector, VectorLike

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

    __slots__ = ("_columns", "_gram", "_rows")

    def __init__(self, rows: MatrixLike, name: str = "matrix") -> None:
        self._rows = as_rows(rows, name)
        self._columns: Rows | None = None
        self._gram: Matrix | None = None

    @staticmethod
    def computed(rows: Iterable[Iterable[Number]]) -> Matrix:
        """Wrap the results of arithmetic, checking only for overflow."""
        try:
            table = tuple(map(tuple, rows))
            if all_finite(list(chain.from_iterable(table))):
                return Matrix.trusted(table)
        except OverflowError:  # an int past 1e308 met a float
            pass
        raise DomainError(OVERFLOW)

    @staticmethod
    def trusted(rows: Rows, columns: Rows | None = None) -> Matrix:
        """Wrap numbers that have been checked already."""
        A = object.__new__(Matrix)
        A._rows, A._columns, A._gram = rows, columns, None
        return A

    @staticmethod
    def diagonal(entries: VectorLike) -> Matrix:
        """Return the square matrix with this diagonal and zeros elsewhere."""
        d = as_numbers(entries, "the diagonal")
        zeros = (0,) * len(d)
        return Matrix.trusted(
            tuple(
                (*zeros[:i], d_i, *zeros[i + 1 :]) for i, d_i in enumerate(d)
            )
        )

    @staticmethod
    def identity(n: int) -> Matrix:
        """Return the n × n identity matrix."""
        return Matrix.diagonal([1] * whole_number(n, "n", minimum=1))

    @property
    def rows(self) -> Rows:
        """The rows, as plain tuples."""
        return self._rows

    @property
    def columns(self) -> Rows:
        """The columns, as plain tuples."""
        if self._columns is None:
            # eq: transpose
            self._columns = tuple(zip(*self._rows))
        return self._columns

    @property
    def T(self) -> Matrix:
        """The transpose."""
        return Matrix.trusted(rows=self.columns, columns=self._rows)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return len(self._rows), len(self._rows[0])

    def __add__(self, other: MatrixLike) -> Matrix:
        other = as_matrix(other, "matrix")
        if self.shape != other.shape:
            raise ShapeError(
                f"cannot add or subtract shapes {self.shape} and {other.shape}"
            )
        return Matrix.computed(a + b for a, b in zip(self, other))

    def __sub__(self, other: MatrixLike) -> Matrix:
        return self + -as_matrix(other, "matrix")

    def __neg__(self) -> Matrix:
        return Matrix.computed(-row for row in self)

    def __mul__(self, c: Number) -> Matrix:
        return Matrix.computed(row * c for row in self)

    __rmul__ = __mul__

    def __truediv__(self, c: Number) -> Matrix:
        return Matrix.computed(row / c for row in self)

    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: VectorLike) -> Vector: ...
    def __matmul__(self, other: Matrix | VectorLike) -> Matrix | Vector:
        if type(other) is Vector:
            x = other.tolist()
            self._require_columns(len(x))
            # eq: matrix-vector-product
            return Vector.computed(map(dot, self._rows, repeat(x)))

        if not isinstance(other, Matrix):
            return self @ _matrix_or_vector(other)
        self._require_columns(len(other._rows))
        if self._rows is other._columns:
            return other._gram_matrix()
        columns = other.columns
        # eq: matrix-product
        return Matrix.computed(
            [dot(row, column) for column in columns] for row in self._rows
        )

    def __rmatmul__(self, other: VectorLike) -> Vector:
        return self.T @ other

    def _require_columns(self, n: int) -> None:
        if len(self._rows[0]) != n:
            raise ShapeError(
                f"cannot multiply: {len(self._rows[0])} columns on the left, "
                f"but {n} rows on the right"
            )

    def _gram_matrix(self) -> Matrix:
        """Return AᵀA. It is symmetric, and often wanted more than once."""
        if self._gram is None:
            a = self.columns
            G = Matrix.computed(
                [dot(u, v) for v in a[: i + 1]] + [0] * (len(a) - i - 1)
                for i, u in enumerate(a)
            )
            halves = enumerate(zip(G.rows, G.columns))
            self._gram = Matrix.trusted(
                tuple(r[:i] + c[i:] for i, (r, c) in halves)
            )
        return self._gram

    def trace(self) -> Number:
        """Return the sum of the diagonal."""
        n = self.require_square("the trace")
        # eq: trace
        return finite(sum, (self.rows[i][i] for i in range(n)))

    def norm(self) -> float:
        """Return the Frobenius norm: the length of all the entries."""
        # eq: frobenius-norm
        return finite(length, self.entries())

    def require_square(self, purpose: str) -> int:
        """Return the side of a square matrix, and refuse any other."""
        m, n = self.shape
        if m != n:
            raise ShapeError(f"{purpose} needs a square matrix, not {m} × {n}")
        return n

    def entries(self) -> Iterator[Number]:
        """Yield every entry, row by row."""
        return chain.from_iterable(self._rows)

    def tolist(self) -> list[list[Number]]:
        """Return the rows as new lists."""
        return [list(row) for row in self._rows]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Vector]:
        return map(Vector.trusted, self._rows)

    @overload
    def __getitem__(self, index: int) -> Vector: ...
    @overload
    def __getitem__(self, index: slice) -> Matrix: ...
    def __getitem__(self, index: int | slice) -> Vector | Matrix:
        if isinstance(index, slice):
            return Matrix(self._rows[index], "the slice")
        if isinstance(index, tuple):
            raise ShapeError("write A[i][j] for an entry, A.T[j] for a column")
        return Vector.trusted(self._rows[index])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Matrix):
            return NotImplemented
        return self._rows == other._rows

    def __hash__(self) -> int:
        return hash(self._rows)

    def __repr__(self) -> str:
        return f"Matrix({self.tolist()})"

    def __str__(self) -> str:
        cells = [list(map(show, row)) for row in self._rows]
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


def _matrix_or_vector(value: object) -> Matrix | Vector:
    """Read a nested list as a matrix, and a flat one as a vector."""
    items = as_items(value, "the right side of @")
    return Matrix(items) if is_nested(items[0]) else Vector(items)
