"""What each row does to a fit, found without leaving any row out."""

import math
from typing import NamedTuple

from reference.linalg import Number, Vector, is_exact
from reference.linalg.scaling import scale_of
from reference.regression.inference import residual_sd
from reference.regression.projection import Projection, root

DOMINANT = 0.999  # of RSS; taking away more would cancel three digits
MOST_REFITS = 8  # each gains three digits or more, and a float has sixteen


class Influence(NamedTuple):
    """An entry for each row, which is None where it is undefined."""

    standardised: tuple[float | None, ...]
    studentised: tuple[float | None, ...]
    cooks_distance: tuple[Number | None, ...]


def influence(
    projection: Projection, y: Vector, r: Vector, n: int
) -> Influence:
    """Measure each row of a fit whose residual r is not zero."""
    nu, (u, RSS) = len(y) - n, _scaled(r)
    rows: list[tuple[float | None, float | None, Number | None]] = []
    for i, (r_i, (h, gap)) in enumerate(zip(u, projection.leverages)):
        if gap == 0:
            rows.append((None, None, None))
            continue
        # eq: standardised-residual
        e_squared = r_i**2 / (RSS / nu * gap)
        e = root(e_squared) if r_i >= 0 else -root(e_squared)

        # eq: cooks-distance
        D = e_squared / n * h / gap

        if nu == 1:
            t = None
        elif e_squared > DOMINANT * nu:
            t = _studentised_outlier(projection, y, r, i, gap, nu)
        else:
            # eq: studentised-residual
            t = e * math.sqrt((nu - 1) / (nu - e_squared))
        rows.append((e, t, D))
    return Influence(*zip(*rows))


def _studentised_outlier(
    projection: Projection, y: Vector, r: Vector, i: int, gap: Number, nu: int
) -> float | None:
    """Studentise a row that holds nearly all of RSS.

    The fit without row i does not depend on yᵢ. So move yᵢ to 0, and then to
    what the other rows predict, until the subtraction no longer cancels.
    """
    outlier, y_i = Vector([r[i]]) / root(gap), 0 * y[i]
    for _ in range(MOST_REFITS):
        # eq: deleted-refit
        moved = Vector.computed([*y[:i], y_i, *y[i + 1 :]])
        r = projection.fit(moved).residuals
        y_i -= r[i] / gap

        if not any(r):
            break
        u, RSS = _scaled(r)
        if (share := u[i] ** 2 / gap / RSS) <= DOMINANT:
            s_without = residual_sd(r, nu - 1) * math.sqrt(1 - share)
            return (outlier / s_without)[0]
    return None


def _scaled(r: Vector) -> tuple[Vector, Number]:
    """Return r and its sum of squares, in a unit where neither overflows."""
    u = r if is_exact(r) else r / scale_of(r)
    return u, u @ u
