"""The lasso: least squares with a price on the absolute weights.

The active weights are the intercept and those that are not zero. Each round
admits one more, solves for them all, and drops any that reach zero.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import inf

from reference.linalg import (
    Matrix,
    MatrixLike,
    Number,
    Vector,
    VectorLike,
    negligible,
    precise,
    sqrt,
)
from reference.linalg.kernels import dot
from reference.linalg.safeguards import require_float
from reference.linalg.scalars import allow_for, epsilon_of, zero_if_negligible
from reference.regression.descent.run import Run
from reference.regression.regularised.penalty import (
    penalised_set,
    penalty_diagonal,
)


@precise
def lasso(X: MatrixLike, y: VectorLike, lam: Number) -> Run:
    """Minimise ½‖Xθ − y‖² + λ‖Dθ‖₁. Weights that should be 0 are exactly 0.

    Of several minima, it returns one that uses independent columns.

    >>> X = [[1, -1, 5], [1, 0, 5], [1, 1, 5]]
    >>> print(lasso(X, [98, 100, 102], 1).theta)
    [100, 1.5, 0]
    """
    X, y, lam = penalised_set(X, y, lam)
    G = Gram(X, y)
    return Run(*zip(*active_set_steps(G, lam, 0 * G.c)))


def active_set_steps(
    G: Gram, lam: Number, theta: Vector | None
) -> Iterator[tuple[Vector, Number]]:
    """Yield θ and its falling cost, from a start down to the minimum."""
    while theta is not None:
        theta = best_with_these_signs(G, lam, theta)
        rho, L = correlations_and_cost(G, lam, theta)
        yield theta, L
        theta = admit(G, lam, theta, rho)


def best_with_these_signs(G: Gram, lam: Number, theta: Vector) -> Vector:
    """Head for the minimum, dropping each weight that reaches zero."""
    while True:
        A, s, c = G.active(theta), G.D @ signs(theta), G.c
        # eq: active-solve
        theta_A = G.solve(A, c - lam * s)

        theta = advance(theta, s, theta_A - theta, 1)
        if G.active(theta) == A:
            return Vector.computed(require_float(w, "a weight") for w in theta)


def admit(G: Gram, lam: Number, theta: Vector, rho: Vector) -> Vector | None:
    """Make the worst violator active, or return None at the minimum."""
    A, s = G.active(theta), G.D @ signs(theta)
    v = list(map(violation, rho, theta, lam * G.D.entries))
    for j in sorted(set(support(v)) - A, key=lambda j: (-v[j], j)):
        x_j = G.X.T[j]
        if negligible(v[j], beside=sqrt(x_j @ x_j * G.yTy)):
            continue  # this violation is only rounding
        u, q = G.remainder(A, j)
        d = sign(rho[j]) * u
        # A column that adds nothing new is of use only to lower the penalty.
        if G.independent(u, q) or lam * (1 + s @ d) < 0:
            tau = coordinate_step(abs(rho[j]), q, 0, lam) if q > 0 else inf
            return advance(theta, s, d, tau)
    return None


def advance(theta: Vector, s: Vector, d: Vector, tau: Number) -> Vector:
    """Go to θ + τd, but no further than where a weight reaches zero."""
    # eq: active-stop
    stops = [-theta[j] / d[j] for j in support(s) if s[j] * d[j] < 0]
    moved = theta + min([tau, *stops]) * d

    return Vector.computed(map(zero_if_negligible, moved, theta))


def violation(rho_j: Number, theta_j: Number, lam: Number) -> Number:
    """Return how far one weight is from its optimality condition."""
    # eq: lasso-optimality
    if theta_j != 0:
        return abs(rho_j - lam * sign(theta_j))
    return max(abs(rho_j) - lam, 0)


def coordinate_step(
    rho_j: Number, G_jj: Number, theta_j: Number, lam: Number
) -> Number:
    """Return the best value of weight j, while the others stay."""
    # eq: coordinate-step
    z = rho_j + G_jj * theta_j
    return soft_threshold(z, lam) / G_jj


def soft_threshold(z: Number, lam: Number) -> Number:
    """Move z towards zero by λ, and stop there.

    >>> soft_threshold(5, 2), soft_threshold(-1, 2)
    (3, 0)
    """
    # eq: soft-threshold
    return z - max(min(z, lam), -lam)


def correlations_and_cost(
    G: Gram, lam: Number, theta: Vector
) -> tuple[Vector, Number]:
    """Return ρ = Xᵀ(y − Xθ) and the lasso's cost, without reading the rows."""
    c, yTy, D = G.c, G.yTy, G.D
    # eq: gram-correlations
    rho = c - G @ theta
    J = (yTy - theta @ (c + rho)) / 2

    # eq: lasso-cost
    L = J + lam * (D @ theta).norm_1()

    return rho, abs(L)  # rounding may take a perfect fit below zero


class Gram(dict[int, Vector]):
    """G = XᵀX, with c = Xᵀy, yᵀy and D: all that the lasso needs of the data.

    A column of G is summed when it is first read, as wide data need few.
    H is the inverse of G's active block, with a dict for each row. It is
    updated, and not found afresh, when a weight is admitted or dropped.
    """

    def __init__(self, X: Matrix, y: Vector) -> None:
        self.X, self.c, self.yTy = X, X.T @ y, y @ y
        self.D = penalty_diagonal(X)
        self.H: dict[int, dict[int, Number]] = {}

    def __missing__(self, j: int) -> Vector:
        return self.setdefault(j, self.X.T @ self.X.T[j])

    def __matmul__(self, v: Vector) -> Vector:
        rows, v_A = zip(*(self[j] for j in support(v))), [*filter(None, v)]
        return Vector.computed(dot(g, v_A) for g in rows) if v_A else v

    def active(self, theta: Vector) -> set[int]:
        """Return A, the places of the active weights."""
        return {j for j, d in enumerate(self.D.entries) if theta[j] or not d}

    def remainder(self, A: set[int], j: int) -> tuple[Vector, Number]:
        """Fit column j to the columns A. Xu is what is left, and q = ‖Xu‖²."""
        G, e_j = self, Vector.computed(int(k == j) for k in range(len(self.c)))
        # eq: active-admit
        u = e_j - G.solve(A, G[j])
        q = G[j] @ u

        return u, q

    def independent(self, u: Vector, q: Number) -> bool:
        """Say whether q passes the test of rank, whose tolerance is 45 ε."""
        terms = sum(u[k] ** 2 * self[k][k] for k in support(u))
        return q > (45 * epsilon_of(q)) ** 2 * terms

    def solve(self, A: set[int], b: Vector) -> Vector:
        """Solve the rows and columns A of Gx = b, with x zero elsewhere."""
        H = self.H
        for k in set(H) - A:  # weights that were dropped
            h = H.pop(k)
            add_outer(H, h, -h[k])
        for j in A - set(H):  # and those that were admitted
            u, q = self.remainder(set(H), j)
            H[j] = {}
            add_outer(H, {k: u[k] for k in H}, q)
            allow_for(max(H[k][k] * self[k][k] for k in H) ** 2)
        b_A = [b[k] for k in H]
        return Vector.computed(
            dot(H[j].values(), b_A) if j in A else 0 for j in range(len(b))
        )


def add_outer(
    H: dict[int, dict[int, Number]], u: dict[int, Number], q: Number
) -> None:
    """Add uuᵀ/q to H."""
    for i, H_i in H.items():
        share = u[i] / q
        H[i] = {k: H_i.get(k, 0) + share * u[k] for k in H}


def support(v: Iterable[Number]) -> list[int]:
    """Return the places at which v is not zero."""
    return [j for j, v_j in enumerate(v) if v_j]


def sign(x: Number) -> int:
    """Return −1, 0 or 1."""
    return (x > 0) - (x < 0)


def signs(v: Vector) -> Vector:
    """Return the sign of each entry."""
    return Vector.computed(map(sign, v))
