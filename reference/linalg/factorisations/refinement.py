"""Least squares to the last digit in floats: QR, then iterative refinement.

The residual r and the solution x satisfy r + Zx = b and Zᵀr = 0. Each step
measures exactly how far they are from that, and solves for corrections.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import add, le, neg, sub

from reference.errors import IllConditionedError
from reference.linalg.elimination import solve
from reference.linalg.factorisations.dependence import require_independent
from reference.linalg.factorisations.qr import (
    Floats,
    reflect_in_turn,
    triangularise,
)
from reference.linalg.kernels import EPSILON, dot, exact_dot, scale_of
from reference.linalg.matrix import Matrix
from reference.linalg.precision import precise
from reference.linalg.promotion import promote
from reference.linalg.safeguards import require_float
from reference.linalg.scalars import negligible
from reference.linalg.triangular import back_substitution, forward_substitution
from reference.linalg.vector import Vector

MOST_STEPS = 40
SETTLED = 1e-13  # a correction this small leaves a far smaller error


def refined_solution(A: Matrix, b: Vector) -> Vector:
    """Return the one x that minimises ‖Ax − b‖, for a promoted A and b."""
    if type(b[0]) is not float:  # other numbers lose nothing in AᵀA
        require_independent(A)
        return solve(A.T @ A, A.T @ b)
    scales, unit = list(map(scale_of, A.columns)), scale_of(b)
    Z = [[a_i / s for a_i in a] for a, s in zip(A.columns, scales)]
    x = _settled(refinements(Z, [b_i / unit for b_i in b]))
    return _unscaled(x, unit, scales)


def refinements(
    Z: Sequence[Floats], b: Floats
) -> Iterator[tuple[Floats, Floats]]:
    """Yield each x and its last correction, given the columns of Z.

    Both x and r start at zero, so the first x is that of plain QR.
    """
    reflections, R = triangularise(Z)
    require_independent(R)  # whose columns have the lengths and angles of Z's
    rows, x = list(zip(*Z)), [0.0] * len(Z)
    r: list[Floats] = []  # it is the sum of these parts
    dr, dx = corrections(rows, reflections, R, f=b, g=x)
    while True:
        # eq: refinement
        r = _in_two_parts(*r, dr)
        x = list(map(add, x, dx))

        yield x, dx
        dr, dx = corrections(rows, reflections, R, *defects(Z, b, r, x))


def defects(
    Z: Sequence[Floats], b: Floats, r: list[Floats], x: Floats
) -> tuple[Floats, Floats]:
    """Return f = b − r − Zx and g = −Zᵀr, each entry rounded only once."""
    weights = [1.0, *[-1.0] * len(r), *map(neg, x)]
    # eq: refinement-defects
    f = [exact_dot(terms, weights) for terms in zip(b, *r, *Z)]
    g = [-exact_dot([*z] * len(r), chain(*r)) for z in Z]

    return f, g


def corrections(
    rows: Sequence[Floats], Q: list[Floats], R: Matrix, f: Floats, g: Floats
) -> tuple[Floats, Floats]:
    """Solve dr + Z dx = f and Zᵀdr = g. Q is given as its reflections."""
    # eq: refinement-corrections
    h = forward_substitution(R.columns, g)
    dx = back_substitution(R.rows, list(map(sub, reflect_in_turn(Q, f), h)))
    dr = [f_i - dot(z_i, dx) for f_i, z_i in zip(f, rows)]

    return dr, dx


def _in_two_parts(*vectors: Floats) -> list[Floats]:
    """Return a sum of vectors, rounded, and then what the rounding dropped."""
    if len(vectors) == 1:
        return list(vectors)
    total = list(map(math.fsum, zip(*vectors)))
    return [total, list(map(math.fsum, zip(*vectors, map(neg, total))))]


def _settled(steps: Iterator[tuple[Floats, Floats]]) -> Floats:
    """Refine until no entry of x changes, in units where b has length 1.

    After the first step, a correction may be small by chance, so it takes
    two in a row. An entry below ε need then settle only as if it were ε.
    """
    calm, floor = True, 0.0
    for x, dx in islice(steps, 1, MOST_STEPS):
        limits = [SETTLED * max(abs(x_j), floor) for x_j in x]
        was_calm, calm = calm, all(map(le, map(abs, dx), limits))
        if was_calm and calm:
            break
        floor = EPSILON
    if math.hypot(*dx) > SETTLED * max(math.hypot(*x), EPSILON):
        raise IllConditionedError(
            "the columns are so nearly dependent that refinement does not "
            "settle; centre them, drop one, or use normal_equations"
        )
    # An entry no larger than its correction is on its way to zero. It gets
    # no nearer than the rounding of the other entries' corrections.
    return [
        0.0 if abs(x_j) <= abs(d) or negligible(x_j, math.hypot(*dx)) else x_j
        for x_j, d in zip(x, dx)
    ]


@precise
def _unscaled(x: Floats, unit: float, scales: Floats) -> Vector:
    z, unit, s = promote(Vector(x), unit, Vector(scales))
    return Vector(require_float(w, "a weight") for w in (unit * z).over(s))
