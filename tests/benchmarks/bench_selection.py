"""Features, cross-validation and local fits, beside NumPy or a bare loop."""

import math
from itertools import combinations_with_replacement

import numpy as np

from reference import regression
from reference.linalg.kernels import dot
from tests.benchmarks.harness import (
    benchmark,
    normal_rows,
    regression_problem,
)

SIZES = (20, 200, 2000)


# A tenth of the usual size fits in the processor's cache, and seems too quick.
@benchmark("polynomial features, degree 3, m × 5", SIZES, time=1, large=6000)
def polynomial_features(m):
    X = normal_rows(m, 5)

    def bare_loop():
        return [
            [
                math.prod(term)
                for d in range(4)
                for term in combinations_with_replacement(x, d)
            ]
            for x in X
        ]

    return {
        "ours": lambda: regression.polynomial_features(X, 3),
        "bare loop": bare_loop,
    }


@benchmark("polynomial fit, degree 5, m × 1", SIZES, time=1)
def polynomial_fit(m):
    X = normal_rows(m, 1)
    xs, y = [x for (x,) in X], [math.sin(x) for (x,) in X]
    return {
        "ours": lambda: regression.PolynomialModel.fit(X, y, 5),
        "numpy": lambda: np.polynomial.Polynomial.fit(xs, y, 5),
    }


@benchmark("leverage, m × 10", SIZES, time=1)
def leverage(m):
    X, _ = regression_problem(m, 10)
    return {
        "ours": lambda: regression.leverage(X),
        "numpy": lambda: (np.linalg.qr(X).Q ** 2).sum(axis=1),
    }


@benchmark("leave-one-out, m × 10", SIZES, time=1)
def leave_one_out(m):
    X, y = regression_problem(m, 10)
    return {
        "ours": lambda: regression.leave_one_out(X, y),
        "one fit": lambda: regression.least_squares(X, y),
    }


@benchmark("cross-validation, 5 folds, m × 10", SIZES, time=1)
def cross_validation(m):
    X, y = regression_problem(m, 10)

    def bare_loop():
        total = 0
        for fold in range(5):
            rest = [i for i in range(m) if i % 5 != fold]
            theta = regression.least_squares(
                [X[i] for i in rest], [y[i] for i in rest]
            ).tolist()
            total += sum(
                (y[i] - dot(X[i], theta)) ** 2 for i in range(fold, m, 5)
            )

    return {
        "ours": lambda: regression.cross_validate(X, y),
        "bare loop": bare_loop,
    }


@benchmark(
    "choosing among 10 ridge penalties, m × 5", SIZES, time=1, large=10_000
)
def choosing_a_penalty(m):
    X, y = regression_problem(m, 6)
    raw, lams = [x[1:] for x in X], [2.0**k for k in range(10)]
    fit = regression.standardized(regression.ridge)
    return {
        "ours": lambda: regression.choose_penalty(raw, y, lams=lams),
        "separate fits": lambda: regression.choose(X, y, fit, lams),
    }


@benchmark("bias and variance, m sets × 20", SIZES, time=1)
def bias_variance(m):
    H, f = normal_rows(m, 20), [0.0] * 20
    return {
        "ours": lambda: regression.bias_variance(H, f, noise_sd=1),
        "numpy": lambda: (np.mean(H, axis=0) ** 2 + np.var(H, axis=0)).mean(),
    }


@benchmark("weighted least squares, m × 10", SIZES, time=1)
def weighted_least_squares(m):
    X, y = regression_problem(m, 10)
    w = [math.exp(x[1]) for x in X]

    def bare_loop():
        roots = list(map(math.sqrt, w))
        rows = [[s * x_j for x_j in x] for s, x in zip(roots, X)]
        regression.least_squares(rows, [s * y_i for s, y_i in zip(roots, y)])

    return {
        "ours": lambda: regression.weighted_least_squares(X, y, w),
        "bare loop": bare_loop,
    }


@benchmark("200 local predictions, m × 2", SIZES, time=1, large=500)
def local_predictions(m):
    X, y = regression_problem(m, 2)
    queries = [[1, i / 100 - 1] for i in range(200)]

    def with_numpy():
        A, b = np.array(X), np.array(y)
        for x in queries:
            s = np.exp(-((A - x) ** 2).sum(axis=1) / (4 * 0.3**2))
            np.linalg.lstsq(s[:, None] * A, s * b)[0] @ x

    return {
        "ours": lambda: regression.LocalModel.fit(X, y, 0.3).predict(queries),
        "numpy": with_numpy,
    }


@benchmark("one local prediction and its weights, m × 2", SIZES, time=1)
def one_local_prediction(m):
    (X, y), x = regression_problem(m, 2), [1, 0.5]
    return {
        "ours": lambda: (
            regression.locally_weighted(X, y, x, 0.3),
            regression.local_weights(X, x, 0.3),
        ),
        "one fit": lambda: regression.least_squares(X, y),
    }


@benchmark("five folds of m rows", sizes=(20, 20_000), time=1)
def folds(m):
    rng = np.random.default_rng(0)
    return {
        "ours": lambda: regression.k_folds(m, 5),
        "numpy": lambda: np.array_split(rng.permutation(m), 5),
    }
