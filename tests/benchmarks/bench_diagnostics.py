"""The summary beside statsmodels, and the checks beside bare loops."""

import statistics
from collections import Counter

import numpy as np
import statsmodels.api as sm
from statsmodels.stats.diagnostic import normal_ad

from reference import plot, regression
from tests.benchmarks.harness import benchmark, regression_problem

SIZES = 100, 1000, 10_000


def sample(m):
    return regression_problem(m, 2)[1]


@benchmark("summary, m × 11", sizes=(20, 200, 2000), time=1)
def summary(m):
    X, y = regression_problem(m, 11)

    def peer():
        fit = sm.OLS(y, X).fit()
        return fit.pvalues, fit.f_pvalue, fit.get_influence().cooks_distance

    return {
        "ours": lambda: regression.summarize(X, y),
        "the fit alone": lambda: regression.least_squares(X, y),
        "statsmodels": peer,
    }


@benchmark("prediction interval, 200 × n", sizes=(2, 8, 32), time=2, large=100)
def prediction_interval(n):
    X, y = regression_problem(200, n + 1)
    ours, theirs = regression.summarize(X, y), sm.OLS(y, X).fit()
    return {
        "ours": lambda: ours.prediction_interval(X[0]),
        "statsmodels": lambda: theirs.get_prediction(X[:1]).conf_int(obs=True),
    }


@benchmark("Anderson–Darling test, m values", SIZES, time=1)
def anderson_darling(m):
    values = sample(m)
    return {
        "ours": lambda: regression.anderson_darling(values),
        "statsmodels": lambda: normal_ad(np.array(values)),
    }


@benchmark("Q-Q and P-P points, m values", SIZES, time=1)
def normal_points(m):
    v, standard = sample(m), statistics.NormalDist()

    def bare_loop():
        fitted = statistics.NormalDist.from_samples(v)
        z = [standard.inv_cdf((i + 0.5) / m) for i in range(m)]
        return z, list(map(fitted.cdf, sorted(v)))

    return {
        "ours": lambda: (regression.qq_points(v), regression.pp_points(v)),
        "bare loop": bare_loop,
    }


@benchmark("histogram and Pareto counts, m values", SIZES, time=1)
def counts(m):
    v = sample(m)
    labels = list(map(round, v))
    return {
        "ours": lambda: (regression.histogram(v), regression.pareto(labels)),
        "numpy": lambda: (np.histogram(v, "rice"), Counter(labels)),
    }


@benchmark("four diagnostic plots, m rows", SIZES, time=1)
def plots(m):
    fit = regression.summarize(*regression_problem(m, 3))
    pairs = list(zip(fit.fitted, fit.residuals)) * 3
    return {
        "ours": lambda: plot.diagnostic_plots(fit).svg(),
        "bare loop": lambda: "".join(f"M{x:.1f} {y:.1f}h0" for x, y in pairs),
    }


@benchmark("correlation, m pairs", SIZES, time=1)
def correlation(m):
    x = sample(m)
    y = sorted(x)
    return {
        "ours": lambda: regression.correlation(x, y),
        "statistics": lambda: statistics.correlation(x, y),
    }


@benchmark("standard scores and plotting positions, m", SIZES, time=1)
def scores(m):
    v = sample(m)
    return {
        "ours": lambda: (
            regression.standard_scores(v),
            regression.plotting_positions(m),
        ),
        "numpy": lambda: (v - np.mean(v)) / np.std(v, ddof=1),
    }
