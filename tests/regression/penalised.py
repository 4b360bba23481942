"""Exact answers and awkward data for the tests of the penalties."""

import math
from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

from reference.data import load
from reference.linalg import Matrix, Vector
from reference.regression import add_intercept
from tests import oracle
from tests.strategies import line

THREE_POINTS = line([-1, 0, 1]), [98, 100, 102]
TIMESTAMPS = line(1.8e12 + 1000 * i for i in range(4)), [1, 3, 5, 7]
LAST_DIGITS = 15  # a float rounded once has 15.9

prices = st.builds(Fraction, st.integers(1, 40), st.integers(1, 8))


@st.composite
def any_problems(draw):
    """Small whole numbers as fractions: wide, dependent or tied, often."""
    m, n = draw(st.integers(1, 4)), draw(st.integers(1, 3))
    size = m * (n + 1)
    entries = draw(st.lists(st.integers(-3, 3), min_size=size, max_size=size))
    y, *columns = oracle.exact(entries[k :: n + 1] for k in range(n + 1))
    ones = [[Fraction(1)] * m] * draw(st.booleans())
    return Matrix([*ones, *columns]).T, Vector(y)


def raw(name):
    data = load(name)
    return add_intercept(data.X), data.y


def pays(X):
    """Return the diagonal of D."""
    return [int(any(x[0] != 1 for x in X)), *[1] * (len(X[0]) - 1)]


def normal_system(X, y):
    """Return XᵀX and Xᵀy, summed as integers, which is quicker."""
    exact = oracle.exact([*zip(*X), y])
    unit = math.lcm(*{a.denominator for u in exact for a in u})
    whole = [[a.numerator * unit // a.denominator for a in u] for u in exact]
    *G, c = [
        [Fraction(oracle.dot(u, v), unit**2) for v in whole[:-1]]
        for u in whole
    ]
    return G, c


def exact_ridge(X, y, lam, D=None):
    G, c = normal_system(X, y)
    for j, d in enumerate(D or pays(X)):
        G[j][j] += Fraction(lam) * d
    return oracle.solve(G, c)


def lasso_with_signs(system, D, lam, signs):
    """Return the lasso's θ if it has these signs, and otherwise None."""
    (G, c), lam = system, Fraction(lam)
    A = [j for j, s in enumerate(signs) if s or not D[j]]
    rows = [[G[i][j] for j in A] + [c[i] - lam * D[i] * signs[i]] for i in A]
    solved = oracle.reduced(rows) if A else []
    if len(solved) < len(A) or any(not r[k] for k, r in enumerate(solved)):
        return None
    found = {j: row[-1] for j, row in zip(A, solved)}
    theta = [found.get(j, 0) for j in range(len(c))]
    rho = [c_j - oracle.dot(g, theta) for g, c_j in zip(G, c)]
    holds = all(
        t * s > 0 if s else abs(r) <= lam
        for t, s, r, d in zip(theta, signs, rho, D)
        if d
    )
    return theta if holds else None


def least_lasso_cost(X, y, lam):
    """Try every pattern of signs."""
    system, D = normal_system(X, y), pays(X)
    for signs in product(*[(0, 1, -1) if d else (0,) for d in D]):
        if theta := lasso_with_signs(system, D, lam, signs):
            return lasso_cost(X, y, lam, theta)
    raise AssertionError("no signs meet the conditions")


def lasso_cost(X, y, lam, theta):
    *rows, theta = oracle.exact([*X, theta])
    J = sum((oracle.dot(x, theta) - t) ** 2 for x, t in zip(rows, y)) / 2
    return J + lam * oracle.dot(pays(X), map(abs, theta))
