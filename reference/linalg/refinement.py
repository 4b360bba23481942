"""Least squares to the last digit: QR, then Björck's iterative refinement.

The residual r and the solution x satisfy r + Zx = b and Zᵀr = 0. Each step
measures exactly how far they are from that, and solves for corrections.
"""

from operator import add, sub

from reference.errors import IllConditionedError
from reference.linalg.basis import Basis
from reference.linalg.householder import Floats, reflect_in_turn
from reference.linalg.kernels import EPSILON, dot, exact_dot, length
from reference.linalg.scaling import scale_of
from reference.linalg.triangular import back_substitution, forward_substitution
from reference.linalg.vector import Vector

MOST_STEPS = 60
SETTLED = 16 * EPSILON  # a change this small leaves a far smaller error


def refined_solution(basis: Basis, b: Vector) -> dict[int, float]:
    """Return the weight of each chosen column in the best fit to b."""
    unit = scale_of(b)
    x = _refine(basis, [b_i / unit for b_i in b])
    return {
        j: x_j * unit / scale
        for j, x_j, scale in zip(basis.chosen, x, basis.scales)
    }


def _refine(basis: Basis, b: Floats) -> Floats:
    """Minimise ‖b − Zx‖, where b and the columns have lengths near 1."""
    # An entry below its floor is nothing, in these units and in the user's.
    floors = [EPSILON * s / max(basis.scales) for s in basis.scales]
    r, x = _corrections(basis, b, [0.0] * len(basis.Z))
    r_low: Floats = [0.0] * len(b)
    for _ in range(MOST_STEPS):
        # eq: refinement
        f, g = _defects(basis.Z, b, r, r_low, x)
        dr, dx = _corrections(basis, f, g)
        r, r_low = _add_to_pair(r, r_low, dr)
        x = list(map(add, x, dx))

        if all(
            abs(dx_j) <= SETTLED * max(abs(x_j), floor)
            for x_j, dx_j, floor in zip(x, dx, floors)
        ):
            break
    if length(dx) > SETTLED * max(length(x), EPSILON):
        raise IllConditionedError(
            "the columns are so nearly dependent that refinement does not "
            "settle; centre them, drop one, or use fractions"
        )
    # An entry smaller than its last correction is on its way to zero.
    return [x_j if abs(x_j) > abs(dx_j) else 0.0 for x_j, dx_j in zip(x, dx)]


def _defects(
    Z: list[Floats], b: Floats, r: Floats, r_low: Floats, x: Floats
) -> tuple[Floats, Floats]:
    """Return f = b − r − Zx and g = −Zᵀr, where r stands for r + r_low."""
    signs, whole_r = [1.0, -1.0, -1.0, *(-x_j for x_j in x)], [*r, *r_low]
    # eq: refinement-defects
    f = [exact_dot(row, signs) for row in zip(b, r, r_low, *Z)]
    g = [-exact_dot([*z, *z], whole_r) for z in Z]

    return f, g


def _corrections(basis: Basis, f: Floats, g: Floats) -> tuple[Floats, Floats]:
    """Solve dr + Z dx = f and Zᵀdr = g, with the factors Z = QR."""
    R, R_transposed, Z_rows = basis.R, zip(*basis.R), zip(*basis.Z)
    # eq: refinement-corrections
    h = forward_substitution(R_transposed, g)
    d = reflect_in_turn(basis.mirrors, f)
    dx = back_substitution(R, list(map(sub, d, h)))
    dr = [f_i - dot(z_i, dx) for f_i, z_i in zip(f, Z_rows)]

    return dr, dx


def _add_to_pair(
    high: Floats, low: Floats, step: Floats
) -> tuple[Floats, Floats]:
    """Add to a vector held as high + low, keeping what rounding drops."""
    small = list(map(add, low, step))
    total = list(map(add, high, small))
    return total, list(map(add, map(sub, high, total), small))
