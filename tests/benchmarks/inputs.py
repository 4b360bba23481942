"""The inputs of the tasks, and the bare loops that they are set beside."""

import contextlib
import csv
import math
import operator
import random
import subprocess
import sys
from pathlib import Path
from statistics import fmean, pstdev
from typing import NamedTuple

from reference.errors import ConvergenceError

dot = getattr(math, "sumprod", lambda u, v: sum(map(operator.mul, u, v)))

# Python text, like a task. Each is made when first named, and is not timed.
INPUTS = {
    "A": "normal_rows(m, m)",
    "S": "[[dot(a, b) / m + (a is b) for a in A] for b in A]",
    "V": "normal_rows(m, 1)",
    "v": "[a for a, in V]",
    "chances": "[2 * (i + 1) / (m * (m + 1)) for i in range(m)]",
    "levels": "[(i + 0.3) / m for i in range(m)]",
    "raw": "measurements(m, 9)",
    "X": "[[1.0, *x] for x in raw]",
    "Z": "with_ones(standard(raw))",
    "theta": "[2, 1.5, 0, -0.7, 0, 0.2, 3, 0, -1, 0.05]",
    "y": "[dot(z, theta) + 2 * e for z, e in zip(Z, v)]",
    "labels": "['abc'[(t > 0) + (t > 4)] for t in y]",
    "signs": "[1 if t > 2 else -1 for t in y]",
    "counts": "[[min(int(abs(2 * a)), 3) for a in z] for z in Z]",
    "line": "[z[:2] for z in Z]",
    "wide": "with_ones(normal_rows(20, m - 1))",
    "broad": "with_ones(normal_rows(100, m - 1))",
    "pixels": "[[1, 0, *(int(4 * abs(a)) for a in x)] for x in noise]",
    "noise": "normal_rows(m, 63)",
    "diabetes": "with_ones(standard(load('diabetes').X)), load('diabetes').y",
    "summary": "summarize(X, y)",
    "s": "9 * m // 13",
    "f": "4 * m // 13",
    "prior": "Normal(mean=0.45, sd=0.12)",
    "flat": "Normal(mean=0, sd=50)",
    "belief": "NormalGamma(mu=0, kappa=1, a=1, b=1)",
    "vague": "dict(prior_sd=9, precision_prior=Gamma(shape=1, rate=1))",
    "robust": "lambda t: -sum(math.log1p((a - t) ** 2) for a in y)",
    "pair": "MultivariateNormal([1, 1], [[1, 0.25], [0.25, 1]])",
    "given": "normal_conditionals(pair)",
    "walk": "dict(step=0.3, draws=m, seed=0)",
    "uniform": "dict(propose=anywhere, log_proposal=lambda new, old: 0.0)",
    "continuous": "[prior, Laplace(), Uniform(), Beta(2.5, 7), "
    "Gamma(shape=3.5, rate=2), StudentT(6), FisherF(4, 17)]",
    "discrete": "[Bernoulli(0.3), Binomial(70, 0.3), BetaBinomial(70, 2, 3)]",
    "table": "save(measurements(m, 10), y)",
    "classes": "save(measurements(m, 10), labels)",
    "texts": "[' '.join(f'word{abs(9 * a):.0f}' for a in z) for z in Z]",
    "adapter": "sys.executable, '-m', 'reference', 'adapter'",
    "lab": "solved_lab()",
    "first_fit": "'from reference.regression import least_squares as fit;'"
    "+ f'fit({X}, {y})'",
    "first_fit_of_scikit_learn": "'import sklearn.linear_model as lm;'"
    "+ f'lm.LinearRegression().fit({raw}, {y})'",
    "M": "__import__('matrixa').Matrix",
    "fp": "__import__('mpmath').fp",
    "F": "fp.matrix",
    "la": "__import__('numpy').linalg",
} | {f"{name}_": f"__import__('numpy').array({name})" for name in "ASvXy"}


def normal_rows(m, n):
    rng = random.Random(f"{m} by {n}")
    return [[rng.gauss(0, 1) for _ in range(n)] for _ in range(m)]


def measurements(m, n):
    """Return correlated columns, off centre, in units from 0.01 to 100."""
    return [
        [(j + a + shared / 2) * 10.0 ** (j % 5 - 2) for j, a in enumerate(row)]
        for shared, *row in normal_rows(m, n + 1)
    ]


def standard(rows):
    scales = [(fmean(x), pstdev(x)) for x in zip(*rows)]
    return [[(a - mu) / sd for a, (mu, sd) in zip(x, scales)] for x in rows]


def with_ones(rows):
    return [[1.0, *x] for x in rows]


def ball(theta):
    t = theta[0]
    return 7 * math.log(t) + 3 * math.log1p(-t) if 0 < t < 1 else -math.inf


def anywhere(theta, rng):
    return [rng.uniform()]


def refused(learn, *data, **options):
    """The classes overlap, so the corrections stop only at their limit."""
    with contextlib.suppress(ConvergenceError):
        learn(*data, **options)


def bare_descent(X, y, alpha, passes):
    theta, columns, rate = [0.0] * len(X[0]), list(zip(*X)), alpha / len(X)
    for _ in range(passes):
        r = [y_i - dot(x, theta) for x, y_i in zip(X, y)]
        theta = [t + rate * dot(c, r) for t, c in zip(theta, columns)]


def bare_lms(X, y, alpha, passes):
    theta, samples, rng = [0.0] * len(X[0]), list(zip(X, y)), random.Random(0)
    for _ in range(passes):
        rng.shuffle(samples)
        for x, y_i in samples:
            step = alpha * (y_i - dot(theta, x))
            theta = [t + step * x_j for t, x_j in zip(theta, x)]


def bare_stagewise(Z, y, epsilon, steps):
    """The features of Z have mean 0 and equal lengths."""
    _, *columns = zip(*Z)
    y_bar, theta, costs = fmean(y), [0.0] * len(columns), []
    r = [y_i - y_bar for y_i in y]
    for _ in range(steps):
        rho = [dot(x, r) for x in columns]
        j = max(range(len(rho)), key=lambda k: abs(rho[k]))
        step = math.copysign(epsilon, rho[j])
        theta[j] += step
        r = [r_i - step * x_i for r_i, x_i in zip(r, columns[j])]
        costs.append(dot(r, r) / 2)


def bare_perceptron(X, signs, passes=20):
    theta = [0.0] * len(X[0])
    for x, sign in list(zip(X, signs)) * passes:
        if sign * dot(theta, x) <= 0:
            theta = [t + sign * x_j for t, x_j in zip(theta, x)]


def bare_gibbs(draws):
    rng, b, kept = random.Random(0), 0.0, []
    for _ in range(draws + draws // 10):
        a = rng.gauss(0.75 + b / 4, 0.968)
        b = rng.gauss(0.75 + a / 4, 0.968)
        kept.append((a, b))


def bare_metropolis(draws):
    rng, theta, log_p, kept = random.Random(0), [0.5], ball([0.5]), []
    for _ in range(draws + draws // 10):
        new = [rng.gauss(theta[0], 0.3)]
        if (log_new := ball(new)) - log_p > -rng.expovariate(1):
            theta, log_p = new, log_new
        kept.append(theta)


def save(rows, y):
    with open(name := f"{len(y)} from {y[0]}.csv", "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*"abcdefghij", "y"])
        writer.writerows([*x, y_i] for x, y_i in zip(rows, y))
    return name


def solved_lab():
    answers = Path(__file__).parents[1] / "tools/labs/naive.py"
    Path("lab.py").write_bytes(
        b"# lab: ridge, format 1\n" + answers.read_bytes()
    )
    return "lab.py"


class Usage(NamedTuple):
    seconds: float
    megabytes: float = 0


# A child's peak counts its parent's memory, so a small process starts it.
WATCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
unit = 1 if sys.platform == "darwin" else 1024
print(used.ru_utime + used.ru_stime, used.ru_maxrss * unit / 1e6)
"""


def python(*words):
    command = [sys.executable, "-c", WATCHER, sys.executable, *words]
    used = subprocess.check_output(command, stderr=subprocess.DEVNULL)
    return Usage(*map(float, used.split()))


def statlearn(*words):
    return python("-m", "reference", *words)


def fit(table, *words):
    return statlearn("fit", table, "--target=y", "--report=fit.html", *words)
