"""The training sets of `choose_penalty`, made short where that is quicker.

This file changes no answer. Ridge and the lasso depend on the rows only
through their means and sums of products, and sums add up. So each fold is
summed once, and a few rows with the same sums stand in for a training set.
"""

from collections.abc import Callable
from itertools import accumulate
from operator import add

from reference.linalg import Matrix, Vector, precise, promote, sqrt
from reference.linalg.factorisations.cholesky import gram_root
from reference.regression.descent.convergence import ROUNDING
from reference.regression.flexible.polynomial import polynomial_terms
from reference.regression.flexible.polynomial_model import Expansion
from reference.regression.regularised.paths import lasso_path, ridge_path
from reference.regression.selection.cross_validation import Folds, hold_out

Training = tuple[Expansion, Matrix, Vector]  # the expansion, its Z, and y


def training_sets(
    X: Matrix, y: Vector, folds: Folds, degree: int, path: object
) -> Callable[[tuple[int, ...]], Training]:
    """Return a function that expands the rows outside a fold, or ()."""

    def without(fold: tuple[int, ...]) -> Training:
        X_train, _, y_train, _ = hold_out(X, y, fold)
        expansion = Expansion.fit(X_train, degree)
        return expansion, expansion.transform(X_train), y_train

    long = len(folds[-1]) > 2 * X.shape[1]
    if long and degree == 1 and path in (ridge_path, lasso_path):
        return dict(zip([*folds, ()], pooled(X, y, folds))).__getitem__
    return without


@precise
def pooled(X: Matrix, y: Vector, folds: Folds) -> list[Training]:
    """Add up AᵀA, for A = [1 X y], over the folds before and after each."""
    sums = []
    for fold in folds:
        rows = tuple((1.0, *X.rows[i], y[i]) for i in sorted(fold))
        (A,) = promote(Matrix.trusted(rows))
        sums.append(A.T @ A)
    before = list(accumulate(sums, initial=0 * sums[0]))
    after = list(accumulate(sums[::-1], initial=0 * sums[0]))[-2::-1]
    return [stand_in(S) for S in [*map(add, before, after), before[-1]]]


def stand_in(S: Matrix) -> Training:
    """Return a short training set that stands for rows with the sums S.

    Cholesky's method writes the centred sums as Σ llᵀ, after a first row for
    the mean. So the rows mean ± l/√2 have the same means and centred sums.
    """
    m, mean, n = S[0][0], S[0] / S[0][0], len(S) - 2
    spreads = [l / sqrt(*promote(2.0)) for l in gram_root(S)[1:]]
    rows = [mean + sign * l for l in spreads for sign in (1, -1)]
    sds = [sqrt(abs(S[j][j] / m - mean[j] ** 2)) for j in range(1, n + 1)]
    scales = tuple(  # a feature may be constant but for rounding
        (mu, sd if sd > ROUNDING * abs(mu) else 0.0)
        for mu, sd in zip(map(float, mean[1:]), map(float, sds))
    )
    expansion = Expansion(1, tuple(polynomial_terms(n, 1)), scales)
    Z = expansion.transform(row[1:-1] for row in rows)
    return expansion, Z, Vector(row[-1] for row in rows)
