"""Count the correct digits of least squares, ours and our peers'.

FOLDER holds the .dat files of NIST's Statistical Reference Datasets for
linear least squares. The tables are printed in Markdown.
"""

import argparse
import random
import re
import statistics
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import scipy.linalg
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from reference.errors import MathError
from reference.regression import has_intercept, least_squares
from tests import oracle
from tests.strategies import conditioned_matrix

ROWS, COLUMNS, PROBLEMS = 40, 6, 20


def scikit_learn(X, y, **options):
    if not has_intercept(X):
        return LinearRegression(fit_intercept=False, **options).fit(X, y).coef_
    model = LinearRegression(**options).fit(X[:, 1:], y)
    return [model.intercept_, *model.coef_]


# Each peer with its defaults, and then with its most accurate setting.
SOLVERS = {
    "Ours": least_squares,
    "NumPy": lambda X, y: np.linalg.lstsq(X, y)[0],
    "SciPy": lambda X, y: scipy.linalg.lstsq(X, y)[0],
    "SciPy, gelsy": lambda X, y: scipy.linalg.lstsq(
        X, y, lapack_driver="gelsy"
    )[0],
    "statsmodels": lambda X, y: sm.OLS(y, X).fit().params,
    "statsmodels, QR": lambda X, y: sm.OLS(y, X).fit(method="qr").params,
    "scikit-learn": scikit_learn,
    "scikit-learn, tol 0": lambda X, y: scikit_learn(X, y, tol=0),
}


def read_nist(path):
    """Return X and y in floats, and the certified θ."""
    text = path.read_text(encoding="ascii")
    certified = re.findall(r"^\s*B(\d+)\s+(\S+)", text, re.MULTILINE)
    table = text.rpartition("Data:")[2].splitlines()[1:]
    rows = [list(map(float, line.split())) for line in table if line.strip()]
    if not certified or not rows:
        raise SystemExit(f"{path} is not one of NIST's linear problems")
    X = [
        [1.0, *x] if x[1:] else [x[0] ** int(k) for k, _ in certified]
        for _, *x in rows
    ]
    return X, [row[0] for row in rows], [Fraction(b) for _, b in certified]


def solutions(X, y):
    """Yield each solver's θ. A refusal counts as no correct digits."""
    for solver in SOLVERS.values():
        try:
            yield list(map(float, solver(np.array(X), np.array(y))))
        except (MathError, np.linalg.LinAlgError):
            yield [0.0] * len(X[0])


def nist_scores(path):
    """Digits of the worst coefficient, out of the 15 that NIST certifies."""
    X, y, certified = read_nist(path)
    return [
        min(15, *(oracle.digits([t], [b]) for t, b in zip(theta, certified)))
        for theta in [oracle.least_squares(X, y), *solutions(X, y)]
    ]


def generated_scores(condition):
    """The fewest digits on random problems, half of them with noise."""
    scores = []
    for seed in range(PROBLEMS):
        rng = random.Random(seed)
        X = conditioned_matrix(seed, ROWS, COLUMNS, condition)
        clean = X @ [rng.gauss(0, 1) for _ in range(COLUMNS)]
        y = [y_i + seed % 2 * rng.gauss(0, 0.1) for y_i in clean]
        exact = oracle.least_squares(X, y)
        found = solutions(X.tolist(), y)
        scores.append([min(16, oracle.digits(t, exact)) for t in found])
    return list(map(min, zip(*scores)))


def show(header, scores):
    print("|", " | ".join(header), "|")
    print("| --- |" + " ---: |" * (len(header) - 1))
    for name, row in scores.items():
        print(f"| {name} |", " | ".join(f"{max(0, d):.1f}" for d in row), "|")
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    files = sorted(parser.parse_args().folder.glob("*.dat"))
    if not files:
        parser.error("there is no .dat file in that folder")
    warnings.simplefilter("ignore")
    nist = {path.stem: nist_scores(path) for path in files}
    columns = zip(*([max(0, d) for d in row] for row in nist.values()))
    nist["**Mean**"] = list(map(statistics.fmean, columns))
    show(["Problem", "Float limit", *SOLVERS], nist)
    generated = {f"1e{k}": generated_scores(10.0**k) for k in range(2, 14)}
    show(["Condition", *SOLVERS], generated)


if __name__ == "__main__":
    main()
