"""Kesler's construction, and the multiclass perceptron that it leads to.

A `tie` is zero but for an allowance for rounding.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from reference.classification.linear.discriminant import labelled_set
from reference.classification.linear.perceptron import (
    Corrections,
    Passes,
    converged,
    ties,
    until_no_mistake,
)
from reference.errors import DomainError
from reference.linalg import Matrix, MatrixLike, Number, Vector
from reference.linalg.kernels import dot


def kesler(X: MatrixLike, y: Iterable[Any]) -> Matrix:
    """Turn each sample into c − 1 rows of length cn, one for each rival.

    Samples keep their order, and rivals come in the order of the classes.

    >>> print(kesler([[1, 5], [1, 6], [1, 7]], ["a", "b", "c"])[:4])
    [ 1   5  -1  -5   0   0]
    [ 1   5   0   0  -1  -5]
    [-1  -6   1   6   0   0]
    [ 0   0   1   6  -1  -6]
    """
    X, classes, y = labelled_set(X, y)
    c, zero, Z = len(classes), X[0] - X[0], []
    if c == 1:
        raise DomainError(
            "a single class has no rival, and so no Kesler vectors; "
            "give samples of two classes or more"
        )
    for x, k in zip(X, y):
        for l in rivals(k, c):
            # eq: kesler-vector
            z = [x if j == k else -x if j == l else zero for j in range(c)]

            Z.append(chain(*z))
    return Matrix.computed(Z)


def error_correction(
    X: MatrixLike, y: Iterable[Any], *, passes: int | None = None
) -> Corrections:
    """Run the multiclass perceptron on X, with the limits of `perceptron`.

    `LinearMachine.fit` is the one to use: units do not slow it down.

    >>> error_correction([[1, -1], [1, 1]], ["a", "b"])
    Corrections(theta=[0, -2, 0, 2], passes=2, mistakes=2)
    """
    X, classes, y = labelled_set(X, y)
    rule = multiclass_passes(X, y, len(classes))
    return converged(until_no_mistake(rule, passes))


def multiclass_passes(X: Matrix, y: list[int], c: int) -> Passes:
    """Visit the samples in order, and the rivals of each, for ever."""
    theta: list[Sequence[Number]] = [[0] * X.shape[1]] * c
    samples = zip(X.rows, y, 2 * ties(X))  # a Kesler vector holds x twice
    contests = [(x, k, l, tie) for x, k, tie in samples for l in rivals(k, c)]
    while True:
        mistakes = []
        for place, (x, k, l, tie) in enumerate(contests):
            # eq: error-correction
            if dot(theta[k], x) <= dot(theta[l], x) + tie:
                theta[k] = [w_j + x_j for w_j, x_j in zip(theta[k], x)]
                theta[l] = [w_j - x_j for w_j, x_j in zip(theta[l], x)]

                mistakes.append(place)
        yield Vector.computed(chain(*theta)), tuple(mistakes)


def rivals(k: int, c: int) -> list[int]:
    """Return the classes other than k, in order."""
    return [l for l in range(c) if l != k]
