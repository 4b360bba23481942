"""Finish the lasso: with the signs of θ known, it is a linear system.

The weights that are not zero are called active, and their columns are kept
independent. The steps are taken in the numbers that the moments hold.
"""

import math
from collections.abc import Iterator, Sequence

from reference.errors import MathError
from reference.linalg import Number, Vector, cholesky, inverse, is_exact, solve
from reference.linalg.rational import exactly
from reference.linalg.triangular import back_substitution, forward_substitution
from reference.regression.coordinates import violation
from reference.regression.moments import Moments
from reference.regression.precise import precise_solve, shortened

FLOAT_NOISE = 1e-10  # the share of an entry of G or c that floats may hide
PRECISE_NOISE = exactly(1e-35)  # the same, for `precise_solve`
SAFETY = 10**4  # times the blur, for a distance that is surely not zero
LEVEL = exactly(1e-14)  # of ‖d‖₁; a smaller change of ‖θ‖₁ along d is none


def active_set_steps(
    moments: Moments, lam: Number, theta: Vector
) -> Iterator[Vector]:
    """Yield points of falling cost. The last meets the conditions."""
    while True:
        theta = _best_with_these_signs(moments, lam, theta)
        yield theta
        better = _admit_a_column(moments, lam, theta)
        if better is None:
            return
        theta = better


def has_independent_columns(moments: Moments, theta: Vector) -> bool:
    """Say whether floats can see that the active columns are independent."""
    A, squares = _active(theta), moments.squares
    if not A:
        return True
    if not set(A) <= set(moments.varying):
        return False
    blur = max(moments.blur[j] / squares[j] for j in A)
    share = max(FLOAT_NOISE, SAFETY * blur)
    try:
        C = inverse(moments.block(A)).rows
    except MathError:
        return False
    # 1 / Cₖₖ is the squared distance of a column from the span of the others.
    return all(0 < C[k][k] * squares[j] < 1 / share for k, j in enumerate(A))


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
        e = Vector.computed(int(k == j) for k in range(len(theta)))
        w = _solve_on(moments, _active(theta), moments.G(j))
        d = e - w if rho[j] > 0 else w - e
        curvature = d @ moments.times(d)
        gain = violation(rho[j], 0, lam)
        tau = gain / curvature if curvature > 0 else math.inf

        flat = curvature <= d.times(d) @ moments.blur
        shrinks = lam > 0 and 1 + _signs(theta) @ d < -LEVEL * d.norm_1()
        if shrinks or not flat or is_exact(moments.X):
            return _advance(moments, theta, d, tau)
    return None


def _violators(
    moments: Moments, lam: Number, theta: Vector, rho: Vector
) -> list[int]:
    """List the zero weights that should move, the worst first."""
    noise = PRECISE_NOISE * moments.widen if moments.exact else FLOAT_NOISE
    badness = {
        j: violation(rho[j], 0, lam) ** 2 / moments.squares[j]
        for j in moments.varying
        if theta[j] == 0 and abs(rho[j]) > lam
    }
    least = noise**2 * moments.yy
    found = [j for j in badness if badness[j] > least]
    return sorted(found, key=lambda j: -badness[j])


def _advance(
    moments: Moments, theta: Vector, d: Vector, tau: Number
) -> Vector:
    """Go to θ + τd, but no further than where a weight reaches zero."""
    # eq: active-stop
    opposed = [j for j, s in enumerate(_signs(theta).times(d)) if s < 0]
    crossings = {j: -theta[j] / d[j] for j in opposed}
    step = min([tau, *crossings.values()])
    theta = theta + step * d

    theta = theta.times([int(crossings.get(j) != step) for j in range(len(d))])
    # Only the signs must be right, and rounding keeps the fractions short.
    return Vector(map(shortened, theta)) if moments.widen else theta


def _solve_on(moments: Moments, A: list[int], b: Sequence[Number]) -> Vector:
    """Solve the rows and columns A of Gx = b, with x zero elsewhere."""
    x = [0 * moments.yy] * len(b)
    if A:
        found = _solve(moments, moments.block(A), Vector(b[j] for j in A))
        for j, x_j in zip(A, found):
            x[j] = x_j
    return Vector.computed(x)


def _solve(
    moments: Moments, G: list[list[Number]], b: Vector
) -> Sequence[Number]:
    if moments.exact:
        return precise_solve(G, b) if moments.widen else solve(G, b)
    L = cholesky(G)
    return back_substitution(L.columns, forward_substitution(L.rows, b))


def _active(theta: Vector) -> list[int]:
    return [j for j, weight in enumerate(theta) if weight]


def _signs(v: Vector) -> Vector:
    return Vector.computed((x > 0) - (x < 0) for x in v)
