"""The numerical methods and the distributions, beside SciPy or a bare loop."""

import math
import random

import numpy as np
from scipy import integrate, optimize, special, stats

from reference import numerics
from reference.probability import (
    Beta,
    Binomial,
    Dirichlet,
    Gamma,
    MultivariateNormal,
    Normal,
    StudentT,
    kl_divergence,
)
from tests.benchmarks.harness import benchmark


def log_likelihood(n):
    return lambda t: 0.7 * n * numerics.ln(t) + 0.3 * n * numerics.ln(1 - t)


@benchmark("maximise, n trials", sizes=(10, 10**7), time=0)
def maximise(n):
    f = log_likelihood(n)
    return {
        "ours": lambda: numerics.maximise(f, 0, 1),
        "scipy, one peak": lambda: optimize.minimize_scalar(
            lambda t: -f(t), bounds=(0, 1)
        ),
    }


@benchmark("log_integrate, n trials", sizes=(10, 10**7), time=0)
def log_integrate(n):
    f = log_likelihood(n)
    return {"ours": lambda: numerics.log_integrate(f, 0, 1)}


@benchmark("integrate, n waves", sizes=(1, 100), time=1)
def quadrature(n):
    def f(x):
        return math.sin(math.pi * x) ** 2 / math.sqrt(x)

    return {
        "ours": lambda: numerics.integrate(f, 0, n),
        "scipy": lambda: integrate.quad(f, 0, n, epsrel=1e-10, limit=999),
    }


@benchmark("incomplete beta at the centre", (10, 10**4, 10**7), time=1 / 3)
def incomplete_beta(n):
    return {
        "ours": lambda: numerics.incomplete_beta(n, n, 0.5),
        "scipy": lambda: special.betainc(n, n, 0.5),
    }


@benchmark("t quantile, n degrees of freedom", sizes=(10, 10**7), time=0)
def quantile(n):
    return {
        "ours": lambda: StudentT(n).quantile(0.975),
        "scipy": lambda: stats.t.ppf(0.975, n),
    }


@benchmark("normal and beta log densities, n points", (100, 10**4), time=1)
def log_densities(n):
    xs = [(i + 0.5) / n for i in range(n)]
    normal, beta = Normal(mean=0.5, sd=0.1), Beta(8, 4)
    return {
        "ours": lambda: [normal.log_pdf(x) + beta.log_pdf(x) for x in xs],
        "bare loop": lambda: [
            7 * math.log(x) + 3 * math.log1p(-x) - 50 * (x - 0.5) ** 2
            for x in xs
        ],
    }


@benchmark("normal draws", sizes=(100, 10**4), time=1)
def normal_draws(n):
    rng = random.Random(0)
    return {
        "ours": lambda: Normal(mean=0, sd=1).samples(n, 0),
        "random": lambda: [rng.normalvariate(0, 1) for _ in range(n)],
    }


@benchmark("gamma draws", sizes=(100, 10**4), time=1)
def gamma_draws(n):
    rng = random.Random(0)
    return {
        "ours": lambda: Gamma(shape=3, rate=1).samples(n, 0),
        "random": lambda: [rng.gammavariate(3, 1) for _ in range(n)],
    }


@benchmark("binomial draw, n trials", sizes=(100, 10**7), time=1 / 3)
def binomial_draw(n):
    return {
        "ours": lambda: Binomial(n, 0.3).samples(1, 0),
        "scipy": lambda: stats.binom.ppf(0.88, n, 0.3),
    }


@benchmark("multivariate normal density, n × n", (5, 20, 80), time=3)
def multivariate_density(n):
    S, x = (np.eye(n) + 0.5).tolist(), [1.0] * n
    return {
        "ours": lambda: MultivariateNormal(x, S).log_pdf(x),
        "scipy": lambda: stats.multivariate_normal.logpdf(x, x, S),
    }


@benchmark("KL of Dirichlets, n shares", sizes=(3, 300), time=1)
def dirichlet_divergence(n):
    a, b = np.arange(1.0, n + 1), np.full(n, 2.0)
    q, p = Dirichlet(a), Dirichlet(b)

    def plain_formula():
        mean_logs = special.digamma(a) - special.digamma(a.sum())
        totals = special.gammaln(a.sum()) - special.gammaln(b.sum())
        parts = special.gammaln(b) - special.gammaln(a) + (a - b) * mean_logs
        return totals + parts.sum()

    return {"ours": lambda: kl_divergence(q, p), "scipy": plain_formula}
