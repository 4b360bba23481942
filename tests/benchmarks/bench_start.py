"""From a new process to the first fit."""

import subprocess
import sys

from tests.benchmarks.harness import benchmark, regression_problem

FIRST_FIT = {
    "ours": "from reference.regression import least_squares as fit",
    "scikit-learn": "from sklearn.linear_model import LinearRegression\n"
    "fit = LinearRegression().fit",
    "numpy": "from numpy.linalg import lstsq as fit",
}


def process(*words):
    command = [sys.executable, *words]
    return lambda: subprocess.run(command, check=True, capture_output=True)


@benchmark("start to first fit, m × 3", sizes=(20,), time=0)
def first_fit(m):
    call = f"fit(*{regression_problem(m, 3)})"
    return {
        name: process("-c", f"{start}\n{call}")
        for name, start in FIRST_FIT.items()
    }
