"""The direct solvers beside their peers, and descent beside a bare loop."""

import math
import random
from functools import partial
from statistics import NormalDist, fmean, pstdev

import numpy as np
from mpmath import fp

from reference import regression
from reference.linalg.kernels import dot
from tests.benchmarks.goals import NUMPY
from tests.benchmarks.harness import benchmark, normal_rows, regression_problem

PASSES = 50


@benchmark("least squares, m × 10", sizes=(20, 200, 2000), time=1)
def least_squares(m):
    X, y = regression_problem(m, 10)
    return {
        "ours": lambda: regression.least_squares(X, y),
        "mpmath": lambda: fp.qr_solve(fp.matrix(X), fp.matrix(y)),
        "numpy": lambda: np.linalg.lstsq(X, y),
        NUMPY: partial(np.linalg.lstsq, np.array(X), np.array(y)),
    }


@benchmark("normal equations, m × 10", sizes=(20, 200, 2000), time=1)
def normal_equations(m):
    X, y = regression_problem(m, 10)
    return {
        "ours": lambda: regression.normal_equations(X, y),
        "mpmath": lambda: fp.lu_solve(fp.matrix(X), fp.matrix(y)),
    }


@benchmark("batch descent, 50 passes, m × 10", sizes=(20, 200, 2000), time=1)
def batch_descent(m):
    X, y = regression_problem(m, 10)

    def bare_loop():
        theta, columns = [0.0] * 10, list(zip(*X))
        for _ in range(PASSES):
            e = [dot(x, theta) - y_i for x, y_i in zip(X, y)]
            theta = [t - 0.1 / m * dot(c, e) for t, c in zip(theta, columns)]

    def with_numpy(A, b):
        theta = np.zeros(10)
        for _ in range(PASSES):
            theta -= 0.1 / m * (A.T @ (A @ theta - b))

    return {
        "ours": lambda: regression.batch_gradient_descent(
            X, y, 0.1, iterations=PASSES
        ),
        "bare loop": bare_loop,
        NUMPY: partial(with_numpy, np.array(X), np.array(y)),
    }


@benchmark(
    "stochastic descent, 50 passes, m × 10",
    (20, 200, 2000),
    time=1,
    large=1000,
)
def stochastic_descent(m):
    X, y = regression_problem(m, 10)

    def bare_loop():
        theta, samples, rng = [0.0] * 10, list(zip(X, y)), random.Random(0)
        for _ in range(PASSES):
            rng.shuffle(samples)
            for x, y_i in samples:
                step = 0.01 * (y_i - dot(theta, x))
                theta = [t + step * x_j for t, x_j in zip(theta, x)]

    def with_numpy(A, b):
        theta, rng = np.zeros(10), np.random.default_rng(0)
        for _ in range(PASSES):
            for i in rng.permutation(m):
                theta += 0.01 * (b[i] - A[i] @ theta) * A[i]

    return {
        "ours": lambda: regression.stochastic_gradient_descent(
            X, y, 0.01, iterations=PASSES
        ),
        "bare loop": bare_loop,
        NUMPY: partial(with_numpy, np.array(X), np.array(y)),
    }


@benchmark("batch descent to the minimum, m × 10", (20, 200, 2000), time=1)
def descent_to_the_minimum(m):
    X, y = regression_problem(m, 10)
    return {
        "ours": lambda: regression.batch_gradient_descent(X, y),
        "least_squares": lambda: regression.least_squares(X, y),
    }


@benchmark("standardising, m × 10", sizes=(20, 200, 2000), time=1)
def standardising(m):
    X, _ = regression_problem(m, 10)

    def with_statistics():
        _, *columns = zip(*X)
        found = [(x, fmean(x), pstdev(x)) for x in columns]
        return [[(a - mu) / sd for a in x] for x, mu, sd in found]

    return {
        "ours": lambda: regression.Standardizer.fit(X).transform(X),
        "statistics": with_statistics,
    }


@benchmark("log-likelihood, m × 10", sizes=(20, 200, 2000), time=1)
def log_likelihood(m):
    (X, y), theta = regression_problem(m, 10), [1.0] * 10
    return {
        "ours": lambda: regression.log_likelihood(X, y, theta, noise_sd=2),
        "statistics": lambda: sum(
            math.log(NormalDist(dot(x, theta), 2).pdf(y_i))
            for x, y_i in zip(X, y)
        ),
    }


@benchmark("noise variance, m × 10", sizes=(20, 200, 2000), time=1)
def noise_variance(m):
    X, y = regression_problem(m, 10)
    return {
        "ours": lambda: regression.noise_variance(X, y),
        "mpmath": lambda: fp.qr_solve(fp.matrix(X), fp.matrix(y))[1] ** 2 / m,
    }


@benchmark("least squares, 300 × n", sizes=(5, 30), time=2, large=100)
def many_columns(n):
    X, y = regression_problem(300, n)
    return {
        "ours": lambda: regression.least_squares(X, y),
        "numpy": lambda: np.linalg.lstsq(X, y),
    }


@benchmark("predict, residuals, cost, gradient, m × 10", (20, 2000), time=1)
def the_model(m):
    (X, y), theta = regression_problem(m, 10), [0.5] * 10
    raw = [x[1:] for x in X]

    def ours():
        A = regression.add_intercept(raw)
        regression.predict(A, theta)
        for f in regression.residuals, regression.cost, regression.gradient:
            f(A, y, theta)

    def with_numpy():
        A = np.c_[np.ones(m), raw]
        r = y - A @ theta
        return r @ r / 2, -A.T @ r

    return {"ours": ours, "numpy": with_numpy}


@benchmark("stability bound and stable rate, m × 10", (20, 2000), time=1)
def rates(m):
    X, _ = regression_problem(m, 10)
    return {
        "ours": lambda: (
            regression.stability_bound(X),
            regression.stable_rate(X),
        ),
        "numpy": lambda: 2 * m / np.linalg.norm(X, 2) ** 2,
    }


@benchmark("stochastic descent, 200,000 updates, m × 3", (2000,), time=0)
def default_stochastic_descent(m):
    X, y = regression_problem(m, 3)
    return {
        "ours": lambda: regression.stochastic_gradient_descent(X, y),
        "least_squares": lambda: regression.least_squares(X, y),
    }


@benchmark("LMS step, n weights", sizes=(10, 10_000), time=1)
def lms_step(n):
    theta, x = normal_rows(2, n)

    def bare_loop():
        step = 0.01 * (1 - dot(theta, x))
        return [t + step * x_j for t, x_j in zip(theta, x)]

    return {
        "ours": lambda: regression.lms_step(theta, x, 1, 0.01),
        "bare loop": bare_loop,
    }


@benchmark("covariance of an estimator, 10 × m", (20, 2000), time=1)
def estimator_covariance(m):
    A = normal_rows(10, m)
    return {
        "ours": lambda: regression.estimator_covariance(A, noise_sd=2),
        "numpy": lambda: 4 * np.inner(A, A),
    }
