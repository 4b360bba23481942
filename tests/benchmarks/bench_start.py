"""From a new process to the first fit, with every bytecode cache filled."""

from tests.benchmarks.goals import NUMPY
from tests.benchmarks.harness import Python, benchmark, regression_problem

FIRST_FIT = {
    "ours": "from reference.regression import least_squares as fit",
    "scikit-learn": "from sklearn.linear_model import LinearRegression\n"
    "fit = LinearRegression().fit",
    NUMPY: "from numpy.linalg import lstsq as fit",
}


@benchmark("start to first fit, m × 3", (20,), time=0, memory=0)
def first_fit(m):
    fit = f"fit(*{regression_problem(m, 3)})"
    return {
        name: Python("-c", f"{start}\n{fit}").warmed()
        for name, start in FIRST_FIT.items()
    }
