"""The samplers beside bare loops, and the ascents beside exact answers."""

import math
import random
from itertools import accumulate

import numpy as np

from reference import bayes
from reference.numerics import SplitMix64
from reference.probability import (
    Beta,
    Gamma,
    MultivariateNormal,
    Normal,
    standard_normal,
)
from tests.benchmarks.harness import benchmark, normal_rows, regression_problem

PRIOR = Normal(mean=0.5, sd=0.1)


def ball(theta):
    t = theta[0]
    return 7 * math.log(t) + 3 * math.log1p(-t) if 0 < t < 1 else -math.inf


def bare_metropolis(draws, propose):
    rng, theta, kept = random.Random(0), [0.5], []
    log_p = ball(theta)
    for _ in range(draws + draws // 10):
        new = [propose(theta[0], rng)]
        if (log_new := ball(new)) - log_p > -rng.expovariate(1):
            theta, log_p = new, log_new
        kept.append(theta)
    return kept


def equally_correlated(n):
    rows = [[1.0 if i == j else 0.5 / n for j in range(n)] for i in range(n)]
    return MultivariateNormal([1.0] * n, rows)


@benchmark("random-walk Metropolis, with diagnostics", (1000, 30_000), time=1)
def random_walk(draws):
    return {
        "ours": lambda: (
            bayes.random_walk_metropolis(
                ball, [0.5], step=0.3, draws=draws, seed=0
            ).ess
        ),
        "bare loop": lambda: bare_metropolis(
            draws, lambda t, rng: rng.gauss(t, 0.3)
        ),
    }


@benchmark("Metropolis-Hastings", sizes=(1000, 10_000), time=1)
def any_proposal(draws):
    return {
        "ours": lambda: bayes.metropolis_hastings(
            ball,
            [0.5],
            propose=lambda theta, rng: [rng.uniform()],
            log_proposal=lambda new, old: 0.0,
            draws=draws,
            seed=0,
        ),
        "bare loop": lambda: bare_metropolis(
            draws, lambda t, rng: rng.random()
        ),
    }


@benchmark("Gibbs, two normals", sizes=(1000, 10_000), time=1)
def gibbs(draws):
    given = bayes.normal_conditionals(equally_correlated(2))

    def bare_loop():
        rng, y, kept = random.Random(0), 0.0, []
        for _ in range(draws + draws // 10):
            x = rng.gauss(0.75 + y / 4, 0.968)
            y = rng.gauss(0.75 + x / 4, 0.968)
            kept.append((x, y))

    def same_draws():
        rng, y, kept = SplitMix64(0), 0.0, []
        for _ in range(draws + draws // 10):
            x = 0.75 + y / 4 + 0.968 * standard_normal(rng)
            y = 0.75 + x / 4 + 0.968 * standard_normal(rng)
            kept.append((x, y))

    return {
        "ours": lambda: bayes.gibbs(given, [0, 0], draws=draws, seed=0),
        "bare loop": bare_loop,
        "bare loop, SplitMix64": same_draws,
    }


@benchmark("ESS, R-hat and error of a slow chain", (1000, 30_000), time=1)
def diagnostics(draws):
    x = list(accumulate(normal_rows(1, draws)[0]))
    return {
        "ours": lambda: bayes.chain_estimate([x]),
        "numpy FFT": lambda: np.fft.irfft(abs(np.fft.rfft(x, 2 * draws)) ** 2),
    }


@benchmark("variational beta, m trials", sizes=(10, 10**9), time=0, memory=0)
def variational_beta(m):
    counts = 0.7 * m, 0.3 * m
    return {
        "ours": lambda: bayes.variational_beta(*counts, PRIOR),
        "quadrature": lambda: bayes.bernoulli_posterior(*counts, PRIOR).sd,
    }


@benchmark("mean field, normal data", sizes=(1000, 30_000), time=1)
def mean_field_normal(m):
    (x,), prior = normal_rows(1, m), bayes.NormalGamma(mu=0, kappa=1, a=1, b=1)
    return {
        "ours": lambda: bayes.mean_field_normal(prior, x),
        "closed form": lambda: bayes.normal_gamma(prior, x),
    }


@benchmark(
    "mean field, regression, m × 5", sizes=(100, 1000), time=1, large=20_000
)
def mean_field_regression(m):
    (X, y), tau = regression_problem(m, 5), Gamma(shape=1, rate=1)
    return {
        "ours": lambda: bayes.mean_field_regression(
            X, y, prior_sd=10, precision_prior=tau
        ),
        "known noise": lambda: bayes.linear_posterior(
            X, y, noise_sd=1, prior_sd=10
        ),
    }


@benchmark(
    "mean field, n correlated normals",
    sizes=(10, 60),
    time=3,
    memory=2,
    large=150,
)
def mean_field_correlated(n):
    target = equally_correlated(n)
    return {
        "ours": lambda: bayes.mean_field_correlated(target),
        "numpy inverse": lambda: np.linalg.inv(target.covariance.tolist()),
    }


@benchmark("each diagnostic, of independent draws", (1000, 30_000), time=1)
def each_diagnostic(draws):
    (x,) = normal_rows(1, draws)
    return {
        "ours": lambda: (
            bayes.autocorrelation(x, 20),
            bayes.effective_sample_size(x),
            bayes.monte_carlo_error(x),
            bayes.split_r_hat([x]),
        ),
        "all at once": lambda: bayes.chain_estimate([x]),
    }


@benchmark("Gibbs, normal data, two pooled chains", (500, 5000), time=1)
def pooled_gibbs(draws):
    prior = bayes.NormalGamma(mu=0, kappa=1, a=1, b=1)
    given = bayes.normal_gamma_conditionals(prior, normal_rows(1, 20)[0])
    return {
        "ours": lambda: bayes.pool_chains(
            bayes.gibbs(given, [0, 1], draws=draws, seed=k) for k in range(2)
        )
    }


@benchmark("Metropolis matrix, n states", (4, 100), time=2, memory=2)
def transition_matrix(n):
    target = [2 * (i + 1) / (n * (n + 1)) for i in range(n)]
    return {"ours": lambda: bayes.metropolis_matrix(target, [[1 / n] * n] * n)}


@benchmark("lower bound, m trials", sizes=(10, 10**6), time=0, memory=0)
def lower_bound(m):
    q = Beta(0.7 * m + 1, 0.3 * m + 1)
    log_joint = bayes.bernoulli_log_likelihood(0.7 * m, 0.3 * m)
    return {"ours": lambda: bayes.lower_bound(q, log_joint)}
