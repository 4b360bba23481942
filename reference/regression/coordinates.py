"""Coordinate descent on the lasso's cost."""

from collections.abc import Iterator

from reference.linalg import Number, Vector
from reference.linalg.kernels import dot
from reference.regression.moments import Moments


def soft_threshold(z: Number, lam: Number) -> Number:
    """Move z towards zero by λ, and stop there.

    >>> soft_threshold(5, 2), soft_threshold(-1, 2)
    (3, 0)
    """
    # eq: soft-threshold
    return z - max(-lam, min(z, lam))


def coordinate_sweeps(
    moments: Moments, lam: Number, start: Vector
) -> Iterator[Vector]:
    """Give each weight in turn its best value, and yield θ after each pass."""
    G = {j: moments.G(j) for j in moments.varying}
    c, theta = moments.c, list(start)
    while True:
        for j in moments.varying:
            # eq: coordinate-step
            z = c[j] - dot(G[j], theta) + G[j][j] * theta[j]
            theta[j] = soft_threshold(z, lam) / G[j][j]
        yield Vector.computed(theta)


def violation(rho: Number, weight: Number, lam: Number) -> Number:
    """Return how far one weight is from its optimality condition.

    `rho` is the product of its column with the residual.
    """
    # eq: lasso-optimality
    if weight == 0:
        return abs(soft_threshold(rho, lam))
    return abs(rho - lam if weight > 0 else rho + lam)
