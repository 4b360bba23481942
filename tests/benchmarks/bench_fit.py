"""The fit command as a user runs it, beside a script that uses NumPy."""

import csv
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from reference.data import read_csv
from tests.benchmarks.harness import Python, benchmark, regression_problem

SIZES = (100, 20_000)
WITH_NUMPY = """
import sys, numpy as np
A = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
print(np.linalg.lstsq(np.c_[np.ones(len(A)), A[:, :-1]], A[:, -1])[0])
"""


@cache
def folder():
    return TemporaryDirectory()


@cache
def table(m):
    X, y = regression_problem(m, 11)
    path = Path(folder().name, f"{m}.csv")
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*"abcdefghij", "y"])
        writer.writerows([*x[1:], y_i] for x, y_i in zip(X, y))
    return path


@cache
def fill_the_bytecode_cache():
    Python("-m", "reference", "fit", table(100), "--target", "y")()


def command(options, m):
    fill_the_bytecode_cache()
    path = table(m)
    words = "fit", path, "--target", "y", "--report", path.with_suffix(".html")
    return {
        "ours": Python("-m", "reference", *words, *options.split()),
        "numpy, θ alone": Python("-c", WITH_NUMPY, path),
    }


for options in ("", "--ridge cv", "--lasso cv"):
    name = f"fit command, m × 10, --report {options}".strip()
    benchmark(name, SIZES, time=1)(partial(command, options))


@benchmark("read_csv, m × 11", SIZES, time=1, large=100_000)
def reading(m):
    path = table(m)

    def bare_loop():
        with path.open(newline="") as file:
            _, *rows = csv.reader(file)
        return [list(map(float, row)) for row in rows]

    return {
        "ours": lambda: read_csv(path).dataset("y"),
        "bare loop": bare_loop,
    }
