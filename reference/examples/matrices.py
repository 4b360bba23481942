"""Vectors and matrices: a matrix is a map, and a product chains maps."""

from collections.abc import Iterator
from fractions import Fraction

from reference.data import load
from reference.examples import Item, Table
from reference.linalg import Matrix, Vector
from reference.plot import MUTED, Arrow, Plot, Polygon

A = Matrix([[2, 1], [0, 1]])
B = Matrix([[0, -1], [1, 0]])


def picture(*, shear: float = 1) -> Plot:
    """Draw the unit square, and where a matrix sends it."""
    A = Matrix([[2, shear], [0, 1]])
    square = Matrix([[0, 1, 1, 0], [0, 0, 1, 1]])
    first, second = A.T
    return Plot(
        Polygon(*square, label="unit square", colour=MUTED),
        Polygon(*(A @ square), label="its image", colour=0),
        Arrow(0, 0, first[0], first[1], label="column 0", colour=1),
        Arrow(0, 0, second[0], second[1], label="column 1", colour=2),
        equal=True,
        caption=f"The matrix with the columns {first} and {second} sends "
        "the sides of the unit square to those columns.",
    )


def by_hand() -> Table:
    """Multiply a shear and a quarter turn in both orders."""
    products = {"AB": A @ B, "BA": B @ A, "BᵀAᵀ": B.T @ A.T}
    return Table(
        "The matrix A of the picture, and a quarter turn B",
        ["product", "rows", "trace"],
        [[name, str(C.tolist()), C.trace()] for name, C in products.items()],
    )


def cosines() -> Table:
    """Find every correlation in the stack-loss data with one product."""
    data = load("stackloss")
    ones = Vector([1] * len(data.X))
    centred = [a - (a @ ones) / len(a) * ones for a in [*data.X.T, data.y]]
    Z = Matrix(a / a.norm() for a in centred).T
    names = [*data.features, data.target]
    return Table(
        "ZᵀZ for the stack-loss data, centred and scaled to length 1",
        ["", *names],
        [[name, *row] for name, row in zip(names, Z.T @ Z)],
        digits=3,
    )


def rounding() -> Table:
    """Add the same three vectors in two orders, in floats and fractions."""
    rows = []
    for kind in float, Fraction:
        u, v, w = (Vector([kind(x)]) for x in (10**16, -(10**16), 1))
        rows.append([kind.__name__, str((u + v) + w), str(u + (v + w))])
    return Table(
        "u = [10¹⁶], v = −u and w = [1]",
        ["numbers", "(u + v) + w", "u + (v + w)"],
        rows,
    )


def run() -> Iterator[Item]:
    """Yield the whole example."""
    yield picture()
    yield by_hand()
    yield cosines()
    yield rounding()
