"""The numerical methods and the distributions, beside SciPy or a bare loop."""

import math
import random

import numpy as np
from scipy import integrate, optimize, special, stats

from reference import numerics, probability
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
from tests.benchmarks.harness import benchmark, normal_rows


def log_likelihood(n):
    return lambda t: 0.7 * n * numerics.ln(t) + 0.3 * n * numerics.ln(1 - t)


@benchmark("maximise, n trials", sizes=(10, 10**7), time=0, memory=0)
def maximise(n):
    f = log_likelihood(n)
    return {
        "ours": lambda: numerics.maximise(f, 0, 1),
        "scipy, one peak": lambda: optimize.minimize_scalar(
            lambda t: -f(t), bounds=(0, 1)
        ),
    }


@benchmark("log_integrate, n trials", sizes=(10, 10**7), time=0, memory=0)
def log_integrate(n):
    f = log_likelihood(n)
    return {"ours": lambda: numerics.log_integrate(f, 0, 1)}


@benchmark("integrate, n waves", sizes=(1, 100), time=1, large=300)
def quadrature(n):
    def f(x):
        return math.sin(math.pi * x) ** 2 / math.sqrt(x)

    return {
        "ours": lambda: numerics.integrate(f, 0, n),
        "scipy": lambda: integrate.quad(f, 0, n, epsrel=1e-10, limit=999),
    }


@benchmark(
    "incomplete beta at the centre", (10, 10**4, 10**7), time=1 / 3, memory=0
)
def incomplete_beta(n):
    return {
        "ours": lambda: numerics.incomplete_beta(n, n, 0.5),
        "scipy": lambda: special.betainc(n, n, 0.5),
    }


@benchmark(
    "t quantile, n degrees of freedom", sizes=(10, 10**7), time=0, memory=0
)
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


@benchmark("binomial draw, n trials", sizes=(100, 10**7), time=1 / 3, memory=0)
def binomial_draw(n):
    return {
        "ours": lambda: Binomial(n, 0.3).samples(1, 0),
        "scipy": lambda: stats.binom.ppf(0.88, n, 0.3),
    }


@benchmark(
    "multivariate normal density, n × n",
    (5, 20, 80),
    time=3,
    memory=2,
    large=300,
)
def multivariate_density(n):
    S, x = (np.eye(n) + 0.5).tolist(), [1.0] * n
    return {
        "ours": lambda: MultivariateNormal(x, S).log_pdf(x),
        "scipy": lambda: stats.multivariate_normal.logpdf(x, x, S),
    }


@benchmark("KL of Dirichlets, n shares", sizes=(3, 300), time=1, large=3000)
def dirichlet_divergence(n):
    a, b = np.arange(1.0, n + 1), np.full(n, 2.0)
    q, p = Dirichlet(a), Dirichlet(b)

    def plain_formula():
        mean_logs = special.digamma(a) - special.digamma(a.sum())
        totals = special.gammaln(a.sum()) - special.gammaln(b.sum())
        parts = special.gammaln(b) - special.gammaln(a) + (a - b) * mean_logs
        return totals + parts.sum()

    return {"ours": lambda: kl_divergence(q, p), "scipy": plain_formula}


@benchmark("root of x³ − n", sizes=(10, 10**7), time=0, memory=0)
def root(n):
    return {
        "ours": lambda: numerics.find_root(lambda x: x**3 - n, 0, n),
        "scipy": lambda: optimize.brentq(lambda x: x**3 - n, 0, n),
    }


@benchmark("incomplete gamma at the centre", (10, 10**6), time=1 / 2, memory=0)
def incomplete_gamma(n):
    return {
        "ours": lambda: numerics.incomplete_gamma(n, n),
        "scipy": lambda: special.gammainc(n, n),
    }


def special_function(name, ours, theirs):
    @benchmark(name, sizes=(3, 10**7), time=0, memory=0)
    def prepare(n):
        return {"ours": lambda: ours(n), "scipy": lambda: theirs(n)}


special_function("digamma at n", numerics.digamma, special.digamma)
special_function(
    "trigamma at n", numerics.trigamma, lambda n: special.polygamma(1, n)
)
special_function(
    "log beta at (n, 2)",
    lambda n: numerics.log_beta(n, 2),
    lambda n: special.betaln(n, 2),
)
special_function(
    "normal tails at ln n",
    lambda n: numerics.normal_tails(math.log(n)),
    lambda n: special.log_ndtr([math.log(n), -math.log(n)]),
)
special_function(
    "normal quantile at 1/n",
    lambda n: numerics.normal_quantile(1 / n),
    lambda n: special.ndtri(1 / n),
)


@benchmark("log-sum-exp and softmax, n values", (10, 10_000), time=1)
def log_space(n):
    (v,) = normal_rows(1, n)
    return {
        "ours": lambda: (numerics.log_sum_exp(v), numerics.softmax(v)),
        "scipy": lambda: (special.logsumexp(v), special.softmax(v)),
    }


@benchmark("SplitMix64, n uniforms", sizes=(100, 10_000), time=1)
def uniforms(n):
    ours, theirs = numerics.SplitMix64(0), random.Random(0)
    return {
        "ours": lambda: [ours.uniform() for _ in range(n)],
        "random": lambda: [theirs.random() for _ in range(n)],
    }


def family(ours, theirs):
    name = f"{type(ours).__name__}: n draws and log densities"

    @benchmark(name, sizes=(10, 1000), time=1)
    def prepare(n):
        log_pdf = getattr(theirs, "logpmf", None) or theirs.logpdf
        return {
            "ours": lambda: list(map(ours.log_pdf, ours.samples(n, 0))),
            "scipy": lambda: log_pdf(theirs.rvs(n, random_state=0)),
        }


family(probability.Bernoulli(0.3), stats.bernoulli(0.3))
family(probability.BetaBinomial(20, 2, 3), stats.betabinom(20, 2, 3))
family(probability.Categorical([0.25] * 4), stats.randint(0, 4))
family(probability.FisherF(3, 10), stats.f(3, 10))
family(probability.Laplace(), stats.laplace())
family(probability.Uniform(), stats.uniform())
family(Beta(2, 3), stats.beta(2, 3))
family(StudentT(5), stats.t(5))


@benchmark("Dirichlet–multinomial mass, n outcomes", (3, 1000), time=1)
def dirichlet_multinomial(n):
    alpha, x = [1.5] * n, [2] * n
    ours = probability.DirichletMultinomial(2 * n, alpha)
    return {
        "ours": lambda: ours.log_pdf(x),
        "scipy": lambda: stats.dirichlet_multinomial.logpmf(x, alpha, 2 * n),
    }
