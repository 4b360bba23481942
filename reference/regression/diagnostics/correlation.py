"""Pearson's correlation coefficient."""

from reference.errors import DomainError
from reference.linalg import Vector, VectorLike, as_vector, promote
from reference.linalg.labels import require_same_rows
from reference.linalg.scalars import epsilon_of


def correlation(x: VectorLike, y: VectorLike) -> float:
    """Return the cosine of the angle between x − x̄ and y − ȳ.

    >>> round(correlation([1, 2, 3], [1, 3, 2]), 12)
    0.5
    """
    require_same_rows(x, y)
    u, v = deviations(x, "x"), deviations(y, "y")
    # eq: correlation
    rho = (u / u.norm()) @ (v / v.norm())

    return max(-1.0, min(1.0, rho))


def deviations(values: VectorLike, name: str) -> Vector:
    """Take away the mean. Refuse values that differ only by rounding."""
    (v,) = promote(as_vector(values, name))
    d = v - [sum(v) / len(v)] * len(v)
    d = d - [sum(d) / len(d)] * len(d)  # the rounding of the first mean
    if d.norm() <= epsilon_of(v[0]) * v.norm():
        raise DomainError(
            f"there is no spread in {name}; give at least two different values"
        )
    return d
