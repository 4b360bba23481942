"""Triangular systems, which are solved one unknown at a time."""

from collections.abc import Iterable, Sequence

from reference.linalg.kernels import Number, dot


def forward_substitution(
    L: Iterable[Sequence[Number]], b: Iterable[Number]
) -> list[Number]:
    """Solve Lx = b, given the rows of a lower triangular L.

    Whatever a row holds past the diagonal is ignored, and may be left out.

    >>> forward_substitution([[2, 0], [1, 4]], [2, 9])
    [1.0, 2.0]
    """
    x: list[Number] = []
    # eq: forward-substitution
    for i, (L_i, b_i) in enumerate(zip(L, b)):
        x.append((b_i - dot(L_i[:i], x)) / L_i[i])
    return x


def back_substitution(
    U: Sequence[Sequence[Number]], b: Sequence[Number]
) -> list[Number]:
    """Solve Ux = b, given the rows of an upper triangular U.

    >>> back_substitution([[2, 1], [0, 4]], [4, 8])
    [1.0, 2.0]
    """
    x: list[Number] = []
    # eq: back-substitution
    for i in reversed(range(len(U))):
        x.insert(0, (b[i] - dot(U[i][i + 1 :], x)) / U[i][i])
    return x
