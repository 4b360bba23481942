"""Reflections, and the QR factorisation that they build."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reference.linalg.kernels import add_scaled, length, stable_dot
from reference.linalg.matrix import Matrix, MatrixLike, as_matrix
from reference.linalg.promotion import floats
from reference.linalg.scaling import scale_columns

Floats = Sequence[float]


class QR(NamedTuple):
    """A = QR, with orthonormal columns in Q and an upper triangular R."""

    Q: Matrix
    R: Matrix


def mirror(a: Floats, k: int) -> list[float]:
    """Return the unit v whose reflection clears a below entry k."""
    if not any(a[k:]):
        return [0.0] * len(a)  # nothing to clear: reflect nothing
    # eq: householder-vector
    v = [0.0] * k + list(a[k:])
    v[k] += math.copysign(length(v), v[k])
    size = length(v)
    return [v_i / size for v_i in v]


def reflect(v: Floats, x: Floats) -> list[float]:
    """Return Hx, the image of x in the mirror whose unit normal is v.

    >>> reflect([1.0, 0.0], [3.0, 4.0])
    [-3.0, 4.0]
    """
    # eq: reflection
    return add_scaled(x, -2 * stable_dot(v, x), v)


def reflect_in_turn(mirrors: Iterable[Floats], x: Floats) -> Floats:
    """Reflect x in each mirror: Qᵀx in their order, and Qx in reverse."""
    for v in mirrors:
        x = reflect(v, x)
    return x


def qr(A: MatrixLike) -> QR:
    """Factor any m × n matrix. Q has min(m, n) columns.

    >>> Q, R = qr([[3], [4]])
    >>> print(Q.T, R)
    [-0.6  -0.8] [-5]
    """
    (A,) = floats(as_matrix(A, "A"))
    Z, scales = scale_columns(A)
    m, size = len(A), min(A.shape)
    mirrors: list[Floats] = []
    R_columns = []
    for k, column in enumerate(Z.columns):
        # eq: qr
        a = reflect_in_turn(mirrors, column)
        if k < m:
            mirrors.append(mirror(a, k))
            a = reflect(mirrors[k], a)[: k + 1]

        R_columns.append([r * scales[k] for r in a] + [0.0] * (size - len(a)))
    Q_columns = [
        reflect_in_turn(mirrors[k::-1], [float(i == k) for i in range(m)])
        for k in range(size)
    ]
    return QR(Matrix.computed(Q_columns).T, Matrix.computed(R_columns).T)
