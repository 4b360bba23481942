"""Kesler's construction: many classes as one system of inequalities."""

from collections.abc import Iterable

from reference.classification.labels import Label, labelled_set
from reference.errors import DomainError
from reference.linalg import Matrix, MatrixLike


def kesler(X: MatrixLike, y: Iterable[Label]) -> Matrix:
    """Turn each sample into c − 1 rows of length cn, one for each rival.

    Samples keep their order, and rivals come in the order of the classes.

    >>> print(kesler([[1, 5], [1, 6], [1, 7]], ["a", "b", "c"])[:4])
    [ 1   5  -1  -5   0   0]
    [ 1   5   0   0  -1  -5]
    [-1  -6   1   6   0   0]
    [ 0   0   1   6  -1  -6]
    """
    X, classes, y = labelled_set(X, y)
    c, zero = len(classes), X[0] - X[0]
    if c == 1:
        raise DomainError(
            "a single class has no rival, and so no Kesler vectors; "
            "give samples of two classes or more"
        )
    Z = []
    for x, k in zip(X, y):
        for l in rivals(k, c):
            # eq: kesler-vector
            blocks = [zero] * c
            blocks[k], blocks[l] = x, zero - x
            Z.append([entry for block in blocks for entry in block])
    return Matrix(Z)


def rivals(k: int, c: int) -> list[int]:
    """Return the classes other than k, in order."""
    return [l for l in range(c) if l != k]
