"""Ridge, Newton, the lasso and stagewise, beside a peer or a bare loop."""

import numpy as np
from sklearn.linear_model import Lasso, Ridge, lasso_path

from reference import regression
from reference.data import load
from reference.linalg.kernels import dot
from tests.benchmarks.harness import benchmark, regression_problem

SIZES = (20, 442, 5000)
STEPS = 50


@benchmark("ridge and Newton, m × 10", SIZES, time=1)
def ridge(m):
    X, y = regression_problem(m, 10)
    return {
        "ours": lambda: regression.ridge(X, y, 3),
        "newton": lambda: regression.newton(X, y, 3),
        "least squares": lambda: regression.least_squares(X, y),
        "scikit-learn": lambda: Ridge(3).fit(X, y),
    }


@benchmark("wide ridge, 20 × n", (40, 400), time=1)
def wide_ridge(n):
    X, y = regression_problem(20, n)
    return {
        "ours": lambda: regression.ridge(X, y, 3),
        "scikit-learn": lambda: Ridge(3).fit(X, y),
    }


@benchmark("ridge path, 50 points, m × 10", SIZES, time=1, large=20_000)
def ridge_path(m):
    X, y = regression_problem(m, 10)
    A, lams = np.array(X), np.geomspace(1e4, 1e-2, 50)
    return {
        "ours": lambda: regression.ridge_path(X, y, lams),
        "scikit-learn": lambda: [Ridge(lam).fit(A, y) for lam in lams],
    }


@benchmark("ridge descent, 50 passes, m × 10", (20, 2000), time=1)
def ridge_descent(m):
    X, y = regression_problem(m, 10)

    def bare_loop():
        theta, columns = [0.0] * 10, list(zip(*X))
        for _ in range(STEPS):
            e = [dot(x, theta) - y_i for x, y_i in zip(X, y)]
            g = [dot(c, e) + 3 * t for t, c in zip(theta, columns)]
            theta = [t - 0.1 / m * g_j for t, g_j in zip(theta, g)]

    return {
        "ours": lambda: regression.ridge_descent(
            X, y, 3, 0.1, iterations=STEPS
        ),
        "bare loop": bare_loop,
    }


@benchmark("lasso, m × 10", SIZES, time=1)
def lasso(m):
    X, y = regression_problem(m, 10)
    return {
        "ours": lambda: regression.lasso(X, y, m / 10),
        "scikit-learn": lambda: Lasso(0.1).fit(X, y),
    }


@benchmark("wide lasso, 40 × n", (80, 800), time=1)
def wide_lasso(n):
    X, y = regression_problem(40, n)
    return {
        "ours": lambda: regression.lasso(X, y, 4),
        "scikit-learn": lambda: Lasso(0.1, max_iter=10_000).fit(X, y),
    }


@benchmark("lasso path, 50 points, m × 10", SIZES, time=1, large=20_000)
def path(m):
    X, y = regression_problem(m, 10)
    return {
        "ours": lambda: regression.lasso_path(X, y),
        "scikit-learn": lambda: lasso_path(
            np.array(X), np.array(y), alphas=50
        ),
    }


@benchmark(
    "stagewise, 500 steps, m × 10", (20, 442, 2000), time=1, large=20_000
)
def stagewise(m):
    X, y = regression_problem(m, 10)

    def bare_loop():
        r, columns = y, list(zip(*X))
        for _ in range(10 * STEPS):
            rho, x = max(
                ((dot(x, r), x) for x in columns), key=lambda p: abs(p[0])
            )
            step = 0.01 if rho > 0 else -0.01
            r = [r_i - step * x_i for r_i, x_i in zip(r, x)]

    return {
        "ours": lambda: regression.forward_stagewise(X, y, 0.01, 10 * STEPS),
        "bare loop": bare_loop,
    }


@benchmark("lasso path, 50 points, diabetes rows", sizes=(442,), time=1)
def diabetes_path(m):
    data = load("diabetes")
    Z = regression.Standardizer.fit(data.X).transform(data.X)
    X, y = regression.add_intercept(Z)[:m].tolist(), list(data.y)[:m]
    A, b = np.array(X)[:, 1:], np.array(y)
    return {
        "ours": lambda: regression.lasso_path(X, y),
        "scikit-learn": lambda: lasso_path(A, b - b.mean(), alphas=50),
    }


def beside_one_fit(name, call, fit):
    @benchmark(f"{name}, m × 10", (20, 2000), time=1, large=20_000)
    def prepare(m):
        X, y = regression_problem(m, 10)
        return {"ours": lambda: call(X, y), "one fit": lambda: fit(X, y, 3)}


beside_one_fit(
    "coordinate descent, 50 sweeps",
    lambda X, y: regression.coordinate_descent(X, y, 3, STEPS),
    regression.lasso,
)
beside_one_fit("largest useful λ", regression.lambda_max, regression.lasso)
beside_one_fit(
    "lasso λ for a budget",
    lambda X, y: regression.lasso_lambda(X, y, 2),
    regression.lasso,
)
beside_one_fit(
    "ridge λ for a budget",
    lambda X, y: regression.ridge_lambda(X, y, 2),
    regression.ridge,
)
beside_one_fit(
    "effective degrees of freedom",
    lambda X, y: regression.effective_degrees_of_freedom(X, 3),
    regression.ridge,
)
