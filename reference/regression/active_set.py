"""Finish the lasso: with the signs of θ known, it is a linear system.

The weights that are not zero are called active. Their columns are kept
independent, and all that is computed here is held in fractions.
"""

from collections.abc import Iterator, Sequence
from decimal import Context

from reference.linalg import Matrix, Number, Vector, solve
from reference.regression.coordinates import violation
from reference.regression.moments import Moments, exactly
from reference.regression.precise import Rows, has_pivots_above, precise_solve

NOISE = exactly(1e-35)  # of ‖xⱼ‖‖y‖; a smaller violation is the solver's own
SAFETY = 10**4  # times the blur, for a pivot that is surely not zero
LEVEL = exactly(1e-14)  # of ‖d‖₁; a smaller change of ‖θ‖₁ along d is none


def active_set_steps(
    moments: Moments, lam: Number, theta: Vector
) -> Iterator[Vector]:
    """Yield points of falling cost. The last meets the conditions."""
    lam, theta = exactly(lam), Vector(map(exactly, theta))
    while True:
        theta = _best_with_these_signs(moments, lam, theta)
        yield theta
        better = _admit_a_column(moments, lam, theta)
        if better is None:
            return
        theta = better


def has_independent_columns(moments: Moments, theta: Vector) -> bool:
    """Say whether the active columns are clearly independent."""
    A = _active(theta)
    share = max((moments.blur[j] / moments.squares[j] for j in A), default=0)
    floors = [SAFETY * share * moments.squares[j] for j in A]
    return has_pivots_above(_block(moments.G, A), floors)


def _best_with_these_signs(
    moments: Moments, lam: Number, theta: Vector
) -> Vector:
    """Head for the minimum, dropping each weight that reaches zero."""
    while True:
        # eq: active-solve
        s = _signs(theta)
        target = _solve_on(moments, _active(theta), moments.c - lam * s)

        if _signs(target) == s:
            return target
        theta = _advance(moments, theta, target - theta, 1)


def _admit_a_column(
    moments: Moments, lam: Number, theta: Vector
) -> Vector | None:
    """Move the zero weight that most breaks its condition, if any does."""
    rho = moments.correlations(theta)
    for j in _violators(moments, lam, theta, rho):
        # eq: active-admit
        e = Vector(int(k == j) for k in range(len(theta)))
        w = _solve_on(moments, _active(theta), moments.G.rows[j])
        d = e - w if rho[j] > 0 else w - e
        curvature = d @ (moments.c - moments.correlations(d))
        tau = violation(rho[j], 0, lam) / curvature if curvature else None

        flat = curvature <= d.times(d) @ moments.blur
        shrinks = lam > 0 and 1 + _signs(theta) @ d < -LEVEL * d.norm_1()
        if shrinks or moments.exact or not flat:
            return _advance(moments, theta, d, tau)
    return None


def _violators(
    moments: Moments, lam: Number, theta: Vector, rho: Vector
) -> list[int]:
    """List the zero weights that should move, the worst first."""
    least = 0 if moments.exact else NOISE**2 * moments.yy
    badness = {
        j: violation(rho[j], 0, lam) ** 2 / moments.squares[j]
        for j in moments.varying
        if theta[j] == 0 and abs(rho[j]) > lam
    }
    found = [j for j in badness if badness[j] > least]
    return sorted(found, key=lambda j: -badness[j])


def _advance(
    moments: Moments, theta: Vector, d: Vector, tau: Number | None
) -> Vector:
    """Go to θ + τd, but no further than where a weight reaches zero."""
    # eq: active-stop
    crossings = [-w / d_j for w, d_j in zip(theta, d) if w * d_j < 0]
    theta = theta + min(crossings if tau is None else [tau, *crossings]) * d

    # Only the signs must be right, and rounding keeps the fractions short.
    return theta if moments.exact else Vector(map(_shortened, theta))


def _solve_on(moments: Moments, A: list[int], b: Sequence[Number]) -> Vector:
    """Solve the rows and columns A of Gx = b, with x zero elsewhere."""
    x = [exactly(0)] * len(b)
    if A:
        solver = solve if moments.exact else precise_solve
        found = solver(_block(moments.G, A), Vector(b[j] for j in A))
        for j, x_j in zip(A, found):
            x[j] = x_j
    return Vector.computed(x)


def _shortened(x: Number) -> Number:
    """Keep the leading 80 digits."""
    context = Context(prec=80)
    return exactly(context.divide(*x.as_integer_ratio()))


def _block(G: Matrix, A: Sequence[int]) -> Rows:
    rows = G.rows
    return [[rows[i][j] for j in A] for i in A]


def _active(theta: Vector) -> list[int]:
    return [j for j, weight in enumerate(theta) if weight]


def _signs(v: Vector) -> Vector:
    return Vector.computed((x > 0) - (x < 0) for x in v)
