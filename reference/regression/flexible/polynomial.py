"""Polynomial features: powers and products, as columns of a design matrix."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, combinations_with_replacement
from operator import mul
from typing import Any

from reference.errors import DomainError, ShapeError
from reference.linalg import (
    Matrix,
    MatrixLike,
    as_items,
    as_matrix,
    promote,
    whole_number,
)

HIGHEST_DEGREE = 100
MOST_TERMS = 10_000
MOST_ENTRIES = 10_000_000  # rows times terms; about 400 MB of floats

Term = tuple[int, ...]  # the features to multiply: (0, 0, 1) is x₁²x₂
Column = Sequence[Any]


def polynomial_features(X: MatrixLike, degree: int) -> Matrix:
    """Return every product of up to `degree` features, with 1 in front.

    X holds raw features, with no intercept. The limits are degree 100,
    10,000 terms, and 10,000,000 entries in all. To fit a polynomial, use
    `PolynomialModel`, which centres and scales X first.

    >>> print(polynomial_features([[2, 3]], 2))
    [1  2  3  4  6  9]
    """
    (X,) = promote(as_matrix(X, "X"))
    terms = polynomial_terms(X.shape[1], degree, len(X))
    return Matrix.computed(products(X.columns, terms)).T


def products(x: Sequence[Column], terms: Sequence[Term]) -> list[Column]:
    """Return a column for each term, given one for each feature."""
    one = 0 * x[0][0] + 1  # of the same kind of number
    p: dict[Term, Column] = {(): [one] * len(x[0])}
    for term in terms[1:]:
        t, j = term[:-1], term[-1]
        # eq: polynomial-features
        p[*t, j] = list(map(mul, p[t], x[j]))
    return list(p.values())


def polynomial_terms(n: int, degree: int, m: int = 1) -> list[Term]:
    """List the terms by degree, and within a degree in dictionary order.

    >>> polynomial_terms(2, 2)
    [(), (0,), (1,), (0, 0), (0, 1), (1, 1)]
    """
    d = whole_number(degree, "degree")
    if d > HIGHEST_DEGREE:
        raise DomainError(f"degree must be at most {HIGHEST_DEGREE}, not {d}")
    # eq: term-count
    N = math.comb(n + d, d)

    require_room(m, N, "lower the degree, or use fewer features")
    return [
        term
        for k in range(d + 1)
        for term in combinations_with_replacement(range(n), k)
    ]


def useful_terms(X: Matrix, degree: int) -> tuple[Term, ...]:
    """List the terms, but no product of two-valued features that adds nothing.

    With fewer than four pairs of values, uv is linear in 1, u and v. That is
    so for u², and for two dummy variables of one category.
    """
    terms, x = polynomial_terms(X.shape[1], degree, len(X)), X.columns
    binary = [j for j in range(len(x)) if degree > 1 and len(set(x[j])) == 2]
    pairs = combinations_with_replacement(binary, 2)
    linear = {(j, k) for j, k in pairs if len(set(zip(x[j], x[k]))) < 4}
    return tuple(t for t in terms if linear.isdisjoint(combinations(t, 2)))


def polynomial_names(features: Iterable[str], degree: int) -> list[str]:
    """Name the columns of `polynomial_features`, given the features' names.

    >>> polynomial_names(["age", "dose"], 2)
    ['1', 'age', 'dose', 'age^2', 'age*dose', 'dose^2']
    """
    names = as_items(features, "features")
    return [term_name(t, names) for t in polynomial_terms(len(names), degree)]


def term_name(term: Term, names: Sequence[str]) -> str:
    """Write a term as a product of powers, such as age^2*dose."""
    powers = (
        f"{names[j]}" + f"^{p}" * (p > 1) for j, p in Counter(term).items()
    )
    return "*".join(powers) or "1"


def feature_names(features: Iterable[Any] | None, n: int) -> tuple[str, ...]:
    """Check the names of n features. By default they are x1, x2, …."""
    if features is None:
        return tuple(f"x{j + 1}" for j in range(n))
    if len(names := as_items(features, "features")) != n:
        raise ShapeError(f"{len(names)} names for {n} features")
    return tuple(map(str, names))


def require_room(m: int, N: int, remedy: str) -> None:
    """Refuse to make a design matrix of m rows and N terms if it is vast."""
    if N > MOST_TERMS or m * N > MOST_ENTRIES:
        raise ShapeError(
            f"{m:,} row{'s' * (m > 1)} of {N:,} terms would pass the limit of "
            f"{MOST_TERMS:,} terms or {MOST_ENTRIES:,} entries; {remedy}"
        )
